//! The messages that may be lost, repeated or reordered. Each makes sense alone.

use glam::{Vec2, Vec3};
use marquee_world::{MoveInput, Seconds, ServerCorrection, TableId};
use serde::{Deserialize, Serialize};

use crate::message::TickNumber;
use crate::motion::OwnerMotion;

/// The most that a datagram may carry besides its own header. With that it fits QUIC's smallest packet.
pub(crate) const PAYLOAD: usize = 1080;

#[derive(Serialize, Deserialize)]
pub(crate) enum DatagramToServer<'a> {
    Report(Report),
    Motion(Vec<OwnerMotion>),
    /// An unreliable row: the server time that the client was drawing, the table, and the encoded cells.
    Row(Seconds, TableId, &'a [u8]),
}

/// Where a client is looking, in each world.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub struct Cameras {
    pub position: Vec3,
    /// A circle round the 2D view.
    pub centre_2d: Vec2,
    pub radius_2d: f32,
}

impl Cameras {
    pub fn is_finite(self) -> bool {
        self.position.is_finite() && self.centre_2d.extend(self.radius_2d).is_finite()
    }
}

/// What a client on a lossy link tells the server on most frames.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Report {
    /// Counts reports, so that an overtaken one is ignored.
    pub sequence: u64,
    /// The last tick that the client has applied.
    pub applied: TickNumber,
    /// The least time that the client wants between ticks, in milliseconds.
    pub pace: u8,
    /// The server time that the client is drawing.
    pub seen: Seconds,
    /// Motion that is near these is sent first.
    pub cameras: Cameras,
    /// Every move input that the server has not acknowledged, and how many came before them.
    pub inputs: Vec<MoveInput>,
    pub first_input: u64,
}

#[derive(Serialize, Deserialize)]
pub(crate) enum DatagramToClient<'a> {
    /// Rounded motion as of a tick, as [`crate::motion::pack`] writes it.
    Motion(TickNumber, Seconds, &'a [u8]),
    /// How many move inputs the server has received, and what it has made of them by a tick.
    Character(TickNumber, u64, Option<ServerCorrection>),
    /// Unreliable rows, each with its encoded cells.
    Rows(#[serde(borrow)] Vec<(TableId, &'a [u8])>),
}
