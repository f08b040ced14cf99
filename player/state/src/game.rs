//! The state that a server and a client have in common.

use std::sync::Arc;
use std::time::Duration;

use marquee_content::Library;
use marquee_store::Store;
use marquee_ui::Work;
use marquee_world::{
    Entity, EventTables, GameError, Language, Property, Side, Traffic, Value, World,
};

use crate::scenes::Placements;
use crate::{Host, Requests, Time};

pub struct GameState {
    pub world: World,
    pub tables: EventTables,
    pub store: Store,
    pub library: Arc<Library>,
    pub(crate) placements: Placements,
    pub requests: Requests,
    pub host: Host,
    pub mode: Mode,
    pub network: Network,
    /// Why the player was disconnected from the last server, if they were.
    pub last_disconnection: Option<String>,
    pub time: Time,
    pub profile: Profile,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    Play,
    /// Clients have the `test` global, and `math.random` gives the same numbers on each run.
    Test,
    /// The game's world holds only what the editor puts in it.
    Edit,
}

/// The timings and counters of the last frame or tick.
#[derive(Clone, Copy, Debug, Default)]
pub struct Profile {
    pub script: Duration,
    pub passes: Work,
    pub draw_calls: usize,
    pub bytes_received: usize,
    /// A client's link. On a server, the mean ping and loss of its clients, and the sum of their bytes.
    pub traffic: Traffic,
}

/// The game's networking role.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Network {
    /// Networking is not allowed, as in a test or a screenshot.
    #[default]
    Disabled,
    Solo,
    Listening(u16),
    Dedicated(u16),
    /// A client of a remote server. The game's files come from that server, and are untrusted.
    Joined,
}

impl Network {
    pub fn port(self) -> Option<u16> {
        match self {
            Self::Listening(port) | Self::Dedicated(port) => Some(port),
            _ => None,
        }
    }
}

impl GameState {
    pub(crate) fn new(side: Side, host: Host, mode: Mode) -> Self {
        Self {
            world: World::new(side),
            tables: EventTables::new(side),
            store: Store::default(),
            library: Arc::default(),
            placements: Placements::default(),
            requests: Requests::default(),
            host,
            mode,
            network: Network::default(),
            last_disconnection: None,
            time: Time::default(),
            profile: Profile::default(),
        }
    }

    pub fn set_language(&mut self, language: Language) {
        self.world
            .set_locale(self.world.translations().clone(), language);
    }

    /// Reads, for a script, a property that does not depend on the UI.
    #[inline]
    pub(crate) fn read(&self, entity: Entity, property: Property) -> Result<Value, GameError> {
        if property != Property::DisplayText {
            return self.world.get(entity, property);
        }

        let text = self.world.get(entity, Property::Text)?;
        Ok(self.world.display_text(entity).map_or(text, Value::String))
    }
}
