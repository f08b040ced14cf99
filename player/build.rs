//! Builds the games under `games/` into the player, for its welcome screen.

use std::fmt::Write as _;
use std::path::{Path, PathBuf};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed=games");
    let top = Path::new(&std::env::var("CARGO_MANIFEST_DIR")?).join("games");
    let is_shipped = |entry: &walkdir::DirEntry| {
        entry.file_name() != "tests"
            && entry.file_name() != "art"
            && !entry.file_name().to_string_lossy().starts_with('.')
    };

    let mut list = String::from("&[\n");
    for entry in walkdir::WalkDir::new(&top)
        .min_depth(1)
        .sort_by_file_name()
        .into_iter()
        .filter_entry(is_shipped)
    {
        let file = entry?.into_path();
        let names: Vec<_> = file
            .strip_prefix(&top)?
            .iter()
            .map(|name| name.to_string_lossy())
            .collect();

        if file.is_file() && names.len() > 1 {
            writeln!(
                list,
                "({:?}, {:?}, include_bytes!({file:?})),",
                names[0],
                names[1..].join("/")
            )?;
        }
    }

    Ok(std::fs::write(
        PathBuf::from(std::env::var("OUT_DIR")?).join("games.rs"),
        list + "]",
    )?)
}
