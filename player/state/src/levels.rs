//! Loading a tile map's `Map`, and patching it when its files are saved.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::Vec2;
use marquee_content::{GamePath, read_level};
use marquee_world::components::Tiles;
use marquee_world::{Entity, GameError, Origin, Placed, Property, Value, bail};

use crate::GameState;

/// A level's object may be a prefab that has a `Map` too, but not without end.
const MAX_NESTING: usize = 4;

#[derive(Default)]
pub(crate) struct Levels {
    loaded: BTreeMap<Entity, Loaded>,
    /// The maps that are to be read again, since a file has changed.
    stale: Vec<Entity>,
}

#[derive(Default)]
struct Loaded {
    /// Its `Map` and its `Level`.
    names: [Arc<str>; 2],
    children: Vec<Placed>,
    attributes: Vec<Arc<str>>,
    /// The files that it was read from. None while it is broken, since any file may mend it.
    sources: Option<Vec<GamePath>>,
}

impl Levels {
    pub(crate) fn note_changes(&mut self, changed: &[GamePath]) {
        let has_new_prefab = changed.iter().any(|path| path.is_in("prefabs"));
        let is_stale = |loaded: &Loaded| {
            has_new_prefab
                || loaded
                    .sources
                    .as_ref()
                    .is_none_or(|sources| sources.iter().any(|path| changed.contains(path)))
        };

        self.stale.extend(
            self.loaded
                .iter()
                .filter(|(_, loaded)| is_stale(loaded))
                .map(|(&map, _)| map),
        );
    }
}

impl GameState {
    #[inline]
    pub fn has_maps_to_load(&self) -> bool {
        self.world.has_map_changes() || !self.levels.stale.is_empty()
    }

    /// Loads each map that has changed, and returns the errors. A map that fails keeps the level that it had.
    /// Entities to destroy are added to `removed`.
    pub fn load_maps(&mut self, removed: &mut Vec<Entity>) -> Vec<GameError> {
        let mut errors = Vec::new();

        while self.has_maps_to_load() {
            let mut maps = self.world.take_map_changes();

            maps.append(&mut self.levels.stale);
            maps.dedup();
            self.levels
                .loaded
                .retain(|&map, _| self.world.is_alive(map));

            for map in maps {
                let mut loaded = self.levels.loaded.remove(&map).unwrap_or_default();

                errors.extend(self.load_map(map, &mut loaded, removed).err());
                self.levels.loaded.insert(map, loaded);
            }
        }

        errors
    }

    fn load_map(
        &mut self,
        map: Entity,
        loaded: &mut Loaded,
        removed: &mut Vec<Entity>,
    ) -> Result<(), GameError> {
        let Some(names) = self
            .world
            .component::<Tiles>(map)
            .map(|own| [own.map.clone(), own.level.clone()])
        else {
            return Ok(());
        };
        let has_map = |&other: &Entity| {
            self.world
                .component::<Tiles>(other)
                .is_some_and(|own| !own.map.is_empty())
        };

        loaded.sources = None;
        if self.world.ancestors(map).filter(has_map).count() >= MAX_NESTING {
            bail!("{}: maps are limited to 4 inside one another", names[0]);
        }

        let read = || {
            self.files
                .locate(&names[0])
                .and_then(|path| read_level(&path, &names[1], &self.files, &self.library))
        };
        let level = (!names[0].is_empty())
            .then(read)
            .transpose()
            .map_err(|error| GameError(error.to_string().into()))?
            .unwrap_or_default();

        // Another level shares nothing with the last, even where its layers have the same names.
        if std::mem::replace(&mut loaded.names, names) != loaded.names {
            removed.extend(loaded.children.drain(..).map(|child| child.entity));
        }
        if !level.left_out.is_empty() {
            self.warnings.push(format!(
                "{} is loaded without its {}",
                loaded.names[0],
                Vec::from_iter(level.left_out).join(", ")
            ));
        }

        for (property, value) in [
            (Property::Size, level.size),
            (Property::TileSize, level.tile_size),
        ] {
            match value {
                Vec2::ZERO if property == Property::TileSize => {}
                _ => self.world.set(
                    map,
                    property,
                    Value::Vector(value.extend(0.0)),
                    Origin::Script,
                )?,
            }
        }
        for name in loaded
            .attributes
            .drain(..)
            .filter(|old| level.attributes.iter().all(|(new, _)| new != old))
        {
            self.world.set_attribute(map, &name, None, Origin::Script)?;
        }
        for (name, value) in level.attributes {
            self.world.set_attribute(
                map,
                loaded.attributes.push_mut(name),
                Some(value),
                Origin::Script,
            )?;
        }

        let patched = self
            .world
            .patch_level(map, &mut loaded.children, &level.children, removed);
        patched.map_err(|error| GameError(format!("{}: {error}", loaded.names[0]).into()))?;

        loaded.sources = Some(level.sources);
        Ok(())
    }
}
