//! `styles.ron` and theme files.

use std::collections::BTreeMap;
use std::sync::Arc;

use marquee_world::{Block, Property, Side, Style, StyleEdit, Theme, World};

use super::document::{Document, Item, Shape};
use crate::{Files, GamePath, Problem};

/// Reads `styles.ron` or a theme file. For a theme, `shared` holds the styles of `styles.ron`, and the
/// file may also say `"Extends": "light"`.
pub(super) fn read<'a>(document: &Document<'a>, item: Item<'a>, shared: Option<&Theme>) -> Theme {
    let mut theme = Theme::default();
    let mut parents = Vec::new();

    for (name, item) in document.fields(
        item,
        "styles by name, such as {\"Danger\": (Extends: \"TextButton\")}",
    ) {
        match item.shape() {
            Shape::String(base) if name == "Extends" && shared.is_some() => {
                match marquee_world::ThemeBase::named(&base) {
                    Some(base) => theme.base = base,
                    None => document.report(
                        item,
                        format!("a theme extends \"dark\", \"light\" or \"pixel\", got {item}"),
                    ),
                }
            }
            _ => {
                let (style, extends) = read_style(document, item);
                parents.extend(extends.map(|item| (Arc::<str>::from(&*name), item)));
                theme.styles.insert(name.into(), style);
            }
        }
    }

    let all: BTreeMap<_, _> = shared
        .iter()
        .flat_map(|shared| &shared.styles)
        .chain(&theme.styles)
        .collect();
    let mut spare = World::new(Side::Server);
    let define =
        |name: &Arc<str>, style: &Style| StyleEdit::Define(name.clone(), Box::new(style.clone()));

    for (name, style) in all {
        if let Err(error) = spare.edit_styles(define(name, style)) {
            document.report(item, error);
            break;
        }
    }
    for (name, item) in parents {
        if let Err(error) = spare.check_style_names(&define(&name, &theme.styles[&name])) {
            document.report(item, error);
        }
    }
    theme
}

/// Warns of what the file's `FocusRing` sets in vain, at the line that names it.
pub(super) fn ring_warnings(files: &Files, path: &GamePath, theme: &Theme) -> Vec<Problem> {
    let line = || {
        files
            .read_text(path)
            .ok()?
            .lines()
            .position(|line| line.contains("FocusRing"))
    };
    let causes = theme.ring_warnings().into_iter();

    causes
        .map(|cause| Problem::new(path, line().unwrap_or(0) + 1, cause))
        .collect()
}

/// Reads one style. Also returns its `Extends` item, for reporting errors at that line.
fn read_style<'a>(document: &Document<'a>, item: Item<'a>) -> (Style, Option<Item<'a>>) {
    let (mut style, mut extends) = (Style::default(), None);

    for (name, item) in document.fields(item, "a style, such as (CornerRadius: 6)") {
        match Style::STATE_NAMES.iter().position(|&state| state == name) {
            Some(state) => {
                for (name, item) in document.fields(item, "a state, such as (Scale: 0.97)") {
                    read_field(document, &mut style.states[state], &name, item);
                }
            }
            None if name == "Extends" => {
                (style.extends, extends) =
                    (document.string(item, "Extends").map(Into::into), Some(item));
            }
            None => read_field(document, &mut style.base, &name, item),
        }
    }
    (style, extends)
}

fn read_field<'a>(document: &Document<'a>, block: &mut Block, name: &str, item: Item<'a>) {
    let result = match (Property::named(name), name, item.shape()) {
        (Some(property), ..) => document
            .value(item, property)
            .map_or(Ok(()), |value| block.set(property, value)),
        (None, "Shade", Shape::Number(shade)) => block.set_shade(shade as f32),
        (None, "Shade", _) => {
            return document.report(item, format!("Shade expects number, got {item}"));
        }
        (None, ..) => return document.report(item, Style::explain_field(name)),
    };

    if let Err(error) = result {
        document.report(item, error);
    }
}
