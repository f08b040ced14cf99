//! The four passes that turn a client's world into a draw list: rebuild, layout, hit and batch.
//!
//! Each pass does only what the world's journal has made stale, and none needs a window or a GPU.

mod batch;
mod hit;
mod layout;
mod measures;
mod pointer;
mod rebuild;
mod scroll;
mod span;
mod texts;
mod tree;
mod ui;
mod work;

pub use batch::{Atlas, Clip, DrawCall, DrawList, Instance, Placement, Turn};
pub use ui::{Ui, Viewport};
pub use work::Work;
