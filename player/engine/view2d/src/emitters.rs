//! Particles. Each is only a record of its birth, from which the GPU works out where it is and how it looks.

use std::collections::BTreeMap;
use std::f32::consts::TAU;

use glam::{Affine2, Vec2, Vec4};
use marquee_world::components::{Appearance, Emitter};
use marquee_world::{Component, Entity, Kind, Pose2, Seconds, World};

use crate::Times;
use crate::images::Textures;
use crate::sprites::{Flags, Sprite};

/// The most particles that a client has at once. Any more are not made.
const MAX_PARTICLES: usize = 1 << 18;

/// A burst that is older than this when a client first sees its emitter is not shown.
const STALE_BURST: f64 = 1.0;

/// An emitter's clock is put back after this many seconds, before an `f32` gets coarse.
const LONGEST_CLOCK: f32 = 1024.0;

/// What [`marquee_draw::SpriteQuad::IS_PARTICLE`] describes.
pub(crate) type Particle = [Vec2; 4];

/// One emitter's particles, and what it looked like when it was last alive.
pub(crate) struct Cloud {
    pub particles: Vec<Particle>,
    pub sprite: Sprite,
    /// The first colour, the last, the two sizes with the drag, and the acceleration.
    pub numbers: [Vec4; 4],
    pub clock: f32,
    /// The UI node that the particles are drawn on. None for those of the 2D world.
    pub host: Option<Entity>,
    /// Its emitter has gone or been put aside, so it is drawn over the world until its last particle dies.
    pub is_orphan: bool,
    is_servers: bool,
    next_death: f32,
    /// The part of a particle that the rate has yet to make.
    owed: f32,
    last_place: Option<Vec2>,
    /// The number of the server's last burst that has been seen.
    last_burst: Option<u64>,
}

pub(crate) struct Emitters {
    pub clouds: BTreeMap<Entity, Cloud>,
    count: usize,
    random: fastrand::Rng,
}

impl Default for Emitters {
    fn default() -> Self {
        Self {
            clouds: BTreeMap::new(),
            count: 0,
            random: fastrand::Rng::with_seed(0),
        }
    }
}

impl Emitters {
    pub(crate) fn is_active(&self) -> bool {
        self.count > 0
    }

    pub(crate) fn count_of(&self, emitter: Entity) -> usize {
        self.clouds
            .get(&emitter)
            .map_or(0, |cloud| cloud.particles.len())
    }

    pub(crate) fn burst(
        &mut self,
        world: &mut World,
        textures: &mut Textures,
        emitter: Entity,
        count: usize,
    ) {
        if let Some(place) = self.follow(world, textures, emitter) {
            self.spawn(world, emitter, count, |_| (place, 0.0));
        }
    }

    pub(crate) fn advance(&mut self, world: &mut World, textures: &mut Textures, times: Times) {
        for cloud in self.clouds.values_mut() {
            cloud.is_orphan = true;
            cloud.age(cloud.step_of(times));
        }
        self.count = self
            .clouds
            .values()
            .map(|cloud| cloud.particles.len())
            .sum();

        for emitter in world.holders(Component::Emitter).collect::<Vec<_>>() {
            if let Some(place) = self.follow(world, textures, emitter) {
                self.stream(world, emitter, place, times);
                self.follow_bursts(world, emitter, place, times.server_time);
            }
        }

        self.clouds
            .retain(|&emitter, cloud| world.is_alive(emitter) || !cloud.particles.is_empty());
    }

    /// Shows the bursts that the server made in the tick that destroyed `entity`, if it is an emitter.
    pub(crate) fn part_with(&mut self, world: &mut World, textures: &mut Textures, entity: Entity) {
        if let Some(&last) = world.bursts(entity).last()
            && let Some(place) = self.follow(world, textures, entity)
        {
            self.follow_bursts(world, entity, place, last.at);
        }
    }

    /// Copies an emitter's look. Returns its transform, if it is where particles can be seen.
    fn follow(
        &mut self,
        world: &mut World,
        textures: &mut Textures,
        emitter: Entity,
    ) -> Option<Affine2> {
        let host = world
            .parent(emitter)
            .filter(|&parent| world.kind(parent) == Some(Kind::Gui));
        let place = match host {
            Some(node) if !world.components(node).contains(Component::UIParticles) => {
                world.add_component(node, Component::UIParticles).ok()
            }
            Some(_) => Some(()),
            None => world.parent_in_2d(emitter).map(drop),
        };
        let place = place
            .map(|()| world.drawn_transform(emitter))
            .filter(Affine2::is_finite)?;

        let (own, look) = (
            world.component::<Emitter>(emitter)?,
            world.component_or_default::<Appearance>(emitter),
        );
        let sprite = Sprite::new(world, textures, emitter);
        let cloud = self.clouds.entry(emitter).or_insert_with(|| Cloud {
            particles: Vec::new(),
            sprite: sprite.clone(),
            numbers: [Vec4::ZERO; 4],
            clock: 0.0,
            host,
            is_orphan: false,
            is_servers: world.wire_id(emitter).is_some(),
            next_death: f32::MAX,
            owed: 0.0,
            last_place: None,
            last_burst: None,
        });

        (cloud.sprite, cloud.host, cloud.is_orphan) = (sprite, host, false);
        cloud.numbers = [
            look.color
                .extend(1.0 - look.transparency)
                .clamp(Vec4::ZERO, Vec4::ONE),
            own.end_color
                .unwrap_or(look.color)
                .extend(1.0 - own.end_transparency.unwrap_or(look.transparency))
                .clamp(Vec4::ZERO, Vec4::ONE),
            Vec4::new(own.size, own.end_size.unwrap_or(own.size), own.drag, 0.0),
            own.acceleration
                .truncate()
                .clamp(Vec2::splat(-1e7), Vec2::splat(1e7))
                .extend(0.0)
                .extend(0.0),
        ];
        Some(place)
    }

