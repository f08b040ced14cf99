//! What scripts ask of a client's physics. Parts are where they are drawn.

use marquee_assets::Meshes;
use marquee_physics::{Collider, Hit, Impulse, Probe, ProbeHit};
use marquee_world::{Entity, GameError, Origin, Property, Ray, Value, World};

use super::View3d;

impl View3d {
    pub fn raycast(
        &mut self,
        world: &mut World,
        meshes: &mut Meshes,
        ray: Ray,
        counts: impl Fn(&World, &Collider) -> bool,
    ) -> Option<Hit> {
        self.follow(world);
        self.shared
            .collision
            .borrow_mut()
            .raycast(world, meshes, ray, counts)
    }

    pub fn probe(
        &mut self,
        world: &mut World,
        meshes: &mut Meshes,
        probe: &Probe,
        counts: impl Fn(&World, &Collider) -> bool,
    ) -> Vec<ProbeHit> {
        self.follow(world);
        self.shared
            .collision
            .borrow_mut()
            .probe(world, meshes, probe, counts)
    }

    pub fn mass(&self, world: &World, meshes: &mut Meshes, entity: Entity) -> f32 {
        self.shared
            .collision
            .borrow_mut()
            .mass(world, meshes, entity)
    }

    /// For a body that this client owns.
    pub fn apply_impulse(
        &mut self,
        world: &mut World,
        meshes: &mut Meshes,
        part: Entity,
        impulse: Impulse,
    ) -> Result<(), GameError> {
        match self
            .shared
            .collision
            .borrow_mut()
            .apply_impulse(world, meshes, part, impulse)?
        {
            Some((body, change)) => world.set(
                body,
                Property::Velocity,
                Value::Vector(world.body(body).velocity + change),
                Origin::Script,
            ),
            None => Ok(()),
        }
    }
}
