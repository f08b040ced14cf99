//! Telling of a failure where there is no terminal to read it in.

use std::fmt::Display;

use marquee_playthrough::log_file;

/// Has a panic on the main thread shown in a message box. The window library panics if a library is missing.
pub(crate) fn show_crashes(title: String) {
    let report = std::panic::take_hook();

    std::panic::set_hook(Box::new(move |panic| {
        report(panic);
        if std::thread::current().name() == Some("main") {
            show(&title, panic.payload_as_str().unwrap_or("it crashed"));
        }
    }));
}

pub(crate) fn show(title: &str, cause: impl Display) {
    let log = log_file::path().map(|path| format!("\n\nThe log is {}", path.display()));
    marquee_os::show_error(
        title,
        &format!("The game cannot run: {cause}{}", log.unwrap_or_default()),
    );
}
