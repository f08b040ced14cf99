//! The API as a definitions file for luau-lsp.

use marquee_input::Button;
use marquee_world::{Component, Property, Signal, Type};

use super::library::GLOBALS;
use super::{Group, Member, classes, global_tables};
use crate::services::SERVICES;

const HEADER: &str = "-- Marquee's API, for luau-lsp. `player types` prints this file.\n";

const TEXT_SPAN: &str = "export type TextSpan = {
\tlen: number, color: any, bold: boolean?, italic: boolean?, underline: boolean?, size: number?, link: string?, image: string?,
}
";

const VECTOR_EXTRAS: &str = "\tx: number\n\ty: number\n\tz: number\n";

/// Luau's `vector` type is declared again, with the engine's members, and so its library must be too.
const VECTOR_LIBRARY: &str = "export type Vector = vector
declare vector: {
\tcreate: (x: number, y: number, z: number?) -> vector,
\tmagnitude: (vector) -> number,
\tnormalize: (vector) -> vector,
\tcross: (vector, vector) -> vector,
\tdot: (vector, vector) -> number,
\tangle: (vector, vector, axis: vector?) -> number,
\tfloor: (vector) -> vector,
\tceil: (vector) -> vector,
\tabs: (vector) -> vector,
\tsign: (vector) -> vector,
\tclamp: (vector, min: vector, max: vector) -> vector,
\tmax: (vector, ...vector) -> vector,
\tmin: (vector, ...vector) -> vector,
\tlerp: (vector, vector, alpha: number) -> vector,
\tzero: vector,
\tone: vector,
}
";

pub fn type_definitions() -> String {
    let mut blocks = vec![
        HEADER.to_owned(),
        TEXT_SPAN.to_owned(),
        format!(
            "export type InputName = {}\n",
            names(Button::all().map(Button::name))
        ),
        format!(
            "export type RowName = {}\n",
            names(Component::public().map(Component::name))
        ),
    ];

    blocks.extend(classes().map(declare_type));
    blocks.push(VECTOR_LIBRARY.to_owned());
    blocks.push("export type Player = Entity\n".to_owned());
    // `game` comes first, and refers to every other service.
    blocks.extend(
        global_tables()
            .skip(1)
            .chain(global_tables().take(1))
            .map(declare_table),
    );
    blocks.extend(
        GLOBALS
            .iter()
            .map(|Member { name, ty, doc, .. }| format!("-- {doc}\ndeclare {name}: {ty}\n")),
    );
    let types = marquee_stdlib::TYPES.lines();
    let types = types.filter(|line| !line.starts_with("--!") && !line.starts_with("return"));
    blocks.push(types.collect::<Vec<_>>().join("\n"));

    blocks.join("\n")
}

fn declare_type(group: Group) -> String {
    let Group { name, doc, .. } = &group;
    let mut members = members_of(&group);

    if *name == "Entity" {
        let properties = Property::ALL
            .iter()
            .filter(|&&property| Property::named(property.name()) == Some(property));
        members.extend(
            properties.map(|property| (property.name(), type_of(*property), property.doc())),
        );
        members.extend(Signal::ALL.iter().map(|signal| {
            let types = signal
                .parameters()
                .split(", ")
                .filter_map(|parameter| Some(parameter.split_once(": ")?.1));
            (
                signal.name(),
                format!("Signal<({})>", types.collect::<Vec<_>>().join(", ")),
                signal.doc(),
            )
        }));
    }

    // A class cannot be generic.
    match *name {
        "Signal" => format!(
            "-- {doc}\nexport type Signal<T...> = {{\n{}}}\n",
            lines(&members, ",")
        ),
        "Vector" => format!(
            "-- {doc}\ndeclare class vector\n{}{VECTOR_EXTRAS}end\n",
            lines(&members, "").replace("Vector", "vector")
        ),
        "EventTable" => format!(
            "-- {doc}\ndeclare class EventTable\n{}\t[string]: {{ any }}\nend\n",
            lines(&members, "")
        ),
        _ => format!(
            "-- {doc}\ndeclare class {name}\n{}end\n",
            lines(&members, "")
        ),
    }
}

/// The services that `game` holds.
pub(super) fn members_of_game() -> impl Iterator<Item = &'static str> {
    SERVICES
        .iter()
        .map(|service| service.name)
        .filter(|&name| name != "game")
}

fn declare_table(group: Group) -> String {
    let Group {
        name, doc, call, ..
    } = &group;
    let mut members = members_of(&group);

    if *name == "game" {
        members
            .extend(members_of_game().map(|name| (name, format!("{name}Global"), "The service.")));
    }

    // A table's type cannot be called, but a class can.
    let ty = match call {
        Some(call) => format!(
            "declare class {name}Global\n{}\t__call: (any, {}\nend",
            lines(&members, ""),
            &call[1..]
        ),
        None => format!("export type {name}Global = {{\n{}}}", lines(&members, ",")),
    };

    format!("-- {doc}\n{ty}\ndeclare {name}: {name}Global\n")
}

fn members_of(group: &Group) -> Vec<(&'static str, String, &'static str)> {
    group
        .members
        .iter()
        .map(|member| (member.name, member.ty.to_owned(), member.doc))
        .collect()
}

fn lines(members: &[(&str, String, &str)], separator: &str) -> String {
    members
        .iter()
        .map(|(name, ty, doc)| format!("\t-- {doc}\n\t{name}: {ty}{separator}\n"))
        .collect()
}

/// The type of all the properties that have this one's name.
fn type_of(property: Property) -> String {
    match property {
        Property::Scale | Property::AngularVelocity => luau_type(&Type::Factor),
        // A world always has these.
        Property::Camera | Property::Screen => "Entity".to_owned(),
        _ => luau_type(property.ty()),
    }
}

/// A class gives a property one type for reading and writing alike. So one that takes more types than it gives
/// is intersected with `any`, which checks writes and allows any use of a read. The checker does no arithmetic
/// on such a type, so where that is wanted it is plain `any`.
fn luau_type(ty: &Type) -> String {
    match ty {
        Type::Bool => "boolean",
        Type::Number | Type::Range(..) | Type::Whole(..) => "number",
        Type::Vector2 | Type::Vector3 => "Vector",
        Type::Color | Type::UDim2 | Type::Factor => "any",
        Type::Numbers => "{ number }",
        Type::Sides => "(Rect | number) & any",
        Type::String => "string",
        Type::Text => "(string | number) & any",
        Type::Strings => "{ string }",
        Type::Vectors => "{ Vector }",
        Type::Spans => "{ TextSpan }",
        Type::Enum(choices) => return names(choices.iter().copied()),
        Type::Entity | Type::Player => "Entity?",
    }
    .to_owned()
}

fn names<'a>(names: impl Iterator<Item = &'a str>) -> String {
    names
        .map(|name| format!("\"{name}\""))
        .collect::<Vec<_>>()
        .join(" | ")
}
