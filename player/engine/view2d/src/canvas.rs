//! What scripts have drawn over the 2D world on this frame.

use std::rc::Rc;
use std::sync::Arc;

use glam::{Vec2, Vec3};
use marquee_draw::SpriteQuad;
use marquee_text::Paragraph;
use marquee_world::{GameError, MAX_CORNERS, Rect, bail, triangles};
use rustc_hash::FxHashMap;

use crate::sprites::rgba;

const MAX_STAMPS: usize = 1 << 20;
const MAX_TEXT_BYTES: usize = 1 << 18;
const MAX_NAMES: usize = 1 << 16;

/// A colour and a transparency.
type Ink = (Vec3, f32);

#[derive(Clone, Copy)]
pub(crate) enum Stamp {
    /// `image` is an index of [`Canvas::names`].
    Sprite {
        image: u32,
        centre: Vec2,
        cell: u32,
        rotation: f32,
        scale: Vec2,
        color: [u8; 4],
    },
    Shape {
        corners: [Vec2; 4],
        color: [u8; 4],
        kind: u8,
    },
    /// `text` is an index of [`Canvas::texts`].
    Text {
        text: u32,
        corner: Vec2,
        color: [u8; 4],
    },
}

type Shaped = FxHashMap<(Arc<str>, u32), Rc<Paragraph>>;

#[derive(Default)]
pub struct Canvas {
    pub(crate) stamps: Vec<Stamp>,
    pub(crate) texts: Vec<Rc<Paragraph>>,
    /// The images that have been drawn, and the index of the last, which is most likely the next.
    pub(crate) names: Vec<Arc<str>>,
    by_name: FxHashMap<Arc<str>, u32>,
    last_name: u32,
    /// The texts of this frame and of the last, by their words and size.
    shaped: [Shaped; 2],
    text_bytes: usize,
    pub(crate) has_changed: bool,
}

impl Canvas {
    pub(crate) fn clear(&mut self) {
        self.has_changed |= !self.stamps.is_empty();
        self.text_bytes = 0;
        self.stamps.clear();
        self.texts.clear();
        self.shaped.swap(0, 1);
        self.shaped[0].clear();
    }

    pub(crate) fn forget_texts(&mut self) {
        self.shaped = Default::default();
    }

    #[inline]
    pub fn sprite(
        &mut self,
        image: &[u8],
        centre: Vec2,
        cell: u32,
        (rotation, scale): (f32, Vec2),
        (color, transparency): Ink,
    ) -> Result<(), GameError> {
        if self
            .names
            .get(self.last_name as usize)
            .is_none_or(|last| last.as_bytes() != image)
        {
            self.last_name = self.index_of(&String::from_utf8_lossy(image))?;
        }

        self.add(Stamp::Sprite {
            image: self.last_name,
            centre,
            cell,
            rotation,
            scale,
            color: rgba(color, transparency),
        })
    }

    pub fn rectangle(&mut self, rect: Rect, ink: Ink) -> Result<(), GameError> {
        self.shape(corners_of(rect), SpriteQuad::PLAIN, ink)
    }

    pub fn circle(&mut self, centre: Vec2, radius: f32, ink: Ink) -> Result<(), GameError> {
        self.shape(
            corners_of(Rect::at(centre, Vec2::ZERO).grown(radius.max(0.0))),
            SpriteQuad::DISC,
            ink,
        )
    }

    pub fn line(&mut self, from: Vec2, to: Vec2, width: f32, ink: Ink) -> Result<(), GameError> {
        let aside = (to - from).normalize_or_zero().perp() * width / 2.0;

        self.shape(
            [from - aside, to - aside, from + aside, to + aside],
            SpriteQuad::PLAIN,
            ink,
        )
    }

    pub fn polygon(&mut self, outline: &[Vec2], ink: Ink) -> Result<(), GameError> {
        if outline.len() > MAX_CORNERS {
            bail!(
                "Draw.Polygon is limited to 1,024 points, got {}",
                outline.len()
            );
        }

        triangles(outline)
            .into_iter()
            .try_for_each(|[a, b, c]| self.shape([a, b, c, c], SpriteQuad::PLAIN, ink))
    }

    /// `shape` is called unless the same text was drawn on this frame or the last.
    pub fn text(
        &mut self,
        text: &str,
        size: f32,
        corner: Vec2,
        (color, transparency): Ink,
        shape: impl FnOnce(Arc<str>) -> Paragraph,
    ) -> Result<(), GameError> {
        self.text_bytes += text.len() + 16;
        if self.text_bytes > MAX_TEXT_BYTES {
            bail!("Draw.Text is limited to 256 KiB of text on each frame");
        }

        let (key, [now, before]) = ((Arc::<str>::from(text), size.to_bits()), &mut self.shaped);
        let paragraph = now.entry(key).or_insert_with_key(|key| {
            before
                .remove(key)
                .unwrap_or_else(|| Rc::new(shape(key.0.clone())))
        });

        self.texts.push(paragraph.clone());
        self.add(Stamp::Text {
            text: self.texts.len() as u32 - 1,
            corner,
            color: rgba(color, transparency),
        })
    }

    fn shape(
        &mut self,
        corners: [Vec2; 4],
        kind: u8,
        (color, transparency): Ink,
    ) -> Result<(), GameError> {
        self.add(Stamp::Shape {
            corners,
            color: rgba(color, transparency),
            kind,
        })
    }

    #[inline]
    fn add(&mut self, stamp: Stamp) -> Result<(), GameError> {
        if self.stamps.len() == MAX_STAMPS {
            bail!("Draw is limited to 1,048,576 shapes on each frame");
        }

        self.stamps.push(stamp);
        self.has_changed = true;
        Ok(())
    }

    fn index_of(&mut self, name: &str) -> Result<u32, GameError> {
        if let Some(&index) = self.by_name.get(name) {
            return Ok(index);
        } else if self.names.len() == MAX_NAMES || name.len() > 1024 {
            bail!("Draw.Sprite is limited to 65,536 images, with paths of 1,024 bytes");
        }

        let name = self.names.push_mut(name.into()).clone();
        Ok(*self
            .by_name
            .entry(name)
            .or_insert(self.names.len() as u32 - 1))
    }
}

#[inline]
pub(crate) fn corners_of(Rect { min, max }: Rect) -> [Vec2; 4] {
    [min, min.with_x(max.x), max.with_x(min.x), max]
}
