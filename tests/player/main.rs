//! Tests of the `player` executable, used as an author uses it.

mod checking;
mod commands;
mod games;
mod manual;
mod process;
#[cfg(feature = "graphics")]
mod rendering;
mod saving;
mod shipping;
mod test_command;
#[cfg(target_os = "linux")]
mod window;
