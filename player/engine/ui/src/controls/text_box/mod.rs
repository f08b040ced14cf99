//! A text box: one line or several that the player edits.

mod clipboard;
mod describe;
mod edit;
mod keys;
mod paint;
mod position;

use accesskit::{Action, ActionData, Node, Role};
pub use clipboard::Clipboard;
pub(crate) use clipboard::PrivateClipboard;
pub(crate) use edit::Edit;
pub use edit::TextField;
use glam::Vec2;
pub use keys::TextCommand;
use marquee_input::{Device, Direction, InputState};
use marquee_world::components::UITextInput;
use marquee_world::{Entity, World};

use super::{Control, TextLook};
use crate::Ui;
use crate::access::Description;
use crate::batch::Painter;
use crate::tree::NodeId;

pub(super) struct TextBox;

impl Control for TextBox {
    fn paint_text(&self, painter: &mut Painter, id: NodeId, look: &TextLook) -> Option<()> {
        paint::paint_text(painter, id, look)
    }

    fn clips_text(&self) -> bool {
        true
    }

    fn press(
        &self,
        ui: &mut Ui,
        world: &mut World,
        entity: Entity,
        point: Vec2,
        input: &InputState,
    ) {
        if ui.focus.current == Some(entity) {
            ui.press_on_text(world, point, input.is_key_held("Shift"));
        }
    }

    fn drag(&self, ui: &mut Ui, world: &mut World, entity: Entity, point: Vec2) {
        if ui.focus.current == Some(entity) {
            ui.drag_on_text(world, point);
        }
    }

    fn steer(
        &self,
        ui: &mut Ui,
        world: &mut World,
        _: Entity,
        direction: Direction,
        _: Device,
    ) -> bool {
        direction.axis() == 0 && ui.nudge_caret(world, direction == Direction::Right)
    }

    fn role(&self, world: &World, entity: Entity) -> Role {
        match world.component::<UITextInput>(entity) {
            Some(input) if input.is_password => Role::PasswordInput,
            Some(input) if input.is_multi_line => Role::MultilineTextInput,
            _ => Role::TextInput,
        }
    }

    fn describe(
        &self,
        description: &mut Description,
        entity: Entity,
        node: &mut Node,
    ) -> Option<&'static [Action]> {
        describe::add_text_run(description, entity, node)?;
        Some(&[Action::Click, Action::SetValue, Action::ReplaceSelectedText])
    }

    fn perform(
        &self,
        ui: &mut Ui,
        world: &mut World,
        entity: Entity,
        action: Action,
        data: Option<&ActionData>,
    ) {
        if let (Action::SetValue | Action::ReplaceSelectedText, Some(ActionData::Value(text))) =
            (action, data)
            && ui.request_focus(world, Some(entity))
        {
            if action == Action::SetValue {
                ui.select_text(world, 0..usize::MAX);
            }
            if text.is_empty() {
                ui.erase_selection(world);
            }
            ui.type_text(world, text);
        }
    }
}
