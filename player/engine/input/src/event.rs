//! The events that enter a client.

use glam::Vec2;

use crate::Button;

#[derive(Clone, Debug, PartialEq)]
pub enum InputEvent {
    /// In layout pixels from the window's top left.
    PointerMoved(Vec2),
    PointerLeft,
    Down(Button),
    Up(Button),
    /// In layout pixels; positive reveals what is below, or to the right.
    Wheel(Vec2),
    /// Characters, as the keyboard's layout made them.
    Typed(String),
    /// Each axis runs from -1 to 1, and +y is up.
    StickMoved(Stick, Vec2),
    /// `size` is in layout pixels, each of which is `scale` physical ones.
    Resized {
        size: Vec2,
        scale: f32,
    },
    WindowUnfocused,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stick {
    Left,
    Right,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Device {
    #[default]
    Pointer,
    Keyboard,
    Gamepad,
}
