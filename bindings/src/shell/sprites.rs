//! The part of `@shell` that finds sprites and their colliders. Points are in the real window's units.

use glam::{Affine2, Vec2};
use marquee_state::ClientState;
use marquee_world::{Entity, Rect};

use super::inspection::{give_numbers, inspected, with_entity};
use super::outlines::Outlines;
use crate::raw::{Outcome, Stack};
use crate::runtime::Natives;

/// The most pieces of colliders that are outlined, and the most lines that are listed.
const MOST_PIECES: usize = 65_536;
const MOST_OUTLINES: usize = 4096;

pub(super) const NATIVES: Natives = &[
    (c"shell.SpritesAt", sprites_at),
    (c"shell.SpriteGeometry", |stack| {
        with_entity(stack, geometry)
    }),
    (c"shell.Colliders", colliders),
];

/// From the 2D world to the window.
fn to_window(client: &mut ClientState) -> Affine2 {
    client.view2d.follow(&mut client.game.world, None);

    Affine2::from_scale(Vec2::splat(client.ui.window().scale.recip())) * client.framing(None).steady
}

/// `(point)`: the sprites and tile maps that are drawn there, from the top down.
fn sprites_at(stack: &mut Stack) -> Outcome {
    let client = inspected(stack)?.client;
    let client = &mut *client.borrow_mut();
    let (pixel, framing) = (
        stack.take::<Vec2>(1)? * client.ui.window().scale,
        client.framing(None),
    );

    client.view2d.follow(&mut client.game.world, None);
    give_numbers(
        stack,
        client
            .view2d
            .sprites_at(&client.game.world, &framing, pixel),
    )
}

/// `(entity)`: what it covers in its own space, and where that space and its parent's are in the window.
fn geometry(stack: &mut Stack, client: &mut ClientState, entity: Entity) -> Outcome {
    let (to_window, framing, world) = (to_window(client), client.framing(None), &client.game.world);
    let shown =
        |entity| Some(to_window * client.view2d.shown_transform(world, entity, &framing)?.0);
    let (own, parent) = (shown(entity), world.parent_in_2d(entity).and_then(shown));

    let Some((own, extent)) = own.zip(client.view2d.extent_of(world, entity)) else {
        return stack.give(None::<bool>);
    };
    let table = stack.push_table();

    stack.set_field(table, "Extent", extent);
    for (name, transform) in [("Own", own), ("Parent", parent.unwrap_or(to_window))] {
        stack.push(name);
        let space = stack.push_table();

        stack.set_field(space, "Origin", transform.translation);
        stack.set_field(space, "X", transform.matrix2.x_axis);
        stack.set_field(space, "Y", transform.matrix2.y_axis);
        stack.set(table);
    }
    Ok(1)
}

/// The outlines of the colliders and solid tiles that are in the window.
fn colliders(stack: &mut Stack) -> Outcome {
    let client = inspected(stack)?.client;
    let client = &mut *client.borrow_mut();
    let (to_window, game) = (to_window(client), &mut client.game);
    let view = Rect::at(Vec2::ZERO, client.ui.window().size)
        .mapped(|corner| to_window.inverse().transform_point2(corner));

    let mut outlines = Outlines::default();
    for (entity, shape) in game
        .physics2d
        .outlines(&mut game.world, &mut game.sheets, view)
        .take(MOST_PIECES)
    {
        outlines.add(entity.number(), &shape.points, shape.radius);
    }

    let (array, lines) = (stack.push_table(), outlines.finish());
    for (index, (entity, points)) in lines.into_iter().take(MOST_OUTLINES).enumerate() {
        stack.push(index + 1);
        let table = stack.push_table();

        stack.set_field(table, "Entity", entity as f64);
        stack.push("Points");
        stack.give_array(
            points
                .iter()
                .map(|&point| to_window.transform_point2(point)),
        )?;
        stack.set(table);
        stack.set(array);
    }
    Ok(1)
}
