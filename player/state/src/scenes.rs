//! The entities that the game's own scenes and prefabs have made.

use std::sync::Arc;

use marquee_content::Library;
use marquee_world::{Blueprint, Entity, GameError, Owner, Placed, Side};

use crate::{GameState, Mode};

const FIRST_SCENE: &str = "main";

/// The entities made from each scene and prefab, tracked so that a reload can patch them.
#[derive(Default)]
pub(crate) struct Placements {
    /// The current scene's name. None until a script opens a scene.
    scene_name: Option<String>,
    scene: Vec<Placed>,
    copies: Vec<(String, Placed)>,
    /// The length of `copies` after destroyed entities were last pruned from it.
    copies_after_last_prune: usize,
}

impl GameState {
    pub fn spawn(&mut self, name: &str, owner: Owner) -> Result<Entity, GameError> {
        if let Some(built_in) = self.library.built_in(name) {
            return self.world.spawn(built_in, owner);
        }
        let placed = self.world.place(self.library.prefab(name)?, owner)?;

        let Placements {
            copies,
            copies_after_last_prune,
            ..
        } = &mut self.placements;
        if copies.len() > 2 * *copies_after_last_prune {
            copies.retain(|(_, copy)| self.world.is_alive(copy.entity));
            *copies_after_last_prune = copies.len();
        }
        Ok(copies.push_mut((name.to_owned(), placed)).1.entity)
    }

    /// Switches to a new library, and patches the entities made from the old one. Those to destroy are
    /// added to `removed`. A client patches only prefab copies: its styles and scene come from the
    /// server.
    pub fn follow_library(
        &mut self,
        library: Arc<Library>,
        removed: &mut Vec<Entity>,
    ) -> Result<(), GameError> {
        let old = std::mem::replace(&mut self.library, library.clone());
        self.world
            .set_locale(library.translations.clone(), self.world.language().clone());

        for (name, copy) in &mut self.placements.copies {
            if let Ok(blueprint) = library.prefab(name) {
                self.world.patch(copy, blueprint, removed)?;
            }
        }
        if self.world.side() == Side::Client {
            return Ok(());
        }

        for edit in library.style_edits_from(&old) {
            self.world.edit_styles(edit)?;
        }
        self.patch_scene(removed)
    }

    /// Makes `next` the current scene, with no nodes yet, and returns the previous scene's top nodes.
    pub fn leave_scene(&mut self, next: String) -> Vec<Entity> {
        self.placements.scene_name = Some(next);
        self.placements
            .scene
            .drain(..)
            .map(|top| top.entity)
            .collect()
    }

    /// Replaces the scene with the editor's draft, and returns its top nodes. The old nodes are deleted
    /// outright, since no script holds an entity in the editor.
    pub fn show_draft(&mut self, tops: &[Arc<Blueprint>]) -> Result<Vec<Entity>, GameError> {
        for old in self.placements.scene.drain(..) {
            self.world.delete(old.entity, &[]);
        }

        (self.world).patch_scene(&mut self.placements.scene, tops, &mut Vec::new())?;
        self.load_draft_maps();
        Ok(self.placements.scene.iter().map(|top| top.entity).collect())
    }

    /// Changes the fields of one node of the editor's draft. Returns whether that could be done in place.
    pub fn patch_draft(&mut self, entity: Entity, fields: &Blueprint) -> bool {
        let is_patched = self
            .world
            .patch_fields(&mut self.placements.scene, entity, fields);

        self.load_draft_maps();
        is_patched
    }

    /// A map that is broken shows nothing, and the rest of the draft can still be edited.
    fn load_draft_maps(&mut self) {
        let mut removed = Vec::new();
        let errors = self.load_maps(&mut removed);

        self.warnings
            .extend(errors.iter().map(GameError::to_string));
        removed
            .into_iter()
            .for_each(|old| self.world.delete(old, &[]));
    }

    pub fn patch_scene(&mut self, removed: &mut Vec<Entity>) -> Result<(), GameError> {
        if self.mode == Mode::Edit {
            return Ok(());
        }

        let name = self.placements.scene_name.as_deref().unwrap_or(FIRST_SCENE);
        let tops = self.library.scene(name).map_or(&[][..], |(_, tops)| tops);

        self.world
            .patch_scene(&mut self.placements.scene, tops, removed)
    }
}
