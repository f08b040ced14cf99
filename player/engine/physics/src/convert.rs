//! Conversions between our glam types and rapier's, which uses another version of glam.

use glam::{Quat, Vec3};
use marquee_world::Pose;
use rapier3d::math;

pub(crate) fn to_rapier_vector(vector: Vec3) -> math::Vector {
    vector.to_array().into()
}

pub(crate) fn from_rapier_vector(vector: math::Vector) -> Vec3 {
    vector.to_array().into()
}

pub(crate) fn to_rapier_pose(pose: Pose) -> math::Pose {
    let rotation = math::Rotation::from_array(pose.rotation.to_array());
    math::Pose::from_parts(to_rapier_vector(pose.position), rotation)
}

pub(crate) fn from_rapier_pose(pose: &math::Pose) -> Pose {
    Pose {
        position: from_rapier_vector(pose.translation),
        rotation: Quat::from_array(pose.rotation.to_array()),
    }
}
