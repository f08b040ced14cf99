//! Finding a draw list's groups, insets and backdrops, and a key for each that changes whenever its picture would.

use std::hash::{Hash, Hasher};
use std::ops::Range;

use glam::{Affine2, UVec2, Vec2};
use marquee_draw::{DrawList, Inset, Insets, Quad, Quads, Shading, Sprites};
use marquee_world::Rect;
use rustc_hash::FxHasher;

const MOST_BLURS: usize = 32;
/// The limit on the area of one list's pictures, in windows.
const MOST_WINDOWS: u64 = 12;
/// No picture counts as smaller than this many pixels, which limits their number too.
const LEAST_AREA: u64 = 64 * 64;
/// How far a shadow reaches, in standard deviations.
const SHADOW_REACH: f32 = 3.0;

pub(crate) enum Step {
    Quads(Range<u32>),
    Picture(Picture),
    /// A node's particles, which are drawn in place and kept to `area`.
    Particles {
        sprites: Sprites,
        area: Area,
        transform: Affine2,
        opacity: f32,
    },
}

pub(crate) struct Picture {
    /// The index of the quad that shows it.
    pub quad: u32,
    pub key: u64,
    pub area: Area,
    pub source: Source,
    /// The shader that it is shown through, and its node's pixels.
    pub shading: Option<(Shading, Rect)>,
}

pub(crate) enum Source {
    Group(Vec<Step>),
    Backdrop {
        deviation: f32,
    },
    Viewport {
        inset: Inset,
        size: UVec2,
        is_clear: bool,
    },
}

/// Some whole pixels of the window.
#[derive(Clone, Copy, Hash)]
pub(crate) struct Area {
    pub corner: UVec2,
    pub size: UVec2,
}

impl Area {
    pub(crate) fn of(texture: &wgpu::Texture) -> Self {
        Self {
            corner: UVec2::ZERO,
            size: UVec2::new(texture.width(), texture.height()),
        }
    }

    pub(crate) fn rect(self) -> Rect {
        Rect::at(self.corner.as_vec2(), self.size.as_vec2())
    }

    /// The part of this area that `rect` touches, if any.
    pub(super) fn under(self, rect: Rect) -> Option<Self> {
        let corner = rect.min.floor().as_uvec2().max(self.corner);
        let end = rect.max.ceil().as_uvec2().min(self.corner + self.size);

        corner.cmplt(end).all().then(|| Self {
            corner,
            size: end - corner,
        })
    }

    /// As the shader takes it.
    pub(super) fn size_and_corner(self) -> [f32; 4] {
        [self.size.x, self.size.y, self.corner.x, self.corner.y].map(|number| number as f32)
    }
}

/// Calls `visit` on each picture, with those in groups.
pub(super) fn each_picture(steps: &[Step], visit: &mut impl FnMut(&Picture)) {
    for step in steps {
        if let Step::Picture(picture) = step {
            visit(picture);
            if let Source::Group(inner) = &picture.source {
                each_picture(inner, visit);
            }
        }
    }
}

struct Planner<'a> {
    list: &'a DrawList,
    insets: &'a Insets,
    window: Area,
    largest_side: u32,
    atlas_generation: u64,
    /// A hash of all that is drawn before the list, and of its blurs so far.
    behind: FxHasher,
    /// The index of the last quad of each group so far, and the area that it draws on.
    group_ends: Vec<(usize, Area)>,
    next: usize,
    blurs: usize,
    pixels_left: u64,
}

/// The steps that draw a list on the window. `behind` is a hash of what is there already.
pub(super) fn plan(
    Quads {
        list,
        atlas,
        insets,
    }: &Quads,
    window: UVec2,
    largest_side: u32,
    behind: FxHasher,
) -> Vec<Step> {
    if !list.may_have_effects {
        return vec![Step::Quads(0..u32::MAX)];
    }

    let mut planner = Planner {
        list,
        insets,
        window: Area {
            corner: UVec2::ZERO,
            size: window,
        },
        atlas_generation: atlas.generation(),
        largest_side,
        behind,
        group_ends: Vec::new(),
        next: 0,
        blurs: 0,
        pixels_left: MOST_WINDOWS * u64::from(window.element_product()).max(LEAST_AREA),
    };
    planner.steps(None)
}

