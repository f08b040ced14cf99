//! The events that enter a client.

use glam::Vec2;

use crate::{Button, PadFamily, Stick};

#[derive(Clone, Debug, PartialEq)]
pub enum InputEvent {
    /// In layout pixels from the window's top left.
    PointerMoved(Vec2),
    PointerLeft,
    /// One finger, which acts as the pointer.
    Touched(Touch, Vec2),
    Down(Button),
    Up(Button),
    /// In layout pixels; positive reveals what is below, or to the right.
    Wheel(Vec2),
    /// Characters, as the keyboard's layout made them.
    Typed(String),
    /// What an input method has so far, and its caret in bytes. It ends with empty text, or `Typed`.
    Composing {
        text: String,
        caret: usize,
    },
    /// What the keyboard's layout prints on a key.
    KeyLabelled(Button, String),
    PadConnected(String),
    PadDisconnected(String),
    PadUsed(PadFamily),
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
pub enum Touch {
    Began,
    Moved,
    Ended,
    Cancelled,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Up,
    Down,
    Left,
    Right,
}

impl Direction {
    pub const ALL: [Self; 4] = [Self::Up, Self::Down, Self::Left, Self::Right];

    /// With y down.
    pub fn on_screen(self) -> Vec2 {
        [Vec2::NEG_Y, Vec2::Y, Vec2::NEG_X, Vec2::X][self as usize]
    }

    /// 0 is x, and 1 is y.
    pub fn axis(self) -> usize {
        usize::from(matches!(self, Self::Up | Self::Down))
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Device {
    #[default]
    Pointer,
    Keyboard,
    Gamepad,
}
