//! What the world says about replication: who owns an entity's motion, and where a player is streamed from.

use std::collections::BTreeSet;

use glam::Vec3;

use crate::components::{Avatar, Replication, Transform};
use crate::{
    Attachment, Component, Entity, Invalidates, Kind, Origin, Property, Side, UserId, World,
};

/// The state of a connection, for scripts and the inspector.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Traffic {
    /// The round trip, in seconds.
    pub ping: f32,
    /// The share of packets that are lost.
    pub loss: f32,
    /// Bytes a second.
    pub bytes_in: f32,
    pub bytes_out: f32,
}

impl World {
    /// The player whose client moves an entity.
    pub fn network_owner(&self, entity: Entity) -> Option<UserId> {
        self.user_id(self.follow(self.component::<Replication>(entity)?.owner?)?)
    }

    /// Whether this side runs an entity's physics: its owner's client if that has the entity, or else the server.
    pub fn simulates(&self, entity: Entity) -> bool {
        match (self.side(), self.network_owner(entity)) {
            (Side::Server, owner) => owner.is_none() || self.unattended.contains(&entity),
            (Side::Client, owner) => {
                owner.is_some() && owner == self.local_user && self.wire_id(entity).is_some()
            }
        }
    }

    /// Works out again which owned entities their owners have not been sent.
    pub fn find_unattended(&mut self, is_lacked: impl Fn(Entity, UserId) -> bool) {
        let now: BTreeSet<_> = (self.holders(Component::Replication))
            .filter(|&entity| {
                self.network_owner(entity)
                    .is_some_and(|owner| is_lacked(entity, owner))
            })
            .collect();

        for &entity in std::mem::take(&mut self.unattended).symmetric_difference(&now) {
            self.mark_dirty(entity, Invalidates::COLLIDER);
        }
        self.unattended = now;
    }

    /// Gives the server back all that a player owns.
    pub fn disown(&mut self, user: UserId) {
        let holders = self.holders(Component::Replication);
        let owned: Vec<_> = holders
            .filter(|&entity| self.network_owner(entity) == Some(user))
            .collect();

        for entity in owned {
            self.unwrite(entity, Property::NetworkOwner, Origin::Script);
        }
    }

    /// A part's position in the world. A part of a character is taken to be where the character is.
    pub fn rough_position(&self, part: Entity) -> Option<Vec3> {
        let free = match self.attachment(part)? {
            Attachment::Free => part,
            Attachment::ToCharacter(character) => character,
        };
        Some(self.component::<Transform>(free)?.position)
    }

    /// The point that `StreamRadius` is measured from for a player.
    pub fn stream_focus(&self, user: UserId) -> Option<Vec3> {
        let player = self.player(user)?;
        let chosen = self
            .component::<Avatar>(player)
            .and_then(|avatar| self.follow(avatar.stream_focus?));

        (chosen.and_then(|focus| self.rough_position(focus)))
            .or_else(|| self.rough_position(self.character_of(player)?))
    }

    /// The position of an entity that `StreamRadius` applies to: a part that is a child of `World`.
    pub fn streamed_position(&self, entity: Entity) -> Option<Vec3> {
        let is_exempt = || {
            self.component::<Replication>(entity)
                .is_some_and(|rules| rules.is_always_sent)
        };
        let is_streamed = self.parent(entity) == Some(self.world_root())
            && self.kind(entity) == Some(Kind::Part)
            && !is_exempt();

        is_streamed.then(|| self.transform(entity).position)
    }
}
