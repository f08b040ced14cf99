//! Collisions, loose parts and walking characters.
//!
//! Each side keeps a [`CollisionWorld`], which answers rays and lets a character walk. Only the server
//! runs a [`Simulation`]. It writes its results to the world, from where they replicate.

mod colliders;
mod collision_world;
mod contacts;
mod convert;
mod cropping;
mod dynamics;
mod player_slots;
mod shape_cache;
mod shapes;
mod simulation;
mod walk;

pub use colliders::{Collider, Colliders, Hit};
pub use collision_world::CollisionWorld;
pub use simulation::Simulation;
