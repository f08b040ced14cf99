//! The real window under Weston, with no XWayland. Weston itself draws on a virtual X display.

use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use tempfile::TempDir;

use crate::process::{Running, TIMEOUT, ends_with, game, player};
use crate::screen::{GREEN, RED, Screen};

const SOCKET: &str = "wayland-test";

/// Its shell gives the whole output to the newest window.
struct Weston {
    _compositor: Running,
    screen: Screen,
    sockets: TempDir,
}

impl Weston {
    fn start() -> Self {
        let (screen, sockets) = (Screen::start(), tempfile::tempdir().unwrap());
        let options = "--backend=x11-backend.so --use-pixman --shell=kiosk-shell.so --no-config --width=640 --height=480";
        let mut command = screen.command(&format!("weston {options} --socket={SOCKET}"));
        let compositor = Running::start_with_log(command.env("XDG_RUNTIME_DIR", sockets.path()));

        let started = Instant::now();
        while !sockets.path().join(SOCKET).exists() {
            assert!(started.elapsed() < TIMEOUT, "{:#?}", compositor.kill());
            std::thread::sleep(Duration::from_millis(20));
        }
        Self {
            _compositor: compositor,
            screen,
            sockets,
        }
    }

    fn client<'a>(&self, command: &'a mut Command) -> &'a mut Command {
        command
            .env("XDG_RUNTIME_DIR", self.sockets.path())
            .env("WAYLAND_DISPLAY", SOCKET)
            .env_remove("DISPLAY")
    }

    fn xdotool(&self, commands: &str) {
        let line = format!(
            "timeout 60 xdotool search --sync --class weston windowfocus --sync %1 {commands}"
        );
        ends_with(0, &mut self.screen.command(&line));
    }
}

#[test]
fn the_window_draws_takes_a_click_and_shares_the_clipboard() {
    let script = "screen.BackgroundColor3 = '#ff0000'
        local box = Instance.new('TextBox', screen)
        box.Changed:Connect(function(_, text) print('text', text) end)
        Focus.Changed:Connect(function() screen.BackgroundColor3 = '#00ff00' end)";
    let (weston, folder) = (Weston::start(), game(&[("a.client.lua", script)]));

    // wl-copy needs the focus for a moment. It then serves the text from the background until Weston ends.
    weston.xdotool("mousemove 600 400");
    let mut copy = Command::new("timeout");
    let copied = weston
        .client(&mut copy)
        .args(["60", "wl-copy", "çà€"])
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .status();
    assert!(copied.unwrap().success());

    let mut running = Running::start(weston.client(&mut player(&folder, ".")));
    weston.screen.await_pixel(630, 470, RED);
    weston.xdotool("mousemove 20 10 click 1");
    weston.screen.await_pixel(630, 470, GREEN);

    weston.xdotool("key --window 0 h ctrl+v");
    running.await_line("text hçà€");
    weston.xdotool("key --window 0 ctrl+a ctrl+x");
    assert_eq!(running.next_line().trim_end(), "[client] text");
    assert_eq!(
        ends_with(
            0,
            weston.client(Command::new("timeout").args(["60", "wl-paste", "--no-newline"]))
        )
        .stdout,
        "hçà€"
    );

    running.signal("TERM");
    assert_eq!(running.exit_code(), Some(0));
}

#[test]
fn a_game_runs_on_while_its_window_is_hidden() {
    let hidden = "screen.BackgroundColor3 = '#ff0000'
        local label = Instance.new('TextLabel', screen)
        function Update() label.Text = tostring(os.clock()) end";
    let (weston, below) = (Weston::start(), game(&[("a.client.lua", hidden)]));
    let running = Running::start(weston.client(&mut player(&below, ".")));
    weston.screen.await_pixel(100, 100, RED);

    let above = game(&[("a.client.lua", "screen.BackgroundColor3 = '#00ff00'")]);
    let _cover = Running::start(weston.client(&mut player(&above, ".")));
    weston.screen.await_pixel(100, 100, GREEN);

    std::fs::write(
        below.path().join("b.client.lua"),
        "task.wait(0.5) print('still here')",
    )
    .unwrap();
    running.await_line("still here");
}
