//! The wire messages. Each side numbers the event tables in the order that it declares them.

use std::sync::Arc;

use marquee_world::{
    Burst, Cell, CellMask, ChunkKey, ComponentSet, Declaration, GameError, Kind, MoveInput,
    Playback, Prefab, Property, Scalar, Seconds, ServerCorrection, SoundCue, StyleEdit, TableId,
    Tile, Tileset, Timeline, UserId, Value, WireId,
};
use serde::{Deserialize, Serialize};

use crate::Listing;
use crate::motion::{Motion, OwnerMotion};
use crate::rewrites::Rewrites;

/// Raise this with any change to the messages.
pub const PROTOCOL_REVISION: u32 = 9;

/// The size limit of a client's message. The largest row is about half of it.
pub const MOST_BYTES_TO_SERVER: usize = 2 << 20;
pub const MOST_BYTES_TO_CLIENT: usize = 256 << 20;
/// A shorter message gains too little by being compressed.
const WORTH_DEFLATING: usize = 512;

pub(crate) type TickNumber = u64;

/// One message, which any number of connections can share.
pub type Encoded = Arc<[u8]>;

#[derive(Serialize, Deserialize)]
pub(crate) enum ToServer<'a> {
    /// The client has the game's files, and can join. It has a ticket if another server sent it.
    Ready(Option<&'a [u8]>),
    Declare(Declaration),
    /// An event row: its table, and its encoded cells.
    Row(TableId, &'a [u8]),
    /// The server time that the client was drawing when it pushed the rows that follow.
    Seen(Seconds),
    MoveInput(MoveInput),
    Motion(OwnerMotion),
    /// The client has joined the server that it was sent to, or else says why not.
    TransferEnded(Result<(), &'a str>),
}

#[derive(Serialize, Deserialize)]
pub(crate) enum ToClient<'a> {
    /// The first message to a remote client. It is sent again before each reload's tick.
    Files(Listing),
    /// Gives the client its user ID. The tick that follows holds the whole world.
    Welcome(UserId),
    /// One part of the next tick.
    Part(Box<Tick>),
    /// The last part of a tick, which completes it.
    Tick(Box<Tick>),
    /// Disconnects the client. No reason means that the server is shutting down.
    Goodbye(Option<String>),
    Transfer(Transfer),
    /// Another `ToClient` message, compressed.
    Deflated(&'a [u8]),
}

/// Asks a client to join another server of the game, and to stay if it cannot.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Transfer {
    pub address: String,
    /// For that server, which alone can read it.
    pub ticket: Vec<u8>,
}

pub(crate) fn encode(message: &impl Serialize) -> Encoded {
    postcard::to_stdvec(message)
        .expect("every message can be encoded")
        .into()
}

pub(crate) fn encode_for(is_remote: bool, message: &ToClient) -> Encoded {
    match encode(message) {
        plain if is_remote && plain.len() >= WORTH_DEFLATING => encode(&ToClient::Deflated(
            &miniz_oxide::deflate::compress_to_vec(&plain, 1),
        )),
        plain => plain,
    }
}

pub(crate) fn decode<'a, T: Deserialize<'a>>(bytes: &'a [u8]) -> Result<T, GameError> {
    postcard::from_bytes(bytes).map_err(|error| GameError(error.to_string().into()))
}

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Tick {
    /// Counts the ticks that the server has made, including those that it merged or did not send.
    pub number: TickNumber,
    /// In real time, as is every time on the wire.
    pub time: Seconds,
    /// The server's timeline, if it has changed.
    pub timeline: Option<Timeline>,
    pub world: WorldChanges,
    pub declarations: Vec<Declaration>,
    pub rows: Vec<(TableId, Vec<Cell>)>,
    /// How many rows of each of the client's tables the server has taken.
    pub taken: Vec<(TableId, usize)>,
    /// The correction for the client's own character, if it differs from the last one sent.
    pub correction: Option<ServerCorrection>,
    /// The server's writes to the motion of entities that this client owns, or has just stopped owning.
    pub forced: Vec<(WireId, Motion)>,
}

/// One tick's changes to the world, applied in the order of the fields.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct WorldChanges {
    pub styles: Vec<StyleEdit>,
    pub spawned: Vec<(WireId, Prefab, Option<UserId>)>,
    pub edits: Vec<(WireId, Edit)>,
    /// Properties and attributes that were written with the values that they had.
    pub rewrites: Vec<Rewrites>,
    /// An entity, its parent, and its order among that parent's children.
    pub placed: Vec<(WireId, WireId, u64)>,
    /// The entities that were destroyed, or are no longer visible to this client.
    pub removed: Vec<WireId>,
}

/// One change to an entity. A `None` value is a write of nil.
#[derive(Serialize, Deserialize)]
pub(crate) enum Edit {
    Kind(Kind),
    Property(Property, Option<Value>),
    /// The components that scripts have added, and those that they have removed.
    Components(ComponentSet, ComponentSet),
    Attribute(Arc<str>, Option<Scalar>),
    Tag(Arc<str>, bool),
    /// Some places of a chunk, and their tiles.
    Tiles(ChunkKey, Box<CellMask>, Vec<Tile>),
    Tileset(Arc<Tileset>),
    Playback(Box<Playback>),
    Bursts(Vec<Burst>),
    Sounds(Vec<SoundCue>),
}

impl Tick {
    pub(crate) fn append(&mut self, next: Self) {
        (self.number, self.time) = (next.number, next.time);
        self.timeline = next.timeline.or(self.timeline);
        self.forced.extend(next.forced);
        self.world.rewrites.extend(next.world.rewrites);
        self.world.styles.extend(next.world.styles);
        self.world.spawned.extend(next.world.spawned);
        self.world.edits.extend(next.world.edits);
        self.world.placed.extend(next.world.placed);
        self.world.removed.extend(next.world.removed);
        self.declarations.extend(next.declarations);
        self.rows.extend(next.rows);
        self.taken.extend(next.taken);
        self.correction = next.correction;
    }

    pub(crate) fn is_empty(&self) -> bool {
        let world = &self.world;

        world.styles.is_empty()
            && world.edits.is_empty()
            && world.rewrites.is_empty()
            && self.forced.is_empty()
            && self.timeline.is_none()
            && world.placed.is_empty()
            && world.removed.is_empty()
            && self.declarations.is_empty()
            && self.rows.is_empty()
            && self.taken.is_empty()
            && self.correction.is_none()
    }
}
