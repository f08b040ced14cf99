//! Whom a server lets in: passwords, bans and limits on an address.

use std::time::{Duration, Instant};

use crate::process::{Running, assert_has, ends_with, game};
use crate::serving::{Served, join, listen, serve};

const GUEST: (&str, &str) = ("a.client.lua", "print('inside')");

#[test]
fn only_the_right_password_gets_in_and_guesses_at_once_still_take_turns() {
    let (folder, homes) = (game(&[GUEST]), tempfile::tempdir().unwrap());
    let (_server, address) = listen(
        serve(folder.path(), &homes.path().join("server"), "127.0.0.1:0")
            .env("MARQUEE_PASSWORD", "sésame"),
    );
    let client = |name: &str, password: &str| {
        let mut command = join(homes.path(), &address, name, "--frames 2");
        command.env("MARQUEE_PASSWORD", password);
        command
    };

    assert_has(&ends_with(0, &mut client("Ada", "sésame")).stdout, "inside");
    assert_has(
        &ends_with(1, &mut client("Bob", "")).stderr,
        "needs a password; set MARQUEE_PASSWORD",
    );

    // The turns come at 0, 1 and 3 s, and each answer a second later.
    let began = Instant::now();
    let guessers =
        ["Eve", "Mal", "Tru"].map(|name| Running::start_with_log(&mut client(name, name)));
    for guesser in &guessers {
        guesser.await_line("the password is wrong");
    }
    assert!(began.elapsed() >= Duration::from_secs(4));

    for name in ["Bob", "Eve"] {
        assert!(!homes.path().join(name).join("cache").exists());
    }
}

#[test]
fn a_password_is_no_bar_to_a_server_that_has_none() {
    let served = Served::new(&[GUEST]);
    let ended = ends_with(
        0,
        served
            .client("Ada", "--frames 2")
            .env("MARQUEE_PASSWORD", "spare"),
    );

    assert_has(&ended.stdout, "inside");
}

#[test]
fn a_ban_removes_a_player_and_outlasts_a_restart_until_it_is_lifted() {
    let judge = "Players.PlayerAdded:Connect(function(player)
        if player.Name == 'Eve' then Store.Set('Eve', player.UserId) Players.Ban(player.UserId, 'spam', 3 * 3600) end
        if player.Name == 'Ada' then Players.Unban(Store.Get('Eve')) Store.Set('Eve', nil) end
    end)";
    let served = Served::new(&[("a.server.lua", judge), GUEST]);
    let refusal = "you are banned for 3 more hours: spam";
    let eve_again = |served: &Served| {
        crate::process::player(
            served.homes.path(),
            &format!("join {} --headless --frames 2 --data Eve", served.address),
        )
    };

    assert_has(&ends_with(1, &mut served.client("Eve", "")).stderr, refusal);
    let served = served.restart_with_data("server");
    assert_has(&ends_with(1, &mut eve_again(&served)).stderr, refusal);

    ends_with(0, &mut served.client("Ada", "--frames 2"));
    ends_with(0, &mut eve_again(&served));
}

#[test]
fn a_ban_of_format_1_still_holds() {
    let served = Served::new(&[GUEST]);
    let [saves, home] = ["old/unnamed", "Eve"].map(|folder| served.homes.path().join(folder));

    [&saves, &home]
        .map(std::fs::create_dir_all)
        .into_iter()
        .for_each(Result::unwrap);
    std::fs::write(
        saves.join("bans.sqlite"),
        include_bytes!("fixtures/format-1-bans.sqlite"),
    )
    .unwrap();
    std::fs::write(
        home.join("player.key"),
        include_bytes!("fixtures/format-1.key"),
    )
    .unwrap();

    let served = served.restart_with_data("old");
    assert_has(
        &ends_with(1, &mut served.client("Eve", "")).stderr,
        "you are banned: for the record",
    );
}

#[test]
fn max_per_address_refuses_one_more_but_lets_a_player_replace_themselves() {
    let served = Served::new(&[GUEST, ("game.toml", "[server]\nmax_per_address = 1")]);
    let ada = served.join("Ada");
    ada.await_line("inside");

    assert_has(
        &ends_with(1, &mut served.client("Bob", "")).stderr,
        "max_per_address is 1",
    );
    ends_with(0, &mut served.client("Ada", "--frames 2"));
}
