//! Collisions, loose parts and walking characters.
//!
//! Each side keeps a [`Space`], which answers rays and lets a character walk. Only the server runs a
//! [`Simulation`], and it writes what it works out to the world, from where that replicates.

mod contacts;
mod convert;
mod cropping;
mod dynamics;
mod forms;
mod meshes;
mod player_slots;
mod simulation;
mod solids;
mod space;
mod walk;

pub use meshes::Meshes;
pub use simulation::Simulation;
pub use solids::{Hit, Solid, Solids};
pub use space::Space;
