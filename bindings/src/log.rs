//! What scripts print, and what the engine says about them.

use std::collections::VecDeque;
use std::io::Write;
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use marquee_world::Side;

use crate::Raised;

const RECENT_LINES: usize = 500;

static COPY: OnceLock<fn(&str)> = OnceLock::new();
static FORMAT: OnceLock<Format> = OnceLock::new();

/// Makes one line of a level, the side that is speaking if any, and its text.
type Format = fn(Level, Option<Side>, &str) -> String;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Level {
    Info,
    Warning,
    Error,
}

/// One game's output: prints on stdout, and warnings and errors on stderr.
#[derive(Default)]
pub struct Log {
    record: Mutex<Record>,
    raised: Mutex<Raised>,
}

#[derive(Default)]
struct Record {
    /// Everything so far, if a test may ask for it.
    transcript: Option<String>,
    /// The last lines, for the inspector.
    recent: VecDeque<String>,
    errors: usize,
    first_error: Option<String>,
    hints_given: Vec<&'static str>,
}

impl Log {
    /// Gives `copy` the lines of every log in this process, from now on.
    pub fn copy_to(copy: fn(&str)) {
        COPY.get_or_init(|| copy);
    }

    /// Has every log in this process write its entries in another form, from now on.
    pub fn format_with(format: Format) {
        FORMAT.get_or_init(|| format);
    }

    /// An entry in that other form, if there is one.
    pub fn formatted(level: Level, side: Option<Side>, text: &str) -> Option<String> {
        FORMAT.get().map(|format| format(level, side, text) + "\n")
    }

    pub fn with_transcript() -> Self {
        Self {
            record: Mutex::new(Record {
                transcript: Some(String::new()),
                ..Record::default()
            }),
            ..Self::default()
        }
    }

    pub fn print(&self, side: Side, text: &str) {
        self.write(std::io::stdout().lock(), Level::Info, side, text);
    }

    /// A script's `warn`, which goes where its `print` does.
    pub fn print_warning(&self, side: Side, text: &str) {
        self.write(std::io::stdout().lock(), Level::Warning, side, text);
    }

    /// Tells the operator of something ordinary, such as a player's coming.
    pub fn note(&self, side: Side, text: &str) {
        self.write(std::io::stderr().lock(), Level::Info, side, text);
    }

    pub fn warn(&self, side: Side, text: &str) {
        self.write(std::io::stderr().lock(), Level::Warning, side, text);
    }

    /// Warns only the first time.
    pub fn hint(&self, side: Side, text: &'static str) {
        if !self.record().hints_given.contains(&text) {
            self.record().hints_given.push(text);
            self.warn(side, text);
        }
    }

    pub fn error(&self, side: Side, text: &str) {
        self.record().errors += 1;
        self.record()
            .first_error
            .get_or_insert_with(|| text.to_owned());
        self.write(std::io::stderr().lock(), Level::Error, side, text);
    }

    pub fn error_count(&self) -> usize {
        self.record().errors
    }

    pub fn first_error(&self) -> Option<String> {
        self.record().first_error.clone()
    }

    pub fn raised(&self) -> MutexGuard<'_, Raised> {
        self.raised.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn recent(&self) -> VecDeque<String> {
        self.record().recent.clone()
    }

    pub(crate) fn transcript(&self) -> String {
        self.record().transcript.clone().unwrap_or_default()
    }

    fn record(&self) -> MutexGuard<'_, Record> {
        self.record.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Writes text with the side's prefix on each line and control characters replaced, so that a
    /// player's text can neither pass for the other side's output nor send terminal escapes.
    fn write(&self, mut stream: impl Write, level: Level, side: Side, text: &str) {
        let mut lines = String::new();

        for line in text.lines().chain(text.is_empty().then_some("")) {
            let line = line.replace(|c: char| c.is_control() && c != '\t', "\u{FFFD}");
            lines += &format!("[{side}] {line}\n");
        }

        COPY.get().inspect(|copy| copy(&lines));

        // A closed pipe, as after `head`, is no reason to stop the game.
        let _ = stream
            .write_all(
                Self::formatted(level, Some(side), text)
                    .as_ref()
                    .unwrap_or(&lines)
                    .as_bytes(),
            )
            .and_then(|()| stream.flush());

        let Record {
            recent, transcript, ..
        } = &mut *self.record();
        for line in lines.lines() {
            if recent.len() == RECENT_LINES {
                recent.pop_front();
            }
            recent.push_back(format!("{line:.400}"));
        }

        if let Some(transcript) = transcript {
            transcript.push_str(&lines);
        }
    }
}
