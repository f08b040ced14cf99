//! The `player` executable, which connects a session to this machine.

mod arguments;
mod commands;
mod desktop;
mod icon;
mod json_log;
mod message_box;
mod painter;
mod progress;
mod runtimes;
mod site;
#[cfg(feature = "graphics")]
mod window;

use std::process::ExitCode;

use arguments::{Arguments, Command};
use marquee_native::interrupt;
use marquee_playthrough::{Failure, say};

fn main() -> ExitCode {
    marquee_os::attach_console();
    let command = Arguments::read();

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
        .for_each(message_box::show_crashes);

    let outcome = match command {
        Command::New(new) => commands::new(&new),
        Command::Edit(edit) => commands::edit(&edit),
        Command::Check(check) => commands::check(&check),
        Command::Types(types) => commands::types(&types),
        Command::Pack(pack) => commands::pack(&pack),
        Command::Backup(backup) => commands::backup(&backup),
        Command::Restore(restore) => commands::restore(&restore),
        Command::Completions(completions) => commands::completions(&completions),
        Command::Run(run) => commands::run(&run),
        Command::Serve(serve) => commands::serve(&serve),
        Command::Join(join) => commands::join(&join),
        Command::Test(test) => commands::test(&test),
        Command::Screenshot(screenshot) => commands::screenshot(&screenshot),
    };

    outcome.map_or_else(|failure| report(failure, box_title), |()| ExitCode::SUCCESS)
}

/// Prints a failure's message, and with a `title` shows it in a box too. Returns the exit status.
fn report(Failure { message, code }: Failure, title: Option<String>) -> ExitCode {
    if let Some(message) = message {
        say(format_args!("error: {message}"));
        title.inspect(|title| message_box::show(title, message));
    }
    code
}
