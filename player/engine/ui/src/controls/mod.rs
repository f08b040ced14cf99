//! What controls do with input, whichever device it comes from.

mod clipboard;
mod dropdown;
mod text_box;
mod text_keys;
mod track;

pub use clipboard::Clipboard;
pub(crate) use clipboard::PrivateClipboard;
pub(crate) use dropdown::{ListBox, OpenList};
use marquee_world::components::{UIDropdown, UIToggle};
use marquee_world::{
    Arguments, Control, Entity, Event, Origin, Property, Seconds, Signal, Value, World,
};
pub(crate) use text_box::Edit;
pub use text_box::TextField;
pub use text_keys::TextCommand;
pub(crate) use track::{Track, label_inset, switch_rect, track_axis};

use crate::Ui;

pub(crate) const DOUBLE_CLICK: Seconds = Seconds(0.4);

impl Ui {
    /// A click or a submit has completed on a node.
    pub(crate) fn activate(&mut self, world: &mut World, entity: Entity) {
        match world.control(entity) {
            Some(Control::Toggle | Control::Checkbox) => {
                let is_on = world
                    .component::<UIToggle>(entity)
                    .is_some_and(|component| component.is_on);
                change(world, entity, Property::On, Value::Bool(!is_on));
            }
            Some(Control::Dropdown) => {
                let is_open = world
                    .component::<UIDropdown>(entity)
                    .is_some_and(|component| component.is_open);
                let _ = world.set(
                    entity,
                    Property::Open,
                    Value::Bool(!is_open),
                    Origin::Player,
                );
            }
            _ => {}
        }
        self.announce_activation(world, entity);

        // A third click starts the next pair.
        match self.last_click.take() {
            Some((last, then))
                if last == entity && self.now.0 - then.0 <= DOUBLE_CLICK.0 + 1e-6 =>
            {
                world.emit(entity, Signal::DoubleClicked, Arguments::None);
            }
            _ => self.last_click = Some((entity, self.now)),
        }
    }

    pub(crate) fn announce_activation(&mut self, world: &mut World, entity: Entity) {
        // The node's own handler may destroy it, and a menu's sound should still play.
        world.broadcast(Event::NodeActivated(entity));
        let character = world
            .local_character()
            .map_or(Arguments::None, Arguments::Entity);
        world.emit(entity, Signal::Activated, character);
        self.activated_this_frame.push(entity);
    }
}

/// The player's write. Returns whether it made a difference, and so fired `Changed`.
fn change(world: &mut World, entity: Entity, property: Property, new: Value) -> bool {
    let Some(old) = world.get(entity, property).ok().filter(|old| *old != new) else {
        return false;
    };

    let is_written = world
        .set(entity, property, new.clone(), Origin::Player)
        .is_ok();
    if is_written {
        world.emit(
            entity,
            Signal::Changed,
            Arguments::Change(property, new, old),
        );
    }
    is_written
}
