//! Command failures, and printing that survives a closed pipe.

use std::fmt::Display;
use std::io::Write;
use std::process::ExitCode;

/// Prints a line to stdout. Unlike `println!`, it does not panic once a reader such as `head` has gone.
pub(crate) fn print(line: impl Display) {
    write_line(std::io::stdout(), line);
}

/// Prints a line to stderr, without panicking on a closed pipe.
pub(crate) fn say(line: impl Display) {
    write_line(std::io::stderr(), line);
}

fn write_line(mut stream: impl Write, line: impl Display) {
    let line = format!("{line}\n");
    let _ = stream.write_all(line.as_bytes());
    crate::log_file::write(&line);
}

/// Has a panic on the main thread shown in a message box. The window library panics if a library is missing.
pub(crate) fn show_crashes(title: String) {
    let report = std::panic::take_hook();

    std::panic::set_hook(Box::new(move |panic| {
        report(panic);
        if std::thread::current().name() == Some("main") {
            show_in_box(&title, panic.payload_as_str().unwrap_or("it crashed"));
        }
    }));
}

fn show_in_box(title: &str, cause: impl Display) {
    let log = crate::log_file::path().map(|path| format!("\n\nThe log is {}", path.display()));
    marquee_os::show_error(
        title,
        &format!("The game cannot run: {cause}{}", log.unwrap_or_default()),
    );
}

pub(crate) struct Failure {
    /// The error to print. None if the command has already reported it.
    pub message: Option<String>,
    pub code: ExitCode,
}

impl Failure {
    /// A mistake on the command line, with exit status 2.
    pub(crate) fn usage(message: impl Display) -> Self {
        Self {
            message: Some(message.to_string()),
            code: ExitCode::from(2),
        }
    }

    /// Prints the message, and with a `title` shows it in a box too. Returns the exit status.
    pub(crate) fn report(self, title: Option<String>) -> ExitCode {
        let Some(message) = self.message else {
            return self.code;
        };
        say(format_args!("error: {message}"));

        if let Some(title) = title {
            show_in_box(&title, message);
        }
        self.code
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

/// Any other error, in the game or on the machine, has exit status 1.
impl<T: Display> From<T> for Failure {
    fn from(message: T) -> Self {
        Self {
            message: Some(message.to_string()),
            code: ExitCode::FAILURE,
        }
    }
}
