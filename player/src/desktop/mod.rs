//! What a desktop gives a playthrough: its options, its built-in games and its sockets.

mod sockets;
#[cfg(test)]
mod tests;

use marquee_playthrough::Options;
use marquee_playthrough::source::{BuiltInFile, Source};
pub(crate) use sockets::DesktopSockets;

use crate::arguments::Play;

const BUILT_IN: &[BuiltInFile] = include!(concat!(env!("OUT_DIR"), "/games.rs"));

pub(crate) fn options(arguments: &Play) -> Options {
    Options {
        name: arguments.name.clone(),
        data: arguments.data.clone(),
        locale: arguments.locale.clone(),
        system_languages: sys_locale::get_locales().collect(),
        link: arguments.link(),
        frames: arguments.frames,
        is_unattended: arguments.headless || arguments.frames.is_some(),
        welcome: Some(
            BUILT_IN
                .chunk_by(|a, b| a.0 == b.0)
                .map(Source::BuiltIn)
                .collect(),
        ),
    }
}
