//! From winit's events to the engine's.

use glam::Vec2;
use marquee_input::{Button, InputEvent, Touch};
use marquee_ui::Viewport;
use winit::event::{
    ElementState, Ime, KeyEvent, MouseButton, MouseScrollDelta, TouchPhase, WindowEvent,
};
use winit::keyboard::{Key, KeyCode, ModifiersState, NamedKey, PhysicalKey};
use winit::platform::modifier_supplement::KeyEventExtModifierSupplement;
use winit::window::Window;

/// How far one click of a wheel scrolls, in layout pixels.
const WHEEL_LINE: f32 = 48.0;

pub(super) fn viewport(window: &Window) -> Viewport {
    let scale = window.scale_factor();
    let size = window.inner_size().to_logical(scale);

    Viewport {
        size: Vec2::new(size.width, size.height),
        scale: scale as f32,
    }
}

#[derive(Default)]
pub(super) struct Translator {
    modifiers: ModifiersState,
    /// The keys that are down, and the button that each was pressed as. Two may be one button, as Shift is.
    held_keys: Vec<(PhysicalKey, Button)>,
    /// The first finger down, which acts as the pointer until it lifts.
    finger: Option<u64>,
}

impl Translator {
    pub(super) fn translate(
        &mut self,
        event: &WindowEvent,
        scale: f64,
        input: &mut Vec<InputEvent>,
    ) {
        let layout_pixels = |x: f64, y: f64| Vec2::new((x / scale) as f32, (y / scale) as f32);

        match event {
            WindowEvent::CursorMoved { position, .. } => {
                // Coalesce consecutive moves: a gaming mouse reports many times a frame.
                input.pop_if(|last| matches!(last, InputEvent::PointerMoved(_)));
                input.push(InputEvent::PointerMoved(layout_pixels(
                    position.x, position.y,
                )));
            }
            WindowEvent::CursorLeft { .. } => input.push(InputEvent::PointerLeft),
            WindowEvent::Focused(false) => {
                self.held_keys.clear();
                input.push(InputEvent::WindowUnfocused);
            }
            WindowEvent::MouseInput { state, button, .. } => {
                input.extend(change(mouse_button(*button), *state))
            }
            WindowEvent::MouseWheel { delta, .. } => input.push(InputEvent::Wheel(-match *delta {
                MouseScrollDelta::LineDelta(x, y) => Vec2::new(x, y) * WHEEL_LINE,
                MouseScrollDelta::PixelDelta(by) => layout_pixels(by.x, by.y),
            })),
            WindowEvent::KeyboardInput {
                event,
                is_synthetic: false,
                ..
            } => {
                self.translate_key(event, input);
            }
            WindowEvent::ModifiersChanged(modifiers) => self.modifiers = modifiers.state(),
            WindowEvent::Ime(ime) => input.extend(composition(ime)),
            WindowEvent::Touch(touch) => {
                let point = layout_pixels(touch.location.x, touch.location.y);
                input.extend(
                    self.follow_finger(touch.id, touch.phase)
                        .map(|phase| InputEvent::Touched(phase, point)),
                );
            }
            _ => {}
        }
    }

    pub(super) fn is_command_q(&self, event: &KeyEvent) -> bool {
        event.state.is_pressed()
            && self.modifiers == ModifiersState::SUPER
            && match event.key_without_modifiers() {
                Key::Character(label) if label.is_ascii() => label == "q",
                _ => event.physical_key == KeyCode::KeyQ,
            }
    }

    fn translate_key(&mut self, event: &KeyEvent, input: &mut Vec<InputEvent>) {
        let button = button_of(event.physical_key, &event.key_without_modifiers());

        if let (Some(button), Key::Character(printed)) = (button, event.key_without_modifiers())
            && event.state.is_pressed()
            && !button.name().starts_with("Numpad")
        {
            input.push(InputEvent::KeyLabelled(button, printed.to_uppercase()));
        }
        input.extend(self.follow_key(event.physical_key, button, event.state));

        // Ctrl with Alt is AltGr on Windows, which types characters.
        let is_shortcut =
            self.modifiers.super_key() || self.modifiers.control_key() && !self.modifiers.alt_key();
        let text = event
            .text
            .as_deref()
            .filter(|text| !is_shortcut && !text.contains(char::is_control));
        input.extend(
            text.filter(|_| event.state.is_pressed())
                .map(|text| InputEvent::Typed(text.to_owned())),
        );
    }

    /// A button goes up with the last of the keys that hold it.
    fn follow_key(
        &mut self,
        place: PhysicalKey,
        button: Option<Button>,
        state: ElementState,
    ) -> Option<InputEvent> {
        let pressed_as = self
            .held_keys
            .extract_if(.., |(other, _)| *other == place)
            .next();
        let button = pressed_as.map(|(_, button)| button).or(button)?;

        if state.is_pressed() {
            self.held_keys.push((place, button));
            return Some(InputEvent::Down(button));
        }
        (self.held_keys.iter().all(|&(_, other)| other != button)).then_some(InputEvent::Up(button))
    }

