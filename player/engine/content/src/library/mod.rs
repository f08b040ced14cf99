//! Loads a game's data files: its manifest, scenes, prefabs, styles, themes and translations.

mod document;
mod locales;
mod manifest;
mod nodes;
mod styles;

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use document::{Document, Item};
pub use manifest::Manifest;
use marquee_world::{
    AssetKind, Blueprint, GameError, Prefab, Property, StyleEdit, Theme, Translations, did_you_mean,
};
use nodes::Nodes;

use crate::{Files, GamePath, Problem};

/// How many problems are searched for an invisible cause, each of which reads its file again.
const MOST_EXPLAINED: usize = 20;

const MANIFEST: &str = "game.toml";
const STYLES: &str = "styles.ron";
const LOCALES: &str = "locales.csv";

/// A game's parsed data files. A file with a problem is left out, except for the manifest's valid keys.
#[derive(Default)]
pub struct Library {
    pub manifest: Manifest,
    pub problems: Vec<Problem>,
    /// Mistakes that do not stop a game from running, but should be fixed before it ships.
    pub warnings: Vec<Problem>,
    pub translations: Arc<Translations>,
    scenes: BTreeMap<String, Nodes>,
    /// Prefabs by name. `None` marks one that failed to load.
    prefabs: BTreeMap<String, Option<Nodes>>,
    styles: Theme,
    themes: BTreeMap<Arc<str>, Theme>,
    /// The scripts and assets referenced by each scene and prefab, including broken scenes and prefabs.
    references: Vec<(GamePath, usize, Property, Arc<str>)>,
    attached: BTreeSet<Arc<str>>,
}

impl Library {
    pub fn read(files: &Files) -> Self {
        let mut library = Self::default();

        for path in files.paths() {
            if path.as_str() == MANIFEST {
                library.read_manifest(files, path);
            } else if path.as_str() == LOCALES {
                library.read_locales(files, path);
            } else if path.as_str() == STYLES {
                library.styles = library
                    .read_ron(files, path, |_, document, item| {
                        styles::read(document, item, None)
                    })
                    .unwrap_or_default();
                library
                    .warnings
                    .extend(styles::ring_warnings(files, path, &library.styles));
            } else if let Some(name) = name_in("prefabs", path) {
                let _ = library.read_prefab(files, name, &mut Vec::new());
            } else {
                library.check_name(path);
            }
        }

        for path in files.paths() {
            if let Some(name) = name_in("scenes", path) {
                let scene = library.read_nodes(files, path, &mut Vec::new());
                library
                    .scenes
                    .extend(scene.map(|scene| (name.to_owned(), scene)));
            } else if let Some(name) = name_in("themes", path) {
                let theme = library.read_ron(files, path, |library, document, item| {
                    styles::read(document, item, Some(&library.styles))
                });
                library.warnings.extend(
                    theme
                        .iter()
                        .flat_map(|theme| styles::ring_warnings(files, path, theme)),
                );
                library
                    .themes
                    .extend(theme.map(|theme| (name.into(), theme)));
            }
        }

        for problem in library.problems.iter_mut().take(MOST_EXPLAINED) {
            if let Ok(source) = files.read_text(&problem.path) {
                *problem = problem.clone().naming_invisible(&source);
            }
        }
        library.problems.sort();
        library
    }

    /// Whether a change to this file can change a library.
    pub fn reads(path: &GamePath) -> bool {
        path.is_source() && path.role().is_none() && !path.as_str().ends_with(crate::path::LUAURC)
    }

    /// Whether the file is a scene or a prefab.
    pub fn holds_nodes(path: &GamePath) -> bool {
        name_in("scenes", path)
            .or(name_in("prefabs", path))
            .is_some()
    }

    /// Parses `source` as the unsaved text of `path`. Returns its top-level nodes, or its first problem.
    pub fn read_draft(
        &self,
        path: &GamePath,
        source: &str,
    ) -> Result<Vec<Arc<Blueprint>>, Problem> {
        let mut find_prefab = |name: &str| match self.prefabs.get(name) {
            None if let Some(built_in) = Prefab::built_in(name) => Ok(Nodes::of(built_in)),
            _ if name_in("prefabs", path) == Some(name) => {
                Err("a prefab cannot hold itself".to_owned())
            }
            Some(Some(nodes)) => Ok(nodes.clone()),
            _ => Err(self
                .prefab(name)
                .err()
                .map(|miss| miss.to_string())
                .unwrap_or_default()),
        };

        let (document, item) = Document::parse(path, source);
        let nodes = item.map(|item| nodes::read(&document, item, &mut find_prefab));
        (document.into_problems().into_iter().min()).map_or(Ok(nodes.unwrap_or_default().tops), Err)
    }

