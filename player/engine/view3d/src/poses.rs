//! Where each transform is drawn: interpolated, predicted, or following the group or character that it is in.

use std::collections::BTreeMap;

use marquee_world::{
    Arrival, Attachment, Component, Entity, Interpolation, Kind, Pose, Prefab, Seconds, World,
};
use rustc_hash::FxHashMap;

use crate::animations::{Limb, WalkAnimation};

#[derive(Default)]
pub(crate) struct Poses {
    records: FxHashMap<Entity, Record>,
    interpolation: Interpolation<Pose>,
    animations: BTreeMap<Entity, WalkAnimation>,
    /// The local player's character, and its predicted pose.
    predicted: Option<(Entity, Pose)>,
    /// The entities whose drawn poses must be worked out again.
    stale: Vec<Entity>,
}

#[derive(Clone, Copy)]
struct Record {
    /// What it follows, and its pose measured from that.
    parent: Option<Entity>,
    local: Pose,
    drawn: Pose,
    is_stale: bool,
    limb: Option<Limb>,
    /// A model has taken the limb's place, and nothing hangs on it, so it is placed only when it is asked for.
    is_unused: bool,
}

/// An entity's new pose, and that of what is drawn for it. They differ for a character that has tipped over.
pub(crate) type Move = (Entity, [Pose; 2]);

/// Whether a part is one of the limbs of a character that wears a model.
pub(crate) fn is_replaced_limb(world: &World, part: Entity) -> bool {
    world
        .parent(part)
        .is_some_and(|parent| world.model_file(parent).is_some())
        && world.is_default_limb(part)
}

impl Poses {
    pub(crate) fn is_empty(&self) -> bool {
        self.records.is_empty()
    }

    pub(crate) fn get(&self, entity: Entity) -> Option<Pose> {
        let own = self.records.get(&entity)?;

        match own.parent.filter(|_| own.is_unused) {
            Some(parent) => Some(self.get(parent)? * own.local),
            None => Some(own.drawn),
        }
    }

    /// Updates a changed entity's pose. A change with an `arrival` is interpolated; any other snaps.
    pub(crate) fn update(
        &mut self,
        world: &World,
        entity: Entity,
        attachment: Attachment,
        arrival: Option<Arrival>,
    ) {
        match world.prefab(entity) {
            Some(Prefab::Character) if attachment == Attachment::Free => {
                self.animations.entry(entity).or_default();
            }
            Some(Prefab::Character) => drop(self.animations.remove(&entity)),
            _ => {}
        }

        let is_worn = matches!(attachment, Attachment::ToCharacter(_));
        let parent = attachment.carrier().and_then(|_| {
            world
                .ancestors(entity)
                .find(|&outer| world.components(outer).contains(Component::Transform))
        });
        let target = world.local_pose(entity);
        let old = self
            .records
            .get(&entity)
            .filter(|old| old.parent == parent && !is_worn)
            .map(|old| old.local);
        let old_target = self.interpolation.goal(entity).or(old);

        let local = match (self.predicted, old.zip(old_target), arrival) {
            (Some((character, predicted)), ..) if character == entity => {
                self.interpolation.end(entity);
                predicted
            }
            (_, Some((old, old_target)), Some(arrival))
                if old_target != target || self.interpolation.is_moving(entity) =>
            {
                self.interpolation.add(entity, old, target, arrival);
                old
            }
            (_, Some((old, old_target)), _) if old_target == target => old,
            _ => {
                self.interpolation.end(entity);
                target
            }
        };

        let limb = is_worn.then(|| Limb::of(world, entity)).flatten();
        let is_unused =
            is_worn && world.children(entity).next().is_none() && is_replaced_limb(world, entity);
        self.records.insert(
            entity,
            Record {
                parent,
                local,
                drawn: local,
                is_stale: true,
                limb,
                is_unused,
            },
        );

        // The collider was just put at the target, so it is placed even if the drawn pose is the same.
        self.stale.push(entity);
        if let Some(holder) = parent
            .and_then(|parent| self.records.get_mut(&parent))
            .filter(|holder| holder.is_unused)
        {
            (holder.is_unused, holder.is_stale) = (false, true);
            self.stale.extend(parent);
        }
    }

