//! The 2D world in the editor and the inspector.

use super::*;

/// Arm is turned a quarter and doubled, so Hand covers x 900 to 980 and y 300 to 420.
const WORLD: &str = r#"[
  (Prefab: "Sprite", Name: "Hero", Position: (200, 200), Size: (80, 40), Children: [
    (Prefab: "Hinge", Name: "Pin"),
  ]),
  (Prefab: "Sprite", Name: "Crate", Position: (500, 500), Size: (100, 100), Collider: "Box"),
  (Prefab: "Sprite", Name: "Arm", Position: (900, 200), Rotation: 90, Scale: 2, Children: [
    (Prefab: "Sprite", Name: "Hand", Position: (50, 0), Size: (60, 40), AnchorPoint: (0, 1)),
  ]),
]
"#;
const HERO: [f32; 2] = [200.0, 200.0];
const CRATE: [f32; 2] = [500.0, 500.0];
const HAND: [f32; 2] = [940.0, 360.0];

const LEVEL: &str = r#"(Prefab: "TileMap", Name: "Level", Map: "one.tmj", Children: [
  (Prefab: "Sprite", Name: "Sign", Position: (600, 400), Size: (80, 80)),
])
"#;

const RED: [u8; 4] = [255, 0, 0, 255];
const GREEN: [u8; 4] = [0, 255, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];

fn png_of(color: [u8; 4]) -> Vec<u8> {
    let mut bytes = std::io::Cursor::new(Vec::new());

    image::RgbaImage::from_pixel(100, 100, image::Rgba(color))
        .write_to(&mut bytes, image::ImageFormat::Png)
        .unwrap();
    bytes.into_inner()
}

/// A Tiled map of one solid row of three cells, each 100 pixels square.
fn map_of(cells: [u32; 3]) -> String {
    r#"{"orientation": "orthogonal", "width": 3, "height": 1, "tilewidth": 100, "tileheight": 100,
        "tilesets": [{"firstgid": 1, "name": "t", "image": "tile.png", "imagewidth": 100, "imageheight": 100,
            "tilewidth": 100, "tileheight": 100, "tilecount": 1, "columns": 1}],
        "layers": [{"type": "tilelayer", "name": "Ground", "width": 3, "height": 1, "data": CELLS,
            "properties": [{"name": "solid", "type": "bool", "value": true}]}]}"#
        .replace("CELLS", &format!("{cells:?}"))
}

fn shader_of(color: &str) -> String {
    format!("fn shade(pixel: Pixel) -> vec4f {{ return vec4f({color}, 1.0); }}")
}

fn with_level(scene: &str) -> TempDir {
    let (map, tile, shader) = (map_of([1, 1, 0]), png_of(RED), shader_of("0.0, 1.0, 0.0"));

    folder_of(&[
        (MAIN, scene.as_bytes()),
        ("one.tmj", map.as_bytes()),
        ("tile.png", &tile[..]),
        ("tint.wgsl", shader.as_bytes()),
    ])
}

fn inspect(scene: &str) -> ToolHarness {
    let mut desk = ToolHarness::play(with_level(scene));
    desk.press("F12");
    desk.wait(3);
    desk
}

/// Points are in the world.
impl ToolHarness {
    fn click_world(&mut self, point: [f32; 2]) {
        let point = self.on_canvas(point);
        self.click_at(point);
    }

    fn drag_world(&mut self, from: [f32; 2], to: [f32; 2]) {
        let (from, to) = (self.on_canvas(from), self.on_canvas(to));
        self.drag(from, to);
    }

    fn drag_handle(&mut self, name: &str, by: [f32; 2]) {
        let from = self.place_of(name);
        let travel = self.on_canvas(by) - self.on_canvas([0.0, 0.0]);
        self.drag(from, from + travel);
    }

    fn color_in_world(&mut self, point: [f32; 2]) -> [u8; 4] {
        let pixel = self.on_canvas(point);
        self.picture().get_pixel(pixel.x as u32, pixel.y as u32).0
    }

    fn save_elsewhere(&mut self, path: &str, bytes: &[u8]) {
        let path = GamePath::parse(path).unwrap();
        self.session.reload(vec![(path, Some(bytes.into()))]);
        self.wait(3);
    }

    /// The top left and bottom right corners of each collider's line, in the real window.
    fn collider_boxes(&mut self) -> Vec<[Vec2; 2]> {
        const LINES: &str = "game.Overlay:FindFirstChild('Collider lines', true):GetChildren()";

        let count = as_text(self.in_tool(&format!("return tostring(#{LINES})")));
        (1..=count.parse::<usize>().unwrap())
            .map(|index| {
                ["Min", "Max"].map(|corner| {
                    as_point(self.in_tool(&format!(
                        "return require('./space').boxRound({LINES}[{index}].Points).{corner}"
                    )))
                })
            })
            .collect()
    }
}

