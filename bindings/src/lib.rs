//! The Luau VM that one side of a game runs in, and everything that its scripts can reach.
//!
//! Rust functions give scripts the engine. What only moves between Luau functions, such as tasks,
//! signals and modules, is written in Luau, in `runtime/` and beside each service.

mod api;
mod arguments;
mod context;
mod data;
mod entity;
mod log;
mod modules;
mod raised;
#[allow(
    unsafe_code,
    reason = "the raw Luau API is four times as fast as the safe one"
)]
mod raw;
mod reload;
mod runtime;
mod scripts;
mod services;
mod shared;
mod shell;
mod standard;
mod testing;
mod values;

pub use api::{
    STANDARD_GLOBALS, api_reference, global_names, property_reference, type_definitions,
};

pub use log::{Level, Log};
pub use modules::find_syntax_error;
pub use raised::Raised;
pub use runtime::compile_runtime;
pub use scripts::{Program, Scripts};
pub use standard::check_built_in;

pub use testing::{CaseRequest, CaseState, NodeName};
