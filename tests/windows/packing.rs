//! A game packed for Windows. Binutils and Windows' own API read it, apart from the code that wrote it.

use std::fs;
use std::process::Command;

use crate::process::{Running, assert_has, ends_with, game, player, project};
use crate::wine::{Wine, windows_player};

/// The libraries that come with Windows 10, beside those whose names begin `api-ms-win-`.
const SYSTEM_LIBRARIES: &str = "advapi32 bcrypt bcryptprimitives combase crypt32 dwmapi dwrite dxgi gdi32 imm32 kernel32 mmdevapi msvcrt ntdll ole32 \
    oleaut32 opengl32 propsys setupapi shell32 uiautomationcore user32 userenv uxtheme ws2_32";

#[test]
fn a_packed_game_has_its_icon_and_name_needs_no_dll_and_opens_no_console() {
    let icon = fs::read(project().join("docs/images/lanterns.png")).unwrap();
    let manifest = "name = 'Ключи'\nversion = '2.1'\nicon = 'icon.png'";
    let desk = game(&[
        (
            "game/a.client.lua",
            &b"print(Window.Title, game.Platform)"[..],
        ),
        ("game/game.toml", manifest.as_bytes()),
        ("game/icon.png", &icon),
    ]);
    let wine = Wine::boot();
    let mut compile = Command::new("x86_64-w64-mingw32-gcc");
    compile
        .arg(project().join("tests/windows/describe.c"))
        .current_dir(&desk);
    ends_with(
        0,
        compile.args(["-Wall", "-Werror", "-lversion", "-o", "describe.exe"]),
    );

    assert_eq!(
        ends_with(
            0,
            &mut player(&desk, "pack game --exe --for windows -o crossed.exe")
        )
        .stderr,
        ""
    );
    ends_with(0, &mut wine.player(&desk, "pack game --exe -o native.exe"));

    for name in ["crossed", "native"] {
        let file = desk.path().join(format!("{name}.exe"));
        let headers = ends_with(
            0,
            Command::new("x86_64-w64-mingw32-objdump")
                .arg("-p")
                .arg(&file),
        )
        .stdout;
        assert_has(&headers, "(Windows GUI)");

        let libraries: Vec<_> = headers
            .lines()
            .filter_map(|line| line.strip_prefix("\tDLL Name: "))
            .map(str::to_lowercase)
            .collect();
        let is_the_systems = |file: &String| {
            file.starts_with("api-ms-win-")
                || SYSTEM_LIBRARIES
                    .split_whitespace()
                    .any(|name| *file == format!("{name}.dll"))
        };
        assert!(
            !libraries.is_empty() && libraries.iter().all(is_the_systems),
            "{libraries:?}"
        );

        let described = ends_with(
            0,
            &mut wine.program("describe.exe", &desk, &format!("{name}.exe")),
        );
        assert_eq!(described.stdout, "Ключи, 2.1, an icon");

        let ran = ends_with(0, &mut wine.program(&file, &desk, "--headless --frames 2"));
        assert_eq!(ran.stdout, "[client] Ключи Windows\n");
        assert_has(
            &fs::read_to_string(wine.data_folder().join(format!("logs/{name}.log"))).unwrap(),
            "[client] Ключи Windows",
        );
    }
}

#[test]
fn a_game_that_cannot_start_says_so_in_a_message_box_and_its_log() {
    let (wine, desk) = (
        Wine::boot(),
        game(&[("Broken.zip", "PK\x03\x04 cut short")]),
    );
    let _manager = wine.screen.manage_windows();
    let mut running =
        Running::start_with_log(&mut wine.program(windows_player(), &desk, "Broken.zip"));

    wine.screen
        .xdotool("^Broken$", "windowactivate --sync %1 key --window 0 Return");
    assert_eq!(running.exit_code(), Some(1));
    assert_has(
        &fs::read_to_string(wine.data_folder().join("logs/Broken.log")).unwrap(),
        "error: ",
    );
}
