//! The input events that a client receives.

use glam::Vec2;

use crate::{Button, PadFamily, PadId, PadState, Stick};

#[derive(Clone, Debug, PartialEq)]
pub enum InputEvent {
    /// The pointer's position, in layout pixels from the window's top left.
    PointerMoved(Vec2),
    PointerLeft,
    /// The mouse has moved this far, while the pointer is locked.
    Looked(Vec2),
    /// A finger, by a number that it keeps for as long as it is down.
    Touched(u64, Touch, Vec2),
    /// A finger that holds a node has stopped acting as the pointer. A host never sends this.
    LeadLost(u64),
    Down(Button),
    Up(Button),
    /// A scroll distance in layout pixels. Positive scrolls down or right.
    Wheel(Vec2),
    /// Typed characters, after the keyboard layout is applied.
    Typed(String),
    /// An IME's pre-edit text, and its caret as a byte offset. Empty text or `Typed` ends the composition.
    Composing {
        text: String,
        caret: usize,
    },
    /// Selects these bytes of the focused text box, as a phone's keyboard does to correct a word.
    TextSelected(std::ops::Range<usize>),
    /// Deletes the focused text box's selection.
    SelectionErased,
    /// A key's label in the current keyboard layout.
    KeyLabelled(Button, String),
    PadConnected(PadId, String),
    PadDisconnected(PadId, String),
    /// One pad's own controls. It follows the events that the change makes in the merged pad.
    PadChanged(PadId, PadState),
    PadUsed(PadFamily),
    /// Each axis runs from -1 to 1, and +y is up.
    StickMoved(Stick, Vec2),
    /// The window's new `size`, in layout pixels. `scale` is physical pixels per layout pixel.
    Resized {
        size: Vec2,
        scale: f32,
    },
    /// How far notches and rounded corners reach in from each edge of the window, in layout pixels.
    Notched([f32; 4]),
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

    /// The direction as a unit vector in screen space, where +y is down.
    pub fn on_screen(self) -> Vec2 {
        [Vec2::NEG_Y, Vec2::Y, Vec2::NEG_X, Vec2::X][self as usize]
    }

    /// The direction's axis: 0 for x, 1 for y.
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
