//! Tests of the `player` executable, used as an author uses it.

mod admission;
#[cfg(all(target_os = "linux", feature = "graphics"))]
mod back_ends;
#[cfg(unix)]
mod backups;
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
#[cfg(unix)]
mod operating;
mod other_systems;
mod prediction;
mod process;

#[cfg(feature = "graphics")]
mod rendering;
mod saving;
#[cfg(target_os = "linux")]
mod screen;
mod serving;
#[cfg(unix)]
mod shared_store;
mod shipping;
#[cfg(target_os = "linux")]
mod soaking;
#[cfg(all(target_os = "linux", feature = "graphics"))]
mod sound_device;
mod store;
mod test_command;
mod transfers;
#[cfg(target_os = "linux")]
mod types;
#[cfg(target_os = "linux")]
mod wayland;
mod web_pack;
mod web_port;
#[cfg(target_os = "linux")]
mod window;
