//! What a Luau file mentions, and where, as Luau's own parser sees it.

use std::ffi::c_void;

#[repr(u8)]
#[derive(Clone, Copy, PartialEq, Eq)]
#[allow(dead_code, reason = "only `outline.cpp` makes these")]
pub(crate) enum Kind {
    /// `text` is the cause. A file that has any has no other facts.
    SyntaxError,
    GlobalRead,
    GlobalWrite,
    /// The function `name` is given the literal `text` first, alone or in a list.
    Call,
    /// The function `name` is given a string that is put together.
    OpenCall,
    /// The member `name` is assigned the literal `text`.
    Field,
    /// `name` is a literal, a table's key, or a member that is assigned.
    Word,
    /// `name` is a local function of the top level, which nothing refers to.
    UnusedFunction,
}

pub(crate) struct Fact {
    pub kind: Kind,
    pub line: usize,
    pub name: String,
    pub text: String,
}

type Report = unsafe extern "C" fn(*mut c_void, Kind, u32, *const u8, usize, *const u8, usize);

unsafe extern "C" {
    fn marquee_outline(source: *const u8, length: usize, facts: *mut c_void, report: Report);
}

/// The facts, roughly in the file's order.
pub(crate) fn outline(source: &str) -> Vec<Fact> {
    let mut facts = Vec::new();

    // SAFETY: the source outlives the call, and `facts` is what `add` takes it for.
    unsafe { marquee_outline(source.as_ptr(), source.len(), (&raw mut facts).cast(), add) };
    facts
}

unsafe extern "C" fn add(
    facts: *mut c_void,
    kind: Kind,
    line: u32,
    name: *const u8,
    name_length: usize,
    text: *const u8,
    text_length: usize,
) {
    let [name, text] =
        [(name, name_length), (text, text_length)].map(|(bytes, length)| match length {
            0 => String::new(),
            // SAFETY: the caller passes strings that are this long.
            _ => String::from_utf8_lossy(unsafe { std::slice::from_raw_parts(bytes, length) })
                .into_owned(),
        });

    // SAFETY: this is the pointer that `outline` gave, and nothing else uses it meanwhile.
    unsafe { &mut *facts.cast::<Vec<Fact>>() }.push(Fact {
        kind,
        line: line as usize,
        name,
        text,
    });
}
