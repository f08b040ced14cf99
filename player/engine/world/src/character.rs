//! Characters, as entities and as what a client and its server tell each other of them.

use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

use crate::components::{Avatar, Humanoid};
use crate::{Entity, Origin, Owner, Pose, Prefab, Property, UserId, Value, WireId, World};

/// What a player asks of their character for one tick. It is all that the server takes from them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct MoveInput {
    /// Along X and Z, in 127ths of full speed.
    direction: [i8; 2],
    pub jumps: bool,
}

/// All that a character's next stride starts from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct MoveState {
    pub position: Vec3,
    /// Besides its walking: from jumping, falling and being thrown.
    pub momentum: Vec3,
    /// In degrees about Y.
    pub heading: f32,
    pub is_grounded: bool,
    /// The part that carries it, and where that was when the character was at `position`.
    pub base: Option<(WireId, Pose)>,
}

/// Where the server has a player's character, after so many of their strides.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct ServerCorrection {
    pub character: WireId,
    pub move_inputs: u64,
    pub move_state: MoveState,
}

impl MoveInput {
    pub fn new(direction: Vec2, jumps: bool) -> Self {
        let direction = (direction.clamp_length_max(1.0) * 127.0).round();
        Self {
            direction: [direction.x as i8, direction.y as i8],
            jumps,
        }
    }

    /// No longer than 1, whatever a packet says.
    pub fn direction(self) -> Vec3 {
        (Vec3::new(self.direction[0].into(), 0.0, self.direction[1].into()) / 127.0)
            .clamp_length_max(1.0)
    }
}

impl MoveState {
    /// Whether the sums of a stride can be trusted to it.
    pub fn is_valid(&self) -> bool {
        let is_near = |vector: Vec3| vector.abs().cmple(Vec3::splat(2.0 * Pose::REACH)).all();
        let is_pose =
            |(_, pose): (_, Pose)| is_near(pose.position) && pose.rotation.is_normalized();

        is_near(self.position)
            && is_near(self.momentum)
            && self.heading.abs() <= 720.0
            && self.base.is_none_or(is_pose)
    }
}

impl Humanoid {
    /// `Health`, as it reads.
    pub fn health_left(&self) -> f32 {
        self.health.clamp(0.0, self.max_health)
    }

    pub fn is_alive(&self) -> bool {
        self.health_left() > 0.0
    }
}

const SKIN: Vec3 = Vec3::new(0.96, 0.78, 0.6);
const SHIRT: Vec3 = Vec3::new(0.25, 0.5, 0.92);
const TROUSERS: Vec3 = Vec3::new(0.2, 0.23, 0.33);
const DARK: Vec3 = Vec3::new(0.1, 0.09, 0.1);

/// A name, a position, a size and a colour. It faces −Z.
#[rustfmt::skip]
const LIMBS: [(&str, [f32; 3], [f32; 3], Vec3); 9] = [
    ("Torso", [0.0, 0.15, 0.0], [0.52, 0.62, 0.3], SHIRT),
    ("Head", [0.0, 0.66, 0.0], [0.38, 0.38, 0.38], SKIN),
    ("Hair", [0.0, 0.8, 0.03], [0.42, 0.16, 0.4], Vec3::new(0.3, 0.19, 0.12)),
    ("LeftEye", [-0.085, 0.65, -0.19], [0.05, 0.08, 0.02], DARK),
    ("RightEye", [0.085, 0.65, -0.19], [0.05, 0.08, 0.02], DARK),
    ("LeftArm", [-0.35, 0.14, 0.0], [0.16, 0.62, 0.2], SKIN),
    ("RightArm", [0.35, 0.14, 0.0], [0.16, 0.62, 0.2], SKIN),
    ("LeftLeg", [-0.135, -0.53, 0.0], [0.24, 0.76, 0.26], TROUSERS),
    ("RightLeg", [0.135, -0.53, 0.0], [0.24, 0.76, 0.26], TROUSERS),
];

impl World {
    /// On a client, says which player is its own.
    pub fn set_local_user(&mut self, user: Option<UserId>) {
        self.local_user = user;
    }

    pub fn local_player(&self) -> Option<Entity> {
        self.player(self.local_user?)
    }

    pub fn local_character(&self) -> Option<Entity> {
        self.character_of(self.local_player()?)
    }

    pub fn character_of(&self, player: Entity) -> Option<Entity> {
        let character = self.follow(self.component::<Avatar>(player)?.character?)?;
        (self.prefab(character) == Some(Prefab::Character)).then_some(character)
    }

    pub fn humanoid(&self, character: Entity) -> Humanoid {
        self.component(character).cloned().unwrap_or_default()
    }

    /// Gives a new character or spawn location its looks, as ordinary writes that replicate.
    pub(crate) fn build_prefab(&mut self, entity: Entity, prefab: Prefab, owner: Owner) {
        let write = |world: &mut Self, entity, property, vector: [f32; 3]| {
            world.commit(
                entity,
                property,
                Value::Vector(vector.into()),
                Origin::Script,
            );
        };

        if prefab == Prefab::SpawnLocation {
            write(self, entity, Property::PartSize, [4.0, 0.2, 4.0]);
            return write(self, entity, Property::Color, [0.9, 0.91, 0.95]);
        }

        write(self, entity, Property::PartSize, [0.7, 1.8, 0.7]);
        self.commit(
            entity,
            Property::Anchored,
            Value::Bool(false),
            Origin::Script,
        );
        for (name, position, size, color) in LIMBS {
            let limb = self.make(Prefab::Part, owner);
            self.move_to(limb, Some(entity));
            self.commit(
                limb,
                Property::Name,
                Value::String(name.into()),
                Origin::Script,
            );
            write(self, limb, Property::PartPosition, position);
            write(self, limb, Property::PartSize, size);
            write(self, limb, Property::Color, color.into());
        }
    }
}
