//! The parts that are drawn, in groups that look alike, and turning those in sight into draw calls.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{Vec2, Vec3};
use image::RgbaImage;
use marquee_content::Piece;
use marquee_physics::Meshes;
use marquee_world::components::Body;
use marquee_world::{Entity, Pose, Property, Shape, World};
use rustc_hash::FxHashMap;

use crate::lens::Frustum;
use crate::{Blended, Draw, PartInstance, SceneList, primitives};

/// A part whose radius is less than this share of the window's half height has fewer sides.
const COARSE_BELOW: f32 = 0.05;
const PLACEHOLDER: [u8; 3] = [255, 0, 200];

/// A texture, with its columns and rows by the manifest.
pub type Sheet = (Arc<RgbaImage>, Vec2);

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct ResolvedStyle {
    shape: Shape,
    mesh: Arc<str>,
    texture: Arc<str>,
}

struct Part {
    entity: Entity,
    /// The character that wears it.
    wearer: Option<Entity>,
    instance: PartInstance,
    radius: f32,
    sheet_size: Vec2,
    cell: u32,
}

#[derive(Default)]
pub(crate) struct Parts {
    groups: BTreeMap<ResolvedStyle, Vec<Part>>,
    places: FxHashMap<Entity, (ResolvedStyle, usize)>,
    /// Memory for a group's instances: by pass, and by how finely they are drawn.
    sorted: [[Vec<PartInstance>; 2]; 3],
}

/// What a picture is drawn from, besides the parts.
pub(crate) struct Sitting<'a> {
    pub meshes: &'a mut Meshes,
    pub textures: &'a mut dyn FnMut(&Arc<str>) -> Option<Sheet>,
    /// Half of the window's height, a metre away.
    pub spread: f32,
    /// A character that the camera is inside.
    pub unseen: Option<Entity>,
    /// With their distances.
    pub panels: Vec<(f32, Blended)>,
}

impl Parts {
    pub(crate) fn put(
        &mut self,
        world: &World,
        entity: Entity,
        body: &Body,
        wearer: Option<Entity>,
    ) {
        let material = world.material(entity);
        let has_own_colors = !(material.mesh.is_empty() && material.texture.is_empty());
        let color = if has_own_colors && !world.written(entity).contains(Property::Color) {
            Vec3::ONE
        } else {
            material.color
        };

        let part = Part {
            entity,
            wearer,
            instance: PartInstance {
                size: body.extent(),
                color: color
                    .extend(1.0 - material.transparency)
                    .to_array()
                    .map(|channel| (channel * 255.0).round() as u8),
                cell: [0.0, 0.0, 1.0, 1.0],
                ..bytemuck::Zeroable::zeroed()
            },
            radius: body.extent().length() / 2.0,
            sheet_size: material.sheet_size,
            cell: material.cell,
        };
        let look = ResolvedStyle {
            shape: material.shape,
            mesh: material.mesh,
            texture: material.texture,
        };

        match self.places.get(&entity) {
            Some((old, index)) if *old == look => {
                self.groups.entry(look).or_default()[*index] = part
            }
            _ => {
                self.remove(entity);
                let group = self.groups.entry(look.clone()).or_default();
                self.places.insert(entity, (look, group.len()));
                group.push(part);
            }
        }
    }

    pub(crate) fn place(&mut self, entity: Entity, pose: Pose) {
        if let Some((look, index)) = self.places.get(&entity)
            && let Some(group) = self.groups.get_mut(look)
        {
            let instance = &mut group[*index].instance;
            (instance.position, instance.rotation) = (pose.position, pose.rotation.to_array());
        }
    }

    pub(crate) fn remove(&mut self, entity: Entity) -> Option<()> {
        let (look, index) = self.places.remove(&entity)?;
        let group = self.groups.get_mut(&look)?;

        group.swap_remove(index);
        match group.get(index) {
            Some(moved) => self.places.get_mut(&moved.entity)?.1 = index,
            None if group.is_empty() => drop(self.groups.remove(&look)),
            None => {}
        }
        Some(())
    }

