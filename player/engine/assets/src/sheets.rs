//! The sizes, frames and tags of images, which colliders and animations need at once and on both sides.

use std::sync::Arc;

use glam::Vec2;
use marquee_content::{Files, GamePath, SheetInfo, read_sheet_info};
use marquee_world::components::{Appearance, Sheet};
use marquee_world::{Entity, World};
use rustc_hash::FxHashMap;

use crate::{built_in_size, is_blank};

/// Past this many names the cache starts again, since a script can make up any number of them.
const MOST_KEPT: usize = 16_384;

#[derive(Default)]
pub struct Sheets {
    files: Arc<Files>,
    known: FxHashMap<Arc<str>, Result<Arc<SheetInfo>, String>>,
}

impl Sheets {
    /// Reads an image's header, if it has not been read before.
    pub fn find(&mut self, name: &Arc<str>) -> Result<&Arc<SheetInfo>, &str> {
        if self.known.len() == MOST_KEPT {
            self.known.clear();
        }

        self.known
            .entry(name.clone())
            .or_insert_with(|| read(name, &self.files))
            .as_ref()
            .map_err(String::as_str)
    }

    /// The size that a sprite is drawn at, before its `Scale`.
    pub fn size_of(&mut self, world: &World, sprite: Entity) -> Vec2 {
        let size = world
            .component::<Appearance>(sprite)
            .map_or(Vec2::ZERO, |appearance| appearance.size);

        let natural = match world.component::<Sheet>(sprite) {
            Some(sheet) if !is_blank(&sheet.image) && size.element_product() == 0.0 => {
                match sheet.rect.is_empty() {
                    true => self.find(&sheet.image).map_or(Vec2::ZERO, |info| {
                        info.size.as_vec2() / Sheet::grid(sheet.sheet_size, info.grid)
                    }),
                    false => sheet.rect.size(),
                }
            }
            _ => Vec2::ZERO,
        };
        Appearance::extent(size, natural)
    }

    /// Reads again each image that may have changed, and returns whether any is now otherwise. One that has
    /// been broken stays as it was.
    pub fn reload(&mut self, files: &Arc<Files>, changed: &[GamePath]) -> bool {
        let old = std::mem::replace(&mut self.files, files.clone());
        let mut has_changed = false;

        for (name, known) in &mut self.known {
            let path = files.locate(name).ok();
            let is_stale = old.sheets != files.sheets
                || path != old.locate(name).ok()
                || path.is_some_and(|path| changed.contains(&path));

            if is_stale
                && let new = read(name, files)
                && (new.is_ok() || known.is_err())
            {
                has_changed |= std::mem::replace(known, new) != *known;
            }
        }

        has_changed
    }
}

fn read(name: &str, files: &Files) -> Result<Arc<SheetInfo>, String> {
    match built_in_size(name) {
        Some(size) => Ok(Arc::new(SheetInfo {
            size,
            ..SheetInfo::default()
        })),
        None => files
            .locate(name)
            .and_then(|path| read_sheet_info(&path, files))
            .map(Arc::new)
            .map_err(|error| error.to_string()),
    }
}