#[test]
fn the_palette_puts_each_thing_where_a_game_then_has_it() {
    let mut desk = ToolHarness::edit_in(folder_of(&[]), MAIN);
    let (from, to) = (desk.place_of("Add Sprite"), desk.on_canvas([300.0, 200.0]));

    desk.drag(from, to);
    for name in [
        "ParticleEmitter",
        "Hinge",
        "Camera2D",
        "TileMap",
        "Viewport",
    ] {
        desk.click(&format!("Add {name}"));
    }
    desk.saved();

    let mut game = ToolHarness::play(desk.stop());
    for (name, parent) in [
        ("Sprite", "World2D"),
        ("ParticleEmitter", "Sprite"),
        ("Hinge", "Sprite"),
        ("Camera2D", "Sprite"),
        ("TileMap", "World2D"),
    ] {
        let source = format!("return World2D:FindFirstChild({name:?}, true).Parent.Name");
        assert_eq!(as_text(game.in_game(&source)), parent, "{name}");
    }
    assert_eq!(
        as_point(game.in_game("return World2D:FindFirstChild('Sprite').Position")),
        Vec2::new(300.0, 200.0)
    );
    assert_eq!(
        as_text(game.in_game("return find('Viewport').Camera.Name")),
        "Camera2D"
    );
}

#[test]
fn a_joint_is_not_added_with_no_sprite_to_hold() {
    let mut desk = ToolHarness::edit(WORLD);

    desk.click("Add Rope");
    assert_eq!(desk.saved(), WORLD);
}

