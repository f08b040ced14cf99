//! The messages themselves. Each side numbers the event tables in the order that it declares them.

use std::sync::Arc;

use marquee_world::{
    Cell, Declaration, Kind, Prefab, Property, RowSet, Scalar, Seconds, StyleEdit, TableId, UserId,
    Value, WireId,
};
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub(crate) enum ToServer {
    Declare(Declaration),
    Row(TableId, Vec<Cell>),
}

#[derive(Serialize, Deserialize)]
pub(crate) enum ToClient {
    /// The first message. The tick that follows holds the whole world.
    Welcome(UserId),
    Tick(Box<Tick>),
    Kicked(String),
}

#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Tick {
    pub time: Seconds,
    pub world: WorldChanges,
    pub declarations: Vec<Declaration>,
    pub rows: Vec<(TableId, Vec<Cell>)>,
    /// How many rows of each of the client's tables the server has taken.
    pub taken: Vec<(TableId, usize)>,
}

/// Applied in the order of the fields.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct WorldChanges {
    pub styles: Vec<StyleEdit>,
    pub spawned: Vec<(WireId, Prefab, Option<UserId>)>,
    pub edits: Vec<(WireId, Edit)>,
    /// An entity, its parent, and its order among that parent's children.
    pub placed: Vec<(WireId, WireId, u64)>,
    /// Destroyed, or no longer for this client to see.
    pub removed: Vec<WireId>,
}

/// None stands for a write of nil.
#[derive(Serialize, Deserialize)]
pub(crate) enum Edit {
    Kind(Kind),
    Property(Property, Option<Value>),
    /// Those that scripts have attached, and those that they have removed.
    Rows(RowSet, RowSet),
    Attribute(Arc<str>, Option<Scalar>),
    Tag(Arc<str>, bool),
}

impl Tick {
    pub(crate) fn is_empty(&self) -> bool {
        let world = &self.world;

        world.styles.is_empty()
            && world.edits.is_empty()
            && world.placed.is_empty()
            && world.removed.is_empty()
            && self.declarations.is_empty()
            && self.rows.is_empty()
            && self.taken.is_empty()
    }
}
