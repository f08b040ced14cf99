//! What can go wrong with a game's files.

use std::path::PathBuf;

use marquee_world::name_invisible;

use crate::GamePath;

pub(crate) const NOT_TEXT: &str = "this is not UTF-8 text; save the file as UTF-8";

fn not_text(path: &GamePath) -> String {
    match path.ends_in(&["csv"]) {
        true => format!("{NOT_TEXT} (in Excel, \"CSV UTF-8\")"),
        false => NOT_TEXT.to_owned(),
    }
}

#[derive(Debug, thiserror::Error)]
pub enum ContentError {
    #[error("cannot read {}: {source}", path.display())]
    Unreadable {
        path: PathBuf,
        source: std::io::Error,
    },

    #[error("{} has more than 100,000 files, which is the limit for a game", .0.display())]
    TooManyFiles(PathBuf),

    #[error("{} unpacks to more than 4 GiB, which is the limit for a game", .0.display())]
    TooManyBytes(PathBuf),

    #[error("{0} is larger than {1} MiB, which is the limit for a file of its kind")]
    FileTooLarge(GamePath, u64),

    #[error("{} is not a game's folder, nor a zip that can be read: {}", .0.display(), .1)]
    NotAZip(PathBuf, String),

    #[error("{} was packed by a newer player; update this one", .0.display())]
    TooNew(PathBuf),

    #[error("cannot watch {} for changes: {}", .0.display(), .1)]
    Unwatchable(PathBuf, String),

    #[error("{0} is outside the game; a path starts at the game's folder and stays inside it")]
    Outside(String),

    #[error("{0} has a backslash; paths use / on every system")]
    Backslash(String),

    #[error("{path} not found{hint}")]
    NotFound { path: String, hint: String },

    #[error("{0} stays on the server, so a client cannot use it")]
    ServerOnly(GamePath),

    #[error("{path}:{line}: {}", not_text(path))]
    Encoding { path: GamePath, line: usize },

    #[error("{0} is not a glTF file that can be read: {1}")]
    Mesh(GamePath, String),

    #[error(
        "{0} has more than 268 megapixels, or a side of more than 65,535 px, which is the limit for an image"
    )]
    ImageTooLarge(GamePath),

    #[error("{path} is not an Aseprite sheet that can be read: {cause}")]
    Sheet { path: GamePath, cause: String },

    #[error("{path}: {cause}")]
    Map { path: GamePath, cause: String },

    #[error("{path} is not a PNG, JPEG or WebP image that can be read: {source}")]
    Image {
        path: GamePath,
        source: image::ImageError,
    },
}

impl ContentError {
    pub(crate) fn unreadable(path: impl Into<PathBuf>, source: std::io::Error) -> Self {
        Self::Unreadable {
            path: path.into(),
            source,
        }
    }
}

/// An error or warning at one line of a game's file.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, thiserror::Error)]
#[error("{path}:{line}: {cause}")]
pub struct Problem {
    pub path: GamePath,
    pub line: usize,
    pub cause: String,
}

impl Problem {
    pub fn new(path: &GamePath, line: usize, cause: impl ToString) -> Self {
        Self {
            path: path.clone(),
            line,
            cause: cause.to_string(),
        }
    }

    /// Adds to the cause any character on this line of `source` that cannot be seen.
    pub fn naming_invisible(mut self, source: &str) -> Self {
        let line = source.lines().nth(self.line.saturating_sub(1));

        if let Some(name) = line
            .and_then(name_invisible)
            .filter(|name| !self.cause.contains(name))
        {
            self.cause += &format!("; this line has {name}");
        }
        self
    }

    /// The problem to report for a file that cannot be read as text.
    pub fn of(path: &GamePath, error: ContentError) -> Self {
        match error {
            ContentError::Encoding { line, .. } => Self::new(path, line, not_text(path)),
            other => Self::new(path, 1, other),
        }
    }
}
