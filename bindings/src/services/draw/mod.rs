//! `game.Draw`, and the methods that decide what the 2D world shows.

mod showing;

use std::borrow::Cow;

use glam::{Vec2, Vec3};
use marquee_state::ClientState;
use marquee_world::{GameError, Rect, Value};
pub(crate) use showing::camera_to_window;

use crate::api::{Service, function};
use crate::raw::{Arg, Outcome, Stack};

#[rustfmt::skip]
pub(super) const SERVICE: Service = Service {
    name: "Draw",
    doc: "Paints over the 2D world, in its units, for this frame only. For client scripts. A colour is white unless it is given, and each function takes a transparency last.",
    is_client_only: true,
    members: &[
        function("Rect", rectangle, "(x: number, y: number, width: number, height: number, color: (Vector | string)?, transparency: number?) -> ()", "Fills a rectangle, from its top left corner."),
        function("Circle", circle, "(x: number, y: number, radius: number, color: (Vector | string)?, transparency: number?) -> ()", "Fills a circle."),
        function("Line", line, "(x1: number, y1: number, x2: number, y2: number, color: (Vector | string)?, width: number?, transparency: number?) -> ()", "Draws a line, 1 wide unless a width is given."),
        function("Polygon", polygon, "(points: { Vector } | { number }, color: (Vector | string)?, transparency: number?) -> ()", "Fills an outline, convex or not. Its points are vectors, or each x and y in turn."),
        function("Text", text, "(text: string | number, x: number, y: number, color: (Vector | string)?, size: number?, transparency: number?) -> ()", "Writes text from its top left corner, at size 14 unless another is given."),
        function("Sprite", sprite, "(image: string, x: number, y: number, cell: number?, rotation: number?, scale: (number | Vector)?, color: (Vector | string)?, transparency: number?) -> ()", "Draws an image, or one cell of a sheet, with its centre at (x, y)."),
    ],
    entity_methods: &[
        function("PlayAnimation", showing::play_animation, "(self: Entity, name: string, fade: number?, speed: number?, looped: boolean?) -> ()", "Plays a tag of a sprite's Aseprite image, or a clip of a model. If that is playing already, only its speed changes. A clip blends in over `fade` seconds. Unless `looped` says, it plays once on a character or a model with an IdleAnimation, and loops on any other."),
        function("StopAnimation", showing::stop_animation, "(self: Entity) -> ()", "Leaves a sprite or a model on the frame that it shows, or lets its IdleAnimation play."),
        function("ActiveAnimation", showing::active_animation, "(self: Entity) -> string?", "The tag or the clip that is playing, or nil."),
        function("GetAnimations", showing::get_animations, "(self: Entity) -> { string }", "The tags of a sprite's image, or the clips of a model."),
        function("Emit", showing::emit, "(self: Entity, count: number) -> ()", "Has an emitter make some particles at once: on every client, if the server calls it."),
        function("Shake", showing::shake, "(self: Entity, pixels: number, seconds: number) -> ()", "Shakes a 2D camera, less and less, in real time."),
        function("ToWorld", showing::camera_to_world, "(self: Entity, point: Vector) -> Vector", "The point of the world that a 2D camera shows at a window point."),
    ],
    luau: Some(include_str!("draw.luau")),
    ..Service::EMPTY
};

#[inline(always)]
fn take_point(stack: &Stack, index: usize) -> Result<Vec2, GameError> {
    Ok(Vec2::new(stack.take(index)?, stack.take(index + 1)?))
}

/// Reads a colour and a transparency.
#[inline(always)]
fn take_ink(stack: &Stack, color: usize, transparency: usize) -> Result<(Vec3, f32), GameError> {
    let from_hex = |hex| Value::color_from_hex(str::from_utf8(hex).ok()?);
    let color = match stack.arg(color) {
        Arg::Nil => Vec3::ONE,
        Arg::Vector(color) => color,
        Arg::String(hex @ [b'#', ..]) if let Some(color) = from_hex(hex) => color,
        _ => return Err(stack.wrong_argument(color, "a Color3 or \"#rrggbb\"")),
    };

    Ok((color, stack.take_optional(transparency)?.unwrap_or(0.0)))
}

