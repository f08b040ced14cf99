//! What the GPU needs of parts besides their instances: models' joints, and shaders' arguments.

use glam::Vec4;
use marquee_animation::{Models, Skeleton};
use marquee_assets::Shaders;
use marquee_world::World;

use super::{Batch, Parts};

/// The size that every GPU's table can have. The models that would not fit share the last pose that does.
const MOST_NUMBERS: usize = 1 << 21;

impl Batch {
    /// How many numbers each of its parts has for its rig, and then for its shader.
    fn counts(&self) -> [usize; 2] {
        [
            self.geometry.rig().map_or(0, |rig| Skeleton::layout(rig).0),
            self.shader
                .as_ref()
                .map_or(0, |shader| shader.parameters.len()),
        ]
    }
}

impl Parts {
    /// Whether the picture may change with no change to any part's properties.
    pub(crate) fn has_numbers(&self) -> bool {
        self.has_numbers
    }

    pub(crate) fn uses_time(&self) -> bool {
        self.groups.iter().flatten().any(|group| {
            group
                .batch
                .shader
                .as_ref()
                .is_some_and(|shader| shader.uses_time)
        })
    }

    /// Gives each part its range of the scene's numbers.
    pub(super) fn lay_out_numbers(&mut self) {
        (self.number_count, self.has_numbers) = (0, false);

        for group in
            self.groups.iter_mut().flatten().filter(|group| {
                group.batch.geometry.rig().is_some() || group.batch.shader.is_some()
            })
        {
            let ([of_rig, of_shader], first_joint) = (
                group.batch.counts(),
                group
                    .batch
                    .geometry
                    .rig()
                    .map_or(0, |rig| Skeleton::layout(rig).1),
            );
            self.has_numbers = true;

            for (index, part) in group.parts.iter_mut().enumerate() {
                if index == 0 || self.number_count < MOST_NUMBERS {
                    self.number_count += of_rig + of_shader;
                }

                let start = self.number_count - of_rig - of_shader;
                let places = ((start + first_joint) as u32, (start + of_rig) as u32);
                part.is_held = false;
                if (part.instance.joints, part.instance.arguments) != places {
                    (part.instance.joints, part.instance.arguments) = places;
                    self.dirty.extend(
                        (!std::mem::replace(&mut part.is_dirty, true)).then_some(part.entity),
                    );
                }
            }
        }
    }

    /// Poses the models that are seen, and reads shaders' arguments. Leaves `numbers` with those alone, and returns
    /// whether any has changed.
    pub(crate) fn write_numbers(
        &mut self,
        world: &World,
        models: &Models,
        numbers: &mut Vec<Vec4>,
    ) -> bool {
        let (revision, times) = models.stamp();
        let (old_revision, old_times) = std::mem::replace(&mut self.posed_at, (revision, times));
        let mut has_changed = false;
        numbers.resize(self.number_count, Vec4::ZERO);

        for group in self.groups.iter_mut().flatten() {
            if let Some(rig) = group.batch.geometry.rig() {
                let (count, first_joint) = Skeleton::layout(rig);

                for part in &mut group.parts {
                    part.is_held &=
                        revision == old_revision && (times == old_times || part.is_still);
                    if part.seen_by != 0 && !part.is_held {
                        models.pose(part.entity, rig, &mut self.skeleton);
                        self.skeleton.write(
                            rig,
                            &mut numbers[part.instance.joints as usize - first_joint..][..count],
                        );
                        (part.is_held, part.is_still, has_changed) =
                            (true, models.is_still(part.entity, rig), true);
                    }
                }
            }

            for (shader, part) in group
                .batch
                .shader
                .iter()
                .flat_map(|shader| group.parts.iter().map(move |part| (shader, part)))
            {
                for (old, new) in numbers[part.instance.arguments as usize..]
                    .iter_mut()
                    .zip(Shaders::arguments(shader, world, part.entity))
                {
                    has_changed |= std::mem::replace(old, new) != new;
                }
            }
        }
        has_changed
    }
}
