//! The scripts' errors that a window shows, until each is dismissed or mended.

use marquee_state::ScriptError;
use marquee_world::Side;

const MOST_KEPT: usize = 64;

struct Entry {
    /// What stays the same when the error comes again with another number in it.
    gist: String,
    error: ScriptError,
    is_dismissed: bool,
}

#[derive(Default)]
pub struct Raised {
    entries: Vec<Entry>,
    revision: u64,
}

impl Raised {
    /// A number that changes whenever [`Self::shown`] may have.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    /// Oldest first, since the first is often the cause of the rest.
    pub fn shown(&self) -> Vec<ScriptError> {
        self.entries
            .iter()
            .filter(|entry| !entry.is_dismissed)
            .map(|entry| entry.error.clone())
            .collect()
    }

    /// Hides the errors so far, even if they come again, until their scripts are reloaded.
    pub fn dismiss(&mut self) {
        self.entries
            .iter_mut()
            .for_each(|entry| entry.is_dismissed = true);
        self.revision += 1;
    }

    pub(crate) fn note(&mut self, side: Side, gist: &str, text: &str) {
        let gist = format!("{gist:.2000}");
        if self
            .entries
            .iter()
            .any(|entry| entry.error.side == side && entry.gist == gist)
        {
            return;
        }

        if self.entries.len() == MOST_KEPT {
            match self.entries.iter().position(|entry| entry.is_dismissed) {
                Some(index) => drop(self.entries.remove(index)),
                None => return,
            }
        }

        let (message, trace) = text
            .rsplit_once("\nstack traceback:\n")
            .unwrap_or((text, ""));
        let error = ScriptError {
            side,
            message: format!("{message:.600}"),
            trace: format!("{trace:.2000}"),
        };
        self.entries.push(Entry {
            gist,
            error,
            is_dismissed: false,
        });
        self.revision += 1;
    }

    /// Forgets the errors that passed through a file, which is about to run again.
    pub(crate) fn mend(&mut self, side: Side, path: &str) {
        let place = format!("{path}:");
        let names_it = |error: &ScriptError| {
            [&*error.message]
                .into_iter()
                .chain(error.trace.lines())
                .any(|line| line.trim_start().starts_with(&place))
        };

        let count = self.entries.len();
        self.entries
            .retain(|entry| entry.error.side != side || !names_it(&entry.error));
        self.revision += u64::from(self.entries.len() != count);
    }
}
