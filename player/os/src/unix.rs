//! Linux and macOS.

use std::process::{Command, Stdio};
use std::time::Duration;

/// A program here always has its parent's streams.
pub fn attach_console() {}

/// Closing a terminal and logging off send signals here, which the player handles as it does Ctrl-C.
pub fn on_session_end(_: fn()) {}

/// Shows a message box by the first dialog program that is installed. The box outlives this process.
pub fn show_error(title: &str, text: &str) {
    const APPLE_SCRIPT: &str =
        "on run {title, body}\ndisplay alert title message body as critical\nend run";

    // Neither may be taken for an option, and kdialog takes text that has a tag for HTML.
    let [title, text] = [title, text].map(|text| text.trim_start_matches('-').replace('<', "‹"));
    let dialogs: [&[&str]; 4] = [
        &["osascript", "-e", APPLE_SCRIPT, &title, &text],
        &[
            "zenity",
            "--error",
            "--no-markup",
            "--title",
            &title,
            "--text",
            &text,
        ],
        &["kdialog", "--title", &title, "--error", &text],
        &["xmessage", "-center", "-title", &title, &text],
    ];

    dialogs.iter().any(|words| {
        let mut command = Command::new(words[0]);
        command
            .args(&words[1..])
            .stdin(Stdio::null())
            .stdout(Stdio::null())
            .stderr(Stdio::null());
        command.spawn().is_ok()
    });
}

/// The processor time that this thread has used.
pub fn thread_time() -> Duration {
    let mut time = libc::timespec {
        tv_sec: 0,
        tv_nsec: 0,
    };

    // SAFETY: the pointer is to a live `timespec`.
    unsafe { libc::clock_gettime(libc::CLOCK_THREAD_CPUTIME_ID, &mut time) };
    Duration::new(time.tv_sec as u64, time.tv_nsec as u32)
}
