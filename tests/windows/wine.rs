//! Running Windows programs under Wine.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use tempfile::TempDir;

use crate::screen::Screen;

pub(crate) fn windows_player() -> PathBuf {
    let runtimes = std::env::var_os("MARQUEE_RUNTIMES")
        .expect("`make test-windows` builds the player, and names it");
    Path::new(&runtimes).join("windows/player.exe")
}

/// A Windows machine with a screen. Each takes some seconds and a few hundred megabytes to make.
pub(crate) struct Wine {
    prefix: TempDir,
    pub screen: Screen,
}

impl Wine {
    pub(crate) fn boot() -> Self {
        let wine = Self {
            prefix: tempfile::tempdir().unwrap(),
            screen: Screen::start(),
        };

        // Wine's services inherit the streams of whatever starts them, and would keep a test's pipes open.
        wine.run_quietly("wineserver --persistent=120");
        wine.run_quietly("wine wineboot --init");
        wine
    }

    /// The Windows player, started in `folder`. `arguments` are split at spaces.
    pub(crate) fn player(&self, folder: &(impl AsRef<Path> + ?Sized), arguments: &str) -> Command {
        self.program(windows_player(), folder, arguments)
    }

    pub(crate) fn program(
        &self,
        file: impl AsRef<OsStr>,
        folder: &(impl AsRef<Path> + ?Sized),
        arguments: &str,
    ) -> Command {
        let mut command = self.command("wine");
        command
            .arg(file)
            .args(arguments.split_whitespace())
            .current_dir(folder);
        command
    }

    pub(crate) fn run_quietly(&self, line: &str) {
        let status = self
            .command(line)
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .status();
        assert!(
            status.expect("`make test-windows` installs Wine").success(),
            "{line}"
        );
    }

    /// The player's own folder under `%APPDATA%`.
    pub(crate) fn data_folder(&self) -> PathBuf {
        let users = self.prefix.path().join("drive_c/users").read_dir().unwrap();
        let mut folders = users.map(|user| user.unwrap().path().join("AppData/Roaming/marquee"));
        folders.find(|folder| folder.exists()).unwrap()
    }

    fn command(&self, line: &str) -> Command {
        let mut command = self.screen.command(line);
        command
            .env("WINEPREFIX", self.prefix.path())
            .env("WINEDEBUG", "-all")
            .env("LC_ALL", "C.UTF-8");
        // Without this, a new prefix offers to download .NET and a browser.
        command
            .env("WINEDLLOVERRIDES", "mscoree,mshtml,winemenubuilder.exe=")
            .env_remove("WAYLAND_DISPLAY");
        command.stdin(Stdio::null());
        command
    }
}

impl Drop for Wine {
    fn drop(&mut self) {
        let _ = self.command("wineserver --kill").status();
        let _ = self.command("wineserver --wait").status();
    }
}
