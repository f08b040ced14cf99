//! Deciding which parts each pass draws, and turning those into draw calls.

use std::ops::Range;
use std::sync::Arc;

use glam::{Mat4, Vec3};
use marquee_content::Piece;
use marquee_draw::{
    Blended, Frustum, MeshDraw, MeshList, ParticleDraw, ShadowView, WorldUniforms, next_revision,
};
use marquee_world::{Entity, Shape};

use crate::lights::Shadow;
use crate::parts::{Batch, Geometry, Group, Part, Parts};

/// A part whose projected radius is below this fraction of the window's half height uses the coarse LOD.
const COARSE_BELOW: f32 = 0.05;

/// The passes that a part can be in are the camera's, the sun's two, and then one for each tile of the lights' shadows.
const SUN_PASSES: Range<usize> = 1..3;

/// All that culling depends on, besides the parts.
#[derive(Clone, PartialEq)]
pub(crate) struct Viewpoint {
    frustum: Frustum,
    /// None if the sun is black.
    sun: Option<[Frustum; 2]>,
    to_sun: [Mat4; 2],
    eye: Vec3,
    /// Half of the view's height, one metre from the camera.
    half_height: f32,
    pub shadows: Vec<Shadow>,
    pub hidden_character: Option<Entity>,
    pub panels: Vec<PanelDraw>,
    /// Each with where its emitter is.
    pub particles: Vec<(Vec3, ParticleDraw)>,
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
    /// A bit for each pass that draws its opaque pieces.
    passes: u32,
    pub is_blended: bool,
    /// The level of detail: an index into [`Geometry::levels`].
    level: u8,
}

/// Scratch buffers that culling reuses from frame to frame.
#[derive(Default)]
pub(crate) struct Culler {
    /// One group's slots, by pass and level.
    slots: Vec<[Vec<u32>; 2]>,
    order: Vec<u32>,
}

/// Something translucent, with its distance and, for a part, its slot.
type Sorted = (f32, Blended, Option<u32>);

impl Viewpoint {
    pub(crate) fn new(uniforms: &WorldUniforms, half_height: f32) -> Self {
        Self {
            frustum: Frustum::of(uniforms.to_clip),
            sun: (uniforms.sun_color.truncate() != Vec3::ZERO)
                .then(|| uniforms.to_shadows.map(Frustum::of)),
            to_sun: uniforms.to_shadows,
            eye: uniforms.eye.truncate(),
            half_height,
            shadows: Vec::new(),
            hidden_character: None,
            panels: Vec::new(),
            particles: Vec::new(),
        }
    }

    #[inline]
    pub(crate) fn visibility_of(&self, part: &Part, geometry: &Geometry) -> Visibility {
        let (position, alpha) = (part.instance.position, part.instance.color[3]);
        let is_hidden = part.character.is_some() && part.character == self.hidden_character;
        let is_seen = alpha > 0 && !is_hidden && self.frustum.meets(position, part.radius);
        let mut passes = u32::from(is_seen && alpha == 255);

        if alpha >= 128 && part.casts_shadow {
            for (frustum, pass) in self.sun.iter().flatten().zip(SUN_PASSES) {
                passes |= u32::from(frustum.meets(position, part.radius)) << pass;
            }
            for (shadow, pass) in self.shadows.iter().zip(SUN_PASSES.end..) {
                passes |= u32::from(shadow.meets(position, part.radius)) << pass;
            }
        }

        let (has_coarse_level, has_blended_pieces) = match geometry {
            Geometry::Primitive(shape) => (!matches!(shape, Shape::Box | Shape::Wedge), false),
            Geometry::Mesh(mesh) | Geometry::Model(mesh) => (
                false,
                mesh.pieces.iter().any(|piece| piece.material.is_blended),
            ),
            Geometry::Loading | Geometry::Missing => (false, false),
        };
        let is_small =
            || part.radius < COARSE_BELOW * self.half_height * position.distance(self.eye);

        Visibility {
            passes,
            is_blended: is_seen && (alpha < 255 || has_blended_pieces),
            level: u8::from(has_coarse_level && is_small()),
        }
    }

    /// The shadow views, with no draws yet.
    fn shadow_views(&self) -> impl Iterator<Item = ShadowView> {
        let sun = self
            .to_sun
            .into_iter()
            .enumerate()
            .map(|(map, to_clip)| ShadowView {
                map,
                square: [0, 0, MeshList::SHADOW_SIDE],
                to_clip,
                draws: Vec::new(),
            });
        sun.chain(
            self.shadows
                .iter()
                .enumerate()
                .map(|(tile, shadow)| shadow.view(tile)),
        )
    }
}

