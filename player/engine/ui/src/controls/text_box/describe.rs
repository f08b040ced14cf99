//! A text box's accessibility nodes.

use accesskit::{Node, Role, TextPosition, TextSelection};
use marquee_world::Entity;
use marquee_world::components::{UITextInput, UITextSource};
use unicode_segmentation::UnicodeSegmentation;

use crate::access::Description;

/// Adds a text run node, which lets a screen reader follow the caret and echo what is typed.
pub(super) fn add_text_run(
    description: &mut Description,
    entity: Entity,
    node: &mut Node,
) -> Option<()> {
    let (component, typed) = (
        description.world.component::<UITextInput>(entity)?,
        &description.world.component::<UITextSource>(entity)?.text,
    );
    let (id, shown) = (
        description.id(entity, 1),
        component
            .conceal(typed)
            .unwrap_or_else(|| typed.to_string()),
    );

    // AccessKit stores each character's length in a `u8`, so a longer grapheme is split into code points.
    let pieces = shown
        .graphemes(true)
        .flat_map(|grapheme| match u8::try_from(grapheme.len()) {
            Ok(length) => vec![length],
            Err(_) => grapheme.chars().map(|part| part.len_utf8() as u8).collect(),
        });
    let lengths: Vec<u8> = pieces.collect();

    if let Some(edit) = description
        .ui
        .edit
        .as_ref()
        .filter(|edit| edit.entity == entity && edit.composition.is_none())
    {
        let position = |byte: usize| {
            let ends = lengths.iter().scan(0, |end, &length| {
                Some(*end + usize::from(length)).inspect(|new| *end = *new)
            });
            TextPosition {
                node: id,
                character_index: ends.take_while(|&end| end <= byte).count(),
            }
        };
        let marks = edit.marks(description.world);
        let anchor = marks.selection.start + marks.selection.end - marks.caret.position;
        node.set_text_selection(TextSelection {
            anchor: position(anchor),
            focus: position(marks.caret.position),
        });
    }
    if component.is_read_only {
        node.set_read_only();
    }
    if !component.placeholder.is_empty() {
        node.set_placeholder(
            &*description
                .world
                .translate_for(entity, &component.placeholder),
        );
    }

    let mut run = Node::new(Role::TextRun);
    run.set_value(shown);
    run.set_character_lengths(lengths);
    node.push_child(description.add(id, run, entity, None));
    Some(())
}
