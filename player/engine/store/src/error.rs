//! What can go wrong with a store, and what to do about it.

use std::path::PathBuf;

#[derive(Debug, thiserror::Error)]
#[error("the store {} {fault}", file.display())]
pub struct StoreError {
    pub(crate) file: PathBuf,
    pub(crate) fault: Fault,
}

#[cfg_attr(
    target_family = "wasm",
    expect(dead_code, reason = "most are a file's")
)]
#[derive(Debug, thiserror::Error)]
pub(crate) enum Fault {
    #[error("is in use by another process; close that, or give this one its own --data folder")]
    InUse,
    #[error(
        "is corrupt ({0}), and has been left as it is; restore it from a backup, or move it away to start afresh"
    )]
    Corrupt(String),
    #[error("was written by a newer player; update this one")]
    TooNew,
    #[error("cannot be written, because it or its disk is full")]
    Full,
    #[error("has 256 MiB of writes that are not yet saved, which is the limit")]
    TooMuchUnsaved,
    #[error("cannot be used ({0}); check its disk's free space and its permissions")]
    Other(String),
}
