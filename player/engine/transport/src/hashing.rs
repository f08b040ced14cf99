//! SHA-256, which names files and identifies keys.

use marquee_content::{ContentError, Files, GamePath};
use marquee_replication::{FileEntry, Hash, Listing};

pub fn hash(bytes: &[u8]) -> Hash {
    finish(ring::digest::digest(&ring::digest::SHA256, bytes))
}

pub(crate) fn finish(digest: ring::digest::Digest) -> Hash {
    digest.as_ref().try_into().expect("SHA-256 has 32 bytes")
}

/// Makes `listing` hold exactly `paths`. Only files that are new or among `changed` are read.
pub(crate) fn update_listing<'a>(
    listing: &mut Listing,
    files: &Files,
    paths: impl Iterator<Item = &'a GamePath>,
    changed: &[GamePath],
) -> Result<(), ContentError> {
    let entry = |path: &GamePath| match listing.files.get(path.as_str()) {
        Some(&known) if !changed.contains(path) => Ok(known),
        _ => files.read(path).map(|bytes| FileEntry {
            hash: hash(&bytes),
            size: bytes.len() as u64,
        }),
    };

    listing.files = paths
        .map(|path| Ok((path.to_string(), entry(path)?)))
        .collect::<Result<_, ContentError>>()?;
    Ok(())
}
