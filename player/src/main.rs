//! The `player` executable, which connects a session to this machine.

mod arguments;
mod commands;
mod failure;
mod interrupt;
mod painter;
#[cfg(feature = "graphics")]
mod window;

use std::io::Write;
use std::process::ExitCode;

use arguments::{Arguments, Command};
use clap::Parser;

fn main() -> ExitCode {
    let command = Arguments::parse().into_command();
    interrupt::listen();

    let outcome = match command {
        Command::Run(run) => commands::run(&run),
        Command::Test(test) => commands::test(&test),
        Command::Screenshot(screenshot) => commands::screenshot(&screenshot),
    };

    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) => {
            if let Some(message) = failure.message {
                let _ = writeln!(std::io::stderr(), "error: {message}");
            }
            failure.code
        }
    }
}
