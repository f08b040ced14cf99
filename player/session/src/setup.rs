//! What a client starts with: its window, its speaker and the player's settings.

use marquee_ui::Viewport;
use marquee_world::{Language, Translations};

#[derive(Clone, Debug)]
pub struct Setup {
    pub viewport: Viewport,
    pub is_audible: bool,
    pub is_fullscreen: bool,
    pub ui_scale: f32,
    /// From 0 to 1.
    pub volume: f32,
    /// One that has been asked for, whether or not the game has it.
    pub language: Option<Language>,
    /// Those that the system says its user reads, best first.
    pub system_languages: Vec<Language>,
}

impl From<Viewport> for Setup {
    fn from(viewport: Viewport) -> Self {
        Self {
            viewport,
            is_audible: false,
            is_fullscreen: false,
            ui_scale: 1.0,
            volume: 1.0,
            language: None,
            system_languages: vec![Language::default()],
        }
    }
}

impl Setup {
    pub(crate) fn first_language(&self, table: &Translations) -> Language {
        self.language
            .clone()
            .unwrap_or_else(|| table.best_for(&self.system_languages))
    }
}
