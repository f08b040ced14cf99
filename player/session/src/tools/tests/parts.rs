//! The 3D world in the editor.

use glam::{Quat, Vec3};

use super::*;

/// Cart is turned a quarter, so its X is the world's -Z, and Mast stands at (4, 3, -1).
const YARD: &str = r#"[
  (Name: "Floor", Position: (0, -0.5, 0), Size: (20, 1, 20)),
  (Name: "Crate", Position: (-4, 1, 4), Size: (2, 2, 2)),
  (Prefab: "Group", Name: "Cart", Position: (4, 0, 0), Orientation: (0, 90, 0), Children: [
    (Name: "Bed", Position: (0, 1, 0), Size: (4, 2, 2)),
    (Name: "Mast", Position: (1, 3, 0), Size: (1, 2, 1)),
  ]),
  (Prefab: "PointLight", Name: "Lamp", Position: (-4, 3, -4), Range: 3),
  (Name: "Screen", UIRoot: true, Children: [
    (Prefab: "Frame", Name: "Card", Position: (400, 200), Size: (480, 320)),
  ]),
]
"#;

fn open_yard() -> ToolHarness {
    let mut desk = ToolHarness::edit(YARD);
    desk.wait(3);
    desk
}

/// The yard's text, with the first of each pair replaced by the second.
fn yard_with(changes: &[(&str, &str)]) -> String {
    changes
        .iter()
        .fold(YARD.into(), |text: String, (old, new)| {
            text.replace(old, new)
        })
}

fn assert_saves(desk: &mut ToolHarness, piece: &str) {
    let saved = desk.saved();
    assert!(saved.contains(piece), "{piece} is not in {saved}");
}

fn vector_from(desk: &mut ToolHarness, expression: &str) -> Vec3 {
    match desk.in_tool(&format!("return {expression}")) {
        Some(Scalar::Vector(vector)) => vector,
        other => panic!("expected a vector, got {other:?}"),
    }
}

/// Converts a point from the world to the editor's window.
fn project(desk: &mut ToolHarness, [x, y, z]: [f32; 3]) -> Vec2 {
    as_point(desk.in_tool(&format!(
        "return require('@shell').Project(Vector3.new({x}, {y}, {z}))"
    )))
}

fn eye(desk: &mut ToolHarness) -> Vec3 {
    vector_from(desk, "(require('@shell').Ray(Vector2.new(640, 360)))")
}

fn selected(desk: &mut ToolHarness) -> String {
    as_text(desk.in_tool(
        "local names = {}
        for index, node in require('./editor/document').selected() do
            names[index] = node.name
        end
        return table.concat(names, ' ')",
    ))
}

fn hold(desk: &mut ToolHarness, button: &str) {
    desk.send(InputEvent::Down(Button::named(button).unwrap()));
}

fn release(desk: &mut ToolHarness, button: &str) {
    desk.send(InputEvent::Up(Button::named(button).unwrap()));
}

fn pick(desk: &mut ToolHarness, point: [f32; 3]) {
    let point = project(desk, point);
    desk.click_at(point);
}

/// Drags from a place in the window to a point of the world.
fn drag_to(desk: &mut ToolHarness, from: Vec2, to: [f32; 3]) {
    let to = project(desk, to);
    desk.drag(from, to);
}

fn drop_on(desk: &mut ToolHarness, entry: &str, point: [f32; 3]) {
    let from = desk.place_of(&format!("Add {entry}"));
    drag_to(desk, from, point);
}

/// Drags a handle to where `moved` takes its place in the world.
fn carry(desk: &mut ToolHarness, handle: &str, moved: impl Fn(Vec3) -> Vec3) {
    let from = desk.place_of(handle);
    let spot = vector_from(
        desk,
        &format!("require('./editor/world3d/gizmo').at(centre({handle:?})).spot"),
    );

    drag_to(desk, from, moved(spot).into());
}

fn pull(desk: &mut ToolHarness, handle: &str, by: [f32; 3]) {
    carry(desk, handle, |spot| spot + Vec3::from(by));
}

fn turn(desk: &mut ToolHarness, handle: &str, pivot: [f32; 3], axis: Vec3, degrees: f32) {
    let (pivot, rotation) = (
        Vec3::from(pivot),
        Quat::from_axis_angle(axis, degrees.to_radians()),
    );
    carry(desk, handle, |spot| pivot + rotation * (spot - pivot));
}

#[test]
fn the_right_button_looks_without_opening_the_menu_and_keys_fly() {
    let mut desk = open_yard();

    // The camera starts 30 degrees left of -Z, and turns a quarter of a degree for each pixel.
    desk.send(InputEvent::PointerMoved(Vec2::new(600.0, 300.0)));
    hold(&mut desk, "MouseRight");
    desk.send(InputEvent::PointerMoved(Vec2::new(720.0, 300.0)));
    desk.wait(2);

    let before = eye(&mut desk);
    hold(&mut desk, "W");
    desk.wait(30);
    release(&mut desk, "W");
    release(&mut desk, "MouseRight");
    desk.wait(2);

    let flown = eye(&mut desk) - before;
    assert!(flown.x.abs() < 0.01 && flown.z < -3.0, "flew {flown}");
    assert!(!desk.shows("Paste"));
}

