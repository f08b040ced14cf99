//! `game.Physics2D`, and the methods of sprites and tile maps that collide.

mod tiles;

use glam::Vec2;
use marquee_physics2d::{Convex, Filter};
use marquee_state::{GameState, SideState};
use marquee_world::{GameError, Pose2, Rect, bail};

use super::physics::take_filter;
use crate::api::{Service, function};
use crate::raw::{Arg, Outcome, Stack};

#[rustfmt::skip]
pub(super) const SERVICE: Service = Service {
    name: "Physics2D",
    doc: "Collision queries in the 2D world. Each finds sprites that have a Collider, and solid tiles, and takes the options of Physics.Raycast last.",
    members: &[
        function("Raycast", raycast, "(origin: Vector, direction: Vector, options: (Entity | { Entity } | { Ignore: (Entity | { Entity })?, AsSeenBy: Entity? })?) -> { Entity: Entity, Position: Vector, Normal: Vector, Distance: number, Cell: Vector? }?", "The first thing that a ray hits within the direction's length. A hit on a tile map has the tile's `Cell`."),
        function("OverlapCircle", overlap_circle, "(centre: Vector, radius: number, options: (Entity | { Entity } | { Ignore: (Entity | { Entity })?, AsSeenBy: Entity? })?) -> (number, { Entity })", "How many things a circle overlaps, and an array of them."),
        function("OverlapBox", overlap_box, "(centre: Vector, half: Vector, options: any?) -> (number, { Entity })", "How many things a box overlaps, and an array of them. `half` is half of its size. A rotation may come before the options."),
    ],
    entity_methods: &[
        function("Move", move_sprite, "(self: Entity, delta: Vector) -> Vector", "Moves a sprite at once, sliding along what is solid, and returns how far it went."),
        function("SetCell", tiles::set_cell, "(self: Entity, x: number, y: number, cell: number?, flipX: boolean?, flipY: boolean?) -> ()", "Puts a cell of its Image at a place of a tile map. Nil empties the place."),
        function("GetCell", tiles::get_cell, "(self: Entity, x: number, y: number) -> number?", "The cell at a place of a tile map, or nil if that is empty."),
        function("ToCell", tiles::to_cell, "(self: Entity, point: Vector) -> Vector", "The place of a tile map that a point of the world is in."),
        function("FromCell", tiles::from_cell, "(self: Entity, place: Vector) -> Vector", "The point of the world at the centre of a tile map's place."),
        function("FindPath", tiles::find_path, "(self: Entity, from: Vector, to: Vector) -> { Vector }?", "Points of the world on a shortest way round a tile map's solid cells, or nil if there is none."),
    ],
    ..Service::EMPTY
};

/// Reads a point or a size, which must be finite.
fn take_point(stack: &Stack, index: usize) -> Result<Vec2, GameError> {
    match stack.take::<Vec2>(index)? {
        point if point.is_finite() => Ok(point.clamp(
            Vec2::splat(-2.0 * Pose2::REACH),
            Vec2::splat(2.0 * Pose2::REACH),
        )),
        _ => bail!(
            "{} got a vector that is NaN or infinite",
            stack.function_name().trim_start_matches("Entity:")
        ),
    }
}

fn take_options(stack: &mut Stack, index: usize) -> Result<Filter, GameError> {
    let options = take_filter(stack, index)?;
    let delay = match &stack.context.state {
        SideState::Server(server) => options.viewer.map(|user| server.borrow().view_delay(user)),
        SideState::Client(_) => None,
    };

    Ok(Filter {
        ignored: options.ignored,
        delay,
    })
}

