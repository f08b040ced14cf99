//! Where something is in the 3D world, and which way it faces.

use std::ops::Mul;

use glam::{EulerRot, Quat, Vec3};
use serde::{Deserialize, Serialize};

use crate::components::{Body, Transform};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Pose {
    pub position: Vec3,
    pub rotation: Quat,
}

impl Pose {
    /// The limit on coordinates and sizes along each axis, which keeps all arithmetic finite.
    pub const REACH: f32 = 100_000.0;

    /// A move of more metres than this in one tick is a teleport, and is not interpolated.
    pub const TELEPORT_DISTANCE: f32 = 8.0;

    /// `orientation` is in degrees: about Y, then the new X, then the new Z.
    pub fn new(position: Vec3, orientation: Vec3) -> Self {
        let Vec3 { x, y, z } = (orientation % 360.0).map(f32::to_radians);

        Self {
            position: position.clamp(Vec3::splat(-Self::REACH), Vec3::splat(Self::REACH)),
            rotation: Quat::from_euler(EulerRot::YXZ, y, x, z),
        }
    }

    pub fn orientation(self) -> Vec3 {
        let (y, x, z) = self.rotation.to_euler(EulerRot::YXZ);
        Vec3::new(x, y, z).map(f32::to_degrees)
    }

    /// Transforms a point from local space to world space.
    pub fn apply(self, point: Vec3) -> Vec3 {
        self.position + self.rotation * point
    }

    pub fn inverse(self) -> Self {
        Self {
            position: self.unapply(Vec3::ZERO),
            rotation: self.rotation.inverse(),
        }
    }

    /// How far the pose is turned about one of its own axes, in degrees.
    pub fn twist_about(self, axis: Vec3) -> f32 {
        (2.0 * self.rotation.xyz().dot(axis).atan2(self.rotation.w)).to_degrees()
    }

    pub fn unapply(self, point: Vec3) -> Vec3 {
        self.rotation.inverse() * (point - self.position)
    }
}

/// A pose in either world, as interpolation and lag compensation use it.
pub trait Placement: Copy {
    /// A `share` above 1 carries on past the goal.
    fn lerp(self, goal: Self, share: f32) -> Self;

    /// Whether a move to `other` within one tick is a jump, which is not smoothed.
    fn is_teleport_to(self, other: Self) -> bool;

    /// The pose without the drift that extrapolating leaves.
    fn normalized(self) -> Self {
        self
    }
}

impl Placement for Pose {
    fn lerp(self, goal: Self, share: f32) -> Self {
        Self {
            position: self.position.lerp(goal.position, share),
            rotation: self.rotation.slerp(goal.rotation, share),
        }
    }

    fn is_teleport_to(self, other: Self) -> bool {
        self.position.distance(other.position) > Self::TELEPORT_DISTANCE
    }

    fn normalized(self) -> Self {
        Self {
            rotation: self.rotation.normalize(),
            ..self
        }
    }
}

impl Mul for Pose {
    type Output = Self;

    fn mul(self, inner: Self) -> Self {
        Self {
            position: self.apply(inner.position),
            rotation: self.rotation * inner.rotation,
        }
    }
}

impl Transform {
    pub fn pose(&self) -> Pose {
        Pose::new(self.position, self.orientation)
    }
}

impl Body {
    /// `Size` as used for drawing and collision: positive, non-zero and at most [`Pose::REACH`].
    pub fn extent(&self) -> Vec3 {
        (self.size.abs()).clamp(Vec3::splat(0.001), Vec3::splat(Pose::REACH))
    }
}

/// The points `origin + direction × t`, for t from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Ray {
    pub origin: Vec3,
    pub direction: Vec3,
}
