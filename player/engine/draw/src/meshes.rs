//! All that a renderer needs to draw the 3D world. The shaders mirror these layouts.

use std::ops::Range;
use std::rc::Rc;
use std::sync::Arc;

use bytemuck::{Pod, Zeroable};
use glam::{Mat4, UVec4, Vec2, Vec3, Vec4};
use image::RgbaImage;
use marquee_assets::Shader;
use marquee_content::Piece;

use crate::Shading;

/// One part's instance data. It fills six texels of the instance table, and no field straddles two.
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
    pub flags: u32,
    /// Below zero, each of these two is the material's.
    pub roughness: f32,
    pub metallic: f32,
    pub glow: f32,
    pub unused: f32,
    pub tiling: Vec2,
    /// Where in [`MeshScene::numbers`] its joints start, and its shader's arguments.
    pub joints: u32,
    pub arguments: u32,
}

impl MeshInstance {
    /// The sampler repeats the texture.
    pub const REPEATS: u32 = 1;
    /// The shader repeats the cell.
    pub const TILES_CELL: u32 = 2;
    /// The piece is two hemispheres, which keep their shape as they are drawn apart.
    pub const IS_CAPSULE: u32 = 4;
}

/// A particle's birth, from which the GPU works out where it is.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
pub struct Particle {
    pub start: Vec3,
    /// By its emitter's clock.
    pub born: f32,
    pub velocity: Vec3,
    pub lifetime: f32,
    /// Its share of the emitter's size, and its spin in radians a second.
    pub size: f32,
    pub spin: f32,
    /// Where in [`MeshScene::numbers`] its emitter is.
    pub emitter: u32,
}

/// One draw call: a piece of a mesh and its material, for some instances.
#[derive(Clone)]
pub struct MeshDraw {
    pub piece: Arc<Piece>,
    /// The part's `Texture`, which takes the place of the material's. Premultiplied sRGB.
    pub texture: Option<Arc<RgbaImage>>,
    /// It is shaded as glTF specifies, and not as a plain part is.
    pub is_physical: bool,
    pub shader: Option<Arc<Shader>>,
    /// A range of [`MeshList::order`].
    pub instances: Range<u32>,
}

/// One emitter's particles.
#[derive(Clone, PartialEq)]
pub struct ParticleDraw {
    pub texture: Option<SharedImage>,
    pub multiplies: bool,
    /// A range of [`MeshScene::particles`].
    pub particles: Range<u32>,
}

/// Premultiplied sRGB. Two are equal only if they are one image.
#[derive(Clone)]
pub struct SharedImage(pub Arc<RgbaImage>);

impl PartialEq for SharedImage {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

/// Something translucent, which must be drawn after what is behind it.
#[derive(Clone)]
pub enum Blended {
    Parts(MeshDraw),
    Particles(ParticleDraw),
    /// A panel: its root's entity number, and the matrix from its quads' pixels to clip space.
    Panel(u64, Mat4),
}

/// The camera, the sun and the air. Colours are sRGB.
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
    /// Its w is 1 if it replaces the sky's light.
    pub ambient_color: Vec4,
    pub fog_color: Vec4,
    /// The width of a texel of each of the sun's shadow maps, in metres.
    pub shadow_texels: Vec2,
    /// Where fog starts, and how much thicker it gets with each metre.
    pub fog: Vec2,
    pub exposure: f32,
    /// The brightest that the target can hold. The renderer sets it.
    pub ceiling: f32,
    pub time: f32,
    pub unused: f32,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
pub struct Light {
    pub position: Vec3,
    pub range: f32,
    /// Linear, and multiplied by its intensity.
    pub color: Vec3,
    /// Its first tile of the shadow maps, or −1.
    pub shadow: f32,
    pub direction: Vec3,
    /// The width of a texel of its shadows, a metre away.
    pub shadow_texel: f32,
    /// Its strength is `cosine × cone.x + cone.y`, held from 0 to 1. A point light's x is 0.
    pub cone: Vec4,
}

/// The lights in view. The view is cut into slices across, up and in depth, each with a bit for every light that
/// reaches it, so that a pixel works out only the lights that all three of its slices have.
#[repr(C)]
#[derive(Clone, Copy, PartialEq, Pod, Zeroable)]
pub struct Lights {
    pub all: [Light; Lights::MOST],
    pub slices: [[UVec4; Lights::SLICES]; 3],
    /// From the world to each tile of the shadow maps.
    pub to_shadows: [Mat4; Lights::SHADOW_TILES],
}

impl Lights {
    pub const MOST: usize = 128;
    pub const SLICES: usize = 32;
    pub const SHADOW_TILES: usize = 24;

    /// A shadow map has this many tiles along each side.
    pub const TILES_ACROSS: usize = 4;

    /// The slice in depth that is this many metres ahead of the camera.
    pub fn slice_at(depth: f32) -> usize {
        (((depth.max(0.0) + 1.0).log2() * 4.0) as usize).min(Self::SLICES - 1)
    }
}

/// Depth as the sun or a light sees it.
#[derive(Clone)]
pub struct ShadowView {
    pub map: usize,
    /// Its corner and its side in the map, in texels.
    pub square: [u32; 3],
    pub to_clip: Mat4,
    pub draws: Vec<MeshDraw>,
}

/// What every camera sees alike. Each part keeps its slot in `instances`, and draw calls refer to slots. So a part
/// that moves changes one instance, and a camera that moves changes none.
#[derive(Clone, Default)]
pub struct MeshScene {
    /// Identifies this state of this scene's instances, uniquely among all scenes.
    pub revision: u64,
    /// The revision whose instances differ from this one's only in `changed`.
    pub previous_revision: u64,
    /// The slots of `instances` that have changed, in ascending order.
    pub changed: Vec<u32>,
    pub instances: Vec<MeshInstance>,
    /// Joints, morph weights, shaders' arguments and emitters.
    pub numbers: Vec<Vec4>,
    pub particles: Vec<Particle>,
    /// Changes whenever `numbers` or `particles` does.
    pub numbers_revision: u64,
    pub panorama: Option<SharedImage>,
}

/// What one camera sees of a scene.
#[derive(Clone, Default)]
pub struct MeshList {
    /// Stays the same for as long as the window or the viewport shows it.
    pub id: u64,
    /// Identifies this picture, uniquely among all lists.
    pub revision: u64,
    /// The slots that are in view, grouped by draw call.
    pub order: Vec<u32>,
    /// Changes whenever `order` does.
    pub order_revision: u64,
    pub uniforms: WorldUniforms,
    pub lights: Option<Box<Lights>>,
    /// The sun's two, and then the lights'.
    pub shadows: Vec<ShadowView>,
    pub opaque: Vec<MeshDraw>,
    /// The parts that have a shader, and are not translucent without it.
    pub shaded: Vec<MeshDraw>,
    /// The translucent draws, sorted back to front.
    pub blended: Vec<Blended>,
    pub bloom: f32,
    /// The camera's shader.
    pub shading: Option<Shading>,
}

/// A camera's list, and the scene that it indexes.
#[derive(Clone)]
pub struct WorldView {
    pub scene: Rc<MeshScene>,
    pub list: Rc<MeshList>,
}

impl MeshList {
    pub const SHADOW_SIDE: u32 = 2048;

    /// How many shadow maps it draws into.
    pub fn shadow_maps(&self) -> usize {
        self.shadows.last().map_or(0, |last| last.map + 1)
    }
}