    fn follow_finger(&mut self, id: u64, phase: TouchPhase) -> Option<Touch> {
        match phase {
            TouchPhase::Started if self.finger.is_none() => {
                self.finger = Some(id);
                Some(Touch::Began)
            }
            TouchPhase::Started => None,
            TouchPhase::Moved => (self.finger == Some(id)).then_some(Touch::Moved),
            TouchPhase::Ended => self
                .finger
                .take_if(|finger| *finger == id)
                .map(|_| Touch::Ended),
            TouchPhase::Cancelled => self
                .finger
                .take_if(|finger| *finger == id)
                .map(|_| Touch::Cancelled),
        }
    }
}

fn composition(ime: &Ime) -> Option<InputEvent> {
    let composing = |text: &str, caret: Option<usize>| InputEvent::Composing {
        text: text.to_owned(),
        caret: caret.unwrap_or(text.len()),
    };

    match ime {
        Ime::Preedit(text, cursor) => Some(composing(text, cursor.map(|(start, _)| start))),
        Ime::Commit(text) => Some(InputEvent::Typed(text.clone())),
        Ime::Disabled => Some(composing("", None)),
        Ime::Enabled => None,
    }
}

fn change(button: Option<Button>, state: ElementState) -> Option<InputEvent> {
    button.map(if state.is_pressed() {
        InputEvent::Down
    } else {
        InputEvent::Up
    })
}

fn mouse_button(button: MouseButton) -> Option<Button> {
    match button {
        MouseButton::Left => Some(Button::MOUSE_LEFT),
        MouseButton::Right => Some(Button::MOUSE_RIGHT),
        MouseButton::Middle => Some(Button::MOUSE_MIDDLE),
        _ => None,
    }
}

/// A key goes by its place, unless the system has made it a modifier or an editing key, as with Caps Lock.
fn button_of(place: PhysicalKey, meaning: &Key) -> Option<Button> {
    let placed = match place {
        PhysicalKey::Code(code) => key(code),
        PhysicalKey::Unidentified(_) => None,
    };
    let name = match meaning {
        Key::Named(NamedKey::Control) => "Ctrl",
        Key::Named(NamedKey::Shift) => "Shift",
        Key::Named(NamedKey::Alt) => "Alt",
        Key::Named(NamedKey::Super) => "Super",
        Key::Named(NamedKey::CapsLock) => "CapsLock",
        Key::Named(NamedKey::Backspace) => "Backspace",
        Key::Named(NamedKey::Escape) => "Escape",
        Key::Named(NamedKey::Enter) => "Enter",
        Key::Named(NamedKey::Tab) => "Tab",
        _ => return placed,
    };
    Button::named(name)
}

/// Maps a winit key code to a button. winit uses the web's key names, and the engine shortens them.
fn key(code: KeyCode) -> Option<Button> {
    let code_name = format!("{code:?}");

    Button::named(match code {
        KeyCode::ShiftLeft | KeyCode::ShiftRight => "Shift",
        KeyCode::ControlLeft | KeyCode::ControlRight => "Ctrl",
        KeyCode::AltLeft | KeyCode::AltRight => "Alt",
        KeyCode::SuperLeft | KeyCode::SuperRight => "Super",
        KeyCode::NumpadEnter => "Enter",
        _ => (["Key", "Digit", "Arrow"].iter())
            .find_map(|prefix| code_name.strip_prefix(prefix))
            .unwrap_or(&code_name),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_second_finger_is_ignored_until_the_first_has_lifted() {
        use TouchPhase::*;
        let mut translator = Translator::default();

        let touches = [
            (7, Started),
            (8, Started),
            (8, Moved),
            (7, Ended),
            (8, Ended),
            (9, Started),
        ];
        assert_eq!(
            touches.map(|(id, phase)| translator.follow_finger(id, phase)),
            [
                Some(Touch::Began),
                None,
                None,
                Some(Touch::Ended),
                None,
                Some(Touch::Began)
            ]
        );
    }

    #[test]
    fn shift_is_held_until_both_its_keys_are_up() {
        use ElementState::{Pressed, Released};
        use KeyCode::{ShiftLeft, ShiftRight};
        let (mut translator, shift) = (Translator::default(), Button::named("Shift"));

        let events = [
            (ShiftLeft, Pressed),
            (ShiftRight, Pressed),
            (ShiftLeft, Released),
            (ShiftRight, Released),
        ]
        .map(|(code, state)| translator.follow_key(code.into(), shift, state));
        assert_eq!(events[2..], [None, shift.map(InputEvent::Up)]);
    }

    #[test]
    fn a_remapped_key_is_what_the_system_made_it() {
        for (code, meaning, name) in [
            (KeyCode::CapsLock, Key::Named(NamedKey::Control), "Ctrl"),
            (
                KeyCode::CapsLock,
                Key::Named(NamedKey::Backspace),
                "Backspace",
            ),
            (KeyCode::AltRight, Key::Named(NamedKey::AltGraph), "Alt"),
            (KeyCode::KeyW, Key::Character("z".into()), "W"),
        ] {
            assert_eq!(
                button_of(code.into(), &meaning).map(Button::name),
                Some(name)
            );
        }
    }

    #[test]
    fn keys_have_the_names_that_scripts_use() {
        for (code, name) in [
            (KeyCode::KeyA, "A"),
            (KeyCode::Digit1, "1"),
            (KeyCode::ArrowUp, "Up"),
            (KeyCode::ControlRight, "Ctrl"),
            (KeyCode::BracketLeft, "BracketLeft"),
            (KeyCode::F12, "F12"),
        ] {
            assert_eq!(key(code).map(Button::name), Some(name));
        }
    }
}
