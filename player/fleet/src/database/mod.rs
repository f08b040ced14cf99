//! The shared store, in SQLite or PostgreSQL. Both are given the same SQL.

mod batch;
mod copy;
mod place;
mod postgres;
mod ranks;
mod schema;
mod sql;
mod sqlite;
#[cfg(test)]
mod tests;
mod tls;
mod worker;

pub use copy::copy;
pub use place::Place;
pub use sql::Fault;
pub use worker::connect;
