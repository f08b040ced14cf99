//! A progress bar, which draws only on a terminal.

use indicatif::{ProgressBar, ProgressStyle};

/// No bar is shown for fewer bytes than this, since it would vanish before it could be read.
const LEAST_BYTES: u64 = 4 << 20;

pub(crate) fn bar(verb: &str, bytes: u64) -> ProgressBar {
    let style =
        ProgressStyle::with_template(&format!("{verb} {{wide_bar}} {{bytes}} of {{total_bytes}}"))
            .expect("a valid template");

    if bytes >= LEAST_BYTES {
        ProgressBar::new(bytes).with_style(style)
    } else {
        ProgressBar::hidden()
    }
}
