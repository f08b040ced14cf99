//! Giving rapier the colliders of sprites and tiles.

use glam::Vec2;
use marquee_assets::Sheets;
use marquee_world::components::RigidBody;
use marquee_world::{Entity, Pose2, Rect, World};
use rapier2d::prelude::{
    ActiveHooks, CoefficientCombineRule, ColliderBuilder, ColliderHandle, Group, InteractionGroups,
    InteractionTestMode, MassProperties, PhysicsWorld, RigidBodyHandle,
};

use super::hooks::{self, SIDES};
use super::{Sources, to_rapier};
use crate::Convex;
use crate::collider::{Solidity, loose_body_of, pieces_of};
use crate::colliders::{Colliders, Obstacle};

/// A sprite and those of its descendants that move with it.
fn parts_of(world: &World, body: Entity) -> impl Iterator<Item = Entity> {
    let whole = loose_body_of(world, body);

    world
        .subtree(body)
        .filter(move |&part| loose_body_of(world, part) == whole)
}

fn density_of(world: &World, sprite: Entity) -> f32 {
    world.component_or_default::<RigidBody>(sprite).density
}

/// With no collider, a sprite has the mass of a box of its size.
pub(crate) fn mass_of(world: &World, sheets: &mut Sheets, body: Entity) -> f32 {
    let of_part = |part| {
        let (transform, density) = (world.world_transform(part), density_of(world, part));
        pieces_of(world, sheets, part)
            .iter()
            .map(|piece| piece.transformed(transform).area() * density)
            .sum::<f32>()
    };

    match parts_of(world, body).map(of_part).sum::<f32>() {
        mass if mass.is_normal() => mass,
        _ => {
            sheets
                .size_of(world, body)
                .element_product()
                .abs()
                .clamp(1.0, 1e12)
                * density_of(world, body)
        }
    }
}

/// Replaces a body's colliders with those of a sprite that is at a pose.
pub(super) fn give_colliders(
    simulated: &mut PhysicsWorld,
    body: RigidBodyHandle,
    world: &World,
    sources: &mut Sources,
    (sprite, pose): (Entity, Pose2),
) {
    for old in simulated.bodies[body].colliders().to_vec() {
        simulated.remove_collider(old);
    }

    let (to_body, is_loose) = (pose.affine().inverse(), sources.loose.contains(&sprite));
    let parts = parts_of(world, sprite).take(if is_loose { usize::MAX } else { 1 });

    for part in parts.filter_map(|part| sources.colliders.get(part)) {
        for piece in part
            .own_pieces
            .iter()
            .map(|piece| piece.transformed(to_body * part.transform))
        {
            if let Some(builder) = builder(
                world,
                &piece,
                (part.entity, part.solidity),
                hooks::rules(part.solidity.is_one_way, [false; 4]),
            ) {
                simulated.insert_collider(
                    builder.mass(piece.area() * density_of(world, part.entity)),
                    Some(body),
                );
            }
        }
    }

    let is_bare = simulated.bodies[body].colliders().is_empty();
    let mass = if is_bare {
        mass_of(world, sources.sheets, sprite)
    } else {
        0.0
    };
    let inertia = mass
        * sources
            .sheets
            .size_of(world, sprite)
            .length_squared()
            .clamp(1.0, 1e12)
        / 12.0;

    simulated.bodies[body].set_additional_mass_properties(
        MassProperties::new(to_rapier(Vec2::ZERO), mass, inertia),
        true,
    );
}

/// Adds the pieces of one cell.
pub(super) fn add_cell(
    simulated: &mut PhysicsWorld,
    world: &World,
    colliders: &Colliders,
    pieces: &[Obstacle],
) -> Vec<ColliderHandle> {
    let Some(map) = colliders.map(pieces[0].entity) else {
        return Vec::new();
    };

    let add = |piece: &Obstacle| {
        // A side is covered where something solid lies against both of its ends.
        let is_solid = |point: Vec2| {
            let (probe, mut is_inside) = (Convex::new([point], 0.0), false);
            map.for_each_piece(
                world,
                Rect::at(point, Vec2::ZERO),
                |shape, _, is_one_way| {
                    is_inside |= (!is_one_way || piece.is_one_way)
                        && probe.gap(Vec2::ZERO, &shape).distance <= 0.0;
                },
            );
            is_inside
        };
        let (centre, half) = (piece.shape.bounds.centre(), piece.shape.bounds.size() / 2.0);
        let is_covered = |side: Vec2| {
            piece.shape.is_box
                && [-0.9, 0.9]
                    .into_iter()
                    .all(|end| is_solid(centre + half * (side * 1.02 + side.perp() * end)))
        };

        let builder = builder(
            world,
            &piece.shape,
            (map.entity, map.solidity),
            hooks::rules(piece.is_one_way, SIDES.map(is_covered)),
        )?;
        Some(simulated.insert_collider(builder, None))
    };
    pieces.iter().filter_map(add).collect()
}

/// None for a shape that is too small or too large to simulate.
fn builder(
    world: &World,
    piece: &Convex,
    (entity, solidity): (Entity, Solidity),
    rules: u128,
) -> Option<ColliderBuilder> {
    let (size, centre) = (piece.bounds.size(), piece.bounds.centre());
    (size.max_element() > 0.01 && (size + centre.abs()).max_element() < 4.0 * Pose2::REACH)
        .then_some(())?;

    let builder = match piece.points[..] {
        _ if piece.is_box => {
            ColliderBuilder::cuboid(size.x.max(0.01) / 2.0, size.y.max(0.01) / 2.0)
                .translation(to_rapier(centre))
        }
        [only] => ColliderBuilder::ball(piece.radius).translation(to_rapier(only)),
        [from, to] => ColliderBuilder::capsule_from_endpoints(
            to_rapier(from),
            to_rapier(to),
            piece.radius.max(0.01),
        ),
        _ if piece.area() < 1e-3 => return None,
        _ => ColliderBuilder::convex_hull(
            &piece
                .points
                .iter()
                .map(|&point| to_rapier(point - centre))
                .collect::<Vec<_>>(),
        )?
        .translation(to_rapier(centre)),
    };

    let (material, meets) = (
        world.component_or_default::<RigidBody>(entity),
        if solidity.can_collide {
            solidity.group.meets
        } else {
            0
        },
    );
    Some(
        builder
            .friction(material.friction)
            .friction_combine_rule(CoefficientCombineRule::GeometricMean)
            .restitution(material.restitution)
            .restitution_combine_rule(CoefficientCombineRule::Max)
            .collision_groups(InteractionGroups::new(
                Group::from_bits_retain(solidity.group.bit),
                Group::from_bits_retain(meets),
                InteractionTestMode::And,
            ))
            .active_hooks(if rules == 0 {
                ActiveHooks::empty()
            } else {
                ActiveHooks::MODIFY_SOLVER_CONTACTS
            })
            .user_data(rules | u128::from(entity.number())),
    )
}
