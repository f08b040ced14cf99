//! Players are entities under `Players`, so their names and attributes replicate like any other entity's.

use crate::{Entity, GameError, Origin, Owner, Prefab, Property, UserId, Value, World};

impl World {
    pub fn add_player(&mut self, user: UserId, name: &str) -> Result<Entity, GameError> {
        let name = Property::Name.accept(Value::String(name.into()))?;
        let player = self.spawn(Prefab::Player, Owner::ENGINE)?;

        self.set_user(player, user);
        self.commit(player, Property::Name, name, Origin::Script);
        self.move_to(player, Some(self.players_root()));

        Ok(player)
    }

    pub fn player(&self, user: UserId) -> Option<Entity> {
        let player = *self.players.get(&user)?;
        (self.parent(player) == Some(self.players_root())).then_some(player)
    }

    pub(crate) fn set_user(&mut self, player: Entity, user: UserId) {
        if let Some(node) = self.node_mut(player) {
            node.extras_mut().user = Some(user);
            self.players.entry(user).or_insert(player);
        }
    }

    /// Call it once a player's entity has gone. One who rejoins at once has two for a moment.
    pub(crate) fn unindex_player(&mut self, user: UserId) {
        let other = self
            .children(self.players_root())
            .find(|&player| self.user_id(player) == Some(user));

        match other {
            Some(player) => self.players.insert(user, player),
            None => self.players.remove(&user),
        };
    }

    /// A player's user ID, or `None` if the entity is not a player.
    pub fn user_id(&self, entity: Entity) -> Option<UserId> {
        self.node(entity)?.extras.as_ref()?.user
    }
}
