//! Globals that are read and never set, and functions that the engine will never call.

use std::collections::BTreeSet;

use marquee_content::{GamePath, Problem, Role};
use marquee_world::did_you_mean;

use crate::outline::{Fact, Kind};

pub(crate) fn check(path: &GamePath, facts: &[Fact]) -> Vec<Problem> {
    let of = |kind| facts.iter().filter(move |fact| fact.kind == kind);
    let [reads, writes] = [Kind::GlobalRead, Kind::GlobalWrite]
        .map(|kind| of(kind).map(|fact| &*fact.name).collect::<BTreeSet<_>>());

    let known: BTreeSet<&str> = marquee_bindings::global_names()
        .chain(marquee_bindings::STANDARD_GLOBALS)
        .map(|name| -> &str { name })
        .chain(writes.iter().copied())
        .collect();
    let mut seen = BTreeSet::new();
    let unknown =
        of(Kind::GlobalRead).filter(|read| !known.contains(&*read.name) && seen.insert(&read.name));
    let unknown = unknown.map(|read| {
        Problem::new(
            path,
            read.line,
            format!("unknown global {}{}", read.name, hint(&read.name, &known)),
        )
    });

    let uncalled = of(Kind::GlobalWrite).filter(|write| !reads.contains(&*write.name)).filter_map(|write| {
        let is_script = path.role() != Some(Role::Module);
        let cause = match &*write.name {
            "Update" if !is_script => "a module's Update is never called; connect to RunService.Heartbeat, or call it from a script".to_owned(),
            name if is_script && !writes.contains("Update") && ["update", "onupdate", "_update"].contains(&&*name.to_lowercase()) => {
                format!("{name} is never called; did you mean Update?")
            }
            _ => return None,
        };
        Some(Problem::new(path, write.line, cause))
    });

    let local = of(Kind::UnusedFunction).filter(|function| {
        function.name.eq_ignore_ascii_case("Update") && !writes.contains("Update")
    });
    let local = local.map(|function| {
        let cause = format!(
            "the local {} is never called; did you mean function Update, with no local?",
            function.name
        );
        Problem::new(path, function.line, cause)
    });

    unknown.chain(uncalled).chain(local).collect()
}

fn hint(name: &str, known: &BTreeSet<&str>) -> String {
    let cure = match name {
        "love" => "the top level is love.load, and function Update(dt) is love.update",
        "workspace" => "the 3D world is World",
        "script" => "require takes a path, and a script's entity is self",
        "wait" | "spawn" | "delay" => return format!("; did you mean task.{name}?"),
        "Enum" => "an enum is a string, such as \"Center\"",
        "loadstring" | "getfenv" | "setfenv" => "the sandbox has none",
        "io" => "Assets.Read reads the game's files, and Store keeps saves",
        _ => return did_you_mean(name, known.iter().copied()),
    };

    format!("; {cure}")
}
