//! Character entities, and the movement messages between a client and its server.

use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

use crate::components::{Avatar, Humanoid};
use crate::{
    Component, Entity, GameError, Origin, Owner, Pose, Prefab, Property, UserId, Value, WireId,
    World, bail,
};

/// A player's movement input for one tick. The server accepts no other movement data from a client.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct MoveInput {
    /// The walk direction along X and Z, where 127 is full speed.
    direction: [i8; 2],
    pub jumps: bool,
    /// The yaw to face whichever way it walks, in 65,536ths of a turn.
    facing: Option<u16>,
}

/// The complete state from which a character's next movement step is simulated.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct MoveState {
    pub position: Vec3,
    /// Velocity other than walking: from jumping, falling and being thrown.
    pub momentum: Vec3,
    /// The yaw, in degrees.
    pub heading: f32,
    pub is_grounded: bool,
    pub is_climbing: bool,
    /// The jumps made since it last stood on anything, and whether the last input held the jump.
    pub jumps_made: u8,
    pub was_jumping: bool,
    /// The platform that carries the character, and its pose when the character was at `position`.
    pub base: Option<(WireId, Pose)>,
}

/// The server's state for a player's character, after it has simulated `move_inputs` of their inputs.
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
            facing: None,
        }
    }

    /// The same input, facing a yaw in degrees.
    pub fn with_facing(self, degrees: f32) -> Self {
        Self {
            facing: Some((degrees.rem_euclid(360.0) / 360.0 * 65_536.0).round() as u32 as u16),
            ..self
        }
    }

    /// The yaw to face, from −180 to 180 degrees.
    pub fn facing(self) -> Option<f32> {
        self.facing
            .map(|steps| f32::from(steps as i16) / 65_536.0 * 360.0)
    }

    /// The walk direction, clamped to length 1 because the packet is untrusted.
    pub fn direction(self) -> Vec3 {
        (Vec3::new(self.direction[0].into(), 0.0, self.direction[1].into()) / 127.0)
            .clamp_length_max(1.0)
    }
}

impl MoveState {
    /// Whether every value is finite and in range, and so safe to simulate from.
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
    /// `Health` as scripts read it: clamped from 0 to `MaxHealth`.
    pub fn health_left(&self) -> f32 {
        self.health.clamp(0.0, self.max_health)
    }

    pub fn is_alive(&self) -> bool {
        self.health_left() > 0.0
    }
}

const SIZE: Vec3 = Vec3::new(0.7, 1.8, 0.7);
const SKIN: Vec3 = Vec3::new(0.96, 0.78, 0.6);
const SHIRT: Vec3 = Vec3::new(0.25, 0.5, 0.92);
const TROUSERS: Vec3 = Vec3::new(0.2, 0.23, 0.33);
const DARK: Vec3 = Vec3::new(0.1, 0.09, 0.1);

/// The default character's parts, each as name, position, size and colour. The character faces −Z.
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
    /// On a client, sets which player is the local one.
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

    pub fn player_of(&self, character: Entity) -> Option<Entity> {
        self.children(self.players_root())
            .find(|&player| self.character_of(player) == Some(character))
    }

    /// Whether a part is one of those that its parent, a character, was made with. A model takes their place.
    pub fn is_default_limb(&self, part: Entity) -> bool {
        self.parent(part).and_then(|parent| self.prefab(parent)) == Some(Prefab::Character)
            && LIMBS.iter().any(|limb| limb.0 == self.name(part))
    }

    /// Lowers a living character's `Health`, unless it is `Invulnerable`.
    pub fn take_damage(
        &mut self,
        character: Entity,
        amount: f32,
        attacker: Option<Entity>,
    ) -> Result<(), GameError> {
        if !self.has_component(character, Component::Humanoid) {
            bail!(
                "TakeDamage is for characters, and {} is not one",
                self.name(character)
            );
        } else if amount.is_nan() || amount < 0.0 {
            bail!("TakeDamage expects an amount of 0 or more, got {amount}; to heal, write Health");
        }

        let humanoid = self.humanoid(character);
        if humanoid.is_invulnerable || !humanoid.is_alive() {
            return Ok(());
        }

        match attacker {
            Some(attacker) => self.set(
                character,
                Property::Attacker,
                Value::Link(self.link_to(attacker)),
                Origin::Script,
            )?,
            None => self.reset(character, Property::Attacker, Origin::Script)?,
        }
        self.set(
            character,
            Property::Health,
            Value::Number((humanoid.health_left() - amount).max(0.0)),
            Origin::Script,
        )
    }

    pub fn humanoid(&self, character: Entity) -> Humanoid {
        self.component(character).cloned().unwrap_or_default()
    }

    /// Scales the default limbs of each character that was resized. It waits until scripts have run, so
    /// that a limb which a script has itself moved or sized is left as it is.
    pub(crate) fn fit_limbs(&mut self) {
        for (character, old) in std::mem::take(&mut self.resized_characters) {
            let (old, new) = (old.abs() / SIZE, self.body(character).size.abs() / SIZE);

            for (name, position, size, _) in LIMBS {
                let defaults = [
                    (Property::PartPosition, Vec3::from(position)),
                    (Property::PartSize, size.into()),
                ];
                let is_untouched = |&limb: &Entity| {
                    let now = [self.transform(limb).position, self.body(limb).size];
                    now.iter()
                        .zip(defaults)
                        .all(|(now, (_, default))| now.abs_diff_eq(default * old, 1e-4))
                };

                if let Some(limb) = self.child_named(character, name).filter(is_untouched) {
                    for (property, default) in defaults {
                        let _ =
                            self.set(limb, property, Value::Vector(default * new), Origin::Script);
                    }
                }
            }
        }
    }

    /// Gives a new character or spawn location its default appearance, as ordinary writes that replicate.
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

        write(self, entity, Property::PartSize, SIZE.into());
        self.resized_characters.remove(&entity);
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
