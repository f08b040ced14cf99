//! Command failures, and printing that survives a closed pipe.

use std::fmt::Display;
use std::io::Write;
use std::process::ExitCode;

use marquee_session::{Level, Log};

/// Prints a line to stdout. Unlike `println!`, it does not panic once a reader such as `head` has gone.
pub fn print(line: impl Display) {
    write_line(std::io::stdout(), Level::Info, line);
}

/// Prints a line to stderr, without panicking on a closed pipe.
pub fn say(line: impl Display) {
    write_line(std::io::stderr(), Level::Error, line);
}

fn write_line(mut stream: impl Write, level: Level, line: impl Display) {
    let line = line.to_string();
    let line = Log::formatted(level, None, &line).unwrap_or(line + "\n");
    let _ = stream.write_all(line.as_bytes());
    crate::log_file::write(&line);
}

pub struct Failure {
    /// The error to print. None if the command has already reported it.
    pub message: Option<String>,
    pub code: ExitCode,
}

impl Failure {
    /// A mistake on the command line, with exit status 2.
    pub fn usage(message: impl Display) -> Self {
        Self {
            message: Some(message.to_string()),
            code: ExitCode::from(2),
        }
    }

    pub fn unsaved() -> Self {
        "the last writes to the store could not be saved".into()
    }

    pub fn already_reported() -> Self {
        Self {
            message: None,
            code: ExitCode::FAILURE,
        }
    }
}

/// Any other error, in the game or on the machine, has exit status 1.
impl<T: Display> From<T> for Failure {
    fn from(message: T) -> Self {
        Self {
            message: Some(message.to_string()),
            code: ExitCode::FAILURE,
        }
    }
}
