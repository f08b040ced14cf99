//! Keeping one side's solids equal to its world.

use std::rc::Rc;

use marquee_content::{Files, GamePath};
use marquee_world::components::Body;
use marquee_world::{Entity, Prefab, Side, Standing, World};

use crate::contacts::Contacts;
use crate::forms::{Form, Shapes};
use crate::{Meshes, Solid, Solids};

#[derive(Default)]
pub struct Space {
    pub solids: Solids,
    pub meshes: Meshes,
    shapes: Shapes,
    contacts: Contacts,
}

impl Space {
    /// Makes `stirred` the entities that it has looked at again.
    pub fn follow(&mut self, world: &mut World, stirred: &mut Vec<Entity>) {
        self.meshes.has_textures = world.side() == Side::Client;
        world.take_stirred(stirred);

        for &entity in stirred.iter() {
            self.follow_one(world, entity);
        }
    }

    /// A part whose mesh has changed is stirred.
    pub fn follow_files(&mut self, world: &mut World, files: Rc<Files>, changed: &[GamePath]) {
        if !self.meshes.follow_files(files, changed) {
            return;
        }

        self.shapes = Shapes::default();
        let parts = world
            .subtree(world.space())
            .filter(|&part| !world.material(part).mesh.is_empty());
        for part in parts.collect::<Vec<_>>() {
            self.solids.remove(part);
            world.stir_one(part);
        }
    }

    /// Queues `Touched` and `TouchEnded`.
    pub fn find_contacts(&mut self, world: &mut World, impacts: &[[Entity; 2]]) {
        self.contacts.find(world, &self.solids, impacts);
    }

    /// Whether any script would hear of a touch.
    pub(crate) fn has_listeners(&self) -> bool {
        !self.contacts.is_empty()
    }

    /// In kilograms: one for each cubic metre, and one for a character.
    pub(crate) fn mass(&mut self, world: &World, entity: Entity) -> f32 {
        match world.component::<Body>(entity) {
            Some(body) if world.prefab(entity) != Some(Prefab::Character) => {
                let shape = self
                    .shapes
                    .make(&Form::of(world, entity, body), &mut self.meshes);
                shape.mass_properties(1.0).mass()
            }
            _ => 1.0,
        }
    }

    fn follow_one(&mut self, world: &World, entity: Entity) {
        self.contacts.follow(world, entity);
        let Some(body) = world
            .component::<Body>(entity)
            .filter(|_| world.standing(entity) == Some(Standing::Free))
        else {
            return self.solids.remove(entity);
        };

        let (form, flags) = (Form::of(world, entity, body), world.solid(entity));
        let shape = match self.solids.get(entity) {
            Some(old) if old.form == form => old.shape.clone(),
            _ => self.shapes.make(&form, &mut self.meshes),
        };
        self.solids.put(Solid {
            entity,
            pose: body.pose(),
            is_anchored: flags.is_anchored,
            can_collide: flags.can_collide,
            is_character: world.prefab(entity) == Some(Prefab::Character),
            is_seen: world.material(entity).transparency < 1.0,
            is_shared: world.wire_id(entity).is_some(),
            form,
            shape,
        });
    }
}
