//! What the page and the player say to each other. `page/protocol.d.ts` declares the same for the page.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

#[derive(Deserialize)]
#[serde(
    tag = "type",
    rename_all = "camelCase",
    rename_all_fields = "camelCase"
)]
pub(crate) enum Request {
    /// The attachment is the game's zip, unless there is a server to join.
    Start(Start),
    Frame {
        seconds: f64,
        events: Vec<Event>,
        draws: bool,
    },
    /// The attachment is a WebSocket's message.
    Received {
        socket: u32,
    },
    Lost {
        socket: u32,
        was_open: bool,
    },
    /// The reply's attachment is this many frames of sound, as `f32`s, left and right in turn.
    Mix {
        frames: usize,
    },
    /// The attachment is the dictionary.
    Dictionary {
        name: String,
    },
    Glyphs {
        glyphs: Vec<Glyph>,
    },
    ContextLost,
    Close,
}

#[derive(Deserialize)]
pub(crate) struct Start {
    pub server: Option<String>,
    pub name: Option<String>,
    pub languages: Vec<String>,
    pub saved: Vec<Entry>,
    pub size: Size,
}

/// The canvas's size in physical pixels, and how many of those make a CSS pixel.
#[derive(Clone, Copy, Deserialize)]
pub(crate) struct Size {
    pub width: u32,
    pub height: u32,
    pub scale: f32,
}

/// Positions are in CSS pixels, and offsets in text are in UTF-16 units.
#[derive(Deserialize)]
#[serde(
    tag = "type",
    rename_all = "camelCase",
    rename_all_fields = "camelCase"
)]
pub(crate) enum Event {
    Resized(Size),
    Notched {
        depths: [f32; 4],
    },
    /// `buttons` is as in a DOM event, and `is_locked` makes `x` and `y` a movement.
    Mouse {
        x: f32,
        y: f32,
        buttons: u8,
        is_locked: bool,
    },
    MouseLeft,
    Wheel {
        x: f32,
        y: f32,
    },
    Touch {
        finger: i64,
        phase: Phase,
        x: f32,
        y: f32,
    },
    /// `text` is what it types, if no DOM field is there to take that.
    Key {
        code: String,
        key: String,
        is_down: bool,
        is_shifted: bool,
        text: Option<String>,
    },
    Blurred,
    Fullscreen {
        is_on: bool,
    },
    Pads {
        pads: Vec<Pad>,
    },
    TextSelected {
        start: usize,
        end: usize,
    },
    TextEdited {
        text: String,
        caret: usize,
        is_composing: bool,
    },
    Access {
        id: String,
        action: AccessAction,
        value: Option<String>,
    },
}

#[derive(Clone, Copy, Deserialize)]
pub(crate) enum Phase {
    #[serde(rename = "pointerdown")]
    Down,
    #[serde(rename = "pointermove")]
    Move,
    #[serde(rename = "pointerup")]
    Up,
    #[serde(rename = "pointercancel")]
    Cancel,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum AccessAction {
    Click,
    Focus,
    Increment,
    Decrement,
    SetValue,
}

/// A pad's state, in the Gamepad API's standard layout.
#[derive(Default, Deserialize)]
pub(crate) struct Pad {
    pub index: usize,
    pub id: String,
    pub buttons: Vec<bool>,
    pub triggers: [f32; 2],
    pub axes: Vec<f32>,
}

/// A character as the browser draws it, in black. Lengths are in pixels, from its origin with y up.
#[derive(Deserialize)]
pub(crate) struct Glyph {
    pub character: char,
    pub advance: f32,
    pub left: i16,
    pub top: i16,
    /// In base 64.
    pub png: String,
}

/// One value in the browser's storage. The key and the value are in base 64, and no value deletes.
#[derive(Serialize, Deserialize)]
pub(crate) struct Entry {
    pub file: String,
    pub key: String,
    pub value: Option<String>,
}

#[derive(Default, Serialize)]
pub(crate) struct Reply {
    pub sockets: Vec<SocketOrder>,
    pub saves: Vec<Entry>,
    pub frame: Option<Frame>,
    pub ending: Option<Ending>,
    #[serde(skip)]
    pub attachment: Vec<u8>,
}

#[derive(Serialize)]
pub(crate) struct Ending {
    pub failure: Option<String>,
}

#[derive(Serialize)]
#[serde(tag = "type", rename_all = "camelCase")]
pub(crate) enum SocketOrder {
    Open {
        socket: u32,
        address: String,
    },
    /// Sends the next bytes of the attachment.
    Send {
        socket: u32,
        bytes: usize,
    },
    Close {
        socket: u32,
    },
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Frame {
    pub title: String,
    pub is_fullscreen: bool,
    pub locks_pointer: bool,
    pub minds_notches: bool,
    pub is_online: bool,
    pub has_sound: bool,
    /// The CSS for the pointer, if that has changed.
    pub cursor: Option<String>,
    /// A pad's index or none for all, a strength, and seconds.
    pub rumbles: Vec<(Option<usize>, f32, f64)>,
    pub field: Option<Field>,
    pub access: Option<AccessUpdate>,
    pub dictionaries: Vec<&'static str>,
    pub characters: Vec<char>,
}

/// Left, top, width and height.
pub(crate) type Place = [f32; 4];

#[derive(Serialize)]
pub(crate) struct Field {
    pub kind: FieldKind,
    pub caret: Place,
    /// The text and the selection's ends, if the DOM field's are out of date.
    pub contents: Option<(String, usize, usize)>,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum FieldKind {
    Text,
    Password,
    Lines,
}

#[derive(Serialize)]
pub(crate) struct AccessUpdate {
    pub nodes: Vec<AccessNode>,
    pub focus: String,
}

/// An element, for a screen reader.
#[derive(Serialize)]
pub(crate) struct AccessNode {
    pub id: String,
    pub tag: &'static str,
    pub attributes: BTreeMap<&'static str, String>,
    /// An input's value, or the text in any other element.
    pub text: String,
    pub place: Option<Place>,
    pub children: Vec<String>,
}

impl Reply {
    pub(crate) fn ended(failure: Option<String>) -> Self {
        Self {
            ending: Some(Ending { failure }),
            ..Self::default()
        }
    }
}

impl Size {
    pub(crate) fn viewport(self) -> marquee_ui::Viewport {
        let physical = glam::UVec2::new(self.width, self.height).max(glam::UVec2::ONE);
        marquee_ui::Viewport {
            size: physical.as_vec2() / self.scale,
            scale: self.scale,
        }
    }
}
