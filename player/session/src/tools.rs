//! The inspector and the editor: shell screens that work on the game's world.

#[cfg(test)]
mod tests;

use std::path::PathBuf;

use marquee_bindings::Log;
use marquee_content::GamePath;
use marquee_input::{Device, InputEvent};
use marquee_state::{Mode, Request, Screen};
use marquee_world::GameError;

use crate::frontend::Frontend;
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

/// Shares input between a game and the inspector that lies over it.
#[derive(Default)]
pub(crate) struct InspectorRouting {
    /// Whether the last pointer press was on the inspector.
    was_pressed: bool,
}

impl InspectorRouting {
    pub(crate) fn route(
        &mut self,
        game: &mut Frontend,
        inspector: &mut Frontend,
        event: &InputEvent,
    ) {
        use InputEvent::*;

        if matches!(event, PointerMoved(_)) {
            inspector.route(event);
        }
        let has_pointer =
            inspector.state().ui.has_pointer() && !game.state().ui.is_holding_pointer();
        let has_keys =
            self.was_pressed && inspector.change_ui(|ui, world| ui.focused(world)).is_some();

        let is_inspectors = match *event {
            PointerMoved(_) => return game.route(if has_pointer { &PointerLeft } else { event }),
            Down(button) if button.device() == Device::Pointer => {
                self.was_pressed = has_pointer;
                if !has_pointer {
                    inspector.change_ui(|ui, world| ui.request_focus(world, None));
                }
                has_pointer
            }
            Wheel(_) => has_pointer,
            Down(button) => has_keys && button.device() == Device::Keyboard,
            Typed(_) | Composing { .. } | TextSelected(_) | SelectionErased => has_keys,
            Touched(..) | StickMoved(..) => false,
            // Send the event to both, since each ignores the release of a button that
            // it never saw pressed.
            _ => {
                inspector.route(event);
                false
            }
        };

        if is_inspectors { inspector } else { game }.route(event);
    }
}
