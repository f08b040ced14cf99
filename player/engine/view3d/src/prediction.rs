//! Client-side prediction. The player's own character moves at once. When a server correction arrives,
//! the move inputs that it does not yet include are replayed on top of it.

use std::collections::VecDeque;

use glam::Vec3;
use marquee_physics::{Colliders, limit};
use marquee_world::{
    Entity, MoveInput, MoveState, Origin, Pose, Property, ServerCorrection, Value, World,
};

/// With this many unacknowledged inputs, the character stops and waits for the server.
const MOST_PENDING: usize = 120;
/// A correction is smoothed unless it is larger than this, as when a script teleports the character.
const MAX_SMOOTHED_ERROR: f32 = 2.0;
const EASING_RATE: f32 = 12.0;

#[derive(Default)]
pub(crate) struct Prediction {
    pub character: Option<Entity>,
    pub correction: Option<ServerCorrection>,
    pub unsent: Vec<MoveInput>,
    /// The loose parts that the character has walked into, with its velocity.
    pub pushes: Vec<(Entity, Vec3)>,
    /// The position, orientation and velocity that were last written to the world.
    written: [Vec3; 3],
    move_state: MoveState,
    velocity: Vec3,
    pending: VecDeque<MoveInput>,
    inputs_made: u64,
    /// The seconds accumulated since the last move input.
    accumulator: f32,
    /// Latches a jump, so that a tap between two ticks is not lost.
    has_jumped: bool,
    /// The offset from the predicted position to the drawn one, which decays to smooth out corrections.
    error: Vec3,
}

impl Prediction {
    /// Predicts a frame of movement, writes the result to the world, and returns the pose to draw.
    pub(crate) fn advance(
        &mut self,
        world: &mut World,
        colliders: &Colliders,
        mut wanted: MoveInput,
        [dt, tick]: [f32; 2],
    ) -> Option<Pose> {
        // Inputs are made in real time, as the server takes them, and each is walked in game time.
        let scale = world.timeline.scale() as f32;

        if let Some(correction) = self.correction.take() {
            self.reconcile(world, colliders, correction, tick * scale);
        }
        self.character = world
            .local_character()
            .filter(|&character| self.character == Some(character) || world.simulates(character));
        let character = self.character?;

        // The server does not walk a character that its player owns, so writes take the place of corrections.
        if world.simulates(character) {
            self.pending.clear();
            self.adopt_writes(world, character);
        }

        colliders.carry(world, &mut self.move_state);
        self.has_jumped |= wanted.jumps;
        self.accumulator += dt;
        while self.accumulator >= tick * 0.999 {
            self.accumulator = (self.accumulator - tick).max(0.0);
            if self.pending.len() < MOST_PENDING {
                let mut move_input = wanted;
                move_input.jumps |= std::mem::take(&mut self.has_jumped);
                self.apply_input(world, colliders, character, move_input, tick * scale);
            }
        }

        // Simulate part of the next tick on a copy, so that frames between ticks respond to input too.
        let mut ahead = self.move_state;
        if self.accumulator > tick * 0.001 && scale > 0.0 && self.pending.len() < MOST_PENDING {
            wanted.jumps |= self.has_jumped;
            colliders.walk(
                world,
                character,
                &mut ahead,
                (wanted, self.accumulator * scale),
                |_, _| {},
            );
        }

        let orientation = Vec3::Y * ahead.heading;
        self.written = [ahead.position, orientation, self.velocity];
        for (property, value) in [
            Property::PartPosition,
            Property::Orientation,
            Property::Velocity,
        ]
        .into_iter()
        .zip(self.written)
        {
            if world.stored(character, property) != Some(Value::Vector(value)) {
                let _ = world.set(character, property, Value::Vector(value), Origin::Wire);
            }
        }

        self.error = (self.error * (-EASING_RATE * dt).exp()).move_towards(Vec3::ZERO, 0.01 * dt);
        Some(Pose::new(ahead.position + self.error, orientation))
    }

    fn adopt_writes(&mut self, world: &World, character: Entity) {
        let (transform, velocity) = (world.transform(character), world.body(character).velocity);
        let (state, [position, orientation, old_velocity]) = (&mut self.move_state, self.written);

        if transform.position != position {
            (state.position, state.base) = (transform.pose().position, None);
        }
        if transform.orientation != orientation {
            state.heading = transform.orientation.y % 360.0;
        }
        if velocity != old_velocity {
            (state.momentum, self.velocity) = (limit(velocity), velocity);
        }
    }

    fn apply_input(
        &mut self,
        world: &World,
        colliders: &Colliders,
        character: Entity,
        move_input: MoveInput,
        tick: f32,
    ) {
        if tick > 0.0 {
            let start = self.move_state.position;
            colliders.walk(
                world,
                character,
                &mut self.move_state,
                (move_input, tick),
                |part, velocity| self.pushes.push((part, velocity)),
            );
            self.velocity =
                ((self.move_state.position - start) / tick).with_y(self.move_state.momentum.y);
        }
        if !world.simulates(character) {
            self.inputs_made += 1;
            self.pending.push_back(move_input);
            self.unsent.push(move_input);
        }
    }

    fn reconcile(
        &mut self,
        world: &World,
        colliders: &Colliders,
        correction: ServerCorrection,
        tick: f32,
    ) {
        let unseen = self.inputs_made.saturating_sub(correction.move_inputs);
        self.pending
            .drain(..self.pending.len().saturating_sub(unseen as usize));

        let character = world.by_wire_id(correction.character);
        let is_same = std::mem::replace(&mut self.character, character) == character;
        let Some(character) = character else {
            return;
        };

        colliders.carry(world, &mut self.move_state);
        let believed = std::mem::replace(&mut self.move_state, correction.move_state).position;
        colliders.carry(world, &mut self.move_state);
        for &move_input in self.pending.iter().filter(|_| tick > 0.0) {
            colliders.walk(
                world,
                character,
                &mut self.move_state,
                (move_input, tick),
                |_, _| {},
            );
        }

        let error = self.error + believed - self.move_state.position;
        self.error = if is_same && error.length() < MAX_SMOOTHED_ERROR {
            error
        } else {
            Vec3::ZERO
        };
    }
}
