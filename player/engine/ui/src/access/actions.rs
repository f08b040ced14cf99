//! Doing what a screen reader asks, as the player would have by hand.

use accesskit::{Action, ActionData};
use glam::Vec2;
use marquee_world::components::UIDropdown;
use marquee_world::{Arguments, Control, Signal, World};

use super::Target;
use crate::Ui;
use crate::route::Scrollable;

impl Ui {
    /// Nothing happens to a node that the player could not have reached.
    pub fn perform(
        &mut self,
        world: &mut World,
        target: Target,
        action: Action,
        data: Option<&ActionData>,
    ) {
        self.hit(world);
        let Target { entity, option } = target;
        let Some(id) = self
            .tree
            .find(entity)
            .filter(|&id| self.hit_tester(world).is_in_scope(id))
        else {
            return;
        };

        let control = world.control(entity);
        let is_open = self.list.as_ref().is_some_and(|list| list.entity == entity);
        let page = self.tree[id].size * 0.9;
        let mut scroll =
            |ui: &mut Self, way: Vec2| ui.scroll_by(world, Scrollable::Frame(entity), way * page);

        match action {
            Action::ScrollUp => drop(scroll(self, Vec2::NEG_Y)),
            Action::ScrollDown => drop(scroll(self, Vec2::Y)),
            Action::ScrollLeft => drop(scroll(self, Vec2::NEG_X)),
            Action::ScrollRight => drop(scroll(self, Vec2::X)),
            Action::ScrollIntoView => self.tree.scroll_into_view(world, id),
            _ if world.is_disabled(entity) => {}
            Action::Focus => drop(self.request_focus(world, Some(entity))),
            Action::Blur if self.focus.current == Some(entity) => self.engage_focus(world, None),
            Action::Increment | Action::Decrement => {
                self.step_control(world, entity, action == Action::Increment)
            }
            Action::Collapse if is_open => self.close_list(world),
            Action::Click | Action::Expand if control.is_some() => match option {
                Some(option) => self.choose_option(world, entity, option),
                None if action == Action::Expand
                    && (is_open || control != Some(Control::Dropdown)) => {}
                None => {
                    self.request_focus(world, Some(entity));
                    world.emit(entity, Signal::Pressed, Arguments::None);
                    world.emit(entity, Signal::Released, Arguments::None);
                    self.activate(world, entity);
                }
            },
            Action::SetValue | Action::ReplaceSelectedText => {
                self.set_value(world, target, action, data)
            }
            _ => {}
        }
        self.show_states(world);
    }

    fn set_value(
        &mut self,
        world: &mut World,
        Target { entity, .. }: Target,
        action: Action,
        data: Option<&ActionData>,
    ) {
        match (world.control(entity), data) {
            (Some(Control::Slider), Some(&ActionData::NumericValue(step)))
                if step.is_finite() && self.set_step(world, entity, step as f32) =>
            {
                self.announce_activation(world, entity);
            }
            (Some(Control::Dropdown), Some(ActionData::Value(text))) => {
                let options = world
                    .component::<UIDropdown>(entity)
                    .map(|component| component.options.clone())
                    .unwrap_or_default();
                if let Some(index) = options
                    .iter()
                    .position(|option| *world.translate_for(entity, option) == **text)
                {
                    self.choose_option(world, entity, index);
                }
            }
            (Some(Control::TextBox), Some(ActionData::Value(text)))
                if self.request_focus(world, Some(entity)) =>
            {
                self.edit_text(world, |editor| {
                    if action == Action::SetValue {
                        editor.select(0..usize::MAX);
                    }
                    if text.is_empty() && !editor.selection().is_empty() {
                        editor.erase(marquee_text::Reach::Grapheme, false);
                    }
                });
                self.type_text(world, text);
            }
            _ => {}
        }
    }
}
