//! A game's images and meshes, by the names that properties give them.
//!
//! Each is loaded by a job when it is first asked for, so that no frame has to wait for it.

mod built_in;
mod images;
mod jobs;
mod meshes;

pub use built_in::{built_in_size, cap_name};
pub use images::{Detail, Images, Picture, is_blank};
pub use jobs::{DeferredJobs, Job, JobQueue, JobRunner, Jobs};
pub use meshes::Meshes;

/// The state of an asset that has been asked for.
pub enum Found<T> {
    Ready(T),
    Loading,
    /// There is no such file, or it is broken.
    Missing,
}
