//! Input events that a window and a test can both produce, and the state that a game derives from them:
//! held buttons, actions and contexts.

mod actions;
mod button;
mod event;
mod fingers;
mod keys;
mod labels;
mod pads;
mod pointing;
mod repeat;
mod state;
mod stick;

pub use actions::{ActionId, Actions, AvatarAction, UiAction};
pub use button::Button;
pub use event::{Device, Direction, InputEvent, Touch};
pub use fingers::Finger;
pub use keys::HeldKeys;
pub use labels::PadFamily;
pub use pads::{MOST_PADS, PadEvent, PadId, PadState, Pads};
pub use pointing::Pointing;
pub use repeat::Pace;
pub use state::{Consumer, InputState};
pub use stick::Stick;
