//! Tests of the manual's code samples.
//! Each starts with its file's name, and a page's samples form one game.

use std::path::Path;

use crate::process::{ends_with, game, player, project};

/// The art that a page's samples may use, if the page names this folder.
const ART: [&str; 2] = ["examples/world2d/assets", "examples/world3d/assets"];

fn samples(page: &str) -> Vec<(&str, &str)> {
    let blocks = page
        .split("```")
        .skip(1)
        .step_by(2)
        .filter_map(|block| block.split_once('\n'));

    let named = blocks.filter_map(|(language, block)| {
        let comment = match language {
            "lua" => "-- ",
            "ron" | "wgsl" => "// ",
            "toml" => "# ",
            _ => return None,
        };
        let name = block
            .lines()
            .next()
            .and_then(|line| line.strip_prefix(comment));
        Some((name.expect("a sample starts with its name"), block))
    });
    named.collect()
}

/// Adds the template's files to a game, since the tutorial shows only those that differ from them.
fn fill_from_template(folder: &Path) {
    let template = tempfile::tempdir().unwrap();
    ends_with(0, &mut player(&template, "new ."));

    for file in template.path().read_dir().unwrap().flatten() {
        let copy = folder.join(file.file_name());
        if file.path().is_file() && !copy.exists() {
            std::fs::copy(file.path(), copy).unwrap();
        }
    }
}

fn add_art(folder: &Path, art: &str) {
    let assets = folder.join("assets");
    std::fs::create_dir_all(&assets).unwrap();

    for file in project().join(art).read_dir().unwrap().flatten() {
        std::fs::copy(file.path(), assets.join(file.file_name())).unwrap();
    }
}

#[test]
fn every_sample_runs_and_every_sample_test_passes() {
    let pages = project()
        .join("docs")
        .read_dir()
        .unwrap()
        .map(|entry| entry.unwrap().path());
    let pages = pages
        .filter(|path| path.is_file())
        .chain([project().join("README.md")]);
    let mut games = 0;

    for path in pages {
        let page = std::fs::read_to_string(&path).unwrap();
        let files = samples(&page);
        if files.is_empty() {
            continue;
        }

        let folder = game(&files);
        if path.ends_with("getting-started.md") {
            fill_from_template(folder.path());
        }
        for art in ART.into_iter().filter(|art| page.contains(art)) {
            add_art(folder.path(), art);
        }
        assert_eq!(
            ends_with(0, &mut player(&folder, ". --headless --frames 10")).stderr,
            "",
            "{path:?}"
        );
        if files.iter().any(|(name, _)| name.ends_with(".test.lua")) {
            ends_with(0, &mut player(&folder, "test ."));
        }
        games += 1;
    }
    assert!(games > 0);
}

#[test]
fn the_readme_lists_every_page_of_the_manual() {
    let readme = std::fs::read_to_string(project().join("README.md")).unwrap();
    let (_, list) = readme.split_once("| part | pages |").unwrap();

    for page in project().join("docs").read_dir().unwrap().flatten() {
        let name = page.file_name().into_string().unwrap();
        assert!(
            !name.ends_with(".md") || list.contains(&format!("](docs/{name})")),
            "{name}"
        );
    }
}
