//! The real window, on a virtual X display.

use std::process::Command;
use std::time::Instant;

use tempfile::TempDir;

use crate::process::{NO_VULKAN, Running, TIMEOUT, assert_has, game, player};
use crate::screen::{BLACK, GREEN, RED, Screen};

/// A red button in the bottom right corner, which a click turns green by way of the server.
const SERVER: &str = "
    local button = Instance.new('Frame', screen)
    button.Name, button.BackgroundColor3, button.UIClickable = 'Button', '#ff0000', true
    button.Size, button.Position = UDim2.fromOffset(40, 40), UDim2.new(1, -40, 1, -40)
    EventTable('Click', EventTable.ToServer, {}).Received:Connect(function()
        button.BackgroundColor3 = '#00ff00'
    end)";

const CLIENT: &str = "
    local Click = EventTable('Click', EventTable.ToServer, {})
    screen:FindFirstChild('Button').Activated:Connect(function() Click:Push() end)
    Input.InputBegan:Connect(function(name) print('down', name) end)
    Input.InputEnded:Connect(function(name) print('up', name) end)
    Window.Title = 'Under test'";

/// A text box above a slider, which print what the player does to them.
const FORM: &str = "
    local form = Instance.new('Frame', screen)
    form.Axis, form.Size, form.BackgroundColor3 = 'Vertical', UDim2.fromScale(1, 1), '#ff0000'
    for _, prefab in { 'TextBox', 'Slider' } do
        Instance.new(prefab, form).Changed:Connect(function(name, new) print(name, new) end)
    end
    Focus.Changed:Connect(function(node) print('focus', node) end)
    Window.Title = 'Under test'";

/// Fields drop in order, so the player is killed before its X server.
struct Desktop {
    player: Running,
    screen: Screen,
    folder: TempDir,
}

impl Desktop {
    /// Plays in a window of 200x100 layout pixels, at the screen's top left.
    fn start(scale: &str) -> Self {
        Self::play(
            game(&[("a.server.lua", SERVER), ("a.client.lua", CLIENT)]),
            scale,
        )
    }

    fn play(folder: TempDir, scale: &str) -> Self {
        Self::run(folder, ". --size 200x100", scale)
    }

    fn run(folder: TempDir, arguments: &str, scale: &str) -> Self {
        Self::run_with(folder, arguments, &[("WINIT_X11_SCALE_FACTOR", scale)])
    }

    fn run_with(folder: TempDir, arguments: &str, environment: &[(&str, &str)]) -> Self {
        let screen = Screen::start();
        let mut command = player(&folder, arguments);
        command
            .env("DISPLAY", &screen.display)
            .envs(environment.iter().copied());

        Self {
            player: Running::start(&mut command),
            screen,
            folder,
        }
    }

    /// Runs xdotool commands, in which `%1` is the game's window.
    fn xdotool(&self, commands: &str) {
        self.screen
            .xdotool("^Under test$|Marquee editor$", commands);
    }

    fn xclip(&self, arguments: &str) -> Command {
        let mut xclip = self
            .screen
            .command(&format!("xclip -selection clipboard {arguments}"));
        xclip
            .current_dir(&self.folder)
            .stderr(std::process::Stdio::null());
        xclip
    }
}

#[test]
fn a_real_click_goes_to_the_server_and_its_answer_is_drawn() {
    for (scale, x, y) in [("1", 160, 60), ("1.5", 240, 90)] {
        let mut desktop = Desktop::start(scale);
        desktop.screen.await_pixel(x, y, RED);
        assert_eq!(desktop.screen.pixel(x - 1, y), BLACK);

        desktop.xdotool(&format!("mousemove {x} {y} click 1"));
        desktop.screen.await_pixel(x, y, GREEN);

        desktop.player.signal("TERM");
        assert_eq!(desktop.player.exit_code(), Some(0));
    }
}

#[test]
fn a_machine_with_no_vulkan_driver_draws_its_window_with_opengl() {
    let world =
        "World.SkyColor, World.HorizonColor, World.SunColor = '#00ff00', '#00ff00', '#000000'
        Instance.new('Part', World).Position = Vector3.new(0, 0, 50)
        World.Camera:LookAt(Vector3.new(0, 50, 0))";
    let folder = game(&[
        ("a.server.lua", SERVER),
        ("a.client.lua", CLIENT),
        ("b.client.lua", world),
    ]);
    let environment = [&NO_VULKAN[..], &[("WINIT_X11_SCALE_FACTOR", "1")]].concat();
    let desktop = Desktop::run_with(folder, ". --size 200x100", &environment);

    desktop.screen.await_pixel(160, 60, RED);
    assert_eq!(desktop.screen.pixel(160, 20), GREEN);

    desktop.xdotool("windowsize --sync %1 400 300");
    desktop.screen.await_pixel(360, 260, RED);
}

