//! JSON, TOML and CSV, as plain data for scripts.

mod csv;
mod json;
mod toml;

use marquee_world::{Data, Scalar, Token};

pub(crate) use self::csv::{STRAY_QUOTE, has_stray_quote};
use crate::{Files, GamePath, Problem};

/// Parsed, a text can take twenty times its own size.
const MAX_BYTES: usize = 32 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DataFormat {
    Json,
    Toml,
    Csv,
}

#[derive(Debug, thiserror::Error)]
#[error("line {line}: {cause}")]
pub struct DataError {
    line: usize,
    cause: String,
}

impl DataError {
    fn new(line: usize, cause: impl ToString) -> Self {
        Self {
            line,
            cause: cause.to_string(),
        }
    }
}

impl DataFormat {
    const ENDINGS: [(&str, Self); 3] = [
        ("json", Self::Json),
        ("toml", Self::Toml),
        ("csv", Self::Csv),
    ];

    pub fn named(ending: &str) -> Option<Self> {
        Self::ENDINGS
            .iter()
            .find(|(other, _)| other.eq_ignore_ascii_case(ending))
            .map(|&(_, format)| format)
    }

    pub fn of(path: &GamePath) -> Option<Self> {
        Self::named(path.as_str().rsplit_once('.')?.1)
    }

    /// Parses a text that a program wrote, in which JSON must be standard.
    pub fn parse(self, text: &str) -> Result<Data, DataError> {
        self.tokens(text.trim_start_matches('\u{FEFF}'), false)
    }

    /// Parses a game's file, in which JSON may have comments and trailing commas.
    pub fn read(self, path: &GamePath, files: &Files) -> Result<Data, Problem> {
        let text = files
            .read_text(path)
            .map_err(|error| Problem::of(path, error))?;

        self.tokens(&text, true)
            .map_err(|error| Problem::new(path, error.line, error.cause).naming_invisible(&text))
    }

    fn tokens(self, text: &str, is_typed: bool) -> Result<Data, DataError> {
        if text.len() > MAX_BYTES {
            return Err(DataError::new(
                1,
                "JSON, TOML and CSV are limited to 32 MiB",
            ));
        }

        Ok(Data(match self {
            Self::Json => json::read(text, is_typed)?,
            Self::Toml => toml::read(text)?,
            Self::Csv => csv::read(text)?,
        }))
    }
}

fn string(text: &str) -> Token {
    Token::Scalar(Scalar::String(text.as_bytes().into()))
}

fn number(number: f64) -> Token {
    Token::Scalar(Scalar::Number(number))
}

fn boolean(value: bool) -> Token {
    Token::Scalar(Scalar::Bool(value))
}
