//! `game.Servers`, and a player's transfer between them.

use marquee_state::NewTransfer;
use marquee_store::shared::Call;
use marquee_world::{Entity, bail};

use super::session::take_address;
use crate::api::{Service, declared, getter, property, signal};
use crate::raw::{Outcome, Stack};
use crate::runtime::Natives;
use crate::shared::decode;

const NAME: &str = "Servers";
const MOST_INFO_KIB: usize = 4;
const MOST_TRANSFER_KIB: usize = 64;

#[rustfmt::skip]
pub(super) const SERVICE: Service = Service {
    name: NAME,
    doc: "The game's servers. Server only.",
    members: &[
        declared("List", "() -> { { Address: string, Players: number, MaxPlayers: number, Info: any } }",
            "This server and the others that are live, in the order of their addresses. It waits, and raises if the database cannot be used."),
        getter("Address", |stack| stack.give(stack.context.state.server(NAME)?.shared.own.address.as_str()), "string", "This server's address in the list. It is empty until the server listens."),
        property("Info", info, set_info, "any", "Plain data that goes with this server in the list. Assign it whole."),
        signal("Draining", "Signal<()>", "Fires when this server has been told to stop, and is waiting for its players to leave."),
    ],
    entity_methods: &[
        declared("Transfer", "(self: Entity, address: string, data: any) -> (boolean, string?)",
            "Moves a player to another server of the game, and waits. Returns true, or false and why they have stayed; server only."),
        declared("TransferData", "any", "The data that a player was transferred here with, or nil. It is always nil on a client."),
    ],
    natives: &[NATIVES],
    luau: Some(include_str!("servers.luau")),
    ..Service::EMPTY
};

const NATIVES: Natives = &[
    (c"Servers.List", |stack| {
        stack.call_shared(NAME, Call::Servers)
    }),
    (c"player:Transfer", transfer),
];

fn info(stack: &mut Stack) -> Outcome {
    let info = decode(stack.context.state.server(NAME)?.shared.own.info.as_deref())?;
    stack.push_data_as(&info, true);
    Ok(1)
}

fn set_info(stack: &mut Stack) -> Outcome {
    let info = stack.take_encoded(1, "Servers.Info", MOST_INFO_KIB)?;
    let shared = &mut stack.context.state.server(NAME)?.shared;

    (shared.own.info, shared.is_always_listed) = (info, true);
    Ok(0)
}

fn transfer(stack: &mut Stack) -> Outcome {
    drop(stack.context.state.server("Transfer")?);
    let Some(user) = stack.game().world.user_id(stack.take_live(1)?) else {
        bail!("only a player can be transferred");
    };
    let (address, data) = (
        take_address(stack, 2)?,
        stack.take_encoded(3, "a transfer's data", MOST_TRANSFER_KIB)?,
    );
    let mut server = stack.context.state.server("Transfer")?;
    let call = server.shared.new_id();

    server.new_transfers.push(NewTransfer {
        call,
        user,
        address,
        data: data.unwrap_or_default(),
    });
    stack.give(call.0 as f64)
}

pub(crate) fn give_transfer_data(stack: &mut Stack, player: Entity) -> Outcome {
    let Some(user) = stack.game().world.user_id(player) else {
        bail!("only a player has TransferData");
    };
    let bytes = stack
        .context
        .state
        .server(NAME)
        .ok()
        .and_then(|server| server.transfer_data.get(&user).cloned());

    stack.push_data(&decode(bytes.as_deref())?);
    Ok(1)
}
