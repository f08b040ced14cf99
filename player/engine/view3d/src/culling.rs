//! Deciding which parts each pass draws, and turning those into draw calls.

use std::sync::Arc;

use glam::{Mat4, Vec3};
use marquee_content::Piece;
use marquee_draw::{Blended, Frustum, MeshDraw, MeshList, WorldUniforms, next_revision};
use marquee_world::{Entity, Shape};

use crate::parts::{Geometry, Group, Part, Parts};

/// A part whose projected radius is below this fraction of the window's half height uses the coarse LOD.
const COARSE_BELOW: f32 = 0.05;

/// All that culling depends on, besides the parts.
#[derive(Clone, PartialEq)]
pub(crate) struct Viewpoint {
    /// The frustums of the near shadow map, the far shadow map and the camera.
    frustums: [Frustum; 3],
    eye: Vec3,
    /// Half of the view's height, one metre from the camera.
    half_height: f32,
    hidden_character: Option<Entity>,
    panels: Vec<PanelDraw>,
}

#[derive(Clone, PartialEq)]
pub(crate) struct PanelDraw {
    pub root: Entity,
    pub distance: f32,
    pub to_clip: Mat4,
}

/// Which draw calls a part is in.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Visibility {
    /// Whether the part is in the near shadow map, the far shadow map and the opaque pass.
    passes: [bool; 3],
    pub is_blended: bool,
    /// The level of detail: an index into [`Geometry::levels`].
    level: u8,
}

/// Scratch buffers that culling reuses from frame to frame.
#[derive(Default)]
pub(crate) struct Culler {
    /// One group's slots, by pass and level.
    slots: [[Vec<u32>; 2]; 3],
    order: Vec<u32>,
}

impl Viewpoint {
    pub(crate) fn new(
        uniforms: &WorldUniforms,
        half_height: f32,
        hidden_character: Option<Entity>,
        panels: Vec<PanelDraw>,
    ) -> Self {
        let [near, far] = uniforms.to_shadows;

        Self {
            frustums: [near, far, uniforms.to_clip].map(Frustum::of),
            eye: uniforms.eye.truncate(),
            half_height,
            hidden_character,
            panels,
        }
    }

    #[inline]
    pub(crate) fn visibility_of(&self, part: &Part, geometry: &Geometry) -> Visibility {
        let (position, alpha) = (part.instance.position, part.instance.color[3]);
        let is_in = |pass: usize| self.frustums[pass].meets(position, part.radius);

        let is_hidden = part.character.is_some() && part.character == self.hidden_character;
        let is_seen = alpha > 0 && !is_hidden && is_in(2);
        let casts_shadow = alpha >= 128;

        let (has_coarse_level, has_blended_pieces) = match geometry {
            Geometry::Primitive(shape) => (*shape != Shape::Box, false),
            Geometry::Mesh(mesh) => (
                false,
                mesh.pieces.iter().any(|piece| piece.material.is_blended),
            ),
            Geometry::Loading | Geometry::Missing => (false, false),
        };
        let is_small =
            || part.radius < COARSE_BELOW * self.half_height * position.distance(self.eye);

        Visibility {
            passes: [
                casts_shadow && is_in(0),
                casts_shadow && is_in(1),
                is_seen && alpha == 255,
            ],
            is_blended: is_seen && (alpha < 255 || has_blended_pieces),
            level: u8::from(has_coarse_level && is_small()),
        }
    }
}

impl Culler {
    /// Culls the parts, and rebuilds all of the list's draw calls.
    pub(crate) fn run(&mut self, parts: &mut Parts, viewpoint: &Viewpoint, list: &mut MeshList) {
        let panels = viewpoint.panels.iter();
        let mut blended: Vec<_> = panels
            .map(|panel| {
                (
                    panel.distance,
                    Blended::Panel(panel.root.number(), panel.to_clip),
                    None,
                )
            })
            .collect();

        self.order.clear();
        list.opaque.clear();
        list.shadows.iter_mut().for_each(Vec::clear);

        for group in parts.groups_mut() {
            self.cull_group(group, viewpoint);
            self.add_opaque_draws(group, list);

            for part in group.parts.iter().filter(|part| part.visibility.is_blended) {
                let distance = part.instance.position.distance(viewpoint.eye);
                let pieces = group.geometry.levels()[usize::from(part.visibility.level)].iter();

                blended.extend(
                    pieces
                        .filter(|piece| piece.material.is_blended || part.instance.color[3] < 255)
                        .map(|piece| {
                            (
                                distance,
                                Blended::Parts(draw_of(group, piece, 0..0)),
                                Some(part.slot),
                            )
                        }),
                );
            }
        }
        self.add_blended_draws(blended, list);

        if self.order != list.order {
            std::mem::swap(&mut self.order, &mut list.order);
            list.order_revision = next_revision();
        }
    }

    fn cull_group(&mut self, group: &mut Group, viewpoint: &Viewpoint) {
        self.slots
            .as_flattened_mut()
            .iter_mut()
            .for_each(Vec::clear);

        for part in &mut group.parts {
            part.visibility = viewpoint.visibility_of(part, &group.geometry);

            for (slots, is_in) in self.slots.iter_mut().zip(part.visibility.passes) {
                if is_in {
                    slots[usize::from(part.visibility.level)].push(part.slot);
                }
            }
        }
    }

    fn add_opaque_draws(&mut self, group: &Group, list: &mut MeshList) {
        let [near, far] = &mut list.shadows;

        for (draws, by_level) in [near, far, &mut list.opaque].into_iter().zip(&self.slots) {
            let levels = group.geometry.levels().into_iter().zip(by_level);

            for (pieces, slots) in levels.filter(|(_, slots)| !slots.is_empty()) {
                let first = self.order.len() as u32;
                self.order.extend_from_slice(slots);

                let pieces = pieces.iter().filter(|piece| !piece.material.is_blended);
                draws.extend(
                    pieces.map(|piece| draw_of(group, piece, first..self.order.len() as u32)),
                );
            }
        }
    }

    /// Sorts the translucent draws back to front, and batches neighbours with the same piece and texture.
    /// Each entry has its distance and, for a part, its slot.
    fn add_blended_draws(
        &mut self,
        mut blended: Vec<(f32, Blended, Option<u32>)>,
        list: &mut MeshList,
    ) {
        let identity = |draw: &MeshDraw| {
            (
                Arc::as_ptr(&draw.piece),
                draw.texture.as_ref().map(Arc::as_ptr),
            )
        };

        blended.sort_by(|a, b| b.0.total_cmp(&a.0));
        list.blended.clear();

        for (_, mut next, slot) in blended {
            let place = self.order.len() as u32;
            self.order.extend(slot);

            if let Blended::Parts(draw) = &mut next {
                draw.instances = place..place + 1;

                if let Some(Blended::Parts(last)) = list.blended.last_mut()
                    && identity(last) == identity(draw)
                {
                    last.instances.end += 1;
                    continue;
                }
            }
            list.blended.push(next);
        }
    }
}

fn draw_of(group: &Group, piece: &Arc<Piece>, instances: std::ops::Range<u32>) -> MeshDraw {
    MeshDraw {
        piece: piece.clone(),
        texture: group.texture.as_ref().map(|picture| picture.pixels.clone()),
        instances,
    }
}
