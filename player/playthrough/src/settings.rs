//! What the player has set in the core menu, kept for the next launch.

use std::io::Write;
use std::path::{Path, PathBuf};

use marquee_session::{Setting, Setup};
use marquee_world::Language;
use serde::{Deserialize, Serialize};

use crate::failure::say;

const FORMAT: u32 = 1;

#[derive(Default, Serialize, Deserialize)]
struct Saved {
    format: u32,
    volume: Option<f32>,
    ui_scale: Option<f32>,
    language: Option<String>,
}

#[derive(Default)]
pub(crate) struct Settings {
    /// The settings file. None if there is none, or if it is invalid and must not be overwritten.
    file: Option<PathBuf>,
    saved: Saved,
    has_changed: bool,
}

impl Settings {
    /// Loads the game's saved settings and applies them to `setup`.
    pub(crate) fn load(setup: &mut Setup) -> Self {
        let Some(file) = setup
            .saves
            .as_ref()
            .map(|folder| folder.join("settings.toml"))
        else {
            return Self::default();
        };
        let read = std::fs::read_to_string(&file)
            .map_or(Ok(Saved::default()), |text| toml::from_str::<Saved>(&text));
        let saved = match read.map_err(|error| error.message().to_owned()) {
            Ok(saved) if saved.format <= FORMAT => saved,
            other => {
                say(format_args!(
                    "warning: {} is not used: {}",
                    file.display(),
                    other.err().as_deref().unwrap_or("a newer player wrote it")
                ));
                return Self::default();
            }
        };

        setup.volume = saved
            .volume
            .filter(|volume| (0.0..=1.0).contains(volume))
            .unwrap_or(setup.volume);
        setup.ui_scale = saved
            .ui_scale
            .filter(|scale| (0.25..=4.0).contains(scale))
            .unwrap_or(setup.ui_scale);
        setup.system_languages.splice(
            ..0,
            saved
                .language
                .iter()
                .filter_map(|tag| Language::parse(tag).ok()),
        );
        Self {
            file: Some(file),
            saved,
            has_changed: false,
        }
    }

    pub(crate) fn note(&mut self, setting: Setting) {
        match setting {
            Setting::Volume(volume) => self.saved.volume = Some(volume),
            Setting::UIScale(scale) => self.saved.ui_scale = Some(scale),
            Setting::Language(language) => self.saved.language = Some(language.to_string()),
            Setting::Fullscreen(_) => return,
        }
        self.has_changed = true;
    }

    /// Returns the file, if there was anything new to write in it.
    pub(crate) fn save(&mut self) -> Option<&Path> {
        let file = self
            .file
            .as_ref()
            .filter(|_| std::mem::take(&mut self.has_changed))?;
        self.saved.format = FORMAT;

        let write = || -> Result<(), Box<dyn std::error::Error>> {
            let folder = file.parent().unwrap_or(file);
            std::fs::create_dir_all(folder)?;

            let mut temporary = tempfile::NamedTempFile::new_in(folder)?;
            temporary.write_all(toml::to_string(&self.saved)?.as_bytes())?;
            Ok(temporary.persist(file).map(drop)?)
        };
        if let Err(error) = write() {
            say(format_args!(
                "warning: cannot write {}: {error}",
                file.display()
            ));
        }
        Some(file)
    }
}
