//! A virtual X display, whose pixels can be read.

use std::process::Command;
use std::time::{Duration, Instant};

use tempfile::TempDir;

use crate::process::{Running, TIMEOUT, ends_with};

pub(crate) const RED: [u8; 3] = [255, 0, 0];
pub(crate) const GREEN: [u8; 3] = [0, 255, 0];
pub(crate) const BLACK: [u8; 3] = [0, 0, 0];

/// It is 640x480. Drop whatever draws on it first.
pub(crate) struct Screen {
    pub display: String,
    _server: Running,
    folder: TempDir,
}

impl Screen {
    pub(crate) fn start() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let options = "-displayfd 1 -nolisten tcp -noreset -nocursor -screen 0 640x480x24 -fbdir";
        let server = Running::start(
            Command::new("Xvfb")
                .args(options.split(' '))
                .arg(folder.path()),
        );

        Self {
            display: format!(":{}", server.next_line()),
            _server: server,
            folder,
        }
    }

    /// A program that runs on this display. `line` is split at spaces.
    pub(crate) fn command(&self, line: &str) -> Command {
        let mut words = line.split(' ');
        let mut command = Command::new(words.next().unwrap());
        command.args(words).env("DISPLAY", &self.display);
        command
    }

    /// Starts a window manager, and waits until it is ready.
    pub(crate) fn manage_windows(&self) -> Running {
        let manager = Running::start_with_log(
            self.command("openbox --sm-disable --startup")
                .arg("echo ready"),
        );
        manager.await_line("ready");
        manager
    }

    /// Runs xdotool commands, in which `%1` is the first window whose title matches.
    pub(crate) fn xdotool(&self, title: &str, commands: &str) {
        let mut xdotool = self.command("timeout 120 xdotool search --sync --name");
        ends_with(0, xdotool.arg(title).args(commands.split(' ')));
    }

    /// Xvfb keeps its screen as an XWD file: a big-endian header, a palette, and BGRX rows.
    pub(crate) fn pixel(&self, x: usize, y: usize) -> [u8; 3] {
        let dump = std::fs::read(self.folder.path().join("Xvfb_screen0")).unwrap();
        let field =
            |index: usize| u32::from_be_bytes(dump[index * 4..][..4].try_into().unwrap()) as usize;
        let (header_bytes, row_bytes, palette_entries) = (field(0), field(12), field(19));

        let start = header_bytes + palette_entries * 12 + y * row_bytes + x * 4;
        [dump[start + 2], dump[start + 1], dump[start]]
    }

    #[track_caller]
    pub(crate) fn await_pixel(&self, x: usize, y: usize, color: [u8; 3]) {
        self.await_pixel_that(x, y, |found| found == color);
    }

    #[track_caller]
    pub(crate) fn await_pixel_that(&self, x: usize, y: usize, is_right: impl Fn([u8; 3]) -> bool) {
        let started = Instant::now();
        while !is_right(self.pixel(x, y)) {
            assert!(
                started.elapsed() < TIMEOUT,
                "{x}, {y} is still {:?}",
                self.pixel(x, y)
            );
            std::thread::sleep(Duration::from_millis(20));
        }
    }
}
