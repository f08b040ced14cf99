use super::*;

const SCENE: &str = "(Prefab: \"Frame\", Position: (5, 5), Size: (90, 90))\r\n";

fn nudged() -> String {
    SCENE.replace("(5, 5)", "(6, 5)")
}

fn write_elsewhere(desk: &ToolHarness, text: &str) {
    std::fs::write(desk.folder.path().join(MAIN), text).unwrap();
}

#[test]
fn a_file_keeps_its_encoding_and_leaves_nothing_beside_it() {
    let encodings: [fn(&str) -> Vec<u8>; 3] = [
        |text| format!("\u{FEFF}{text}").into(),
        |text| {
            format!("\u{FEFF}{text}")
                .encode_utf16()
                .flat_map(u16::to_le_bytes)
                .collect()
        },
        |text| {
            format!("\u{FEFF}{text}")
                .encode_utf16()
                .flat_map(u16::to_be_bytes)
                .collect()
        },
    ];

    for encode in encodings {
        let mut desk = ToolHarness::edit_in(folder_of(&[(MAIN, &encode(SCENE))]), MAIN);
        let file = desk.folder.path().join(MAIN);

        desk.press("Ctrl+S");
        assert_eq!(std::fs::read(&file).unwrap(), encode(SCENE));
        desk.press("Right Ctrl+S");
        assert_eq!(std::fs::read(&file).unwrap(), encode(&nudged()));
        assert_eq!(file.parent().unwrap().read_dir().unwrap().count(), 1);
    }
}

#[test]
fn closing_asks_about_unsaved_work() {
    let mut desk = ToolHarness::edit(SCENE);
    desk.press("Right");

    for (answer, is_over, file) in [("Cancel", false, SCENE.into()), ("Save", true, nudged())] {
        desk.session.ask_to_quit();
        desk.wait(2);
        assert!(!desk.session.is_over());

        desk.click(answer);
        assert_eq!((desk.session.is_over(), desk.file(MAIN)), (is_over, file));
    }
}

#[test]
fn work_that_would_get_a_game_stopped_does_not_stop_the_editor() {
    let slow = "local started = os.clock() while os.clock() - started < 5.5 do end return true";
    assert_eq!(
        ToolHarness::edit(SCENE).in_tool(slow),
        Some(Scalar::Bool(true))
    );
}

#[test]
fn opening_another_file_asks_too() {
    let files = [
        (MAIN, SCENE.as_bytes()),
        ("scenes/other.ron", b"(Name: \"Other\", Size: (1, 1))"),
    ];
    let mut desk = ToolHarness::edit_in(folder_of(&files), MAIN);

    desk.press("Right");
    desk.click("File");
    desk.press("Down Enter");
    desk.click("Discard");
    assert_eq!(
        (desk.text_of("Name 1"), desk.file(MAIN)),
        ("Other".into(), SCENE.into())
    );
}

#[test]
fn work_that_a_kill_cut_short_is_offered_next_time() {
    let mut desk = ToolHarness::edit(SCENE);
    desk.press("Right");

    let mut desk = ToolHarness::edit_in(desk.stop(), MAIN);
    desk.click("Restore");
    assert_eq!(desk.saved(), nudged());
    assert!(!ToolHarness::edit_in(desk.stop(), MAIN).shows("Restore"));
}

#[test]
fn a_second_kill_keeps_the_work_of_the_first() {
    let mut desk = ToolHarness::edit(SCENE);
    desk.press("Right");
    let mut desk = ToolHarness::edit_in(desk.stop(), MAIN);
    desk.press("Down");

    let mut desk = ToolHarness::edit_in(desk.stop(), MAIN);
    desk.click("Forget it");
    desk.click("Restore");
    assert_eq!(desk.saved(), nudged());
}

#[test]
fn the_selection_stays_on_its_node_when_another_program_adds_one() {
    let scene = |first: &str, x: u8| format!("[{first}(Name: \"A\", Position: ({x}, 0))]");
    let mut desk = ToolHarness::edit(&scene("", 0));

    write_elsewhere(&desk, &scene("(Size: (1, 1)), ", 0));
    desk.wait(40);
    desk.press("Right");
    assert_eq!(desk.saved(), scene("(Size: (1, 1)), ", 1));

    desk.click("Name 1");
    desk.send(InputEvent::Typed("half".into()));
    write_elsewhere(&desk, &scene("", 0));
    desk.wait(40);
    assert!(desk.shows("Load that version"));
}

#[test]
fn a_draft_of_version_1_is_restored() {
    let mut desk = ToolHarness::edit(SCENE);
    let key = format!("{}/{MAIN}", desk.folder.path().display());
    desk.in_tool(&format!(
        "Store.Set({key:?}, {{ version = 1, drafts = {{ {{ text = '(Name: \"Kept\")', stamp = 'another' }} }} }})"
    ));

    let mut desk = ToolHarness::edit_in(desk.stop(), MAIN);
    desk.click("Restore");
    desk.press("Ctrl+S");
    desk.click("Overwrite");
    assert_eq!(desk.file(MAIN), "(Name: \"Kept\")");
}

#[test]
fn a_change_made_elsewhere_is_taken_up_or_else_overwritten_only_on_request() {
    let mut desk = ToolHarness::edit(SCENE);
    write_elsewhere(&desk, &SCENE.replace("90, 90", "40, 40"));
    desk.wait(40);
    assert_eq!(desk.rect_of("Frame"), [5.0, 5.0, 40.0, 40.0]);

    desk.press("Right");
    write_elsewhere(&desk, SCENE);
    desk.press("Ctrl+S Enter");
    assert_eq!(desk.file(MAIN), SCENE);

    desk.press("Ctrl+S");
    desk.click("Overwrite");
    assert_eq!(desk.file(MAIN), nudged().replace("90, 90", "40, 40"));
}

#[test]
fn a_broken_scene_opens_on_its_error_is_never_written_and_opens_once_mended() {
    let broken: [(&[u8], _); 2] = [
        (
            b"(Name: \"A\",\n Txet: \"\")",
            "scenes/main.ron:2: no property Txet; did you mean Text?",
        ),
        (
            b"(Name: \"\xe9\")",
            "scenes/main.ron:1: this is not UTF-8 text",
        ),
    ];

    for (bytes, cause) in broken {
        let mut desk = ToolHarness::edit_in(folder_of(&[(MAIN, bytes)]), MAIN);
        assert!(desk.text_of("Cause").starts_with(cause));

        desk.click("Add Frame");
        desk.press("Right Ctrl+S");
        assert_eq!(std::fs::read(desk.folder.path().join(MAIN)).unwrap(), bytes);

        write_elsewhere(&desk, SCENE);
        desk.wait(40);
        assert!(!desk.shows("Cause") && desk.rect_of("Frame")[2] == 90.0);
    }
}

#[test]
fn a_prefab_that_would_hold_itself_is_not_saved() {
    let files: [(_, &[u8]); 2] = [
        ("prefabs/A.ron", b"(Size: (9, 9))"),
        ("prefabs/B.ron", b"(Prefab: \"A\")"),
    ];
    let mut desk = ToolHarness::edit_in(folder_of(&files), "prefabs/A.ron");

    desk.click("Add B");
    desk.press("Ctrl+S");
    assert!(desk.shows("It has not been saved"));
    assert_eq!(desk.file("prefabs/A.ron"), "(Size: (9, 9))");
}