    /// Makes a frame's particles at even times along the way that the emitter has come, so that a trail has no gaps.
    fn stream(&mut self, world: &World, emitter: Entity, place: Affine2, times: Times) {
        let (Some(cloud), Some(own)) = (
            self.clouds.get_mut(&emitter),
            world.component::<Emitter>(emitter),
        ) else {
            return;
        };
        let dt = cloud.step_of(times).min(own.lifetime);
        let from = cloud
            .last_place
            .replace(place.translation)
            .filter(|from| from.distance(place.translation) < Pose2::TELEPORT_DISTANCE);
        let way = place.translation - from.unwrap_or(place.translation);

        cloud.owed += if cloud.sprite.flags.contains(Flags::HIDDEN) {
            0.0
        } else {
            own.rate * dt
        };
        let count = (cloud.owed + 1e-3) as usize;
        cloud.owed -= count as f32;

        self.spawn(world, emitter, count, |index| {
            let ago = 1.0 - (index + 1) as f32 / count as f32;
            (
                Affine2 {
                    translation: place.translation - way * ago,
                    ..place
                },
                dt * ago,
            )
        });
    }

    fn follow_bursts(&mut self, world: &World, emitter: Entity, place: Affine2, now: Seconds) {
        let Some(cloud) = self.clouds.get_mut(&emitter) else {
            return;
        };
        let bursts = world.bursts(emitter);
        let seen = cloud
            .last_burst
            .replace(bursts.last().map_or(0, |last| last.number));

        for burst in bursts.iter().filter(|burst| {
            seen.map_or(now.0 - burst.at.0 < STALE_BURST, |seen| burst.number > seen)
        }) {
            let translation = world
                .parent_transform(emitter)
                .transform_point2(burst.position.truncate());

            self.spawn(world, emitter, burst.count as usize, |_| {
                (
                    Affine2 {
                        translation,
                        ..place
                    },
                    0.0,
                )
            });
        }
    }

    /// `birth` gives each particle's emitter transform, and how many seconds ago it was born.
    fn spawn(
        &mut self,
        world: &World,
        emitter: Entity,
        count: usize,
        birth: impl Fn(usize) -> (Affine2, f32),
    ) {
        let (Some(cloud), Some(own)) = (
            self.clouds.get_mut(&emitter),
            world.component::<Emitter>(emitter),
        ) else {
            return;
        };
        let count = if own.lifetime > 0.0 {
            count.min(MAX_PARTICLES - self.count)
        } else {
            0
        };
        let mut signed = || self.random.f32() * 2.0 - 1.0;

        for index in 0..count {
            let (place, age) = birth(index);
            let [lifetime, speed, size, spin] =
                [own.lifetime, own.speed, 1.0, own.spin / 360.0 * TAU]
                    .map(|usual| usual * (1.0 + own.variation * signed()));
            let heading = place
                .transform_vector2(own.direction.truncate())
                .normalize_or(Vec2::NEG_Y);
            let stray = Vec2::from_angle((own.spread.min(180.0) * signed()).to_radians());
            let start =
                place.transform_point2(own.area.truncate() * Vec2::new(signed(), signed()) / 2.0);

            cloud.particles.push([
                start,
                stray.rotate(heading) * speed,
                Vec2::new(cloud.clock - age, lifetime),
                Vec2::new(size, spin),
            ]);
            cloud.next_death = cloud.next_death.min(cloud.clock - age + lifetime);
        }
        self.count += count;
    }
}

impl Cloud {
    /// The UI keeps real time.
    fn step_of(&self, times: Times) -> f32 {
        match self.host {
            Some(_) => times.real,
            None if self.is_servers => times.servers,
            None => times.own,
        }
    }

    fn age(&mut self, dt: f32) {
        self.clock += dt;

        if self.clock > LONGEST_CLOCK {
            self.particles
                .iter_mut()
                .for_each(|particle| particle[2].x -= self.clock);
            (self.next_death, self.clock) = (0.0, 0.0);
        }

        if self.next_death <= self.clock {
            let mut next_death = f32::MAX;

            self.particles.retain(|particle| {
                let death = particle[2].element_sum();
                next_death = if death > self.clock && death < next_death {
                    death
                } else {
                    next_death
                };
                death > self.clock
            });
            self.next_death = next_death;
        }
    }
}
