//! The parts that are drawn, in groups that can share draw calls. Each keeps one slot of the mesh list.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{Vec2, Vec3};
use marquee_assets::{Found, Images, Meshes, Picture};
use marquee_content::{Mesh, Piece};
use marquee_draw::{MeshInstance, MeshList};
use marquee_world::components::Body;
use marquee_world::{Entity, Pose, Property, Shape, World};
use rustc_hash::FxHashMap;

use crate::culling::{Viewpoint, Visibility};
use crate::primitives;

/// The colour of a part whose mesh is missing.
const MISSING_COLOR: [u8; 3] = [255, 0, 200];

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
struct GroupKey {
    shape: Shape,
    mesh: Arc<str>,
    texture: Arc<str>,
}

/// A group's geometry, or its loading state.
#[derive(Clone)]
pub(crate) enum Geometry {
    Primitive(Shape),
    Mesh(Arc<Mesh>),
    Loading,
    Missing,
}

pub(crate) struct Group {
    pub geometry: Geometry,
    pub texture: Option<Picture>,
    pub parts: Vec<Part>,
}

pub(crate) struct Part {
    entity: Entity,
    pub slot: u32,
    /// The character that the part is attached to.
    pub character: Option<Entity>,
    /// The instance data from the part's properties, before its group's mesh and texture are applied.
    pub instance: MeshInstance,
    pub radius: f32,
    /// The result of the last cull.
    pub visibility: Visibility,
    sheet_size: Vec2,
    cell: u32,
    is_dirty: bool,
}

#[derive(Default)]
pub(crate) struct Parts {
    groups: BTreeMap<GroupKey, Group>,
    places: FxHashMap<Entity, (GroupKey, usize)>,
    slot_count: u32,
    free_slots: Vec<u32>,
    dirty: Vec<Entity>,
    /// A part has joined or left a group since the draw calls were made.
    is_regrouped: bool,
}

impl Parts {
    pub(crate) fn groups_mut(&mut self) -> impl Iterator<Item = &mut Group> {
        self.groups.values_mut()
    }

    /// Adds a part, or updates it from its material and size.
    pub(crate) fn put(
        &mut self,
        world: &World,
        entity: Entity,
        body: &Body,
        character: Option<Entity>,
    ) {
        let material = world.material(entity);
        let has_own_colors = !(material.mesh.is_empty() && material.texture.is_empty());
        let color = match has_own_colors && !world.written(entity).contains(Property::Color) {
            true => Vec3::ONE,
            false => material.color,
        };

        let key = GroupKey {
            shape: material.shape,
            mesh: material.mesh,
            texture: material.texture,
        };
        if self.places.get(&entity).is_none_or(|(old, _)| *old != key) {
            self.remove(entity);
            self.add(entity, key);
        }

        if let Some(part) = self.change(entity) {
            let color = color.extend(1.0 - material.transparency).to_array();

            part.instance.color = color.map(|channel| (channel * 255.0).round() as u8);
            part.instance.size = body.extent();
            part.radius = body.extent().length() / 2.0;
            (part.character, part.sheet_size, part.cell) =
                (character, material.sheet_size, material.cell);
        }
    }

    pub(crate) fn place(&mut self, entity: Entity, pose: Pose) {
        if let Some(Part { instance, .. }) = self.change(entity) {
            (instance.position, instance.rotation) = (pose.position, pose.rotation.to_array());
        }
    }

    pub(crate) fn remove(&mut self, entity: Entity) -> Option<()> {
        let (key, index) = self.places.remove(&entity)?;
        let parts = &mut self.groups.get_mut(&key)?.parts;

        self.free_slots.push(parts.swap_remove(index).slot);
        self.is_regrouped = true;

        match parts.get(index) {
            Some(moved) => self.places.get_mut(&moved.entity)?.1 = index,
            None if parts.is_empty() => drop(self.groups.remove(&key)),
            None => {}
        }
        Some(())
    }

    /// Gives each group its mesh and texture, and returns whether any of those is still loading.
    pub(crate) fn find_assets(&mut self, meshes: &mut Meshes, textures: &mut Images) -> bool {
        let mut is_loading = false;

        for (key, group) in &mut self.groups {
            let geometry = match (!key.mesh.is_empty()).then(|| meshes.find(&key.mesh)) {
                None => Geometry::Primitive(key.shape),
                Some(Found::Ready(mesh)) => Geometry::Mesh(mesh),
                Some(Found::Loading) => Geometry::Loading,
                Some(Found::Missing) => Geometry::Missing,
            };
            let found = textures.find(&key.texture);
            is_loading |= matches!(geometry, Geometry::Loading) || matches!(found, Found::Loading);

            let texture = if let Found::Ready(picture) = found {
                Some(picture)
            } else {
                None
            };
            let version = |texture: &Option<Picture>| {
                texture.as_ref().map(|picture| (picture.id, picture.sheet))
            };

            if geometry != group.geometry || version(&texture) != version(&group.texture) {
                (group.geometry, group.texture, self.is_regrouped) = (geometry, texture, true);
                group
                    .parts
                    .iter_mut()
                    .for_each(|part| part.mark_dirty(&mut self.dirty));
            }
        }
        is_loading
    }

