//! The Luau that is built into the player.

/// The player's own screens, as the files of a game that may also require `@host`.
pub const HOST: [(&str, &str); 3] = [
    ("make.lua", include_str!("../host/make.lua")),
    (
        "keyboard.client.lua",
        include_str!("../host/keyboard.client.lua"),
    ),
    ("menu.client.lua", include_str!("../host/menu.client.lua")),
];
