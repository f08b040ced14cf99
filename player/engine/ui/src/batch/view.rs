//! How a node's coordinates reach the screen: scale, rotation, clip and opacity.

use glam::{Affine2, Vec2, Vec3};
use marquee_world::Rect;
use marquee_world::components::UITransform;
use rustc_hash::FxHashMap;

use super::{Clip, Quad, Rotation, rgba};
use crate::tree::NodeId;

/// A point `p` is drawn at `rotation(origin + p × scale)`. Only rotation and stretch are left to the
/// GPU, so that all else can snap to pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct View {
    pub origin: Vec2,
    pub scale: f32,
    pub opacity: f32,
    pub is_on_panel: bool,
    rotation: Affine2,
    rotation_index: u32,

    clip: Clip,
    clip_index: u32,
    /// The window pixels outside which nothing can show.
    bounds: Rect,
}

/// What a clip or rotation is for. With the node's ID, it is the key of an entry in [`Slots`].
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Purpose {
    Subtree,
    Content,
    Image,
    Text,
    List,
    Dial,
    Sector,
}

/// Gives each node a stable index in the draw list's clip or rotation table, so that old quads stay
/// valid.
#[derive(Default)]
pub(super) struct Slots {
    indexes: FxHashMap<(NodeId, Purpose), u32>,
    pub has_changed: bool,
}

impl Slots {
    pub(super) fn put<T: Copy + PartialEq>(
        &mut self,
        table: &mut Vec<T>,
        id: (NodeId, Purpose),
        entry: T,
    ) -> u32 {
        let index = *self.indexes.entry(id).or_insert_with(|| {
            self.has_changed = true;
            table.push(entry);
            table.len() as u32 - 1
        });

        self.has_changed |= std::mem::replace(&mut table[index as usize], entry) != entry;
        index
    }
}

impl View {
    pub(crate) fn of_window(size: Vec2, origin: Vec2, scale: f32) -> Self {
        Self {
            origin,
            scale,
            opacity: 1.0,
            is_on_panel: false,
            rotation: Affine2::IDENTITY,
            rotation_index: 0,

            clip: Clip::default(),
            clip_index: 0,
            bounds: Rect {
                min: Vec2::ZERO,
                max: size,
            },
        }
    }

    /// The view for a panel's root. It is unbounded, so only the panel's own clips cull anything.
    pub(super) fn of_panel() -> Self {
        let everywhere = Rect::new(-f32::MAX, -f32::MAX, f32::MAX, f32::MAX);
        Self {
            bounds: everywhere,
            is_on_panel: true,
            ..Self::of_window(Vec2::ZERO, Vec2::ZERO, marquee_draw::Panel::PIXELS_PER_UNIT)
        }
    }

    #[inline]
    pub(crate) fn shifted(mut self, by: Vec2) -> Self {
        self.origin += by * self.scale;
        self
    }

    /// Applies the transform of the node that has `rect` in this view. The rect stays as it is.
    pub(super) fn transformed(
        mut self,
        transform: &UITransform,
        rect: Rect,
        store: impl FnOnce(Rotation) -> u32,
    ) -> Self {
        let pivot = rect.min + transform.pivot * (rect.max - rect.min);
        let centre = self.origin + (pivot + transform.offset) * self.scale;

        // The larger stretch is a scale, so the GPU only ever squashes, and edges stay sharp.
        let stretch = transform.stretch.abs();
        let largest = if stretch.min_element() > 0.0 {
            stretch.max_element()
        } else {
            0.0
        };
        let squash = if largest > 0.0 {
            transform.stretch / largest
        } else {
            Vec2::ONE
        };

        self.scale *= transform.scale.abs() * largest;
        self.origin = centre - pivot * self.scale;
        self.opacity *= transform.opacity.clamp(0.0, 1.0);

        let half_turn = if transform.scale < 0.0 { 180.0 } else { 0.0 };
        let degrees = (transform.rotation + half_turn) % 360.0;

        if degrees != 0.0 || squash != Vec2::ONE {
            let about_centre =
                Affine2::from_scale_angle_translation(squash, degrees.to_radians(), centre);
            self.rotation = self.rotation * about_centre * Affine2::from_translation(-centre);
            self.rotation_index = store(self.rotation.into());
        }

        self
    }

