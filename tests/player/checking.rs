//! `player check`, and the data files as people save them.

use crate::process::{assert_has, ends_with, game, player};

#[test]
fn every_error_is_listed_with_its_file_and_line() {
    let folder = game(&[
        ("a.client.lua", "print('never run')"),
        ("lib/b.lua", "\nlocal = 1"),
        ("server/c.server.lua", "\n\nend"),
        (
            "game.toml",
            "nmae = 'x'\nicon = 'Icon.png'\ntick_rate = 30\n[window]\nsize = [0, 9]\n[ui]\nmax_nodes = 1e9",
        ),
        ("icon.png", ""),
        (
            "scenes/main.ron",
            "(Name: 1,\n Scripts: [\"b.client.lua\"],\n Name: \"x\")",
        ),
        ("scenes/open.ron", "(\n\nName: \"x\" Text: \"y\")"),
        ("Prefabs/Card.ron", "()"),
        (
            "styles.ron",
            "{\"A\": (Extends: \"B\"),\n\"C\": (WhenHover: ())}",
        ),
    ]);
    let ended = ends_with(1, &mut player(&folder, "check ."));

    let expected = [
        "Prefabs/Card.ron:1: paths match case, so this is not read",
        "game.toml:1: unknown key nmae; did you mean name?",
        "game.toml:2: Icon.png not found; the game has icon.png (paths match case)",
        "game.toml:3: unknown key tick_rate; it belongs under [server]",
        "game.toml:5: size takes [width, height]",
        "game.toml:7: max_nodes takes a whole number from 8192 to 262144, got 1e9",
        "lib/b.lua:2: ",
        "scenes/main.ron:1: Name expects string, got number",
        "scenes/main.ron:2: b.client.lua not found; did you mean a.client.lua?",
        "scenes/main.ron:3: Name is given twice",
        "scenes/open.ron:3: ",
        "server/c.server.lua:3: ",
        "styles.ron:1: A extends a style that is not defined",
        "styles.ron:2: no property WhenHover; did you mean WhenHovered?",
        "error: ",
    ];
    let lines: Vec<_> = ended.stderr.lines().collect();
    assert_eq!(lines.len(), expected.len(), "{}", ended.stderr);
    for (line, start) in lines.into_iter().zip(expected) {
        assert!(line.starts_with(start), "{line}\nshould start {start}");
    }
    assert_eq!(ended.stdout, "");
}

#[test]
fn public_lists_what_a_client_gets_and_nothing_of_the_servers() {
    let paths = [
        "a.client.lua",
        "a.server.lua",
        "a.test.lua",
        "shared.lua",
        "Server/map.png",
        ".env",
        "assets/x.png",
    ];
    let folder = game(&paths.map(|path| (path, "")));

    let listed = ends_with(0, &mut player(&folder, "check . --public")).stdout;
    assert_eq!(listed, "a.client.lua\nassets/x.png\nshared.lua\n");
}

#[test]
fn data_files_mean_the_same_with_a_bom_crlf_or_utf16() {
    let files = [
        (
            "game.toml",
            "name = \"Café\"\n\n[window]\nsize = [300, 200]\n[server]\ntick_rate = 20\n",
        ),
        ("styles.ron", "// Styles\n{\n\"Big\": (TextSize: 40),\n}\n"),
        (
            "scenes/main.ron",
            "(Style: \"Big\",\nText: \"two\nlines\")\n",
        ),
    ];
    let scripts = [
        (
            "a.server.lua",
            "function Update(dt) print(dt) game.Quit() end",
        ),
        (
            "a.client.lua",
            "local node = screen:GetChildren()[1] print(Window.Title, screen.AbsoluteSize.X, node.TextSize, #node.Text)",
        ),
    ];
    let windows = |text: &str| format!("\u{FEFF}{}", text.replace('\n', "\r\n"));
    let utf16 = |text: &str| {
        windows(text)
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect()
    };

    for save in [
        &(|text: &str| text.into()) as &dyn Fn(&str) -> Vec<u8>,
        &|text| windows(text).into(),
        &utf16,
    ] {
        let saved: Vec<_> = files
            .iter()
            .chain(&scripts)
            .map(|&(path, text)| (path, save(text)))
            .collect();
        let ended = ends_with(0, &mut player(&game(&saved), ". --headless --frames 9"));

        assert_eq!(ended.stdout, "[client] Café 300 40 9\n[server] 0.05\n");
    }
}

