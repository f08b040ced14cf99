//! The player's own character walks at once. When the server says where earlier strides left it, those
//! that the server has yet to see are walked again from there.

use std::collections::VecDeque;

use glam::Vec3;
use marquee_physics::Solids;
use marquee_world::{Entity, Footing, Origin, Pose, Property, Stride, Value, Verdict, World};

/// With this many unanswered, the character waits for the server.
const MOST_PENDING: usize = 120;
/// A correction is spread over a moment unless it is larger than this, as when a script has moved the character.
const LARGEST_EASED: f32 = 2.0;
const EASING_RATE: f32 = 12.0;

#[derive(Default)]
pub(crate) struct Prediction {
    pub character: Option<Entity>,
    pub verdict: Option<Verdict>,
    pub unsent: Vec<Stride>,
    footing: Footing,
    velocity: Vec3,
    pending: VecDeque<Stride>,
    strides_made: u64,
    /// The seconds since the last stride.
    owed: f32,
    /// A tap between two strides still jumps.
    has_jumped: bool,
    /// From where the character is to where it is drawn.
    error: Vec3,
}

impl Prediction {
    /// Writes where the character is to the world, and returns where to draw it.
    pub(crate) fn advance(
        &mut self,
        world: &mut World,
        solids: &Solids,
        mut wish: Stride,
        [dt, tick]: [f32; 2],
    ) -> Option<Pose> {
        if let Some(verdict) = self.verdict.take() {
            self.reconcile(world, solids, verdict, tick);
        }
        self.character = self
            .character
            .filter(|&character| world.local_character() == Some(character));
        let character = self.character?;

        solids.carry(world, &mut self.footing);
        self.has_jumped |= wish.jumps;
        self.owed += dt;
        while self.owed >= tick * 0.999 {
            self.owed = (self.owed - tick).max(0.0);
            if self.pending.len() < MOST_PENDING {
                let mut stride = wish;
                stride.jumps |= std::mem::take(&mut self.has_jumped);
                self.make_stride(world, solids, character, stride, tick);
            }
        }

        // Part of the next stride is tried, so that a frame between two ticks answers too.
        let mut ahead = self.footing;
        if self.owed > tick * 0.001 && self.pending.len() < MOST_PENDING {
            wish.jumps |= self.has_jumped;
            solids.walk(world, character, &mut ahead, (wish, self.owed), |_, _| {});
        }

        let orientation = Vec3::Y * ahead.heading;
        for (property, value) in [
            (Property::PartPosition, ahead.position),
            (Property::Orientation, orientation),
            (Property::Velocity, self.velocity),
        ] {
            if world.stored(character, property) != Some(Value::Vector(value)) {
                let _ = world.set(character, property, Value::Vector(value), Origin::Wire);
            }
        }

        self.error = (self.error * (-EASING_RATE * dt).exp()).move_towards(Vec3::ZERO, 0.01 * dt);
        Some(Pose::new(ahead.position + self.error, orientation))
    }

    fn make_stride(
        &mut self,
        world: &World,
        solids: &Solids,
        character: Entity,
        stride: Stride,
        tick: f32,
    ) {
        let start = self.footing.position;
        solids.walk(
            world,
            character,
            &mut self.footing,
            (stride, tick),
            |_, _| {},
        );

        self.velocity = ((self.footing.position - start) / tick).with_y(self.footing.momentum.y);
        self.strides_made += 1;
        self.pending.push_back(stride);
        self.unsent.push(stride);
    }

    fn reconcile(&mut self, world: &World, solids: &Solids, verdict: Verdict, tick: f32) {
        let unseen = self.strides_made.saturating_sub(verdict.strides);
        self.pending
            .drain(..self.pending.len().saturating_sub(unseen as usize));

        let character = world.by_wire_id(verdict.character);
        let is_same = std::mem::replace(&mut self.character, character) == character;
        let Some(character) = character else {
            return;
        };

        solids.carry(world, &mut self.footing);
        let believed = std::mem::replace(&mut self.footing, verdict.footing).position;
        solids.carry(world, &mut self.footing);
        for &stride in &self.pending {
            solids.walk(
                world,
                character,
                &mut self.footing,
                (stride, tick),
                |_, _| {},
            );
        }

        let error = self.error + believed - self.footing.position;
        self.error = if is_same && error.length() < LARGEST_EASED {
            error
        } else {
            Vec3::ZERO
        };
    }
}
