//! Finding the file that a `require` names: by a relative path, or by an alias in a `.luaurc`.

use std::collections::BTreeMap;

use marquee_world::did_you_mean;

use crate::path::LUAURC;
use crate::{ContentError, Files, GamePath, Problem, Role};

const ENDINGS: [&str; 5] = [".lua", ".luau", "/init.lua", "/init.luau", ""];
/// An alias may name another. A chain longer than this is taken for a cycle.
const LONGEST_ALIAS_CHAIN: usize = 16;

#[derive(serde::Deserialize)]
struct Luaurc {
    #[serde(default)]
    aliases: BTreeMap<String, String>,
}

#[derive(Debug, thiserror::Error)]
pub enum RequireError {
    #[error(transparent)]
    File(#[from] ContentError),
    #[error(transparent)]
    Luaurc(#[from] Problem),
    #[error("require takes a path from the calling file, such as \"./{0:.64}\"")]
    NotRelative(String),
    #[error("no built-in module @{0:.64}, and no such alias in a .luaurc{1}")]
    UnknownAlias(String, String),
    #[error("the alias in {0:.64} leads back to itself")]
    AliasCycle(String),
    #[error("{0} runs by itself; only a module, such as a plain .lua file, can be required")]
    Script(GamePath),
    #[error("{0} is not a Luau, JSON, TOML or CSV file; Assets.Read gives any file as a string")]
    NotLuau(GamePath),
}

impl Files {
    /// The module or data file that `require(request)` names in the file `from`.
    pub fn find_module(&self, request: &str, from: &GamePath) -> Result<GamePath, RequireError> {
        let found = if let Some(rest) = request.strip_prefix("@self/") {
            self.find_luau(from.sibling(rest)?)?
        } else if request.starts_with('@') {
            self.find_luau(self.follow_aliases(request, from)?)?
        } else {
            self.find_relative(request, from)?
        };

        match found.role() {
            Some(Role::Module) => Ok(found),
            Some(_) => Err(RequireError::Script(found)),
            None if crate::DataFormat::of(&found).is_some() => Ok(found),
            None => Err(RequireError::NotLuau(found)),
        }
    }

    fn find_relative(&self, request: &str, from: &GamePath) -> Result<GamePath, RequireError> {
        let path = from.sibling(request)?;
        if !request.starts_with("./") && !request.starts_with("../") {
            return Err(RequireError::NotRelative(request.to_owned()));
        }

        // In Luau an init file stands for its folder, so its paths start one level up.
        let beside_folder = || self.find_luau(from.sibling(&format!("../{request}"))?);
        Ok(self.find_luau(path).or_else(|miss| match from.is_init() {
            true => beside_folder().or(Err(miss)),
            false => Err(miss),
        })?)
    }

    fn find_luau(&self, path: GamePath) -> Result<GamePath, ContentError> {
        match path.role() {
            Some(_) => self.find(&path, &[""]),
            None => self.find(&path, &ENDINGS),
        }
    }

    fn follow_aliases(&self, request: &str, from: &GamePath) -> Result<GamePath, RequireError> {
        let (mut path, mut base) = (request.to_owned(), from.clone());

        for _ in 0..LONGEST_ALIAS_CHAIN {
            let Some(aliased) = path.strip_prefix('@') else {
                return Ok(base.sibling(&path)?);
            };
            let (alias, rest) = aliased.split_once('/').unwrap_or((aliased, ""));

            let target;
            (base, target) = self.find_alias(alias, &base)?;
            path = format!("{target}/{rest}");
        }
        Err(RequireError::AliasCycle(request.to_owned()))
    }

    /// The nearest `.luaurc` that has the alias, in any letter case, and the path that it gives.
    fn find_alias(&self, alias: &str, from: &GamePath) -> Result<(GamePath, String), RequireError> {
        let above = |file: &GamePath| file.sibling(&format!("../{LUAURC}")).ok();
        let mut known = Vec::new();

        for file in std::iter::successors(from.sibling(LUAURC).ok(), above) {
            for (name, target) in self.read_aliases(&file)? {
                if name.trim_start_matches('@').eq_ignore_ascii_case(alias) {
                    return Ok((file, target.replace('\\', "/")));
                }
                known.push(name);
            }
        }

        let known = known.iter().map(String::as_str).chain(["std"]);
        Err(RequireError::UnknownAlias(
            alias.to_owned(),
            did_you_mean(alias, known),
        ))
    }

    fn read_aliases(&self, file: &GamePath) -> Result<BTreeMap<String, String>, Problem> {
        let source = match self.contains(file) {
            true => self
                .read_text(file)
                .map_err(|error| Problem::of(file, error))?,
            false => String::new(),
        };
        if source.trim().is_empty() {
            return Ok(BTreeMap::new());
        }

        // Like Luau's own reader, this one allows comments and trailing commas.
        serde_json_lenient::from_str::<Luaurc>(&source)
            .map(|luaurc| luaurc.aliases)
            .map_err(|error| Problem::new(file, error.line(), error).naming_invisible(&source))
    }
}
