//! What a 2D camera sees, as quads in the world's units. The shader mirrors these layouts.

use std::ops::Range;
use std::rc::Rc;
use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use glam::{Affine2, Vec2, Vec4};
use marquee_assets::Shader;
use rustc_hash::FxHashMap;

use crate::{Atlas, Region};

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct SpriteQuad {
    /// Where the image's top left, top right, bottom left and bottom right go. Tiles that touch give a corner
    /// the same numbers, so no seam can open between them.
    pub corners: [Vec2; 4],
    pub texels: [u16; 4],
    /// sRGB and alpha, not premultiplied.
    pub color: [u8; 4],
    /// One of the kinds below, and any of the flags.
    pub kind: u8,
    /// How far the colour is mixed towards white. For a glyph, its field's fineness.
    pub flash: u8,
    /// A page of the atlas, or one of its large images.
    pub texture: u16,
    /// Where in [`SpriteList::numbers`] the quad's emitter is, if it has one, and then its shader's arguments.
    pub numbers: u32,
}

impl SpriteQuad {
    pub const PLAIN: u8 = 0;
    pub const IMAGE: u8 = 1;
    pub const LARGE_IMAGE: u8 = 2;
    pub const DISC: u8 = 3;
    pub const GLYPH: u8 = 4;
    /// A picture that the renderer has drawn, which a shader is to be run over.
    pub const PICTURE: u8 = 5;
    pub const KIND_BITS: u8 = 7;

    pub const IS_PIXELATED: u8 = 8;
    pub const ADDS: u8 = 16;
    /// The GPU works out where the quad is. Its `corners` are its first position, its first velocity, its time of
    /// birth and lifetime, and its share of the emitter's size and its spin in radians a second.
    pub const IS_PARTICLE: u8 = 32;

    #[inline]
    pub fn textured(self, region: Region) -> Self {
        let kind = if region.is_large {
            Self::LARGE_IMAGE
        } else {
            Self::IMAGE
        };

        Self {
            kind: self.kind & !Self::KIND_BITS | kind,
            texture: region.texture,
            texels: region.texels,
            ..self
        }
    }
}

/// A run of quads that one instanced call draws.
#[derive(Clone, Default)]
pub struct SpriteCall {
    pub quads: Range<u32>,
    pub large_image: Option<u16>,
    pub multiplies: bool,
    pub shader: Option<Arc<Shader>>,
}

/// A shader that is run over a whole picture.
#[derive(Clone, PartialEq)]
pub struct Shading {
    pub shader: Arc<Shader>,
    pub arguments: Vec<Vec4>,
    pub time: f32,
}

#[derive(Clone, Default)]
pub struct SpriteList {
    /// Identifies this state of this list, uniquely among all lists.
    pub revision: u64,
    /// The quads, in painting order.
    pub quads: Vec<SpriteQuad>,
    pub numbers: Vec<Vec4>,
    pub calls: Vec<SpriteCall>,
    /// From the world to the pixels of what is drawn into.
    pub to_pixels: Affine2,
    pub time: f32,
    /// The camera's shader.
    pub shading: Option<Shading>,
}

/// A sprite list, and the atlas that its quads index.
#[derive(Clone)]
pub struct Sprites {
    pub list: Rc<SpriteList>,
    pub atlas: Rc<Atlas>,
}

/// What one of a UI's quads stands for, which changes without the UI's knowing.
#[derive(Clone)]
pub enum Inset {
    /// A viewport's view, or a node's particles.
    Sprites(Sprites),
    /// A viewport's view of the 3D world.
    World(crate::WorldView),
    Shading(Shading),
}

#[derive(Clone, Default)]
pub struct Insets {
    /// Changes whenever any of them does.
    pub revision: u64,
    /// By the index of the quad in its draw list.
    pub by_quad: FxHashMap<u32, Inset>,
}
