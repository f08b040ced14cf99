//! What keys do in a text box.

use marquee_input::{Button, Consumer, InputState, Pace};
use marquee_text::{Editor, Reach};
use marquee_world::World;
use marquee_world::components::UITextInput;

use crate::Ui;

/// What an on-screen keyboard does to the text box that has focus.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum TextCommand {
    Type(String),
    Erase,
    MoveCaret { forwards: bool },
    Submit,
}

impl Ui {
    pub fn command_text_box(&mut self, world: &mut World, command: &TextCommand) {
        self.hit(world);

        match *command {
            TextCommand::Type(ref text) => drop(self.type_text(world, text)),
            TextCommand::Erase => {
                self.edit_text(world, |editor| editor.erase(Reach::Grapheme, false))
            }
            TextCommand::MoveCaret { forwards } => drop(self.nudge_caret(world, forwards)),
            TextCommand::Submit if self.edit.is_some() => self.set_focus(world, None, true),
            TextCommand::Submit => {}
        }
        self.sync_style_states(world);
    }

    /// Moves the caret by one grapheme, and returns whether it moved.
    pub(crate) fn nudge_caret(&mut self, world: &mut World, forwards: bool) -> bool {
        let mut has_moved = false;
        self.edit_text(world, |editor| {
            let before = editor.selection();
            editor.move_by(Reach::Grapheme, forwards, false);
            has_moved = editor.selection() != before;
        });
        has_moved
    }

    /// Handles a key press while a text box has focus. None leaves the press to the rest of the UI.
    pub(crate) fn press_in_text_box(
        &mut self,
        world: &mut World,
        input: &mut InputState,
        key: Button,
    ) -> Option<Consumer> {
        let edit = self.edit.as_ref()?;
        let is_multi_line = world.component::<UITextInput>(edit.entity)?.is_multi_line;

        match key.name() {
            // While composing, keys belong to the input method, so Backspace must not erase committed
            // text.
            _ if edit.composition.is_some() => {}
            "Tab" => return None,
            "Escape" if self.modal().is_some() => return None,
            "Up" | "Down" | "PageUp" | "PageDown"
                if !is_multi_line && !input.is_key_held("Super") =>
            {
                return None;
            }
            _ if key.is_function_key() => return None,
            name @ ("Enter" | "Escape")
                if name == "Escape" || !is_multi_line || is_commanding(input) =>
            {
                self.set_focus(world, None, name == "Enter");
                // A box that a script focused, such as a chat box, returns the keys to the game. One
                // reached by navigation, as in a form, leaves them with the UI.
                self.focus.is_engaged &= self.focus.is_navigated;
                return Some(Consumer::Ui);
            }
            _ if self.edit_by_key(world, input, key) => input.start_repeat(key, Pace::Editing),
            _ => {}
        }
        Some(Consumer::Text)
    }

    /// Applies an editing key, and returns whether the key repeats while held.
    pub(crate) fn edit_by_key(
        &mut self,
        world: &mut World,
        input: &InputState,
        key: Button,
    ) -> bool {
        if self
            .edit
            .as_ref()
            .is_none_or(|edit| edit.composition.is_some())
        {
            return false;
        }

        let (extends, is_command) = (input.is_key_held("Shift"), is_commanding(input));
        let reach = if is_command || input.is_key_held("Alt") {
            Reach::Word
        } else {
            Reach::Grapheme
        };

        // Moving by word would reveal a password's word boundaries.
        let reach = if reach == Reach::Word && self.is_editing_password(world) {
            Reach::All
        } else {
            reach
        };

        // A Mac's Command goes to the ends of the line, and of the text.
        let is_mac_command = input.is_key_held("Super");

        match key.name() {
            name @ ("Left" | "Right") if is_mac_command => {
                self.move_by_lines(world, if name == "Left" { "Home" } else { "End" }, extends);
            }
            name @ ("Up" | "Down") if is_mac_command => {
                self.edit_text(world, |editor| {
                    editor.move_by(Reach::All, name == "Down", extends)
                });
            }
            name @ ("Backspace" | "Delete") if is_mac_command => {
                if self
                    .edit
                    .as_ref()
                    .is_some_and(|edit| edit.editor.selection().is_empty())
                {
                    self.move_by_lines(world, if name == "Delete" { "End" } else { "Home" }, true);
                }
                self.edit_text(world, |editor| {
                    editor.erase(Reach::Grapheme, name == "Delete")
                });
            }
            name @ ("Left" | "Right") => {
                let is_mirrored = self
                    .edited_text(world)
                    .is_some_and(|(_, paragraph)| paragraph.is_right_to_left());
                self.edit_text(world, |editor| {
                    editor.move_by(reach, (name == "Right") != is_mirrored, extends)
                })
            }
            name @ ("Backspace" | "Delete") => {
                self.edit_text(world, |editor| editor.erase(reach, name == "Delete"))
            }
            name @ ("Home" | "End") if is_command => {
                self.edit_text(world, |editor| {
                    editor.move_by(Reach::All, name == "End", extends)
                });
            }
            "Home" | "End" | "Up" | "Down" | "PageUp" | "PageDown" => {
                self.move_by_lines(world, key.name(), extends).unwrap_or(())
            }
            "Enter" => drop(self.type_text(world, "\n")),
            _ if is_command => return self.run_shortcut(world, input, key),
            _ => return false,
        }
        true
    }