    /// The list has its scenery already.
    pub(crate) fn draw(&mut self, list: &mut SceneList, mut sitting: Sitting) {
        let uniforms = list.uniforms;
        let frustums = [
            uniforms.to_shadows[0],
            uniforms.to_shadows[1],
            uniforms.to_clip,
        ]
        .map(Frustum::of);
        let mut blended: Vec<_> = sitting
            .panels
            .drain(..)
            .map(|(distance, panel)| (distance, panel, None))
            .collect();

        list.instances.clear();
        list.opaque.clear();
        list.shadows.iter_mut().for_each(Vec::clear);

        for (look, group) in &self.groups {
            let mesh = Some(&look.mesh)
                .filter(|name| !name.is_empty())
                .map(|name| sitting.meshes.find(name));
            let sheet = (sitting.textures)(&look.texture);
            let details: [&[Arc<Piece>]; 2] = match &mesh {
                Some(Some(mesh)) => [&mesh.pieces, &[]],
                Some(None) => [&primitives::pieces(Shape::Box)[..1], &[]],
                None => primitives::pieces(look.shape)
                    .each_ref()
                    .map(std::slice::from_ref),
            };
            let has_coarse = mesh.is_none() && look.shape != Shape::Box;
            let draw = |piece: &Arc<Piece>, instances| Draw {
                piece: piece.clone(),
                texture: sheet
                    .as_ref()
                    .map(|(pixels, _)| pixels)
                    .or(piece.texture.as_ref())
                    .cloned(),
                instances,
            };
            self.sorted
                .as_flattened_mut()
                .iter_mut()
                .for_each(Vec::clear);

            for part in group.iter().filter(|part| part.instance.color[3] > 0) {
                let mut instance = part.instance;
                match (&mesh, &sheet) {
                    (Some(None), _) => instance.color[..3].copy_from_slice(&PLACEHOLDER),
                    (_, Some((_, cells))) => instance.cell = part.cell_of(*cells),
                    _ => {}
                }
                instance.repeats = u32::from(mesh.is_some() && instance.cell[2..] == [1.0, 1.0]);

                let distance = instance.position.distance(uniforms.eye.truncate());
                let detail = usize::from(
                    has_coarse && part.radius < COARSE_BELOW * sitting.spread * distance,
                );
                let is_in = |pass: usize| frustums[pass].meets(instance.position, part.radius);

                for pass in (0..2).filter(|&pass| instance.color[3] >= 128 && is_in(pass)) {
                    self.sorted[pass][detail].push(instance);
                }
                if is_in(2) && (part.wearer.is_none() || part.wearer != sitting.unseen) {
                    let is_opaque = instance.color[3] == 255;
                    self.sorted[2][detail].extend(is_opaque.then_some(instance));

                    let pieces = details[detail]
                        .iter()
                        .filter(|piece| piece.is_blended || !is_opaque);
                    blended.extend(pieces.map(|piece| {
                        (distance, Blended::Parts(draw(piece, 0..0)), Some(instance))
                    }));
                }
            }

            let [near, far] = &mut list.shadows;
            for (draws, sorted) in [near, far, &mut list.opaque].into_iter().zip(&self.sorted) {
                for (pieces, instances) in details
                    .iter()
                    .zip(sorted)
                    .filter(|(_, instances)| !instances.is_empty())
                {
                    let first = list.instances.len() as u32;
                    list.instances.extend_from_slice(instances);

                    let pieces = pieces.iter().filter(|piece| !piece.is_blended);
                    draws.extend(
                        pieces.map(|piece| draw(piece, first..list.instances.len() as u32)),
                    );
                }
            }
        }

        add_in_order(list, blended);
    }
}

impl Part {
    fn cell_of(&self, manifests: Vec2) -> [f32; 4] {
        let sheet = if self.sheet_size == Vec2::ZERO {
            manifests
        } else {
            self.sheet_size
        };
        let sheet = sheet.clamp(Vec2::ONE, Vec2::splat(16_384.0)).as_uvec2();
        let (column, row, size) = (
            self.cell % sheet.x,
            self.cell / sheet.x % sheet.y,
            sheet.as_vec2().recip(),
        );

        [column as f32 * size.x, row as f32 * size.y, size.x, size.y]
    }
}

/// Neighbours in depth that look alike share a draw call.
fn add_in_order(list: &mut SceneList, mut blended: Vec<(f32, Blended, Option<PartInstance>)>) {
    let identity = |draw: &Draw| {
        (
            Arc::as_ptr(&draw.piece),
            draw.texture.as_ref().map(Arc::as_ptr),
        )
    };
    blended.sort_by(|a, b| b.0.total_cmp(&a.0));
    list.blended.clear();

    for (_, mut next, instance) in blended {
        let place = list.instances.len() as u32;
        list.instances.extend(instance);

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
