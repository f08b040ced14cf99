//! The engine's [`Host`] on a system that has threads and sockets.

pub mod interrupt;
mod jobs;
mod watchdog;

use std::net::{Ipv4Addr, UdpSocket};
use std::rc::Rc;
use std::sync::LazyLock;
use std::time::Instant;

use marquee_state::{Host, Task};
use marquee_transport::DEFAULT_PORT;
use marquee_world::Clock;

/// Makes a native host. All hosts in a process share the same threads, which start on first use.
pub fn host() -> Host {
    static STARTED: LazyLock<Instant> = LazyLock::new(Instant::now);

    Host {
        jobs: Rc::new(jobs::ThreadPool),
        clock: Clock(|| STARTED.elapsed()),
        thread_clock: Clock(marquee_os::thread_time),
        watchdog: Some(watchdog::add_alarm),
        is_quitting: interrupt::is_requested,
        open_port,
        open_shared: |saves, game| {
            marquee_fleet::connect(marquee_fleet::Place::for_saves(saves), game)
        },
        spawn: Some(spawn),
    }
}

fn spawn(task: Task) -> bool {
    /// As much as a main thread has, since scripts recurse through the C stack.
    const STACK_BYTES: usize = 8 << 20;

    let thread = std::thread::Builder::new()
        .name("server".into())
        .stack_size(STACK_BYTES);
    thread.spawn(move || task(host())).is_ok()
}

fn open_port(port: Option<u16>) -> Result<(UdpSocket, u16), String> {
    let port = port.unwrap_or(DEFAULT_PORT);

    UdpSocket::bind((Ipv4Addr::UNSPECIFIED, port))
        .and_then(|socket| socket.local_addr().map(|address| (socket, address.port())))
        .map_err(|error| format!("cannot host on port {port}: {error}"))
}
