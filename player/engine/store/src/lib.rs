//! Plain data by key, in an SQLite file or a browser's storage. Writes gather in memory, and are committed together.

#[cfg(not(target_family = "wasm"))]
mod database;
mod error;
#[cfg_attr(
    not(target_family = "wasm"),
    allow(dead_code, reason = "only a page opens one")
)]
pub mod mirror;
pub mod shared;
mod store;
mod value;

#[cfg(not(target_family = "wasm"))]
pub use database::{Lock, snapshot};
pub use error::StoreError;
pub use store::Store;
pub use value::{decode, encode};
