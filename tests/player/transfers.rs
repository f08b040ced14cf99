//! Moving a player from one server to another.

use std::time::{Duration, Instant};

use marquee_replication::Disconnection;
use marquee_transport::{Cache, JoinOptions, JoinStatus, JoinedServer, Key, Referral};
use tempfile::TempDir;

use crate::process::{Running, TIMEOUT, assert_has, game};
use crate::serving::{join, listen, serve};

const SERVER: &str = "
    local target = TARGET
    Players.PlayerAdded:Connect(function(player)
        print('came', player.UserId, player.TransferData and player.TransferData.coins)
        if target ~= '' then print('transfer', player:Transfer(target, { coins = 7 })) end
        if player:IsAlive() then player.attr.stays = true end
    end)";

const CLIENT: &str = "
    print('sees', Players.LocalPlayer.TransferData)
    repeat task.wait() until Players.LocalPlayer.attr.stays
    print('stays')";

struct Fleet {
    homes: TempDir,
    folders: Vec<TempDir>,
}

impl Fleet {
    fn new() -> Self {
        Self {
            homes: tempfile::tempdir().unwrap(),
            folders: Vec::new(),
        }
    }

    /// Starts a server that sends its players on to `target`, unless that is empty.
    fn start(&mut self, key: &str, target: &str, manifest: &str) -> (Running, String) {
        let script = SERVER.replace("TARGET", &format!("'{target}'"));
        let folder = game(&[
            ("a.server.lua", script.as_str()),
            ("a.client.lua", CLIENT),
            ("game.toml", manifest),
        ]);
        let mut command = serve(
            folder.path(),
            &self
                .homes
                .path()
                .join(format!("server {}", self.folders.len())),
            "127.0.0.1:0",
        );

        self.folders.push(folder);
        command
            .env("MARQUEE_SHARED_STORE", self.homes.path().join("shared.db"))
            .env("MARQUEE_PASSWORD", "sesame");
        listen(command.arg("--key").arg(self.homes.path().join(key)))
    }

    fn join(&self, address: &str) -> Running {
        Running::start_with_log(
            join(self.homes.path(), address, "Ada", "").env("MARQUEE_PASSWORD", "sesame"),
        )
    }

    /// Joins from this process, as a client that does as it likes with a ticket.
    fn dial(
        &self,
        address: &str,
        key: &Key,
        referral: Option<Referral>,
    ) -> Result<JoinedServer, Disconnection> {
        let home = self.homes.path().join("Eve");
        let password = Some("sesame".to_owned());
        let options = JoinOptions {
            referral,
            key: key.clone(),
            name: "Eve".to_owned(),
            pins: home.join("pins"),
            cache: Cache(home.join("cache")),
            password,
            link: None,
        };
        let mut attempt = marquee_sockets::join(address, options).unwrap();

        loop {
            match attempt.poll()? {
                JoinStatus::Joined(joined) => return Ok(*joined),
                JoinStatus::Still(still) => attempt = still,
            }
            std::thread::sleep(Duration::from_millis(5));
        }
    }
}

fn await_referral(joined: &mut JoinedServer) -> Referral {
    let began = Instant::now();

    while joined.link.transfer.is_none() {
        joined.link.receive().unwrap();
        assert!(began.elapsed() < TIMEOUT);
        std::thread::sleep(Duration::from_millis(5));
    }
    Referral {
        fingerprint: joined.fingerprint.clone(),
        ticket: joined.link.transfer.take().unwrap().ticket,
    }
}

#[test]
fn a_player_keeps_their_identity_files_and_password_and_brings_the_data() {
    let mut fleet = Fleet::new();
    let (arena, there) = fleet.start("fleet.key", "", "id = 'a'");
    let (lobby, here) = fleet.start("fleet.key", &there, "id = 'a'");
    let client = fleet.join(&here);

    let first = lobby.await_line("came");
    assert_eq!(arena.await_line("came"), first.replace(" nil", " 7"));
    lobby.await_line(&format!("was transferred to {there}"));
    lobby.await_line("transfer true");

    client.await_line(&format!("joined {there}; files downloaded: 0 "));
    assert_has(&client.await_line("sees"), "sees nil");
    client.await_line("stays");
}

#[test]
fn a_player_stays_if_the_other_server_has_another_key_or_game_or_no_room() {
    for (key, manifest, cause) in [
        ("other.key", "id = 'a'", "that server has another key"),
        ("fleet.key", "id = 'b'", "not from a server of this game"),
        (
            "fleet.key",
            "id = 'a'\n[server]\nmax_players = 1",
            "the server is full",
        ),
    ] {
        let mut fleet = Fleet::new();
        let (_arena, there) = fleet.start(key, "", manifest);
        let _occupant = fleet.dial(&there, &Key::temporary(), None).unwrap();
        let (lobby, here) = fleet.start("fleet.key", &there, "id = 'a'");
        let client = fleet.join(&here);

        assert_has(&lobby.await_line("transfer false"), cause);
        client.await_line("stays");
    }
}

#[test]
fn a_ticket_is_good_once_for_its_own_player_and_never_after_they_have_stayed() {
    let (mut fleet, key) = (Fleet::new(), Key::temporary());
    let [(_first, there), (_second, elsewhere)] =
        [(); 2].map(|()| fleet.start("fleet.key", "", "id = 'a'"));
    let (lobby, here) = fleet.start("fleet.key", &there, "id = 'a'");
    let refusal = |address: &str, key: &Key, referral: &Referral| {
        fleet
            .dial(address, key, Some(referral.clone()))
            .err()
            .expect("it is refused")
            .to_string()
    };

    let mut in_lobby = fleet.dial(&here, &key, None).unwrap();
    let referral = await_referral(&mut in_lobby);
    assert_has(
        &refusal(&there, &Key::temporary(), &referral),
        "not from a server of this game",
    );
    let _in_arena = fleet.dial(&there, &key, Some(referral.clone())).unwrap();
    assert_has(&refusal(&there, &key, &referral), "used already");
    assert_has(&refusal(&elsewhere, &key, &referral), "used already");

    // Having gone, they cannot stay by saying that they could not.
    in_lobby.link.end_transfer(Err("no answer"));
    lobby.await_line("transfer true");

    let mut in_lobby = fleet.dial(&here, &key, None).unwrap();
    let referral = await_referral(&mut in_lobby);
    in_lobby.link.end_transfer(Err("no answer"));
    lobby.await_line("transfer false no answer");
    assert_has(&refusal(&there, &key, &referral), "used already");
}
