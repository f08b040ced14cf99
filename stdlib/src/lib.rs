//! The Luau that is built into the player.

/// The player's own screens, as the files of a game that may also require `@host`.
pub const HOST: [(&str, &str); 9] = [
    ("dialog.lua", include_str!("../host/dialog.lua")),
    ("address.lua", include_str!("../host/address.lua")),
    (
        "notice.client.lua",
        include_str!("../host/notice.client.lua"),
    ),
    ("languages.lua", include_str!("../host/languages.lua")),
    ("make.lua", include_str!("../host/make.lua")),
    (
        "keyboard.client.lua",
        include_str!("../host/keyboard.client.lua"),
    ),
    ("menu.client.lua", include_str!("../host/menu.client.lua")),
    (
        "problems.client.lua",
        include_str!("../host/problems.client.lua"),
    ),
    (
        "welcome.client.lua",
        include_str!("../host/welcome.client.lua"),
    ),
];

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
