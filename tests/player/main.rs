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
mod kills;
mod manual;
mod multiplayer;
mod other_systems;
mod prediction;
mod process;

#[cfg(feature = "graphics")]
mod rendering;
mod saving;
#[cfg(target_os = "linux")]
mod screen;
mod serving;
mod shipping;
#[cfg(target_os = "linux")]
mod soaking;
#[cfg(all(target_os = "linux", feature = "graphics"))]
mod sound_device;
mod store;
mod test_command;
#[cfg(target_os = "linux")]
mod types;
#[cfg(target_os = "linux")]
mod wayland;
mod web_pack;
mod web_port;
#[cfg(target_os = "linux")]
mod window;
