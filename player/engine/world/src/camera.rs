//! A client's camera: an entity outside the tree, so that it can be tweened like any other.

use glam::Vec3;

use crate::components::{Body, Lens};
use crate::{Entity, GameError, Origin, Owner, Pose, Prefab, Property, Value, World, bail};

impl World {
    /// It is made when it is first needed.
    pub fn camera(&mut self) -> Entity {
        if let Some(camera) = self.camera {
            return camera;
        }

        let camera = self.make(Prefab::Camera, Owner::ENGINE);
        self.camera = Some(camera);
        self.guide_camera(Vec3::new(0.0, 5.0, 12.0), Vec3::new(-20.0, 0.0, 0.0));
        camera
    }

    /// What it orbits. None once a script has written its `Position`.
    pub fn camera_subject(&self) -> Option<Entity> {
        let camera = self
            .camera
            .filter(|&camera| !self.written(camera).contains(Property::PartPosition))?;
        let chosen = self
            .component::<Lens>(camera)
            .and_then(|lens| self.follow(lens.subject?));

        chosen.or_else(|| self.local_character())
    }

    /// Moves it for the orbit, which is no script's write.
    pub fn guide_camera(&mut self, position: Vec3, orientation: Vec3) {
        let camera = self.camera();
        self.store(
            camera,
            Property::PartPosition,
            Value::Vector(position),
            Origin::Style,
        );
        self.store(
            camera,
            Property::Orientation,
            Value::Vector(orientation),
            Origin::Style,
        );
    }

    /// Turns a part or the camera, upright, so that its −Z points at `target`.
    pub fn look_at(&mut self, entity: Entity, target: Vec3) -> Result<(), GameError> {
        self.live(entity)?.admit(crate::Component::Body)?;
        if !target.is_finite() {
            bail!("LookAt expects a point, got a value that is NaN or infinite");
        }

        let body = self.component::<Body>(entity).cloned().unwrap_or_default();
        let way = Pose::new(target, Vec3::ZERO).position - body.pose().position;
        let level = way.x.hypot(way.z);
        let yaw = if level > 0.0 {
            (-way.x).atan2(-way.z).to_degrees()
        } else {
            body.orientation.y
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
