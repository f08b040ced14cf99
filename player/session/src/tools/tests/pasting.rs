//! The editor's clipboard, tags, attributes and 3D panels, and its work in a large file.

use super::*;

const MENU: &str = r#"(Name: "Menu", UIRoot: true, Children: [
  (Prefab: "TextButton", Name: "Play", Text: "Go", NextDown: "Quit", Children: [
    // A badge.
    (Name: "Badge"),
  ]),
  (Prefab: "TextButton", Name: "Quit", Position: (0, 90)),
])
"#;

#[test]
fn nodes_are_pasted_into_another_file_with_new_names_and_no_dead_links() {
    let other = "(Name: \"Hud\", UIRoot: true, Children: [\r\n  (Name: \"Play\"),\r\n])\r\n";
    let folder = folder_of(&[
        ("scenes/menu.ron", MENU.as_bytes()),
        (MAIN, other.as_bytes()),
    ]);
    let mut desk = ToolHarness::edit_in(folder, "scenes/menu.ron");

    desk.press("Ctrl+C");
    desk.in_tool("require('./editor/files').open('scenes/main.ron')");
    desk.press("Ctrl+V");

    let pasted = "  (Prefab: \"TextButton\", Name: \"Play2\", Text: \"Go\", Children: [\r\n    // A badge.\r\n    (Name: \"Badge\"),\r\n  ]),\r\n])";
    assert_eq!(desk.saved(), other.replace("])", pasted));

    desk.press("Ctrl+X");
    assert_eq!(desk.saved(), other);
}

#[test]
fn pasting_what_is_no_scene_says_so_and_changes_nothing() {
    let mut desk = ToolHarness::edit(MENU);
    desk.in_tool("require('@shell').Copy('(Txet: 1)')");
    desk.press("Ctrl+V");

    assert!(
        desk.shows(
            "The clipboard has no nodes that fit here: no property Txet; did you mean Text?"
        )
    );
    assert_eq!(desk.saved(), MENU);
}

#[test]
fn tags_and_attributes_are_added_changed_and_removed() {
    let scene = |fields| format!("(Prefab: \"Frame\", Size: (50, 50){fields})");
    let mut desk = ToolHarness::edit(&scene(""));

    for typed in ["Foe", "lives = 3", "spot = (1, 2)", "code = \"7\""] {
        desk.fill("Add a label", typed);
    }
    desk.fill("Attribute lives", "TRUE");
    assert_eq!(
        desk.saved(),
        scene(r#", Tags: ["Foe"], Attributes: {"lives": true, "spot": (1, 2), "code": "7"}"#)
    );

    for name in ["Tag Foe", "Remove code", "Remove spot", "Remove lives"] {
        desk.click(name);
    }
    assert_eq!(desk.saved(), scene(""));
}

#[test]
fn a_panel_comes_on_a_part_and_is_there_in_the_game() {
    let mut desk = ToolHarness::edit(MENU);
    desk.click("Add SurfaceGui");
    desk.click("Add TextLabel");

    let mut game = ToolHarness::play(folder_of(&[(MAIN, desk.saved().as_bytes())]));
    let names = "local label = World:FindFirstChild('TextLabel', true) return label.Parent.Name .. label.Parent.Parent.Name";
    assert_eq!(as_text(game.in_game(names)), "SurfaceGuiBoard");
}

#[test]
fn a_drag_in_a_large_file_changes_only_what_is_dragged() {
    let plates: String = (0..500)
        .map(|index| {
            format!(
                "(Prefab: \"Frame\", Name: \"P{index}\", Position: ({}, {}), Size: (20, 20)),\n",
                index % 25 * 40,
                index / 25 * 30
            )
        })
        .collect();
    let scene = format!("(UIRoot: true, Children: [\n{plates}])");
    let mut desk = ToolHarness::edit(&scene);

    let serial = |desk: &ToolHarness| desk.session.client.game.state().game.world.serial();
    let (before, from, to) = (
        serial(&desk),
        desk.on_canvas([50.0, 10.0]),
        desk.on_canvas([1150.0, 680.0]),
    );
    desk.drag(from, to);
    desk.press("Right Ctrl+Z");

    assert_eq!(serial(&desk), before, "entities were made");
    assert_eq!(desk.saved(), scene.replace("(40, 0)", "(1140, 670)"));
}
