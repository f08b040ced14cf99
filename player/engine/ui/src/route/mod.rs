//! Routing each input event: what it does in the UI, and whether the game gets it.

mod buttons;
mod pointing;
mod scrolling;

use marquee_input::{Button, Consumer, Device, InputEvent, InputState};
use marquee_world::{Entity, Seconds, States, World};
pub(crate) use scrolling::{Gesture, Scrollable};

use crate::{Ui, Viewport};

/// One of the player's own screens, which an input has asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ShellShortcut {
    Menu,
    Keyboard,
}

/// The style states that depend on input. At most one node is in each.
const STATES: [States; 4] = [
    States::FOCUSED,
    States::HOVERED,
    States::PRESSED,
    States::DRAGGED,
];

impl Ui {
    pub fn begin_frame(&mut self, dt: Seconds) {
        self.now.0 += dt.0;
        self.activated_this_frame.clear();
    }

    /// Handles one event and queues its signals. Returns who consumes the event.
    pub fn route(
        &mut self,
        world: &mut World,
        input: &mut InputState,
        event: &InputEvent,
    ) -> Consumer {
        match *event {
            InputEvent::PointerMoved(position) => self.place_pointer(Some(position / self.scale())),
            InputEvent::PointerLeft => self.place_pointer(None),
            InputEvent::Resized { size, scale } => self.resize(Viewport { size, scale }),
            _ => {}
        }
        self.hit(world);

        // The other mouse buttons can be bound to the UI's actions, as keys are.
        let is_pointing = |input: &InputState, button: Button| {
            button == Button::MOUSE_LEFT
                || button.device() == Device::Pointer && input.actions.ui_action(button).is_none()
        };

        let mut consumer = Consumer::Game;
        match *event {
            InputEvent::PointerMoved(position) => self.move_pointer(world, position / self.scale()),
            InputEvent::Down(button) if is_pointing(input, button) => {
                consumer = self.press_pointer(world, input, button)
            }
            InputEvent::Up(button) if is_pointing(input, button) => {
                self.release_pointer(world, button)
            }
            InputEvent::Down(button) => consumer = self.press_button(world, input, button),
            InputEvent::Up(button) => self.release_button(world, button),
            InputEvent::Wheel(delta) => consumer = self.turn_wheel(world, delta),
            InputEvent::Typed(ref text) => drop(self.type_text(world, text)),
            InputEvent::Composing { ref text, caret } => self.compose(world, text, caret),
            InputEvent::WindowUnfocused => self.cancel_presses(world),
            _ => {}
        }

        self.sync_style_states(world);
        consumer
    }

    /// Shows the focus ring, for a screen that a key or a pad has opened.
    pub fn expect_keys(&mut self) {
        self.focus.is_for_pointer = false;
    }

    /// The pointer's position in the window's own pixels. None while it is outside the window.
    pub fn pointer_position(&self) -> Option<glam::Vec2> {
        self.pointer
            .position
            .map(|position| position * self.scale())
    }

    /// Tells the input state whether a modal or a text box has the keys.
    pub fn claim_input(&self, input: &mut InputState) {
        input.set_modal(self.modal().is_some(), self.focus.is_engaged);
        input.set_typing(self.edit.is_some());
    }

    pub fn take_shortcut(&mut self) -> Option<ShellShortcut> {
        self.shortcut.take()
    }

    /// The node that the pointer or the submit input is holding down.
    pub(crate) fn pressed(&self) -> Option<Entity> {
        self.pointer
            .captured()
            .or(self.focus.held_by.and(self.focus.current))
    }

    /// Tells the world which nodes are focused, hovered, pressed and dragged, for their styles.
    pub(crate) fn sync_style_states(&mut self, world: &mut World) {
        let now = [
            self.focus.current,
            self.pointer.hovered,
            self.pressed(),
            self.pointer.dragged(),
        ];

        for ((state, new), old) in STATES
            .into_iter()
            .zip(now)
            .zip(std::mem::replace(&mut self.in_states, now))
        {
            for (entity, is_in_it) in [(old, false), (new, true)] {
                if let Some(entity) = entity.filter(|_| old != new) {
                    world.set_state(entity, state, is_in_it);
                }
            }
        }
    }

    /// Ends every press, with no click.
    fn cancel_presses(&mut self, world: &mut World) {
        self.pointer.cancel(world);
        self.cancel_submit(world);
        self.close_list(world);
        self.compose(world, "", 0);
        self.gesture = None;
        self.tree.needs_hit = true;
    }
}
