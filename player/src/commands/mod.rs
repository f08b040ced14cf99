//! What each command does.

mod check;
mod new;
mod pack;
mod play;

pub(crate) use check::{check, types};
pub(crate) use new::new;
pub(crate) use pack::pack;
pub(crate) use play::{run, screenshot, test};