    pub(crate) fn remove(&mut self, entity: Entity) {
        self.records.remove(&entity);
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

    /// Advances the characters' walk animations.
    pub(crate) fn animate(&mut self, world: &World, dt: f32, own_scale: f32) {
        for (&character, animation) in &mut self.animations {
            let (before, scale) = (
                *animation,
                world.wire_id(character).map_or(own_scale, |_| 1.0),
            );
            animation.advance(world, character, dt * scale);

            if let Some(own) = self
                .records
                .get_mut(&character)
                .filter(|own| *animation != before && !own.is_stale)
            {
                own.is_stale = true;
                self.stale.push(character);
            }
        }
    }

    /// Works out every pose that has changed, and those that follow it.
    pub(crate) fn settle(&mut self, world: &World, moves: &mut Vec<Move>) {
        let mut stale = std::mem::take(&mut self.stale);

        for entity in stale.drain(..) {
            if let Some(&Record {
                parent,
                is_stale: true,
                ..
            }) = self.records.get(&entity)
            {
                let outer =
                    parent.and_then(|parent| Some(self.stance(world, parent, self.get(parent)?)));
                let character = parent.and_then(|_| world.attachment(entity)?.carrier());
                let animation = character
                    .and_then(|character| self.animations.get(&character))
                    .copied();
                self.carry(world, entity, (outer, animation), moves);
            }
        }
        self.stale = stale;
    }

    /// Places an entity, and then what follows it. `animation` is that of the character that it is in.
    fn carry(
        &mut self,
        world: &World,
        entity: Entity,
        (outer, animation): (Option<Pose>, Option<WalkAnimation>),
        moves: &mut Vec<Move>,
    ) {
        let Some(own) = self.records.get_mut(&entity) else {
            return;
        };
        own.is_stale = false;
        if own.is_unused {
            return;
        }

        let local = own
            .limb
            .zip(animation)
            .map_or(own.local, |(limb, animation)| {
                animation.swing(limb, own.local)
            });
        own.drawn = outer.map_or(local, |outer| outer * local);

        let drawn = own.drawn;
        let shown = self.stance(world, entity, drawn);
        moves.push((entity, [drawn, shown]));
        if world.children(entity).next().is_some() {
            let animation = self.animations.get(&entity).copied().or(animation);
            self.carry_children(world, [entity; 2], (Some(shown), animation), moves);
        }
    }

    /// `holder` is `parent`, or a folder under it.
    fn carry_children(
        &mut self,
        world: &World,
        [parent, holder]: [Entity; 2],
        outer: (Option<Pose>, Option<WalkAnimation>),
        moves: &mut Vec<Move>,
    ) {
        for child in world.children(holder) {
            match self.records.get(&child) {
                Some(own) if own.parent == Some(parent) => self.carry(world, child, outer, moves),
                None if world.kind(child) == Some(Kind::Container)
                    && world.ancestors(child).nth(256).is_none() =>
                {
                    self.carry_children(world, [parent, child], outer, moves)
                }
                _ => {}
            }
        }
    }

    fn stance(&self, world: &World, entity: Entity, drawn: Pose) -> Pose {
        let fallen = self
            .animations
            .get(&entity)
            .filter(|animation| animation.is_tipping());
        fallen.map_or(drawn, |animation| {
            drawn * animation.stance(&world.body(entity))
        })
    }

    fn place(&mut self, entity: Entity, pose: Pose) {
        if let Some(own) = self
            .records
            .get_mut(&entity)
            .filter(|own| own.local != pose)
        {
            own.local = pose;
            if !std::mem::replace(&mut own.is_stale, true) {
                self.stale.push(entity);
            }
        }
    }
}
