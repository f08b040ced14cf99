//! A property's reference to another entity.

use serde::{Deserialize, Serialize};

use crate::{Entity, WireId, World};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Link {
    /// A server entity, which a client may not have yet, or ever.
    Shared(WireId),
    /// A client's local entity.
    #[serde(skip)]
    Local(Entity),
}

impl World {
    pub fn link_to(&self, entity: Entity) -> Link {
        self.wire_id(entity)
            .map_or(Link::Local(entity), Link::Shared)
    }

    /// Resolves a link, or returns `None` if this side does not have the entity.
    pub fn follow(&self, link: Link) -> Option<Entity> {
        match link {
            Link::Shared(id) => self.by_wire_id(id),
            Link::Local(entity) => self.is_alive(entity).then_some(entity),
        }
    }
}
