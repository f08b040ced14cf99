//! Bakes the distance fields of the commonest glyphs, which would otherwise delay the first frame.

use std::fmt::Write as _;
use std::path::PathBuf;

#[allow(dead_code, unreachable_pub, reason = "the library uses the rest")]
#[path = "src/field.rs"]
mod field;

/// The first entries of `BUILT_IN` in `src/fonts.rs`, in the same order.
const BAKED_FACES: [&str; 2] = ["fonts/Inter-Regular.otf", "fonts/Inter-Bold.otf"];

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut index = String::from("&[\n");
    let mut texels = Vec::new();

    // A page makes the fields that it needs in less time than it would take to download them all.
    let is_for_page = std::env::var("CARGO_CFG_TARGET_FAMILY")?.contains("wasm");
    let faces = BAKED_FACES.iter().filter(|_| !is_for_page);

    for (face_number, file) in faces.enumerate() {
        println!("cargo::rerun-if-changed={file}");
        let bytes = std::fs::read(file)?;
        let face = ttf_parser::Face::parse(&bytes, 0)?;

        for glyph in ('!'..='~').filter_map(|character| face.glyph_index(character)) {
            let outline = field::Outline::load(&face, glyph.0, 0.0);
            let Some(field) =
                outline.and_then(|outline| field::GlyphImage::generate(outline, 0.0, 1))
            else {
                continue;
            };

            writeln!(
                index,
                "Baked {{ key: ({face_number}, {}), corner: {:?}, size: {:?}, start: {} }},",
                glyph.0,
                field.corner,
                field.texels.dimensions(),
                texels.len()
            )?;
            texels.extend_from_slice(&field.texels);
        }
    }

    let out = PathBuf::from(std::env::var("OUT_DIR")?);
    std::fs::write(out.join("baked.rs"), index + "]")?;
    std::fs::write(out.join("baked.rgba"), texels)?;

    Ok(())
}
