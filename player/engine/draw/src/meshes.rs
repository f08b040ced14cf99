//! All that a renderer needs to draw the 3D world. The shader mirrors these layouts.

use std::ops::Range;
use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use glam::{Mat4, Vec3, Vec4};
use image::RgbaImage;
use marquee_content::Piece;

/// One part's instance data. It fills four texels of the instance table, and no field straddles two.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
pub struct MeshInstance {
    pub rotation: [f32; 4],
    /// The corner and size of the texture region to show, in UV coordinates.
    pub cell: [f32; 4],
    pub position: Vec3,
    /// sRGB and alpha, not premultiplied.
    pub color: [u8; 4],
    pub size: Vec3,
    /// 1 if the texture repeats, as a mesh's may.
    pub repeats: u32,
}

/// One draw call: a piece of a mesh and its material, for some instances.
#[derive(Clone)]
pub struct MeshDraw {
    pub piece: Arc<Piece>,
    /// The part's `Texture`, which takes the place of the material's. Premultiplied sRGB.
    pub texture: Option<Arc<RgbaImage>>,
    /// A range of [`MeshList::order`].
    pub instances: Range<u32>,
}

/// Something translucent, which must be drawn after what is behind it.
#[derive(Clone)]
pub enum Blended {
    Parts(MeshDraw),
    /// A panel: its root's entity number, and the matrix from its quads' pixels to clip space.
    Panel(u64, Mat4),
}

/// The camera and the light. Colours are sRGB.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct WorldUniforms {
    pub to_clip: Mat4,
    pub to_shadows: [Mat4; 2],
    /// Maps a clip-space position, with a z of 1, to the world-space view direction.
    pub to_direction: Mat4,
    pub eye: Vec4,
    pub sun: Vec4,
    pub sun_color: Vec4,
    pub sky_color: Vec4,
    pub horizon_color: Vec4,
    /// The width of a texel of each shadow map, in metres.
    pub shadow_texels: Vec4,
}

/// Each part keeps its slot in `instances`, and the draw calls refer to slots. So a part that moves
/// changes one instance, and a camera that moves changes none.
#[derive(Clone, Default)]
pub struct MeshList {
    /// Identifies this state of this list, uniquely among all lists.
    pub revision: u64,
    /// The revision whose instances differ from this one's only in `changed`.
    pub previous_revision: u64,
    /// The slots of `instances` that have changed, in ascending order.
    pub changed: Vec<u32>,
    pub instances: Vec<MeshInstance>,
    /// The slots that are in view, grouped by draw call.
    pub order: Vec<u32>,
    /// Changes whenever `order` does.
    pub order_revision: u64,
    pub uniforms: WorldUniforms,
    /// The draw calls of each shadow map.
    pub shadows: [Vec<MeshDraw>; 2],
    pub opaque: Vec<MeshDraw>,
    /// The translucent draws, sorted back to front.
    pub blended: Vec<Blended>,
}

impl MeshList {
    pub const SHADOW_SIDE: u32 = 2048;
}
