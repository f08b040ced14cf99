use marquee_world::Property;

use super::*;

const HUD: &str = r##"// The HUD.
(Name: "Hud", UIRoot: true, Children: [
  // Top left.
  (Prefab: "Frame", Name: "A", Position: (0, 100, 0, /* down */ 100), Size: (200, 100)), // A plate.
  (
    Prefab: "Frame",
    Name: "B",
    Position: (600, 400),
    Size: (0, 300, 0, 200.0),
  ),
])
"##;

#[test]
fn a_menu_that_is_built_and_saved_runs_as_a_game() {
    let script = "self.Activated:Connect(function() Window.Title = self.Text .. ' in ' .. self.Parent.Name end)";
    let mut desk = ToolHarness::edit_in(folder_of(&[("play.client.lua", script.as_bytes())]), MAIN);

    for (chip, place) in [
        ("Add Frame", [640.0, 360.0]),
        ("Add TextButton", [640.0, 400.0]),
    ] {
        let (from, to) = (desk.place_of(chip), desk.on_canvas(place));
        desk.drag(from, to);
    }
    desk.fill("Text 1", "Play");
    desk.click("Script 1");
    desk.press("Down Enter");
    desk.saved();

    let mut game = ToolHarness::play(desk.stop());
    game.click_at(Vec2::new(640.0, 400.0));
    assert_eq!(&*game.session.client.window().title, "Play in Frame");
}

#[test]
fn the_first_node_with_a_rect_is_nudged_and_only_its_numbers_change() {
    let mut desk = ToolHarness::edit(HUD);

    desk.press("Right Right Shift+Up");
    assert_eq!(
        desk.saved(),
        HUD.replace("100, 0, /* down */ 100", "102, 0, /* down */ 90")
    );

    desk.press("Ctrl+Z Ctrl+Z Ctrl+Z Ctrl+Z Ctrl+Shift+Z");
    assert_eq!(
        desk.saved(),
        HUD.replace("(0, 100, 0, /*", "(0, 101, 0, /*")
    );
}

#[test]
fn a_drag_snaps_to_a_sibling_and_is_one_step() {
    let mut desk = ToolHarness::edit(HUD);
    let (from, to) = (
        desk.on_canvas([700.0, 450.0]),
        desk.on_canvas([204.0, 283.0]),
    );

    desk.drag(from, to);
    assert_eq!(desk.saved(), HUD.replace("(600, 400)", "(100, 233)"));

    desk.press("Ctrl+Z");
    assert_eq!(desk.saved(), HUD);
}

#[test]
fn a_handle_resizes_and_the_opposite_corner_stays() {
    let mut desk = ToolHarness::edit(HUD);
    desk.click("Anchor centre");

    let from = desk.place_of("Handle -1 -1");
    let travel = desk.on_canvas([0.0, 0.0]) - desk.on_canvas([40.0, 60.0]);
    desk.drag(from, from + travel);
    assert_eq!(desk.rect_of("A"), [60.0, 40.0, 240.0, 160.0]);
}

#[test]
fn no_anchor_moves_the_node_and_each_holds_at_another_size() {
    let mut desk = ToolHarness::edit(HUD);

    for (button, at_1080p) in [
        ("Anchor bottom right", [740.0, 460.0, 200.0, 100.0]),
        ("Anchor top", [420.0, 100.0, 200.0, 100.0]),
        ("Stretch across", [100.0, 100.0, 840.0, 100.0]),
        ("Stretch down", [100.0, 100.0, 840.0, 460.0]),
        ("Anchor top left", [100.0, 100.0, 200.0, 100.0]),
    ] {
        desk.click(button);
        assert_eq!(desk.rect_of("A"), [100.0, 100.0, 200.0, 100.0], "{button}");

        desk.click("Preview");
        desk.press("Down Enter");
        assert_eq!(desk.rect_of("A"), at_1080p, "{button}");
        desk.click("Preview");
        desk.press("Up Enter");
    }
}

