//! Where every part is at this moment, for rays and sweeps. No step is needed to bring it up to date.

use glam::Vec3;
use marquee_world::{CollisionGroup, Entity, Pose, Ray};
use rapier3d::dynamics::RigidBodySet;
use rapier3d::geometry::{Ball, ColliderBuilder, ColliderHandle, ColliderSet, Shape, SharedShape};
use rapier3d::parry::bounding_volume::{Aabb, BoundingVolume};
use rapier3d::parry::partitioning::Bvh;
use rapier3d::parry::query::{self, ShapeCastOptions};
use rapier3d::pipeline::{QueryFilter, QueryPipeline};
use rustc_hash::FxHashMap;

use crate::convert::{from_rapier_vector, to_rapier_pose, to_rapier_vector};
use crate::cropping::Cropping;
use crate::shapes::ShapeKey;

/// A part may move this far before its BVH leaf is updated.
const BVH_MARGIN: f32 = 0.2;

#[derive(Clone)]
pub struct Collider {
    pub entity: Entity,
    pub pose: Pose,
    /// The entity whose rigid body it is part of: itself, or a loose group that it is in.
    pub body: Entity,
    /// Whether that body is anchored.
    pub is_anchored: bool,
    pub can_collide: bool,
    pub can_query: bool,
    pub(crate) is_climbable: bool,
    pub(crate) surface: Surface,
    pub is_character: bool,
    /// This side runs the part's physics. On the other, it moves as an anchored part that a script moves.
    pub(crate) is_simulated: bool,
    /// The part is drawn, and is not wholly transparent.
    pub is_visible: bool,
    /// The part is replicated, so the server has it too.
    pub is_shared: bool,
    /// `shape` is only the bounding box of a mesh that is still loading.
    pub(crate) is_placeholder: bool,
    pub(crate) key: ShapeKey,
    pub(crate) shape: SharedShape,
}

/// What decides how a collider meets others.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Surface {
    pub group: CollisionGroup,
    pub friction: f32,
    pub restitution: f32,
    pub density: f32,
}

#[derive(Clone, Copy, Debug)]
pub struct Hit {
    pub entity: Entity,
    pub distance: f32,
    pub normal: Vec3,
    /// Where the part was taken to be.
    pub pose: Pose,
}

#[derive(Default)]
pub struct Colliders {
    /// Colliders are never removed from the set. A vacant one is only taken out of `bounds`.
    set: ColliderSet,
    bounds: Bvh,
    /// Indexed by collider handle.
    colliders: Vec<Collider>,
    handles: FxHashMap<Entity, ColliderHandle>,
    vacant: Vec<ColliderHandle>,
    /// Whether any collider has ever been climbable.
    pub(crate) may_have_ladders: bool,
    /// Always empty. rapier's queries need a body set, though no collider here has a body.
    no_bodies: RigidBodySet,
}

fn index(handle: ColliderHandle) -> u32 {
    handle.into_raw_parts().0
}

impl Collider {
    /// Whether the collision rules let the two meet. The parts of one body never do.
    #[inline]
    pub(crate) fn meets(&self, other: &Self) -> bool {
        self.body != other.body && self.surface.group.meets(other.surface.group)
    }

    /// Where a ray hits the shape if that is at `pose`. A ray that starts inside it misses.
    pub(crate) fn cast_ray_at(&self, at: Pose, ray: Ray) -> Option<Hit> {
        let (direction, length) = (ray.direction.try_normalize()?, ray.direction.length());
        let (pose, ray) = (
            to_rapier_pose(at),
            query::Ray::new(to_rapier_vector(ray.origin), to_rapier_vector(direction)),
        );
        let hit = self
            .shape
            .cast_ray_and_get_normal(&pose, &ray, length.next_up(), true)?;

        (!self.shape.contains_point(&pose, ray.origin)).then(|| Hit {
            entity: self.entity,
            pose: at,
            distance: hit.time_of_impact,
            normal: from_rapier_vector(hit.normal),
        })
    }

    /// Whether any point of the ray is on or in the shape.
    pub(crate) fn is_crossed_by(&self, ray: Ray) -> bool {
        // A hit exactly at the ray's end must count, despite rounding.
        const A_LITTLE_PAST_THE_END: f32 = 1.001;

        let ray = query::Ray::new(
            to_rapier_vector(ray.origin),
            to_rapier_vector(ray.direction),
        );
        self.shape
            .intersects_ray(&to_rapier_pose(self.pose), &ray, A_LITTLE_PAST_THE_END)
    }
}

impl Colliders {
    pub fn get(&self, entity: Entity) -> Option<&Collider> {
        self.handles.get(&entity).map(|&handle| self.at(handle))
    }

    /// Moves the entity's collider, without writing to the world.
    pub fn place(&mut self, entity: Entity, pose: Pose) {
        if let Some(&handle) = self
            .handles
            .get(&entity)
            .filter(|&&handle| self.at(handle).pose != pose)
        {
            self.place_at(handle, pose);
        }
    }

    fn place_at(&mut self, handle: ColliderHandle, pose: Pose) {
        self.colliders[index(handle) as usize].pose = pose;
        self.set[handle].set_position(to_rapier_pose(pose));

        let bounds = self.set[handle].compute_aabb();
        self.bounds
            .reinsert_or_update_with_change_detection(bounds, index(handle), BVH_MARGIN);
    }

