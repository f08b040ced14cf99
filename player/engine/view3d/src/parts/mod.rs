//! The parts that are drawn, in groups that can share draw calls. Each keeps one slot of the scene.

mod numbers;
mod part;

use std::sync::Arc;

use marquee_animation::{Skeleton, Times};
use marquee_assets::{Found, Images, Meshes, Picture, Shader, Shaders};
use marquee_content::{Mesh, Piece, Rig};
use marquee_draw::MeshScene;
use marquee_world::components::Finish;
use marquee_world::{Entity, Pose, Shape, World};
use rustc_hash::FxHashMap;

pub(crate) use self::part::Part;
use crate::culling::Viewpoint;
use crate::primitives;

#[derive(Clone, PartialEq, Eq, Hash)]
struct GroupKey {
    shape: u8,
    mesh: Arc<str>,
    texture: Arc<str>,
    shader: Arc<str>,
    is_model: bool,
    is_physical: bool,
}

/// A group's geometry, or its loading state.
#[derive(Clone)]
pub(crate) enum Geometry {
    Primitive(Shape),
    /// A mesh that is stretched to each part's size.
    Mesh(Arc<Mesh>),
    Model(Arc<Mesh>),
    Loading,
    Missing,
}

/// What a group's parts share.
pub(crate) struct Batch {
    pub geometry: Geometry,
    pub texture: Option<Picture>,
    pub shader: Option<Arc<Shader>>,
    pub is_physical: bool,
}

pub(crate) struct Group {
    key: GroupKey,
    shape: Shape,
    pub batch: Batch,
    pub parts: Vec<Part>,
}

#[derive(Default)]
pub(crate) struct Parts {
    groups: Vec<Option<Group>>,
    by_key: FxHashMap<GroupKey, usize>,
    /// Each part's group, and its place in that.
    places: FxHashMap<Entity, [usize; 2]>,
    slot_count: u32,
    free_slots: Vec<u32>,
    dirty: Vec<Entity>,
    /// A part has joined or left a group since the draw calls were made.
    is_regrouped: bool,
    number_count: usize,
    has_numbers: bool,
    posed_at: (u64, Times),
    skeleton: Skeleton,
}

impl Parts {
    pub(crate) fn groups_mut(&mut self) -> impl Iterator<Item = &mut Group> {
        self.groups.iter_mut().flatten()
    }

    /// Adds a part, or updates it from its properties.
    pub(crate) fn put(&mut self, world: &World, entity: Entity) {
        let (material, finish, is_model) = (
            world.material(entity),
            world.component::<Finish>(entity),
            world.model_file(entity).is_some(),
        );
        let key = GroupKey {
            shape: material.shape as u8,
            mesh: material.mesh,
            texture: material.texture,
            shader: finish
                .map(|finish| finish.shader.clone())
                .unwrap_or_default(),
            is_model,
            is_physical: is_model
                || finish.is_some_and(|finish| finish.roughness.or(finish.metallic).is_some()),
        };

        if self
            .places
            .get(&entity)
            .is_none_or(|[group, _]| self.by_key.get(&key) != Some(group))
        {
            self.remove(entity);
            self.add(entity, key, material.shape);
        }
        if let Some(part) = self.change(entity) {
            part.is_restyled = true;
        }
    }

    #[inline]
    pub(crate) fn place(&mut self, entity: Entity, pose: Pose) {
        if let Some(part) = self.change(entity) {
            part.pose = pose;
        }
    }

    pub(crate) fn remove(&mut self, entity: Entity) -> Option<()> {
        let [index, place] = self.places.remove(&entity)?;
        let parts = &mut self.groups[index].as_mut()?.parts;

        self.free_slots.push(parts.swap_remove(place).slot);
        self.is_regrouped = true;
        match parts.get(place) {
            Some(moved) => self.places.get_mut(&moved.entity)?[1] = place,
            None if parts.is_empty() => drop(self.by_key.remove(&self.groups[index].take()?.key)),
            None => {}
        }
        Some(())
    }

