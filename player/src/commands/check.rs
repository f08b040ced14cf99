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
    let warnings = report_problems(&source, &game)?;
    if arguments.strict && warnings > 0 {
        return Err(format!(
            "{} has {}, and --strict allows none",
            game.name(),
            counted(warnings, "a warning", "warnings")
        )
        .into());
    }

    // A game may consist of tests alone.
    let has_tests = game.files().paths().any(|path| path.is_for_tests());
    let game = if has_tests {
        game
    } else {
        marquee_playthrough::source::playable(game)?
    };
    if !arguments.public {
        let but = if warnings > 0 {
            format!(", but {}", counted(warnings, "a warning", "warnings"))
        } else {
            String::new()
        };
        print(format_args!("no errors in {}{but}", game.name()));
    }
    Ok(())
}

/// Prints a game's warnings and errors. With no errors, returns how many warnings there were.
pub(super) fn report_problems(source: &Source, game: &Game) -> Result<usize, Failure> {
    let findings = marquee_lint::lint(game.files(), game.library());

    let warnings: Vec<_> = (game.ignored_files())
        .chain(game.files().unportable_names())
        .chain(
            source
                .folder()
                .into_iter()
                .flat_map(marquee_content::left_out_names),
        )
        .chain(findings.warnings.iter().map(ToString::to_string))
        .collect();
    warnings
        .iter()
        .for_each(|warning| say(format_args!("warning: {warning}")));

    let mut errors = [game.check(), findings.errors].concat();
    errors.sort();
    errors.iter().for_each(say);

    match errors.len() {
        0 => Ok(warnings.len()),
        count => Err(format!(
            "{} has {}",
            game.name(),
            counted(count, "an error", "errors")
        )
        .into()),
    }
}

fn counted(count: usize, one: &str, many: &str) -> String {
    if count == 1 {
        one.to_owned()
    } else {
        format!("{count} {many}")
    }
}
