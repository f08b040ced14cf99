//! Models' animations, as scripts and the frame use them.

use std::sync::Arc;

use marquee_animation::{Models, Times};
use marquee_world::{Attachment, Component, Entity, GameError, Origin, Playback, Property, Value};

use crate::{GameState, Mode};

impl GameState {
    /// A playback of a clip or a tag, from its start and from now.
    pub fn playback_of(&self, tag: &str) -> Playback {
        Playback {
            tag: tag.into(),
            speed: 1.0,
            since: self.time.game,
            offset: 0.0,
            fade: 0.0,
            is_looped: None,
            is_local: true,
        }
    }

    pub fn play_clip(&mut self, model: Entity, playback: Playback) -> Result<(), GameError> {
        self.follow_models();
        self.models
            .play(&mut self.world, &mut self.meshes, model, playback)
    }

    pub fn stop_clip(&mut self, model: Entity) -> Result<(), GameError> {
        let (mesh, blank) = (
            Models::mesh_of(&self.world, &mut self.meshes, model, "StopAnimation")?,
            self.playback_of(""),
        );

        self.follow_models();
        self.models.stop(&mut self.world, model, &mesh.rig, blank)
    }

    pub fn active_clip(&mut self, model: Entity) -> Result<Option<Arc<str>>, GameError> {
        let mesh = Models::mesh_of(&self.world, &mut self.meshes, model, "ActiveAnimation")?;

        self.follow_models();
        Ok(self.models.active(model, &mesh.rig))
    }

    pub fn clips(&mut self, model: Entity) -> Result<Vec<Arc<str>>, GameError> {
        let mesh = Models::mesh_of(&self.world, &mut self.meshes, model, "GetAnimations")?;
        Ok(mesh
            .rig
            .clips
            .iter()
            .map(|clip| clip.name.clone())
            .collect())
    }

    pub fn step_models(&mut self) {
        let (times, waits) = (self.model_times(), self.mode == Mode::Test);
        self.models
            .step(&mut self.world, &mut self.meshes, times, waits);
    }

    /// Poses the bones that an entity follows, so that where it is can be read.
    #[inline]
    pub fn place_bones_under(&mut self, entity: Entity) {
        if self.has_bones() {
            let lineage = [entity].into_iter().chain(self.world.carriers(entity));
            self.place_bones(
                lineage
                    .filter(|&inner| self.world.components(inner).contains(Component::BoneLink))
                    .collect(),
                true,
            );
        }
    }

    /// Leaves a part or a sprite where it is in the world, even one that starts or stops following a bone.
    pub fn set_parent_in_place(
        &mut self,
        entity: Entity,
        parent: Option<Entity>,
    ) -> Result<(), GameError> {
        let before = self
            .world
            .components(entity)
            .contains(Component::BoneLink)
            .then(|| self.world.world_pose(entity));
        self.world.set_parent_in_place(entity, parent)?;

        if let Some(pose) = before {
            self.place_bones_under(entity);
            self.world.set(
                entity,
                Property::WorldPosition,
                Value::Vector(pose.position),
                Origin::Script,
            )?;
            self.world.set(
                entity,
                Property::WorldOrientation,
                Value::Vector(pose.orientation()),
                Origin::Script,
            )?;
        }
        Ok(())
    }

    /// Poses the bones that colliders follow. Nothing on a character collides.
    #[inline]
    pub fn place_solid_bones(&mut self) {
        if self.has_bones() {
            let is_solid = |&follower: &Entity| {
                matches!(
                    self.world.attachment(follower),
                    Some(Attachment::ToGroup(_))
                )
            };
            self.place_bones(
                self.world
                    .holders(Component::BoneLink)
                    .filter(is_solid)
                    .collect(),
                true,
            );
        }
    }

    /// Poses every bone that anything follows, for a picture.
    #[inline]
    pub(crate) fn place_all_bones(&mut self, waits: bool) {
        self.follow_models();
        if self.has_bones() {
            self.place_bones(self.world.holders(Component::BoneLink).collect(), waits);
        }
    }

    #[inline]
    fn has_bones(&self) -> bool {
        self.world.holders(Component::BoneLink).next().is_some()
    }

    fn place_bones(&mut self, followers: Vec<Entity>, waits: bool) {
        self.follow_models();
        self.models
            .place_bones(&mut self.world, &mut self.meshes, &followers, waits);
    }

    fn follow_models(&mut self) {
        let times = self.model_times();
        self.models.follow(&mut self.world, times);
    }

    fn model_times(&mut self) -> Times {
        Times {
            own: self.time.game,
            servers: self.read_server_time(),
        }
    }
}
