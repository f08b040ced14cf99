//! A body's mass, and what an impulse does to its motion.

use glam::{Quat, Vec3};
use marquee_assets::Meshes;
use marquee_world::{Entity, GameError, Kind, Origin, Prefab, Property, Value, World, bail};
use rapier3d::dynamics::MassProperties;

use crate::CollisionWorld;
use crate::convert::{from_rapier_vector, to_rapier_pose};
use crate::shapes::ShapeKey;
use crate::walk::limit;

/// The most that a body turns about each axis, in degrees a second.
const FASTEST_SPIN: f32 = 36_000.0;

/// A blow, in kilograms, metres and seconds.
#[derive(Clone, Copy, Default)]
pub struct Impulse {
    pub linear: Vec3,
    /// The point of the world that it lands on. None is the centre of mass.
    pub at: Option<Vec3>,
    pub angular: Vec3,
}

impl CollisionWorld {
    /// The mass of a part, or of all the parts in a group, in kilograms. A character's is its `Density`.
    pub fn mass(&mut self, world: &World, meshes: &mut Meshes, entity: Entity) -> f32 {
        match world.prefab(entity) {
            Some(Prefab::Character) => world.substance(entity).density,
            _ => self.mass_properties(world, meshes, entity).mass(),
        }
    }

    /// Applies an impulse to the body that a part belongs to. Returns the body and what that adds to its velocity,
    /// which is left for the caller to write. An anchored body ignores it.
    pub fn apply_impulse(
        &mut self,
        world: &mut World,
        meshes: &mut Meshes,
        part: Entity,
        impulse: Impulse,
    ) -> Result<Option<(Entity, Vec3)>, GameError> {
        if world.kind(part) != Some(Kind::Part) {
            bail!("ApplyImpulse is for 3D parts");
        } else if ![
            impulse.linear,
            impulse.at.unwrap_or_default(),
            impulse.angular,
        ]
        .iter()
        .all(|vector| vector.is_finite())
        {
            bail!("ApplyImpulse expects a Vector3, got a value that is NaN or infinite");
        }

        let body = world.body_of(part);
        if world.is_anchored(body) {
            return Ok(None);
        } else if world.prefab(body) == Some(Prefab::Character) {
            return Ok(Some((
                body,
                limit(impulse.linear / self.mass(world, meshes, body)),
            )));
        }

        let mass = self.mass_properties(world, meshes, body);
        let arm = impulse
            .at
            .map_or(Vec3::ZERO, |at| at - from_rapier_vector(mass.local_com));
        let axes = Quat::from_array(mass.principal_inertia_local_frame.to_array());
        let turn = axes
            * (from_rapier_vector(mass.inv_principal_inertia)
                * (axes.inverse() * (impulse.angular + arm.cross(impulse.linear))));

        if turn != Vec3::ZERO && turn.is_finite() && !world.substance(body).has_fixed_rotation {
            write_spin(
                world,
                body,
                limit_spin(world.body(body).spin + turn.map(f32::to_degrees)),
            );
        }
        Ok((mass.mass() > 0.0).then(|| (body, limit(impulse.linear / mass.mass()))))
    }

    /// In world space.
    fn mass_properties(
        &mut self,
        world: &World,
        meshes: &mut Meshes,
        body: Entity,
    ) -> MassProperties {
        let is_member = |&part: &Entity| {
            world.has_volume(part)
                && (part == body || world.carriers(part).any(|carrier| carrier == body))
        };
        let most = if world.has_groups() { usize::MAX } else { 1 };
        let masses = world
            .subtree(body)
            .take(most)
            .filter(is_member)
            .map(|part| {
                let shape = self
                    .shapes
                    .build_now(&ShapeKey::of(world, part, &world.body(part), true), meshes);
                shape
                    .mass_properties(world.substance(part).density)
                    .transform_by(&to_rapier_pose(world.world_pose(part)))
            });

        masses.reduce(|sum, mass| sum + mass).unwrap_or_default()
    }
}

pub(crate) fn limit_spin(spin: Vec3) -> Vec3 {
    spin.clamp(Vec3::splat(-FASTEST_SPIN), Vec3::splat(FASTEST_SPIN))
}

/// A tumbling part's spin changes on every tick, so it replicates only once a script has written it.
pub(crate) fn write_spin(world: &mut World, body: Entity, spin: Vec3) {
    let origin = if world.written(body).contains(Property::AngularVelocity) {
        Origin::Script
    } else {
        Origin::Engine
    };

    if world.body(body).spin != spin {
        let _ = world.set(body, Property::AngularVelocity, Value::Vector(spin), origin);
    }
}
