//! A client's camera: an entity outside the tree, so that it can be tweened like any other.

use glam::Vec3;

use crate::components::Lens;
use crate::{Entity, GameError, Origin, Owner, Pose, Prefab, Property, Value, World, bail};

impl World {
    /// The camera entity, created on first use.
    pub fn camera(&mut self) -> Entity {
        if let Some(camera) = self.camera {
            return camera;
        }

        let camera = self.make(Prefab::MainCamera, Owner::ENGINE);
        self.camera = Some(camera);
        self.place_camera(Vec3::new(0.0, 5.0, 12.0), Vec3::new(-20.0, 0.0, 0.0));
        camera
    }

    /// The client's camera, if anything has used it.
    #[inline]
    pub fn used_camera(&self) -> Option<Entity> {
        self.camera
    }

    /// The entity that the camera orbits. `None` once a script has written the camera's `Position`.
    pub fn camera_subject(&self) -> Option<Entity> {
        let camera = self
            .camera
            .filter(|&camera| !self.written(camera).contains(Property::PartPosition))?;
        let chosen = self
            .component::<Lens>(camera)
            .and_then(|lens| self.follow(lens.subject?));

        chosen.or_else(|| self.local_character())
    }

    /// Moves the camera without marking its properties as written, so that it keeps orbiting. A
    /// non-finite value is ignored.
    pub fn place_camera(&mut self, position: Vec3, orientation: Vec3) {
        let camera = self.camera();

        for (property, value) in [
            (Property::PartPosition, position),
            (Property::Orientation, orientation),
        ] {
            let _ = self.set(camera, property, Value::Vector(value), Origin::Engine);
        }
    }

    /// Turns a part or the camera, upright, so that its −Z points at `target`, a point in the world.
    pub fn look_at(&mut self, entity: Entity, target: Vec3) -> Result<(), GameError> {
        self.live(entity)?.check_can_have(crate::Component::Body)?;
        if !target.is_finite() {
            bail!("LookAt expects a point, got a value that is NaN or infinite");
        }

        let transform = self.transform(entity);
        let target = self
            .parent_pose(entity)
            .unwrap_or_default()
            .unapply(Pose::new(target, Vec3::ZERO).position);
        let way = target - transform.pose().position;
        let level = way.x.hypot(way.z);
        let yaw = if level > 0.0 {
            (-way.x).atan2(-way.z).to_degrees()
        } else {
            transform.orientation.y
        };
        let orientation = Vec3::new(way.y.atan2(level).to_degrees(), yaw, 0.0);

        self.set(
            entity,
            Property::Orientation,
            Value::Vector(orientation + 0.0),
            Origin::Script,
        )
    }
}
