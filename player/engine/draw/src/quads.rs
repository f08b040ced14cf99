//! The draw list: the quads of one UI. The shader mirrors these layouts.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use glam::{Affine2, Vec2};

use marquee_world::{Entity, Rect};

use crate::{Atlas, Region, next_revision};

/// One quad, of one of the kinds below.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
pub struct Quad {
    /// Left, top, right and bottom, in physical pixels before rotation.
    pub rect: [f32; 4],
    /// Left, top, right and bottom of the texture region that fills the quad. For a kind of plate, its
    /// [`Clip::corner_cuts`].
    pub texels: [u16; 4],
    /// sRGB and alpha, not premultiplied.
    pub color: [u8; 4],
    pub stroke_color: [u8; 4],
    pub radius: f32,
    pub stroke_width: f32,
    /// Indexes of [`DrawList::clips`] and [`DrawList::rotations`]. Zero is none.
    pub clip: u32,
    pub rotation: u32,
    pub kind: u8,
    /// The flags below, such as [`Self::FLIPS_X`].
    pub flags: u8,
    /// A page of the atlas, or one of its large images.
    pub texture: u16,
}

impl Quad {
    pub const PLATE: u8 = 0;
    pub const IMAGE: u8 = 1;
    pub const LARGE_IMAGE: u8 = 2;
    /// A distance field glyph. `radius` holds the field's resolution multiplier (its fineness).
    pub const GLYPH: u8 = 3;
    /// A glyph's outline. `stroke_color` is the outline's colour, and `color` is the glyph's.
    pub const GLYPH_STROKE: u8 = 4;
    /// A line with round caps of `radius`, along a diagonal of the rectangle: from the top left if
    /// `texture` is 0, or else from the bottom left. The rectangle includes a margin of one pixel.
    pub const LINE: u8 = 5;
    /// A plate with a gradient from `color` to `stroke_color`, at an angle of `stroke_width` radians.
    pub const GRADIENT: u8 = 6;
    /// A plate that is blurred with a standard deviation of `stroke_width`.
    pub const SHADOW: u8 = 7;
    /// A plate of what is behind it, blurred with a standard deviation of `stroke_width`.
    pub const BACKDROP: u8 = 8;
    /// Draws the quads since the matching [`Self::GROUP_START`] as one picture, tinted by `color`.
    pub const GROUP_END: u8 = 9;
    pub const GROUP_START: u8 = 10;
    /// An image whose texels are what a viewport's camera sees.
    pub const VIEWPORT: u8 = 11;
    /// Draws the particles of a node, whose rectangle it has.
    pub const PARTICLES: u8 = 12;
    /// Ends a group as [`Self::GROUP_END`] does, by running a shader over its picture. It has the node's rectangle.
    pub const SHADED_END: u8 = 13;

    pub const FLIPS_X: u8 = 1;
    pub const FLIPS_Y: u8 = 2;
    pub const IS_PIXELATED: u8 = 4;
    /// The image repeats, in tiles that are `radius` wide and `stroke_width` high.
    pub const IS_TILED: u8 = 8;
    /// No edge anti-aliasing: the quad abuts others, and soft edges would show as seams when rotated.
    pub const HAS_HARD_EDGES: u8 = 16;
    /// The rotated quad abuts another on its left or right, or above or below. Those edges fade outwards only,
    /// so that no background shows between the two.
    pub const ABUTS: [u8; 2] = [32, 128];
    /// A line's `texels` are the offsets to the points before its start and after its end, in eighths of a
    /// pixel, plus 32,768. With [`Self::FLIPS_X`] it runs from right to left, or else straight up.
    pub const HAS_JOINTS: u8 = 64;

    /// Makes this a quad of a kind that stands for an [`crate::Inset`] of a node, at so many pixels to a unit.
    pub fn inset(self, kind: u8, node: Entity, scale: f32) -> Self {
        Self {
            kind,
            stroke_color: (node.index() as u32).to_le_bytes(),
            stroke_width: scale,
            ..self
        }
    }

    /// The [`Entity::index`] of the node whose inset this stands for.
    pub fn inset_node(&self) -> Option<usize> {
        (self.kind >= Self::VIEWPORT).then(|| u32::from_le_bytes(self.stroke_color) as usize)
    }

    pub fn pixels(&self) -> Rect {
        let [left, top, right, bottom] = self.rect;

        Rect::new(left, top, right, bottom)
    }

