//! The services that the host provides to the engine: jobs, a clock, a watchdog, sockets and threads.

use std::net::UdpSocket;
use std::path::Path;

use marquee_assets::Jobs;
use marquee_store::Store;
use marquee_store::shared::{self, Link, Local};
use marquee_world::Clock;

/// Makes a VM check whether its script has run too long. Returns false once the VM has gone.
pub type Alarm = Box<dyn Fn() -> bool + Send>;

pub type Task = Box<dyn FnOnce(Host) + Send>;

/// Opens the given UDP port, or the default one, and returns the socket and its port.
/// The error message is shown to a script.
type OpenPort = fn(Option<u16>) -> Result<(UdpSocket, u16), String>;

#[derive(Clone)]
pub struct Host {
    pub jobs: Jobs,
    pub clock: Clock,
    /// The processor time of the thread that reads it, by which scripts are timed.
    pub thread_clock: Clock,
    /// Registers an alarm to be called a few times a second from another thread, and returns whether that
    /// succeeded. Without a watchdog a VM checks the clock itself, which slows a script's tight loops.
    pub watchdog: Option<fn(Alarm) -> bool>,
    /// Whether the process has been asked to end, so that a long frame should be cut short.
    pub is_quitting: fn() -> bool,
    pub open_port: OpenPort,
    /// Opens the store that a game's servers share, given this one's saves folder and the game's ID.
    pub open_shared: fn(&Path, &str) -> Box<dyn Link>,
    /// Runs a function on a new thread, with a host of its own. Returns whether the thread started.
    pub spawn: Option<fn(Task) -> bool>,
}

impl Host {
    /// A host that has no threads and no network.
    pub fn single_threaded(jobs: Jobs, clock: Clock) -> Self {
        Self {
            jobs,
            clock,
            thread_clock: clock,
            watchdog: None,
            is_quitting: || false,
            spawn: None,
            open_shared: |saves, _| {
                Box::new(Local::over(Store::at(saves.join(shared::FILE), None)))
            },
            open_port: |_| Err("this player cannot open a port".to_owned()),
        }
    }
}
