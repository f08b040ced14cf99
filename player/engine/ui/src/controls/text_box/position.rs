//! `CursorPosition` and `SelectionStart`, which scripts and the player both move.

use marquee_world::components::UITextInput;
use marquee_world::{Entity, Origin, Property, Value, World};

use crate::Ui;

/// What the two properties are while a box has no caret.
pub(super) const NO_CARET: [i32; 2] = [-1; 2];

impl Ui {
    /// Moves the caret to where a script has put it, and then tells the box where it is.
    pub(crate) fn share_caret(&mut self, world: &mut World) -> Option<()> {
        let edit = self.edit.as_mut()?;
        let input = world.component::<UITextInput>(edit.entity)?;
        let written @ [cursor, start] = [input.cursor_position, input.selection_start];
        let is_moved = written != edit.shared && cursor >= 0;

        edit.editor.is_read_only = input.is_read_only;
        if is_moved {
            let [anchor, caret] = [if start < 0 { cursor } else { start }, cursor]
                .map(|index| index.max(1) as usize - 1);
            edit.editor.move_to(anchor, false);
            edit.editor.move_to(caret, true);
        }

        let (caret, selection) = (edit.editor.caret(), edit.editor.selection());
        let anchor = selection.start + selection.end - caret;
        edit.shared = [
            caret as i32 + 1,
            if anchor == caret {
                -1
            } else {
                anchor as i32 + 1
            },
        ];

        // A script writes one end and then the other, so a start that is at the caret for now must last.
        if is_moved && start == cursor {
            edit.shared[1] = edit.shared[0];
        }
        if edit.shared != written {
            write_caret(world, edit.entity, edit.shared);
        }
        is_moved.then(|| self.note_caret_move())
    }

    pub(crate) fn withdraw_caret(world: &mut World, entity: Entity) {
        if world.component::<UITextInput>(entity).is_some() {
            write_caret(world, entity, NO_CARET);
        }
    }
}

fn write_caret(world: &mut World, entity: Entity, indexes: [i32; 2]) {
    for (property, index) in [Property::CursorPosition, Property::SelectionStart]
        .into_iter()
        .zip(indexes)
    {
        let _ = world.set(
            entity,
            property,
            Value::Number(index as f32),
            Origin::Engine,
        );
    }
}
