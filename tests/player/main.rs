//! Tests of the `player` executable, used as an author uses it.

mod commands;
mod games;
mod manual;
mod process;
mod test_command;
#[cfg(target_os = "linux")]
mod window;
