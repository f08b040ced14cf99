//! What the world says about replication: who owns an entity's motion, and where a player is streamed from.

use std::collections::BTreeSet;

use glam::Vec3;

use crate::components::{Avatar, Climate2D, Replication, Transform2D};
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

    /// Whether this side moves a sprite: a client also moves those that it made.
    #[inline]
    pub fn simulates_sprite(&self, sprite: Entity) -> bool {
        self.side() == Side::Client && self.wire_id(sprite).is_none() || self.simulates(sprite)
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

    /// A part's or a sprite's position in its world. A part of a character is taken to be where the character is.
    pub fn rough_position(&self, entity: Entity) -> Option<Vec3> {
        if self.kind(entity) == Some(Kind::Sprite) {
            return Some(self.world_transform(entity).translation.extend(0.0));
        }

        Some(match self.attachment(entity)? {
            Attachment::Free => self.transform(entity).position,
            Attachment::ToGroup(_) => self.world_pose(entity).position,
            Attachment::ToCharacter(character) => self.transform(character).position,
        })
    }

    /// The root and the `StreamRadius` of the world that entities of `kind` are in.
    pub fn streaming(&self, kind: Kind) -> (Entity, f32) {
        match kind {
            Kind::Sprite => (
                self.root_2d(),
                self.component_or_default::<Climate2D>(self.root_2d())
                    .stream_radius,
            ),
            _ => (self.world_root(), self.climate().stream_radius),
        }
    }

    /// The point that the `StreamRadius` of the parts' or the sprites' world is measured from for a player.
    pub fn stream_focus(&self, user: UserId, kind: Kind) -> Option<Vec3> {
        let player = self.player(user)?;
        let avatar = self.component::<Avatar>(player)?;

        [avatar.stream_focus, avatar.character]
            .into_iter()
            .filter_map(|link| self.follow(link?))
            .filter(|&focus| self.kind(focus) == Some(kind))
            .find_map(|focus| self.rough_position(focus))
    }

    /// The position of an entity that `StreamRadius` applies to: a part that is a child of `World`, or a sprite
    /// that is a child of `World2D`. A tile map is everywhere, so it is never streamed.
    pub fn streamed_position(&self, entity: Entity) -> Option<Vec3> {
        let (parent, kind) = (self.parent(entity)?, self.kind(entity)?);
        let position = match kind {
            Kind::Part if parent == self.world_root() => self.transform(entity).position,
            Kind::Sprite
                if parent == self.root_2d()
                    && !self.components(entity).contains(Component::Tiles) =>
            {
                self.component::<Transform2D>(entity)?.position.extend(0.0)
            }
            _ => return None,
        };
        let is_exempt = self
            .component::<Replication>(entity)
            .is_some_and(|rules| rules.is_always_sent);

        (!is_exempt).then_some(position)
    }
}
