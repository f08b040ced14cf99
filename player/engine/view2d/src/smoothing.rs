//! Drawing the sprites that the server moves a little in the past, between the poses that it has sent.

use marquee_world::components::Transform2D;
use marquee_world::{Arrival, Aspects, Entity, Interpolation, Invalidates, Pose2, Seconds, World};
use rustc_hash::FxHashMap;

use crate::sprites::Sprites;

#[derive(Default)]
pub(crate) struct Smoothing {
    interpolation: Interpolation<Pose2>,
    /// Where each of the server's sprites is drawn.
    drawn: FxHashMap<Entity, Pose2>,
}

impl Smoothing {
    pub(crate) fn is_moving(&self) -> bool {
        !self.interpolation.is_empty()
    }

    #[inline]
    pub(crate) fn has_work(&self, arrival: Option<Arrival>) -> bool {
        arrival.is_some() || !self.drawn.is_empty()
    }

    /// Follows a sprite that has just been put at its own pose. A change with an `arrival` is interpolated, and
    /// any other snaps.
    pub(crate) fn follow(
        &mut self,
        world: &mut World,
        sprites: &mut Sprites,
        (entity, stale): (Entity, Invalidates),
        arrival: Option<Arrival>,
    ) {
        let own = world
            .component::<Transform2D>(entity)
            .filter(|_| world.wire_id(entity).is_some() && sprites.get(entity).is_some());
        let Some(target) = own.map(Transform2D::pose) else {
            if self.drawn.remove(&entity).is_some() {
                self.snap(world, entity);
            }
            return;
        };

        let drawn = *self.drawn.entry(entity).or_insert(target);
        let has_moved = self.interpolation.goal(entity).unwrap_or(drawn) != target;

        // What this client moves itself is drawn where it is, even when the server has put it there. So is what
        // has a new parent, since its old pose was in another space.
        match arrival.filter(|_| stale.contains(Invalidates::POSE) && !world.simulates(entity)) {
            _ if stale.is_all() && has_moved && world.has_recent_change(entity, Aspects::PLACE) => {
            }
            Some(arrival) if has_moved || self.interpolation.is_moving(entity) => {
                self.interpolation.add(entity, drawn, target, arrival);
                world.set_drawn_pose(entity, Some(drawn));
                return sprites.place(world, entity, drawn);
            }
            _ if !has_moved => return sprites.place(world, entity, drawn),
            _ => {}
        }

        self.drawn.insert(entity, target);
        self.snap(world, entity);
    }

    /// Moves each interpolated sprite to its pose at `time`.
    pub(crate) fn advance(&mut self, world: &mut World, sprites: &mut Sprites, time: Seconds) {
        self.interpolation
            .advance(time, |entity, pose, has_arrived| {
                self.drawn.insert(entity, pose);
                world.set_drawn_pose(entity, Some(pose).filter(|_| !has_arrived));
                sprites.place(world, entity, pose);
            });
    }

    fn snap(&mut self, world: &mut World, entity: Entity) {
        self.interpolation.end(entity);
        world.set_drawn_pose(entity, None);
    }
}
