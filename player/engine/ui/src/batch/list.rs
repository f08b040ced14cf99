//! The draw list: all that a renderer needs to draw a frame. The shader mirrors these layouts.

use std::ops::Range;
use std::sync::atomic::{AtomicU64, Ordering};

use bytemuck::{Pod, Zeroable};
use glam::{Affine2, Vec2};

use marquee_world::Rect;

use super::Atlas;
use super::atlas::Region;

/// One quad, of one of the kinds below.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
pub struct Instance {
    /// Left, top, right and bottom, in physical pixels before the turn.
    pub rect: [f32; 4],
    /// The same edges of the part of a texture that fills it.
    pub texels: [u16; 4],
    /// sRGB and alpha, not premultiplied.
    pub color: [u8; 4],
    pub stroke_color: [u8; 4],
    pub radius: f32,
    pub stroke_width: f32,
    /// Indexes of [`DrawList::clips`] and [`DrawList::turns`]. Zero is none.
    pub clip: u32,
    pub turn: u32,
    pub kind: u8,
    /// For an image.
    pub flags: u8,
    /// A page of the atlas, or one of its large images.
    pub texture: u16,
}

impl Instance {
    pub const PLATE: u8 = 0;
    pub const IMAGE: u8 = 1;
    pub const LARGE_IMAGE: u8 = 2;
    /// Its `radius` is its field's fineness.
    pub const GLYPH: u8 = 3;
    /// The band round a glyph. Its `stroke_color` is the band's, and its `color` the glyph's.
    pub const GLYPH_STROKE: u8 = 4;
    /// A line with round ends of `radius`, along a diagonal: the falling one if `texture` is 0. The
    /// rectangle has a pixel to spare round it.
    pub const LINE: u8 = 5;
    /// A plate that runs from `color` to `stroke_color`, at an angle of `stroke_width` radians.
    pub const GRADIENT: u8 = 6;
    /// A plate that is blurred with a standard deviation of `stroke_width`.
    pub const SHADOW: u8 = 7;

    pub const FLIPS_X: u8 = 1;
    pub const FLIPS_Y: u8 = 2;
    pub const IS_PIXELATED: u8 = 4;
    /// It repeats, in tiles that are `radius` wide and `stroke_width` high.
    pub const IS_TILED: u8 = 8;
    /// It meets other pieces, and edges that faded would show as seams once turned.
    pub const HAS_HARD_EDGES: u8 = 16;

    pub(super) fn pixels(&self) -> Rect {
        let [left, top, right, bottom] = self.rect;

        Rect::new(left, top, right, bottom)
    }

    #[inline]
    pub(super) fn textured(self, region: Region) -> Self {
        Self {
            kind: if region.is_large {
                Self::LARGE_IMAGE
            } else {
                Self::IMAGE
            },
            texture: region.texture,
            texels: region.texels,
            ..self
        }
    }
}

/// A rounded rectangle outside which nothing is drawn, within the clip `parent`.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub struct Clip {
    pub rect: [f32; 4],
    pub radius: f32,
    pub turn: u32,
    pub parent: u32,
    pub padding: u32,
}

/// A rotation about the origin and then a shift, in physical pixels.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
pub struct Turn {
    /// The angle's cosine and sine.
    pub direction: Vec2,
    pub shift: Vec2,
}

impl From<Affine2> for Turn {
    fn from(affine: Affine2) -> Self {
        Self {
            direction: affine.matrix2.x_axis,
            shift: affine.translation,
        }
    }
}

/// Instances that can be drawn together.
#[derive(Clone, Debug, PartialEq)]
pub struct DrawCall {
    pub instances: Range<u32>,
    /// The one of [`Atlas::large_images`] that they use.
    pub large_image: Option<u16>,
    /// The number of the root whose panel they are on, and with which the scene draws them.
    pub panel: Option<u64>,
}

pub struct DrawList {
    /// No two states of any two lists share one.
    pub revision: u64,
    /// The revision that differs from this one only in `changed` and the tables.
    pub previous_revision: u64,
    pub changed: Range<usize>,

    /// From the bottom up.
    pub instances: Vec<Instance>,
    pub clips: Vec<Clip>,
    pub turns: Vec<Turn>,
    pub calls: Vec<DrawCall>,
    pub atlas: Atlas,
    /// What is behind it all, if it is the lowest list.
    pub background: glam::Vec3,
    /// The 3D world, which takes the background's place. None while that is empty.
    pub scene: Option<marquee_scene::SceneList>,
    /// The instances that are on panels, in order.
    pub(super) on_panels: Vec<(Range<u32>, u64)>,
}

pub(super) fn next_revision() -> u64 {
    static LAST: AtomicU64 = AtomicU64::new(0);
    LAST.fetch_add(1, Ordering::Relaxed) + 1
}

impl Default for DrawList {
    fn default() -> Self {
        Self {
            revision: next_revision(),
            previous_revision: 0,
            changed: 0..0,
            instances: Vec::new(),
            clips: vec![Clip::default()],
            turns: vec![Affine2::IDENTITY.into()],
            calls: Vec::new(),
            atlas: Atlas::default(),
            background: glam::Vec3::ZERO,
            scene: None,
            on_panels: Vec::new(),
        }
    }
}

impl DrawList {
    /// The pixels that its instances have for each design unit of a panel.
    pub const PANEL_SCALE: f32 = crate::panels::PANEL_SCALE;

    /// The scene's too.
    pub fn draw_calls(&self) -> usize {
        self.calls.len()
            + self
                .scene
                .as_ref()
                .map_or(0, marquee_scene::SceneList::draw_calls)
    }

    pub(super) fn next_revision(&mut self, changed: Range<usize>) {
        self.previous_revision = std::mem::replace(&mut self.revision, next_revision());
        self.changed = changed;
    }

    pub(super) fn publish(&mut self, changed: Range<usize>) {
        self.next_revision(changed);
        self.calls.clear();

        let mut start = 0;
        for index in 0..self.on_panels.len() {
            let (instances, panel) = self.on_panels[index].clone();
            self.add_calls(
                std::mem::replace(&mut start, instances.end)..instances.start,
                None,
            );
            self.add_calls(instances, Some(panel));
        }
        self.add_calls(start..self.instances.len() as u32, None);
    }

    fn add_calls(&mut self, instances: Range<u32>, panel: Option<u64>) {
        let mut call = DrawCall {
            instances: instances.clone(),
            large_image: None,
            panel,
        };

        // Only a change of large image ends a call, so with none there is nothing to look for.
        let candidates = self.instances[instances.start as usize..]
            .iter()
            .zip(instances)
            .take_while(|_| !self.atlas.large_images().is_empty());

        for (instance, index) in candidates.filter(|(i, _)| i.kind == Instance::LARGE_IMAGE) {
            if call
                .large_image
                .is_some_and(|image| image != instance.texture)
            {
                self.calls.push(DrawCall {
                    instances: call.instances.start..index,
                    ..call
                });
                call.instances.start = index;
            }
            call.large_image = Some(instance.texture);
        }

        if !call.instances.is_empty() {
            self.calls.push(call);
        }
    }
}
