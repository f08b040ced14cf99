//! `player test` itself.

use crate::process::{assert_has, ends_with, game, player};

#[test]
fn each_case_has_a_fresh_game_and_a_line_of_its_own() {
    let cases = "
        test.case('first', function() test.find('Built'):Destroy() end)
        test.case('second', function() assert(test.find('Built')) end)
        test.case('third', function() test.eq({ 1, 2 }, { 1, 3 }) end)
        test.case('fourth', function() task.spawn(error, 'elsewhere') end)
        test.case('fifth', function() screen.ChildAdded:Wait() end)";
    let folder = game(&[
        (
            "a.client.lua",
            "Instance.new('Frame', screen).Name = 'Built'",
        ),
        ("a.test.lua", cases),
    ]);
    let stdout = ends_with(1, &mut player(&folder, "test .")).stdout;

    let verdicts: Vec<_> = stdout
        .lines()
        .filter_map(|line| line.split_once(" a.test.lua: "))
        .collect();
    let verdicts: Vec<_> = verdicts
        .iter()
        .map(|(correction, _)| correction.trim())
        .collect();
    assert_eq!(verdicts, ["ok", "ok", "FAIL", "FAIL", "FAIL"]);
    assert_has(&stdout, "a.test.lua:4: expected {1, 3}, got {1, 2}");
    assert_has(&stdout, "a.test.lua:6");
    assert!(stdout.ends_with("\n2 passed, 3 failed\n"), "{stdout}");
}

#[test]
fn a_filter_picks_by_path_or_name_and_must_match_something() {
    let cases = "test.case('jump', function() end) test.case('duck', function() end)";
    let folder = game(&[("hero/a.test.lua", cases), ("boss/a.test.lua", cases)]);

    for (filter, counts) in [
        ("", "4 passed"),
        ("hero/", "2 passed"),
        ("duck", "2 passed"),
    ] {
        assert_has(
            &ends_with(0, &mut player(&folder, &format!("test . {filter}"))).stdout,
            counts,
        );
    }
    assert_has(
        &ends_with(1, &mut player(&folder, "test . swim")).stderr,
        "swim",
    );
}

#[test]
fn no_case_or_a_file_that_does_not_load_is_a_failure() {
    assert_has(
        &ends_with(1, &mut player(&game(&[("a.client.lua", "")]), "test .")).stderr,
        "no cases",
    );

    let folder = game(&[
        ("a.test.lua", "test.case('fine', function() end)"),
        ("b.test.lua", "\nend"),
    ]);
    let stdout = ends_with(1, &mut player(&folder, "test .")).stdout;
    assert_has(&stdout, "b.test.lua:2:");
    assert_has(&stdout, "1 passed, 1 failed");
}

#[test]
fn a_snapshot_is_written_by_update_and_then_guards_the_picture() {
    let dot = |size| format!("Instance.new('Frame', screen).Size = UDim2.fromOffset({size}, 1)");
    let case = "test.case('looks', function() test.snapshot('dot') end)".to_owned();
    let folder = game(&[("a.client.lua", dot(1)), ("a.test.lua", case)]);
    let exists = |name| folder.path().join("tests/snapshots").join(name).exists();

    assert_has(
        &ends_with(1, &mut player(&folder, "test .")).stdout,
        "--update",
    );
    ends_with(0, &mut player(&folder, "test . --update"));
    ends_with(0, &mut player(&folder, "test ."));

    std::fs::write(folder.path().join("a.client.lua"), dot(2)).unwrap();
    assert_has(
        &ends_with(1, &mut player(&folder, "test .")).stdout,
        "differs from tests/snapshots/dot.png",
    );
    assert!(exists("dot.actual.png"));

    ends_with(0, &mut player(&folder, "test . --update"));
    assert!(exists("dot.png") && !exists("dot.actual.png"));
}

#[test]
fn a_snapshot_cannot_be_written_outside_its_folder() {
    let folder = game(&[(
        "a.test.lua",
        "test.case('out', function() test.snapshot('../../../x') end)",
    )]);

    assert_has(
        &ends_with(1, &mut player(&folder, "test . --update")).stdout,
        "outside",
    );
}