impl Planner<'_> {
    /// Reads to the end of the group or the list. `outermost` is where the outermost open group starts.
    fn steps(&mut self, outermost: Option<usize>) -> Vec<Step> {
        let mut steps = Vec::new();

        loop {
            let rest = self.list.quads[self.next..].iter();
            let at = self.next + rest.take_while(|quad| quad.kind < Quad::BACKDROP).count();
            steps.push(Step::Quads(self.next as u32..at as u32));
            self.next = (at + 1).min(self.list.quads.len());

            match self.list.quads.get(at).map(|quad| quad.kind) {
                Some(Quad::BACKDROP) => steps.extend(
                    self.backdrop(at, outermost.unwrap_or(at))
                        .map(Step::Picture),
                ),
                Some(Quad::VIEWPORT | Quad::PARTICLES) => steps.extend(self.inset(at)),
                Some(Quad::GROUP_START) => self.group(at, outermost.unwrap_or(at), &mut steps),
                _ => return steps,
            }
        }
    }

    fn group(&mut self, start: usize, outermost: usize, steps: &mut Vec<Step>) {
        let inner = self.steps(Some(outermost));
        let end = self.next - 1;
        let quads = &self.list.quads[start..end];

        let (last, shading) = (
            &self.list.quads[end],
            self.insets.by_quad.get(&(end as u32)),
        );
        let shading = match shading {
            Some(Inset::Shading(shading)) => Some((shading.clone(), self.bounds(last))),
            _ if last.kind == Quad::SHADED_END => return steps.extend(inner),
            _ => None,
        };

        // A shader may draw on any of its node, and so on more than was drawn without it.
        let shown = quads
            .iter()
            .chain([last])
            .filter(|quad| !matches!(quad.kind, Quad::GROUP_START | Quad::GROUP_END));
        let bounds = shown
            .filter_map(|quad| self.window.under(self.bounds(quad)))
            .map(Area::rect)
            .reduce(Rect::union);
        let room = if shading.is_some() {
            self.clip_of(last)
        } else {
            Some(self.window)
        };
        let Some(area) = bounds
            .zip(room)
            .and_then(|(bounds, room)| room.under(bounds))
        else {
            return;
        };

        self.group_ends.push((end, area));
        if !self.afford(area) {
            let is_nearer_opaque = self.list.quads[end].color[3] >= 128;
            return steps.extend(inner.into_iter().filter(|_| is_nearer_opaque));
        }

        let mut hasher = FxHasher::default();
        each_picture(&inner, &mut |picture| picture.key.hash(&mut hasher));
        if quads.iter().any(|quad| quad.inset_node().is_some()) {
            self.insets.revision.hash(&mut hasher);
        }
        let key = self.key(hasher, area, quads.iter());
        steps.push(Step::Picture(Picture {
            quad: end as u32,
            key,
            area,
            source: Source::Group(inner),
            shading,
        }));
    }

    fn inset(&mut self, index: usize) -> Option<Step> {
        let (quad, inset) = (
            &self.list.quads[index],
            self.insets.by_quad.get(&(index as u32))?.clone(),
        );
        let area = self.window.under(self.bounds(quad))?;
        let revision = match &inset {
            Inset::Sprites(sprites) => sprites.list.revision,
            Inset::World(view) => view.list.revision,
            Inset::Shading(_) => return None,
        };

        if quad.kind == Quad::PARTICLES
            && let Inset::Sprites(sprites) = inset
        {
            let turn = &self.list.rotations[quad.rotation as usize];
            let (transform, opacity) = (
                Affine2::from_cols(turn.x_axis, turn.y_axis, turn.shift),
                f32::from(quad.color[3]) / 255.0,
            );

            return Some(Step::Particles {
                sprites,
                area,
                transform,
                opacity,
            });
        }

        let (size, is_clear) = (quad.pixels().size().as_uvec2(), quad.texture != 0);
        let mut hasher = FxHasher::default();
        (revision, size, is_clear).hash(&mut hasher);

        (size.min_element() > 0
            && size.max_element() <= self.largest_side
            && self.afford(Area {
                corner: UVec2::ZERO,
                size,
            }))
        .then(|| {
            Step::Picture(Picture {
                quad: index as u32,
                key: hasher.finish(),
                area,
                source: Source::Viewport {
                    inset,
                    size,
                    is_clear,
                },
                shading: None,
            })
        })
    }

    /// The part of the window that a quad's upright clips leave.
    fn clip_of(&self, quad: &Quad) -> Option<Area> {
        let indices = std::iter::successors(Some(quad.clip), |&index| {
            Some(self.list.clips[index as usize].parent)
        });
        let mut clips = indices
            .take_while(|&index| index != 0)
            .map(|index| &self.list.clips[index as usize]);

        clips.try_fold(self.window, |area, clip| match clip.rect {
            [left, top, right, bottom] if clip.rotation == 0 && clip.radius >= 0.0 => {
                area.under(Rect::new(left, top, right, bottom))
            }
            _ => Some(area),
        })
    }

    /// Of this list, the window has only the first `drawn` quads when the backdrop is blurred.
    fn backdrop(&mut self, index: usize, drawn: usize) -> Option<Picture> {
        let quad = &self.list.quads[index];
        let area = self.window.under(self.bounds(quad))?;
        if self.blurs == MOST_BLURS || !self.afford(area) {
            return None;
        }

        self.blurs += 1;
        (quad.stroke_width.to_bits(), self.insets.revision).hash(&mut self.behind);
        let quads = &self.list.quads[..drawn];
        let plain = quads.iter().filter(|other| {
            other.kind < Quad::GROUP_END && area.under(self.bounds(other)).is_some()
        });
        let groups = self
            .group_ends
            .iter()
            .filter(|(_, group)| area.under(group.rect()).is_some());
        let under = plain.chain(groups.filter_map(|&(end, _)| quads.get(end)));
        let key = self.key(self.behind.clone(), area, under);
        key.hash(&mut self.behind);

        Some(Picture {
            quad: index as u32,
            key,
            area,
            source: Source::Backdrop {
                deviation: quad.stroke_width,
            },
            shading: None,
        })
    }

    fn afford(&mut self, area: Area) -> bool {
        let left = self
            .pixels_left
            .checked_sub(u64::from(area.size.element_product()).max(LEAST_AREA));
        self.pixels_left = left.unwrap_or(self.pixels_left);
        left.is_some()
    }

    fn key<'a>(
        &self,
        mut hasher: FxHasher,
        area: Area,
        quads: impl Iterator<Item = &'a Quad>,
    ) -> u64 {
        let DrawList {
            clips, rotations, ..
        } = self.list;
        (area, self.atlas_generation).hash(&mut hasher);

        for quad in quads {
            hasher.write(bytemuck::bytes_of(quad));
            hasher.write(bytemuck::bytes_of(&rotations[quad.rotation as usize]));

            let mut index = quad.clip;
            while index != 0 {
                let clip = &clips[index as usize];
                hasher.write(bytemuck::bytes_of(clip));
                hasher.write(bytemuck::bytes_of(&rotations[clip.rotation as usize]));
                index = clip.parent;
            }
        }
        hasher.finish()
    }

    /// A box in the window round all that a quad can draw.
    fn bounds(&self, quad: &Quad) -> Rect {
        if quad.kind == Quad::PARTICLES {
            return self.clip_of(quad).map_or(Rect::ZERO, Area::rect);
        }

        let blur = if quad.kind == Quad::SHADOW {
            SHADOW_REACH * quad.stroke_width
        } else {
            0.0
        };
        let rect = quad.pixels().grown(blur);

        match quad.rotation {
            0 => rect,
            index => rect
                .grown(1.0)
                .mapped(|corner: Vec2| self.list.rotations[index as usize].apply(corner)),
        }
    }
}
