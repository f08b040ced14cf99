//! Which entities are in the 2D world, and where.

use glam::{Affine2, Mat2, Vec2};

use crate::components::{Appearance, Sheet, Transform2D};
use crate::space::MAX_PART_DEPTH;
use crate::{
    Entity, GameError, Invalidates, Kind, Origin, Owner, Placement, Prefab, Property, Value, World,
    bail,
};

/// A position and a rotation, in degrees clockwise.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pose2 {
    pub position: Vec2,
    pub rotation: f32,
}

impl Pose2 {
    /// The limit on coordinates along each axis, in pixels.
    pub const REACH: f32 = 1e7;

    /// A move of more pixels than this in one tick is a teleport, and is not interpolated.
    pub const TELEPORT_DISTANCE: f32 = 128.0;

    /// The place and direction of a transform, without its scale.
    pub fn of(transform: Affine2) -> Self {
        // A mirrored transform is taken to be mirrored from left to right.
        let down = transform.matrix2.y_axis;

        Self {
            position: transform.translation,
            rotation: (-down.x).atan2(down.y).to_degrees(),
        }
    }

    #[inline]
    pub fn scaled(self, scale: Vec2) -> Affine2 {
        let across = match self.rotation {
            0.0 => Vec2::X,
            degrees => direction(degrees),
        };

        Affine2 {
            matrix2: Mat2::from_cols(across * scale.x, across.perp() * scale.y),
            translation: self.position,
        }
    }

    pub fn affine(self) -> Affine2 {
        self.scaled(Vec2::ONE)
    }
}

/// Quarter turns are exact, so that a box that has been turned by one still lines up with tiles.
fn direction(degrees: f32) -> Vec2 {
    let quarters = degrees / 90.0;

    match quarters == quarters as i32 as f32 {
        true => [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y][(quarters as i32 & 3) as usize],
        false => Vec2::from_angle(degrees.to_radians()),
    }
}

/// An angle in degrees, brought within a half turn of zero.
pub fn shortest_turn(degrees: f32) -> f32 {
    degrees - 360.0 * (degrees / 360.0).round()
}

impl Placement for Pose2 {
    fn lerp(self, goal: Self, share: f32) -> Self {
        Self {
            position: self.position + (goal.position - self.position) * share,
            rotation: self.rotation + shortest_turn(goal.rotation - self.rotation) * share,
        }
    }

    fn is_teleport_to(self, other: Self) -> bool {
        self.position.distance_squared(other.position) > Self::TELEPORT_DISTANCE.powi(2)
    }
}

impl Transform2D {
    #[inline]
    pub fn pose(&self) -> Pose2 {
        Pose2 {
            position: self
                .position
                .max(Vec2::splat(-Pose2::REACH))
                .min(Vec2::splat(Pose2::REACH)),
            rotation: self.rotation,
        }
    }
}

impl Sheet {
    /// A sheet's columns and rows, given what its file says. Each is at least 1.
    pub fn grid(written: Vec2, of_file: Vec2) -> Vec2 {
        let grid = if written == Vec2::ZERO {
            of_file
        } else {
            written
        };

        grid.floor().clamp(Vec2::ONE, Vec2::splat(4096.0))
    }
}

impl Appearance {
    /// The size that a sprite is drawn at, where its image or cell has the size `natural`. With one side
    /// missing, it keeps the image's proportions.
    #[inline]
    pub fn extent(size: Vec2, natural: Vec2) -> Vec2 {
        match [size.x != 0.0, size.y != 0.0] {
            [false, false] => natural,
            [true, false] if natural.x > 0.0 => natural * size.x / natural.x,
            [false, true] if natural.y > 0.0 => natural * size.y / natural.y,
            _ => size,
        }
    }
}

impl World {
    /// The client's 2D camera, created on first use.
    pub fn camera_2d(&mut self) -> Entity {
        if self.camera_2d.is_none() {
            self.camera_2d = Some(self.make(Prefab::MainCamera2D, Owner::ENGINE));
        }

        self.camera_2d.unwrap_or(self.root_2d())
    }

    /// The client's 2D camera, if a script has used it.
    #[inline]
    pub fn used_camera_2d(&self) -> Option<Entity> {
        self.camera_2d
    }

    /// Fails unless the entity is of the 2D world's kind. `member` is for the message.
    pub fn check_is_sprite(&self, entity: Entity, member: &str) -> Result<(), GameError> {
        match self.live(entity)?.kind {
            Kind::Sprite => Ok(()),
            _ => bail!(
                "{member} is for sprites, and {} is not one",
                self.name(entity)
            ),
        }
    }

