//! From winit's events to the engine's.

use glam::Vec2;
use marquee_input::{Button, HeldKeys, InputEvent, Touch};
use marquee_ui::Viewport;
use winit::event::{
    ElementState, Ime, KeyEvent, MouseButton, MouseScrollDelta, TouchPhase, WindowEvent,
};
use winit::keyboard::{Key, KeyCode, ModifiersState, PhysicalKey};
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
    held_keys: HeldKeys,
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
                self.held_keys = HeldKeys::default();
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
                let phase = match touch.phase {
                    TouchPhase::Started => Touch::Began,
                    TouchPhase::Moved => Touch::Moved,
                    TouchPhase::Ended => Touch::Ended,
                    TouchPhase::Cancelled => Touch::Cancelled,
                };
                input.push(InputEvent::Touched(touch.id, phase, point));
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
        let place = match event.physical_key {
            PhysicalKey::Code(code) => format!("{code:?}"),
            PhysicalKey::Unidentified(code) => format!("{code:?}"),
        };
        let meaning = match event.key_without_modifiers() {
            Key::Named(name) => format!("{name:?}"),
            _ => String::new(),
        };
        let button = Button::of_key(&place, &meaning);

        if let (Some(button), Key::Character(printed)) = (button, event.key_without_modifiers())
            && event.state.is_pressed()
            && !button.name().starts_with("Numpad")
        {
            input.push(InputEvent::KeyLabelled(button, printed.to_uppercase()));
        }
        input.extend(
            self.held_keys
                .follow(&place, &meaning, event.state.is_pressed()),
        );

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