#[test]
fn f_centres_the_selection_and_orbiting_keeps_it_there() {
    let mut desk = open_yard();

    desk.click("Crate");
    desk.press("F");
    let (middle, before) = (desk.place_of("Stage"), eye(&mut desk));

    desk.send(InputEvent::PointerMoved(Vec2::new(600.0, 300.0)));
    hold(&mut desk, "MouseMiddle");
    desk.send(InputEvent::PointerMoved(Vec2::new(800.0, 340.0)));
    desk.wait(2);
    release(&mut desk, "MouseMiddle");

    assert!(eye(&mut desk).distance(before) > 1.0);
    assert!(project(&mut desk, [-4.0, 1.0, 4.0]).distance(middle) < 0.5);
}

#[test]
fn an_arrow_moves_a_part_by_whole_steps_and_one_undo_takes_it_back() {
    let mut desk = open_yard();

    pick(&mut desk, [-4.0, 2.0, 4.0]);
    pull(&mut desk, "Move X", [2.1, 0.0, 0.0]);
    assert_eq!(
        desk.saved(),
        yard_with(&[("Position: (-4, 1, 4)", "Position: (-2, 1, 4)")])
    );

    desk.press("Ctrl+Z");
    assert_eq!(desk.saved(), YARD);
}

#[test]
fn ctrl_drags_freely() {
    let mut desk = open_yard();

    desk.click("Crate");
    hold(&mut desk, "Ctrl");
    pull(&mut desk, "Move Y", [0.0, 1.23, 0.0]);
    release(&mut desk, "Ctrl");
    assert_eq!(
        desk.saved(),
        yard_with(&[("Position: (-4, 1, 4)", "Position: (-4, 2.23, 4)")])
    );
}

#[test]
fn a_click_takes_a_group_and_the_next_goes_into_it() {
    let mut desk = open_yard();

    pick(&mut desk, [4.0, 4.0, -1.0]);
    assert_eq!(selected(&mut desk), "Cart");

    pick(&mut desk, [4.0, 4.0, -1.0]);
    assert_eq!(selected(&mut desk), "Mast");

    desk.press("Escape");
    assert_eq!(selected(&mut desk), "Cart");

    hold(&mut desk, "Shift");
    pick(&mut desk, [-4.0, 2.0, 4.0]);
    pick(&mut desk, [-4.0, 3.0, -4.0]);
    release(&mut desk, "Shift");
    assert_eq!(selected(&mut desk), "Cart Crate Lamp");
}

#[test]
fn a_part_in_a_turned_group_moves_along_the_axes_of_the_world_or_its_own() {
    let mut desk = open_yard();

    desk.click("Mast");
    pull(&mut desk, "Move X", [2.0, 0.0, 0.0]);
    assert_eq!(desk.saved(), yard_with(&[("(1, 3, 0)", "(1, 3, 2)")]));

    desk.press("L");
    pull(&mut desk, "Move X", [0.0, 0.0, -1.0]);
    assert_eq!(desk.saved(), yard_with(&[("(1, 3, 0)", "(2, 3, 2)")]));
}

#[test]
fn a_ring_turns_a_part_in_a_turned_group_about_an_axis_of_the_world() {
    let mut desk = open_yard();

    desk.click("Mast");
    desk.press("2");
    turn(&mut desk, "Turn Z", [4.0, 3.0, -1.0], Vec3::Z, 32.0);
    assert_eq!(
        desk.saved(),
        yard_with(&[(
            "Size: (1, 2, 1)",
            "Size: (1, 2, 1), Orientation: (-30, 0, 0)"
        )])
    );
}

#[test]
fn several_parts_turn_about_their_middle() {
    let mut desk = open_yard();

    desk.click("Crate");
    hold(&mut desk, "Ctrl");
    desk.click("Lamp");
    release(&mut desk, "Ctrl");
    desk.press("2");
    turn(&mut desk, "Turn Y", [-4.0, 1.5, 0.5], Vec3::Y, 90.0);
    assert_eq!(
        desk.saved(),
        yard_with(&[
            (
                "(-4, 1, 4), Size: (2, 2, 2)",
                "(-0.5, 1, 0.5), Size: (2, 2, 2), Orientation: (0, 90, 0)"
            ),
            (
                "(-4, 3, -4), Range: 3",
                "(-8.5, 3, 0.5), Range: 3, Orientation: (0, 90, 0)"
            )
        ])
    );
}

#[test]
fn a_knob_moves_one_face_and_leaves_the_opposite_one() {
    let mut desk = open_yard();

    desk.click("Bed");
    desk.press("3");
    pull(&mut desk, "Size -X", [0.0, 0.0, 2.0]);
    assert_eq!(
        desk.saved(),
        yard_with(&[("(0, 1, 0), Size: (4, 2, 2)", "(-1, 1, 0), Size: (6, 2, 2)")])
    );
}