#[test]
fn a_click_finds_a_node_before_a_sprite_and_a_sprite_before_a_clear_container() {
    let hud = r#"(UIRoot: true, Children: [(Name: "Fill", Size: (1, 0, 1, 0), Children: [
        (Prefab: "TextButton", Name: "Go", Position: (400, 400), Size: (90, 90))])]),
        (Prefab: "Sprite", Name: "Crate""#;
    let mut desk = ToolHarness::edit(&WORLD.replace(r#"(Prefab: "Sprite", Name: "Crate""#, hud));

    for (point, name) in [
        ([470.0, 470.0], "Go"),
        ([530.0, 530.0], "Crate"),
        (HAND, "Hand"),
    ] {
        desk.click_world(point);
        assert_eq!(desk.text_of("Name 1"), name);
    }
}

#[test]
fn a_sprites_drag_snaps_to_a_sibling_and_is_one_step() {
    let mut desk = ToolHarness::edit(WORLD);

    desk.drag_world(HERO, [493.0, 133.0]);
    assert_eq!(desk.saved(), WORLD.replace("(200, 200)", "(490, 133)"));

    desk.press("Ctrl+Z");
    assert_eq!(desk.saved(), WORLD);
}

#[test]
fn under_a_turned_and_scaled_parent_a_sprite_follows_the_pointer_and_the_arrows() {
    let mut desk = ToolHarness::edit(WORLD);

    desk.drag_world(HAND, [840.0, 420.0]);
    assert_eq!(desk.saved(), WORLD.replace("(50, 0)", "(80, 50)"));

    desk.press("Right Shift+Down");
    assert_eq!(desk.saved(), WORLD.replace("(50, 0)", "(85, 49.5)"));
}

#[test]
fn a_handle_sizes_a_sprite_and_the_opposite_side_stays_whatever_its_anchor() {
    let mut desk = ToolHarness::edit(WORLD);

    desk.click_world(HERO);
    desk.drag_handle("Handle 1 1", [40.0, 20.0]);
    let grown = WORLD.replace("(200, 200), Size: (80, 40)", "(220, 210), Size: (120, 60)");
    assert_eq!(desk.saved(), grown);

    // Hand's left side, which holds its anchor, is at the top.
    desk.click_world(HAND);
    desk.drag_handle("Handle -1 0", [0.0, -40.0]);
    assert_eq!(
        desk.saved(),
        grown.replace("(50, 0), Size: (60, 40)", "(30, 0), Size: (80, 40)")
    );
}

#[test]
fn the_round_handle_turns_a_sprite_and_snaps_to_a_right_angle() {
    let mut desk = ToolHarness::edit(WORLD);
    desk.click_world(CRATE);

    let (from, to) = (desk.place_of("Turn"), desk.on_canvas([800.0, 510.0]));
    desk.drag(from, to);
    assert_eq!(
        desk.saved(),
        WORLD.replace(r#""Box""#, r#""Box", Rotation: 90"#)
    );
}

#[test]
fn a_group_is_grabbed_by_its_marker() {
    let mut desk = ToolHarness::edit(WORLD);
    let marker = desk.place_of("Marker");
    assert!(marker.abs_diff_eq(desk.on_canvas([900.0, 200.0]), 1.0));

    desk.drag_world([900.0, 200.0], [1000.0, 70.0]);
    assert_eq!(desk.saved(), WORLD.replace("(900, 200)", "(1000, 70)"));
}

#[test]
fn a_sprite_that_is_given_another_parent_looks_the_same() {
    let mut desk = ToolHarness::edit(WORLD);
    desk.click_world(CRATE);

    desk.in_tool("require('./editor/commands').move('3', 1)");
    desk.wait(1);
    assert_eq!(
        ["Position 1", "Position 2", "Rotation 1", "Scale 1"].map(|name| desk.text_of(name)),
        ["150", "200", "-90", "0.5"]
    );
}

#[test]
fn sprites_are_selected_by_a_band_and_duplicated_and_pasted() {
    let mut desk = ToolHarness::edit(WORLD);

    desk.drag_world([50.0, 50.0], [700.0, 700.0]);
    desk.press("Ctrl+D Ctrl+C Ctrl+V");

    let saved = desk.saved();
    for copy in [
        r#""Hero2", Position: (216, 216)"#,
        r#""Crate2", Position: (516, 516)"#,
        r#""Crate3", Position: (516, 516)"#,
    ] {
        assert!(saved.contains(copy), "{saved}");
    }
    assert!(!saved.contains("Arm2"), "{saved}");
}

#[test]
fn a_sprite_far_outside_the_window_is_brought_into_view_and_picked() {
    let mut desk = ToolHarness::edit(&WORLD.replace("(500, 500)", "(-9000, 4000)"));

    // With nothing selected, F shows the whole file.
    desk.press("F");
    desk.click_world([-9000.0, 4000.0]);
    assert_eq!(desk.text_of("Name 1"), "Crate");

    desk.press("F");
    let (place, middle) = (desk.on_canvas([-9000.0, 4000.0]), desk.place_of("Canvas"));
    assert!(place.abs_diff_eq(middle, 2.0), "{place} is not {middle}");
}

#[test]
fn a_levels_layers_are_not_the_files_and_a_click_on_one_selects_the_map() {
    let mut desk = ToolHarness::edit_in(with_level(LEVEL), MAIN);
    assert!(desk.shows("Sign") && !desk.shows("Ground"));

    desk.click_world([150.0, 50.0]);
    assert_eq!(desk.text_of("Name 1"), "Level");

    desk.click_world([600.0, 400.0]);
    desk.press("Right");
    assert_eq!(desk.saved(), LEVEL.replace("(600, 400)", "(601, 400)"));
}

#[test]
fn the_editor_outlines_a_collider_and_the_edge_of_a_row_of_tiles() {
    let level = ToolHarness::edit_in(with_level(LEVEL), MAIN);

    for (mut desk, corners) in [
        (ToolHarness::edit(WORLD), [[450.0, 450.0], [550.0, 550.0]]),
        (level, [[0.0, 0.0], [200.0, 100.0]]),
    ] {
        let boxes = desk.collider_boxes();
        assert_eq!(boxes.len(), 1);

        for (drawn, corner) in boxes[0].into_iter().zip(corners) {
            assert!(drawn.abs_diff_eq(desk.on_canvas(corner), 1.0), "{drawn}");
        }

        desk.click("Colliders");
        assert!(desk.collider_boxes().is_empty());
    }
}

#[test]
fn a_saved_map_sheet_or_shader_shows_at_once() {
    let scene = LEVEL.replace("(80, 80)", r#"(80, 80), Shader: "tint.wgsl""#);
    let mut desk = ToolHarness::edit_in(with_level(&scene), MAIN);
    let (third_cell, sign) = ([250.0, 50.0], [600.0, 400.0]);

    assert_ne!(desk.color_in_world(third_cell), RED);
    desk.save_elsewhere("one.tmj", map_of([1, 1, 1]).as_bytes());
    assert_eq!(desk.color_in_world(third_cell), RED);

    desk.save_elsewhere("tile.png", &png_of(BLUE));
    assert_eq!(desk.color_in_world(third_cell), BLUE);

    assert_eq!(desk.color_in_world(sign), GREEN);
    desk.save_elsewhere("tint.wgsl", shader_of("1.0, 0.0, 0.0").as_bytes());
    assert_eq!(desk.color_in_world(sign), RED);
}

#[test]
fn a_sprites_properties_are_typed_and_picked_in_its_own_terms() {
    let mut desk = ToolHarness::edit_in(with_level(WORLD), MAIN);
    desk.click_world(CRATE);

    desk.fill("Scale 1", "2 -1");
    desk.click("All properties");
    desk.fill("Search", "WorldPosition");
    desk.fill("WorldPosition 1", "640");
    desk.fill("Search", "Shader");
    desk.click("Shader picker");
    desk.click("tint.wgsl");

    assert_eq!(
        desk.saved(),
        WORLD
            .replace("(500, 500)", "(640, 500)")
            .replace(r#""Box""#, r#""Box", Scale: (2, -1), Shader: "tint.wgsl""#)
    );

    desk.fill("Search", "Text");
    assert!(!desk.shows("Text 1"));
}

#[test]
fn a_joints_other_is_a_name_that_follows_a_rename() {
    let mut desk = ToolHarness::edit(WORLD);
    desk.click("Pin");
    desk.fill("Other 1", "Crate");

    desk.click_world(CRATE);
    desk.fill("Name 1", "Post");
    assert_eq!(
        desk.saved(),
        WORLD
            .replace("Crate", "Post")
            .replace(r#""Pin""#, r#""Pin", Other: "Post""#)
    );
}

#[test]
fn both_tools_write_and_show_every_property_of_a_sprite_and_a_joint() {
    for mut desk in [ToolHarness::edit(WORLD), inspect(WORLD)] {
        let count = desk.in_tool(include_str!("sprite_properties.lua"));
        assert!(
            matches!(count, Some(Scalar::Number(written)) if written > 70.0),
            "{count:?}"
        );
    }
}

#[test]
fn after_random_edits_of_sprites_undoing_gives_the_first_bytes() {
    let first = WORLD.replacen('[', &format!("[\n{},", LEVEL.trim_end()), 1);

    for seed in marquee_chance::rounds(3) {
        let mut desk = ToolHarness::edit_in(with_level(&first), MAIN);
        desk.in_tool(&format!(
            "math.randomseed({seed}) {}",
            include_str!("random_sprite_edits.lua")
        ));
        desk.wait(2);
        desk.saved();

        desk.in_tool(
            "local document = require('./editor/document') for _ = 1, 99 do document.undo() end",
        );
        assert_eq!(desk.saved(), first, "seed {seed}");
    }
}

#[test]
fn the_inspector_picks_a_sprite_outlines_it_and_changes_it() {
    let mut desk = inspect(WORLD);
    assert!(desk.shows("World2D"));

    desk.click("Pick");
    desk.click_at(CRATE.into());
    assert_eq!(desk.text_of("Summary"), "Sprite, the server's");
    assert_eq!(
        as_point(desk.in_tool("return game.Overlay:FindFirstChild('Chosen', true).Points[1]")),
        Vec2::splat(450.0)
    );

    desk.fill("Search", "Color");
    desk.fill("Color 1", "#0000ff");
    assert_eq!(desk.picture().get_pixel(500, 500).0, BLUE);

    desk.fill("Search", "IsOnFloor");
    desk.click("IsOnFloor 1");
    assert_eq!(desk.text_of("IsOnFloor 1"), "false");
}

#[test]
fn the_inspectors_pick_goes_through_one_sprite_to_the_next() {
    let mut desk = inspect(&WORLD.replace("(200, 200)", "(500, 500)"));

    desk.click("Pick");
    desk.send(InputEvent::PointerMoved(CRATE.into()));
    desk.press("MouseRight MouseLeft");
    desk.wait(3);
    assert_eq!(desk.text_of("Name 1"), "Hero");
}

#[test]
fn the_inspectors_colliders_keep_up_with_the_camera() {
    let mut desk = inspect(WORLD);
    assert!(desk.collider_boxes().is_empty());

    desk.click("Colliders");
    assert_eq!(
        desk.collider_boxes(),
        [[Vec2::splat(450.0), Vec2::splat(550.0)]]
    );

    // The view's centre is at (640, 360) in the window.
    desk.in_game("World2D.Camera.Position = Vector2.new(500, 500)");
    desk.wait(2);
    assert_eq!(
        desk.collider_boxes(),
        [[Vec2::new(590.0, 310.0), Vec2::new(690.0, 410.0)]]
    );
}
