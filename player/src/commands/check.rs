//! `player check`.

use marquee_session::Game;

use crate::arguments::Check;
use crate::commands::source_at;
use marquee_playthrough::source::Source;
use marquee_playthrough::{Failure, print, say};

pub(crate) fn check(arguments: &Check) -> Result<(), Failure> {
    let source = source_at(&arguments.game)?;
    let game = source.open()?;
    if arguments.public {
        game.public_files().for_each(print);
    }
    report_problems(&source, &game)?;

    // A game may consist of tests alone.
    let has_tests = game.files().paths().any(|path| path.is_for_tests());
    let game = if has_tests {
        game
    } else {
        marquee_playthrough::source::playable(game)?
    };
    if !arguments.public {
        print(format_args!("no errors in {}", game.name()));
    }
    Ok(())
}

pub(super) fn report_problems(source: &Source, game: &Game) -> Result<(), Failure> {
    game.ignored_files()
        .chain(game.files().unportable_names())
        .chain(
            source
                .folder()
                .into_iter()
                .flat_map(marquee_content::left_out_names),
        )
        .for_each(|oddity| say(format_args!("warning: {oddity}")));

    let problems = game.check();
    problems.iter().for_each(say);

    match problems.len() {
        0 => Ok(()),
        1 => Err(format!("{} has an error", game.name()).into()),
        count => Err(format!("{} has {count} errors", game.name()).into()),
    }
}