    #[inline]
    pub fn textured(self, region: Region) -> Self {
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
    pub rotation: u32,
    pub parent: u32,
    /// How far each corner's radius falls short of `radius`, in 255ths of it, clockwise from the top left.
    pub corner_cuts: [u8; 4],
}

impl Clip {
    /// A `share` of a full turn, clockwise from the top. `rect` holds the centre and the direction of the last edge,
    /// and `radius` is −1, or −2 for more than half a turn.
    pub fn sector(centre: Vec2, share: f32) -> Self {
        let edge = Vec2::from_angle(share * std::f32::consts::TAU).rotate(Vec2::NEG_Y);

        Self {
            rect: [centre.x, centre.y, edge.x, edge.y],
            radius: if share > 0.5 { -2.0 } else { -1.0 },
            ..Self::default()
        }
    }
}

/// A rotation, with any stretch, about the origin and then a translation, in physical pixels.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
pub struct Rotation {
    pub x_axis: Vec2,
    pub y_axis: Vec2,
    pub shift: Vec2,
    padding: Vec2,
}

impl Rotation {
    pub fn apply(&self, point: Vec2) -> Vec2 {
        point.x * self.x_axis + point.y * self.y_axis + self.shift
    }
}

impl From<Affine2> for Rotation {
    fn from(affine: Affine2) -> Self {
        Self {
            x_axis: affine.matrix2.x_axis,
            y_axis: affine.matrix2.y_axis,
            padding: Vec2::ZERO,
            shift: affine.translation,
        }
    }
}

/// A run of quads that one instanced call draws.
#[derive(Clone, Debug, PartialEq)]
pub struct DrawCall {
    pub quads: Range<u32>,
    /// The index in [`Atlas::large_images`] of the texture that the quads use.
    pub large_image: Option<u16>,
    /// The entity number of the panel root that the quads are on. The 3D pass finds the call by it.
    pub panel: Option<u64>,
}

#[derive(Clone)]
pub struct DrawList {
    /// Identifies this state of this list, uniquely among all lists.
    pub revision: u64,
    /// The revision that differs from this one only in the `changed` quads, the clips and the rotations.
    pub previous_revision: u64,
    pub changed: Range<usize>,

    /// The quads, in painting order.
    pub quads: Vec<Quad>,
    pub clips: Vec<Clip>,
    pub rotations: Vec<Rotation>,
    pub calls: Vec<DrawCall>,
    /// False if no quad is a backdrop or an inset, or marks a group, which spares a search.
    pub may_have_effects: bool,

    /// Each panel's range of quads and its root's entity number, in ascending order.
    pub on_panels: Vec<(Range<u32>, u64)>,
}

impl Default for DrawList {
    fn default() -> Self {
        Self {
            revision: next_revision(),
            previous_revision: 0,
            changed: 0..0,
            quads: Vec::new(),
            clips: vec![Clip::default()],
            rotations: vec![Affine2::IDENTITY.into()],
            calls: Vec::new(),
            may_have_effects: false,

            on_panels: Vec::new(),
        }
    }
}

impl DrawList {
    /// Starts a new revision, in which the `changed` quads differ, and works out the draw calls.
    pub fn publish(&mut self, changed: Range<usize>, atlas: &Atlas) {
        self.previous_revision = std::mem::replace(&mut self.revision, next_revision());
        self.changed = changed;
        self.calls.clear();

        let mut start = 0;
        for index in 0..self.on_panels.len() {
            let (quads, panel) = self.on_panels[index].clone();
            self.add_calls(
                std::mem::replace(&mut start, quads.end)..quads.start,
                None,
                atlas,
            );
            self.add_calls(quads, Some(panel), atlas);
        }
        self.add_calls(start..self.quads.len() as u32, None, atlas);
    }

    fn add_calls(&mut self, quads: Range<u32>, panel: Option<u64>, atlas: &Atlas) {
        let mut call = DrawCall {
            quads: quads.clone(),
            large_image: None,
            panel,
        };

        // Only a change of large image splits a call, so skip the scan if the atlas has none.
        let candidates = self.quads[quads.start as usize..]
            .iter()
            .zip(quads)
            .take_while(|_| !atlas.large_images().is_empty());

        for (quad, index) in candidates.filter(|(i, _)| i.kind == Quad::LARGE_IMAGE) {
            if call.large_image.is_some_and(|image| image != quad.texture) {
                self.calls.push(DrawCall {
                    quads: call.quads.start..index,
                    ..call
                });
                call.quads.start = index;
            }
            call.large_image = Some(quad.texture);
        }

        if !call.quads.is_empty() {
            self.calls.push(call);
        }
    }
}
