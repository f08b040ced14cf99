//! Where the shared store is.

use std::fmt::{self, Display};
use std::path::{Path, PathBuf};
use std::time::Instant;

use marquee_store::shared::FILE;

use super::postgres::{Postgres, Settings};
use super::sql::{Database, Fault};
use super::{schema, sqlite::Sqlite};

const VARIABLE: &str = "MARQUEE_SHARED_STORE";

pub struct Place(Kind);

enum Kind {
    /// A file that holds one game, whatever that is called.
    OwnFile(PathBuf),
    File(PathBuf),
    Postgres(Box<Settings>),
}

impl Place {
    /// The place that the environment names, if any. An error never quotes it, since it may hold a password.
    pub fn named() -> Result<Option<Self>, String> {
        let Some(value) = std::env::var_os(VARIABLE) else {
            return Ok(None);
        };
        let text = value
            .to_str()
            .ok_or_else(|| format!("{VARIABLE} is not UTF-8"))?;
        Self::parse(text.trim()).map_err(|cause| format!("{VARIABLE} {cause}"))
    }

    /// The place that the environment names, or else the default for these saves.
    pub fn for_saves(saves: &Path) -> Result<Self, String> {
        Ok(Self::named()?.unwrap_or_else(|| Self::own_file(saves.join(FILE))))
    }

    pub fn own_file(file: PathBuf) -> Self {
        Self(Kind::OwnFile(file))
    }

    pub fn parse(text: &str) -> Result<Option<Self>, String> {
        let scheme = text
            .split_once("://")
            .map(|(scheme, rest)| (scheme.to_ascii_lowercase(), rest));
        let may_hold_password = text.contains("password=")
            || text
                .split_once('@')
                .is_some_and(|(before, _)| before.rfind(':') > Some(1));

        Ok(match scheme {
            Some((scheme, rest)) if scheme == "postgres" || scheme == "postgresql" => {
                Some(Self(Kind::Postgres(Box::new(Settings::parse(rest)?))))
            }
            None if text.is_empty() => None,
            None if !may_hold_password => Some(Self(Kind::File(text.into()))),
            _ => {
                return Err(
                    "is neither a file nor a URL such as postgres://USER:PASSWORD@HOST/DATABASE"
                        .to_owned(),
                );
            }
        })
    }

    pub fn is_missing_file(&self) -> bool {
        matches!(&self.0, Kind::OwnFile(file) | Kind::File(file) if !file.exists())
    }

    /// What a game's rows are marked with here.
    pub(super) fn scope<'a>(&self, game: &'a str) -> &'a str {
        if matches!(self.0, Kind::OwnFile(_)) {
            ""
        } else {
            game
        }
    }

    pub(super) fn open(&self, deadline: Instant) -> Result<Box<dyn Database>, Fault> {
        let mut database: Box<dyn Database> = match &self.0 {
            Kind::OwnFile(file) | Kind::File(file) => Box::new(Sqlite::open(file, deadline)?),
            Kind::Postgres(settings) => Box::new(Postgres::open(settings, deadline)?),
        };
        schema::migrate(&mut *database).map(|()| database)
    }
}

impl Display for Place {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match &self.0 {
            Kind::OwnFile(file) | Kind::File(file) => {
                write!(formatter, "the shared store {}", file.display())
            }
            Kind::Postgres(_) => write!(formatter, "the shared store in PostgreSQL"),
        }
    }
}
