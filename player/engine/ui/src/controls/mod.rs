//! The controls. Each is one module, which paints it, describes it to a screen reader and gives it its
//! response to input. The rest of the UI reaches a control only through [`Control`].

mod button;
mod dropdown;
pub(crate) mod links;
mod progress_bar;
mod slider;
mod text_box;
mod toggle;
mod track;

use accesskit::{Action, ActionData, Node, Role};
pub(crate) use dropdown::{ListBox, OpenList};
use glam::Vec2;
use marquee_input::{Device, Direction, InputState};
use marquee_world::components::UITextStyle;
use marquee_world::{
    Arguments, Component, ComponentSet, Entity, Event, Origin, Property, Seconds, Signal, Value,
    World,
};
pub use text_box::{Clipboard, TextCommand, TextField};
pub(crate) use text_box::{Edit, PrivateClipboard};

use crate::Ui;
use crate::access::Description;
use crate::batch::{Painter, View};
use crate::texts::TextFrame;
use crate::tree::NodeId;

const DOUBLE_CLICK: Seconds = Seconds(0.4);

/// Each control, with the components that make a node that control. The first match wins.
const CONTROLS: &[(ComponentSet, &dyn Control)] = &[
    (
        ComponentSet::of(&[Component::UITextInput]),
        &text_box::TextBox,
    ),
    (
        ComponentSet::of(&[Component::UIDropdown]),
        &dropdown::Dropdown,
    ),
    (
        ComponentSet::of(&[Component::UIToggle, Component::UICheckbox]),
        &toggle::Checkbox,
    ),
    (ComponentSet::of(&[Component::UIToggle]), &toggle::Switch),
    (ComponentSet::of(&[Component::UISlider]), &slider::Slider),
    (ComponentSet::of(&[Component::UILinks]), &links::Links),
    (ComponentSet::of(&[Component::UIClickable]), &button::Button),
    (
        ComponentSet::of(&[Component::UIProgressBar]),
        &progress_bar::ProgressBar,
    ),
];

/// What sets one control apart from a plain node. Every method but `role` does nothing by default.
pub(crate) trait Control {
    /// Adds the control's parts, over the node's plate and under its text. `view` has its origin at the
    /// node's corner.
    fn paint(&self, _: &mut Painter, _: NodeId, _view: &View) -> Option<()> {
        None
    }

    /// Paints the node's text in a custom way. Returning None has it painted as a label's is.
    fn paint_text(&self, _: &mut Painter, _: NodeId, _: &TextLook) -> Option<()> {
        None
    }

    /// Whether the text may be any length, and so is cut off at the node's padding.
    fn clips_text(&self) -> bool {
        false
    }

    /// Whether the control's parts reach the node's edge, so that a focus ring should stand off from it.
    fn draws_to_its_edge(&self) -> bool {
        true
    }

    /// The room that the control's parts take from the left of the node's content box.
    fn label_inset(&self, _: &World, _: Entity) -> f32 {
        0.0
    }

    /// Whether the padding on one side holds a part, so that mirroring must swap it.
    fn has_parts_in_padding(&self) -> bool {
        false
    }

    /// A click or a submit has completed. `Activated` fires afterwards.
    fn activate(&self, _: &mut World, _: Entity) {}

    /// The pointer has gone down on the control, at a window point.
    fn press(&self, _: &mut Ui, _: &mut World, _: Entity, _point: Vec2, _: &InputState) {}

    /// The pointer that holds the control has moved.
    fn drag(&self, _: &mut Ui, _: &mut World, _: Entity, _point: Vec2) {}

    /// The pointer that holds the control is about to let go.
    fn release(&self, _: &mut Ui, _: &mut World, _: Entity, _point: Vec2) {}

    /// The axis along which a finger drags the control, instead of scrolling the frame that it is in.
    fn drag_axis(&self, _: &World, _: Entity) -> Option<usize> {
        None
    }

    /// Moves the value one step, for a key, a pad or a screen reader. Returns whether it changed.
    fn step(&self, _: &mut World, _: Entity, _forwards: bool) -> bool {
        false
    }

