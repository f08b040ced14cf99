//! The Ed25519 key that a player or a server authenticates with.

use std::io::{ErrorKind, Write};
use std::path::Path;
use std::sync::Arc;

use marquee_replication::Hash;
use marquee_world::UserId;
use ring::signature::Ed25519KeyPair;
use rustls::pki_types::PrivatePkcs8KeyDer;
use rustls::sign::CertifiedKey;

use crate::hashing::hash;

/// A key file holds these words, the format's version, and the key as PKCS #8 in hexadecimal.
const PREFIX: [&str; 2] = ["marquee", "key"];
const FORMAT: &str = "1";

#[derive(Clone, Debug)]
pub struct Key(pub(crate) Arc<CertifiedKey>);

impl Key {
    /// Generates a key that is never saved.
    pub fn temporary() -> Self {
        Self::from_pkcs8(generate()).expect("a new key is sound")
    }

    /// Loads a key, creating the file if there is none. A damaged file is an `InvalidData` error, and is
    /// never replaced, since that would change its owner's identity.
    pub fn load(file: &Path) -> std::io::Result<Self> {
        let shown = file.display();
        if !file.exists() {
            let text = format!(
                "{} {FORMAT}\n{}\n",
                PREFIX.join(" "),
                hex::encode(generate())
            );
            create(file, &text).map_err(|error| {
                std::io::Error::other(format!("cannot write the key {shown}: {error}"))
            })?;
        }

        let damaged = |cause: &str| {
            std::io::Error::new(ErrorKind::InvalidData, format!("the key {shown} {cause}"))
        };
        let words =
            read_words(file).map_err(|error| damaged(&format!("cannot be read: {error}")))?;
        let key = match words.iter().map(String::as_str).collect::<Vec<_>>()[..] {
            [first, second, FORMAT, key] if [first, second] == PREFIX => {
                hex::decode(key).ok().and_then(Self::from_pkcs8)
            }
            [first, second, format, ..] if [first, second] == PREFIX && format != FORMAT => {
                return Err(damaged("was written by a newer player; update this one"));
            }
            _ => None,
        };

        key.ok_or_else(|| {
            damaged("is corrupt; restore it from a backup, or delete it to get a new identity")
        })
    }

    pub fn user(&self) -> UserId {
        user_of(&hash(&self.0.cert[0]))
    }

    /// The public key's hash in hexadecimal, which clients pin.
    pub fn fingerprint(&self) -> String {
        hex::encode(hash(&self.0.cert[0]))
    }

    fn from_pkcs8(bytes: Vec<u8>) -> Option<Self> {
        let key =
            rustls::crypto::ring::sign::any_eddsa_type(&PrivatePkcs8KeyDer::from(bytes)).ok()?;
        let public = key.public_key()?.to_vec();

        Some(Self(Arc::new(CertifiedKey::new(vec![public.into()], key))))
    }
}

/// The user ID for a public key: the first 53 bits of its hash.
pub(crate) fn user_of(fingerprint: &Hash) -> UserId {
    UserId(
        fingerprint[..8]
            .iter()
            .fold(0, |id, &byte| id << 8 | u64::from(byte))
            >> 11,
    )
}

/// Reads a file's words in lower case, whatever byte order mark and line endings an editor has given it.
pub(crate) fn read_words(file: &Path) -> std::io::Result<Vec<String>> {
    let bytes = std::fs::read(file)?;

    Ok(encoding_rs::UTF_8
        .decode(&bytes)
        .0
        .split_whitespace()
        .map(str::to_lowercase)
        .collect())
}

/// Creates a file atomically, readable only by its owner. Never overwrites another process's file.
pub(crate) fn create(file: &Path, text: &str) -> std::io::Result<()> {
    let folder = file.parent().unwrap_or(file);
    std::fs::create_dir_all(folder)?;

    let mut temporary = tempfile::NamedTempFile::new_in(folder)?;
    temporary.write_all(text.as_bytes())?;
    temporary.as_file().sync_all()?;

    match temporary.persist_noclobber(file) {
        Err(failure) if failure.error.kind() != ErrorKind::AlreadyExists => Err(failure.error),
        _ => Ok(()),
    }
}

fn generate() -> Vec<u8> {
    Ed25519KeyPair::generate_pkcs8(&ring::rand::SystemRandom::new())
        .expect("the system has random numbers")
        .as_ref()
        .to_vec()
}