    /// Shortcuts go by the letter on the key, so that Ctrl+Z undoes on a French keyboard too.
    fn run_shortcut(&mut self, world: &mut World, input: &InputState, key: Button) -> bool {
        let label = input.label(key);
        let letter = if label.is_ascii() { &label } else { key.name() };

        match letter {
            "A" => self.edit_text(world, |editor| editor.select(0..usize::MAX)),
            "C" | "X" if !self.is_editing_password(world) => {
                self.copy_selection(world, letter == "X")
            }
            "V" => {
                let pasted = self.clipboard.read().unwrap_or_default();
                self.type_text(world, &pasted);
            }
            "Z" if !input.is_key_held("Shift") => self.edit_text(world, Editor::undo),
            "Z" | "Y" => self.edit_text(world, Editor::redo),
            _ => {}
        }
        matches!(letter, "V" | "Z" | "Y")
    }

    fn copy_selection(&mut self, world: &mut World, cuts: bool) {
        let Some(selected) = self
            .edit
            .as_ref()
            .map(|edit| edit.editor.selected_text())
            .filter(|text| !text.is_empty())
        else {
            return;
        };

        self.clipboard.write(selected);
        if cuts {
            self.edit_text(world, |editor| editor.erase(Reach::Grapheme, false));
        }
    }

    fn move_by_lines(&mut self, world: &mut World, key: &str, extends: bool) -> Option<()> {
        let edit = self.edit.as_ref()?;
        let (caret, goal) = (edit.marks(world).caret, edit.goal);

        let (frame, paragraph) = self.edited_text(world)?;
        let (line, x) = paragraph.locate(caret);
        let goal = goal.unwrap_or(x + frame.line_corner(paragraph, line).x);
        let page = ((frame.content.size().y / paragraph.line_height()) as isize).max(1);

        let lines_away = |lines: isize| match line.checked_add_signed(lines) {
            None => 0.into(),
            Some(line) if line >= paragraph.lines().len() => paragraph.text().len().into(),
            Some(line) => {
                let x = goal - frame.line_corner(paragraph, line).x;
                paragraph.caret_on(line, paragraph.position_at(line, x))
            }
        };
        let (shown, goal) = match key {
            "Home" => (paragraph.line_text(line).start.into(), None),
            "End" => (
                paragraph.caret_on(line, paragraph.line_text(line).end),
                None,
            ),
            "Up" => (lines_away(-1), Some(goal)),
            "Down" => (lines_away(1), Some(goal)),
            "PageUp" => (lines_away(-page), Some(goal)),
            _ => (lines_away(page), Some(goal)),
        };

        let position = self.edit.as_ref()?.real_position(world, shown.position);
        self.edit_text(world, |editor| editor.move_to(position, extends));
        self.keep_caret_on_its_line(shown);
        self.edit.as_mut()?.goal = goal;
        Some(())
    }

    fn is_editing_password(&self, world: &World) -> bool {
        let component = self
            .edit
            .as_ref()
            .and_then(|edit| world.component::<UITextInput>(edit.entity));
        component.is_some_and(|component| component.is_password)
    }
}

/// Whether the shortcut modifier is held: Ctrl, or a Mac's Command. Ctrl with Alt is AltGr, which types.
fn is_commanding(input: &InputState) -> bool {
    input.is_key_held("Super") || input.is_key_held("Ctrl") && !input.is_key_held("Alt")
}
