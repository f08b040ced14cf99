//! `game.Styles`: definitions, from tables.

use std::borrow::Cow;
use std::sync::Arc;

use marquee_world::{Block, GameError, Style, StyleEdit, Theme, ThemeBase, bail};

use crate::api::{Service, function, property};
use crate::entity::{give_value, take_value};
use crate::raw::{Arg, Outcome, Stack};

#[rustfmt::skip]
pub(super) const SERVICE: Service = Service {
    name: "Styles",
    doc: "Styles and themes.",
    members: &[
        function("Define", define, "(name: string, style: { [string]: any }) -> ()",
            "Adds or replaces a style."),
        function("DefineTheme", define_theme, "(name: string, styles: { [string]: any }, base: (\"dark\" | \"light\" | \"pixel\")?) -> ()",
            "Adds or replaces a theme."),
        function("GetTheme", get_theme, "(name: string) -> ({ [string]: any }, \"dark\" | \"light\" | \"pixel\")",
            "What the game has defined of a theme, in the form that `DefineTheme` takes."),
        function("Names", names, "() -> { string }", "Every style's name, in alphabetical order."),
        function("Themes", themes, "() -> { string }", "Every theme's name."),
        property("Theme", theme, set_theme, "string",
            "The theme of nodes that have no `Theme` above them."),
    ],
    ..Service::EMPTY
};

fn define(stack: &mut Stack) -> Outcome {
    let name = take_name(stack, 1)?;
    let style = take_style(stack, &name, 2)?;
    edit(stack, StyleEdit::Define(name, Box::new(style)))
}

fn names(stack: &mut Stack) -> Outcome {
    let context = stack.context;
    stack.give_array(context.state.game().world.style_names())
}

fn themes(stack: &mut Stack) -> Outcome {
    let context = stack.context;
    stack.give_array(context.state.game().world.theme_names())
}

fn theme(stack: &mut Stack) -> Outcome {
    stack.give(stack.game().world.theme())
}

fn set_theme(stack: &mut Stack) -> Outcome {
    match stack.arg(1) {
        Arg::Nil => edit(stack, StyleEdit::Select("dark".into())),
        _ => edit(stack, StyleEdit::Select(take_name(stack, 1)?)),
    }
}

fn edit(stack: &Stack, edit: StyleEdit) -> Outcome {
    let world = &mut stack.game_mut().world;
    world.check_style_names(&edit)?;
    let warnings = edit.ring_warnings();
    world.edit_styles(edit)?;

    for warning in warnings {
        stack.context.log.warn(stack.context.side, &warning);
    }
    Ok(0)
}

/// `(name, styles by name, the built-in theme that it starts from)`.
fn define_theme(stack: &mut Stack) -> Outcome {
    let name = take_name(stack, 1)?;
    let base = stack.take_optional::<Cow<str>>(3)?.unwrap_or("dark".into());
    let Some(base) = ThemeBase::named(&base) else {
        bail!("a theme starts from dark, light or pixel, got \"{base:.40}\"");
    };
    if stack.arg(2) != Arg::Table {
        return Err(stack.wrong_argument(2, "a table of styles"));
    }

    let mut theme = Theme {
        base,
        ..Theme::default()
    };
    stack.for_each_pair::<GameError>(2, |stack, key| {
        let name = take_name(stack, key)?;
        theme
            .styles
            .insert(name.clone(), take_style(stack, &name, key + 1)?);
        Ok(())
    })?;
    edit(stack, StyleEdit::DefineTheme(name, theme))
}

/// Returns a theme's styles and base, in the form that `define_theme` takes.
fn get_theme(stack: &mut Stack) -> Outcome {
    let theme = stack.game().world.theme_definition(&take_name(stack, 1)?)?;
    let styles = stack.push_table();

    for (name, style) in &theme.styles {
        stack.push(&**name);
        let table = push_block(stack, &style.base)?;
        stack.set_field(table, "Extends", style.extends.as_deref());

        for (state, block) in Style::STATE_NAMES.into_iter().zip(&style.states) {
            if *block != Block::default() {
                stack.push(state);
                push_block(stack, block)?;
                stack.set(table);
            }
        }
        stack.set(styles);
    }

    stack.push(theme.base.name());
    Ok(2)
}

/// Pushes a style block as a table, and returns the table's index.
fn push_block(stack: &mut Stack, block: &Block) -> Result<usize, GameError> {
    let table = stack.push_table();
    stack.set_field(table, "Shade", block.shade());

    for (property, value) in block.values() {
        stack.push(property.name());
        give_value(stack, *property, value.clone())?;
        stack.set(table);
    }
    Ok(table)
}

fn take_name(stack: &Stack, index: usize) -> Result<Arc<str>, GameError> {
    match stack.arg(index) {
        Arg::String(name) if (1..=1024).contains(&name.len()) => {
            Ok(String::from_utf8_lossy(name).into())
        }
        Arg::String(_) => bail!("the name of a style or theme takes 1 to 1,024 bytes"),
        _ => bail!(
            "the name of a style or theme is a string, got {}",
            stack.type_name(index)
        ),
    }
}

fn take_style(stack: &mut Stack, name: &str, table: usize) -> Result<Style, GameError> {
    let mut style = Style::default();

    let result = for_each_field(stack, table, |stack, field, key| {
        match Style::STATE_NAMES.iter().position(|&state| state == field) {
            Some(state) => {
                let read = |stack: &mut Stack, inner: &str, key| {
                    take_field(stack, &mut style.states[state], inner, key)
                };
                for_each_field(stack, key + 1, read)
                    .map_err(|error| GameError(format!("{field}: {error}").into()))
            }
            None if field == "Extends" => {
                take_name(stack, key + 1).map(|parent| style.extends = Some(parent))
            }
            None => take_field(stack, &mut style.base, field, key),
        }
    });

    match result {
        Ok(()) => Ok(style),
        Err(error) => bail!("style {name}: {error}"),
    }
}

/// Calls `visit` with each key's name and index; its value is just above it.
fn for_each_field(
    stack: &mut Stack,
    table: usize,
    mut visit: impl FnMut(&mut Stack, &str, usize) -> Result<(), GameError>,
) -> Result<(), GameError> {
    if stack.arg(table) != Arg::Table {
        bail!(
            "expected a table of properties, got {}",
            stack.type_name(table)
        );
    }
    stack.for_each_pair(table, |stack, key| {
        let name = stack.key_name(key);
        visit(stack, &name, key)
    })
}

fn take_field(
    stack: &mut Stack,
    block: &mut Block,
    name: &str,
    key: usize,
) -> Result<(), GameError> {
    match (stack.property(key), name, stack.arg(key + 1)) {
        (Some(property), ..) => {
            take_value(stack, property, key + 1)?.map_or(Ok(()), |value| block.set(property, value))
        }
        (None, "Shade", Arg::Number(shade)) => block.set_shade(shade as f32),
        (None, "Shade", _) => bail!("Shade expects number, got {}", stack.type_name(key + 1)),
        _ => bail!("{}", Style::explain_field(name)),
    }
}
