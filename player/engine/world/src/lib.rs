//! The entity world that a server and each client hold.
//!
//! An entity is an ID with a place in a hierarchy and some components. Every property is declared once,
//! in the property table, and written through [`World::set`]. Each write is recorded in the journal,
//! which feeds replication on a server and the UI passes on a client.

mod attributes;
mod blueprint;
mod camera;
mod character;
mod child_names;
mod clock;
mod collision_groups;
mod component_changes;
mod control;
mod cursor;
mod data;
mod error;
mod event_table;
mod geometry;
mod heirs;
mod hierarchy;
mod history;
mod ids;
mod interpolation;
mod joint;
mod journal;
mod kind;
mod ledger;
mod lifetime;
mod link;
mod locale;
mod message;
mod motion;
mod network;
mod node;
mod playback;
mod players;
mod pointer_shape;
mod polygon;
mod pose;
mod prefab;
mod property;
mod replica;
mod signal;
mod space;
mod spelling;
mod sprite;
mod style;
mod tags;
mod text;
mod tiles;
mod tileset;
mod timeline;
mod world;
mod world_space;
mod write;

pub use blueprint::{Blueprint, Placed};
pub use character::{MoveInput, MoveState, ServerCorrection};
pub use clock::Clock;

pub use collision_groups::CollisionGroup;
pub use cursor::{Cursor, Dirty, Interest};
pub use data::{Data, Scalar, Token};
pub use error::GameError;
pub use event_table::{
    Cell, Declaration, Direction, EventTables, Field, FieldType, MAX_TABLES, MAX_WAITING_ROWS,
    OutgoingRow, ROWS_PER_TICK, ReceivedRow, TableId,
};
pub use geometry::{Factor, Rect, UDim, UDim2};
pub use history::{History, LONGEST_REWIND};
pub use ids::{Entity, Owner, Seconds, Side, UserId, WireId};
pub use interpolation::{Arrival, Interpolation};
pub use journal::{Aspects, BriefChange, Change, Changes};
pub use kind::Kind;
pub use link::Link;
pub use locale::{Language, Translations};
pub use message::{check_message, names_in_message};
pub use motion::{Timing, TweenId};
pub use network::Traffic;
pub use playback::{Burst, Playback, SoundCue};
pub use pointer_shape::PointerShape;
pub use polygon::{MAX_CORNERS, convex_pieces, triangles};
pub use pose::{Placement, Pose, Ray};
pub use prefab::Prefab;
pub use property::{
    Access, AccessibleRole, Align, AssetKind, Axis, BlendMode, ColliderShape, Component,
    ComponentSet, Curve, Ease, FillMode, Invalidates, Justify, LayoutDirection, Property,
    PropertySet, ResampleMode, ScaleType, Shape, SizeMode, SurfaceFace, TextOverflow, TextSpan,
    TextXAlignment, TextYAlignment, TrackAxis, Type, Value, components,
};
pub use signal::{Arguments, Event, Signal};
pub use space::Attachment;
pub use spelling::{did_you_mean, name_invisible, one_of};
pub use sprite::{Pose2, shortest_turn};
pub use style::{Block, States, Style, StyleEdit, Theme, ThemeBase};
pub use text::TextId;
pub use tiles::{CellMask, ChunkKey, Grid, Tile, TileLayer};
pub use tileset::{TileShape, TileSheet, Tileset};
pub use timeline::Timeline;
pub use world::World;
pub use write::Origin;

/// Whether text could be a server's address, and is safe to show.
pub fn is_address(text: &str) -> bool {
    (1..=260).contains(&text.len()) && !text.contains(|c: char| c.is_whitespace() || c.is_control())
}
