//! Text: shaping and line breaking with parley, and each glyph as a distance field.

mod face;
mod field;
mod paragraph;

pub use face::{Face, FaceMetrics, GlyphKey};
pub use field::GlyphField;
pub use paragraph::{Line, Paragraph, PlacedGlyph, Shaper, TextStyle};
