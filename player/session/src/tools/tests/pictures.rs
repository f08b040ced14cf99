//! The setups for the manual's screenshots of the tools, which `make docs` saves.

use std::path::{Path, PathBuf};

use super::*;

fn project() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

fn hud() -> TempDir {
    let files = [
        "game.toml",
        MAIN,
        "pause.client.lua",
        "assets/coin.png",
        "assets/hero.png",
    ]
    .map(|path| {
        (
            path,
            std::fs::read(project().join("examples/hud").join(path)).unwrap(),
        )
    });
    folder_of(&files.each_ref().map(|(path, bytes)| (*path, &bytes[..])))
}

fn keep(mut desk: ToolHarness, name: &str) {
    if std::env::var_os("UPDATE_DOCS").is_some() {
        desk.wait(30);
        let file = project().join(format!("docs/images/{name}.png"));
        desk.picture().save(file).unwrap();
    }
}

#[test]
fn the_manuals_picture_of_the_editor_has_a_portrait_selected() {
    let mut desk = ToolHarness::edit_in(hud(), MAIN);
    desk.click("Portrait");

    assert!(desk.shows("assets/hero.png"));
    keep(desk, "editor");
}

#[test]
fn the_manuals_picture_of_the_inspector_has_a_node_picked() {
    let mut desk = ToolHarness::play(hud());
    let portrait = as_point(desk.in_game("return centre('Portrait')"));
    desk.press("F12");
    desk.click("Bounds");
    desk.click("Pick");
    desk.click_at(portrait);

    assert!(desk.text_of("Summary").starts_with("ImageLabel"));
    keep(desk, "inspector");
}

#[test]
fn the_manuals_picture_of_an_error_has_its_trace() {
    let mut desk = ToolHarness::play(hud());
    let source = "local function heal(hero)\n\thero.health += 1\nend\n\nheal({ helth = 3 })";
    let path = GamePath::parse("hero.client.lua").unwrap();

    desk.session
        .reload(vec![(path, Some(source.as_bytes().into()))]);
    for _ in 0..3 {
        desk.session.step(&[]);
    }

    assert!(desk.shows("Dismiss"));
    keep(desk, "error");
}
