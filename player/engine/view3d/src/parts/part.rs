//! One part or model, as the instance that is drawn for it.

use glam::{Vec2, Vec3};
use marquee_animation::Models;
use marquee_draw::MeshInstance;
use marquee_world::components::Finish;
use marquee_world::{Attachment, Entity, Pose, Property, Shape, World};

use super::{Batch, Geometry};
use crate::culling::Visibility;

/// The colour of a part whose mesh is missing.
const MISSING_COLOR: Vec3 = Vec3::new(1.0, 0.0, 200.0 / 255.0);

/// An animated model is taken to stay within this many times the reach of its default pose.
const ROOM_TO_MOVE: f32 = 2.0;

pub(crate) struct Part {
    pub entity: Entity,
    pub slot: u32,
    /// The character that the part is, or is attached to.
    pub character: Option<Entity>,
    pub instance: MeshInstance,
    /// Of a sphere round the instance's position that holds it.
    pub radius: f32,
    pub casts_shadow: bool,
    /// The result of the window's last cull.
    pub visibility: Visibility,
    /// A bit for each view that draws it in any pass.
    pub seen_by: u32,
    /// Its joints' numbers are up to date, and its pose was not changing when they were written.
    pub(super) is_held: bool,
    pub(super) is_still: bool,
    pub(super) pose: Pose,
    /// Where a model's pieces are in its entity's space.
    offset: Option<Pose>,
    pub(super) is_dirty: bool,
    pub(super) is_restyled: bool,
}

impl Part {
    pub(super) fn new(entity: Entity, slot: u32) -> Self {
        Self {
            entity,
            slot,
            character: None,
            instance: bytemuck::Zeroable::zeroed(),
            radius: 0.0,
            casts_shadow: true,
            visibility: Visibility::default(),
            seen_by: 0,
            is_held: false,
            is_still: false,
            pose: Pose::default(),
            offset: None,
            is_dirty: false,
            is_restyled: true,
        }
    }

    /// Brings the instance up to date.
    #[inline]
    pub(super) fn refresh(&mut self, world: &World, batch: &Batch) {
        if std::mem::take(&mut self.is_restyled) {
            self.restyle(world, batch);
        }

        let pose = self.offset.map_or(self.pose, |offset| self.pose * offset);
        (
            self.instance.position,
            self.instance.rotation,
            self.is_dirty,
        ) = (pose.position, pose.rotation.to_array(), false);
    }

    fn restyle(
        &mut self,
        world: &World,
        Batch {
            geometry, texture, ..
        }: &Batch,
    ) {
        let (entity, material, finish) = (
            self.entity,
            world.material(self.entity),
            world.component_or_default::<Finish>(self.entity),
        );
        let has_own_colors = !(material.mesh.is_empty() && material.texture.is_empty());
        let color = match geometry {
            Geometry::Missing => MISSING_COLOR,
            _ if has_own_colors && !world.written(entity).contains(Property::Color) => Vec3::ONE,
            _ => material.color,
        };

        let cell = texture
            .as_ref()
            .filter(|_| *geometry != Geometry::Missing)
            .map_or([0.0, 0.0, 1.0, 1.0], |picture| {
                cell_of(
                    if material.sheet_size == Vec2::ZERO {
                        picture.sheet
                    } else {
                        material.sheet_size
                    },
                    material.cell,
                )
            });
        let tiling = finish
            .tiling
            .axes()
            .clamp(Vec2::splat(-1e5), Vec2::splat(1e5));
        let flags = match (cell[2..] == [1.0, 1.0], tiling != Vec2::ONE) {
            (true, is_tiled) if is_tiled || !matches!(geometry, Geometry::Primitive(_)) => {
                MeshInstance::REPEATS
            }
            (false, true) => MeshInstance::TILES_CELL,
            _ => 0,
        };

        self.instance = MeshInstance {
            color: color
                .extend(1.0 - material.transparency)
                .to_array()
                .map(|channel| (channel * 255.0).round() as u8),
            cell,
            flags: flags
                | if *geometry == Geometry::Primitive(Shape::Capsule) {
                    MeshInstance::IS_CAPSULE
                } else {
                    0
                },
            roughness: finish.roughness.unwrap_or(-1.0),
            metallic: finish.metallic.unwrap_or(-1.0),
            glow: finish.glow,
            tiling,
            ..self.instance
        };
        self.casts_shadow = !finish.casts_no_shadow;
        self.character = match world.attachment(entity) {
            Some(Attachment::ToCharacter(character)) => Some(character),
            _ => Some(entity)
                .filter(|_| world.prefab(entity) == Some(marquee_world::Prefab::Character)),
        };
        self.fit(world, geometry);
    }

    fn fit(&mut self, world: &World, geometry: &Geometry) {
        let (scale, size) = (
            world.model_scale(self.entity),
            world.body(self.entity).extent(),
        );

        (self.offset, self.instance.size, self.radius) = match geometry {
            Geometry::Model(mesh) if mesh.rig.pieces.is_empty() => {
                let origin = Models::origin(world, self.entity, mesh);
                (
                    Some(Pose {
                        position: origin.apply(mesh.centre * scale),
                        ..origin
                    }),
                    mesh.stretch() * scale,
                    mesh.size.length() * scale / 2.0,
                )
            }
            Geometry::Model(mesh) => {
                let reach =
                    (mesh.centre.length() + mesh.size.length() / 2.0) * scale * ROOM_TO_MOVE;
                (
                    Some(Models::origin(world, self.entity, mesh)),
                    Vec3::splat(scale),
                    reach,
                )
            }
            _ => (None, size, size.length() / 2.0),
        };
    }
}

/// The UV rectangle of one cell of a sheet of so many columns and rows.
fn cell_of(sheet: Vec2, cell: u32) -> [f32; 4] {
    let sheet = sheet.clamp(Vec2::ONE, Vec2::splat(16_384.0)).as_uvec2();
    let (x, y, size) = (
        cell % sheet.x,
        cell / sheet.x % sheet.y,
        sheet.as_vec2().recip(),
    );

    [x as f32 * size.x, y as f32 * size.y, size.x, size.y]
}
