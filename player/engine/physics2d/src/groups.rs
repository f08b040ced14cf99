//! Collision groups, and which pass through which.

use std::collections::BTreeMap;
use std::sync::Arc;

use marquee_world::components::Climate2D;
use marquee_world::{GameError, Origin, Property, Side, Value, World, bail};

/// Each has a bit, and bit 0 is for all the groups that no rule names.
const MAX_GROUPS: usize = 31;

type Pair = [Arc<str>; 2];

/// A collider's group, as its own bit and the bits of the groups that it meets.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Group {
    pub bit: u32,
    pub meets: u32,
}

#[derive(Default)]
pub(crate) struct Groups {
    /// The server's rules, as the world has them.
    shared: Arc<[Arc<str>]>,
    /// A client's own rules, which come before the server's.
    own: BTreeMap<Pair, bool>,
    named: Vec<(Arc<str>, Group)>,
}

impl Group {
    pub(crate) const UNNAMED: Self = Self {
        bit: 1,
        meets: u32::MAX,
    };

    #[inline]
    pub(crate) fn meets(self, other: Self) -> bool {
        self.meets & other.bit != 0
    }
}

impl Groups {
    pub(crate) fn of(&self, name: &str) -> Group {
        self.named
            .iter()
            .find(|(other, _)| **other == *name)
            .map_or(Group::UNNAMED, |&(_, group)| group)
    }

    /// Takes in the world's rules, and returns whether they have changed.
    pub(crate) fn follow(&mut self, world: &World) -> bool {
        let rules = world
            .component_or_default::<Climate2D>(world.root_2d())
            .rules;
        let has_changed = std::mem::replace(&mut self.shared, rules) != self.shared;

        if has_changed {
            self.work_out();
        }
        has_changed
    }

    pub(crate) fn set_rule(
        &mut self,
        world: &mut World,
        mut pair: Pair,
        collides: bool,
    ) -> Result<(), GameError> {
        pair.sort();

        let mut rules = self.rules();
        rules.insert(pair.clone(), collides);
        let apart = || {
            rules
                .iter()
                .filter(|(_, collides)| !**collides)
                .flat_map(|(pair, _)| pair)
        };

        if pair.iter().any(|name| name.len() > 1024) {
            bail!("a collision group's name is limited to 1,024 bytes");
        } else if apart().collect::<std::collections::BTreeSet<_>>().len() > MAX_GROUPS
            || rules.len() > MAX_GROUPS * MAX_GROUPS
        {
            bail!("collision rules are limited to 31 groups");
        }

        match world.side() {
            Side::Server => world.set(
                world.root_2d(),
                Property::CollisionRules,
                Value::Strings(apart().cloned().collect()),
                Origin::Wire,
            )?,
            Side::Client => drop(self.own.insert(pair, collides)),
        }

        self.follow(world);
        self.work_out();
        Ok(())
    }

    fn rules(&self) -> BTreeMap<Pair, bool> {
        let shared = self
            .shared
            .as_chunks::<2>()
            .0
            .iter()
            .map(|pair| (pair.clone(), false));

        shared.chain(self.own.clone()).collect()
    }

    fn work_out(&mut self) {
        self.named.clear();

        for (pair, _) in self.rules().into_iter().filter(|(_, collides)| !collides) {
            if let [Some(first), Some(second)] = pair.map(|name| self.index_of(name)) {
                self.named[first].1.meets &= !self.named[second].1.bit;
                self.named[second].1.meets &= !self.named[first].1.bit;
            }
        }
    }

    fn index_of(&mut self, name: Arc<str>) -> Option<usize> {
        let count = self.named.len();

        self.named
            .iter()
            .position(|(other, _)| *other == name)
            .or_else(|| {
                (count < MAX_GROUPS).then(|| {
                    self.named.push((
                        name,
                        Group {
                            bit: 2 << count,
                            meets: u32::MAX,
                        },
                    ))
                })?;
                Some(count)
            })
    }
}
