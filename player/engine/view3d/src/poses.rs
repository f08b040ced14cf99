//! Where each transform is drawn: smoothed, predicted, or carried by the character that it is under.

use std::collections::BTreeMap;

use marquee_world::{Attachment, Entity, Pose, Prefab, Seconds, World};
use rustc_hash::FxHashMap;

use crate::animations::WalkAnimation;
use crate::interpolation::Interpolation;

/// A tick of the server's: when it ended, and how long it was.
pub(crate) type Tick = (Seconds, Seconds);

#[derive(Default)]
pub(crate) struct Poses {
    drawn: FxHashMap<Entity, Pose>,
    interpolation: Interpolation,
    animations: BTreeMap<Entity, WalkAnimation>,
    /// The player's own character, and where prediction has it.
    predicted: Option<(Entity, Pose)>,
    /// The poses that parts and colliders have yet to be given.
    pub moved: Vec<(Entity, Pose)>,
}

impl Poses {
    pub(crate) fn is_empty(&self) -> bool {
        self.drawn.is_empty()
    }

    pub(crate) fn get(&self, entity: Entity) -> Option<Pose> {
        self.drawn.get(&entity).copied()
    }

    /// Takes in a change to an entity. One that came with a `tick` is smoothed, and any other shows at once.
    pub(crate) fn update(
        &mut self,
        world: &World,
        entity: Entity,
        attachment: Attachment,
        tick: Option<Tick>,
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

        let pose = match (self.predicted, drawn.zip(old_target), tick) {
            (Some((character, predicted)), ..) if character == entity => {
                self.interpolation.end(entity);
                predicted
            }
            (_, Some((drawn, old_target)), _) if old_target == target => drawn,
            (_, Some((drawn, old_target)), Some((time, length))) => {
                self.interpolation
                    .add(entity, [old_target, target], time, length);
                drawn
            }
            _ => {
                self.interpolation.end(entity);
                target
            }
        };

        // Its collider has just been put at the target, so it counts as moved even if it is drawn as before.
        self.drawn.insert(entity, pose);
        self.moved.push((entity, pose));
    }

    pub(crate) fn remove(&mut self, entity: Entity) {
        self.drawn.remove(&entity);
        self.animations.remove(&entity);
        self.interpolation.end(entity);
    }

    /// Moves what the server moves on to where it was at `time`.
    pub(crate) fn interpolate(&mut self, time: Seconds) {
        let mut interpolation = std::mem::take(&mut self.interpolation);
        interpolation.advance(time, |entity, pose| self.place(entity, pose));
        self.interpolation = interpolation;
    }

    pub(crate) fn set_predicted(&mut self, predicted: Option<(Entity, Pose)>) {
        self.predicted = predicted;

        if let Some((character, pose)) = predicted {
            self.place(character, pose);
        }
    }

    /// Returns whether any character's limbs have moved.
    pub(crate) fn animate(&mut self, world: &World, dt: f32) -> bool {
        let mut has_moved = false;

        for (&character, animation) in &mut self.animations {
            let before = *animation;
            animation.advance(world, character, dt);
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
