//! What can go wrong with a game's files.

use std::path::PathBuf;

use crate::GamePath;

#[derive(Debug, thiserror::Error)]
pub enum ContentError {
    #[error("cannot read {}: {source}", path.display())]
    Unreadable {
        path: PathBuf,
        source: std::io::Error,
    },

    #[error("{} has more than 100,000 files, which is the limit for a game", .0.display())]
    TooManyFiles(PathBuf),

    #[error("{0} is outside the game; a path starts at the game's folder and stays inside it")]
    Outside(String),

    #[error("{0} has a backslash; paths use / on every system")]
    Backslash(String),

    #[error("{path} not found{hint}")]
    NotFound { path: String, hint: String },

    #[error("{0} stays on the server, so a client cannot use it")]
    ServerOnly(GamePath),

    #[error("{path}:{line}: this is not UTF-8 text; save the file as UTF-8")]
    Encoding { path: GamePath, line: usize },

    #[error("{0} is wider or taller than 16,384 px, which is the limit for an image")]
    ImageTooLarge(GamePath),

    #[error("{path} is not a PNG, JPEG or WebP image that can be read: {source}")]
    Image {
        path: GamePath,
        source: image::ImageError,
    },
}
