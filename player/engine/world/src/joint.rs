//! What a joint's properties mean, for sprites and parts alike.

use crate::components::Joint;
use crate::{Entity, Kind, Pose2, World};

impl Joint {
    /// The least and greatest angle or travel, whichever way round they were written.
    pub fn limits(&self) -> Option<[f32; 2]> {
        let (first, second) = (self.limits_min, self.limits_max);
        self.uses_limits
            .then(|| [first.min(second), first.max(second)])
    }

    pub fn most_motor_force(&self) -> f32 {
        if self.motor_force > 0.0 {
            self.motor_force
        } else {
            f32::MAX
        }
    }

    /// `span` is the distance between the anchors when the rope was tied.
    pub fn rope_length(&self, span: f32) -> f32 {
        if self.length > 0.0 { self.length } else { span }
    }
}

impl World {
    /// How far a joint's parent is turned from the joint's `Other`, in degrees.
    pub fn turn_across(&self, joint: Entity) -> f32 {
        let settings = self.component_or_default::<Joint>(joint);
        let other = settings.other.and_then(|link| self.follow(link));

        if let Some(part) = self
            .parent(joint)
            .filter(|&parent| self.kind(parent) == Some(Kind::Part))
        {
            let other = other
                .map(|other| self.world_pose(other))
                .unwrap_or_default();
            return (other.inverse() * self.world_pose(part))
                .twist_about(settings.axis.normalize_or(glam::Vec3::Y));
        }

        let [own, other] =
            [self.parent(joint), other].map(|end| Pose2::of(self.compose(end, |_| None)).rotation);

        own - other
    }
}