#[test]
fn a_window_is_drawn_again_after_it_is_resized_shrunk_to_a_dot_or_put_away() {
    let desktop = Desktop::start("1");
    desktop.screen.await_pixel(160, 60, RED);

    desktop.xdotool("windowsize --sync %1 1 1 windowsize --sync %1 400 300");
    desktop.screen.await_pixel(360, 260, RED);

    desktop.xdotool("windowunmap --sync %1");
    desktop.screen.await_pixel(360, 260, BLACK);
    desktop.xdotool("windowmap --sync %1");
    desktop.screen.await_pixel(360, 260, RED);
}

#[test]
fn the_window_takes_tab_arrows_typing_and_the_systems_clipboard() {
    let desktop = Desktop::play(game(&[("a.client.lua", FORM), ("copied.txt", "çà€")]), "1");
    desktop.screen.await_pixel(190, 90, RED);

    let _clipboard_owner = Running::start(&mut desktop.xclip("-quiet -in copied.txt"));
    let await_clipboard = |text: &str| {
        let started = Instant::now();
        while desktop.xclip("-out").output().unwrap().stdout != text.as_bytes() {
            assert!(
                started.elapsed() < TIMEOUT,
                "the clipboard never had {text}"
            );
        }
    };
    await_clipboard("çà€");

    desktop.xdotool(
        "windowfocus --sync %1 key --window 0 Tab h shift+i Left ctrl+v ctrl+a ctrl+c Down Right",
    );
    for line in [
        "focus TextBox",
        "Text h",
        "Text hI",
        "Text hçà€I",
        "focus Slider",
        "Value 1",
    ] {
        assert_eq!(desktop.player.next_line(), format!("[client] {line}"));
    }
    await_clipboard("hçà€I");
}

#[test]
fn a_save_shows_in_the_window_and_f5_starts_afresh() {
    let script = |color| {
        format!(
            "screen.BackgroundColor3 = '{color}' local s = persist('s', {{ runs = 0 }}) s.runs += 1 print(s.runs)"
        )
    };
    let desktop = Desktop::play(
        game(&[
            ("a.client.lua", script("#ff0000")),
            ("game.toml", "name = 'Under test'".into()),
        ]),
        "1",
    );
    desktop.screen.await_pixel(9, 9, RED);

    std::fs::write(
        desktop.folder.path().join("a.client.lua"),
        script("#00ff00"),
    )
    .unwrap();
    desktop.screen.await_pixel(9, 9, GREEN);

    desktop.xdotool("windowfocus --sync %1 key --window 0 F5");
    assert_eq!(
        [(); 3].map(|()| desktop.player.next_line()),
        ["[client] 1", "[client] 2", "[client] 1"]
    );
}

#[test]
fn losing_the_window_releases_its_keys() {
    let desktop = Desktop::start("1");
    desktop.screen.await_pixel(160, 60, RED);

    desktop.xdotool("windowfocus --sync %1 keydown --window 0 alt");
    assert_eq!(desktop.player.next_line(), "[client] down Alt");

    desktop.xdotool("windowunmap --sync %1");
    assert_eq!(desktop.player.next_line(), "[client] up Alt");
}

#[test]
fn what_the_editor_saves_reaches_a_running_game() {
    let scene = |x: u32| {
        format!(
            "(Prefab: \"Frame\", BackgroundColor3: \"#ff0000\", Position: ({x}, 0), Size: (900, 900))"
        )
    };
    let script =
        "while task.wait(0.1) do print('at', screen:GetChildren()[1].Position.X.Offset) end";
    let folder = game(&[
        ("scenes/main.ron", scene(5).as_str()),
        ("a.client.lua", script),
    ]);
    let running = Running::start(&mut player(&folder, ". --headless"));
    running.await_line("at 5");

    let mut editor = Desktop::run(folder, "edit . --size 640x480", "1");
    editor.screen.await_pixel(300, 260, RED);
    editor.xdotool("windowfocus --sync %1");
    editor.xdotool("key --window 0 shift+Right ctrl+s");
    running.await_line("at 15");

    let saved = std::fs::read_to_string(editor.folder.path().join("scenes/main.ron"));
    assert_eq!(saved.unwrap(), scene(15));
    editor.player.signal("TERM");
    assert_eq!(editor.player.exit_code(), Some(0));
}

