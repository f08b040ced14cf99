//! What a `Cursor` can name, besides an image.

use crate::{GameError, bail, one_of};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum PointerShape {
    #[default]
    Default,
    Hidden,
    Hand,
    Text,
    Crosshair,
    Move,
    ResizeEW,
    ResizeNS,
    ResizeNESW,
    ResizeNWSE,
}

impl PointerShape {
    const NAMED: [(&str, Self); 10] = [
        ("Default", Self::Default),
        ("Hidden", Self::Hidden),
        ("Hand", Self::Hand),
        ("Text", Self::Text),
        ("Crosshair", Self::Crosshair),
        ("Move", Self::Move),
        ("ResizeEW", Self::ResizeEW),
        ("ResizeNS", Self::ResizeNS),
        ("ResizeNESW", Self::ResizeNESW),
        ("ResizeNWSE", Self::ResizeNWSE),
    ];

    pub fn named(name: &str) -> Option<Self> {
        Self::NAMED
            .iter()
            .find(|(other, _)| *other == name)
            .map(|&(_, shape)| shape)
    }

    /// Checks that a `Cursor` is a shape's name, or could be an image's path or ID.
    pub fn check(cursor: &str) -> Result<(), GameError> {
        let may_be_image = cursor.contains('.') || cursor.parse::<u64>().is_ok();

        if cursor.len() > 1024 || !may_be_image && Self::named(cursor).is_none() {
            bail!(
                "Cursor takes an image's path, or {}; got \"{cursor:.40}\"",
                one_of(&Self::NAMED.map(|(name, _)| name))
            );
        }
        Ok(())
    }
}
