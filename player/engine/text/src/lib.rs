//! Text: fonts, shaping and line breaking with parley, each glyph as a distance field, and editing.

mod caps;
mod caret;
mod color;
mod editor;
mod face;
mod field;
mod fonts;
mod long_runs;
mod overlap;
mod paragraph;
mod runs;
mod shaper;
pub mod supplies;

pub use caps::{cap_size, draw_cap};
pub use caret::Caret;
pub use color::premultiply;
pub use editor::{Editor, Reach};
pub use face::{Face, FaceMetrics, GlyphKey};
pub use field::GlyphImage;
pub use fonts::FontFile;
pub use paragraph::{Line, Paragraph, PlacedGlyph};
pub use runs::Run;
pub use shaper::{Shaper, TextStyle};