    /// The sprite or root that an entity follows: its parent, looking through folders. `None` if the entity is
    /// not in the 2D world.
    pub fn parent_in_2d(&self, entity: Entity) -> Option<Entity> {
        let mut nearest = None;

        for ancestor in self.ancestors(entity).take(MAX_PART_DEPTH) {
            match self.kind(ancestor)? {
                Kind::Sprite if ancestor == self.root_2d() => return nearest.or(Some(ancestor)),
                Kind::Sprite => nearest = nearest.or(Some(ancestor)),
                Kind::Container | Kind::Undecided => {}
                Kind::Gui | Kind::Part | Kind::Joint => return None,
            }
        }

        None
    }

    /// Why an entity will not be seen, if that is because it is on the wrong side of the 2D world's edge.
    pub fn why_misplaced(&self, entity: Entity) -> Option<&'static str> {
        let (node, outer) = (self.node(entity)?, self.kind(self.parent(entity)?)?);

        match (node.kind, outer) {
            (Kind::Gui, Kind::Sprite)
                if !node.components.contains(crate::Component::UIBillboard) =>
            {
                Some("a UI node under a sprite is drawn only from inside a BillboardGui")
            }
            (Kind::Sprite, Kind::Part)
                if self.parent(entity) == Some(self.world_root())
                    && node.components.contains(crate::Component::Emitter) =>
            {
                Some(
                    "a ParticleEmitter in the 3D world goes under a part or a Group, which gives it its place",
                )
            }
            (Kind::Sprite, Kind::Gui | Kind::Part)
                if !node.components.contains(crate::Component::Emitter) =>
            {
                Some("a sprite is drawn only under World2D")
            }
            _ => None,
        }
    }

    /// From a sprite's own space to the world's.
    pub fn world_transform(&self, sprite: Entity) -> Affine2 {
        self.compose(Some(sprite), |_| None)
    }

    /// As [`Self::world_transform`], with each sprite where this side draws it.
    #[inline]
    pub fn drawn_transform(&self, sprite: Entity) -> Affine2 {
        match self.drawn_poses.is_empty() {
            true => self.world_transform(sprite),
            false => self.compose(Some(sprite), |entity| {
                self.drawn_poses.get(&entity).copied()
            }),
        }
    }

    /// From the space that a sprite's `Position` is in to the world's, as this side draws it.
    #[inline]
    pub fn parent_transform(&self, sprite: Entity) -> Affine2 {
        self.parent(sprite)
            .map_or(Affine2::IDENTITY, |parent| self.drawn_transform(parent))
    }

    /// Sets where a client draws a sprite that the server is moving. `None` is at its `Position`.
    pub fn set_drawn_pose(&mut self, sprite: Entity, pose: Option<Pose2>) {
        let old = match pose {
            Some(pose) => self.drawn_poses.insert(sprite, pose),
            None => self.drawn_poses.remove(&sprite),
        };

        if old != pose {
            self.mark_dirty(sprite, Invalidates::DRAWN_POSE);
        }
    }

    pub(crate) fn set_sprite_world_position(
        &mut self,
        sprite: Entity,
        point: Vec2,
        origin: Origin,
    ) -> Result<(), GameError> {
        let to_parent = self.compose(self.parent(sprite), |_| None).inverse();
        match to_parent.transform_point2(point) {
            local if local.is_finite() => self.set(
                sprite,
                Property::SpritePosition,
                Value::Vector(local.extend(0.0)),
                origin,
            ),
            _ => bail!("WorldPosition cannot be set under a parent whose Scale is 0"),
        }
    }

    /// Takes the tile maps whose `Map` or `Level` has changed since the last call. Some may be dead.
    pub fn take_map_changes(&mut self) -> Vec<Entity> {
        std::mem::take(&mut self.map_changes)
    }

    #[inline]
    pub fn has_map_changes(&self) -> bool {
        !self.map_changes.is_empty()
    }

    #[inline]
    pub(crate) fn compose(
        &self,
        sprite: Option<Entity>,
        drawn: impl Fn(Entity) -> Option<Pose2>,
    ) -> Affine2 {
        let lineage = std::iter::successors(sprite, |&entity| self.parent(entity));
        let transforms = lineage
            .take_while(|&entity| entity != self.root_2d())
            .take(MAX_PART_DEPTH)
            .filter_map(|entity| {
                let own = self.component::<Transform2D>(entity)?;
                Some(
                    drawn(entity)
                        .unwrap_or_else(|| own.pose())
                        .scaled(own.scale.axes()),
                )
            });

        transforms
            .reduce(|inner, outer| outer * inner)
            .unwrap_or_default()
    }
}
