//! Making a game folder, and running the player on it.

use std::ffi::OsStr;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use tempfile::TempDir;

/// A timeout far longer than any test needs, only to turn a hang into a failure.
pub(crate) const TIMEOUT: Duration = Duration::from_secs(240);

/// Environment variables that hide the graphics drivers from their loaders.
#[cfg(target_os = "linux")]
pub(crate) const NO_VULKAN: [(&str, &str); 2] =
    [("VK_ICD_FILENAMES", "none"), ("VK_DRIVER_FILES", "none")];
#[cfg(target_os = "linux")]
pub(crate) const NO_OPENGL: [(&str, &str); 1] = [("__EGL_VENDOR_LIBRARY_FILENAMES", "none")];

pub(crate) fn project() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

pub(crate) fn game(files: &[(&str, impl AsRef<[u8]>)]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for (path, content) in files {
        let file = folder.path().join(path);
        std::fs::create_dir_all(file.parent().unwrap()).unwrap();
        std::fs::write(file, content).unwrap();
    }
    folder
}

/// The player, started in `folder` with no display. `arguments` are split at spaces.
pub(crate) fn player(folder: &(impl AsRef<Path> + ?Sized), arguments: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_player"));
    command
        .current_dir(folder)
        .args(arguments.split_whitespace().map(OsStr::new));
    // Disable D-Bus, so that the player cannot reach a screen reader on the machine that runs the tests.
    command.env("DBUS_SESSION_BUS_ADDRESS", "disabled:");
    command.env("MARQUEE_DATA", new_data_home());
    command.env_remove("MARQUEE_SHARED_STORE");
    command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
    command
}

/// A fresh data folder, so that no run sees another's saves or changes the developer's own.
pub(crate) fn new_data_home() -> std::path::PathBuf {
    tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR"))
        .unwrap()
        .keep()
}

pub(crate) struct Ended {
    pub stdout: String,
    pub stderr: String,
}

#[track_caller]
pub(crate) fn ends_with(code: i32, command: &mut Command) -> Ended {
    let output = command.output().unwrap();
    let [stdout, stderr] =
        [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());

    assert_eq!(
        output.status.code(),
        Some(code),
        "{command:?}\n{stdout}\n{stderr}"
    );
    Ended { stdout, stderr }
}

#[track_caller]
pub(crate) fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "expected {part:?} in:\n{text}");
}

/// A process whose output is read as it comes. It is killed if a test ends first.
pub(crate) struct Running {
    child: Child,
    lines: Receiver<String>,
}

impl Running {
    pub(crate) fn start(command: &mut Command) -> Self {
        Self::spawn(command, false)
    }

    /// Starts the process, and reads its stderr along with its stdout.
    pub(crate) fn start_with_log(command: &mut Command) -> Self {
        Self::spawn(command, true)
    }

    fn spawn(command: &mut Command, reads_log: bool) -> Self {
        let (reader, writer) = std::io::pipe().unwrap();
        if reads_log {
            command.stderr(writer.try_clone().unwrap());
        }

        let spawned = command.stdout(writer).spawn();
        let child =
            spawned.unwrap_or_else(|error| panic!("{command:?}: {error}; `make test` installs it"));
        // Close the command's copies of the pipe's write end, or the reader would never see EOF.
        command.stdout(Stdio::null()).stderr(Stdio::null());

        let (sender, lines) = channel();
        let stdout = BufReader::new(reader);
        std::thread::spawn(move || {
            stdout
                .lines()
                .map_while(Result::ok)
                .try_for_each(|line| sender.send(line))
        });

        Self { child, lines }
    }

    #[track_caller]
    pub(crate) fn next_line(&self) -> String {
        self.lines
            .recv_timeout(TIMEOUT)
            .expect("another line of output")
    }

    /// Skips lines until one contains `part`, and returns that line.
    #[track_caller]
    pub(crate) fn await_line(&self, part: &str) -> String {
        let mut passed = String::new();

        loop {
            match self.lines.recv_timeout(TIMEOUT) {
                Ok(line) if line.contains(part) => return line,
                Ok(line) => passed = format!("{passed}{line}\n"),
                Err(error) => panic!("no line has {part:?} ({error}); there was:\n{passed}"),
            }
        }
    }

    /// Kills the process, and returns its unread lines.
    pub(crate) fn kill(mut self) -> Vec<String> {
        self.child.kill().unwrap();
        self.lines.iter().collect()
    }

    #[cfg(target_os = "linux")]
    pub(crate) fn id(&self) -> u32 {
        self.child.id()
    }

    #[cfg(unix)]
    pub(crate) fn signal(&self, name: &str) {
        let script = format!("kill -{name} {}", self.child.id());
        ends_with(0, Command::new("sh").args(["-c", &script]));
    }

    pub(crate) fn exit_code(&mut self) -> Option<i32> {
        self.child.wait().unwrap().code()
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