#[test]
fn a_knob_scales_all_that_is_in_a_group_and_sets_the_range_of_a_light() {
    let mut desk = open_yard();

    desk.click("Cart");
    desk.press("3");
    pull(&mut desk, "Size +Y", [0.0, 2.0, 0.0]);
    desk.click("Lamp");
    pull(&mut desk, "Size +X", [2.0, 0.0, 0.0]);
    assert_eq!(
        desk.saved(),
        yard_with(&[
            ("(0, 1, 0), Size: (4, 2, 2)", "(0, 1.5, 0), Size: (6, 3, 3)"),
            (
                "(1, 3, 0), Size: (1, 2, 1)",
                "(1.5, 4.5, 0), Size: (1.5, 3, 1.5)"
            ),
            ("Range: 3", "Range: 5")
        ])
    );
}

#[test]
fn a_selected_part_slides_over_what_is_behind_it() {
    let mut desk = open_yard();

    desk.click("Crate");
    desk.press("2");
    let from = project(&mut desk, [-3.3, 0.01, 5.0]);
    drag_to(&mut desk, from, [4.7, 2.0, 1.5]);
    assert_eq!(
        desk.saved(),
        yard_with(&[("Position: (-4, 1, 4)", "Position: (4, 3, 0.5)")])
    );
}

#[test]
fn keys_nudge_by_a_step_and_end_drops_to_the_floor() {
    let mut desk = open_yard();

    desk.click("Crate");
    desk.press("Right Up PageUp");
    assert_eq!(
        desk.saved(),
        yard_with(&[("Position: (-4, 1, 4)", "Position: (-3.5, 1.5, 3.5)")])
    );

    desk.press("End");
    assert_eq!(
        desk.saved(),
        yard_with(&[("Position: (-4, 1, 4)", "Position: (-3.5, 1, 3.5)")])
    );
}

#[test]
fn the_palette_drops_things_on_the_surface_under_the_pointer() {
    let mut desk = open_yard();

    drop_on(&mut desk, "Wedge", [-4.0, 2.0, 4.0]);
    drop_on(&mut desk, "PointLight", [0.0, 0.0, 6.0]);
    drop_on(&mut desk, "Hinge", [4.0, 2.0, 1.0]);
    assert_saves(&mut desk, r#"Shape: "Wedge", Position: (-4, 2.5, 4)"#);
    assert_saves(&mut desk, r#"Name: "PointLight", Position: (0, 1, 6)"#);
    assert_saves(&mut desk, r#"Name: "Hinge", Anchor: (-1, 1, 0)"#);
}

#[test]
fn grouping_and_ungrouping_leave_parts_where_they_are() {
    let mut desk = open_yard();

    desk.click("Crate");
    desk.press("Ctrl+G");
    assert_saves(&mut desk, r#"Name: "Group", Position: (-4, 0, 4)"#);
    assert_saves(&mut desk, r#"Name: "Crate", Position: (0, 1, 0)"#);

    desk.press("Ctrl+Z");
    assert_eq!(desk.saved(), YARD);

    desk.click("Cart");
    desk.press("Ctrl+Shift+G");
    assert_saves(
        &mut desk,
        r#""Mast", Position: (4, 3, -1), Size: (1, 2, 1), Orientation: (0, 90, 0)"#,
    );
    assert_eq!(selected(&mut desk), "Bed Mast");
}

#[test]
fn a_pasted_part_stays_out_of_the_ui() {
    let mut desk = open_yard();

    desk.click("Crate");
    desk.press("Ctrl+C Escape Ctrl+V");
    assert_saves(
        &mut desk,
        "  ]),\n  (Name: \"Crate2\", Position: (-4, 1, 4), Size: (2, 2, 2)),\n]",
    );
}

#[test]
fn the_view_follows_the_selection_between_the_ui_and_the_parts() {
    let mut desk = open_yard();

    desk.click("Card");
    desk.press("Right");
    desk.click("Crate");
    desk.press("Right");
    assert_eq!(
        desk.saved(),
        yard_with(&[
            ("(400, 200)", "(401, 200)"),
            ("Position: (-4, 1, 4)", "Position: (-3.5, 1, 4)")
        ])
    );
}

#[test]
fn a_level_in_one_group_opens_whole_and_a_bare_ground_does_not() {
    let distance_with = |wide: &str| {
        let mut desk = ToolHarness::edit(&format!(
            r#"[{wide}, (Name: "Crate", Position: (0, 1, 0), Size: (1, 1, 1))]"#
        ));
        desk.wait(3);
        eye(&mut desk).length()
    };
    let floor = r#"(Name: "Floor", Position: (0, -0.5, 0), Size: (100, 1, 100))"#;

    assert!(distance_with(floor) < 20.0);
    assert!(distance_with(&format!(r#"(Prefab: "Group", Children: [{floor}])"#)) > 50.0);
}