fn rectangle(stack: &mut Stack) -> Outcome {
    let (rect, ink) = (
        Rect::at(take_point(stack, 1)?, take_point(stack, 3)?),
        take_ink(stack, 5, 6)?,
    );

    stack
        .client("Draw")?
        .view2d
        .canvas
        .rectangle(rect, ink)
        .map(|()| 0)
}

fn circle(stack: &mut Stack) -> Outcome {
    let (centre, radius, ink) = (
        take_point(stack, 1)?,
        stack.take(3)?,
        take_ink(stack, 4, 5)?,
    );

    stack
        .client("Draw")?
        .view2d
        .canvas
        .circle(centre, radius, ink)
        .map(|()| 0)
}

fn line(stack: &mut Stack) -> Outcome {
    let (from, to, ink) = (
        take_point(stack, 1)?,
        take_point(stack, 3)?,
        take_ink(stack, 5, 7)?,
    );

    stack
        .client("Draw")?
        .view2d
        .canvas
        .line(from, to, stack.take_optional(6)?.unwrap_or(1.0), ink)
        .map(|()| 0)
}

fn polygon(stack: &mut Stack) -> Outcome {
    const POINTS: &str = "an array of Vector2, or of each x and y, that are finite";
    let (ink, mut numbers) = (take_ink(stack, 2, 3)?, Vec::new());

    if stack.arg(1) != Arg::Table {
        return Err(stack.wrong_argument(1, POINTS));
    }
    let read = stack.for_each_pair(1, |stack, key| {
        match (stack.arg(key), stack.arg(key + 1)) {
            (Arg::Number(place), Arg::Vector(point)) => {
                numbers.extend([(place, point.x), (place, point.y)])
            }
            (Arg::Number(place), Arg::Number(number)) => numbers.push((place, number as f32)),
            _ => return Err(()),
        }
        Ok(())
    });

    if read.is_err()
        || numbers.len() % 2 == 1
        || numbers.iter().any(|(_, number)| !number.is_finite())
    {
        return Err(stack.wrong_argument(1, POINTS));
    }

    numbers.sort_by(|a, b| a.0.total_cmp(&b.0));
    let outline: Vec<_> = numbers
        .as_chunks()
        .0
        .iter()
        .map(|[x, y]| Vec2::new(x.1, y.1))
        .collect();
    stack
        .client("Draw")?
        .view2d
        .canvas
        .polygon(&outline, ink)
        .map(|()| 0)
}

fn text(stack: &mut Stack) -> Outcome {
    let (corner, ink) = (take_point(stack, 2)?, take_ink(stack, 4, 6)?);
    let size = match stack.take_optional::<f32>(5)?.unwrap_or(14.0) {
        size @ 1.0..=512.0 => size,
        _ => return Err(stack.wrong_argument(5, "a number from 1 to 512")),
    };
    let text: Cow<str> = match stack.arg(1) {
        Arg::Number(number) => stack.number_to_string(number).into(),
        _ => stack.take(1)?,
    };

    let ClientState {
        view2d, ui, game, ..
    } = &mut *stack.client("Draw")?;
    view2d
        .canvas
        .text(&text, size, corner, ink, |text| {
            ui.shape(&game.world, text, size)
        })
        .map(|()| 0)
}

fn sprite(stack: &mut Stack) -> Outcome {
    let Arg::String(image) = stack.arg(1) else {
        return Err(stack.wrong_argument(1, "an image's path"));
    };
    let (centre, cell) = (
        take_point(stack, 2)?,
        stack.take_optional::<f64>(4)?.map_or(0, |cell| cell as u32),
    );

    // Most calls stop at the cell.
    let (shape, ink) = match stack.arg(6) {
        _ if stack.len() <= 4 => ((0.0, Vec2::ONE), (Vec3::ONE, 0.0)),
        Arg::Vector(scale) => (
            (stack.take_optional(5)?.unwrap_or(0.0), scale.truncate()),
            take_ink(stack, 7, 8)?,
        ),
        _ => (
            (
                stack.take_optional(5)?.unwrap_or(0.0),
                Vec2::splat(stack.take_optional(6)?.unwrap_or(1.0)),
            ),
            take_ink(stack, 7, 8)?,
        ),
    };

    stack
        .client("Draw")?
        .view2d
        .canvas
        .sprite(image, centre, cell, shape, ink)
        .map(|()| 0)
}
