//! The loose parts that one side simulates: the server's own, or those that a client owns.

use glam::Vec3;

use marquee_world::{Entity, Origin, Property, Value, World};

use crate::dynamics::Dynamics;

use crate::{Collider, Colliders};

/// Holds nothing until a part is loose.
#[derive(Default)]
pub struct LooseParts(Option<Box<Dynamics>>);

impl LooseParts {
    /// Syncs with an entity whose collider has changed, moved or gone.
    #[inline]
    pub fn follow(&mut self, world: &World, colliders: &Colliders, entity: Entity) {
        match &mut self.0 {
            Some(dynamics) => dynamics.follow(world, colliders, entity),
            None if colliders.get(entity).is_some_and(Collider::is_loose) => {
                let dynamics = self.0.insert(Box::default());
                colliders
                    .iter()
                    .for_each(|collider| dynamics.follow(world, colliders, collider.entity));
            }
            None => {}
        }
    }

    /// Pushes a part that a character walks into.
    pub fn push(&mut self, part: Entity, velocity: Vec3) {
        self.0
            .iter_mut()
            .for_each(|dynamics| dynamics.push(part, velocity));
    }

    /// Simulates `dt` seconds, and writes the results. `moved` is told where each part has gone.
    pub fn step(
        &mut self,
        world: &mut World,
        colliders: &Colliders,
        dt: f32,
        moved: impl FnMut(Entity, Vec3),
    ) {
        if let Some(dynamics) = &mut self.0 {
            dynamics.step(world, colliders, dt, moved);
        }
    }
}

/// Writes a position, an orientation and a velocity. Unchanged values are skipped, and so not replicated.
pub(crate) fn write(world: &mut World, entity: Entity, values: [Vec3; 3]) {
    for (property, value) in [
        Property::PartPosition,
        Property::Orientation,
        Property::Velocity,
    ]
    .into_iter()
    .zip(values.map(Value::Vector))
    {
        if world.stored(entity, property).as_ref() != Some(&value) {
            let _ = world.set(entity, property, value, Origin::Script);
        }
    }
}
