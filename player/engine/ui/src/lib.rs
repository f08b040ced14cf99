//! The four passes that turn a client's world into a draw list: rebuild, layout, hit and batch.
//!
//! Focus, controls and the accessibility tree work on what the passes compute.
//!
//! Each pass does only what the world's journal has made stale, and none needs a window or a GPU.

mod access;

mod batch;
mod controls;
mod corners;
mod focus;
mod fonts;
mod hit;

mod inspect;
mod layout;
mod measures;
mod node_limit;
mod paint;
mod paint_bounds;
mod panels;
mod pins;
mod pointer;
mod rebuild;
mod route;
mod safe_area;
mod saved_state;
mod scroll;
mod span;
mod spans;
mod texts;
mod tree;
mod ui;
mod work;

pub use access::{AccessTree, Target};

pub use controls::{Clipboard, TextCommand, TextField};
pub use inspect::{Geometry, Preview};
pub use pins::Pin;
pub use route::ShellShortcut;
pub use ui::{Ui, Viewport};
pub use work::Work;
