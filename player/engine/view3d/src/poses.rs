//! Where each transform is drawn: interpolated, predicted, or following the character that it is under.

use std::collections::BTreeMap;

use marquee_world::{Arrival, Attachment, Entity, Interpolation, Pose, Prefab, Seconds, World};
use rustc_hash::FxHashMap;

use crate::animations::WalkAnimation;

#[derive(Default)]
pub(crate) struct Poses {
    drawn: FxHashMap<Entity, Pose>,
    interpolation: Interpolation<Pose>,
    animations: BTreeMap<Entity, WalkAnimation>,
    /// The local player's character, and its predicted pose.
    predicted: Option<(Entity, Pose)>,
    /// The new poses that have yet to be applied to parts and colliders.
    pub moved: Vec<(Entity, Pose)>,
}

impl Poses {
    pub(crate) fn is_empty(&self) -> bool {
        self.drawn.is_empty()
    }

    pub(crate) fn get(&self, entity: Entity) -> Option<Pose> {
        self.drawn.get(&entity).copied()
    }

    /// Updates a changed entity's pose. A change with an `arrival` is interpolated; any other snaps.
    pub(crate) fn update(
        &mut self,
        world: &World,
        entity: Entity,
        attachment: Attachment,
        arrival: Option<Arrival>,
    ) {
        let is_free = attachment == Attachment::Free;

        match world.prefab(entity) {
            Some(Prefab::Character) if is_free => drop(self.animations.entry(entity).or_default()),
            Some(Prefab::Character) => drop(self.animations.remove(&entity)),
            _ => {}
        }

        let target = world.transform(entity).pose();
        let drawn = self.get(entity).filter(|_| is_free);
        let old_target = self.interpolation.goal(entity).or(drawn);

        let pose = match (self.predicted, drawn.zip(old_target), arrival) {
            (Some((character, predicted)), ..) if character == entity => {
                self.interpolation.end(entity);
                predicted
            }
            (_, Some((drawn, old_target)), Some(arrival))
                if old_target != target || self.interpolation.is_moving(entity) =>
            {
                self.interpolation.add(entity, drawn, target, arrival);
                drawn
            }
            (_, Some((drawn, old_target)), _) if old_target == target => drawn,
            _ => {
                self.interpolation.end(entity);
                target
            }
        };

        // The collider was just put at the target, so record a move even if the drawn pose is the same.
        self.drawn.insert(entity, pose);
        self.moved.push((entity, pose));
    }

    pub(crate) fn remove(&mut self, entity: Entity) {
        self.drawn.remove(&entity);
        self.animations.remove(&entity);
        self.interpolation.end(entity);
    }

    /// Moves each interpolated entity to its pose at `time`.
    pub(crate) fn interpolate(&mut self, time: Seconds) {
        let mut interpolation = std::mem::take(&mut self.interpolation);
        interpolation.advance(time, |entity, pose, _| self.place(entity, pose));
        self.interpolation = interpolation;
    }

    pub(crate) fn set_predicted(&mut self, predicted: Option<(Entity, Pose)>) {
        self.predicted = predicted;

        if let Some((character, pose)) = predicted {
            self.place(character, pose);
        }
    }

    /// Advances the walk animations, and returns whether any character's limbs have moved.
    pub(crate) fn animate(&mut self, world: &World, dt: f32, own_scale: f32) -> bool {
        let mut has_moved = false;

        for (&character, animation) in &mut self.animations {
            let before = *animation;
            let scale = world.wire_id(character).map_or(own_scale, |_| 1.0);
            animation.advance(world, character, dt * scale);
            has_moved |= *animation != before;
        }
        has_moved
    }

    /// Carries each character's pose down to the parts under it, parents first.
    pub(crate) fn propagate(&mut self, world: &World) {
        let animations = std::mem::take(&mut self.animations);

        for (&character, animation) in &animations {
            let whole =
                self.get(character).unwrap_or_default() * animation.stance(&world.body(character));

            for part in world.subtree(character).skip(1) {
                if self.drawn.contains_key(&part) {
                    let parent = world
                        .ancestors(part)
                        .take_while(|&ancestor| ancestor != character)
                        .find_map(|ancestor| self.get(ancestor));

                    self.place(part, parent.unwrap_or(whole) * animation.limb(world, part));
                }
            }
        }
        self.animations = animations;
    }

    fn place(&mut self, entity: Entity, pose: Pose) {
        if self.drawn.insert(entity, pose) != Some(pose) {
            self.moved.push((entity, pose));
        }
    }
}
