//! The particles of emitters under parts. Each is only a record of its birth, from which the GPU works out the rest.

use std::collections::BTreeMap;
use std::f32::consts::TAU;

use glam::{Quat, Vec2, Vec3, Vec4};
use marquee_assets::{Found, Images, Picture};
use marquee_draw::{MeshScene, Particle, ParticleDraw, SharedImage};
use marquee_world::components::{Appearance, Emitter, Layer, Sheet};
use marquee_world::{Attachment, BlendMode, Component, Entity, Pose, ResampleMode, Seconds, World};

use crate::poses::Poses;

/// The most particles that the 3D world has at once. Any more are not made.
const MAX_PARTICLES: usize = 1 << 17;

/// A burst that is older than this when a client first sees its emitter is not shown.
const STALE_BURST: f64 = 1.0;

/// An emitter's clock is put back after this many seconds, before an `f32` gets coarse.
const LONGEST_CLOCK: f32 = 1024.0;

/// The length of a frame in this client's game time and in the server's, and the server's time at its end.
#[derive(Clone, Copy)]
pub struct Steps {
    pub own: f32,
    pub servers: f32,
    pub server_time: Seconds,
}

pub(crate) struct Particles {
    clouds: BTreeMap<Entity, Cloud>,
    count: usize,
    random: fastrand::Rng,
}

/// One emitter's particles, and how it was when it was last in the world.
#[derive(Default)]
struct Cloud {
    particles: Vec<Particle>,
    settings: Emitter,
    look: Appearance,
    sheet: Sheet,
    layer: Layer,
    pose: Pose,
    is_servers: bool,
    clock: f32,
    /// The part of a particle that the rate has yet to make.
    owed: f32,
    last_place: Option<Vec3>,
    /// The number of the server's last burst that has been seen.
    last_burst: Option<u64>,
}

impl Default for Particles {
    fn default() -> Self {
        Self {
            clouds: BTreeMap::new(),
            count: 0,
            random: fastrand::Rng::with_seed(0),
        }
    }
}

impl Particles {
    pub(crate) fn is_active(&self) -> bool {
        self.count > 0
    }

    pub(crate) fn count_of(&self, emitter: Entity) -> usize {
        self.clouds
            .get(&emitter)
            .map_or(0, |cloud| cloud.particles.len())
    }

    pub(crate) fn burst(&mut self, world: &World, poses: &Poses, emitter: Entity, count: usize) {
        if let Some(place) = self.follow(world, poses, emitter) {
            self.spawn(emitter, count, |_| (place, 0.0));
        }
    }

    pub(crate) fn advance(&mut self, world: &World, poses: &Poses, steps: Steps) {
        self.clouds
            .values_mut()
            .for_each(|cloud| cloud.age(cloud.step_of(steps)));
        self.count = self
            .clouds
            .values()
            .map(|cloud| cloud.particles.len())
            .sum();

        for emitter in world.holders(Component::Emitter) {
            if let Some(place) = self.follow(world, poses, emitter) {
                self.stream(emitter, place, steps);
                self.follow_bursts(world, emitter, place, steps.server_time);
            }
        }
        self.clouds
            .retain(|&emitter, cloud| world.is_alive(emitter) || !cloud.particles.is_empty());
    }

    /// Shows the bursts that the server made in the tick that destroyed `entity`, if it is an emitter.
    pub(crate) fn part_with(&mut self, world: &World, poses: &Poses, entity: Entity) {
        if let Some(&last) = world.bursts(entity).last()
            && let Some(place) = self.follow(world, poses, entity)
        {
            self.follow_bursts(world, entity, place, last.at);
        }
    }

