//! Why a command did not succeed, and saying things where nobody may be listening.

use std::fmt::Display;
use std::io::Write;
use std::process::ExitCode;

/// A line on stdout. Unlike `println!`, it does not panic once a reader such as `head` has gone.
pub(crate) fn print(line: impl Display) {
    let _ = writeln!(std::io::stdout(), "{line}");
}

/// The same on stderr.
pub(crate) fn say(line: impl Display) {
    let _ = writeln!(std::io::stderr(), "{line}");
}

pub(crate) struct Failure {
    /// None when the command's own output has said it.
    pub message: Option<String>,
    pub code: ExitCode,
}

impl Failure {
    /// The command line is at fault.
    pub(crate) fn usage(message: impl Display) -> Self {
        Self {
            message: Some(message.to_string()),
            code: ExitCode::from(2),
        }
    }

    pub(crate) fn unsaved() -> Self {
        "the last writes to the store could not be saved".into()
    }

    pub(crate) fn already_reported() -> Self {
        Self {
            message: None,
            code: ExitCode::FAILURE,
        }
    }
}

/// Anything else: the game, or the machine.
impl<T: Display> From<T> for Failure {
    fn from(message: T) -> Self {
        Self {
            message: Some(message.to_string()),
            code: ExitCode::FAILURE,
        }
    }
}
