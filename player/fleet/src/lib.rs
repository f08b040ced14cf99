//! What a server needs as one of many: the database that they share, its metrics, and Agones.
//! Each has a thread of its own, which starts only when it is first needed.

mod agones;
mod database;
mod metrics;

pub use agones::Agones;
pub use database::{Fault, Place, connect, copy};
pub use metrics::{Metrics, Sample};

fn runtime() -> std::io::Result<tokio::runtime::Runtime> {
    tokio::runtime::Builder::new_current_thread()
        .enable_all()
        .max_blocking_threads(2)
        .build()
}
