//! Styles and themes, which fill the properties that nothing has written directly.

mod apply;
mod built_in;
mod definition;
mod history;
mod ring;
mod sheet;
mod users;

pub(crate) use apply::Styling;
pub use definition::{Block, States, Style, StyleEdit, Theme};
pub(crate) use sheet::{ResolvedStyle, Sheet};
