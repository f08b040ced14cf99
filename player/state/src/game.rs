//! The state that a server and a client have in common.

use std::sync::Arc;
use std::time::Duration;

use marquee_animation::Models;
use marquee_assets::{Meshes, Sheets};
use marquee_content::{Files, GamePath, Library};
use marquee_navigation::Navigation;
use marquee_physics2d::{Physics2d, Steps};
use marquee_store::Store;
use marquee_ui::Work;
use marquee_world::{
    Component, Entity, EventTables, GameError, Invalidates, Language, Property, Seconds, Side,
    Traffic, Value, World,
};

use crate::animator::Animator;
use crate::levels::Levels;
use crate::scenes::Placements;
use crate::{Host, Requests, Time};

pub struct GameState {
    pub world: World,
    pub tables: EventTables,
    pub store: Store,
    pub library: Arc<Library>,
    pub(crate) placements: Placements,
    pub(crate) files: Arc<Files>,
    pub sheets: Sheets,
    pub meshes: Meshes,
    pub models: Models,
    /// None until a script asks for a path.
    pub navigation: Option<Box<Navigation>>,
    pub physics2d: Physics2d,
    pub(crate) animator: Animator,
    pub(crate) levels: Levels,
    /// What the game's author is yet to be told of its maps.
    pub warnings: Vec<String>,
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
        let mut world = World::new(side);

        Self {
            meshes: Meshes::new(host.jobs.clone(), side == Side::Client),
            models: Models::new(&mut world),
            navigation: None,
            physics2d: Physics2d::new(&mut world),
            animator: Animator::new(&mut world),
            world,
            files: Arc::default(),
            sheets: Sheets::default(),
            levels: Levels::default(),
            warnings: Vec::new(),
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

    /// Moves and animates this side's sprites, by a tick or a frame that is `dt` real seconds long.
    pub fn step_2d(&mut self, dt: Seconds) {
        let steps = Steps {
            own: self.time.step.0 as f32,
            servers: (dt.0 * self.world.timeline.scale()) as f32,
        };

        self.physics2d
            .step(&mut self.world, &mut self.sheets, steps);
        self.step_animations();
    }

    /// Switches to a new version of the game's files. The maps that have changed are loaded by [`Self::load_maps`].
    pub(crate) fn follow_files(&mut self, files: &Arc<Files>, changed: &[GamePath]) {
        self.files = files.clone();
        self.levels.note_changes(changed);

        if self.sheets.reload(files, changed) {
            for sprite in self.world.holders(Component::Sheet).collect::<Vec<_>>() {
                self.world
                    .mark_dirty(sprite, Invalidates::COLLIDER | Invalidates::ANIMATION);
            }
        }
    }

    pub fn set_language(&mut self, language: Language) {
        self.world
            .set_locale(self.world.translations().clone(), language);
    }

    /// Reads, for a script, a property that does not depend on the UI.
    #[inline]
    pub(crate) fn read(&mut self, entity: Entity, property: Property) -> Result<Value, GameError> {
        if matches!(
            property,
            Property::WorldPosition | Property::WorldOrientation | Property::LookVector
        ) {
            self.place_bones_under(entity);
        }
        if property != Property::DisplayText {
            return self.world.get(entity, property);
        }

        let text = self.world.get(entity, Property::Text)?;
        Ok(self.world.display_text(entity).map_or(text, Value::String))
    }
}