    /// Each emitter's place and draw call, as [`Self::write`] lays its particles out.
    pub(crate) fn draws(&self, textures: &mut Images) -> Vec<(Vec3, ParticleDraw)> {
        let mut end = 0;
        let draws = self.shown(textures).map(|(cloud, picture)| {
            let particles = end..end + cloud.particles.len() as u32;
            end = particles.end;
            (
                cloud.pose.position,
                ParticleDraw {
                    texture: picture.map(|picture| SharedImage(picture.pixels)),
                    multiplies: cloud.look.blend_mode == BlendMode::Multiply,
                    particles,
                },
            )
        });
        draws.collect()
    }

    /// Appends the emitters to the scene's numbers, and replaces its particles.
    pub(crate) fn write(&self, scene: &mut MeshScene, textures: &mut Images) {
        scene.particles.clear();

        for (cloud, picture) in self.shown(textures) {
            let grid = Sheet::grid(
                cloud.sheet.sheet_size,
                picture.as_ref().map_or(Vec2::ONE, |picture| picture.sheet),
            );
            let (cell, emitter) = (
                picture.map_or(Vec2::ONE, |picture| picture.size.as_vec2() / grid),
                scene.numbers.len() as u32,
            );

            scene.numbers.extend(cloud.numbers(grid, cell.y / cell.x));
            scene
                .particles
                .extend(cloud.particles.iter().map(|&particle| Particle {
                    emitter,
                    ..particle
                }));
        }
    }

    /// Keeps every emitter's image loaded, so that a burst need not wait. Returns whether any is still loading.
    pub(crate) fn keep_images(&self, textures: &mut Images) -> bool {
        self.clouds
            .values()
            .filter(|cloud| matches!(textures.find(&cloud.sheet.image), Found::Loading))
            .count()
            > 0
    }

    fn shown(&self, textures: &mut Images) -> impl Iterator<Item = (&Cloud, Option<Picture>)> {
        let visible = self
            .clouds
            .values()
            .filter(|cloud| cloud.layer.is_visible && !cloud.particles.is_empty());

        visible.filter_map(|cloud| match textures.find(&cloud.sheet.image) {
            Found::Ready(picture) => Some((cloud, Some(picture))),
            Found::Missing => Some((cloud, None)),
            Found::Loading => None,
        })
    }

    /// Copies an emitter's settings. Returns where it is, if that is in the 3D world.
    fn follow(&mut self, world: &World, poses: &Poses, emitter: Entity) -> Option<Vec3> {
        let pose = poses.get(world.part_of_emitter(emitter)?)?;
        let cloud = self.clouds.entry(emitter).or_default();

        (cloud.settings, cloud.pose, cloud.is_servers) = (
            world.emitter(emitter),
            pose,
            world.wire_id(emitter).is_some(),
        );
        (cloud.look, cloud.sheet, cloud.layer) = (
            world.component_or_default(emitter),
            world.component_or_default(emitter),
            world.component_or_default(emitter),
        );
        Some(pose.position)
    }

    /// Makes a frame's particles at even times along the way that the emitter has come, so that a trail has no gaps.
    fn stream(&mut self, emitter: Entity, place: Vec3, steps: Steps) {
        let Some(cloud) = self.clouds.get_mut(&emitter) else {
            return;
        };
        let dt = cloud.step_of(steps).min(cloud.settings.lifetime);
        let from = cloud
            .last_place
            .replace(place)
            .filter(|from| from.distance(place) < Pose::TELEPORT_DISTANCE)
            .unwrap_or(place);

        cloud.owed += if cloud.layer.is_visible {
            cloud.settings.rate * dt
        } else {
            0.0
        };
        let count = (cloud.owed + 1e-3) as usize;
        cloud.owed -= count as f32;

        self.spawn(emitter, count, |index| {
            let ago = 1.0 - (index + 1) as f32 / count as f32;
            (place.lerp(from, ago), dt * ago)
        });
    }

