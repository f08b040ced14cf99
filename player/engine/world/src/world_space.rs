//! Reading and writing where a part or a sprite is in its world, whatever it is measured from.

use glam::{Quat, Vec3};

use crate::{
    Component, Entity, GameError, Kind, Origin, Pose, Pose2, Property, Value, World, bail,
};

impl World {
    /// Fails unless the entity is a part, or can become one. `member` is for the message.
    pub fn check_is_part(&self, entity: Entity, member: &str) -> Result<(), GameError> {
        match self.live(entity)?.kind {
            Kind::Part | Kind::Undecided => Ok(()),
            _ => bail!(
                "{member} is for 3D parts, and {} is not one",
                self.name(entity)
            ),
        }
    }

    pub(crate) fn check_world_space(
        &self,
        entity: Entity,
        property: Property,
    ) -> Result<(), GameError> {
        match (self.live(entity)?.kind, property) {
            (Kind::Sprite | Kind::Part | Kind::Undecided, Property::WorldPosition) => Ok(()),
            (_, Property::WorldPosition) => bail!(
                "WorldPosition is for sprites and 3D parts, and {} is neither",
                self.name(entity)
            ),
            _ => self.check_is_part(entity, property.name()),
        }
    }

    /// Reads `WorldPosition`, `WorldOrientation` or `LookVector`.
    pub(crate) fn read_world_space(
        &self,
        entity: Entity,
        property: Property,
    ) -> Result<Vec3, GameError> {
        self.check_world_space(entity, property)?;
        if self.kind(entity) == Some(Kind::Sprite) {
            return Ok(self.world_transform(entity).translation.extend(0.0));
        }

        let (own, parent) = (self.transform(entity), self.parent_pose(entity));
        Ok(match (property, parent) {
            (Property::WorldPosition, None) => own.position,
            (Property::WorldPosition, Some(parent)) => parent.apply(own.pose().position),
            (Property::WorldOrientation, None) => own.orientation,
            (Property::WorldOrientation, Some(parent)) => (parent * own.pose()).orientation() + 0.0,
            _ => (parent.unwrap_or_default() * own.pose()).rotation * Vec3::NEG_Z + 0.0,
        })
    }

    /// Writes `WorldPosition` or `WorldOrientation`.
    pub(crate) fn write_world_space(
        &mut self,
        entity: Entity,
        property: Property,
        vector: Vec3,
        origin: Origin,
    ) -> Result<(), GameError> {
        if self.kind(entity) == Some(Kind::Sprite) {
            return self.set_sprite_world_position(entity, vector.truncate(), origin);
        } else if self.kind(entity) == Some(Kind::Undecided) {
            self.add_component(entity, Component::Body)?;
        }

        let parent = self.parent_pose(entity);
        let (stored, local) = match property {
            Property::WorldPosition => (
                Property::PartPosition,
                parent.map(|parent| parent.unapply(Pose::new(vector, Vec3::ZERO).position)),
            ),
            _ => (
                Property::Orientation,
                parent.map(|parent| {
                    (parent.inverse() * Pose::new(Vec3::ZERO, vector)).orientation() + 0.0
                }),
            ),
        };
        self.set(
            entity,
            stored,
            Value::Vector(local.unwrap_or(vector)),
            origin,
        )
    }

    /// Turns a part about its own centre. `axis` is a direction in the world.
    pub fn rotate(&mut self, part: Entity, axis: Vec3, degrees: f32) -> Result<(), GameError> {
        self.check_is_part(part, "Rotate")?;
        let Some(axis) = axis.try_normalize().filter(|_| degrees.is_finite()) else {
            bail!(
                "Rotate expects an axis that is not zero and an angle, with nothing NaN or infinite"
            );
        };

        let turn = Pose {
            position: Vec3::ZERO,
            rotation: Quat::from_axis_angle(axis, (degrees % 360.0).to_radians()),
        };
        self.write_world_space(
            part,
            Property::WorldOrientation,
            (turn * self.world_pose(part)).orientation() + 0.0,
            Origin::Script,
        )
    }

    /// Gives a part or a sprite a new parent, and leaves it where it is in the world.
    pub fn set_parent_in_place(
        &mut self,
        entity: Entity,
        parent: Option<Entity>,
    ) -> Result<(), GameError> {
        let properties: &[Property] = match self.live(entity)?.kind {
            Kind::Part | Kind::Undecided => &[Property::WorldPosition, Property::WorldOrientation],
            Kind::Sprite => &[Property::WorldPosition],
            _ => bail!(
                "SetParent keeps only a part or a sprite in place, and {} is neither",
                self.name(entity)
            ),
        };
        let turn_of = |world: &Self| Pose2::of(world.world_transform(entity)).rotation;
        let before = properties
            .iter()
            .map(|&property| self.read_world_space(entity, property));
        let (before, turn) = (before.collect::<Result<Vec<_>, _>>()?, turn_of(self));

        self.set_parent(entity, parent)?;

        for (&property, vector) in properties.iter().zip(before) {
            self.write_world_space(entity, property, vector, Origin::Script)?;
        }
        match self.get(entity, Property::Rotation) {
            Ok(Value::Number(own)) if self.kind(entity) == Some(Kind::Sprite) => self.set(
                entity,
                Property::SpriteRotation,
                Value::Number(own + turn - turn_of(self)),
                Origin::Script,
            ),
            _ => Ok(()),
        }
    }
}
