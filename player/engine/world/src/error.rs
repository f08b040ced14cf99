//! The world's one error type.

/// The reason that a change was rejected, worded for a game's author. The world is left unchanged.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct GameError(pub Box<str>);

/// Returns a [`GameError`] with a formatted message.
#[macro_export]
macro_rules! bail {
    ($($message:tt)*) => {
        return Err($crate::GameError(format!($($message)*).into()).into())
    };
}
