//! Keeping walkers out of one another's way.

use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};
use marquee_world::components::{Body, Humanoid};
use marquee_world::{Attachment, Component, Entity, World};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

/// A walker minds those within this many metres, which is also the side of a cell of the grid.
const SIGHT: f32 = 2.0;

/// The gap that walkers try to keep, in metres.
const ELBOW_ROOM: f32 = 0.1;

/// A walker minds no more than this many, so that a heap of them costs no more than a crowd.
const MOST_MINDED: usize = 48;

#[derive(Clone, Copy)]
pub(crate) struct Walker {
    pub entity: Entity,
    pub position: Vec3,
    pub size: Vec3,
    pub velocity: Vec2,
}

/// Every living character, by its cell.
#[derive(Default)]
pub(crate) struct Neighbours(FxHashMap<IVec2, SmallVec<[Walker; 4]>>);

impl Walker {
    pub(crate) fn of(world: &World, entity: Entity) -> Option<Self> {
        let (body, is_alive) = (
            world.component::<Body>(entity)?,
            world.component::<Humanoid>(entity)?.is_alive(),
        );
        let position = world
            .transform(entity)
            .position
            .clamp(Vec3::splat(-1e6), Vec3::splat(1e6));

        (is_alive && world.attachment(entity) == Some(Attachment::Free)).then(|| Self {
            entity,
            position,
            size: body.extent(),
            velocity: body.velocity.xz(),
        })
    }

    pub(crate) fn radius(&self) -> f32 {
        self.size.min_element() / 2.0
    }

    pub(crate) fn feet(&self) -> Vec3 {
        self.position - Vec3::Y * self.size.y / 2.0
    }
}

impl Neighbours {
    pub(crate) fn gather(&mut self, world: &World) {
        self.0.clear();
        for walker in world
            .holders(Component::Humanoid)
            .filter_map(|entity| Walker::of(world, entity))
        {
            self.0
                .entry(cell_of(walker.position.xz()))
                .or_default()
                .push(walker);
        }
    }

    /// The others that are on the same floor and in sight.
    pub(crate) fn of<'a>(&'a self, own: &'a Walker) -> impl Iterator<Item = &'a Walker> {
        const CELLS: [[i32; 2]; 9] = [
            [0, 0],
            [1, 0],
            [0, 1],
            [-1, 0],
            [0, -1],
            [1, 1],
            [-1, 1],
            [-1, -1],
            [1, -1],
        ];

        let centre = cell_of(own.position.xz());
        let all = CELLS
            .into_iter()
            .filter_map(move |step| self.0.get(&(centre + IVec2::from(step))))
            .flatten();
        let is_near = |other: &&Walker| {
            let offset = other.position - own.position;
            other.entity != own.entity
                && offset.xz().length_squared() < SIGHT * SIGHT
                && offset.y.abs() < (own.size.y + other.size.y) / 2.0
        };
        all.filter(is_near).take(MOST_MINDED)
    }

    /// What to add to a walker's unit `way`, as a share of its `speed`. It has `distance` to go, and does not
    /// step round its `target`.
    pub(crate) fn avoid(
        &self,
        own: &Walker,
        way: Vec2,
        [speed, distance]: [f32; 2],
        target: Option<Entity>,
    ) -> Vec2 {
        let (mut push, mut blocked, mut sidestep, mut nearest) =
            (Vec2::ZERO, Vec2::ZERO, 0.0, distance.min(SIGHT));

        for other in self.of(own) {
            let (offset, room) = (
                (other.position - own.position).xz(),
                own.radius() + other.radius() + ELBOW_ROOM,
            );
            let gap = offset.length();
            // Two on one spot part by their numbers.
            let towards = if gap > 1e-3 {
                offset / gap
            } else {
                Vec2::from_angle(own.entity.index() as f32)
            };

            if gap < room {
                push -= towards * (1.0 - gap / room) * 4.0;
                let closing =
                    (way + blocked).dot(towards) - other.velocity.dot(towards).max(0.0) / speed;
                blocked -= towards * closing.max(0.0);
            }

            let (ahead, aside) = (way.dot(offset), way.perp_dot(offset));
            let is_gaining = other.velocity.dot(way) < 0.7 * speed;
            if is_gaining
                && ahead > 0.0
                && ahead < nearest
                && aside.abs() < room
                && Some(other.entity) != target
            {
                // Two that meet head on both keep to the same hand, and so pass.
                let hand = if aside < -0.02 { 1.0 } else { -1.0 };
                (nearest, sidestep) = (
                    ahead,
                    hand * (1.2 - aside.abs() / room).min(1.0) * (1.3 - ahead / SIGHT).min(1.0),
                );
            }
        }
        push.clamp_length_max(1.5) + blocked + way.perp() * sidestep
    }
}

fn cell_of(point: Vec2) -> IVec2 {
    (point / SIGHT).floor().as_ivec2()
}
