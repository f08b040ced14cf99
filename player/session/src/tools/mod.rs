//! The inspector and the editor: shell screens that work on the game's world.

mod debugging;
mod routing;
#[cfg(test)]
mod tests;

use std::path::PathBuf;

use marquee_bindings::Log;
use marquee_content::GamePath;
use marquee_state::{Mode, Request, Screen};
use marquee_world::GameError;

pub(crate) use self::debugging::{Debugger, TickTimes};
pub(crate) use self::routing::OverlayRouting;
use crate::{Game, Session, Setup};

impl Session {
    /// The editor, on one scene or prefab of the game in `folder`. None of the game's scripts runs.
    pub fn edit(
        game: &Game,
        folder: PathBuf,
        path: GamePath,
        setup: Setup,
    ) -> Result<Self, GameError> {
        let drafts = setup
            .saves
            .as_ref()
            .map(|saves| saves.join("editor.sqlite"));
        let mut session = Self::start(
            game,
            Log::default(),
            Mode::Edit,
            Setup {
                saves: None,
                ..setup
            },
        )?;

        let client = &mut session.client;
        (client.shell.edited, client.shell.drafts) = (Some((folder, path)), drafts);
        client.shell.open(&mut client.game, Screen::Editor);
        Ok(session)
    }

    pub fn is_editing(&self) -> bool {
        self.client.shell.edited.is_some()
    }

    /// Handles the player closing the window. The editor first asks about unsaved work.
    pub fn ask_to_quit(&mut self) {
        let is_editing = self.is_editing();

        match self.client.shell.started_mut().filter(|_| is_editing) {
            Some(editor) => editor.scripts.fire_quit_request(),
            None => self
                .client
                .game
                .state_mut()
                .game
                .requests
                .push(Request::Quit),
        }
    }
}