fn raycast(stack: &mut Stack) -> Outcome {
    let (origin, mut way, mut last) = (take_point(stack, 1)?, stack.take::<Vec2>(2)?, 3);

    if let Arg::Number(distance) = stack.arg(3) {
        (way, last) = (
            way.normalize_or_zero() * (distance as f32).min(Pose2::REACH),
            4,
        );
    }
    if !way.is_finite() {
        bail!("Physics2D.Raycast got a direction that is NaN or infinite");
    }

    let filter = take_options(stack, last)?;
    let hit = {
        let GameState {
            physics2d,
            world,
            sheets,
            ..
        } = &mut *stack.game_mut();
        physics2d.raycast(world, sheets, origin, way, &filter)
    };
    let Some(hit) = hit else {
        return stack.give(None::<bool>);
    };

    let table = stack.push_table();
    stack.set_field(table, "Entity", hit.entity);
    stack.set_field(table, "Position", hit.position);
    stack.set_field(table, "Normal", hit.normal + 0.0);
    stack.set_field(table, "Distance", hit.distance);
    stack.set_field(table, "Cell", hit.cell.map(|cell| cell.as_vec2()));
    Ok(1)
}

fn overlap_circle(stack: &mut Stack) -> Outcome {
    match (take_point(stack, 1)?, stack.take::<f32>(2)?) {
        (centre, radius) if radius >= 0.0 => {
            overlap(stack, &Convex::new([centre], radius.min(Pose2::REACH)), 3)
        }
        _ => Err(stack.wrong_argument(2, "a number, 0 or more")),
    }
}

fn overlap_box(stack: &mut Stack) -> Outcome {
    let (position, half) = (take_point(stack, 1)?, take_point(stack, 2)?);
    let (rotation, last) = match stack.arg(3) {
        Arg::Number(degrees) if degrees.is_finite() => ((degrees % 360.0) as f32, 4),
        Arg::Nil => (0.0, 4),
        _ => (0.0, 3),
    };

    overlap(
        stack,
        &Convex::of_box(Rect::between(-half, half))
            .transformed(Pose2 { position, rotation }.affine()),
        last,
    )
}

fn overlap(stack: &mut Stack, shape: &Convex, options: usize) -> Outcome {
    let filter = take_options(stack, options)?;
    let found = {
        let GameState {
            physics2d,
            world,
            sheets,
            ..
        } = &mut *stack.game_mut();
        physics2d.overlaps(world, sheets, shape, &filter)
    };

    stack.push(found.len());
    stack.give_array(found).map(|_| 2)
}

fn move_sprite(stack: &mut Stack) -> Outcome {
    let (sprite, delta) = (stack.take_live(1)?, stack.take(2)?);
    let GameState {
        physics2d,
        world,
        sheets,
        ..
    } = &mut *stack.game_mut();

    stack.give(physics2d.move_sprite(world, sheets, sprite, delta)?)
}

pub(super) fn apply_impulse(stack: &mut Stack) -> Outcome {
    let GameState {
        physics2d,
        world,
        sheets,
        ..
    } = &mut *stack.game_mut();

    physics2d
        .apply_impulse(
            world,
            sheets,
            stack.take_live(1)?,
            stack.take(2)?,
            stack.take_optional(3)?,
        )
        .map(|()| 0)
}

pub(super) fn apply_force(stack: &mut Stack) -> Outcome {
    load(stack, (stack.take(2)?, stack.take_optional(3)?), 0.0)
}

pub(super) fn apply_torque(stack: &mut Stack) -> Outcome {
    let torque = if let Arg::Vector(torque) = stack.arg(2) {
        torque.z
    } else {
        stack.take(2)?
    };

    load(stack, (Vec2::ZERO, None), torque)
}

fn load(stack: &Stack, force: (Vec2, Option<Vec2>), torque: f32) -> Outcome {
    let (
        sprite,
        GameState {
            physics2d,
            world,
            sheets,
            ..
        },
    ) = (stack.take_live(1)?, &mut *stack.game_mut());

    physics2d
        .apply_force(world, sheets, sprite, force, torque)
        .map(|()| 0)
}

pub(super) fn get_mass(stack: &mut Stack) -> Outcome {
    let (
        sprite,
        GameState {
            physics2d,
            world,
            sheets,
            ..
        },
    ) = (stack.take_live(1)?, &mut *stack.game_mut());

    stack.give(physics2d.mass(world, sheets, sprite))
}
