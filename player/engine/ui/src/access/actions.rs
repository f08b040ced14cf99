//! Performing a screen reader's actions, with the same effects as the player's own input.

use accesskit::{Action, ActionData};
use glam::Vec2;

use marquee_world::{Arguments, Entity, Signal, World};

use super::Target;
use crate::route::Scrollable;
use crate::{Ui, controls};

impl Ui {
    /// Performs a screen reader's action. Does nothing to a node that is hidden or outside the top modal.
    pub fn perform(
        &mut self,
        world: &mut World,
        target: Target,
        action: Action,
        data: Option<&ActionData>,
    ) {
        self.hit(world);
        let Target { entity, part } = target;
        let Some(id) = self
            .tree
            .find(entity)
            .filter(|&id| self.hit_tester(world).is_in_scope(id))
        else {
            return;
        };

        let control =
            controls::of_entity(world, entity).filter(|_| world.components(entity).takes_input());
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
            _ => match (control, action, part) {
                (None, ..) => {}
                (Some(control), Action::Click, Some(part)) => {
                    control.click_part(self, world, entity, part)
                }
                (Some(_), Action::Click, None) => self.click(world, entity),
                (Some(control), ..) => control.perform(self, world, entity, action, data),
            },
        }
        self.sync_style_states(world);
    }

    /// Presses and releases a control, as the pointer would.
    pub(crate) fn click(&mut self, world: &mut World, entity: Entity) {
        self.request_focus(world, Some(entity));
        world.emit(entity, Signal::Pressed, Arguments::None);
        world.emit(entity, Signal::Released, Arguments::None);
        self.activate(world, entity);
    }
}
