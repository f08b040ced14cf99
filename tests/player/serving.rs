//! Running a server and its clients as processes, on loopback ports of their own.

use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use marquee_replication::Conditions;
use marquee_sockets::{Relay, RelayConditions};
use marquee_transport::{Cache, JoinOptions, JoinStatus, JoinedServer, Key};
use tempfile::TempDir;

use crate::process::{Running, TIMEOUT, game, player};

pub(crate) struct Served {
    pub server: Running,
    pub address: String,
    pub folder: TempDir,
    /// Holds the server's data folder and each player's.
    pub homes: TempDir,
}

impl Served {
    pub(crate) fn new(files: &[(&str, &str)]) -> Self {
        let (folder, homes) = (game(files), tempfile::tempdir().unwrap());
        let (server, address) = listen(&mut serve(
            folder.path(),
            &homes.path().join("server"),
            "127.0.0.1:0",
        ));

        Self {
            server,
            address,
            folder,
            homes,
        }
    }

    /// The command that joins as `name`. The name also picks the data folder, and so the player's key.
    pub(crate) fn client(&self, name: &str, flags: &str) -> Command {
        join(self.homes.path(), &self.address, name, flags)
    }

    pub(crate) fn join(&self, name: &str) -> Running {
        Running::start_with_log(&mut self.client(name, ""))
    }

    /// Joins from this process, by way of `address`.
    pub(crate) fn joined(&self, address: &str, name: &str) -> JoinedServer {
        let home = self.homes.path().join(name);
        let options = JoinOptions {
            referral: None,
            key: Key::temporary(),
            name: name.to_owned(),
            pins: home.join("pins"),
            cache: Cache(home.join("cache")),
            password: None,
            link: None,
        };
        let (mut attempt, began) = (
            marquee_sockets::join(address, options).unwrap(),
            Instant::now(),
        );

        loop {
            match attempt.poll().unwrap() {
                JoinStatus::Joined(joined) => return *joined,
                JoinStatus::Still(still) => attempt = still,
            }
            assert!(began.elapsed() < TIMEOUT);
            std::thread::sleep(Duration::from_millis(5));
        }
    }

    /// A bad link to the server, which also repeats and reorders packets.
    pub(crate) fn relay(&self, link: Conditions) -> Relay {
        let conditions = RelayConditions {
            link,
            is_unruly: true,
            ..RelayConditions::default()
        };
        Relay::start(self.address.parse().unwrap(), conditions).unwrap()
    }

    /// Restarts the server on the same port, with the named data folder.
    pub(crate) fn restart_with_data(self, name: &str) -> Self {
        self.server.kill();
        let (server, _) = listen(&mut serve(
            self.folder.path(),
            &self.homes.path().join(name),
            &self.address,
        ));

        Self { server, ..self }
    }
}

pub(crate) fn serve(folder: &Path, data: &Path, address: &str) -> Command {
    let mut command = player(folder, &format!("serve . --listen {address} --data"));
    command.arg(data);
    command
}

pub(crate) fn join(homes: &Path, address: &str, name: &str, flags: &str) -> Command {
    player(
        homes,
        &format!("join {address} --headless --name {name} --data {name} {flags}"),
    )
}

/// Starts a server. Returns the process and the address that it prints.
pub(crate) fn listen(command: &mut Command) -> (Running, String) {
    let server = Running::start_with_log(command);
    let address = server
        .await_line("listening on ")
        .replace("listening on ", "");

    (server, address)
}