    /// Gives each group its mesh, texture and shader, and returns whether any of those is still loading.
    pub(crate) fn find_assets(
        &mut self,
        meshes: &mut Meshes,
        textures: &mut Images,
        shaders: &mut Shaders,
    ) -> bool {
        let mut is_loading = false;

        for Group {
            key,
            shape,
            batch,
            parts,
        } in self.groups.iter_mut().flatten()
        {
            let geometry = match (!key.mesh.is_empty())
                .then(|| meshes.find_to_draw(&key.mesh, key.is_physical))
            {
                None => Geometry::Primitive(*shape),
                Some(Found::Ready(mesh)) if key.is_model => Geometry::Model(mesh),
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
            let new = Batch {
                geometry,
                texture,
                shader: shaders.find(&key.shader),
                is_physical: key.is_physical,
            };
            let version = |own: &Batch| {
                (
                    own.texture
                        .as_ref()
                        .map(|picture| (picture.id, picture.sheet)),
                    own.shader.as_ref().map(Arc::as_ptr),
                )
            };

            if new.geometry != batch.geometry || version(&new) != version(batch) {
                (*batch, self.is_regrouped) = (new, true);
                for part in parts {
                    part.is_restyled = true;
                    self.dirty.extend(
                        (!std::mem::replace(&mut part.is_dirty, true)).then_some(part.entity),
                    );
                }
            }
        }
        is_loading
    }

    /// Writes the dirty parts' instances. Returns whether the draw calls of the view from `viewpoint` must be rebuilt.
    pub(crate) fn write_instances(
        &mut self,
        world: &World,
        scene: &mut MeshScene,
        viewpoint: &Viewpoint,
    ) -> bool {
        let mut needs_culling = std::mem::take(&mut self.is_regrouped);
        if needs_culling {
            self.lay_out_numbers();
        }

        scene
            .instances
            .resize(self.slot_count as usize, bytemuck::Zeroable::zeroed());
        scene.changed.clear();
        for entity in self.dirty.drain(..) {
            let Some((Some(group), place)) = self
                .places
                .get(&entity)
                .map(|&[group, place]| (&mut self.groups[group], place))
            else {
                continue;
            };
            let part = &mut group.parts[place];

            part.refresh(world, &group.batch);
            if std::mem::replace(&mut scene.instances[part.slot as usize], part.instance)
                != part.instance
            {
                scene.changed.push(part.slot);
            }

            // Translucent parts are drawn in order of distance, which any move may change.
            needs_culling = needs_culling
                || part.visibility.is_blended
                || viewpoint.visibility_of(part, &group.batch.geometry) != part.visibility;
        }

        scene.changed.sort_unstable();
        scene.changed.dedup();
        needs_culling
    }

    fn add(&mut self, entity: Entity, key: GroupKey, shape: Shape) {
        let index = *self.by_key.entry(key.clone()).or_insert_with(|| {
            self.groups
                .iter()
                .position(Option::is_none)
                .unwrap_or(self.groups.len())
        });
        self.groups
            .resize_with(self.groups.len().max(index + 1), || None);

        let batch = Batch {
            geometry: Geometry::Loading,
            texture: None,
            shader: None,
            is_physical: key.is_physical,
        };
        let group = self.groups[index].get_or_insert(Group {
            key,
            shape,
            batch,
            parts: Vec::new(),
        });
        let slot = self.free_slots.pop().unwrap_or(self.slot_count);

        (self.slot_count, self.is_regrouped) = (self.slot_count.max(slot + 1), true);
        self.places.insert(entity, [index, group.parts.len()]);
        group.parts.push(Part::new(entity, slot));
    }

    /// Marks the part dirty, and returns it for editing.
    #[inline]
    fn change(&mut self, entity: Entity) -> Option<&mut Part> {
        let &[group, place] = self.places.get(&entity)?;
        let part = &mut self.groups[group].as_mut()?.parts[place];

        self.dirty
            .extend((!std::mem::replace(&mut part.is_dirty, true)).then_some(entity));
        Some(part)
    }
}

impl Geometry {
    /// The pieces of each level of detail: near, then far. Only curved primitives have a far level.
    #[inline]
    pub(crate) fn levels(&self) -> [&[Arc<Piece>]; 2] {
        match self {
            Self::Missing => [&primitives::pieces(Shape::Box)[..1], &[]],
            Self::Primitive(shape @ (Shape::Box | Shape::Wedge)) => {
                [&primitives::pieces(*shape)[..1], &[]]
            }
            Self::Primitive(shape) => primitives::pieces(*shape)
                .each_ref()
                .map(std::slice::from_ref),
            Self::Mesh(mesh) | Self::Model(mesh) => {
                [self.rig().map_or(&mesh.pieces, |rig| &rig.pieces), &[]]
            }
            Self::Loading => [&[], &[]],
        }
    }

    /// The rig of a model that has clips.
    pub(crate) fn rig(&self) -> Option<&Rig> {
        match self {
            Self::Model(mesh) if !mesh.rig.pieces.is_empty() => Some(&mesh.rig),
            _ => None,
        }
    }
}

impl PartialEq for Geometry {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Primitive(one), Self::Primitive(other)) => one == other,
            (Self::Mesh(one), Self::Mesh(other)) | (Self::Model(one), Self::Model(other)) => {
                Arc::ptr_eq(one, other)
            }
            (Self::Loading, Self::Loading) | (Self::Missing, Self::Missing) => true,
            _ => false,
        }
    }
}
