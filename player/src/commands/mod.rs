//! What each command does.

mod backup;
mod check;

mod completions;
mod edit;
mod new;
mod output;
mod pack;
mod play;
mod serve;
mod types;

pub(crate) use backup::{backup, restore};
pub(crate) use check::check;
pub(crate) use completions::completions;
pub(crate) use edit::edit;
use marquee_playthrough::Failure;
use marquee_playthrough::source::Source;
pub(crate) use new::new;
pub(crate) use pack::pack;
pub(crate) use play::{join, message_box_title, run, screenshot, test};
pub(crate) use serve::serve;
pub(crate) use types::types;

fn source_at(path: &std::path::Path) -> Result<Source, Failure> {
    Source::at(path, &crate::arguments::COMMANDS)
}

fn given_or_fused(path: Option<&std::path::Path>) -> Result<Option<Source>, Failure> {
    path.map_or_else(Source::fused, |path| source_at(path).map(Some))
}
