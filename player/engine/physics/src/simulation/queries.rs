//! The server's rays, overlaps and shape casts: against the present, or against what a player saw.

use marquee_assets::Meshes;
use marquee_world::{Entity, History, Pose, Ray, Seconds, UserId, World};

use super::Simulation;
use crate::{Collider, Colliders, Hit, Probe, ProbeHit};

/// The world as a player drew it. Their own character, and what they own, are where they are now.
struct Rewind<'a> {
    history: &'a History<Pose>,
    /// The player, and how long ago what they drew was. With none, nothing is rewound.
    view: Option<(UserId, Seconds)>,
    character: Option<Entity>,
}

impl<'a> Rewind<'a> {
    fn new(history: &'a History<Pose>, world: &World, view: Option<(UserId, Seconds)>) -> Self {
        Self {
            history,
            view,
            character: view.and_then(|(user, _)| world.character_of(world.player(user)?)),
        }
    }

    /// How far back a collider is seen. None if it is seen as it is now.
    fn delay(&self, world: &World, collider: &Collider) -> Option<Seconds> {
        let (viewer, delay) = self.view?;
        (Some(collider.entity) != self.character
            && world.network_owner(collider.body) != Some(viewer))
        .then_some(delay)
    }

    fn is_where_it_was(&self, world: &World, collider: &Collider) -> bool {
        self.delay(world, collider).is_none_or(|delay| {
            !self.history.has(collider.entity) && !self.history.was_absent(collider.entity, delay)
        })
    }

    /// The colliders that have moved since, each where it was seen.
    fn moved<'b>(
        &self,
        world: &World,
        colliders: &'b Colliders,
    ) -> impl Iterator<Item = (&'b Collider, Pose)> {
        let entities = self.history.entities().take_while(|_| self.view.is_some());

        entities.filter_map(|entity| {
            let collider = colliders
                .get(entity)
                .filter(|collider| !collider.is_placeholder)?;
            let delay = self
                .delay(world, collider)
                .filter(|&delay| !self.history.was_absent(entity, delay))?;
            Some((collider, self.history.pose(entity, collider.pose, delay)))
        })
    }
}

impl Simulation {
    /// Recording starts first, so that even the first query of the past sees this tick's changes as new.
    fn prepare_query(&mut self, world: &mut World, view: Option<(UserId, Seconds)>) {
        self.history.is_recording |= view.is_some();
        self.follow(world);
    }

    /// The nearest hit on a collider that `counts` accepts. `view` is a player, and how far behind they draw.
    pub fn raycast(
        &mut self,
        world: &mut World,
        meshes: &mut Meshes,
        ray: Ray,
        view: Option<(UserId, Seconds)>,
        counts: impl Fn(&World, &Collider) -> bool,
    ) -> Option<Hit> {
        self.prepare_query(world, view);
        let rewind = Rewind::new(&self.history, world, view);

        let present = self
            .collision
            .raycast(world, meshes, ray, |world, collider| {
                rewind.is_where_it_was(world, collider) && counts(world, collider)
            });
        let past = rewind.moved(world, &self.collision.colliders);
        let past = past.filter_map(|(collider, pose)| {
            collider
                .cast_ray_at(pose, ray)
                .filter(|_| counts(world, collider))
        });
        past.chain(present)
            .min_by(|a, b| a.distance.total_cmp(&b.distance))
    }

    /// As [`Self::raycast`], for every hit of a probe, in no order.
    pub fn probe(
        &mut self,
        world: &mut World,
        meshes: &mut Meshes,
        probe: &Probe,
        view: Option<(UserId, Seconds)>,
        counts: impl Fn(&World, &Collider) -> bool,
    ) -> Vec<ProbeHit> {
        self.prepare_query(world, view);
        let rewind = Rewind::new(&self.history, world, view);

        let mut hits = self
            .collision
            .probe(world, meshes, probe, |world, collider| {
                rewind.is_where_it_was(world, collider) && counts(world, collider)
            });
        let past = rewind.moved(world, &self.collision.colliders);
        hits.extend(past.filter_map(|(collider, pose)| {
            probe
                .meet(collider, pose)
                .filter(|_| counts(world, collider))
        }));
        hits
    }
}
