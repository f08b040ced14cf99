//! The methods of a tile map.

use glam::IVec2;
use marquee_physics2d::Physics2d;
use marquee_state::GameState;
use marquee_world::{Entity, GameError, Tile, bail};

use super::take_point;
use crate::raw::{Arg, Outcome, Stack};

fn take_map(stack: &Stack, method: &str) -> Result<Entity, GameError> {
    let map = stack.take_live(1)?;

    stack
        .game()
        .world
        .check_is_tile_map(map, method)
        .map(|()| map)
}

fn take_place(stack: &Stack) -> Result<IVec2, GameError> {
    let whole = |index| match stack.arg(index) {
        Arg::Number(number) if number.fract() == 0.0 => Ok(number as i32),
        _ => Err(stack.wrong_argument(index, "a whole number")),
    };

    Ok(IVec2::new(whole(2)?, whole(3)?))
}

pub(super) fn set_cell(stack: &mut Stack) -> Outcome {
    let (map, place) = (take_map(stack, "SetCell")?, take_place(stack)?);
    let flips = [
        stack.take_optional(5)?.unwrap_or(false),
        stack.take_optional(6)?.unwrap_or(false),
        false,
    ];

    let tile = match stack.take_optional::<u32>(4)? {
        Some(cell) if cell > Tile::MAX_CELL => bail!("a cell is at most 16,777,216, got {cell}"),
        cell => cell.map_or(Tile::EMPTY, |cell| Tile::new(cell, flips)),
    };
    stack
        .game_mut()
        .world
        .set_tile(map, place, tile)
        .map(|()| 0)
}

pub(super) fn get_cell(stack: &mut Stack) -> Outcome {
    let (map, place) = (take_map(stack, "GetCell")?, take_place(stack)?);

    stack.give(
        stack
            .game()
            .world
            .tiles(map)
            .and_then(|tiles| tiles.grid.get(place).cell())
            .map(f64::from),
    )
}

pub(super) fn to_cell(stack: &mut Stack) -> Outcome {
    stack.give(
        Physics2d::cell_at(
            &stack.game().world,
            take_map(stack, "ToCell")?,
            take_point(stack, 2)?,
        )
        .as_vec2(),
    )
}

pub(super) fn from_cell(stack: &mut Stack) -> Outcome {
    stack.give(Physics2d::centre_of(
        &stack.game().world,
        take_map(stack, "FromCell")?,
        take_point(stack, 2)?,
    ))
}

pub(super) fn find_path(stack: &mut Stack) -> Outcome {
    let (map, from, to) = (
        take_map(stack, "FindPath")?,
        take_point(stack, 2)?,
        take_point(stack, 3)?,
    );
    let path = {
        let GameState {
            physics2d,
            world,
            sheets,
            ..
        } = &mut *stack.game_mut();
        physics2d.find_path(world, sheets, map, from, to)
    };

    match path {
        Some(points) => stack.give_array(points),
        None => stack.give(None::<bool>),
    }
}
