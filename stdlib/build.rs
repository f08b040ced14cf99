//! Lists the Luau files under `std/` and `shell/`, and every template's files, to be built into the player.

use std::fmt::Write as _;
use std::path::Path;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    for folder in ["std", "shell", "templates"] {
        println!("cargo::rerun-if-changed={folder}");
        let top = Path::new(&std::env::var("CARGO_MANIFEST_DIR")?).join(folder);
        let mut list = String::from("&[\n");

        for entry in walkdir::WalkDir::new(&top).sort_by_file_name() {
            let file = entry?.into_path();
            let name = file
                .strip_prefix(&top)?
                .to_string_lossy()
                .replace('\\', "/");

            // The programs that draw the templates' art are no part of a new game.
            if folder == "templates" && file.is_file() && !name.starts_with("art/") {
                writeln!(list, "({name:?}, include_bytes!({file:?})),")?;
            } else if name.ends_with(".lua") {
                writeln!(list, "({name:?}, include_str!({file:?})),")?;
            }
        }

        let out = Path::new(&std::env::var("OUT_DIR")?).join(format!("{folder}.rs"));
        std::fs::write(out, list + "]")?;
    }
    Ok(())
}