#[test]
fn command_q_asks_the_editor_about_unsaved_work() {
    let scene = |x: u32| {
        format!(
            "(Prefab: \"Frame\", BackgroundColor3: \"#ff0000\", Position: ({x}, 0), Size: (900, 900))"
        )
    };
    let mut editor = Desktop::run(
        game(&[("scenes/main.ron", scene(5))]),
        "edit . --size 640x480",
        "1",
    );
    editor.screen.await_pixel(300, 260, RED);

    editor.xdotool("windowfocus --sync %1 key --window 0 Right super+q");
    editor
        .screen
        .await_pixel_that(300, 260, |color| color != RED);
    editor.xdotool("key --window 0 Right Right Return");

    assert_eq!(editor.player.exit_code(), Some(0));
    assert_eq!(
        std::fs::read_to_string(editor.folder.path().join("scenes/main.ron")).unwrap(),
        scene(6)
    );
}

#[test]
fn fullscreen_fills_the_screen_under_a_window_manager_and_comes_back() {
    let script = "screen.BackgroundColor3, Window.Title = '#ff0000', 'Under test'
        Input.InputBegan:Connect(function() Window.Fullscreen = not Window.Fullscreen end)";
    let (screen, folder) = (Screen::start(), game(&[("a.client.lua", script)]));
    let _manager = screen.manage_windows();
    let _player =
        Running::start(player(&folder, ". --size 200x100").env("DISPLAY", &screen.display));
    screen.await_pixel(320, 240, RED);

    for corners in [RED, BLACK] {
        screen.xdotool("^Under test$", "windowactivate --sync %1 key --window 0 f");
        screen.await_pixel(0, 0, corners);
        screen.await_pixel(639, 479, corners);
        screen.await_pixel(320, 240, RED);
    }
}

#[test]
fn a_locked_pointer_reports_motion_past_the_window_s_edge_until_it_is_freed() {
    let script = "screen.BackgroundColor3, Window.Title, Input.MouseBehavior = '#ff0000', 'Under test', 'LockCenter'
        local total = 0
        Input.InputBegan:Connect(function() Input.MouseBehavior = 'Default' print('freed', total) end)
        function Update()
            total += Input.PointerDelta.X
            if Input.PointerDelta.X ~= 0 then print(total, Input.MouseBehavior, Input.Pointer.X) end
        end";
    let desktop = Desktop::play(game(&[("a.client.lua", script)]), "1");
    desktop.screen.await_pixel(50, 50, RED);

    // The screen is 640 pixels wide.
    desktop
        .screen
        .xdotool("^Under test$", "windowfocus --sync %1 sleep 1");
    for _ in 0..20 {
        desktop
            .screen
            .xdotool("^Under test$", "mousemove_relative 100 0");
    }
    desktop.player.await_line("2000 LockCenter 100");

    desktop.screen.xdotool("^Under test$", "key --window 0 f");
    assert_has(&desktop.player.await_line("freed"), "freed 2000");
    desktop.screen.xdotool(
        "^Under test$",
        "sleep 0.5 mousemove 20 20 sleep 0.2 mousemove 30 20",
    );
    desktop.player.await_line("Default 30");
}

#[test]
fn the_picture_comes_back_each_time_that_the_gpu_is_lost() {
    let text = "local label = Instance.new('TextLabel', screen)
        label.Text, label.TextSize, label.TextColor3 = 'I', 200, '#00ff00'
        label.AnchorPoint, label.Position = Vector2.new(0.5, 0.5), UDim2.fromOffset(50, 50)";
    let folder = game(&[
        ("a.server.lua", SERVER),
        ("a.client.lua", CLIENT),
        ("b.client.lua", text),
    ]);
    let environment = [("MARQUEE_GPU", "unstable"), ("WINIT_X11_SCALE_FACTOR", "1")];
    let desktop = Desktop::run_with(folder, ". --size 200x100", &environment);
    desktop.screen.await_pixel(160, 60, RED);
    desktop.screen.await_pixel(50, 50, GREEN);

    desktop.xdotool("mousemove 160 60 click 1");
    desktop.screen.await_pixel(160, 60, GREEN);
    assert_eq!(
        desktop.screen.pixel(50, 50),
        GREEN,
        "the glyphs are uploaded again"
    );
}
