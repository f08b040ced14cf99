//! From the page's events to the engine's.

use glam::Vec2;
use marquee_input::{Button, HeldKeys, InputEvent, Touch};
use marquee_session::Client;

use crate::pads::Gamepads;
use crate::protocol::{Event, Phase};
use crate::text_entry::TextEntry;

/// In the order of a DOM event's `buttons`.
const MOUSE_BUTTONS: [Button; 3] = [
    Button::MOUSE_LEFT,
    Button::MOUSE_RIGHT,
    Button::MOUSE_MIDDLE,
];

#[derive(Default)]
pub(crate) struct Translator {
    pub text_entry: TextEntry,
    keys: HeldKeys,
    mouse_buttons: u8,
    pub pads: Gamepads,
    input: Vec<InputEvent>,
}

impl Translator {
    pub(crate) fn take_input(&mut self) -> Vec<InputEvent> {
        std::mem::take(&mut self.input)
    }

    /// Has the pads connect again, for a game that has just started.
    pub(crate) fn announce_pads(&mut self) {
        self.pads = Gamepads::default();
    }

    pub(crate) fn translate(&mut self, event: Event, client: &mut Client) {
        match event {
            Event::Resized(size) => {
                let viewport = size.viewport();
                self.input.push(InputEvent::Resized {
                    size: viewport.size,
                    scale: viewport.scale,
                });
            }
            Event::Mouse {
                x,
                y,
                buttons,
                is_locked,
            } => self.follow_mouse(Vec2::new(x, y), buttons, is_locked),
            Event::Notched { depths } => self.input.push(InputEvent::Notched(depths)),
            Event::MouseLeft => self.input.push(InputEvent::PointerLeft),
            Event::Wheel { x, y } => self.input.push(InputEvent::Wheel(Vec2::new(x, y))),
            Event::Touch {
                finger,
                phase,
                x,
                y,
            } => {
                let phase = match phase {
                    Phase::Down => Touch::Began,
                    Phase::Move => Touch::Moved,
                    Phase::Up => Touch::Ended,
                    Phase::Cancel => Touch::Cancelled,
                };
                self.input
                    .push(InputEvent::Touched(finger as u64, phase, Vec2::new(x, y)));
            }
            Event::Key {
                code,
                key,
                is_down,
                is_shifted,
                text,
            } => {
                let is_label = is_down
                    && !is_shifted
                    && key.chars().count() == 1
                    && key != " "
                    && !code.starts_with("Numpad");
                let labelled = Button::of_key(&code, &key).filter(|_| is_label);

                self.input.extend(
                    labelled.map(|button| InputEvent::KeyLabelled(button, key.to_uppercase())),
                );
                self.follow_key(&code, &key, is_down);
                self.input.extend(text.map(InputEvent::Typed));
            }
            Event::Blurred => {
                (self.keys, self.mouse_buttons) = Default::default();
                self.input.push(InputEvent::WindowUnfocused);
            }
            Event::Fullscreen { is_on } => client.set_fullscreen(is_on),
            Event::Pads { pads } => self.pads.follow(pads, &mut self.input),
            Event::TextSelected { start, end } => {
                self.input.extend(self.text_entry.select(start, end))
            }
            Event::TextEdited {
                text,
                caret,
                is_composing,
            } => self
                .input
                .extend(self.text_entry.edit(text, caret, is_composing)),
            Event::Access { id, action, value } => crate::access::request(&id, action, value)
                .into_iter()
                .for_each(|request| client.request_access(request)),
        }
    }

    fn follow_mouse(&mut self, at: Vec2, buttons: u8, is_locked: bool) {
        match (self.input.last_mut(), is_locked) {
            (Some(InputEvent::Looked(so_far)), true) => *so_far += at,
            (Some(InputEvent::PointerMoved(last)), false) => *last = at,
            (_, true) => self.input.push(InputEvent::Looked(at)),
            (_, false) => self.input.push(InputEvent::PointerMoved(at)),
        }

        let changed = buttons ^ std::mem::replace(&mut self.mouse_buttons, buttons);
        for (bit, button) in MOUSE_BUTTONS
            .into_iter()
            .enumerate()
            .filter(|(bit, _)| changed >> bit & 1 == 1)
        {
            self.input.push(if buttons >> bit & 1 == 1 {
                InputEvent::Down(button)
            } else {
                InputEvent::Up(button)
            });
        }
    }

    fn follow_key(&mut self, code: &str, key: &str, is_down: bool) {
        // A Mac's browsers report no key's release while Command is held.
        if key == "Meta" && !is_down {
            for place in self.keys.places().map(str::to_owned).collect::<Vec<_>>() {
                self.input.extend(self.keys.follow(&place, "", false));
            }
        }
        self.input.extend(self.keys.follow(code, key, is_down));
    }
}
