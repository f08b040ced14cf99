//! The API as data, from which `player types` and the manual's reference are written. Properties,
//! signals, prefabs and input names come from the engine's own tables. A test holds the rest, which is
//! in `members`, equal to what a running script can reach.

mod definitions;
mod members;
mod reference;

pub use definitions::type_definitions;
pub use reference::{api_reference, property_reference};

/// A global table, or a type whose values have these members.
struct Group {
    name: &'static str,
    is_type: bool,
    doc: &'static str,
    /// A name, a Luau type, and a line for the manual.
    members: &'static [(&'static str, &'static str, &'static str)],
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use marquee_content::GamePath;

    use marquee_world::{Scalar, Token};

    use super::members::{GLOBALS, GROUPS};
    use crate::scripts::tests::client;

    #[test]
    fn what_is_declared_is_what_scripts_can_reach() {
        let globals = GLOBALS.iter().map(|(name, ..)| format!("_G.{name}"));
        let tables = GROUPS
            .iter()
            .filter(|group| !group.is_type)
            .map(|group| format!("_G.{}", group.name));
        let members = GROUPS
            .iter()
            .filter(|group| !group.is_type || group.name == "Entity");
        let members = members.flat_map(|group| {
            group
                .members
                .iter()
                .map(|(name, ..)| format!("{}.{name}", group.name))
        });

        let declared: BTreeSet<_> = globals.chain(tables).chain(members).collect();
        let reachable = client().list_members().unwrap().into_iter().collect();
        let differing: Vec<_> = declared.symmetric_difference(&reachable).collect();
        assert!(differing.is_empty(), "{differing:?}");
    }

    #[test]
    fn each_type_has_the_members_that_it_declares() {
        let samples = "local samples = {
            UDim = UDim.new(), UDim2 = UDim2.new(), Rect = Rect.new(), Vector = Vector3.one,
            Signal = screen.Destroying, Connection = screen.Destroying:Connect(print), Action = Input.UI.Up,
            RunningTween = Tween.TweenProperty(screen, 'Opacity', 0, 1), PlayingSound = Sound.Play('none'),
        }";

        for group in GROUPS
            .iter()
            .filter(|group| group.is_type && group.name != "Entity")
        {
            for (member, ..) in group
                .members
                .iter()
                .filter(|(name, ..)| !name.starts_with("__"))
            {
                let source = format!("{samples} return samples.{}.{member} ~= nil", group.name);
                let answer = client()
                    .run_source("check", &GamePath::default(), &source, &[])
                    .unwrap();
                assert_eq!(
                    answer[0].0,
                    [Token::Scalar(Scalar::Bool(true))],
                    "{}.{member}",
                    group.name
                );
            }
        }
    }

    /// The compiler takes no `declare`, so each is first turned into the statement of the same shape.
    #[test]
    fn the_definitions_are_well_formed() {
        let mut is_in_class = false;
        let statement = |line: &str| match line.strip_prefix("declare class ") {
            Some(name) => {
                is_in_class = true;
                format!("type {name} = {{")
            }
            None if is_in_class && line == "end" => {
                is_in_class = false;
                "}".to_owned()
            }
            None if is_in_class && !line.trim().starts_with("--") => format!("{line},"),
            None => line.replace("declare ", "local "),
        };

        let source: Vec<_> = super::type_definitions().lines().map(statement).collect();
        mlua::chunk::Compiler::new()
            .compile(source.join("\n"))
            .unwrap();
    }

    #[test]
    fn the_manuals_reference_is_up_to_date() {
        for (name, page) in [
            ("api.md", super::api_reference()),
            ("properties.md", super::property_reference()),
        ] {
            let file = format!("{}/../docs/{name}", env!("CARGO_MANIFEST_DIR"));
            if std::env::var_os("UPDATE_DOCS").is_some() {
                std::fs::write(&file, &page).unwrap();
            }
            assert!(
                std::fs::read_to_string(file).unwrap() == page,
                "docs/{name} is stale; run `make docs`"
            );
        }
    }
}
