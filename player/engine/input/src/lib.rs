//! What a player does with a device, in terms that a window and a test can both produce.

mod button;
mod event;
mod state;

pub use button::Button;
pub use event::{Device, InputEvent, Stick};
pub use state::InputState;
