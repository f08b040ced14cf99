//! The declarations agree with what a running script finds, and with the files that are made from them.

use std::collections::BTreeSet;

use marquee_content::GamePath;
use marquee_world::{Scalar, Token};

use super::{Member, classes, entity_methods, global_names, global_tables};
use crate::scripts::tests::client;

/// A value of each type, to look for its members in.
const SAMPLES: &str = "local samples = {
    UDim = UDim.new(), UDim2 = UDim2.new(), Rect = Rect.new(), Vector = Vector3.one, Entity = screen,
    Signal = screen.Destroying, Connection = screen.Destroying:Connect(print), Action = Input.UI.Up,
    RunningTween = Tween.TweenProperty(screen, 'Opacity', 0, 1), PlayingSound = Sound.Play('none'),
    Random = Random.new(), EventTable = EventTable('Sample', EventTable.ToServer, {}),
}";

#[test]
fn what_is_declared_is_what_scripts_can_reach() {
    let mut declared: BTreeSet<_> = global_names().map(|name| format!("_G.{name}")).collect();

    declared.extend(entity_methods().map(|method| format!("Entity.{}", method.name)));
    declared.extend(super::definitions::members_of_game().map(|name| format!("game.{name}")));
    for table in global_tables() {
        declared.extend(
            table
                .members
                .iter()
                .map(|member| format!("{}.{}", table.name, member.name)),
        );
    }

    let reachable = client().list_members().unwrap().into_iter().collect();
    let differing: Vec<_> = declared.symmetric_difference(&reachable).collect();
    assert!(differing.is_empty(), "{differing:?}");
}

/// Luau that is true if `value` has the member's type, as far as a value can show.
fn check_of(member: &Member) -> String {
    let check = match member.ty.trim_end_matches('?') {
        _ if member.is_function() => "type(value) == 'function'".to_owned(),
        ty if ty.starts_with("Signal<") => "type(value.Connect) == 'function'".to_owned(),
        ty if ty.starts_with('{') => {
            "type(value) == 'table' or typeof(value) == 'Attributes'".to_owned()
        }
        ty if ty.starts_with('"') => {
            format!("string.find([[{ty}]], `\"{{value}}\"`, 1, true) ~= nil")
        }
        "any" => "true".to_owned(),
        "FieldType" | "TableDirection" => "type(value) == 'string'".to_owned(),
        "Vector" | "(Vector | number) & any" => "type(value) == 'vector'".to_owned(),
        ty => format!("typeof(value) == '{ty}'"),
    };

    format!(
        "value == nil and {} or {check}",
        member.ty.ends_with('?') && !member.is_function()
    )
}

#[test]
fn each_member_has_the_type_that_it_declares() {
    let mut scripts = client();
    let tables = global_tables().map(|table| ("", table));

    for (prefix, group) in tables.chain(classes().map(|class| ("samples.", class))) {
        for member in group
            .members
            .iter()
            .filter(|member| !member.name.starts_with("__"))
        {
            let path = format!("{prefix}{}.{}", group.name, member.name);
            // This client has no server, and so no player, no rows, no shared store and none to join. It has no devices either.
            let lacks = [
                "Players.LocalPlayer",
                "samples.EventTable.sender",
                "samples.EventTable.OnClientEvent",
                "Servers.Address",
                "Servers.Info",
                "samples.Entity.TransferData",
            ];
            let lacks_all = ["TestClient", "Touch", "Pad", "SharedValues", "SharedScores"];
            if lacks.contains(&&*path) || lacks_all.contains(&group.name) {
                continue;
            }

            let source = format!("{SAMPLES} local value = {path} return {}", check_of(member));
            let answer = scripts
                .run_source("check", &GamePath::default(), &source, &[])
                .unwrap();
            assert_eq!(
                answer[0].0,
                [Token::Scalar(Scalar::Bool(true))],
                "{path}: {}",
                member.ty
            );
        }
    }
}

/// selene's standard library for games.
fn linter_globals() -> String {
    let globals: String = global_names()
        .map(|name| format!("  {name}:\n    any: true\n"))
        .collect();

    format!(
        "# The globals that Marquee gives a script, for selene. `make docs` writes this file.\n\
         base: luau\nglobals:\n{globals}"
    )
}

#[test]
fn the_generated_files_are_up_to_date() {
    for (name, text) in [
        ("docs/api.md", super::api_reference()),
        ("docs/properties.md", super::property_reference()),
        (".config/marquee.yml", linter_globals()),
    ] {
        let file = format!("{}/../{name}", env!("CARGO_MANIFEST_DIR"));

        if std::env::var_os("UPDATE_DOCS").is_some() {
            std::fs::write(&file, &text).unwrap();
        }
        assert!(
            std::fs::read_to_string(file).unwrap() == text,
            "{name} is stale; run `make docs`"
        );
    }
}
