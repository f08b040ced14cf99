//! Contact tracking for `Touched` and `TouchEnded`. Only parts that a script listens to are tested.

use std::collections::BTreeMap;

use marquee_world::{Arguments, Entity, Prefab, Signal, World};
use rapier3d::parry::query::QueryDispatcher;

use crate::convert::to_rapier_pose;
use crate::cropping::Cropping;
use crate::{Collider, Colliders};

/// Hysteresis: the gap below which a contact begins, and the gap above which it ends.
const GAPS: [f32; 2] = [0.04, 0.08];

/// For each part that is listened to, the sorted list of parts in contact with it.
#[derive(Default)]
pub(crate) struct Contacts(BTreeMap<Entity, Vec<Entity>>);

impl Contacts {
    pub(crate) fn follow(&mut self, world: &World, entity: Entity) {
        if world.is_listening(entity, Signal::Touched)
            || world.is_listening(entity, Signal::TouchEnded)
        {
            self.0.entry(entity).or_default();
        } else {
            self.0.remove(&entity);
        }
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Emits the signals of contacts that began or ended. Pairs in `impacts` collided during the tick,
    /// and count as in contact however far apart they now are.
    pub(crate) fn find(
        &mut self,
        world: &mut World,
        colliders: &Colliders,
        impacts: &[[Entity; 2]],
    ) {
        for (&entity, before) in &mut self.0 {
            let was_in_contact = |other: &Entity| before.binary_search(other).is_ok();
            // A group touches what any of its parts does.
            let is_group = world.prefab(entity) == Some(Prefab::Group);
            let own: Vec<_> = match is_group {
                true => world.subtree(entity).collect(),
                false => Vec::new(),
            };
            let is_own = |other: &Entity| *other == entity || own.contains(other);

            let mut now: Vec<_> = ([&entity]
                .into_iter()
                .chain(own.iter().skip(1))
                .filter_map(|&part| colliders.get(part)))
            .flat_map(|collider| {
                colliders.near(collider, GAPS[1]).filter(|other| {
                    are_in_contact(
                        collider,
                        other,
                        GAPS[usize::from(was_in_contact(&other.entity))],
                    )
                })
            })
            .map(|other| other.entity)
            .chain(
                impacts
                    .iter()
                    .filter(|pair| pair.iter().any(is_own))
                    .flatten()
                    .copied(),
            )
            .filter(|other| !is_own(other))
            .collect();
            now.sort();
            now.dedup();

            for &other in before
                .iter()
                .filter(|other| now.binary_search(other).is_err())
            {
                world.emit(entity, Signal::TouchEnded, Arguments::Entity(other));
            }
            for &other in now.iter().filter(|other| !was_in_contact(other)) {
                world.emit(entity, Signal::Touched, Arguments::Entity(other));
            }
            *before = now;
        }
    }
}

fn are_in_contact(one: &Collider, other: &Collider, gap: f32) -> bool {
    let is_still = |collider: &Collider| collider.is_anchored && !collider.is_character;
    if !one.meets(other)
        || one.is_placeholder
        || other.is_placeholder
        || (is_still(one) && is_still(other))
    {
        return false;
    }

    // Test for intersection first: computing the contact of overlapping shapes costs many times more.
    let pose = to_rapier_pose(one.pose).inv_mul(&to_rapier_pose(other.pose));
    let (one, other) = (&*one.shape, &*other.shape);
    (Cropping.intersection_test(&pose, one, other)).is_ok_and(|test| test.intersecting)
        || matches!(Cropping.contact(&pose, one, other, gap), Ok(Some(_)))
}
