//! `player completions`.

use clap::CommandFactory;

use crate::arguments::{Arguments, Completions};
use marquee_playthrough::{Failure, print};

pub(crate) fn completions(Completions { shell }: &Completions) -> Result<(), Failure> {
    // Given stdout itself, the generator would panic on a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(*shell, &mut Arguments::command(), "player", &mut script);

    print(String::from_utf8_lossy(&script).trim_end());
    Ok(())
}
