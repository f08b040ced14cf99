//! From winit's events to the engine's.

use glam::Vec2;
use marquee_input::{Button, InputEvent};
use marquee_ui::Viewport;
use winit::event::{ElementState, MouseButton, MouseScrollDelta, WindowEvent};
use winit::keyboard::{KeyCode, PhysicalKey};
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

pub(super) fn translate(event: &WindowEvent, scale: f64, input: &mut Vec<InputEvent>) {
    let layout_pixels = |x: f64, y: f64| Vec2::new((x / scale) as f32, (y / scale) as f32);

    match event {
        WindowEvent::CursorMoved { position, .. } => {
            // A gaming mouse reports many times a frame, and only the last of a run matters.
            input.pop_if(|last| matches!(last, InputEvent::PointerMoved(_)));
            input.push(InputEvent::PointerMoved(layout_pixels(
                position.x, position.y,
            )));
        }
        WindowEvent::CursorLeft { .. } => input.push(InputEvent::PointerLeft),
        WindowEvent::Focused(false) => input.push(InputEvent::WindowUnfocused),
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
            if let PhysicalKey::Code(code) = event.physical_key {
                input.extend(change(key(code), event.state));
            }
        }
        _ => {}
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

/// winit's names are the web's key codes, which the engine's shorten.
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
