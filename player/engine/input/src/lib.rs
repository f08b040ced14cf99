//! Input events that a window and a test can both produce, and the state that a game derives from them:
//! held buttons, actions and contexts.

mod actions;
mod button;
mod event;
mod labels;
mod pads;
mod repeat;
mod state;
mod stick;

pub use actions::{ActionId, Actions, AvatarAction, UiAction};
pub use button::Button;
pub use event::{Device, Direction, InputEvent, Touch};
pub use labels::PadFamily;
pub use pads::{PadEvent, Pads};
pub use repeat::Pace;
pub use state::{Consumer, InputState};
pub use stick::Stick;
