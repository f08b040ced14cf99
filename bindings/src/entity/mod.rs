//! Entities, as scripts see them.

mod attributes;
mod handles;
mod methods;
mod properties;
mod signals;
mod text_effects;
mod values;

pub(crate) use properties::{sheet_size_from_manifest, take_property};

pub(crate) use handles::{Handles, user_of};
pub(crate) use methods::{
    METHODS, destroy, hint_if_misplaced, instantiate, load_maps, load_maps_and_log,
};
pub(crate) use signals::{Polled, fire_events, poll_computed};
pub(crate) use values::{give_value, take_strings, take_value};

use crate::raw::{Attributes, Stack};
use crate::runtime::{Natives, register_type};

pub(crate) const NATIVES: [Natives; 3] = [methods::NATIVES, signals::NATIVES, attributes::NATIVES];

pub(crate) fn register(stack: &mut Stack) {
    properties::register(stack);
    register_type::<Attributes>(stack, attributes::METAMETHODS);
}
