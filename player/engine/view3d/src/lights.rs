//! The point and spot lights that a camera sees, and their shadows.

use glam::camera::rh::proj::directx::perspective;
use glam::{Mat4, Quat, Vec3, Vec4};
use marquee_draw::{Camera, Frustum, Light, Lights, MeshList, ShadowView};
use marquee_world::{Component, Entity, Pose, Prefab, World, components};

const MOST_WITH_SHADOWS: usize = 4;
const TILE_SIDE: u32 = MeshList::SHADOW_SIDE / Lights::TILES_ACROSS as u32;

/// What is nearer to a light than this many metres casts no shadow.
const NEAR: f32 = 0.05;

/// A tile sees a little more than it is asked for, so that filtering stays inside it.
const OVERSCAN: f32 = 1.02;

/// A spot light's shadows reach no more than this many degrees from its axis.
const WIDEST_SHADOW: f32 = 80.0;

/// One tile of the lights' shadow maps.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Shadow {
    to_clip: Mat4,
    frustum: Frustum,
    position: Vec3,
    range: f32,
}

struct Candidate {
    settings: components::Light,
    pose: Pose,
    is_spot: bool,
    /// A sphere that holds all that it lights.
    centre: Vec3,
    radius: f32,
}

impl Shadow {
    #[inline]
    pub(crate) fn meets(&self, centre: Vec3, radius: f32) -> bool {
        centre.distance_squared(self.position) < (self.range + radius).powi(2)
            && self.frustum.meets(centre, radius)
    }

    pub(crate) fn view(&self, tile: usize) -> ShadowView {
        let (column, row) = (tile % Lights::TILES_ACROSS, tile / Lights::TILES_ACROSS);
        let square = [
            column as u32 * TILE_SIDE,
            (row % Lights::TILES_ACROSS) as u32 * TILE_SIDE,
            TILE_SIDE,
        ];

        ShadowView {
            map: 2 + row / Lights::TILES_ACROSS,
            square,
            to_clip: self.to_clip,
            draws: Vec::new(),
        }
    }
}

/// The lights in view, or of too many the nearest, and the tiles of their shadows.
pub(crate) fn gather(
    world: &World,
    camera: &Camera,
    pose_of: impl Fn(Entity) -> Option<Pose>,
) -> (Option<Box<Lights>>, Vec<Shadow>) {
    let (frustum, eye) = (Frustum::of(camera.to_clip()), camera.pose.position);
    let candidates = world
        .holders(Component::Light)
        .filter_map(|light| Candidate::of(world, light, pose_of(light)?));
    let mut candidates: Vec<_> = candidates
        .filter(|light| frustum.meets(light.centre, light.radius))
        .collect();
    if candidates.is_empty() {
        return (None, Vec::new());
    }

    let distance =
        |light: &Candidate| light.pose.position.distance(eye) - light.settings.range / 2.0;
    candidates.sort_by(|a, b| distance(a).total_cmp(&distance(b)));

    let (mut lights, mut shadows, mut shadowed) = (
        Box::<Lights>::new(bytemuck::Zeroable::zeroed()),
        Vec::new(),
        0,
    );
    for (index, candidate) in candidates.iter().take(Lights::MOST).enumerate() {
        lights.all[index] = candidate.light();
        candidate.mark_slices(camera, |axis, slice| {
            lights.slices[axis][slice][index / 32] |= 1 << (index % 32)
        });

        if candidate.settings.has_shadows && shadowed < MOST_WITH_SHADOWS {
            (lights.all[index].shadow, shadowed) = (shadows.len() as f32, shadowed + 1);
            shadows.extend(candidate.shadows());
        }
    }

    lights
        .to_shadows
        .iter_mut()
        .zip(&shadows)
        .for_each(|(matrix, shadow)| *matrix = shadow.to_clip);
    (Some(lights), shadows)
}

impl Candidate {
    fn of(world: &World, entity: Entity, pose: Pose) -> Option<Self> {
        let settings = world
            .component::<components::Light>(entity)
            .filter(|light| light.intensity > 0.0 && light.range > NEAR)?
            .clone();
        let is_spot = world.prefab(entity) == Some(Prefab::SpotLight);

        // A narrow cone fits in the sphere through its tip and its rim.
        let (centre, radius) =
            match settings.range / (2.0 * settings.outer_angle.to_radians().cos()) {
                radius if is_spot && radius < settings.range => {
                    (pose.apply(Vec3::NEG_Z * radius), radius)
                }
                _ => (pose.position, settings.range),
            };
        Some(Self {
            settings,
            pose,
            is_spot,
            centre,
            radius,
        })
    }

    fn light(&self) -> Light {
        let own = &self.settings;
        let [inner, outer] =
            [own.inner_angle, own.outer_angle].map(|degrees| degrees.to_radians().cos());
        let sharpness = (inner - outer).max(1e-3).recip();

        Light {
            position: self.pose.position,
            range: own.range,
            color: own.color.clamp(Vec3::ZERO, Vec3::splat(4.0)).powf(2.0) * own.intensity,
            shadow: -1.0,
            direction: self.pose.rotation * Vec3::NEG_Z,
            shadow_texel: 2.0 * self.half_width() / TILE_SIDE as f32,
            cone: if self.is_spot {
                Vec4::new(sharpness, -outer * sharpness, 0.0, 0.0)
            } else {
                Vec4::Y
            },
        }
    }

    /// Half of the width of a tile of its shadows, a metre away.
    fn half_width(&self) -> f32 {
        OVERSCAN
            * if self.is_spot {
                self.settings
                    .outer_angle
                    .clamp(1.0, WIDEST_SHADOW)
                    .to_radians()
                    .tan()
            } else {
                1.0
            }
    }

    fn shadows(&self) -> impl Iterator<Item = Shadow> {
        let faces = Vec3::AXES
            .into_iter()
            .flat_map(|axis| [axis, -axis])
            .map(|way| Quat::from_rotation_arc(Vec3::NEG_Z, way));
        let rotations = faces
            .filter(|_| !self.is_spot)
            .chain(self.is_spot.then_some(self.pose.rotation));
        let (position, range) = (self.pose.position, self.settings.range);

        rotations.map(move |rotation| {
            let to_clip = perspective(2.0 * self.half_width().atan(), 1.0, NEAR, range)
                * Mat4::from_quat(rotation.inverse())
                * Mat4::from_translation(-position);
            Shadow {
                to_clip,
                frustum: Frustum::of(to_clip),
                position,
                range,
            }
        })
    }

    /// Calls `mark` with each axis of the view, and each slice along it that the light may reach.
    fn mark_slices(&self, camera: &Camera, mut mark: impl FnMut(usize, usize)) {
        let seen = camera.pose.unapply(self.centre);

        for axis in 0..2 {
            // How far the centre is past the plane at which a slice starts.
            let past = |slice: usize| {
                let slope =
                    camera.half_extent()[axis] * (2.0 * slice as f32 / Lights::SLICES as f32 - 1.0);
                (seen[axis] + slope * seen.z) / (1.0 + slope * slope).sqrt()
            };
            (0..Lights::SLICES)
                .filter(|&slice| past(slice) > -self.radius && past(slice + 1) < self.radius)
                .for_each(|slice| mark(axis, slice));
        }
        (Lights::slice_at(-seen.z - self.radius)..=Lights::slice_at(-seen.z + self.radius))
            .for_each(|slice| mark(2, slice));
    }
}
