//! What the world keeps about an entity besides its components.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use crate::data::Scalar;
use crate::ids::{Entity, Owner, UserId, WireId};
use crate::kind::Kind;
use crate::prefab::Prefab;
use crate::property::{ComponentSet, Property, PropertySet, SignalSet, Value};

use crate::style::Styling;

/// An entity's bookkeeping. The fields that a property write reads come first, to span few cache lines.
#[repr(C, align(64))]
pub(crate) struct Node {
    /// It is first since `Option<Node>` keeps its own tag in this one's.
    pub audience: Option<UserId>,
    pub entity: Entity,
    pub kind: Kind,
    pub prefab: Prefab,
    /// Whether `Destroying` has fired, and the entity is about to be deleted.
    pub is_being_destroyed: bool,
    /// Whether a descendant has ever had `InheritText`.
    pub may_have_heirs: bool,
    /// Whether `watched` has ever had a member.
    pub may_be_watched: bool,
    pub owner: Owner,
    /// Where the entity's latest journal entry was put. The journal may have been taken since.
    pub journal_place: u32,
    /// The effective components: `own_components`, plus the style's, minus `removed_components`.
    pub components: ComponentSet,
    pub own_components: ComponentSet,
    /// Replication state. Present only on a client, for an entity that the server sent.
    pub replica: Option<Box<Replica>>,
    /// The properties that were written directly. A prefab or style fills only the rest.
    pub written: PropertySet,
    pub links: Links,

    /// The properties whose change signal is connected.
    pub watched: PropertySet,

    pub removed_components: ComponentSet,
    pub styling: Styling,
    /// The world's serial number when the entity was made.
    pub made: u64,
    /// The sort key for UI roots. Equal to `made`, unless a reload has put the entity in another's place.
    pub rank: u64,
    /// The world's serial number when the entity was parented or reordered. The sort key for siblings.
    pub added: u64,

    pub signals: SignalSet,
    pub extras: Option<Box<Extras>>,
}

#[derive(Default)]
#[repr(C)]
pub(crate) struct Links {
    pub first_child: Option<Entity>,
    pub parent: Option<Entity>,
    pub last_child: Option<Entity>,
    pub previous: Option<Entity>,
    pub next: Option<Entity>,
}

/// Rarely used per-entity data, allocated on demand.
#[derive(Default)]
pub(crate) struct Extras {
    pub attributes: BTreeMap<Arc<str>, Scalar>,
    pub tags: BTreeSet<Arc<str>>,
    pub user: Option<UserId>,
    pub tiles: Option<Box<crate::TileLayer>>,
    pub playback: Option<Box<crate::Playback>>,
    pub bursts: Vec<crate::Burst>,
}

/// The server's state for a replicated entity, kept so that a client's local changes can be undone.
pub(crate) struct Replica {
    pub id: WireId,
    /// The entity's [`Node::added`] on the server, which orders it among its replicated siblings.
    pub order: u64,
    pub components: ComponentSet,
    pub removed_components: ComponentSet,
    /// For each property that the client overwrote, what the server had written, if anything.
    pub hidden_values: Vec<(Property, Option<Value>)>,
    pub hidden_attributes: BTreeMap<Arc<str>, Option<Scalar>>,
}

impl Node {
    pub(crate) fn extras_mut(&mut self) -> &mut Extras {
        self.extras.get_or_insert_default()
    }
}
