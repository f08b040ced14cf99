//! `player types`, and the files that an editor reads to know the API.

use std::path::Path;

use crate::arguments::Types;
use marquee_playthrough::{Failure, print};

pub(crate) fn types(Types { game }: &Types) -> Result<(), Failure> {
    let Some(folder) = game else {
        print(marquee_bindings::type_definitions().trim_end());
        return Ok(());
    };

    let shown = folder.display();
    if !folder.is_dir() {
        return Err(Failure::usage(format!("{shown} is not a game's folder")));
    }

    write_types(folder)
        .map_err(|error| Failure::usage(format!("cannot write in {shown}: {error}")))?;
    print(format_args!(
        "Wrote marquee.d.luau and .marquee/std in {shown}"
    ));
    Ok(())
}

/// Writes the type definitions, and a copy of the standard library for a code editor to resolve
/// `require("@std/ui")` to. The player never reads the copy.
pub(super) fn write_types(game: &Path) -> std::io::Result<()> {
    for (name, source) in marquee_stdlib::STD {
        let file = game.join(".marquee/std").join(name);
        file.parent().map_or(Ok(()), std::fs::create_dir_all)?;
        std::fs::write(file, source)?;
    }
    std::fs::write(
        game.join("marquee.d.luau"),
        marquee_bindings::type_definitions(),
    )
}
