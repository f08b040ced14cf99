//! A triangle mesh at one size, which shares its triangles with every other size of the same mesh.

use std::sync::{Arc, OnceLock};

use rapier3d::math::{Pose, Vector};
use rapier3d::parry::bounding_volume::{Aabb, BoundingSphere};
use rapier3d::parry::mass_properties::MassProperties;
use rapier3d::parry::partitioning::Bvh;
use rapier3d::parry::query::details::NormalConstraints;
use rapier3d::parry::query::{PointProjection, PointQuery, Ray, RayCast, RayIntersection};
use rapier3d::parry::shape::{
    CompositeShape, FeatureId, Shape, ShapeType, TriMesh, Triangle, TypedShape,
};

/// Rays are answered from the shared mesh. Only a part that a body comes to touch gets a copy of its own.
#[derive(Clone)]
pub(crate) struct ScaledMesh {
    shared: Arc<TriMesh>,
    scale: Vector,
    own: OnceLock<TriMesh>,
}

impl ScaledMesh {
    pub(crate) fn new(shared: Arc<TriMesh>, scale: Vector) -> Self {
        Self {
            shared,
            scale,
            own: OnceLock::new(),
        }
    }

    pub(crate) fn triangle(&self, index: u32) -> Triangle {
        self.shared.triangle(index).scaled(self.scale)
    }

    fn own(&self) -> &TriMesh {
        self.own
            .get_or_init(|| TriMesh::clone(&self.shared).scaled(self.scale))
    }
}

impl RayCast for ScaledMesh {
    fn cast_local_ray_and_get_normal(
        &self,
        ray: &Ray,
        reach: f32,
        is_solid: bool,
    ) -> Option<RayIntersection> {
        let (direction, stretch) = (ray.dir / self.scale).normalize_and_length();
        let unscaled = Ray::new(ray.origin / self.scale, direction);

        // The slack keeps a face at the ray's very end from being lost to rounding.
        let hit = self.shared.cast_local_ray_and_get_normal(
            &unscaled,
            reach * stretch * 1.000_01,
            is_solid,
        )?;
        Some(RayIntersection {
            time_of_impact: (hit.time_of_impact / stretch).min(reach.next_down().max(0.0)),
            normal: (hit.normal / self.scale).normalize_or_zero(),
            ..hit
        })
    }
}

impl PointQuery for ScaledMesh {
    fn project_local_point(&self, point: Vector, is_solid: bool) -> PointProjection {
        self.own().project_local_point(point, is_solid)
    }

    fn project_local_point_and_get_feature(&self, point: Vector) -> (PointProjection, FeatureId) {
        self.own().project_local_point_and_get_feature(point)
    }

    /// The mesh is hollow.
    fn contains_local_point(&self, _: Vector) -> bool {
        false
    }
}

impl CompositeShape for ScaledMesh {
    fn map_part_at(
        &self,
        index: u32,
        visit: &mut dyn FnMut(Option<&Pose>, &dyn Shape, Option<&dyn NormalConstraints>),
    ) {
        visit(None, &self.triangle(index), None);
    }

    fn bvh(&self) -> &Bvh {
        self.own().bvh()
    }
}

impl Shape for ScaledMesh {
    fn compute_local_aabb(&self) -> Aabb {
        self.shared.local_aabb().scaled(self.scale)
    }

    fn compute_local_bounding_sphere(&self) -> BoundingSphere {
        self.compute_local_aabb().bounding_sphere()
    }

    fn clone_dyn(&self) -> Box<dyn Shape> {
        Box::new(self.clone())
    }

    fn scale_dyn(&self, scale: Vector, _: u32) -> Option<Box<dyn Shape>> {
        Some(Box::new(Self::new(self.shared.clone(), self.scale * scale)))
    }

    /// Only an anchored part has this shape.
    fn mass_properties(&self, _: f32) -> MassProperties {
        MassProperties::default()
    }

    fn shape_type(&self) -> ShapeType {
        ShapeType::Custom
    }

    /// rapier's continuous collision detection sweeps against only the types that it knows.
    fn as_typed_shape(&self) -> TypedShape<'_> {
        TypedShape::TriMesh(self.own())
    }

    fn ccd_thickness(&self) -> f32 {
        self.shared.ccd_thickness()
    }

    fn ccd_angular_thickness(&self) -> f32 {
        self.shared.ccd_angular_thickness()
    }

    fn as_composite_shape(&self) -> Option<&(dyn CompositeShape + Sync)> {
        Some(self)
    }
}
