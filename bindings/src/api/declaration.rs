//! How a service is declared. The runtime's tables, the types, the reference and the linter's list are
//! all made from these.

use crate::raw::Native;
use crate::runtime::Natives;

/// A global table that is also a member of `game`.
pub(crate) struct Service {
    pub name: &'static str,
    pub doc: &'static str,
    /// A server script that uses the service gets an error that says so.
    pub is_client_only: bool,
    /// The Luau type of calling the service itself. Its Luau sets the function.
    pub call: Option<&'static str>,
    pub members: &'static [Member],
    /// Methods that the service adds to every entity.
    pub entity_methods: &'static [Member],
    /// The types of the objects that the service returns.
    pub classes: &'static [Class],
    /// Rust functions that only the service's own Luau calls.
    pub natives: &'static [Natives],
    /// The service's Luau source. It runs before the service is sealed, so it can add and wrap members,
    /// and it returns the functions that Rust may call by name.
    pub luau: Option<&'static str>,
}

impl Service {
    pub(crate) const EMPTY: Self = Self {
        name: "",
        doc: "",
        is_client_only: false,
        call: None,
        members: &[],
        entity_methods: &[],
        classes: &[],
        natives: &[],
        luau: None,
    };
}

/// A named set of members: a type, or a global table that is no service.
pub(crate) struct Class {
    pub name: &'static str,
    pub doc: &'static str,
    pub members: &'static [Member],
}

pub(crate) struct Member {
    pub name: &'static str,
    pub binding: Binding,
    /// The member's type, in Luau.
    pub ty: &'static str,
    /// A line for the reference, which must make sense on its own.
    pub doc: &'static str,
}

#[derive(Clone, Copy)]
pub(crate) enum Binding {
    Function(Native),
    Property {
        get: Native,
        set: Option<Native>,
    },
    /// A signal, which Rust fires with `Stack::notify("Service.Member", …)`.
    Signal,
    /// Other code makes the member, usually the service's Luau. A test checks that it does.
    Elsewhere,
}

impl Member {
    /// Whether reading the member twice can give two values.
    pub(crate) fn may_change(&self) -> bool {
        match self.binding {
            Binding::Property { .. } => true,
            Binding::Function(_) | Binding::Signal => false,
            Binding::Elsewhere => !self.is_function(),
        }
    }

    pub(crate) fn is_function(&self) -> bool {
        self.ty.starts_with(['(', '<']) && self.ty.contains("->")
    }
}

type Text = &'static str;

pub(crate) const fn function(name: Text, native: Native, ty: Text, doc: Text) -> Member {
    member(name, Binding::Function(native), ty, doc)
}

/// A property that scripts can only read.
pub(crate) const fn getter(name: Text, get: Native, ty: Text, doc: Text) -> Member {
    member(name, Binding::Property { get, set: None }, ty, doc)
}

pub(crate) const fn property(name: Text, get: Native, set: Native, ty: Text, doc: Text) -> Member {
    member(
        name,
        Binding::Property {
            get,
            set: Some(set),
        },
        ty,
        doc,
    )
}

pub(crate) const fn signal(name: Text, ty: Text, doc: Text) -> Member {
    member(name, Binding::Signal, ty, doc)
}

/// A member that other code makes.
pub(crate) const fn declared(name: Text, ty: Text, doc: Text) -> Member {
    member(name, Binding::Elsewhere, ty, doc)
}

const fn member(name: Text, binding: Binding, ty: Text, doc: Text) -> Member {
    Member {
        name,
        binding,
        ty,
        doc,
    }
}