#[test]
fn several_are_selected_by_a_band_and_moved_duplicated_and_deleted_together() {
    let mut desk = ToolHarness::edit(HUD);
    let (from, to) = (
        desk.on_canvas([50.0, 50.0]),
        desk.on_canvas([1000.0, 700.0]),
    );
    desk.drag(from, to);

    desk.press("Down Ctrl+D");
    assert_eq!(
        [
            desk.rect_of("A")[1],
            desk.rect_of("A2")[1],
            desk.rect_of("B2")[1]
        ],
        [101.0, 117.0, 417.0]
    );

    desk.press("Delete Ctrl+Z Ctrl+Z Ctrl+Z");
    assert_eq!(desk.saved(), HUD);
}

#[test]
fn a_macs_command_key_adds_to_the_selection() {
    let mut desk = ToolHarness::edit(HUD);
    let second = desk.on_canvas([700.0, 450.0]);

    desk.send(InputEvent::PointerMoved(second));
    desk.press("Super+MouseLeft");
    desk.press("Down");
    assert_eq!([desk.rect_of("A")[1], desk.rect_of("B")[1]], [101.0, 401.0]);
}

#[test]
fn a_node_that_is_dragged_into_another_keeps_its_place_and_its_comments() {
    let mut desk = ToolHarness::edit(HUD);
    let rows = "local tree = find('Hierarchy') return tree:ToWindow(Vector2.new(100, 36))";
    let first = as_point(desk.in_tool(rows));
    desk.drag(first, first + Vec2::Y * 24.0);

    let expected = r##"// The HUD.
(Name: "Hud", UIRoot: true, Children: [
  (
    Prefab: "Frame",
    Name: "B",
    Position: (600, 400),
    Size: (0, 300, 0, 200.0),
    Children: [
      // Top left.
      (Prefab: "Frame", Name: "A", Position: (0, -500, 0, /* down */ -300), Size: (200, 100)), // A plate.
    ],
  ),
])
"##;
    assert_eq!(desk.saved(), expected);
}

