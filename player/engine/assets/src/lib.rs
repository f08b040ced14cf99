//! A game's images, meshes and shaders, by the names that properties give them.
//!
//! Each is loaded by a job when it is first asked for, so that no frame has to wait for it.

mod built_in;
mod images;
mod jobs;
mod meshes;
mod shaders;
mod sheets;

pub use built_in::{built_in_size, cap_name};
pub use images::{Detail, Images, Picture, is_blank};
pub use jobs::{DeferredJobs, Job, JobQueue, JobRunner, Jobs};
pub use marquee_content::Shader;
pub use meshes::Meshes;
pub use shaders::Shaders;
pub use sheets::Sheets;

/// The state of an asset that has been asked for.
pub enum Found<T> {
    Ready(T),
    Loading,
    /// There is no such file, or it is broken.
    Missing,
}
