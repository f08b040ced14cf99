//! `player pack --web`, with a stand-in for the WebAssembly. `make test-web` plays the real thing.

use std::fs;

use tempfile::TempDir;

use crate::process::{assert_has, ends_with, game, player, project};

/// A runtimes folder that has the real page.
pub(crate) fn runtimes(wasm: &str) -> TempDir {
    let page = fs::read_to_string(project().join("player/web/page/index.html")).unwrap();
    game(&[
        ("web/index.html", &*page),
        ("web/player.wasm", wasm),
        ("web/notes.txt", "private"),
    ])
}

fn pack(code: i32, folder: &TempDir, runtimes: &TempDir, out: &str) -> crate::process::Ended {
    ends_with(
        code,
        player(folder, &format!("pack . --web -o {out}")).env("MARQUEE_RUNTIMES", runtimes.path()),
    )
}

fn hello() -> TempDir {
    game(&[
        ("a.client.lua", "print('hello')"),
        ("game.toml", "name = 'Cats & <Dogs>'\nid = 'pets'"),
    ])
}

#[test]
fn a_site_has_the_page_at_its_top_and_the_game_as_a_zip_that_the_player_runs() {
    let (folder, runtimes) = (hello(), runtimes("code"));
    pack(0, &folder, &runtimes, "site");

    let page = fs::read_to_string(folder.path().join("site/index.html")).unwrap();
    assert_has(&page, "<title>Cats &#38; &#60;Dogs&#62;</title>");
    assert!(!page.contains("__"), "{page}");
    assert_has(
        &ends_with(
            0,
            &mut player(&folder, "site/game.zip --headless --frames 1"),
        )
        .stdout,
        "hello",
    );

    // Neither the folder nor the zip is part of the next pack, which gives the same bytes.
    let zips = [(); 2].map(|()| {
        assert_has(
            &pack(0, &folder, &runtimes, "site.ZIP").stdout,
            "Packed 2 files",
        );
        fs::read(folder.path().join("site.ZIP")).unwrap()
    });
    assert!(zips[0] == zips[1]);

    let mut zip = zip::ZipArchive::new(std::io::Cursor::new(&zips[0])).unwrap();
    assert_eq!(
        std::io::read_to_string(zip.by_name("index.html").unwrap()).unwrap(),
        page
    );
}

#[test]
fn packing_again_replaces_the_old_player_and_keeps_the_author_s_own_files() {
    let folder = hello();

    pack(0, &folder, &runtimes("old"), "site");
    fs::write(folder.path().join("site/CNAME"), "").unwrap();
    pack(0, &folder, &runtimes("new"), "site");

    let players = folder.path().join("site/marquee").read_dir().unwrap();
    let players: Vec<_> = players
        .map(|entry| fs::read_to_string(entry.unwrap().path().join("player.wasm")).unwrap())
        .collect();
    assert_eq!(
        (players, folder.path().join("site/CNAME").exists()),
        (vec!["new".to_owned()], true)
    );
}

#[test]
fn another_site_is_not_overwritten_and_a_missing_player_says_how_to_get_it() {
    let (folder, blog) = (hello(), game(&[("index.html", "mine")]));

    for out in [&blog.path().display().to_string(), "."] {
        assert_has(
            &pack(2, &folder, &runtimes(""), out).stderr,
            "give -o a new folder",
        );
    }
    assert_eq!(
        fs::read_to_string(blog.path().join("index.html")).unwrap(),
        "mine"
    );

    assert_has(&pack(2, &folder, &blog, "site").stderr, "make web");
    let mut serve = player(&folder, "serve . --listen 127.0.0.1:0 --web 127.0.0.1:0");
    assert_has(
        &ends_with(2, serve.env("MARQUEE_RUNTIMES", blog.path())).stderr,
        "make web",
    );
}