impl Culler {
    /// Culls the parts, and rebuilds all of the list's draw calls. `view` numbers the view, from 0 for the window's.
    pub(crate) fn run(
        &mut self,
        parts: &mut Parts,
        (viewpoint, view): (&Viewpoint, usize),
        list: &mut MeshList,
    ) {
        let panels = viewpoint.panels.iter().map(|panel| {
            (
                panel.distance,
                Blended::Panel(panel.root.number(), panel.to_clip),
                None,
            )
        });
        let particles = viewpoint.particles.iter().map(|(place, draw)| {
            (
                place.distance(viewpoint.eye).next_down(),
                Blended::Particles(draw.clone()),
                None,
            )
        });
        let mut blended: Vec<_> = panels.chain(particles).collect();

        self.order.clear();
        self.slots
            .resize_with(SUN_PASSES.end + viewpoint.shadows.len(), Default::default);
        list.opaque.clear();
        list.shaded.clear();
        list.shadows = viewpoint.shadow_views().collect();

        for group in parts.groups_mut() {
            self.cull_group(group, (viewpoint, view), &mut blended);
            self.add_opaque_draws(&group.batch, list);
        }

        self.add_blended_draws(blended, list);
        if self.order != list.order {
            std::mem::swap(&mut self.order, &mut list.order);
            list.order_revision = next_revision();
        }
    }

    fn cull_group(
        &mut self,
        Group { batch, parts, .. }: &mut Group,
        (viewpoint, view): (&Viewpoint, usize),
        blended: &mut Vec<Sorted>,
    ) {
        self.slots
            .as_flattened_mut()
            .iter_mut()
            .for_each(Vec::clear);

        for part in parts {
            let visibility = viewpoint.visibility_of(part, &batch.geometry);
            part.seen_by = part.seen_by & !(1 << view)
                | u32::from(visibility.passes != 0 || visibility.is_blended) << view;
            if view == 0 {
                part.visibility = visibility;
            }

            let mut passes = visibility.passes;
            while passes != 0 {
                self.slots[passes.trailing_zeros() as usize][usize::from(visibility.level)]
                    .push(part.slot);
                passes &= passes - 1;
            }

            if visibility.is_blended {
                let distance = part.instance.position.distance(viewpoint.eye);
                let pieces = batch.geometry.levels()[usize::from(visibility.level)].iter();
                let pieces = pieces
                    .filter(|piece| piece.material.is_blended || part.instance.color[3] < 255);
                blended.extend(pieces.map(|piece| {
                    (
                        distance,
                        Blended::Parts(draw_of(batch, piece, 0..0)),
                        Some(part.slot),
                    )
                }));
            }
        }
    }

    fn add_opaque_draws(&mut self, batch: &Batch, list: &mut MeshList) {
        let seen = if batch.shader.is_some() {
            &mut list.shaded
        } else {
            &mut list.opaque
        };
        let passes = [seen]
            .into_iter()
            .chain(list.shadows.iter_mut().map(|shadow| &mut shadow.draws));

        for (draws, by_level) in passes.zip(&self.slots) {
            for (pieces, slots) in batch
                .geometry
                .levels()
                .into_iter()
                .zip(by_level)
                .filter(|(_, slots)| !slots.is_empty())
            {
                let first = self.order.len() as u32;
                self.order.extend_from_slice(slots);

                let pieces = pieces.iter().filter(|piece| !piece.material.is_blended);
                draws.extend(
                    pieces.map(|piece| draw_of(batch, piece, first..self.order.len() as u32)),
                );
            }
        }
    }

    /// Sorts the translucent draws back to front, and batches neighbours that are drawn alike.
    fn add_blended_draws(&mut self, mut blended: Vec<Sorted>, list: &mut MeshList) {
        let identity = |draw: &MeshDraw| {
            (
                Arc::as_ptr(&draw.piece),
                draw.texture.as_ref().map(Arc::as_ptr),
                draw.shader.as_ref().map(Arc::as_ptr),
                draw.is_physical,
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

fn draw_of(batch: &Batch, piece: &Arc<Piece>, instances: Range<u32>) -> MeshDraw {
    MeshDraw {
        piece: piece.clone(),
        texture: batch.texture.as_ref().map(|picture| picture.pixels.clone()),
        is_physical: batch.is_physical,
        shader: batch.shader.clone(),
        instances,
    }
}