    /// Adds a clip to the view. `rect` and `radius` are in pixels.
    pub(super) fn clipped(
        mut self,
        rect: Rect,
        (radius, corner_cuts): (f32, [u8; 4]),
        store: impl FnOnce(Clip) -> u32,
    ) -> Self {
        let mut clip = Clip {
            rect: rect.edges(),
            radius,
            rotation: self.rotation_index,
            parent: self.clip_index,
            corner_cuts,
        };

        // Nested square-cornered clips with the same rotation merge into one, which saves the shader a
        // step.
        if self.clip_index != 0
            && radius == 0.0
            && (self.clip.radius, self.clip.rotation) == (0.0, clip.rotation)
        {
            let [left, top, right, bottom] = self.clip.rect;
            clip.rect = overlap(rect, Rect::new(left, top, right, bottom)).edges();
            clip.parent = self.clip.parent;
        }

        if self.rotation_index == 0 {
            self.bounds = overlap(self.bounds, rect);
        }
        (self.clip, self.clip_index) = (clip, store(clip));
        self
    }

    pub(super) fn swept(
        mut self,
        centre: Vec2,
        share: f32,
        store: impl FnOnce(Clip) -> u32,
    ) -> Self {
        self.clip = Clip {
            rotation: self.rotation_index,
            parent: self.clip_index,
            ..Clip::sector(centre, share)
        };
        self.clip_index = store(self.clip);
        self
    }

    pub(crate) fn shows_nothing(&self) -> bool {
        self.opacity == 0.0 || self.scale == 0.0 || self.bounds.min.cmpge(self.bounds.max).any()
    }

    /// Rounds edges, not sizes: neighbours that share an edge then share a pixel.
    #[inline]
    pub(crate) fn snap(&self, rect: Rect) -> Rect {
        Rect {
            min: round(self.origin + rect.min * self.scale),
            max: round(self.origin + rect.max * self.scale),
        }
    }

    /// Whether any of a rectangle of pixels might be seen.
    #[inline]
    pub(crate) fn may_show(&self, rect: Rect) -> bool {
        let seen = if self.rotation_index == 0 {
            overlap(rect, self.bounds)
        } else {
            rect
        };
        seen.min.cmplt(seen.max).all()
    }

    /// A corner's radius in pixels, at most half of a rectangle's shorter side.
    #[inline]
    pub(super) fn radius_within(&self, radius: f32, pixels: Rect) -> f32 {
        (radius * self.scale).min(pixels.size().min_element() / 2.0)
    }

    /// A solid plate. `rect` and `radius` are in this view's units.
    pub(crate) fn plate(&self, rect: Rect, radius: f32, color: Vec3) -> Quad {
        let pixels = self.snap(rect);

        Quad {
            color: rgba(color, 0.0, self),
            radius: self.radius_within(radius, pixels),
            ..self.quad(pixels)
        }
    }

    /// A filled circle. Its edges are not snapped to pixels, which would distort it or put it off centre.
    pub(crate) fn disc(&self, centre: Vec2, radius: f32, color: Vec3) -> Quad {
        let (centre, radius) = (
            round((self.origin + centre * self.scale) * 2.0) / 2.0,
            (radius * self.scale * 2.0).round() / 2.0,
        );

        Quad {
            color: rgba(color, 0.0, self),
            radius,
            ..self.quad(Rect::between(centre, centre).grown(radius))
        }
    }

    /// Two line segments through three points.
    pub(crate) fn polyline(&self, points: [Vec2; 3], width: f32, color: Vec3) -> [Quad; 2] {
        [0, 1].map(|index| Quad {
            color: rgba(color, 0.0, self),
            ..self.segment(points[index], points[index + 1], width)
        })
    }

    /// A line segment's quad. The caller sets its colour.
    pub(super) fn segment(&self, from: Vec2, to: Vec2, width: f32) -> Quad {
        let [from, to] = [from, to].map(|point| self.origin + point * self.scale);
        self.segment_in_pixels(from, to, width * self.scale)
    }

    pub(super) fn segment_in_pixels(&self, from: Vec2, to: Vec2, width: f32) -> Quad {
        let radius = width / 2.0;

        Quad {
            kind: Quad::LINE,
            texture: u16::from((to - from).element_product() < 0.0),
            radius,
            ..self.quad(Rect::between(from, to).grown(radius + 1.0))
        }
    }

    /// A transparent plate over a rectangle of pixels, with this view's clip and rotation.
    #[inline]
    pub(crate) fn quad(&self, rect: Rect) -> Quad {
        Quad {
            rect: rect.edges(),
            clip: self.clip_index,
            rotation: self.rotation_index,

            ..bytemuck::Zeroable::zeroed()
        }
    }
}

/// Rounds to the nearest pixel. The bias makes an edge on a half pixel round the same way despite float
/// error.
#[inline]
pub(super) fn round(point: Vec2) -> Vec2 {
    // Adding and subtracting this drops the fraction, and is faster than `floor` without SSE4.
    const WHOLE: f32 = 12_582_912.0;

    (point + 0.002 + WHOLE) - WHOLE
}

#[inline]
fn overlap(a: Rect, b: Rect) -> Rect {
    Rect {
        min: a.min.max(b.min),
        max: a.max.min(b.max),
    }
}
