//! The Ed25519 key that a player or a server authenticates with.

use std::io::{ErrorKind, Write};
use std::path::Path;
use std::sync::Arc;

use marquee_replication::Hash;
use marquee_world::UserId;
use ring::signature::{ED25519, Ed25519KeyPair, KeyPair, UnparsedPublicKey};

use crate::hashing::hash;

/// A key file holds these words, the format's version, and the key as PKCS #8 in hexadecimal.
const PREFIX: [&str; 2] = ["marquee", "key"];
const FORMAT: &str = "1";

/// What RFC 8410 puts before an Ed25519 key's 32 bytes: the secret ones in PKCS #8, and the public ones in X.509.
const BEFORE_SECRET: &[u8] = b"\x30\x2e\x02\x01\x00\x30\x05\x06\x03\x2b\x65\x70\x04\x22\x04\x20";
const BEFORE_PUBLIC: &[u8] = b"\x30\x2a\x30\x05\x06\x03\x2b\x65\x70\x03\x21\x00";
const KEY_BYTES: usize = 32;

#[derive(Clone)]
pub struct Key {
    pkcs8: Arc<[u8]>,
    pair: Arc<Ed25519KeyPair>,
}

impl Key {
    /// Generates a key that is never saved.
    pub fn temporary() -> Self {
        Self::from_pkcs8(generate()).expect("a new key is sound")
    }

    /// What the file of a new key holds.
    pub fn new_file_text() -> String {
        format!(
            "{} {FORMAT}\n{}\n",
            PREFIX.join(" "),
            hex::encode(generate())
        )
    }

    /// Loads a key, creating the file if there is none. A damaged file is an `InvalidData` error, and is
    /// never replaced, since that would change its owner's identity.
    pub fn load(file: &Path) -> std::io::Result<Self> {
        let shown = file.display();
        if !file.exists() {
            create(file, &Self::new_file_text()).map_err(|error| {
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
        user_of(&hash(&self.certificate()))
    }

    /// The public key's hash in hexadecimal, which clients pin.
    pub fn fingerprint(&self) -> String {
        hex::encode(hash(&self.certificate()))
    }

    pub fn pkcs8(&self) -> &[u8] {
        &self.pkcs8
    }

    /// The public key, as TLS shows it.
    pub fn certificate(&self) -> Vec<u8> {
        [BEFORE_PUBLIC, self.pair.public_key().as_ref()].concat()
    }

    /// The public key, and then its signature of `statement`.
    pub(crate) fn prove(&self, statement: &[u8]) -> Vec<u8> {
        [
            self.pair.public_key().as_ref(),
            self.pair.sign(statement).as_ref(),
        ]
        .concat()
    }

    /// The fingerprint of the key that made a proof, if the proof is true.
    pub(crate) fn check_proof(proof: &[u8], statement: &[u8]) -> Option<Hash> {
        let (public, signature) = proof.split_at_checked(KEY_BYTES)?;

        UnparsedPublicKey::new(&ED25519, public)
            .verify(statement, signature)
            .ok()?;
        Some(hash(&[BEFORE_PUBLIC, public].concat()))
    }

    fn from_pkcs8(bytes: Vec<u8>) -> Option<Self> {
        Some(Self {
            pair: Arc::new(Ed25519KeyPair::from_pkcs8_maybe_unchecked(&bytes).ok()?),
            pkcs8: bytes.into(),
        })
    }
}

/// The user ID for a public key: the first 53 bits of its hash.
pub fn user_of(fingerprint: &Hash) -> UserId {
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

/// ring has no random numbers in a page, so it cannot make the key itself.
fn generate() -> Vec<u8> {
    let mut secret = [0; KEY_BYTES];

    getrandom::getrandom(&mut secret).expect("the system has random numbers");
    [BEFORE_SECRET, &secret].concat()
}
