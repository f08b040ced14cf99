//! What the mouse pointer looks like: `Input.Cursor`, and the images that it and nodes name.

use std::collections::HashMap;
use std::rc::Rc;
use std::sync::Arc;

use glam::{UVec2, Vec2};
use image::RgbaImage;
use marquee_content::{Files, read_image};
use marquee_world::PointerShape;

/// Browsers show none larger.
const LARGEST_SIDE: u32 = 128;
const MOST_KEPT: usize = 256;

#[derive(Clone, Debug, PartialEq)]
pub enum PointerLook {
    Shape(PointerShape),
    Image(PointerImage),
}

#[derive(Clone, Debug)]
pub struct PointerImage {
    /// Not premultiplied.
    pub pixels: Rc<RgbaImage>,
    /// The pixel that points.
    pub hotspot: UVec2,
}

impl Default for PointerLook {
    fn default() -> Self {
        Self::Shape(PointerShape::Default)
    }
}

impl PartialEq for PointerImage {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.pixels, &other.pixels) && self.hotspot == other.hotspot
    }
}

pub struct Cursors {
    /// `Input.Cursor`.
    pub chosen: Arc<str>,
    /// The point of an image that points, as a share of its size.
    pub anchor: Vec2,
    /// None for an image that cannot be read.
    images: HashMap<Arc<str>, Option<Rc<RgbaImage>>>,
    pub(crate) warnings: Vec<String>,
}

impl Default for Cursors {
    fn default() -> Self {
        Self {
            chosen: "Default".into(),
            anchor: Vec2::splat(0.5),
            images: HashMap::new(),
            warnings: Vec::new(),
        }
    }
}

impl Cursors {
    pub(crate) fn forget_images(&mut self) {
        self.images.clear();
    }

    /// The look of a node's cursor or, with none, of the chosen one.
    pub(crate) fn look(&mut self, of_node: Option<&Arc<str>>, files: &Files) -> PointerLook {
        let name = of_node.unwrap_or(&self.chosen);
        if let Some(shape) = PointerShape::named(name) {
            return PointerLook::Shape(shape);
        }

        if self.images.len() > MOST_KEPT {
            self.images.clear();
        }
        let image = self.images.entry(name.clone()).or_insert_with(|| {
            let read = files.locate(name).and_then(|path| read_image(path, files));
            read.map(shrink)
                .map_err(|error| self.warnings.push(format!("Cursor: {error}")))
                .ok()
        });

        image.clone().map_or_else(PointerLook::default, |pixels| {
            let size = UVec2::from(pixels.dimensions());
            let hotspot = (size.as_vec2() * self.anchor)
                .as_uvec2()
                .min(size.saturating_sub(UVec2::ONE));

            PointerLook::Image(PointerImage { pixels, hotspot })
        })
    }
}

fn shrink(pixels: RgbaImage) -> Rc<RgbaImage> {
    Rc::new(match pixels.width().max(pixels.height()) > LARGEST_SIDE {
        true => {
            let size = UVec2::from(pixels.dimensions());
            let size = (size * LARGEST_SIDE / size.max_element()).max(UVec2::ONE);
            image::imageops::thumbnail(&pixels, size.x, size.y)
        }
        false => pixels,
    })
}
