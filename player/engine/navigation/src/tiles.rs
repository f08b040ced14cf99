//! Keeping the mesh's tiles up to date with the world, in jobs.

use std::collections::BTreeMap;

use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};
use marquee_assets::{JobQueue, Jobs, Meshes};
use marquee_world::{Cursor, Dirty, Entity, Interest, Invalidates, Kind, World};
use rustc_hash::FxHashMap;

use crate::baking::{MARGIN, Outline, bake};
use crate::mesh::{NavMesh, tile_at};
use crate::scenery::Obstacle;

/// A path may stray this many tiles from a box round its ends. When more must be baked, so are some to spare.
const REACH: i32 = 11;
const SPARE: i32 = 2;

/// The most tiles that are kept along each axis.
const WIDEST: i32 = 128;

/// A part that has moved on this many steps running is in motion. Its tiles are then baked only every so many
/// steps, and no call waits for them.
const STEPS_TO_BE_MOVING: u32 = 3;
const MOVING_INTERVAL: u64 = 30;

/// Stands for all that had changed when it was given out.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub struct Ticket(pub f64);

const UNAWAITED: Ticket = Ticket(f64::INFINITY);

type Key = [i32; 2];

pub(crate) struct Tiles {
    pub mesh: NavMesh,
    cursor: Cursor,
    dirty: Vec<Dirty>,
    scenery: BTreeMap<Entity, Obstacle>,
    /// The lowest and the highest tile that are kept.
    covered: Option<[IVec2; 2]>,
    /// The tiles that have yet to start baking, and those that have, each with the first ticket that waits for it.
    stale: BTreeMap<Key, Ticket>,
    baking: FxHashMap<Key, Ticket>,
    /// The tiles that moving parts have made stale, each with the first and the last step on which one did.
    deferred: BTreeMap<Key, [u64; 2]>,
    /// For each part that has just moved: the step on which it last did, and on how many steps running.
    movers: FxHashMap<Entity, (u64, u32)>,
    jobs: JobQueue<Key, Option<Vec<Outline>>>,
    ticket: Ticket,
    step: u64,
}

impl Tiles {
    pub(crate) fn new(world: &mut World, jobs: Jobs) -> Self {
        Self {
            mesh: NavMesh::default(),
            cursor: world.new_cursor_for(
                Kind::Part,
                Interest::only(Invalidates::POSE | Invalidates::COLLIDER),
            ),
            dirty: Vec::new(),
            scenery: BTreeMap::new(),
            covered: None,
            stale: BTreeMap::new(),
            baking: FxHashMap::default(),
            deferred: BTreeMap::new(),
            movers: FxHashMap::default(),
            jobs: JobQueue::new(jobs),
            ticket: Ticket(0.0),
            step: 0,
        }
    }

    /// Starts baking all that a path between two points needs. If the call `waits`, that is done when it returns.
    pub(crate) fn prepare(
        &mut self,
        world: &mut World,
        meshes: &mut Meshes,
        ends: [Vec3; 2],
        waits: bool,
    ) -> Ticket {
        self.follow(world, meshes);
        self.cover(ends);

        let ticket = self.ticket;
        for (key, _) in self
            .deferred
            .extract_if(.., |_, &mut [_, last]| waits || last + 1 < self.step)
        {
            self.stale.entry(key).or_insert(ticket);
        }
        self.ticket.0 += 1.0;
        self.bake(waits);
        ticket
    }

    pub(crate) fn is_ready(&self, ticket: Ticket) -> bool {
        self.stale
            .values()
            .chain(self.baking.values())
            .all(|&first| first > ticket)
    }

    pub(crate) fn step(&mut self, world: &mut World, meshes: &mut Meshes, waits: bool) {
        self.follow(world, meshes);
        self.step += 1;
        self.movers
            .retain(|_, &mut (last, _)| last + 1 >= self.step);

        let is_due = |_: &Key, &mut [first, last]: &mut [u64; 2]| {
            last + 2 < self.step || first + MOVING_INTERVAL < self.step
        };
        for (key, [_, last]) in self.deferred.extract_if(.., is_due) {
            self.stale.entry(key).or_insert(if last + 2 < self.step {
                self.ticket
            } else {
                UNAWAITED
            });
        }
        self.bake(waits);
    }

