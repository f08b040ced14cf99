//! Translation: a game's table of texts, and the language that one side shows them in.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::fmt;
use std::sync::Arc;

use icu_locale::{
    LanguageIdentifier, LocaleCanonicalizer, LocaleDirectionality, LocaleExpander, LocaleFallbacker,
};

use crate::components::UITextSource;
use crate::{
    Aspects, Component, Entity, Event, GameError, Invalidates, LayoutDirection, Side, World, bail,
};

/// A language tag in canonical case, such as `pt-BR` or `zh-Hant`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Language(Arc<str>);

// `Eq` lets two `Arc`s of one table compare by address, which the shell relies on every frame.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Translations {
    pub languages: Vec<Language>,
    /// For each key, a text in each language. An empty text is a missing translation.
    pub texts: HashMap<Arc<str>, Vec<Arc<str>>>,
}

#[derive(Default)]
pub(crate) struct Locale {
    table: Arc<Translations>,
    language: Language,
    /// The table's columns for the language and its fallbacks, best first.
    columns: Vec<usize>,
    pub is_right_to_left: bool,
}

impl Language {
    /// Parses a tag in any letter case, or a Unix locale such as `pt_BR.UTF-8`.
    pub fn parse(text: &str) -> Result<Self, GameError> {
        let tag = text
            .split(['.', '@'])
            .next()
            .unwrap_or_default()
            .trim()
            .to_ascii_lowercase();
        let mut parts: Vec<_> = tag.split(['-', '_']).map(str::to_owned).collect();

        let is_plain = |part: &String| {
            (1..=8).contains(&part.len()) && part.bytes().all(|byte| byte.is_ascii_alphanumeric())
        };
        let is_language = (2..=3).contains(&parts[0].len())
            && parts[0].bytes().all(|byte| byte.is_ascii_alphabetic());
        if !is_language || tag.len() > 35 || !parts.iter().all(is_plain) {
            bail!("\"{text:.40}\" is not a language tag, such as en or pt-BR");
        }

        for part in &mut parts[1..] {
            match part.len() {
                2 => part.make_ascii_uppercase(),
                4 => part[..1].make_ascii_uppercase(),
                _ => {}
            }
        }
        Ok(Self(parts.join("-").into()))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// The tag, then each shorter one: `pt-BR`, then `pt`.
    fn prefixes(&self) -> impl Iterator<Item = &str> {
        std::iter::successors(Some(self.as_str()), |tag| Some(tag.rsplit_once('-')?.0))
    }

    fn identifier(&self) -> LanguageIdentifier {
        let parsed = self.prefixes().find_map(|tag| tag.parse().ok());
        let mut locale = parsed.unwrap_or(icu_locale::Locale::UNKNOWN);

        // Some systems still give a retired code, such as iw for he.
        LocaleCanonicalizer::new_common().canonicalize(&mut locale);
        locale.id
    }

    /// The language with the script and region that CLDR finds likeliest: `zh-HK` is `zh-Hant-HK`.
    fn likeliest(&self) -> LanguageIdentifier {
        let mut identifier = self.identifier();
        LocaleExpander::new_common().maximize(&mut identifier);
        identifier
    }

    /// The tag's ancestors in CLDR, nearest first: `es-MX`, `es-419`, `es`.
    fn ancestors(&self) -> Vec<String> {
        let fallbacker = LocaleFallbacker::new().for_config(Default::default());
        let (mut chain, mut tags) = (
            fallbacker.fallback_for(self.identifier().into()),
            Vec::new(),
        );

        while !chain.get().is_unknown() {
            tags.push(chain.get().to_string());
            chain.step();
        }
        tags
    }

    fn base(&self) -> &str {
        self.0.split('-').next().unwrap_or_default()
    }
}

impl Default for Language {
    fn default() -> Self {
        Self("en".into())
    }
}

impl fmt::Display for Language {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl Translations {
    /// The table's best match for the `preferred` languages, or else its first language.
    pub fn best_for(&self, preferred: &[Language]) -> Language {
        let serves = |wanted: &Language| {
            let nearest = self
                .columns_for(wanted)
                .first()
                .map(|&column| &self.languages[column]);
            nearest.or_else(|| {
                self.languages
                    .iter()
                    .find(|other| other.base() == wanted.base())
            })
        };

        preferred
            .iter()
            .find_map(serves)
            .or(self.languages.first())
            .or(preferred.first())
            .cloned()
            .unwrap_or_default()
    }

    /// Whether the table has a column for the language or one of its fallbacks.
    pub fn serves(&self, language: &Language) -> bool {
        !self.columns_for(language).is_empty()
    }

    /// The columns to look a text up in, best first.
    fn columns_for(&self, language: &Language) -> Vec<usize> {
        let wanted = language.likeliest();
        let named = |tag: &str| {
            self.languages
                .iter()
                .position(|other| other.as_str() == tag)
        };
        let in_script: Vec<_> = (0..self.languages.len())
            .filter(|&column| {
                let offered = self.languages[column].likeliest();
                (offered.language, offered.script) == (wanted.language, wanted.script)
            })
            .collect();

        let (ancestors, script) = (language.ancestors(), wanted.script);
        let with_script = script.map(|script| format!("{}-{script}", language.base()));
        let regional = language
            .prefixes()
            .filter(|tag| *tag == language.as_str() || tag.contains('-'));
        let mut columns: Vec<_> = regional
            .filter_map(named)
            .filter(|column| in_script.contains(column))
            .chain(
                ancestors
                    .iter()
                    .filter(|tag| *tag != language.base())
                    .chain(&with_script)
                    .filter_map(|tag| named(tag)),
            )
            .chain(named(language.base()).filter(|column| in_script.contains(column)))
            .collect();

        // With no column of its own, a language reads another region's in its script, if need be.
        if columns.is_empty() {
            let usual = Language(with_script.unwrap_or_default().into())
                .likeliest()
                .region;
            let distance = |&&column: &&usize| {
                let offered = &self.languages[column];
                let shared = offered
                    .ancestors()
                    .iter()
                    .filter(|tag| ancestors.contains(tag))
                    .count();
                let region = offered.likeliest().region;
                (region != wanted.region, Reverse(shared), region != usual)
            };
            columns.extend(in_script.iter().min_by_key(distance));
        }
        columns.extend(language.prefixes().filter_map(named));
        columns
    }
}

impl World {
    pub fn language(&self) -> &Language {
        &self.locale.language
    }

