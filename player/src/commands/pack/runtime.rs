//! Finding the player that a game is packed with.

use std::path::{Path, PathBuf};

use marquee_content::{find_fused_game, is_executable};

use crate::arguments::{Pack, System};
use marquee_playthrough::Failure;

/// A player's executable, without any game that was fused into it.
pub(super) struct Runtime {
    pub bytes: Vec<u8>,
    pub system: System,
}

impl Runtime {
    /// The player that the arguments ask for, or `None` for a plain zip.
    pub(super) fn find(arguments: &Pack) -> Result<Option<Self>, Failure> {
        let wanted = arguments.system.or(arguments.app.then_some(System::Macos));
        let file = match (&arguments.runtime, wanted) {
            (Some(file), _) => file.clone(),
            (None, Some(system)) if system.folder() != std::env::consts::OS => installed(system)?,
            (None, None) if !arguments.exe => return Ok(None),
            (None, _) => std::env::current_exe()?,
        };

        let runtime = Self::read(&file)?;
        match arguments.system {
            Some(system) if system != runtime.system => Err(Failure::usage(format!(
                "{} is a player for {}, not for {}",
                file.display(),
                runtime.system.folder(),
                system.folder()
            ))),
            _ => Ok(Some(runtime)),
        }
    }

    fn read(file: &Path) -> Result<Self, Failure> {
        let shown = file.display();
        let mut bytes = std::fs::read(file)
            .map_err(|error| Failure::usage(format!("cannot read {shown}: {error}")))?;
        if !is_executable(&bytes) {
            return Err(Failure::usage(format!(
                "{shown} is not an executable; --runtime takes a player"
            )));
        }

        bytes.truncate(find_fused_game(file)?.map_or(usize::MAX, |zip| zip.start as usize));
        let system = match bytes[..] {
            [b'M', b'Z', ..] => System::Windows,
            [0x7F, ..] => System::Linux,
            _ => System::Macos,
        };
        Ok(Self { bytes, system })
    }
}

impl System {
    /// Its folder under `runtimes`, which is also Rust's name for it.
    fn folder(self) -> &'static str {
        match self {
            Self::Windows => "windows",
            Self::Linux => "linux",
            Self::Macos => "macos",
        }
    }
}

fn installed(system: System) -> Result<PathBuf, Failure> {
    let (name, cure) = match system {
        System::Windows => (
            "player.exe",
            "or build it with `make windows` and set MARQUEE_RUNTIMES=target/runtimes",
        ),
        System::Linux | System::Macos => ("player", "or name one with --runtime FILE"),
    };

    crate::runtimes::find(system.folder(), name, cure)
}
