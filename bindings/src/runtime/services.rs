//! Turning the services' declarations into tables, which the runtime's Luau finishes and seals.

use std::ffi::CString;
use std::sync::LazyLock;

use crate::api::{Binding, Member, entity_methods};
use crate::raw::{Native, Stack};
use crate::services::SERVICES;

/// Members with their qualified names for errors. Luau keeps a pointer to each name.
type Named = Vec<(CString, &'static Member)>;

static MEMBERS: LazyLock<Vec<Named>> = LazyLock::new(|| {
    let services = SERVICES.iter();
    services
        .map(|service| qualify(service.name, '.', service.members.iter()))
        .collect()
});
static METHODS: LazyLock<Named> = LazyLock::new(|| qualify("Entity", ':', entity_methods()));

/// Pushes a table of each service's `Draft`, as `services.luau` describes it, by name.
pub(super) fn push_drafts(stack: &mut Stack) {
    let drafts = stack.push_table();

    for (service, members) in SERVICES.iter().zip(&*MEMBERS) {
        stack.push(service.name);
        let draft = stack.push_table();

        stack.set_field(draft, "isClientOnly", service.is_client_only);
        for (field, pick) in [
            ("members", function_of as Pick),
            ("getters", getter_of),
            ("setters", setter_of),
        ] {
            stack.push(field);
            push_functions(stack, members, pick);
            stack.set(draft);
        }

        stack.push("signals");
        let signals = service
            .members
            .iter()
            .filter(|member| matches!(member.binding, Binding::Signal));
        let _ = stack.give_array(signals.map(|member| member.name));
        stack.set(draft);
        stack.set(drafts);
    }
}

pub(super) fn push_entity_methods(stack: &mut Stack) {
    push_functions(stack, &METHODS, function_of);
}

type Pick = fn(Binding) -> Option<Native>;

fn push_functions(stack: &mut Stack, members: &'static Named, pick: Pick) {
    let table = stack.push_table();

    for (name, member) in members {
        if let Some(native) = pick(member.binding) {
            stack.push(member.name);
            stack.push_native(name, native);
            stack.set(table);
        }
    }
}

fn qualify(owner: &str, separator: char, members: impl Iterator<Item = &'static Member>) -> Named {
    let name = |member: &Member| CString::new(format!("{owner}{separator}{}", member.name));
    members
        .map(|member| (name(member).unwrap_or_default(), member))
        .collect()
}

fn function_of(binding: Binding) -> Option<Native> {
    match binding {
        Binding::Function(native) => Some(native),
        _ => None,
    }
}

fn getter_of(binding: Binding) -> Option<Native> {
    match binding {
        Binding::Property { get, .. } => Some(get),
        _ => None,
    }
}

fn setter_of(binding: Binding) -> Option<Native> {
    match binding {
        Binding::Property { set, .. } => set,
        _ => None,
    }
}
