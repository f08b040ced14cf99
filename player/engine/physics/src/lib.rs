//! Collisions, loose parts, joints and walking characters.
//!
//! Each side keeps a [`CollisionWorld`], which answers rays and lets a character walk. Only the server
//! runs a [`Simulation`]. It writes its results to the world, from where they replicate. A client
//! simulates only the [`LooseParts`] that it owns.

mod colliders;
mod collision_world;
mod contacts;
mod convert;
mod cropping;
mod dynamics;

mod impulses;
mod limbs;
mod loose_parts;
mod player_slots;
mod probe;
mod scaled_mesh;
mod seams;
mod shape_cache;
mod shapes;
mod simulation;
mod walk;

pub use colliders::{Collider, Colliders, Hit};
pub use collision_world::CollisionWorld;

pub use impulses::Impulse;
pub use limbs::limb_hit;
pub use loose_parts::LooseParts;
pub use probe::{Probe, ProbeHit};
pub use simulation::Simulation;
pub use walk::limit;