    /// A scene's name and top-level nodes. `name` may also be the file's path.
    pub fn scene<'a>(&self, name: &'a str) -> Result<(&'a str, &[Arc<Blueprint>]), GameError> {
        let name = name.strip_prefix("scenes/").unwrap_or(name);
        let name = name.strip_suffix(".ron").unwrap_or(name);

        match self.scenes.get(name) {
            Some(scene) => Ok((name, &scene.tops)),
            None => Err(self.explain_miss("scene", name, self.scenes.keys().map(String::as_str))),
        }
    }

    /// Looks up a prefab that the game defines, as opposed to a built-in one.
    pub fn prefab(&self, name: &str) -> Result<&Arc<Blueprint>, GameError> {
        match self.prefabs.get(name) {
            Some(Some(prefab)) => Ok(&prefab.tops[0]),
            _ => {
                let built_in = Prefab::BUILT_IN
                    .iter()
                    .map(|prefab| -> &str { prefab.name() });
                Err(self.explain_miss(
                    "prefab",
                    name,
                    built_in.chain(self.prefabs.keys().map(String::as_str)),
                ))
            }
        }
    }

    /// Whether the game has a file for a prefab of this name, even a broken one.
    pub fn has_prefab(&self, name: &str) -> bool {
        self.prefabs.contains_key(name)
    }

    /// The built-in prefab of this name, unless the game has one of its own that it yields to.
    pub fn built_in(&self, name: &str) -> Option<Prefab> {
        Prefab::built_in(name).filter(|prefab| !(prefab.yields_to_games() && self.has_prefab(name)))
    }

    /// Whether a scene or prefab attaches the script. An attached script does not also run on its own.
    pub fn is_attached(&self, script: &GamePath) -> bool {
        self.attached.contains(script.as_str())
    }

    /// The edits that turn the styles and themes of `old` into this library's.
    pub fn style_edits_from(&self, old: &Self) -> Vec<StyleEdit> {
        let define = |name, style: Option<&_>| match style {
            Some(style) => StyleEdit::Define(name, Box::new(Clone::clone(style))),
            None => StyleEdit::Remove(name),
        };
        let define_theme = |name, theme: Option<&Theme>| match theme {
            Some(theme) => StyleEdit::DefineTheme(name, theme.clone()),
            None => StyleEdit::RemoveTheme(name),
        };

        let styles = differences(&old.styles.styles, &self.styles.styles)
            .map(|(name, style)| define(name, style));
        styles
            .chain(
                differences(&old.themes, &self.themes)
                    .map(|(name, theme)| define_theme(name, theme)),
            )
            .collect()
    }

    /// Reports referenced files that do not exist. A game runs without them, but should not ship that way.
    pub fn missing_files(&self, files: &Files) -> Vec<Problem> {
        let (public, manifest) = (
            files.for_client(),
            GamePath::parse(MANIFEST).unwrap_or_default(),
        );

        let images = self.references.iter().filter(|(.., property, name)| {
            property.asset().is_some() && !matches!(&**name, "0" | "") && !Files::is_built_in(name)
        });
        let images = images.filter_map(|(path, line, property, name)| {
            let reader = if *property == Property::Map {
                files
            } else {
                &public
            };
            Some(Problem::new(path, *line, reader.locate(name).err()?))
        });
        let listed = self.manifest.references.iter();
        let listed = listed.filter_map(|(line, path)| {
            Some(Problem::new(
                &manifest,
                *line,
                files.find(path, &[""]).err()?,
            ))
        });

        self.missing_scripts(files)
            .into_iter()
            .chain(images)
            .chain(listed)
            .collect()
    }

    /// Reports referenced images that fail to decode. Slow: it decodes every one.
    pub fn broken_images(&self, files: &Files) -> Vec<Problem> {
        let manifest = GamePath::parse(MANIFEST).unwrap_or_default();
        let icon = self
            .manifest
            .references
            .iter()
            .filter(|(_, path)| self.manifest.icon.as_ref() == Some(path));
        let icon = icon.map(|(line, path)| (&manifest, *line, path.as_str()));

        let images = self
            .references
            .iter()
            .filter(|(.., property, _)| property.asset() == Some(AssetKind::Image));
        let mut seen = BTreeSet::new();

        let named = images
            .map(|(path, line, _, name)| (path, *line, &**name))
            .chain(icon)
            .filter(|&(.., name)| seen.insert(name));
        named
            .filter_map(|(path, line, name)| {
                Some(Problem::new(
                    path,
                    line,
                    crate::read_image(files.locate(name).ok()?, files).err()?,
                ))
            })
            .collect()
    }

    /// Reports referenced meshes that fail to load. Slow: it loads every one.
    pub fn broken_meshes(&self, files: &Files) -> Vec<Problem> {
        let mut seen = BTreeSet::new();
        let named = self.references.iter().filter(|(.., property, name)| {
            property.asset() == Some(AssetKind::Mesh) && seen.insert(name)
        });

        named
            .filter_map(|(path, line, _, name)| {
                let error = crate::read_mesh(&files.locate(name).ok()?, files, true).err()?;
                Some(Problem::new(path, *line, error))
            })
            .collect()
    }

    /// Reports the game's shaders that do not compile, and referenced maps that fail to load.
    pub fn broken_shaders_and_maps(&self, files: &Files) -> Vec<Problem> {
        let named = |kind| {
            self.references
                .iter()
                .filter(move |(.., property, _)| property.asset() == Some(kind))
        };

        // A game may have WGSL files that are not for this player, or are not meant to stand alone.
        let is_used = |path: &GamePath| {
            named(AssetKind::Shader).any(|(.., name)| **name == *path.as_str())
                || path.as_str().starts_with("shaders/")
                || files
                    .read_text(path)
                    .is_ok_and(|text| text.contains("shade("))
        };
        let shaders = files
            .paths()
            .filter(|path| path.asset_kind() == Some(AssetKind::Shader) && is_used(path));
        let maps = named(AssetKind::Map).filter_map(|(path, line, _, name)| {
            Some(Problem::new(
                path,
                *line,
                crate::read_level(&files.locate(name).ok()?, "", files, self).err()?,
            ))
        });

        shaders
            .filter_map(|path| crate::read_shader(path, files).err())
            .chain(maps)
            .collect()
    }

    pub fn missing_scripts(&self, files: &Files) -> Vec<Problem> {
        let scripts = self
            .references
            .iter()
            .filter(|(.., property, _)| *property == Property::Scripts);
        let miss = |name: &str| {
            GamePath::parse(name)
                .and_then(|script| files.find(&script, &[""]))
                .err()
        };

        scripts
            .filter_map(|(path, line, _, name)| Some(Problem::new(path, *line, miss(name)?)))
            .collect()
    }

    fn explain_miss<'a>(
        &self,
        kind: &str,
        name: &str,
        known: impl Iterator<Item = &'a str>,
    ) -> GameError {
        let path = format!("{kind}s/{name:.64}.ron");

        let message = match (
            self.problems
                .iter()
                .find(|problem| problem.path.as_str() == path),
            did_you_mean(name, known),
        ) {
            (Some(problem), _) => format!("{kind} {name} is broken: {problem}"),
            (None, hint) if hint.is_empty() => {
                format!("no {kind} {name:.64}; it would be the file {path}")
            }
            (None, hint) => format!("no {kind} {name}{hint}"),
        };
        GameError(message.into())
    }

    /// Reports a data file whose path has the wrong letter case, which would otherwise be silently ignored.
    fn check_name(&mut self, path: &GamePath) {
        let Ok(lowered) = GamePath::parse(&path.as_str().to_lowercase()) else {
            return;
        };
        let is_read = |path: &GamePath| {
            [MANIFEST, STYLES, LOCALES].contains(&path.as_str())
                || ["scenes", "prefabs", "themes"]
                    .iter()
                    .any(|folder| name_in(folder, path).is_some())
        };

        if is_read(&lowered)
            && (!is_read(path) || lowered.as_str() == "scenes/main.ron" && lowered != *path)
        {
            self.problems.push(Problem::new(
                path,
                1,
                format!("paths match case, so this is not read; name it {lowered}"),
            ));
        }
    }

    fn read_locales(&mut self, files: &Files, path: &GamePath) {
        let source = files
            .read_text(path)
            .map_err(|error| Problem::of(path, error));

        match source.and_then(|source| locales::read(path, &source)) {
            Ok((translations, warnings)) => {
                self.translations = Arc::new(translations);
                self.warnings.extend(warnings);
            }
            Err(problem) => self.problems.push(problem),
        }
    }

    fn read_manifest(&mut self, files: &Files, path: &GamePath) {
        match files.read_text(path) {
            Ok(source) => {
                let (manifest, problems) = manifest::read(path, &source);
                self.manifest = manifest;
                self.problems.extend(problems);
            }
            Err(error) => self.problems.push(Problem::of(path, error)),
        }
    }

    /// Parses a RON file with `read` and records its problems. Returns `None` if there are any.
    fn read_ron<T>(
        &mut self,
        files: &Files,
        path: &GamePath,
        read: impl for<'a> FnOnce(&mut Self, &Document<'a>, Item<'a>) -> T,
    ) -> Option<T> {
        let source = files
            .read_text(path)
            .map_err(|error| self.problems.push(Problem::of(path, error)))
            .ok()?;
        let may_be_blank = path.as_str() == STYLES || name_in("themes", path).is_some();
        let (document, item) = Document::parse(
            path,
            if may_be_blank && document::is_blank(&source) {
                "{}"
            } else {
                &source
            },
        );

        // After a syntax error, treat every quoted script path as attached, so that none starts on its own.
        let quoted = source.split('"').filter(|_| item.is_none());
        self.attached.extend(
            quoted
                .filter_map(|text| {
                    GamePath::parse(text)
                        .ok()
                        .filter(|path| path.role().is_some())
                })
                .map(|path| path.as_str().into()),
        );

        let result = item.map(|item| read(self, &document, item));

        let problems = document.into_problems();
        let is_good = problems.is_empty();
        self.problems.extend(problems);
        result.filter(|_| is_good)
    }

    /// Reads a scene or prefab file. `chain` is the stack of prefabs being read, for detecting cycles.
    fn read_nodes(
        &mut self,
        files: &Files,
        path: &GamePath,
        chain: &mut Vec<String>,
    ) -> Option<Nodes> {
        self.read_ron(files, path, |library, document, item| {
            let mut nodes = nodes::read(document, item, &mut |name| {
                library.read_prefab(files, name, chain)
            });

            for (line, property, name) in std::mem::take(&mut nodes.references) {
                library
                    .attached
                    .extend((property == Property::Scripts).then(|| name.clone()));
                library
                    .references
                    .push((document.path.clone(), line, property, name));
            }
            nodes
        })
    }

    fn read_prefab(
        &mut self,
        files: &Files,
        name: &str,
        chain: &mut Vec<String>,
    ) -> Result<Nodes, String> {
        if chain.iter().any(|other| other == name) {
            return Err(format!(
                "a prefab cannot hold itself: {} -> {name}",
                chain.join(" -> ")
            ));
        }
        if chain.len() == 32 {
            return Err("prefabs are limited to 32 inside one another".to_owned());
        }

        let Some(path) = files
            .paths()
            .find(|path| name_in("prefabs", path) == Some(name))
        else {
            if let Some(built_in) = Prefab::built_in(name) {
                return Ok(Nodes::of(built_in));
            }

            let built_in = Prefab::BUILT_IN
                .iter()
                .map(|prefab| -> &str { prefab.name() });
            let known = built_in.chain(files.paths().filter_map(|path| name_in("prefabs", path)));
            return Err(self.explain_miss("prefab", name, known).to_string());
        };

        if Prefab::built_in(name).is_some_and(|prefab| !prefab.yields_to_games()) {
            self.problems.push(Problem::new(
                path,
                1,
                format!("{name} is a built-in prefab; give this one another name"),
            ));
        } else if !self.prefabs.contains_key(name) {
            chain.push(name.to_owned());
            let nodes = self
                .read_nodes(files, path, chain)
                .map(|nodes| nodes.into_prefab(name.rsplit('/').next().unwrap_or(name)));
            chain.pop();
            self.prefabs.insert(name.to_owned(), nodes);
        }
        self.prefabs
            .get(name)
            .cloned()
            .flatten()
            .ok_or(format!("prefab {name} is broken; see {path}"))
    }
}

/// A data file's name within `folder`: `scenes/town/inn.ron` gives `town/inn`.
fn name_in<'a>(folder: &str, path: &'a GamePath) -> Option<&'a str> {
    path.as_str()
        .strip_prefix(folder)?
        .strip_prefix('/')?
        .strip_suffix(".ron")
}

/// Each key whose value differs, with its new value, or `None` if it was removed.
fn differences<'a, T: PartialEq>(
    old: &'a BTreeMap<Arc<str>, T>,
    new: &'a BTreeMap<Arc<str>, T>,
) -> impl Iterator<Item = (Arc<str>, Option<&'a T>)> {
    let names: BTreeSet<_> = old.keys().chain(new.keys()).collect();
    names
        .into_iter()
        .filter(|&name| old.get(name) != new.get(name))
        .map(|name| (name.clone(), new.get(name)))
}
