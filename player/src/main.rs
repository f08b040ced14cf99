//! The `player` executable, which connects a session to this machine.

mod arguments;
mod commands;
mod data;
mod failure;
mod painter;
mod playthrough;
mod progress;
mod settings;
mod source;
#[cfg(feature = "graphics")]
mod window;

use std::process::ExitCode;

use arguments::{Arguments, Command};
use clap::Parser;

fn main() -> ExitCode {
    let command = Arguments::parse().into_command();
    marquee_native::interrupt::listen();

    let outcome = match command {
        Command::New(new) => commands::new(&new),
        Command::Edit(edit) => commands::edit(&edit),
        Command::Check(check) => commands::check(&check),
        Command::Types(types) => commands::types(&types),
        Command::Pack(pack) => commands::pack(&pack),
        Command::Completions(completions) => commands::completions(&completions),
        Command::Run(run) => commands::run(&run),
        Command::Serve(serve) => commands::serve(&serve),
        Command::Join(join) => commands::join(&join),
        Command::Test(test) => commands::test(&test),
        Command::Screenshot(screenshot) => commands::screenshot(&screenshot),
    };

    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) => {
            if let Some(message) = failure.message {
                failure::say(format_args!("error: {message}"));
            }
            failure.code
        }
    }
}
