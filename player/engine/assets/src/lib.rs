//! A game's images and meshes, by the names that properties give them.
//!
//! Each is loaded by a job when it is first asked for, so that no frame has to wait for it.

mod images;
mod jobs;
mod meshes;

pub use images::{Detail, Images, Picture};
pub use jobs::{DeferredJobs, Job, JobQueue, JobRunner, Jobs};
pub use meshes::Meshes;

/// The state of an asset that has been asked for.
pub enum Found<T> {
    Ready(T),
    Loading,
    /// There is no such file, or it is broken.
    Missing,
}
