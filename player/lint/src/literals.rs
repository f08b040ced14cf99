//! Literal names of modules, prefabs, scenes, styles and assets that the game does not have.

use std::collections::{HashMap, HashSet};

use marquee_content::{Files, GamePath, Library, Role};
use marquee_world::{AssetKind, Prefab, Property, Side, World, did_you_mean};

use crate::outline::{Fact, Kind};

pub(crate) struct Names<'a> {
    files: &'a Files,
    client_files: Files,
    library: &'a Library,
    /// The built-in styles and those in files. None if scripts put styles' names together.
    styles: Option<Vec<String>>,
    /// How often each word occurs in any script, other than as a `Style`. Any of them may define a style.
    words: HashMap<&'a str, isize>,
    /// The prefabs that some script asks about, and so can do without.
    optional_prefabs: HashSet<&'a str>,
}

impl<'a> Names<'a> {
    pub(crate) fn new(
        files: &'a Files,
        library: &'a Library,
        facts: impl Iterator<Item = &'a Fact>,
    ) -> Self {
        let mut world = World::new(Side::Server);
        for edit in library.style_edits_from(&Library::default()) {
            let _ = world.edit_styles(edit);
        }

        let mut names = Self {
            files,
            client_files: files.for_client(),
            library,
            styles: Some(world.style_names().into_iter().map(str::to_owned).collect()),
            words: HashMap::new(),
            optional_prefabs: HashSet::new(),
        };
        for fact in facts {
            match fact.kind {
                Kind::Word => *names.words.entry(&fact.name).or_default() += 1,
                Kind::Field if is_style(fact) => *names.words.entry(&fact.text).or_default() -= 1,
                Kind::Call if function_of(fact) == "Prefabs.Exists" => {
                    names.optional_prefabs.insert(&fact.text);
                }
                Kind::OpenCall if function_of(fact) == "Styles.Define" => names.styles = None,
                _ => {}
            }
        }
        names
    }

    /// An error says why the literal in a fact leads nowhere.
    pub(crate) fn check(&self, path: &GamePath, fact: &Fact) -> Result<(), String> {
        let files = if path.role() == Some(Role::ClientScript) {
            &self.client_files
        } else {
            self.files
        };
        let text = &*fact.text;

        match (fact.kind, function_of(fact)) {
            (Kind::Call, "require") => check_module(files, text, path),
            (Kind::Call, "Instance.new" | "Prefabs.Spawn" | "local ui.prefab")
                if Prefab::built_in(text).is_none() && !self.optional_prefabs.contains(text) =>
            {
                explain(self.library.prefab(text))
            }
            (Kind::Call, "Scenes.Open") => explain(self.library.scene(text)),
            (Kind::Call, "Sound.Play" | "Assets.Read" | "Assets.Size" | "Assets.Preload") => {
                explain(files.locate(text))
            }
            (Kind::Call, "Assets.List") => {
                match GamePath::parse(text).map_err(|error| error.to_string())? {
                    folder if files.under(&folder).next().is_none() => {
                        Err(format!("there is no file in a folder {folder}"))
                    }
                    _ => Ok(()),
                }
            }
            (Kind::Field, _) if is_style(fact) => self.check_style(text),
            (Kind::Field, "Map")
                if GamePath::parse(text)
                    .is_ok_and(|map| map.asset_kind() == Some(AssetKind::Map)) =>
            {
                explain(
                    files
                        .locate(text)
                        .and_then(|map| marquee_content::read_level(&map, "", files, self.library)),
                )
            }
            (Kind::Field, "Map") => Ok(()),
            (Kind::Field, name) if names_asset(name, text) => {
                explain(self.client_files.locate(text))
            }
            _ => Ok(()),
        }
    }

    fn check_style(&self, name: &str) -> Result<(), String> {
        match &self.styles {
            Some(styles)
                if !name.is_empty()
                    && !styles.iter().any(|style| style == name)
                    && self.words.get(name) <= Some(&0) =>
            {
                Err(format!(
                    "no style {name:.64}{}",
                    did_you_mean(name, styles.iter().map(String::as_str))
                ))
            }
            _ => Ok(()),
        }
    }
}

fn check_module(files: &Files, request: &str, from: &GamePath) -> Result<(), String> {
    if let Some(outcome) = marquee_bindings::check_built_in(request) {
        return explain(outcome);
    }

    explain(files.find_module(request, from))
}

fn explain<T>(outcome: Result<T, impl ToString>) -> Result<(), String> {
    outcome.map(drop).map_err(|error| error.to_string())
}

fn function_of(fact: &Fact) -> &str {
    fact.name.strip_prefix("game.").unwrap_or(&fact.name)
}

fn is_style(fact: &Fact) -> bool {
    matches!(&*fact.name, "Style" | "Extends")
}

/// A script's own tables may have such fields too, so the text must also look like a path or an ID.
fn names_asset(property: &str, text: &str) -> bool {
    let looks_right = text.contains(['.', '/']) || text.parse::<u64>().is_ok_and(|id| id > 0);

    looks_right
        && !Files::is_built_in(text)
        && Property::named(property).is_some_and(|property| property.asset().is_some())
}