    /// The nearest hit on a collider that `counts` accepts. Parts that the ray starts inside are ignored.
    pub fn cast_ray(&self, ray: Ray, counts: impl Fn(&Collider) -> bool) -> Option<Hit> {
        let (direction, length) = (ray.direction.try_normalize()?, ray.direction.length());
        let ray = query::Ray::new(to_rapier_vector(ray.origin), to_rapier_vector(direction));
        let counts = |collider: &Collider| {
            counts(collider)
                && !collider
                    .shape
                    .contains_point(&to_rapier_pose(collider.pose), ray.origin)
        };

        let (handle, hit) = self.query(counts, |queries| {
            // A face exactly at the ray's end counts as a hit.
            queries.cast_ray_and_get_normal(&ray, length.next_up(), true)
        })?;
        Some(Hit {
            entity: self.at(handle).entity,
            pose: self.at(handle).pose,
            distance: hit.time_of_impact,
            normal: from_rapier_vector(hit.normal),
        })
    }

    /// How far a ball travels along a ray before it hits something.
    pub fn sweep_ball(&self, ray: Ray, radius: f32, counts: impl Fn(&Collider) -> bool) -> f32 {
        let hit = self.sweep(&Ball::new(radius), ray, counts);
        hit.map_or(ray.direction.length(), |hit| hit.distance)
    }

    /// The part that `entity` would tunnel through by moving to `end`. Only pairs in which either part
    /// has `can_collide` off are tested.
    pub(crate) fn tunnelled_through(&self, entity: Entity, end: Vec3) -> Option<Entity> {
        let mover = self.get(entity)?;
        let radius = mover
            .shape
            .compute_local_aabb()
            .half_extents()
            .min_element();
        let (origin, direction) = (mover.pose.position, end - mover.pose.position);
        let is_ghost = |collider: &Collider| {
            collider.meets(mover) && !(collider.can_collide && mover.can_collide)
        };

        let hit = (direction.length() > radius)
            .then(|| self.sweep(&Ball::new(radius), Ray { origin, direction }, is_ghost));
        hit.flatten().map(|hit| hit.entity)
    }

    /// Casts a shape along a ray. A shape that starts against a part is free to move away from it.
    pub(crate) fn sweep(
        &self,
        shape: &dyn Shape,
        ray: Ray,
        counts: impl Fn(&Collider) -> bool,
    ) -> Option<Hit> {
        let (start, direction) = (
            Pose {
                position: ray.origin,
                ..Pose::default()
            },
            ray.direction.try_normalize()?,
        );
        let options = ShapeCastOptions {
            stop_at_penetration: false,
            ..ShapeCastOptions::with_max_time_of_impact(ray.direction.length())
        };

        let (handle, hit) = self.query(counts, |queries| {
            queries.cast_shape(
                &to_rapier_pose(start),
                to_rapier_vector(direction),
                shape,
                options,
            )
        })?;
        Some(Hit {
            entity: self.at(handle).entity,
            pose: self.at(handle).pose,
            distance: hit.time_of_impact,
            normal: from_rapier_vector(hit.normal1),
        })
    }

    /// The colliders whose bounds are within `margin` of `collider`'s, including itself.
    pub(crate) fn near(&self, collider: &Collider, margin: f32) -> impl Iterator<Item = &Collider> {
        let bounds = collider
            .shape
            .compute_aabb(&to_rapier_pose(collider.pose))
            .loosened(margin);
        self.within(bounds)
    }

    /// The colliders whose bounds may meet a box.
    #[inline]
    pub(crate) fn within(&self, bounds: Aabb) -> impl Iterator<Item = &Collider> {
        self.bounds
            .leaves(move |node| node.aabb().intersects(&bounds))
            .map(|leaf| &self.colliders[leaf as usize])
    }

    pub(crate) fn query<T>(
        &self,
        counts: impl Fn(&Collider) -> bool,
        ask: impl FnOnce(&QueryPipeline) -> T,
    ) -> T {
        let predicate = |handle, _: &_| counts(self.at(handle));

        ask(&QueryPipeline {
            dispatcher: &Cropping,
            bvh: &self.bounds,
            bodies: &self.no_bodies,
            colliders: &self.set,
            filter: QueryFilter::new().predicate(&predicate),
        })
    }

    pub(crate) fn at(&self, handle: ColliderHandle) -> &Collider {
        &self.colliders[index(handle) as usize]
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &Collider> {
        self.handles.values().map(|&handle| self.at(handle))
    }

    pub(crate) fn put(&mut self, collider: Collider) {
        self.may_have_ladders |= collider.is_climbable;
        let (entity, pose, shape) = (collider.entity, collider.pose, collider.shape.clone());

        let handle = match self
            .handles
            .get(&entity)
            .copied()
            .or_else(|| self.vacant.pop())
        {
            Some(handle) => {
                self.set[handle].set_shape(shape);
                self.colliders[index(handle) as usize] = collider;
                handle
            }
            None => {
                self.colliders.push(collider);
                self.set.insert(ColliderBuilder::new(shape))
            }
        };
        self.handles.insert(entity, handle);
        self.place_at(handle, pose);
    }

    pub(crate) fn remove(&mut self, entity: Entity) {
        if let Some(handle) = self.handles.remove(&entity) {
            self.bounds.remove(index(handle));
            self.vacant.push(handle);
        }
    }
}
