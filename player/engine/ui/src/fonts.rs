//! Finding the fonts that text needs. The game's and the system's are read only once some text lacks a glyph.

use std::collections::BTreeMap;
use std::sync::Arc;

use marquee_content::{Files, GamePath};
use marquee_text::{FontFile, Paragraph, Shaper, TextStyle};
use marquee_world::Language;
use rustc_hash::FxHashMap;

#[derive(Default)]
pub(crate) struct Fonts {
    files: Arc<Files>,
    /// Made on first use, so that a game with no text never loads a font.
    shaper: Option<Shaper>,
    has_game_fonts: bool,
    has_system_fonts: bool,
    /// Never fall back to the system's fonts, which differ from one machine to the next.
    pub ignores_system_fonts: bool,
    /// The parsed font files. None for a file that has never parsed as a font.
    parsed: BTreeMap<GamePath, Option<FontFile>>,
    /// Maps a `Font` property's value to the font's name in the shaper.
    names: FxHashMap<Arc<str>, Arc<str>>,
    /// The width over the height of each image that some text has in it.
    aspects: FxHashMap<Arc<str>, f32>,
    pub warnings: Vec<String>,
}

impl Fonts {
    /// Reloads changed fonts, and returns whether text must be reshaped. A font that no longer parses
    /// keeps its last good version.
    pub(crate) fn follow_files(&mut self, files: Arc<Files>, changed: &[GamePath]) -> bool {
        let has_other_ids =
            std::mem::replace(&mut self.files, files).asset_ids != self.files.asset_ids;
        let known: Vec<_> = changed
            .iter()
            .filter(|path| self.parsed.contains_key(path))
            .collect();
        let old_aspects = std::mem::take(&mut self.aspects);
        let has_other_aspects = old_aspects.iter().fold(false, |differs, (name, &old)| {
            differs | (self.aspect_of(name) != old)
        });
        if !has_other_ids && known.is_empty() && !changed.iter().any(GamePath::is_font) {
            return has_other_aspects;
        }

        self.parsed.retain(|path, _| self.files.contains(path));
        for path in known {
            if self.files.contains(path) {
                self.parse(path);
            }
        }

        (self.shaper, self.has_game_fonts, self.has_system_fonts) = (None, false, false);
        self.names.clear();
        true
    }

    /// What [`TextStyle::font`] is for a `Font` property's value. A name that fails warns once.
    pub(crate) fn resolve(&mut self, name: &Arc<str>) -> Arc<str> {
        if name.is_empty() {
            return name.clone();
        } else if let Some(known) = self.names.get(name) {
            return known.clone();
        }

        self.add_game_fonts();
        let path = self
            .files
            .locate(name)
            .map_err(|error| self.warnings.push(error.to_string()))
            .unwrap_or_default();
        if self.files.contains(&path) && !self.parsed.contains_key(&path) {
            self.add(&path);
        }

        self.names
            .entry(name.clone())
            .or_insert(path.as_str().into())
            .clone()
    }

    /// Only the image's header is read, so that text has its final width at once. A missing image is square.
    pub(crate) fn aspect_of(&mut self, image: &Arc<str>) -> f32 {
        const MOST_KEPT: usize = 4096;
        if self.aspects.len() == MOST_KEPT {
            self.aspects.clear();
        }

        *self.aspects.entry(image.clone()).or_insert_with(|| {
            let in_file = || {
                marquee_content::read_image_size(self.files.locate(image).ok()?, &self.files).ok()
            };
            let size = marquee_assets::built_in_size(image).or_else(in_file);
            size.map_or(1.0, |size| size.x as f32 / size.y.max(1) as f32)
        })
    }

    pub(crate) fn shape(
        &mut self,
        text: Arc<str>,
        style: TextStyle,
        language: &Language,
    ) -> Paragraph {
        loop {
            let shaper = self.shaper.get_or_insert_default();
            shaper.set_language(language.as_str());

            let paragraph = shaper.shape(text.clone(), style.clone());
            if paragraph.is_complete() || !(self.add_game_fonts() || self.add_system_fonts_once()) {
                return paragraph;
            }
        }
    }

    /// Adds the game's fonts to the shaper. Returns false if they had been added already.
    fn add_game_fonts(&mut self) -> bool {
        if std::mem::replace(&mut self.has_game_fonts, true) {
            return false;
        }

        let files = self.files.clone();
        for path in files.paths() {
            if path.is_font() || self.parsed.contains_key(path) {
                self.add(path);
            }
        }
        true
    }

    fn add_system_fonts_once(&mut self) -> bool {
        let is_due =
            !self.ignores_system_fonts && !std::mem::replace(&mut self.has_system_fonts, true);
        if is_due {
            self.shaper.get_or_insert_default().add_system_fonts();
        }
        is_due
    }

    fn add(&mut self, path: &GamePath) {
        if !self.parsed.contains_key(path) {
            self.parse(path);
        }
        if let Some(Some(file)) = self.parsed.get(path) {
            self.shaper
                .get_or_insert_default()
                .add_font(path.as_str(), file);
        }
    }

    fn parse(&mut self, path: &GamePath) {
        let slot = self.parsed.entry(path.clone()).or_default();

        match self.files.read(path).map(FontFile::parse) {
            Ok(Some(file)) => *slot = Some(file),
            Ok(None) => self.warnings.push(format!(
                "{path} is not a TrueType or OpenType font that can be read"
            )),
            Err(error) => self.warnings.push(error.to_string()),
        }
    }
}
