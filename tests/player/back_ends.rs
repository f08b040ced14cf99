//! The picture tests again, on OpenGL and on the pipelines that real GPUs take.

use crate::process::{NO_OPENGL, NO_VULKAN, ends_with, game, player, project};

/// Each suite, and the filter that picks a file of cases which look at pixels.
const PICTURE_TESTS: &[(&str, &str)] = &[
    ("tests/api", "drawing.test"),
    ("tests/api", "effects.test"),
    ("tests/api", "images.test"),
    ("tests/api", "look/"),
    ("tests/api", "controls.test"),
    ("tests/api", "meshes.test"),
    ("tests/api", "panels.test"),
    ("tests/stdlib", "shapes.test"),
    ("tests/text", ""),
    ("examples/gallery", ""),
];

fn assert_pictures_pass(environment: &[(&str, &str)]) {
    for (suite, filter) in PICTURE_TESTS {
        let mut command = player(&project().join(suite), &format!("test . {filter}"));
        ends_with(0, command.envs(environment.iter().copied()));
    }
}

#[test]
fn opengl_passes_the_picture_tests() {
    assert_pictures_pass(&[("WGPU_BACKEND", "gl")]);
}

#[test]
fn the_pipelines_of_real_gpus_pass_the_picture_tests() {
    assert_pictures_pass(&[("MARQUEE_GPU", "hardware")]);
}

#[test]
fn opengl_is_used_when_it_is_asked_for_or_there_is_no_vulkan() {
    let folder = game(&[("a.client.lua", "")]);
    let screenshot = || player(&folder, "screenshot . out.png");

    ends_with(0, screenshot().envs(NO_VULKAN));
    ends_with(0, screenshot().envs(NO_OPENGL));
    ends_with(1, screenshot().envs(NO_OPENGL).env("WGPU_BACKEND", "gl"));
}
