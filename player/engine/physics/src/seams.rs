//! Keeps a body from catching on the edges inside a floor or wall that is made of flush parts or triangles.
//!
//! Each part is collided alone, so a body that slides on to the next tile meets that tile's edge, and is
//! tripped by it. A contact on an edge beyond which the surface goes on is treated as one on the surface.

use glam::Vec3;
use marquee_world::{Pose, Ray};
use rapier3d::geometry::{Shape, ShapeType};
use rapier3d::pipeline::{ContactModificationContext, PhysicsHooks};

use crate::convert::{from_rapier_pose, from_rapier_vector, to_rapier_vector};
use crate::scaled_mesh::ScaledMesh;
use crate::{Collider, Colliders};

/// Surfaces count as flush if they are within this many metres of one plane, and no farther apart.
const FLUSH: f32 = 0.004;
/// A contact is on a face if it is within this many metres of it. A deeper one is left as it is.
const NEAR: f32 = 0.03;
/// The cosine above which two normals are the same.
const PARALLEL: f32 = 0.999_99;

pub(crate) struct Seams<'a>(pub &'a Colliders);

/// A flat face of the ground, in world space.
struct Face {
    normal: Vec3,
    /// The point on the face's plane that is nearest to the contact.
    point: Vec3,
}

impl PhysicsHooks for Seams<'_> {
    fn modify_solver_contacts(&self, context: &mut ContactModificationContext) {
        let [first, second] =
            [context.collider1, context.collider2].map(|handle| &context.colliders[handle]);
        let is_first_ground = !first.active_hooks().is_empty();
        let (ground, body, sign) = if is_first_ground {
            (first, second, 1.0)
        } else {
            (second, first, -1.0)
        };

        let Some(contact) = context.rigid_mut() else {
            return;
        };
        // A collider's user data marks a character. One that steps up cuts the corner, and would kick the step away.
        if ground.user_data != 0 {
            if body.mass() >= crate::walk::LIGHTEST_STEP && contact.normal.y * sign < -0.05 {
                contact.solver_contacts.clear();
            }
            return;
        }

        let points = &*contact.solver_contacts;
        if points.is_empty() || points.iter().any(|point| point.dist < -NEAR) {
            return;
        }

        let anchors = points.iter().map(|point| {
            if is_first_ground {
                point.anchor1
            } else {
                point.anchor2
            }
        });
        let point = anchors.map(from_rapier_vector).sum::<Vec3>() / points.len() as f32;
        let triangle = if is_first_ground {
            contact.manifold.subshape1
        } else {
            contact.manifold.subshape2
        };
        let (normal, centre) = (
            from_rapier_vector(*contact.normal) * sign,
            from_rapier_pose(body.position()).position,
        );

        // The solver follows a contact round as its body turns, so one ahead of a rolling body would lift it.
        // Such a body rests on the next part, unless it is right over the seam.
        let is_rolling_clear = |face: &Face| {
            matches!(
                body.shape().shape_type(),
                ShapeType::Ball | ShapeType::Cylinder
            ) && normal.cross(face.normal).length() * centre.distance(point) > FLUSH
        };

        let faces = faces_near(
            ground.shape(),
            from_rapier_pose(ground.position()),
            triangle,
            point,
            centre,
        );
        let is_mesh = ground.shape().as_shape::<ScaledMesh>().is_some();
        let floor = std::iter::once_with(|| self.floor_behind(point, normal));
        match faces
            .into_iter()
            .chain(floor.take(usize::from(is_mesh)))
            .flatten()
            .find(|face| self.goes_on(face, normal))
        {
            Some(face) if face.normal.dot(normal) > 0.5 && !is_rolling_clear(&face) => {
                *contact.normal = to_rapier_vector(face.normal * sign);
            }
            Some(_) => contact.solver_contacts.clear(),
            None => {}
        }
    }
}

impl Seams<'_> {
    /// The floor just behind a contact. The triangle that was met may be a buried side of a tile.
    fn floor_behind(&self, point: Vec3, normal: Vec3) -> Option<Face> {
        let origin = point - normal.with_y(0.0).try_normalize()? * FLUSH + Vec3::Y * NEAR;
        let hit = self.0.cast_ray(
            Ray {
                origin,
                direction: Vec3::NEG_Y * 2.0 * NEAR,
            },
            is_ground,
        )?;
        let depth = (origin - Vec3::Y * hit.distance - point).dot(hit.normal);

        Some(Face {
            normal: hit.normal,
            point: point + hit.normal * depth,
        })
    }

    /// Whether a contact's `normal` leans off a face, over an edge beyond which the surface goes on.
    fn goes_on(&self, face: &Face, normal: Vec3) -> bool {
        if face.normal.dot(normal).abs() > PARALLEL {
            return false;
        }

        let outwards = normal
            .reject_from_normalized(face.normal)
            .normalize_or_zero();
        let ray = Ray {
            origin: face.point + (outwards + face.normal) * FLUSH,
            direction: face.normal * -2.0 * FLUSH,
        };
        let beyond = self.0.cast_ray(ray, is_ground);
        beyond.is_some_and(|hit| hit.normal.dot(face.normal) > 0.999)
    }
}

fn is_ground(collider: &Collider) -> bool {
    collider.is_anchored && collider.can_collide && !collider.is_character
}

/// The faces of a box or a mesh's triangle that are at `point`, and have the body's `centre` outside them.
fn faces_near(
    shape: &dyn Shape,
    pose: Pose,
    triangle: u32,
    point: Vec3,
    centre: Vec3,
) -> [Option<Face>; 3] {
    let (point, centre) = (pose.unapply(point), pose.unapply(centre));
    let face = |normal: Vec3, distance: f32| {
        let depth = distance - point.dot(normal);

        (depth.abs() < NEAR && centre.dot(normal) > distance).then(|| Face {
            normal: pose.rotation * normal,
            point: pose.apply(point + normal * depth),
        })
    };

    if let Some(cuboid) = shape.as_cuboid() {
        return [0, 1, 2].map(|axis| {
            face(
                Vec3::AXES[axis] * point[axis].signum(),
                cuboid.half_extents[axis],
            )
        });
    }
    let of_triangle = shape.as_shape::<ScaledMesh>().and_then(|mesh| {
        let triangle = mesh.triangle(triangle);
        let (corner, normal) = (
            from_rapier_vector(triangle.a),
            from_rapier_vector(triangle.normal()?),
        );
        let normal = normal * (centre - corner).dot(normal).signum();
        face(normal, corner.dot(normal))
    });
    [of_triangle, None, None]
}
