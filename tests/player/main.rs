//! Tests of the `player` executable, used as an author uses it.

mod admission;
#[cfg(all(target_os = "linux", feature = "graphics"))]
mod back_ends;
mod bad_clients;
mod bad_links;
mod checking;
mod commands;
mod fuzzing;
mod games;
#[cfg(unix)]
mod interrupts;
mod manual;
mod multiplayer;
mod prediction;
mod process;

#[cfg(feature = "graphics")]
mod rendering;
mod saving;
mod serving;
mod shipping;
#[cfg(target_os = "linux")]
mod soaking;
mod store;
mod test_command;
#[cfg(target_os = "linux")]
mod window;
