//! A virtual X display for the programs that open windows, and reading its screen from outside.

use std::ffi::OsStr;
use std::fs::File;
use std::io::{BufRead, BufReader, Read, Seek, SeekFrom};
use std::process::{Child, Command, Stdio};

use tempfile::TempDir;

/// A process that is killed when it is dropped.
pub(crate) struct Running(pub Child);

impl Running {
    pub(crate) fn start(command: &mut Command) -> Self {
        let program = command.get_program().display().to_string();
        Self((command.spawn()).unwrap_or_else(|error| panic!("cannot run {program}: {error}")))
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

pub(crate) struct Desktop {
    _server: Running,
    display: String,
    home: TempDir,
    screen: File,
    first_row: u64,
    row_bytes: usize,
}

impl Desktop {
    pub(crate) fn open() -> Self {
        let home = tempfile::tempdir().expect("a temporary folder");
        let options = "-displayfd 1 -nolisten tcp -noreset -nocursor -screen 0 1280x720x24 -fbdir";
        let mut server = Running::start(
            (Command::new("Xvfb").args(options.split(' ')))
                .arg(home.path())
                .stdout(Stdio::piped())
                .stderr(Stdio::null()),
        );

        let output = BufReader::new(server.0.stdout.take().expect("a pipe"));
        let number = output.lines().map_while(Result::ok).next();

        // The screen is an XWD file: a big-endian header, a palette, and BGRX rows.
        let mut screen = File::open(home.path().join("Xvfb_screen0")).expect("Xvfb has started");
        let mut header = [[0; 4]; 20];
        (screen.read_exact(header.as_flattened_mut())).expect("a header");
        let header = header.map(u32::from_be_bytes);

        Self {
            _server: server,
            display: format!(":{}", number.expect("Xvfb names its display")),
            home,
            screen,
            first_row: u64::from(header[0] + header[19] * 12),
            row_bytes: header[12] as usize,
        }
    }

    /// A command that runs on this display, and keeps its saves and caches in the temporary home folder.
    pub(crate) fn command(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = Command::new(program);
        command.env("DISPLAY", &self.display);
        command.env_remove("WAYLAND_DISPLAY").stderr(Stdio::null());
        // With no sound card, LÖVE would spend its launch looking for one.
        command.env("ALSOFT_DRIVERS", "null");

        for folder in ["XDG_RUNTIME_DIR", "XDG_DATA_HOME", "XDG_CACHE_HOME"] {
            command.env(folder, self.home.path());
        }
        command
    }

    pub(crate) fn has_white_in_row(&self, row: u64) -> bool {
        let (mut screen, mut pixels) = (&self.screen, vec![0; self.row_bytes]);
        (screen.seek(SeekFrom::Start(
            self.first_row + row * self.row_bytes as u64,
        )))
        .and_then(|_| screen.read_exact(&mut pixels))
        .expect("the screen can be read");

        pixels.chunks(4).any(|pixel| pixel[..3] == [255; 3])
    }
}

/// The player that was built with the benchmark.
pub(crate) fn player() -> std::path::PathBuf {
    std::env::current_exe()
        .expect("the benchmark has a path")
        .with_file_name("../player")
}
