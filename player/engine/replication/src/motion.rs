//! Motion: a part's or a sprite's position, rotation and velocity, and its rounded form on the wire.

use glam::{IVec3, Vec3};
use marquee_world::{Entity, GameError, Kind, Origin, Property, PropertySet, Value, WireId, World};
use serde::{Deserialize, Serialize};

use crate::message::TickNumber;

/// The motion of a part, and of a sprite. A sprite's rotation is the x of a vector.
const PROPERTIES: [[Property; 3]; 2] = [
    [
        Property::PartPosition,
        Property::Orientation,
        Property::Velocity,
    ],
    [
        Property::SpritePosition,
        Property::SpriteRotation,
        Property::SpriteVelocity,
    ],
];

/// Steps to a metre, a degree and a metre a second; and to a pixel, a degree and a pixel a second.
const STEPS: [[f32; 3]; 2] = [[100.0, 40.0, 100.0], [8.0, 40.0, 8.0]];

/// The bit beside a packed mask that marks a sprite's motion.
const IS_SPRITE: u8 = 0b1000;

/// A larger value would not fit its steps in 32 bits.
const LARGEST: f32 = 1e6;

/// An entity that has not moved for this long is at rest. It is just over the interval of a script that
/// moves things ten times a second.
pub(crate) const REST_SECONDS: f64 = 0.11;

/// Some of the three motion properties, as one bit each.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Mask(u8);

/// Values for some of the three motion properties.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Motion(pub [Option<Vec3>; 3]);

/// A client's writes to an entity that it owns.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct OwnerMotion {
    pub id: WireId,
    /// Rises with each frame that sends motion, so that the newest wins.
    pub sequence: u64,
    /// The last tick that the client had applied, and so which of the server's writes it knew of.
    pub applied: TickNumber,
    pub motion: Motion,
}

impl Mask {
    pub(crate) const ALL: Self = Self(0b111);

    pub(crate) fn from_fn(has: impl Fn(usize) -> bool) -> Self {
        Self((0..3).map(|index| u8::from(has(index)) << index).sum())
    }

    pub(crate) fn of(properties: PropertySet) -> Self {
        Self::from_fn(|index| {
            PROPERTIES
                .iter()
                .any(|of_kind| properties.contains(of_kind[index]))
        })
    }

    pub(crate) fn has(self, index: usize) -> bool {
        self.0 >> index & 1 == 1
    }

    pub(crate) fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub(crate) fn indices(self) -> impl Iterator<Item = usize> {
        (0..3).filter(move |&index| self.has(index))
    }

    pub(crate) fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// Puts these properties in a set, or takes them out of it.
    pub(crate) fn set_in(self, properties: &mut PropertySet, of_kind: [Property; 3], is_in: bool) {
        self.indices()
            .for_each(|index| properties.set(of_kind[index], is_in));
    }
}

impl Motion {
    pub(crate) fn read(world: &World, entity: Entity, mask: Mask) -> Self {
        let properties = properties_of(world, entity);

        Self(std::array::from_fn(|index| {
            match mask
                .has(index)
                .then(|| world.stored(entity, properties[index]))?
            {
                Some(Value::Vector(vector)) => Some(vector),
                Some(Value::Number(degrees)) => Some(Vec3::X * degrees),
                _ => None,
            }
        }))
    }

    /// Writes the values as the other side's.
    pub(crate) fn write(self, world: &mut World, entity: Entity) -> Result<(), GameError> {
        let properties = properties_of(world, entity);

        self.values().try_for_each(|(index, vector)| {
            let value = match properties[index] {
                Property::SpriteRotation => Value::Number(vector.x),
                _ => Value::Vector(vector),
            };
            world.set(entity, properties[index], value, Origin::Wire)
        })
    }

    pub(crate) fn values(self) -> impl Iterator<Item = (usize, Vec3)> {
        (0..3).filter_map(move |index| Some((index, self.0[index]?)))
    }

    /// Whether every value is finite and small enough to be rounded.
    pub(crate) fn is_in_range(self) -> bool {
        self.values()
            .all(|(_, value)| value.abs().cmple(Vec3::splat(LARGEST)).all())
    }
}

/// Which of the three motion properties a property is.
pub(crate) fn index_of(property: Property) -> Option<usize> {
    PROPERTIES
        .as_flattened()
        .iter()
        .position(|&other| other == property)
        .map(|index| index % 3)
}

pub(crate) fn can_move(world: &World, entity: Entity) -> bool {
    matches!(world.kind(entity), Some(Kind::Part | Kind::Sprite))
}

pub(crate) fn is_sprite(world: &World, entity: Entity) -> bool {
    world.kind(entity) == Some(Kind::Sprite)
}

pub(crate) fn properties_of(world: &World, entity: Entity) -> [Property; 3] {
    PROPERTIES[usize::from(is_sprite(world, entity))]
}

/// How many of a value's axes are sent.
fn axes(is_sprite: bool, index: usize) -> usize {
    if is_sprite { [2, 1, 2][index] } else { 3 }
}

/// Appends an ID, a mask, and each value as whole numbers of steps. Small numbers take few bytes.
pub(crate) fn pack(id: WireId, motion: Motion, is_sprite: bool, out: &mut Vec<u8>) {
    fn append(value: &impl Serialize, out: &mut Vec<u8>) {
        *out = postcard::to_extend(value, std::mem::take(out)).expect("a vector always has room");
    }

    let mask = Mask::from_fn(|index| motion.0[index].is_some());
    append(&(id, mask.0 | if is_sprite { IS_SPRITE } else { 0 }), out);

    for (index, value) in motion.values() {
        let steps = (value * STEPS[usize::from(is_sprite)][index])
            .round()
            .as_ivec3();
        (0..axes(is_sprite, index)).for_each(|axis| append(&steps[axis], out));
    }
}

/// Reads what [`pack`] wrote from the start of `bytes`.
pub(crate) fn unpack(bytes: &mut &[u8]) -> Result<(WireId, Motion), GameError> {
    fn take<'a, T: Deserialize<'a>>(bytes: &mut &'a [u8]) -> Result<T, GameError> {
        let (value, rest) = postcard::take_from_bytes(bytes)
            .map_err(|error| GameError(error.to_string().into()))?;

        *bytes = rest;
        Ok(value)
    }

    let ((id, mask), mut motion) = (take::<(WireId, u8)>(bytes)?, Motion::default());
    let is_sprite = mask & IS_SPRITE != 0;

    for index in Mask(mask).indices() {
        let mut steps = IVec3::ZERO;
        for axis in 0..axes(is_sprite, index) {
            steps[axis] = take(bytes)?;
        }
        motion.0[index] = Some(steps.as_vec3() / STEPS[usize::from(is_sprite)][index]);
    }
    Ok((id, motion))
}