#[test]
fn a_game_with_a_broken_file_runs_without_it_and_says_so() {
    let folder = game(&[("a.client.lua", "print('up')"), ("game.toml", "[windo]")]);
    let ended = ends_with(1, &mut player(&folder, ". --headless --frames 1"));

    assert_has(
        &ended.stderr,
        "game.toml:1: unknown key windo; did you mean window?",
    );
    assert_eq!(ended.stdout, "[client] up\n");
}

#[test]
fn each_syntax_error_of_a_file_is_listed() {
    let folder = game(&[(
        "a.client.lua",
        "local a = = 1\nprint(a)\n\nif a then\n\tprint(a +)\nend\nlocal b = {1 2}",
    )]);
    let stderr = ends_with(1, &mut player(&folder, "check .")).stderr;

    let lines: Vec<_> = stderr
        .lines()
        .filter_map(|line| line.strip_prefix("a.client.lua:")?.split(':').next())
        .collect();
    assert_eq!(lines, ["1", "5", "7"], "{stderr}");
}

#[test]
fn a_name_that_leads_nowhere_is_a_warning_which_strict_refuses_and_pack_prints() {
    let source = r#"local missing = require("./nope")
        local node = Instance.new("ImageLable", screen)
        node.Image, node.Style = "assets/hreo.png", "Primry"
        function update(dt) node.Offset = playr.pos end
        require("@std/ui").Frame { Font = "none.ttf" }
        game.Sound:Play("beep.ogg") require("@std/iu") require("./server/secret")"#;
    let folder = game(&[
        ("a.client.lua", source),
        ("assets/hero.png", ""),
        ("server/secret.lua", ""),
    ]);

    let expected = [
        "1: nope not found",
        "2: no prefab ImageLable; did you mean ImageLabel?",
        "3: assets/hreo.png not found; did you mean assets/hero.png?",
        "3: no style Primry; did you mean Primary?",
        "4: unknown global playr",
        "4: update is never called; did you mean Update?",
        "5: none.ttf not found",
        "6: beep.ogg not found",
        "6: no built-in module @std/iu",
        "6: server/secret stays on the server",
    ];
    for (status, words) in [
        (0, "check ."),
        (1, "check . --strict"),
        (0, "pack . -o out.zip"),
    ] {
        let stderr = ends_with(status, &mut player(&folder, words)).stderr;

        expected
            .iter()
            .for_each(|warning| assert_has(&stderr, &format!("warning: a.client.lua:{warning}")));
        assert_eq!(
            stderr.matches("warning: ").count(),
            expected.len(),
            "{stderr}"
        );
    }
}

#[test]
fn what_only_looks_like_a_mistake_is_no_warning() {
    let source = r#"-- require("./nope") and playr
        local require, text = print, 'Instance.new("Nope")'
        require("./nope", text)
        count, _G.total = (count or 0) + 1, total
        local hero = { Image = "hero.png" }
        screen.Style, screen.Cursor, screen.Image = "Ours", "Hand", "assets/" .. hero.Image
        function update() end
        task.defer(update)"#;
    let folder = game(&[
        ("a.client.lua", source),
        (
            "look.lua",
            "for name, style in { Ours = {} } do Styles.Define(name, style) end",
        ),
    ]);

    assert_eq!(
        ends_with(0, &mut player(&folder, "check . --strict")).stderr,
        ""
    );
}

#[test]
fn a_broken_data_file_a_local_update_and_a_service_under_a_local_name_are_seen() {
    let source = r#"local Audio, Prefabs = game:GetService("Sound"), game.Prefabs
        Audio.Play("a.ogg") Prefabs.Spawn("Nope")
        if Prefabs.Exists("Extra") then Prefabs.Spawn("Extra") end
        local function Update() end"#;
    let folder = game(&[("a.client.lua", source), ("levels/b.json", "{\n\"a\" 1}")]);
    let stderr = ends_with(0, &mut player(&folder, "check .")).stderr;

    let expected = [
        "a.client.lua:2: a.ogg not found",
        "a.client.lua:2: no prefab Nope",
        "a.client.lua:4: the local Update is never called",
        "levels/b.json:2: ",
    ];
    expected
        .iter()
        .for_each(|warning| assert_has(&stderr, warning));
    assert_eq!(stderr.lines().count(), expected.len(), "{stderr}");
}
