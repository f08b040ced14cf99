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

/// What `player new` writes, besides a manifest and the type definitions.
pub const TEMPLATE: [(&str, &str); 7] = [
    ("scenes/main.ron", include_str!("../template/main.ron")),
    ("events.lua", include_str!("../template/events.lua")),
    (
        "collect.client.lua",
        include_str!("../template/collect.client.lua"),
    ),
    (
        "coins.server.lua",
        include_str!("../template/coins.server.lua"),
    ),
    ("coins.test.lua", include_str!("../template/coins.test.lua")),
    (".luaurc", include_str!("../template/luaurc.json")),
    (
        ".vscode/settings.json",
        include_str!("../template/settings.json"),
    ),
];
