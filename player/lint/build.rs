//! Compiles `outline.cpp` against the headers of the Luau that the player links.

use std::env::var;
use std::error::Error;
use std::path::Path;
use std::process::{Command, Stdio};

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=src/outline.cpp");

    // The crate that builds Luau does not say where its sources are, but Cargo does.
    let metadata = Command::new(var("CARGO")?)
        .args([
            "metadata",
            "--format-version=1",
            "--filter-platform",
            &var("TARGET")?,
        ])
        .stderr(Stdio::inherit())
        .output()?;
    let metadata: serde_json::Value = serde_json::from_slice(&metadata.stdout)?;

    let mut packages = metadata["packages"].as_array().into_iter().flatten();
    let manifest = packages
        .find(|package| package["name"] == "luau0-src")
        .and_then(|package| package["manifest_path"].as_str());
    let luau = Path::new(manifest.ok_or("luau0-src is not among the dependencies")?)
        .with_file_name("luau");

    cc::Build::new()
        .cpp(true)
        .std("c++17")
        .warnings(false)
        .includes(["Ast/include", "Common/include"].map(|folder| luau.join(folder)))
        .file("src/outline.cpp")
        .compile("outline");
    Ok(())
}
