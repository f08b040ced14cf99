//! The world's one error type.

/// Why a change was not made, in words meant for a game's author. The world is as it was.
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
