//! Why a command did not succeed.

use std::fmt::Display;
use std::process::ExitCode;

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
