//! `game.Navigation`.

use marquee_navigation::{Goal, Ticket};
use marquee_world::{Attachment, Entity, GameError, Prefab, bail};

use super::physics::take_point;
use crate::api::{Service, declared, function};
use crate::raw::{Arg, Handle, Outcome, Stack};
use crate::runtime::Natives;

#[rustfmt::skip]
pub(super) const SERVICE: Service = Service {
    name: "Navigation",
    doc: "Paths over the anchored parts of the 3D world, for a character of the usual size.",
    members: &[
        declared("FindPath", "(from: Vector, to: Vector) -> { Vector }?", "The corners of a path along the ground, from start to end, or nil if there is none. It waits while paths are being built."),
        declared("MoveTo", "(character: Entity, goal: Vector | Entity) -> ()", "Has a character with no player walk to a point, or chase an entity, and then fire Arrived. It waits while paths are being built. Server only."),
        function("Stop", stop, "(character: Entity) -> ()", "Ends a character's walk, and does not fire Arrived. Server only."),
    ],
    natives: &[NATIVES],
    luau: Some(include_str!("navigation.luau")),
    ..Service::EMPTY
};

const NATIVES: Natives = &[
    (c"Navigation.FindPath", |stack| {
        let ticket = stack
            .game_mut()
            .prepare_paths([take_point(stack, 1)?, take_point(stack, 2)?]);
        stack.give(ticket.0)
    }),
    (c"Navigation.MoveTo", move_to),
    (c"Navigation.isReady", |stack| {
        let ticket = Ticket(stack.take(1)?);
        stack.give(
            stack
                .game()
                .navigation
                .as_ref()
                .is_none_or(|navigation| navigation.is_ready(ticket)),
        )
    }),
    (c"Navigation.search", |stack| {
        let ends = [take_point(stack, 1)?, take_point(stack, 2)?];
        let path = stack
            .game_mut()
            .navigation
            .as_mut()
            .and_then(|navigation| navigation.find_path(ends));

        match path {
            Some(corners) => stack.give_array(corners),
            None => stack.give(None::<bool>),
        }
    }),
];

/// Gives the character its goal, and returns the ticket to wait for.
fn move_to(stack: &mut Stack) -> Outcome {
    drop(stack.context.state.server("Navigation.MoveTo")?);
    let (character, game) = (take_walker(stack)?, &mut *stack.game_mut());
    let goal = match stack.arg(2) {
        Arg::Vector(_) => Goal::Point(take_point(stack, 2)?),
        _ if stack.userdata::<Handle>(2).is_some() => Goal::Entity(stack.take_live(2)?),
        _ => return Err(stack.wrong_argument(2, "a Vector3 or an Entity")),
    };
    let Some(point) = goal.point(&game.world) else {
        bail!(
            "Navigation.MoveTo goes to a part or a character that is under World; for a player, pass their Character"
        );
    };

    let ticket = game.prepare_paths([game.world.world_pose(character).position, point]);
    game.navigation
        .iter_mut()
        .for_each(|navigation| navigation.move_to(character, goal, ticket));
    stack.give(ticket.0)
}

fn stop(stack: &mut Stack) -> Outcome {
    let (character, mut server) = (
        stack.take::<&Handle>(1)?.entity,
        stack.context.state.server("Navigation.Stop")?,
    );

    server
        .game
        .navigation
        .iter_mut()
        .for_each(|navigation| navigation.stop(character));
    Ok(0)
}

fn take_walker(stack: &Stack) -> Result<Entity, GameError> {
    let (character, world) = (stack.take_live(1)?, &stack.game().world);

    if world.prefab(character) != Some(Prefab::Character)
        || world.attachment(character) != Some(Attachment::Free)
    {
        bail!(
            "Navigation.MoveTo is for a Character that is under World, and {} is not one",
            world.name(character)
        );
    } else if world.player_of(character).is_some() {
        bail!(
            "Navigation.MoveTo is for a character with no player, and {} has one",
            world.name(character)
        );
    }
    Ok(character)
}
