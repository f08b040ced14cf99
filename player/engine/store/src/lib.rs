//! Plain data by key, in an SQLite file. Writes gather in memory, and are committed together.

mod database;
mod error;
mod store;

pub use error::StoreError;
pub use store::Store;
