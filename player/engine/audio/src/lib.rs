//! A client's sounds: what is playing, and a worker that decodes and mixes them with kira.
//!
//! Sounds are timed apart from the mixer, so a game behaves the same with no audio device.

mod clip;
#[cfg(feature = "device")]
mod device;
mod downmix;
mod mixer;
mod on_demand;
mod placing;
mod refusal;
mod sounds;
mod speaker;
mod worker;

pub use placing::{Source, Spatialization};
pub use sounds::{Output, Playback, SoundId, Sounds};
pub use speaker::Speaker;
