//! The project's own games, and their Luau tests.

use std::path::Path;

use crate::process::{ends_with, game, player, project};

/// Runs a game's tests. Their output goes straight to the terminal, so that a run lists every case.
fn assert_cases_pass(folder: &Path) {
    let output = player(folder, "test .")
        .stdout(std::process::Stdio::inherit())
        .output()
        .unwrap();

    assert!(
        output.status.success(),
        "{folder:?}: {}",
        String::from_utf8_lossy(&output.stderr)
    );
}

#[test]
fn scripts_see_the_api_that_the_manual_describes() {
    assert_cases_pass(&project().join("tests/api"));
}

#[test]
fn the_standard_library_does_what_the_manual_describes() {
    assert_cases_pass(&project().join("tests/stdlib"));
}

/// Every member that `player types` declares for a module is there, and the reverse.
#[test]
fn the_standard_library_has_the_members_that_its_types_declare() {
    let types = ends_with(0, &mut player(project(), "types")).stdout;

    for module in ["ui", "widgets", "shapes", "animation", "dialogue", "imui"] {
        let (_, after) = types
            .split_once(&format!("-- require(\"@std/{module}\")"))
            .unwrap();
        let members = (after.lines().take_while(|&line| line != "}"))
            .filter_map(|line| line.strip_prefix('\t')?.split_once(": "))
            .filter(|(name, _)| !name.contains([' ', '\t', ')']));
        let declared: String = members
            .map(|(name, _)| format!("{name} = true, "))
            .collect();

        let case = format!(
            "test.case('members', function()
                local found = {{}}
                for name in require('@std/{module}') do found[name] = true end
                test.eq(found, {{ {declared} }})
            end)"
        );
        assert_cases_pass(game(&[("a.test.lua", &case)]).path());
    }
}

#[test]
fn text_is_shaped_and_drawn_in_each_writing_system() {
    assert_cases_pass(&project().join("tests/text"));
}

#[test]
fn every_game_and_example_runs_with_no_warning_as_a_folder_and_a_zip_and_passes_its_cases() {
    for kind in ["games", "examples"] {
        let folders: Vec<_> = project()
            .join(kind)
            .read_dir()
            .unwrap()
            .map(|entry| entry.unwrap().path())
            .collect();
        assert!(!folders.is_empty());

        for folder in folders {
            let ended = ends_with(0, &mut player(&folder, ". --headless --frames 10"));
            assert_eq!(ended.stderr, "", "{folder:?}");
            let packed = tempfile::tempdir().unwrap();
            ends_with(
                0,
                player(&folder, "pack . -o").arg(packed.path().join("a.zip")),
            );
            let ended = ends_with(0, &mut player(&packed, "a.zip --headless --frames 10"));
            assert_eq!(ended.stderr, "", "{folder:?} as a zip");
            assert_cases_pass(&folder);
        }
    }
}
