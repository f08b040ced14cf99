//! `Touched` and `TouchEnded`. Only the colliders that scripts listen to are looked at.

use std::collections::BTreeMap;

use glam::Vec2;
use marquee_world::{Arguments, Entity, Signal, World};

use crate::collider::{Collider, Solidity};
use crate::colliders::{Colliders, Obstacle};

/// Shapes that are no more than this many pixels apart are touching.
const MARGIN: f32 = 0.05;

#[derive(Default)]
pub(crate) struct Contacts {
    /// What each listener touches, sorted.
    listeners: BTreeMap<Entity, Vec<Entity>>,
    /// The listeners that have met something since the last step, though they may have bounced off it.
    impacts: Vec<(Entity, Entity)>,
    touched: Vec<Entity>,
    pub is_stale: bool,
}

impl Contacts {
    pub(crate) fn follow(&mut self, world: &World, entity: Entity) {
        match [Signal::Touched, Signal::TouchEnded]
            .iter()
            .any(|&signal| world.is_listening(entity, signal))
        {
            true => drop(self.listeners.entry(entity).or_default()),
            false => drop(self.listeners.remove(&entity)),
        }
    }

    pub(crate) fn has_listeners(&self) -> bool {
        !self.listeners.is_empty()
    }

    #[inline]
    pub(crate) fn note_impact(&mut self, first: Entity, second: Entity) {
        /// A script may call `Move` any number of times between two steps.
        const MOST_IMPACTS: usize = 1 << 20;

        for pair in [(first, second), (second, first)] {
            if self.listeners.contains_key(&pair.0) && self.impacts.len() < MOST_IMPACTS {
                self.impacts.push(pair);
            }
        }
    }

    /// Queues the signals of all that has begun or ceased to touch.
    pub(crate) fn update(
        &mut self,
        world: &mut World,
        colliders: &Colliders,
        near: &mut Vec<Obstacle>,
    ) {
        // What was only bounced off must be looked at once more, to end.
        if !std::mem::replace(&mut self.is_stale, !self.impacts.is_empty())
            && self.impacts.is_empty()
        {
            return;
        }
        self.impacts.sort_unstable();

        for (&listener, old) in &mut self.listeners {
            let impacts =
                self.impacts[self.impacts.partition_point(|pair| pair.0 < listener)..].iter();

            self.touched.clear();
            self.touched.extend(
                impacts
                    .take_while(|pair| pair.0 == listener)
                    .map(|pair| pair.1),
            );

            if let Some(own) = colliders.get(listener) {
                self.touched
                    .extend(touching(world, colliders, own, |_| true, near));
            } else if colliders.map(listener).is_some() {
                let is_on_map = |other: &&Collider| {
                    touching(world, colliders, other, |entity| entity == listener, near)
                        .next()
                        .is_some()
                };
                self.touched.extend(
                    colliders
                        .sprites()
                        .filter(is_on_map)
                        .map(|other| other.entity),
                );
            }

            self.touched.sort_unstable();
            self.touched.dedup();

            for (signal, these, others) in [
                (Signal::TouchEnded, &*old, &self.touched),
                (Signal::Touched, &self.touched, &*old),
            ] {
                for &other in these
                    .iter()
                    .filter(|other| others.binary_search(other).is_err())
                {
                    world.emit(listener, signal, Arguments::Entity(other));
                }
            }
            old.clone_from(&self.touched);
        }

        self.impacts.clear();
    }
}

/// What a collider touches, of the entities that `counts`, or has passed through in this step.
fn touching<'a>(
    world: &World,
    colliders: &Colliders,
    own: &'a Collider,
    counts: impl Fn(Entity) -> bool,
    near: &'a mut Vec<Obstacle>,
) -> impl Iterator<Item = Entity> + 'a {
    let may_touch = |other, solidity: Solidity| {
        other != own.entity && own.solidity.group.meets(solidity.group) && counts(other)
    };
    colliders.gather(world, own.bounds.grown(MARGIN), may_touch, near);

    let is_touched = |other: &&Obstacle| {
        let travel = own.travel - other.travel;

        own.pieces.iter().any(|piece| {
            piece.gap(Vec2::ZERO, &other.shape).distance <= MARGIN
                || travel != Vec2::ZERO && piece.cast(-travel, travel, &other.shape, 0.0).is_some()
        })
    };
    near.iter()
        .filter(move |other| other.body.is_none() || other.body != own.body)
        .filter(is_touched)
        .map(|other| other.entity)
}
