//! The files that a server offers its clients, each known by the hash of what it holds.

use std::collections::BTreeMap;

use marquee_content::{ContentError, Files, GamePath, check_totals};
use marquee_world::GameError;
use serde::{Deserialize, Serialize};

/// SHA-256.
pub(crate) type Hash = [u8; 32];

pub(crate) fn hash(bytes: &[u8]) -> Hash {
    finish(ring::digest::digest(&ring::digest::SHA256, bytes))
}

pub(crate) fn finish(digest: ring::digest::Digest) -> Hash {
    digest.as_ref().try_into().expect("SHA-256 has 32 bytes")
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Entry {
    pub hash: Hash,
    pub size: u64,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Listing {
    /// The game's.
    pub name: String,
    pub id: String,
    pub(crate) files: BTreeMap<String, Entry>,
}

impl Listing {
    /// Makes it list `paths`. Only those that are new or among `changed` are read.
    pub(crate) fn update<'a>(
        &mut self,
        files: &Files,
        paths: impl Iterator<Item = &'a GamePath>,
        changed: &[GamePath],
    ) -> Result<(), ContentError> {
        let entry = |path: &GamePath| match self
            .files
            .get(path.as_str())
            .filter(|_| !changed.contains(path))
        {
            Some(&known) => Ok(known),
            None => files.read(path).map(|bytes| Entry {
                hash: hash(&bytes),
                size: bytes.len() as u64,
            }),
        };

        self.files = paths
            .map(|path| Ok((path.to_string(), entry(path)?)))
            .collect::<Result<_, ContentError>>()?;
        Ok(())
    }

    /// Whether a server that keeps the rules could have sent it.
    pub(crate) fn check(&self) -> Result<(), GameError> {
        let to_error = |error: ContentError| GameError(error.to_string().into());
        let bytes = self
            .files
            .values()
            .fold(0, |sum: u64, entry| sum.saturating_add(entry.size));

        check_totals("the server's game".as_ref(), self.files.len(), bytes).map_err(to_error)?;
        self.files
            .keys()
            .try_for_each(|path| GamePath::parse(path).map(drop).map_err(to_error))
    }
}
