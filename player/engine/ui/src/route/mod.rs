//! Routing each input event: what it does in the UI, and whether the game gets it.

mod buttons;
mod fingers;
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
            InputEvent::Notched(depths) => self.set_notches(world, depths),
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
            InputEvent::TextSelected(ref bytes) => self.select_text(world, bytes.clone()),
            InputEvent::SelectionErased => self.erase_selection(world),
            InputEvent::Touched(id, phase, position) => {
                self.follow_finger(world, input, id, phase, position / self.scale())
            }
            InputEvent::LeadLost(id) => self.set_pointer_aside(id),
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

    /// Tells the input state whether a modal or a text box has the keys, and holds a locked pointer still.
    pub fn claim_input(&mut self, input: &mut InputState) {
        input.set_modal(self.modal().is_some(), self.focus.is_engaged);
        input.set_typing(self.edit.is_some());
        input.pointing.is_scrolling = self.gesture.is_some();

        let centre = Some(self.size() / 2.0);
        if input.is_locked() && !input.is_touching() && self.pointer.position != centre {
            self.place_pointer(centre);
        }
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
        let focus = [
            (self.focus.current, States::FOCUSED),
            (self.focus.held_by.and(self.focus.current), States::PRESSED),
        ];
        let pointers = [&self.pointer]
            .into_iter()
            .chain(self.fingers.iter().map(|(_, finger)| finger));
        let now = (focus.into_iter())
            .chain(pointers.flat_map(|pointer| {
                [
                    (pointer.hovered, States::HOVERED),
                    (pointer.captured(), States::PRESSED),
                    (pointer.dragged(), States::DRAGGED),
                ]
            }))
            .filter_map(|(entity, state)| Some((entity?, state)));

        for (entity, state) in self
            .in_states
            .extract_if(.., |old| !now.clone().any(|new| new == *old))
        {
            world.set_state(entity, state, false);
        }
        for new in now {
            if !self.in_states.contains(&new) {
                self.in_states.push(new);
                world.set_state(new.0, new.1, true);
            }
        }
    }

    /// Ends every press, with no click.
    fn cancel_presses(&mut self, world: &mut World) {
        self.pointer.cancel(world);
        self.cancel_fingers(world, |_, _, _| true);
        self.cancel_submit(world);
        self.close_list(world);
        self.compose(world, "", 0);
        self.gesture = None;
        self.tree.needs_hit = true;
    }
}
