//! Which limb of a character a hit is on. A character collides as one capsule, so this is worked out afterwards.

use glam::Vec3;
use marquee_world::{Entity, Prefab, World};

const LIMBS: [&str; 6] = [
    "Head", "Torso", "LeftArm", "RightArm", "LeftLeg", "RightLeg",
];

/// How many points of the hit's way through the capsule are compared with the limbs.
const SAMPLES: u8 = 16;

/// The limb that a hit passes through first, or else nearest to. `point` and the unit vector `way` are in the
/// character's own space. If it has none of the usual limbs, any of its parts counts.
pub fn limb_hit(world: &World, character: Entity, point: Vec3, way: Vec3) -> Option<Entity> {
    if world.prefab(character) != Some(Prefab::Character) {
        return None;
    }

    let parts = || {
        world
            .children(character)
            .filter(|&child| world.has_volume(child))
    };
    let is_usual = |part: &Entity| LIMBS.contains(&world.name(*part));
    let has_usual = parts().any(|part| is_usual(&part));
    let depth = world.body(character).extent().min_element();

    let misses = parts()
        .filter(|part| !has_usual || is_usual(part))
        .flat_map(|limb| {
            let (pose, half) = (world.local_pose(limb), world.body(limb).extent() / 2.0);

            (0..SAMPLES).map(move |sample| {
                let inside =
                    pose.unapply(point + way * depth * f32::from(sample) / f32::from(SAMPLES));
                ((inside.abs() - half).max(Vec3::ZERO).length(), sample, limb)
            })
        });
    misses
        .min_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)))
        .map(|(.., limb)| limb)
}