#[test]
fn shift_selects_a_run_of_siblings_in_the_hierarchy() {
    let mut desk =
        ToolHarness::edit(r#"[(Name: "A", Size: (1, 1)), (Name: "B"), (Name: "C"), (Name: "D")]"#);

    desk.send(InputEvent::Down(Button::named("Shift").unwrap()));
    desk.click("C");
    desk.send(InputEvent::Up(Button::named("Shift").unwrap()));
    desk.press("Delete");
    assert_eq!(desk.saved(), r#"[(Name: "D")]"#);
}

#[test]
fn links_follow_a_new_name_and_go_with_their_target() {
    let scene = r#"[(Prefab: "TextButton", Name: "One"), (Prefab: "TextButton", Name: "Two", NextUp: "One")]"#;
    let mut desk = ToolHarness::edit(scene);

    desk.fill("Name 1", "Un \"é\"");
    assert_eq!(desk.saved(), scene.replace("One", "Un \\\"é\\\""));

    desk.press("Delete");
    assert_eq!(desk.saved(), r#"[(Prefab: "TextButton", Name: "Two")]"#);
}

#[test]
fn a_size_is_typed_as_a_length_or_a_mode() {
    let scene = r#"(Prefab: "TextButton", Text: "Go")"#;
    let mut desk = ToolHarness::edit(scene);
    assert_eq!(
        [desk.text_of("Size 1"), desk.text_of("Size 2")],
        ["fit", "fit"]
    );

    desk.fill("Size 1", "50% - 8");
    assert_eq!(
        desk.saved(),
        r#"(Prefab: "TextButton", Text: "Go", Size: (0.5, -8, 0, 0), SizeModeY: "Fit")"#
    );

    desk.fill("Size 1", " Grow");
    assert_eq!(desk.text_of("Size 1"), "grow");
    desk.press("Ctrl+Z Ctrl+Z");
    assert_eq!(desk.saved(), scene);
}

#[test]
fn each_of_several_nodes_keeps_what_was_not_typed_and_its_comments() {
    let scene = r#"[
  (Name: "A", Position: (1, /* high */ 2), Scripts: [
    "a.client.lua", // Rings.
    "b.client.lua", // Opens.
  ]),
  (Name: "B", Position: (3, 4), Scripts: ["b.client.lua", "a.client.lua"]),
]"#;
    let files = [
        (MAIN, scene.as_bytes()),
        ("a.client.lua", b""),
        ("b.client.lua", b""),
    ];
    let mut desk = ToolHarness::edit_in(folder_of(&files), MAIN);
    desk.in_tool("require('./editor/document').select('2', true)");

    desk.fill("Position 1", "50%");
    desk.click("Script 1");
    desk.press("Up Enter");

    let expected = r#"[
  (Name: "A", Position: (0.5, 0, /* high */ 0, 2), Scripts: [
    // Rings.
    "b.client.lua", // Opens.
  ]),
  (Name: "B", Position: (0.5, 0, 0, 4), Scripts: ["a.client.lua"]),
]"#;
    assert_eq!(desk.saved(), expected);
}

#[test]
fn a_hidden_node_is_nudged_renamed_and_spared_ambiguous_numbers() {
    let mut desk = ToolHarness::edit(r#"(Name: "Old", Position: (1, 2), Visible: false)"#);

    desk.press("Right F2");
    desk.send(InputEvent::Typed("New".into()));
    desk.press("Enter");
    for ambiguous in ["1,000", "10 20"] {
        desk.fill("Position 1", ambiguous);
    }
    assert_eq!(
        desk.saved(),
        r#"(Name: "New", Position: (2, 2), Visible: false)"#
    );
}

#[test]
fn hundreds_of_nodes_are_duplicated_moved_and_deleted_at_once() {
    let line = |name: usize| format!("  (Name: \"N{name}\", Size: (5, 5)),\n");
    let scene = format!("[\n{}]", (1..=400).map(line).collect::<String>());
    let mut desk = ToolHarness::edit(&scene);

    desk.in_tool(
        "local all = {} for index = 1, 400 do all[index] = tostring(index) end
        require('./editor/document').selection:set(all)",
    );
    desk.press("Ctrl+D");
    assert_eq!(desk.saved().lines().count(), 802);

    desk.press("Ctrl+Up Delete");
    assert_eq!(desk.saved(), scene);
}

#[test]
fn a_colours_box_follows_an_undo() {
    let mut desk = ToolHarness::edit(r##"(BackgroundColor3: "#102030", Size: (9, 9))"##);
    desk.click("All properties");
    desk.fill("BackgroundColor3 1", "#ff0000");
    assert_eq!(desk.text_of("BackgroundColor3 1"), "#ff0000");

    desk.press("Ctrl+Z");
    assert_eq!(desk.text_of("BackgroundColor3 1"), "#102030");
}

#[test]
fn a_value_that_is_refused_changes_nothing_and_says_why() {
    let mut desk = ToolHarness::edit(HUD);
    desk.click("All properties");
    desk.fill("Search", "textsize");
    desk.fill("TextSize 1", "9000");

    assert!(desk.shows("TextSize takes a number from 1 to 512, got 9000"));
    assert_eq!(
        (desk.text_of("TextSize 1"), desk.saved()),
        ("14".into(), HUD.into())
    );
}

#[test]
fn an_image_and_a_cell_of_its_sheet_are_picked_by_their_pictures() {
    let coin = include_bytes!("../../../../../examples/sprites/assets/coin.png");
    let files: [(_, &[u8]); 3] = [
        ("assets/coin.png", coin),
        ("game.toml", b"[sheets]\n\"assets/coin.png\" = [4, 1]"),
        (MAIN, b"(Prefab: \"ImageLabel\", Size: (64, 64))"),
    ];
    let mut desk = ToolHarness::edit_in(folder_of(&files), MAIN);

    desk.click("Image picker");
    desk.click("assets/coin.png");
    desk.click("Cell 2");
    assert_eq!(
        desk.saved(),
        r#"(Prefab: "ImageLabel", Size: (64, 64), Image: "assets/coin.png", Cell: 2)"#
    );
}

#[test]
fn the_canvas_has_the_games_styles_and_prefabs_and_runs_none_of_its_scripts() {
    let files: [(_, &[u8]); 4] = [
        ("styles.ron", b"{\"TextButton\": (Size: (300, 90))}"),
        (
            "prefabs/Card.ron",
            b"(Prefab: \"TextButton\", Scripts: [\"a.client.lua\"], Children: [(Name: \"Inner\")])",
        ),
        ("a.client.lua", b"error('it ran')"),
        ("a.server.lua", b"error('it ran')"),
    ];
    let mut desk = ToolHarness::edit_in(folder_of(&files), MAIN);

    desk.click("Add Card");
    assert_eq!(desk.rect_of("Card"), [490.0, 315.0, 300.0, 90.0]);
    assert_eq!(desk.session.error_count(), 0);
    assert_eq!(
        desk.in_tool("return find('Save').AbsoluteSize.Y"),
        Some(Scalar::Number(26.0))
    );
}

/// One line for each of the game's nodes, listing its effective properties.
fn describe(desk: &ToolHarness) -> Vec<String> {
    let state = desk.session.client.game.state();
    let world = &state.game.world;

    let line = |entity| {
        let values = Property::ALL
            .iter()
            .map(|&property| match world.stored(entity, property) {
                Some(marquee_world::Value::Link(link)) => {
                    format!("{:?}", world.follow(link).map(|to| world.name(to)))
                }
                value => format!("{value:?}"),
            });
        format!(
            "{} {}",
            world.ancestors(entity).count(),
            values.collect::<String>()
        )
    };
    let tops = [world.screen(), world.overlay()].into_iter();
    tops.flat_map(|top| world.subtree(top)).map(line).collect()
}

const ODD: &str = "#![enable(implicit_some)]\r\n[ /* c1 /* nested ] */ */\r\n\t{\"Name\": \"Map\", \"Size\": (50, 50)}, // c2 (\r\n\t\
    Frame(Prefab: \"Frame\", Text: r#\"a \"raw\" ), \r\n  text\"#, Size: (1e2, 0x40) /* c3 */ , Children: [(), (Name: 'x' // c4\r\n\t)]),\
    (Prefab: \"TextButton\", Name: \"Ünï\", NextUp: \"Map\", Text: \"// \\\" no comment\") ]";

#[test]
fn after_random_edits_the_file_loads_as_shown_and_undoing_gives_the_first_bytes() {
    for (seed, first) in marquee_chance::rounds(9).zip(
        [HUD, ODD, "(Prefab:\"TextLabel\",Text:1)"]
            .into_iter()
            .cycle(),
    ) {
        let mut desk = ToolHarness::edit(first);
        desk.in_tool(&format!(
            "math.randomseed({seed}) {}",
            include_str!("random_edits.lua")
        ));
        desk.wait(2);

        let saved = desk.saved();
        assert_ne!(saved, first);
        assert_eq!(
            describe(&ToolHarness::play(folder_of(&[(MAIN, saved.as_bytes())]))),
            describe(&desk),
            "{saved}"
        );

        desk.in_tool(
            "local document = require('./editor/document') for _ = 1, 99 do document.undo() end",
        );
        assert_eq!(desk.saved(), first, "seed {seed}");
    }
}

#[test]
fn a_3d_part_is_edited_by_its_own_properties() {
    let scene = |y| format!("(Name: \"Crate\", Position: (1, {y}, 3), Size: (2, 2, 2))");
    let mut desk = ToolHarness::edit(&scene(2));

    desk.click("Crate");
    desk.fill("Search", "position");
    desk.fill("Position 2", "7");
    assert_eq!(desk.saved(), scene(7));
}
