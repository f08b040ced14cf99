//! The `player` executable, which connects a session to this machine.

mod arguments;
mod commands;
mod data;
mod failure;
mod log_file;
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
use marquee_native::interrupt;

fn main() -> ExitCode {
    marquee_os::attach_console();
    let command = Arguments::parse().into_command();

    interrupt::listen();
    if matches!(
        command,
        Command::Run(_) | Command::Serve(_) | Command::Join(_) | Command::Edit(_)
    ) {
        marquee_os::on_session_end(interrupt::request);
    }
    let box_title = match &command {
        Command::Run(run) => commands::message_box_title(run),
        _ => None,
    };

    box_title
        .clone()
        .into_iter()
        .for_each(failure::show_crashes);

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

    outcome.map_or_else(|failure| failure.report(box_title), |()| ExitCode::SUCCESS)
}
