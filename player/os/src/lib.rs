//! What only one operating system's own API can do: consoles, logging off, message boxes, a thread's
//! processor time and Wayland's clipboard. Each function exists on every system.

#[cfg(not(windows))]
mod unix;
#[cfg(all(target_os = "linux", feature = "wayland"))]
mod wayland;
#[cfg(windows)]
mod windows;

#[cfg(not(windows))]
pub use unix::{attach_console, on_session_end, show_error, thread_time};
#[cfg(all(target_os = "linux", feature = "wayland"))]
pub use wayland::WaylandClipboard;
#[cfg(windows)]
pub use windows::{attach_console, on_session_end, show_error, thread_time};
