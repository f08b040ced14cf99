//! Sharing input between a game and what lies over it while it runs: the inspector, or the card of errors.

use marquee_input::{Device, InputEvent};

use crate::frontend::Frontend;

#[derive(Default)]
pub(crate) struct OverlayRouting {
    /// Whether the last pointer press was on the overlay.
    was_pressed: bool,
}

impl OverlayRouting {
    /// Gives the overlay an event if that is its own. Returns what the game is to be given.
    pub(crate) fn route<'a>(
        &mut self,
        game: &Frontend,
        overlay: &mut Frontend,
        event: &'a InputEvent,
    ) -> Option<&'a InputEvent> {
        use InputEvent::*;

        if matches!(event, PointerMoved(_)) {
            overlay.route(event);
        }

        let has_pointer = overlay.state().ui.has_pointer() && !game.state().ui.is_holding_pointer();
        let has_keys =
            self.was_pressed && overlay.change_ui(|ui, world| ui.focused(world)).is_some();

        let is_overlays = match *event {
            PointerMoved(_) => return Some(if has_pointer { &PointerLeft } else { event }),
            Down(button) if button.device() == Device::Pointer => {
                self.was_pressed = has_pointer;
                if !has_pointer {
                    overlay.change_ui(|ui, world| ui.request_focus(world, None));
                }
                has_pointer
            }
            Wheel(_) => has_pointer,
            Down(button) => has_keys && button.device() == Device::Keyboard,
            Typed(_) | Composing { .. } | TextSelected(_) | SelectionErased => has_keys,
            Touched(..) | StickMoved(..) | PadChanged(..) | Looked(_) => false,
            // Both get it, since each ignores the release of a button that it never saw pressed.
            _ => {
                overlay.route(event);
                false
            }
        };

        if is_overlays {
            overlay.route(event);
        }
        (!is_overlays).then_some(event)
    }
}
