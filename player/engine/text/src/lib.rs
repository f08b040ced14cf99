//! Text: shaping and line breaking with parley, each glyph as a distance field, and editing.

mod caret;
mod editor;
mod face;
mod field;
mod paragraph;

pub use editor::{Editor, Reach};
pub use face::{Face, FaceMetrics, GlyphKey};
pub use field::GlyphField;
pub use paragraph::{Line, Paragraph, PlacedGlyph, Shaper, TextStyle};
