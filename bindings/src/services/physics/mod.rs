//! `game.Physics`, and the methods that move parts.

mod bodies;
mod filter;
mod placing;
mod queries;

use std::borrow::Cow;

pub(super) use self::bodies::is_on_sprite;
pub(super) use self::filter::take_filter;
pub(super) use self::queries::take_point;
use crate::api::{Service, declared, function};
use crate::raw::{Outcome, Stack};

#[rustfmt::skip]
pub(super) const SERVICE: Service = Service {
    name: "Physics",
    doc: "Collision queries and gravity in the 3D world. Each query takes options last: it passes through the entities in `Ignore` or in place of the options, and with `AsSeenBy` the server asks of what that player saw.",
    members: &[
        declared("Gravity", "(Vector | number) & any", "Acceleration in m/s². The server may set it to a vector, or to a number for straight down."),
        function("Raycast", queries::raycast, "(origin: Vector, direction: Vector, distanceOrOptions: (number | Entity | { Entity } | { Ignore: (Entity | { Entity })?, AsSeenBy: Entity? })?, options: (Entity | { Entity } | { Ignore: (Entity | { Entity })?, AsSeenBy: Entity? })?) -> { Entity: Entity, Position: Vector, Normal: Vector, Distance: number, Limb: Entity? }?", "The first part that a ray hits within the direction's length, or within a distance if one is given. A hit on a character has the `Limb` too."),
        function("OverlapSphere", queries::overlap_sphere, "(centre: Vector, radius: number, options: (Entity | { Entity } | { Ignore: (Entity | { Entity })?, AsSeenBy: Entity? })?) -> (number, { Entity })", "How many parts and characters a sphere overlaps, and an array of them."),
        function("OverlapBox", queries::overlap_box, "(centre: Vector, half: Vector, orientationOrOptions: any?, options: (Entity | { Entity } | { Ignore: (Entity | { Entity })?, AsSeenBy: Entity? })?) -> (number, { Entity })", "How many parts and characters a box overlaps, and an array of them. `half` is half of its size."),
        function("Shapecast", queries::shapecast, "(shape: \"Box\" | \"Sphere\" | \"Cylinder\" | \"Wedge\" | \"Capsule\", size: Vector | number, from: Vector, to: Vector, orientationOrOptions: any?, options: (Entity | { Entity } | { Ignore: (Entity | { Entity })?, AsSeenBy: Entity? })?) -> (number, { { Entity: Entity, Position: Vector, Point: Vector, Normal: Vector, Distance: number, Fraction: number, Limb: Entity? } })", "Sweeps a shape of a whole size, as a part has. Returns how many parts it meets, and the hits, nearest first. `Distance` is how far the shape had gone, and `Point` is `Position` again."),
        function("SetCollisionRule", set_collision_rule, "(first: string, second: string, collides: boolean) -> ()", "Sets whether the parts or sprites of two collision groups meet, or pass through each other. The server's rules apply on every side."),
    ],
    entity_methods: &[
        function("LookAt", placing::look_at, "(self: Entity, target: Vector) -> ()", "Turns a part or the camera so that its −Z points there."),
        function("Rotate", placing::rotate, "(self: Entity, axis: Vector, degrees: number) -> ()", "Turns a part about its own centre. The axis is a direction in the world."),
        function("TransformPoint", placing::transform_point, "(self: Entity, point: Vector) -> Vector", "Where a point of a part's or a sprite's own space is in the world."),
        function("InverseTransformPoint", placing::inverse_transform_point, "(self: Entity, point: Vector) -> Vector", "Where a point of the world is in a part's or a sprite's own space."),
        function("SetParent", placing::set_parent, "(self: Entity, parent: Entity?, keepWorld: boolean?) -> ()", "Writes Parent. With `keepWorld`, a part or a sprite stays where it is in the world."),
        function("ApplyImpulse", bodies::apply_impulse, "(self: Entity, impulse: Vector, at: Vector?) -> ()", "Adds impulse ÷ mass to the Velocity of a loose part, group or sprite, or of a character. Only the side that moves it may call it. `at` is where in the world it is struck."),
        function("ApplyForce", bodies::apply_force, "(self: Entity, force: Vector, at: Vector?) -> ()", "Pushes a loose part, group or sprite for one step, at its centre or at a point of the world."),
        function("ApplyTorque", bodies::apply_torque, "(self: Entity, torque: number | Vector) -> ()", "Turns a loose part or group about a vector for one step. A sprite takes a number, and turns clockwise."),
        function("GetMass", bodies::get_mass, "(self: Entity) -> number", "The volume of a part, or the area of a sprite's collider, times its Density. It includes what the entity carries."),
        function("TakeDamage", bodies::take_damage, "(self: Entity, amount: number, attacker: Entity?) -> ()", "Lowers a living character's Health and sets its Attacker, unless it is Invulnerable."),
    ],
    luau: Some(include_str!("physics.luau")),
    ..Service::EMPTY
};

fn set_collision_rule(stack: &mut Stack) -> Outcome {
    let groups = [
        stack.take::<Cow<str>>(1)?.into(),
        stack.take::<Cow<str>>(2)?.into(),
    ];
    stack
        .game_mut()
        .world
        .set_collision_rule(groups, stack.take(3)?)
        .map(|()| 0)
}
