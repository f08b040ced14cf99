//! The names of keys, mouse buttons and pad buttons.

use crate::{Device, Stick};

/// Keys are named by their physical position on a US keyboard.
#[rustfmt::skip]
const KEYS: &[&str] = &[
    "A", "B", "C", "D", "E", "F", "G", "H", "I", "J", "K", "L", "M",
    "N", "O", "P", "Q", "R", "S", "T", "U", "V", "W", "X", "Y", "Z",
    "0", "1", "2", "3", "4", "5", "6", "7", "8", "9",
    "F1", "F2", "F3", "F4", "F5", "F6", "F7", "F8", "F9", "F10", "F11", "F12",
    "Up", "Down", "Left", "Right", "Home", "End", "PageUp", "PageDown",
    "Enter", "Space", "Escape", "Tab", "Backspace", "Delete", "Insert",
    "Shift", "Ctrl", "Alt", "Super", "CapsLock",
    "Minus", "Equal", "BracketLeft", "BracketRight", "Backslash", "Semicolon", "Quote",
    "Backquote", "Comma", "Period", "Slash",
    "Numpad0", "Numpad1", "Numpad2", "Numpad3", "Numpad4",
    "Numpad5", "Numpad6", "Numpad7", "Numpad8", "Numpad9",
    "NumpadAdd", "NumpadSubtract", "NumpadMultiply", "NumpadDivide", "NumpadDecimal",
];

const MOUSE_BUTTONS: &[&str] = &["MouseLeft", "MouseRight", "MouseMiddle"];

#[rustfmt::skip]
const PAD_BUTTONS: &[&str] = &[
    "PadSouth", "PadEast", "PadWest", "PadNorth", "PadUp", "PadDown", "PadLeft", "PadRight",
    "PadStart", "PadSelect", "PadL1", "PadL2", "PadL3", "PadR1", "PadR2", "PadR3",
];

/// A digital input: a key, a mouse or pad button, or a stick direction.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Button(&'static str);

impl Button {
    pub const MOUSE_LEFT: Self = Self(MOUSE_BUTTONS[0]);
    pub const MOUSE_RIGHT: Self = Self(MOUSE_BUTTONS[1]);
    pub const MOUSE_MIDDLE: Self = Self(MOUSE_BUTTONS[2]);

    /// The left stick's directions and then the right's, each in the order of [`crate::Direction::ALL`].
    #[rustfmt::skip]
    pub(crate) const STICK_DIRECTIONS: [Self; 8] = [
        Self("LeftStickUp"), Self("LeftStickDown"), Self("LeftStickLeft"), Self("LeftStickRight"),
        Self("RightStickUp"), Self("RightStickDown"), Self("RightStickLeft"), Self("RightStickRight"),
    ];

    pub(crate) const TRIGGERS: [Self; 2] = [Self("PadL2"), Self("PadR2")];

    /// What holds an action that a script drives. Scripts cannot name it.
    pub(crate) const DRIVER: Self = Self("");

    pub fn all() -> impl Iterator<Item = Self> {
        let names = KEYS.iter().chain(MOUSE_BUTTONS).chain(PAD_BUTTONS);
        names.map(|name| Self(name)).chain(Self::STICK_DIRECTIONS)
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::all().find(|button| button.0 == name)
    }

    pub fn name(self) -> &'static str {
        self.0
    }

    /// The stick that this button is a direction of, if any.
    pub fn stick(self) -> Option<Stick> {
        let index = Self::STICK_DIRECTIONS
            .iter()
            .position(|&other| other == self)?;
        Some([Stick::Left, Stick::Right][index / 4])
    }

    /// The four arrows, or the four directions of a stick, if this button is one of them.
    pub(crate) fn direction_set(self) -> Option<[Self; 4]> {
        let arrows = ["Up", "Down", "Left", "Right"].map(Self);
        let sticks = Self::STICK_DIRECTIONS.as_chunks().0;

        [arrows, sticks[0], sticks[1]]
            .into_iter()
            .find(|set| set.contains(&self))
    }

    pub(crate) fn is_d_pad(self) -> bool {
        matches!(self.0, "PadUp" | "PadDown" | "PadLeft" | "PadRight")
    }

    /// Whether this is one of F1 to F12, which no text box takes.
    pub fn is_function_key(self) -> bool {
        self.0.len() > 1 && self.0.starts_with('F')
    }

    pub fn device(self) -> Device {
        if MOUSE_BUTTONS.contains(&self.0) {
            Device::Pointer
        } else if PAD_BUTTONS.contains(&self.0) || self.stick().is_some() {
            Device::Gamepad
        } else {
            Device::Keyboard
        }
    }
}