    /// What physics moves is drawn in the past, so its bursts come from where it is drawn. An anchored part may have
    /// been put in several places in one tick.
    fn follow_bursts(&mut self, world: &World, emitter: Entity, place: Vec3, now: Seconds) {
        let (Some(cloud), Some(part), bursts) = (
            self.clouds.get_mut(&emitter),
            world.parent(emitter),
            world.bursts(emitter),
        ) else {
            return;
        };
        let seen = cloud
            .last_burst
            .replace(bursts.last().map_or(0, |last| last.number));
        let is_placed =
            || world.attachment(part) == Some(Attachment::Free) && world.is_anchored(part);

        for burst in bursts.iter().filter(|burst| {
            seen.map_or(now.0 - burst.at.0 < STALE_BURST, |seen| burst.number > seen)
        }) {
            let place = if is_placed() { burst.position } else { place };
            self.spawn(emitter, burst.count as usize, |_| (place, 0.0));
        }
    }

    /// `birth` gives where each particle's emitter was, and how many seconds ago.
    fn spawn(&mut self, emitter: Entity, count: usize, birth: impl Fn(usize) -> (Vec3, f32)) {
        let Some(Cloud {
            particles,
            settings: own,
            pose,
            clock,
            ..
        }) = self.clouds.get_mut(&emitter)
        else {
            return;
        };
        let count = if own.lifetime > 0.0 {
            count.min(MAX_PARTICLES - self.count)
        } else {
            0
        };
        let heading =
            pose.rotation * Quat::from_rotation_arc(Vec3::Z, own.direction.normalize_or(Vec3::Y));
        let mut signed = || self.random.f32() * 2.0 - 1.0;

        for (place, age) in (0..count).map(birth) {
            let [lifetime, speed, size, spin] =
                [own.lifetime, own.speed, 1.0, own.spin / 360.0 * TAU]
                    .map(|usual| usual * (1.0 + own.variation * signed()));
            // An even height on a sphere gives an even spread over it.
            let along = 1.0 - signed().abs() * (1.0 - own.spread.min(180.0).to_radians().cos());
            let way = (Vec2::from_angle(signed() * TAU) * (1.0 - along * along).max(0.0).sqrt())
                .extend(along);
            let start = place
                + pose.rotation
                    * Pose::new(
                        own.area * Vec3::new(signed(), signed(), signed()) / 2.0,
                        Vec3::ZERO,
                    )
                    .position;

            particles.push(Particle {
                start,
                born: *clock - age,
                velocity: heading * way * speed,
                lifetime,
                size,
                spin,
                emitter: 0,
            });
        }
        self.count += count;
    }
}

impl Cloud {
    fn step_of(&self, steps: Steps) -> f32 {
        if self.is_servers {
            steps.servers
        } else {
            steps.own
        }
    }

    fn age(&mut self, dt: f32) {
        self.clock += dt;
        if self.clock > LONGEST_CLOCK {
            self.particles
                .iter_mut()
                .for_each(|particle| particle.born -= self.clock);
            self.clock = 0.0;
        }
        self.particles
            .retain(|particle| particle.born + particle.lifetime > self.clock);
    }

    /// As the shader reads them. A colour may be brighter than white, which blooms.
    fn numbers(&self, grid: Vec2, aspect: f32) -> [Vec4; 5] {
        let (own, look) = (&self.settings, &self.look);
        let ink = |color: Vec3, transparency: f32| {
            color
                .extend(1.0 - transparency)
                .clamp(Vec4::ZERO, Vec4::splat(8.0).with_w(1.0))
        };

        [
            ink(look.color, look.transparency),
            ink(
                own.end_color.unwrap_or(look.color),
                own.end_transparency.unwrap_or(look.transparency),
            ),
            Vec4::new(
                own.size,
                own.end_size.unwrap_or(own.size),
                own.drag,
                self.clock,
            ),
            Pose::new(own.acceleration, Vec3::ZERO)
                .position
                .extend(f32::from(look.blend_mode == BlendMode::Add)),
            Vec4::new(
                grid.x,
                grid.y,
                aspect,
                f32::from(self.layer.resample_mode == ResampleMode::Pixelated),
            ),
        ]
    }
}
