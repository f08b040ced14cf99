//! The files that a server offers its clients, each identified by its content hash.

use std::collections::BTreeMap;

use marquee_content::{ContentError, GamePath, check_totals};
use marquee_world::GameError;
use serde::{Deserialize, Serialize};

use crate::message::{Encoded, ToClient, decode, encode};

/// SHA-256.
pub type Hash = [u8; 32];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FileEntry {
    pub hash: Hash,
    pub size: u64,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Listing {
    /// The game's name.
    pub name: String,
    pub id: String,
    pub files: BTreeMap<String, FileEntry>,
}

impl Listing {
    /// The message that offers these files to a client.
    pub fn to_message(&self) -> Encoded {
        encode(&ToClient::Files(self.clone()))
    }

    /// Decodes a listing message. Any other kind of message gives `None`, without being decoded.
    pub fn from_message(bytes: &[u8]) -> Option<Self> {
        #[derive(Deserialize)]
        enum FirstVariant {
            Files(Listing),
        }

        decode(bytes)
            .ok()
            .map(|FirstVariant::Files(listing)| listing)
    }

    /// Validates a listing from a server: its file count, total size and paths.
    pub fn check(&self) -> Result<(), GameError> {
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