    pub fn translations(&self) -> &Arc<Translations> {
        &self.locale.table
    }

    /// Sets the translations and language. Only dropdowns, and labels whose text changes, are marked dirty.
    pub fn set_locale(&mut self, table: Arc<Translations>, language: Language) {
        if language == self.locale.language && table == self.locale.table {
            return;
        }

        let labels = self
            .holders(Component::UITextSource)
            .filter(|_| self.side() == Side::Client);
        let before: Vec<_> = labels
            .map(|entity| (entity, self.display_text(entity)))
            .collect();
        let is_right_to_left =
            LocaleDirectionality::new_common().is_right_to_left(&language.identifier());
        if is_right_to_left != self.locale.is_right_to_left {
            let all = self.nodes.iter().flatten().map(|node| node.entity);
            let turned: Vec<_> = all
                .filter(|&node| self.direction(node) == LayoutDirection::Locale)
                .collect();
            turned
                .into_iter()
                .for_each(|node| self.note_mirroring(node));
        }

        self.locale = Locale {
            is_right_to_left,
            columns: table.columns_for(&language),
            table,
            language,
        };

        for (entity, text) in before {
            if text != self.display_text(entity)
                || self.components(entity).contains(Component::UIDropdown)
            {
                self.record_change(entity, Aspects::empty(), Invalidates::TEXT);
            }
        }
        self.broadcast(Event::LocaleChanged);
    }

    /// Looks up `key`. `None` if the key is unknown, or has no text in this language or its fallbacks.
    pub fn translate(&self, key: &str) -> Option<&Arc<str>> {
        self.look_up(key).map(|(text, _)| text)
    }

    /// The key's text with its plurals and other choices made, by the rules of the language that the text is in.
    pub fn translate_choosing(
        &self,
        key: &str,
        value_of: &dyn Fn(&str) -> Option<String>,
    ) -> Result<String, GameError> {
        let (text, language) = self
            .look_up(key)
            .map_or((key, self.language()), |(text, language)| (text, language));
        crate::message::choose(text, &language.identifier(), value_of)
    }

    fn look_up(&self, key: &str) -> Option<(&Arc<str>, &Language)> {
        let Locale { table, columns, .. } = &self.locale;
        let texts = table.texts.get(key)?;

        columns
            .iter()
            .filter_map(|&column| texts.get(column).zip(table.languages.get(column)))
            .find(|(text, _)| !text.is_empty())
    }

    /// Translates one of an entity's texts. Returns it unchanged if it has no translation or
    /// `NoTranslate` is set.
    pub fn translate_for(&self, entity: Entity, text: &Arc<str>) -> Arc<str> {
        let is_literal = || {
            self.component::<UITextSource>(entity)
                .is_some_and(|component| component.no_translate)
        };

        self.translate(text)
            .filter(|_| !is_literal())
            .unwrap_or(text)
            .clone()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn languages(tags: &str) -> Vec<Language> {
        tags.split_whitespace()
            .map(|tag| Language::parse(tag).unwrap())
            .collect()
    }

    /// The expected tags follow CLDR's likely subtags and parent locales.
    #[test]
    fn a_language_finds_the_column_in_its_script() {
        let table = Translations {
            languages: languages(
                "en zh-CN zh-TW sr sr-Latn es es-419 no he fr-CA fr-FR pt-BR pt-PT",
            ),
            ..Translations::default()
        };

        for (preferred, expected) in [
            ("zh_HK.UTF-8", "zh-TW"),
            ("zh-Hant", "zh-TW"),
            ("zh-Hans-HK", "zh-CN"),
            ("zh", "zh-CN"),
            ("sr-ME", "sr-Latn"),
            ("sr-RS", "sr"),
            ("es-MX", "es-419"),
            ("es-ES", "es"),
            ("nb-NO", "no"),
            ("iw_IL", "he"),
            ("fr-BE", "fr-FR"),
            ("pt-AO", "pt-PT"),
        ] {
            assert_eq!(
                table.best_for(&languages(preferred)).as_str(),
                expected,
                "{preferred}"
            );
        }
    }

    #[test]
    fn a_player_starts_in_the_first_of_their_languages_that_the_game_has() {
        let table = Translations {
            languages: languages("EN pt-br zh zh_hant de"),
            ..Translations::default()
        };

        for (preferred, expected) in [
            ("de_AT.UTF-8", "de"),
            ("fr pt-PT de", "pt-BR"),
            ("zh-Hant-TW", "zh-Hant"),
            ("fr", "en"),
            ("", "en"),
        ] {
            assert_eq!(table.best_for(&languages(preferred)).as_str(), expected);
        }
    }
}
