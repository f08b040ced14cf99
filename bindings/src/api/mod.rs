//! The API as data. `player types`, the manual's reference and the linter's list are written from it.
//! Properties, entity signals, prefabs and input names come from the engine's own tables.

mod declaration;
mod definitions;
mod library;
mod reference;
#[cfg(test)]
mod tests;

pub(crate) use declaration::{
    Binding, Class, Member, Service, declared, function, getter, property, signal,
};
pub use definitions::type_definitions;
pub use reference::{api_reference, property_reference};

use crate::services::SERVICES;

/// A global table or a type, with the members that every service gives it.
struct Group {
    name: &'static str,
    doc: &'static str,
    call: Option<&'static str>,
    members: Vec<&'static Member>,
}

impl From<&'static Class> for Group {
    fn from(class: &'static Class) -> Self {
        Self {
            name: class.name,
            doc: class.doc,
            call: None,
            members: class.members.iter().collect(),
        }
    }
}

/// The globals whose members can change. Luau would otherwise read `game.Time` once, as a script loads.
pub(crate) fn mutable_globals() -> impl Iterator<Item = &'static str> {
    let services = SERVICES
        .iter()
        .filter(|service| service.members.iter().any(Member::may_change));
    let lone = library::GLOBALS.iter().filter(|global| global.may_change());

    services
        .map(|service| service.name)
        .chain(lone.map(|global| global.name))
}

/// The globals of Luau's own that scripts have.
#[rustfmt::skip]
pub const STANDARD_GLOBALS: [&str; 35] = [
    "_G", "_VERSION", "assert", "error", "gcinfo", "getmetatable", "ipairs", "newproxy", "next", "pairs", "pcall", "print",
    "rawequal", "rawget", "rawlen", "rawset", "require", "select", "setmetatable", "tonumber", "tostring",
    "type", "typeof", "unpack", "xpcall",
    "bit32", "buffer", "coroutine", "debug", "math", "os", "string", "table", "utf8", "vector",
];

/// The globals that the engine adds to Luau's.
pub fn global_names() -> impl Iterator<Item = &'static str> {
    (library::GLOBALS.iter().map(|global| global.name))
        .chain(global_tables().map(|table| table.name))
}

pub(crate) fn entity_methods() -> impl Iterator<Item = &'static Member> {
    let added = SERVICES.iter().flat_map(|service| service.entity_methods);
    crate::entity::METHODS.iter().chain(added)
}

fn global_tables() -> impl Iterator<Item = Group> {
    let services = SERVICES.iter().map(|service| Group {
        name: service.name,
        doc: service.doc,
        call: service.call,
        members: service.members.iter().collect(),
    });

    services.chain(library::TABLES.iter().map(Group::from))
}

/// The API's types, each after those that it refers to.
fn classes() -> impl Iterator<Item = Group> {
    let entity = Group {
        name: "Entity",
        doc: "An entity's methods. It also has properties and signals.",
        call: None,
        members: entity_methods().collect(),
    };
    let of_services = SERVICES.iter().flat_map(|service| service.classes);

    (library::CLASSES.iter().map(Group::from))
        .chain([entity])
        .chain(of_services.map(Group::from))
}
