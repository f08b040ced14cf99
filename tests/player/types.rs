//! Luau's type checker, with the declarations that `player types` writes.

use std::path::Path;
use std::process::Command;

use tempfile::TempDir;

use crate::process::{ends_with, player, project};

fn new_game() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    ends_with(0, &mut player(&folder, "new ."));
    folder
}

/// The checker, set up as a code editor is for this game.
fn checker(game: &Path) -> Command {
    let program = project().join(".tools/bin/luau-check");
    assert!(program.exists(), "`make test` builds {program:?}");

    let mut command = Command::new(program);
    command.current_dir(game);
    command.args(["@std=.marquee/std", "marquee.d.luau"]);
    command
}

#[test]
fn a_new_game_and_all_of_the_projects_luau_have_no_type_errors() {
    let game = new_game();
    let shell = project().join("bindings/src/shell/types");
    let folders = ["bindings/src", "examples", "games", "stdlib"];

    let mut command = checker(game.path());
    command.arg(format!("@shell={}", shell.display())).arg(".");
    ends_with(0, command.args(folders.map(|name| project().join(name))));
}

#[test]
fn ordinary_code_needs_no_cast_and_each_wrong_line_is_caught() {
    let (game, source) = (new_game(), include_str!("fixtures/types.lua"));
    std::fs::write(game.path().join("a.client.lua"), source).unwrap();
    std::fs::write(game.path().join("level.json"), "{}").unwrap();

    let found = ends_with(1, checker(game.path()).arg("a.client.lua")).stdout;
    let mut caught: Vec<usize> = (found.lines())
        .filter_map(|line| line.strip_prefix("a.client.lua:")?.split(':').next())
        .map(|number| number.parse().unwrap())
        .collect();
    caught.sort_unstable();
    caught.dedup();

    let numbered = (1..).zip(source.lines());
    let wrong = numbered.filter(|(_, line)| line.ends_with("-- wrong"));
    let wrong: Vec<_> = wrong.map(|(number, _)| number).collect();
    assert_eq!(caught, wrong, "{found}");
}
