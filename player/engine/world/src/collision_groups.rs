//! Collision groups, and which pass through which.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::components::Climate2D;
use crate::{Component, GameError, Invalidates, Origin, Property, Side, Value, World, bail};

/// Each has a bit, and bit 0 is for all the groups that no rule names.
const MAX_GROUPS: usize = 31;

type Pair = [Arc<str>; 2];

/// A collider's group, as its own bit and the bits of the groups that it meets.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CollisionGroup {
    pub bit: u32,
    pub meets: u32,
}

#[derive(Default)]
pub(crate) struct Rules {
    /// The server's rules, as the world has them.
    shared: Arc<[Arc<str>]>,
    /// A client's own rules, which come before the server's.
    own: BTreeMap<Pair, bool>,
    named: Vec<(Arc<str>, CollisionGroup)>,
}

impl CollisionGroup {
    pub const UNNAMED: Self = Self {
        bit: 1,
        meets: u32::MAX,
    };

    #[inline]
    pub fn meets(self, other: Self) -> bool {
        self.meets & other.bit != 0
    }
}

impl World {
    pub fn collision_group(&self, name: &str) -> CollisionGroup {
        let mut named = self.collision_groups.named.iter();
        named
            .find(|(other, _)| **other == *name)
            .map_or(CollisionGroup::UNNAMED, |&(_, group)| group)
    }

    /// Takes in a change of the rules, and has every collider made again.
    pub(crate) fn regroup_colliders(&mut self) {
        self.collision_groups.shared = self.component_or_default::<Climate2D>(self.root_2d()).rules;
        self.collision_groups.work_out();

        let colliders = [Component::Collision, Component::Tiles, Component::Body]
            .into_iter()
            .flat_map(|component| self.holders(component));
        for entity in colliders.collect::<Vec<_>>() {
            self.mark_dirty(entity, Invalidates::COLLIDER);
        }
    }

    pub fn set_collision_rule(&mut self, mut pair: Pair, collides: bool) -> Result<(), GameError> {
        pair.sort();
        let mut rules = self.collision_groups.rules();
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

        match self.side() {
            Side::Server => self.set(
                self.root_2d(),
                Property::CollisionRules,
                Value::Strings(apart().cloned().collect()),
                Origin::Wire,
            )?,
            Side::Client if self.collision_groups.own.insert(pair, collides) != Some(collides) => {
                self.regroup_colliders()
            }
            Side::Client => {}
        }
        Ok(())
    }
}

impl Rules {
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
                        CollisionGroup {
                            bit: 2 << count,
                            meets: u32::MAX,
                        },
                    ))
                })?;
                Some(count)
            })
    }
}
