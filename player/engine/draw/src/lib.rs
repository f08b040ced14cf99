//! What the views produce and the renderer draws. It needs no GPU.
//!
//! A [`Frame`] is an ordered list of passes. Each pass draws a [`MeshList`], a [`SpriteList`] or a [`DrawList`],
//! which its view keeps from one frame to the next and changes as little as it can.

mod atlas;
mod atlas_cache;
mod camera;
mod frame;
mod meshes;
mod panel;
mod quads;
mod revision;
mod sprites;

pub use atlas::{Atlas, Placement, Region};
pub use atlas_cache::{AtlasCache, Glyph};
pub use camera::{Camera, Frustum};
pub use frame::{Frame, FrameId, Pass, Quads};
pub use meshes::{
    Blended, Light, Lights, MeshDraw, MeshInstance, MeshList, MeshScene, Particle, ParticleDraw,
    ShadowView, SharedImage, WorldUniforms, WorldView,
};
pub use panel::{Occluders, Occlusion, Panel, Panels};
pub use quads::{Clip, DrawCall, DrawList, Quad, Rotation};
pub use revision::next_revision;
pub use sprites::{Inset, Insets, Shading, SpriteCall, SpriteList, SpriteQuad, Sprites};
