//! Styles and themes, which fill the properties that nothing has written directly.

mod apply;
mod built_in;
mod definition;
mod history;
mod pixel;
mod ring;
mod sheet;
mod users;

pub(crate) use apply::Styling;
pub use definition::{Block, States, Style, StyleEdit, Theme, ThemeBase};
pub(crate) use sheet::{ResolvedStyle, Sheet};