    /// Writes the dirty parts' instances. Returns whether the draw calls must be rebuilt.
    pub(crate) fn write_instances(&mut self, list: &mut MeshList, viewpoint: &Viewpoint) -> bool {
        let mut needs_culling = std::mem::take(&mut self.is_regrouped);

        list.instances
            .resize(self.slot_count as usize, bytemuck::Zeroable::zeroed());
        list.changed.clear();

        for entity in self.dirty.drain(..) {
            let Some((key, index)) = self.places.get(&entity) else {
                continue;
            };
            let Some(Group {
                geometry,
                texture,
                parts,
            }) = self.groups.get_mut(key)
            else {
                continue;
            };

            let part = &mut parts[*index];
            let instance = part.instance_with(geometry, texture.as_ref());
            if std::mem::replace(&mut list.instances[part.slot as usize], instance) != instance {
                list.changed.push(part.slot);
            }

            // Translucent parts are drawn in order of distance, which any move may change.
            part.is_dirty = false;
            needs_culling = needs_culling
                || part.visibility.is_blended
                || viewpoint.visibility_of(part, geometry) != part.visibility;
        }

        list.changed.sort_unstable();
        needs_culling
    }

    fn add(&mut self, entity: Entity, key: GroupKey) {
        let slot = self.free_slots.pop().unwrap_or(self.slot_count);
        let group = self.groups.entry(key.clone()).or_insert(Group {
            geometry: Geometry::Loading,
            texture: None,
            parts: Vec::new(),
        });

        self.slot_count = self.slot_count.max(slot + 1);
        self.is_regrouped = true;
        self.places.insert(entity, (key, group.parts.len()));
        group.parts.push(Part {
            entity,
            slot,
            character: None,
            instance: MeshInstance {
                cell: [0.0, 0.0, 1.0, 1.0],
                ..bytemuck::Zeroable::zeroed()
            },
            radius: 0.0,
            visibility: Visibility::default(),
            sheet_size: Vec2::ZERO,
            cell: 0,
            is_dirty: false,
        });
    }

    /// Marks the part dirty, and returns it for editing.
    fn change(&mut self, entity: Entity) -> Option<&mut Part> {
        let (key, index) = self.places.get(&entity)?;
        let part = &mut self.groups.get_mut(key)?.parts[*index];

        part.mark_dirty(&mut self.dirty);
        Some(part)
    }
}

impl Part {
    fn mark_dirty(&mut self, dirty: &mut Vec<Entity>) {
        if !std::mem::replace(&mut self.is_dirty, true) {
            dirty.push(self.entity);
        }
    }

    fn instance_with(&self, geometry: &Geometry, texture: Option<&Picture>) -> MeshInstance {
        let mut instance = self.instance;

        match (geometry, texture) {
            (Geometry::Missing, _) => instance.color[..3].copy_from_slice(&MISSING_COLOR),
            (_, Some(picture)) => instance.cell = self.cell_of(picture.sheet),
            _ => {}
        }

        let is_mesh = !matches!(geometry, Geometry::Primitive(_));
        instance.repeats = u32::from(is_mesh && instance.cell[2..] == [1.0, 1.0]);
        instance
    }

    /// The UV rectangle of the part's sheet cell. `default_sheet` is the manifest's columns and rows.
    fn cell_of(&self, default_sheet: Vec2) -> [f32; 4] {
        let sheet = if self.sheet_size == Vec2::ZERO {
            default_sheet
        } else {
            self.sheet_size
        };
        let sheet = sheet.clamp(Vec2::ONE, Vec2::splat(16_384.0)).as_uvec2();
        let (x, y) = (self.cell % sheet.x, self.cell / sheet.x % sheet.y);
        let size = sheet.as_vec2().recip();

        [x as f32 * size.x, y as f32 * size.y, size.x, size.y]
    }
}

impl Geometry {
    /// The pieces of each level of detail: near, then far. Only curved primitives have a far level.
    #[inline]
    pub(crate) fn levels(&self) -> [&[Arc<Piece>]; 2] {
        match self {
            Self::Primitive(Shape::Box) | Self::Missing => {
                [&primitives::pieces(Shape::Box)[..1], &[]]
            }
            Self::Primitive(shape) => primitives::pieces(*shape)
                .each_ref()
                .map(std::slice::from_ref),
            Self::Mesh(mesh) => [&mesh.pieces, &[]],
            Self::Loading => [&[], &[]],
        }
    }
}

impl PartialEq for Geometry {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Primitive(one), Self::Primitive(other)) => one == other,
            (Self::Mesh(one), Self::Mesh(other)) => Arc::ptr_eq(one, other),
            (Self::Loading, Self::Loading) | (Self::Missing, Self::Missing) => true,
            _ => false,
        }
    }
}