    /// Widens what is kept, to take in all that a path between two points may use.
    pub(crate) fn cover(&mut self, ends: [Vec3; 2]) {
        let [from, to] = ends.map(|end| tile_at(end.xz()));
        let to = to.clamp(from - WIDEST / 2, from + WIDEST / 2);
        let (low, high) = (from.min(to) - REACH, from.max(to) + REACH);

        let wanted = match self.covered {
            Some(old) if contains(old, low) && contains(old, high) => return,
            Some([old_low, old_high])
                if (old_high.max(high) - old_low.min(low)).max_element() < WIDEST =>
            {
                [old_low.min(low - SPARE), old_high.max(high + SPARE)]
            }
            _ => [low - SPARE, high + SPARE],
        };

        let old = self.covered.replace(wanted);
        for tile in old
            .into_iter()
            .flat_map(tiles_in)
            .filter(|&tile| !contains(wanted, tile))
        {
            self.mesh.replace(tile, Vec::new());
        }
        for tile in tiles_in(wanted).filter(|&tile| old.is_none_or(|old| !contains(old, tile))) {
            self.stale.entry(tile.into()).or_insert(self.ticket);
        }
    }

    fn follow(&mut self, world: &mut World, meshes: &mut Meshes) {
        let mut dirty = std::mem::take(&mut self.dirty);
        world.take_dirty(&self.cursor, &mut dirty);
        world.add_carried(&mut dirty);

        for &(part, _) in &dirty {
            let new = Obstacle::of(world, meshes, part);
            let old = match new.clone() {
                Some(new) => self.scenery.insert(part, new),
                None => self.scenery.remove(&part),
            };

            if let Some(covered) = self.covered.filter(|_| old != new) {
                let is_moving = old.is_some() && new.is_some() && self.note_move(part);
                for tile in old
                    .iter()
                    .chain(&new)
                    .flat_map(|obstacle| tiles_under(obstacle, covered))
                {
                    self.make_stale(tile.into(), is_moving);
                }
            }
        }
        self.dirty = dirty;
    }

    /// Returns whether the part is in motion.
    fn note_move(&mut self, part: Entity) -> bool {
        let (last, run) = self.movers.entry(part).or_insert((self.step, 1));
        *run += u32::from(std::mem::replace(last, self.step) != self.step);
        *run >= STEPS_TO_BE_MOVING
    }

    fn make_stale(&mut self, key: Key, is_moving: bool) {
        if is_moving {
            self.deferred.entry(key).or_insert([self.step; 2])[1] = self.step;
        } else {
            let first = self.stale.entry(key).or_insert(self.ticket);
            first.0 = first.0.min(self.ticket.0);
        }
    }

    /// Takes in the tiles that have been baked, and starts those that are stale.
    fn bake(&mut self, waits: bool) {
        self.collect(waits);
        let Some(covered) = self.covered.filter(|_| !self.stale.is_empty()) else {
            return;
        };

        let mut starting: BTreeMap<_, _> = (self
            .stale
            .extract_if(.., |key, _| !self.baking.contains_key(key)))
        .map(|(key, ticket)| (key, (ticket, Vec::new())))
        .collect();
        let Some(region) = starting
            .keys()
            .map(|&key| [IVec2::from(key); 2])
            .reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])])
        else {
            return;
        };

        for obstacle in self.scenery.values() {
            for tile in tiles_under(
                obstacle,
                [region[0].max(covered[0]), region[1].min(covered[1])],
            ) {
                starting
                    .entry(tile.into())
                    .and_modify(|(_, obstacles)| obstacles.push(obstacle.clone()));
            }
        }
        for (key, (ticket, obstacles)) in starting {
            if obstacles.is_empty() {
                self.mesh.replace(key.into(), Vec::new());
            } else {
                self.baking.insert(key, ticket);
                self.jobs.start(key, move || bake(key.into(), &obstacles));
            }
        }
        self.collect(waits);
    }

    fn collect(&mut self, waits: bool) {
        let mut baked: Vec<_> = std::iter::from_fn(|| self.jobs.take(waits)).collect();

        // Jobs finish in any order, which must not decide between two paths of one length.
        baked.sort_by_key(|&(key, _)| key);
        for (key, outlines) in baked {
            self.baking.remove(&key);
            if self
                .covered
                .is_some_and(|covered| contains(covered, key.into()))
            {
                self.mesh
                    .replace(key.into(), outlines.flatten().unwrap_or_default());
            }
        }
    }
}

fn contains([low, high]: [IVec2; 2], tile: IVec2) -> bool {
    tile.clamp(low, high) == tile
}

fn tiles_in([low, high]: [IVec2; 2]) -> impl Iterator<Item = IVec2> {
    (low.x..=high.x).flat_map(move |x| (low.y..=high.y).map(move |y| IVec2::new(x, y)))
}

/// Those tiles of a region whose baking sees an obstacle.
fn tiles_under(
    obstacle: &Obstacle,
    [low, high]: [IVec2; 2],
) -> impl Iterator<Item = IVec2> + use<> {
    let [least, most] = obstacle.bounds().map(Vec3Swizzles::xz);
    tiles_in([
        tile_at(least - Vec2::splat(MARGIN)).max(low),
        tile_at(most + Vec2::splat(MARGIN)).min(high),
    ])
}
