//! The Luau that is built into the player.

/// The shell's files. The shell runs as a game that may also require `@shell`.
pub const SHELL: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/shell.rs"));

/// The standard library's files.
pub const STD: &[(&str, &str)] = include!(concat!(env!("OUT_DIR"), "/std.rs"));

/// The standard library modules that a game may require.
pub const MODULES: [&str; 7] = [
    "ui",
    "widgets",
    "shapes",
    "animation",
    "dialogue",
    "imui",
    "json",
];

/// The types of those modules, with a line about each member.
pub const TYPES: &str = include_str!("../std/types.lua");

const TEMPLATES: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/templates.rs"));

/// The files that `player new` writes for a template, besides the type definitions. A `game.toml` among them has
/// only what is the template's own.
pub fn template(name: &str) -> impl Iterator<Item = (&'static str, &'static [u8])> {
    TEMPLATES
        .iter()
        .filter_map(move |&(path, bytes)| match path {
            "luaurc.json" => Some((".luaurc", bytes)),
            "settings.json" => Some((".vscode/settings.json", bytes)),
            _ => Some((path.strip_prefix(name)?.strip_prefix('/')?, bytes)),
        })
}
