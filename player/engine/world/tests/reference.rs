//! The manual's property reference is the property table, written out.

use std::fmt::Write;

use marquee_world::{Access, Property, Row, Type, Value};

const PAGE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../../docs/properties.md");

fn takes(ty: Type) -> String {
    match ty {
        Type::Range(low, f32::MAX) => format!("number, {low} or more"),
        Type::Range(low, high) => format!("number, {low} to {high}"),
        Type::Whole(low, high) => format!("whole number, {low} to {high}"),
        other => other.name(),
    }
}

fn default(property: Property) -> String {
    match (property.default_value(), property.ty()) {
        (None | Some(Value::Nil), _) => String::new(),
        (Some(Value::Strings(strings)), _) => format!("{{{}}}", strings.join(", ")),
        (Some(Value::Enum(index)), Type::Enum(names)) => names[usize::from(index)].to_owned(),
        (Some(Value::Vector(vector)), Type::Vector2) => format!("{}, {}", vector.x, vector.y),
        (Some(Value::Vector(vector)), _) => format!("{}, {}, {}", vector.x, vector.y, vector.z),
        (Some(Value::Bool(value)), _) => value.to_string(),
        (Some(Value::Number(number)), _) => number.to_string(),
        (Some(Value::String(text)), _) => format!("{text:?}"),
        (Some(value), _) => {
            assert!(
                [
                    Value::UDim2(Default::default()),
                    Value::Rect(Default::default())
                ]
                .contains(&value)
            );
            "zero".to_owned()
        }
    }
}

fn write_section(page: &mut String, title: &str, properties: impl Iterator<Item = Property>) {
    write!(
        page,
        "\n## {title}\n\n| property | type | default | meaning |\n|---|---|---|---|\n"
    )
    .unwrap();

    for property in properties {
        let (name, doc) = (property.name(), property.doc());
        writeln!(
            page,
            "| `{name}` | {} | {} | {doc} |",
            takes(*property.ty()),
            default(property)
        )
        .unwrap();
    }
}

#[test]
fn the_reference_is_up_to_date() {
    let mut page = String::from(
        "# Properties\n\n`make docs` writes this page from the property table. A heading such as UIRect is the \
         name of a row,\nfor `AddComponent`, `RemoveComponent` and `HasComponent`.\n",
    );
    let with = |access| {
        Property::ALL
            .iter()
            .copied()
            .filter(move |p| p.access() == access)
    };

    write_section(
        &mut page,
        "Any entity",
        with(Access::Field(Row::Identity)).chain(with(Access::Link)),
    );
    for row in Row::components().filter(|row| !row.properties().is_empty()) {
        write_section(&mut page, row.name(), row.properties().iter().copied());
    }
    write_section(&mut page, "Read only", with(Access::Derived));
    write_section(&mut page, "Read only, on a client", with(Access::Computed));

    if std::env::var_os("UPDATE_DOCS").is_some() {
        std::fs::write(PAGE, &page).unwrap();
    }
    assert!(
        std::fs::read_to_string(PAGE).unwrap() == page,
        "run `make docs`"
    );
}