    /// A direction was pressed while the control has focus. Returns whether the control used it, so that
    /// focus stays.
    fn steer(&self, _: &mut Ui, _: &mut World, _: Entity, _: Direction, _: Device) -> bool {
        false
    }

    /// Whether `steer` can use up every direction that would lead away, so that a pad needs another way out.
    fn traps_directions(&self) -> bool {
        false
    }

    fn role(&self, _: &World, _: Entity) -> Role;

    /// The name that a screen reader gives a control with no `AccessibleName`.
    fn name(&self, description: &Description, id: NodeId) -> Option<String> {
        description.label_before(id)
    }

    /// Tells a screen reader the control's state, and returns the actions that it may ask for.
    fn describe(&self, _: &mut Description, _: Entity, _: &mut Node) -> Option<&'static [Action]> {
        Some(&[Action::Click])
    }

    /// Performs an action from `describe` that is neither a click nor a step.
    fn perform(&self, _: &mut Ui, _: &mut World, _: Entity, _: Action, _: Option<&ActionData>) {}

    /// A screen reader has clicked a part that `describe` gave a number.
    fn click_part(&self, _: &mut Ui, _: &mut World, _: Entity, _part: usize) {}
}

/// How a node's text is to be painted.
pub(crate) struct TextLook {
    /// The node's view, with its origin at the node's corner and any clip applied.
    pub view: View,
    pub frame: TextFrame,
    pub style: UITextStyle,
}

/// The control for a node with these components, if any.
#[inline]
pub(crate) fn of(components: ComponentSet) -> Option<&'static dyn Control> {
    matching(components).next().map(|&(_, control)| control)
}

pub(crate) fn of_entity(world: &World, entity: Entity) -> Option<&'static dyn Control> {
    of(world.components(entity))
}

/// The controls that paint a node, bottom first: one that only shows a value can lie under one that
/// takes input, as a progress bar does in a button.
#[inline]
pub(crate) fn to_paint(components: ComponentSet) -> impl Iterator<Item = &'static dyn Control> {
    let first = |takes_input| {
        matching(components).find(|(made_by, _)| made_by.takes_input() == takes_input)
    };
    first(false)
        .into_iter()
        .chain(first(true))
        .map(|&(_, control)| control)
}

/// A quick test that spares plain nodes a search of the controls.
#[inline]
pub(crate) fn may_be_control(components: ComponentSet) -> bool {
    const ANY: ComponentSet = {
        let (mut any, mut index) = (ComponentSet::EMPTY, 0);
        while index < CONTROLS.len() {
            any = any.union(CONTROLS[index].0);
            index += 1;
        }
        any
    };

    components.intersects(ANY)
}

#[inline]
fn matching(
    components: ComponentSet,
) -> impl Iterator<Item = &'static (ComponentSet, &'static dyn Control)> {
    let candidates = if may_be_control(components) {
        CONTROLS
    } else {
        &[]
    };
    candidates
        .iter()
        .filter(move |(made_by, _)| made_by.without(components) == ComponentSet::EMPTY)
}

impl Ui {
    /// Activates a node after a click or a submit, and detects double clicks.
    pub(crate) fn activate(&mut self, world: &mut World, entity: Entity) {
        if let Some(control) = of_entity(world, entity) {
            control.activate(world, entity);
        }
        if world.components(entity).contains(Component::UILinks) {
            self.follow_link(world, entity);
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
        // Broadcast first: the node's own handler may destroy it, and a menu's sound should still play.
        world.broadcast(Event::NodeActivated(entity));
        let character = world
            .local_character()
            .map_or(Arguments::None, Arguments::Entity);
        world.emit(entity, Signal::Activated, character);
        self.activated_this_frame.push(entity);
    }

    /// Steps a control's value, and fires `Activated` if that changed it.
    pub(crate) fn step_control(&mut self, world: &mut World, entity: Entity, forwards: bool) {
        if of_entity(world, entity).is_some_and(|control| control.step(world, entity, forwards)) {
            self.announce_activation(world, entity);
        }
    }
}

/// Sets a property on the player's behalf. Returns whether the value changed, which fires `Changed`.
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
