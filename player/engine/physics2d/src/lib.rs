//! The 2D world's physics, which each side runs for the sprites that it moves.
//!
//! `Move`, contacts and queries use exact sweeps of convex shapes. rapier simulates loose sprites and joints,
//! and is told only of the colliders that are near one.

mod broad_phase;
mod cast;
mod collider;
mod colliders;
mod contacts;
mod dynamics;

mod moving;
mod paths;
mod queries;
mod shape;
mod simulation;
mod slide;
mod tile_collider;

pub use queries::{Filter, RayHit};
pub use shape::Convex;
pub use simulation::{Physics2d, Steps};
