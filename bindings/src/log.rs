//! What scripts print, and what the engine says about them.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::io::Write;

use marquee_world::Side;

const RECENT_LINES: usize = 500;

/// One game's output: prints on stdout, and warnings and errors on stderr.
#[derive(Default)]
pub struct Log {
    /// All the output so far, kept only if a test may ask for it.
    transcript: Option<RefCell<String>>,
    /// The last lines, for the inspector.
    recent: RefCell<VecDeque<String>>,
    errors: Cell<usize>,
    first_error: RefCell<Option<String>>,
}

impl Log {
    pub fn with_transcript() -> Self {
        Self {
            transcript: Some(RefCell::default()),
            ..Self::default()
        }
    }

    pub fn print(&self, side: Side, text: &str) {
        self.write(std::io::stdout().lock(), side, text);
    }

    pub fn warn(&self, side: Side, text: &str) {
        self.write(std::io::stderr().lock(), side, text);
    }

    pub fn error(&self, side: Side, text: &str) {
        self.errors.set(self.errors.get() + 1);
        self.first_error
            .borrow_mut()
            .get_or_insert_with(|| text.to_owned());
        self.warn(side, text);
    }

    pub fn error_count(&self) -> usize {
        self.errors.get()
    }

    pub fn first_error(&self) -> Option<String> {
        self.first_error.borrow().clone()
    }

    pub(crate) fn recent(&self) -> VecDeque<String> {
        self.recent.borrow().clone()
    }

    pub(crate) fn transcript(&self) -> String {
        self.transcript
            .as_ref()
            .map(|text| text.borrow().clone())
            .unwrap_or_default()
    }

    /// Writes text with the side's prefix on each line and control characters replaced, so that a
    /// player's text can neither pass for the other side's output nor send terminal escapes.
    fn write(&self, mut stream: impl Write, side: Side, text: &str) {
        let mut lines = String::new();

        for line in text.lines().chain(text.is_empty().then_some("")) {
            let line = line.replace(|c: char| c.is_control() && c != '\t', "\u{FFFD}");
            lines += &format!("[{side}] {line}\n");
        }

        // A closed pipe, as after `head`, is no reason to stop the game.
        let _ = stream
            .write_all(lines.as_bytes())
            .and_then(|()| stream.flush());

        let mut recent = self.recent.borrow_mut();
        for line in lines.lines() {
            if recent.len() == RECENT_LINES {
                recent.pop_front();
            }
            recent.push_back(format!("{line:.400}"));
        }

        if let Some(transcript) = &self.transcript {
            transcript.borrow_mut().push_str(&lines);
        }
    }
}
