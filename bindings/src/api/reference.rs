//! The API as pages of the manual.

use marquee_world::{Access, Component, Property, Signal, Type, Value};

use super::library::GLOBALS;
use super::{Member, classes, global_tables};

pub fn api_reference() -> String {
    let row = |&(name, ty, doc): &(&str, &str, &str)| {
        format!("| `{name}` | `{}` | {doc} |\n", ty.replace('|', "\\|"))
    };
    let member = |member: &Member| row(&(member.name, member.ty, member.doc));
    let section = |title: &str, doc: &str, rows: String| {
        format!("\n## {title}\n\n{doc}\n\n| name | type | meaning |\n|---|---|---|\n{rows}")
    };

    let mut page = String::from(
        "# API\n\n`make docs` writes this page from the declarations that `player types` prints.\n",
    );
    page += &section(
        "Globals",
        "Besides Luau's own, and the tables below.",
        GLOBALS.iter().map(member).collect(),
    );

    let tables = global_tables().map(|table| (table.name.to_owned(), table));
    for (title, group) in
        tables.chain(classes().map(|class| (format!("The {} type", class.name), class)))
    {
        page += &section(
            &title,
            group.doc,
            group.members.into_iter().map(member).collect(),
        );
    }

    let signal = |signal: &Signal| {
        row(&(
            signal.name(),
            &format!("({})", signal.parameters()),
            signal.doc(),
        ))
    };
    page + &section(
        "An entity's signals",
        "Its properties have [a page of their own](properties.md).",
        Signal::ALL.iter().map(signal).collect(),
    )
}

pub fn property_reference() -> String {
    let with = |access| {
        Property::ALL
            .iter()
            .copied()
            .filter(move |property| property.access() == access)
    };
    let of_any = [
        Access::Field(Component::Identity),
        Access::Field(Component::Attached),
        Access::Field(Component::Avatar),
        Access::Field(Component::Replication),
        Access::Link,
    ]
    .into_iter()
    .flat_map(with);

    let mut page = String::from(
        "# Properties\n\n`make docs` writes this page from the property table. A heading such as UIRect is the \
         name of a component,\nfor `AddComponent`, `RemoveComponent` and `HasComponent`.\n",
    );
    page += &section("Any entity", of_any);
    for component in Component::public().filter(|component| !component.properties().is_empty()) {
        page += &section(
            component.name(),
            component.group().flat_map(Component::properties).copied(),
        );
    }
    page + &section("Worked out from others", with(Access::Converted))
        + &section("Read only", with(Access::Derived))
        + &section("Read only, on a client", with(Access::Computed))
}

fn section(title: &str, properties: impl Iterator<Item = Property>) -> String {
    let row = |property: Property| {
        format!(
            "| `{}` | {} | {} | {} |\n",
            property.name(),
            takes(*property.ty()),
            default(property),
            property.doc()
        )
    };
    format!(
        "\n## {title}\n\n| property | type | default | meaning |\n|---|---|---|---|\n{}",
        properties.map(row).collect::<String>()
    )
}

fn takes(ty: Type) -> String {
    match ty {
        Type::Range(low, f32::MAX) => format!("number, {low} or more"),
        Type::Range(low, high) => format!("number, {low} to {high}"),
        Type::Whole(low, high) => format!("whole number, {low} to {high}"),
        other => other.name(),
    }
}

fn default(property: Property) -> String {
    let list = |numbers: &[f32]| {
        numbers
            .iter()
            .map(f32::to_string)
            .collect::<Vec<_>>()
            .join(", ")
    };

    match (
        property.default_value().unwrap_or(Value::Nil),
        property.ty(),
    ) {
        (Value::Enum(index), Type::Enum(names)) => names[usize::from(index)].to_owned(),
        (Value::Vector(vector), Type::Vector2) => list(&[vector.x, vector.y]),
        (Value::Vector(vector), _) => list(&vector.to_array()),
        (Value::UDim2(udim), _) => {
            list(&[udim.scale.x, udim.offset.x, udim.scale.y, udim.offset.y])
        }
        (Value::Rect(rect), _) => list(&[rect.min.x, rect.min.y, rect.max.x, rect.max.y]),
        (Value::Bool(value), _) => value.to_string(),
        (Value::Number(number), _) => number.to_string(),
        (Value::String(text), _) => format!("{text:?}"),
        (Value::Strings(strings), _) => format!("{{{}}}", strings.join(", ")),
        (Value::Vectors(_) | Value::Spans(_) | Value::Numbers(_), _) => "{}".to_owned(),
        (Value::Nil | Value::Link(_) | Value::Enum(_), _) => String::new(),
    }
}
