//! Compiles `check.cpp` against the headers of the Luau that `luau-analyzer-sys` builds.

use std::error::Error;
use std::path::Path;
use std::process::Command;

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=src/check.cpp");

    let metadata = Command::new(std::env::var("CARGO")?)
        .args(["metadata", "--format-version=1"])
        .output()?;
    let metadata: serde_json::Value = serde_json::from_slice(&metadata.stdout)?;

    let mut packages = metadata["packages"].as_array().into_iter().flatten();
    let manifest = packages.find(|package| package["name"] == "luau-analyzer-sys");
    let manifest = manifest.and_then(|package| package["manifest_path"].as_str());
    let luau = Path::new(manifest.ok_or("luau-analyzer-sys is missing")?).with_file_name("luau");

    cc::Build::new()
        .cpp(true)
        .std("c++17")
        .warnings(false)
        .includes(
            ["Analysis", "Ast", "Common", "Config", "VM"]
                .map(|part| luau.join(part).join("include")),
        )
        .file("src/check.cpp")
        .compile("check");
    Ok(())
}
