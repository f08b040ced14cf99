//! Keys and pad buttons.

use marquee_input::{Button, Consumer, Device, Direction, InputState, Pace, UiAction};
use marquee_world::{Arguments, Signal, World};

use super::ShellShortcut;
use crate::Ui;
use crate::controls;

impl Ui {
    /// Acts again for a button that is still held.
    pub fn repeat(&mut self, world: &mut World, input: &InputState, button: Button) {
        self.hit(world);

        if input.consumer(button) == Some(Consumer::Text) {
            self.edit_by_key(world, input, button);
        } else if !self.move_highlight(world, input, button)
            && (self.focus.is_engaged || button.name().starts_with("Page"))
        {
            self.navigate(world, input, button);
        }
        self.sync_style_states(world);
    }

    pub(super) fn press_button(
        &mut self,
        world: &mut World,
        input: &mut InputState,
        button: Button,
    ) -> Consumer {
        let (action, is_key) = (
            input.actions.ui_action(button),
            button.device() == Device::Keyboard,
        );

        self.focus.is_for_pointer &= button.device() == Device::Pointer;

        if input.is_menu_chord(button) {
            self.shortcut = Some(ShellShortcut::Menu);
            return Consumer::Ui;
        }
        // A stick that is pushed diagonally counts as one step.
        if action.is_some() && input.stick_direction_in_ui(button).is_some() {
            return Consumer::Ui;
        }

        let is_typing = is_key && self.edit.is_some();
        let in_control = match is_typing {
            true => self.press_in_text_box(world, input, button),
            false => self.press_in_list(world, input, button),
        };
        if let Some(consumer) = in_control {
            return consumer;
        }

        let is_wanted = input.is_wanted_by_game(button) || input.is_in_bound_set(button);
        let is_uis_turn =
            !is_wanted || self.focus.is_engaged || self.edit.is_some() || self.modal().is_some();

        match (action, self.modal()) {
            _ if !is_uis_turn => return Consumer::Game,
            (Some(UiAction::Cancel), Some(_)) if input.is_wanted_over_modal(button) => {
                return Consumer::Game;
            }
            (Some(UiAction::Cancel), Some(modal)) => {
                world.emit(modal, Signal::Cancelled, Arguments::None)
            }
            // Cancel clears focus, since a pad has no other way to get its stick back for walking.
            (Some(UiAction::Cancel), None)
                if !is_key && self.focus.is_engaged && world.local_character().is_some() =>
            {
                self.engage_focus(world, None)
            }
            (Some(UiAction::Submit), _) if self.focus.current.is_some() => {
                self.begin_submit(world, button)
            }
            _ if self.navigate(world, input, button) => {
                input.start_repeat(button, Pace::Navigation)
            }
            _ if !is_wanted && matches!(button.name(), "Escape" | "PadStart") => {
                self.shortcut = Some(ShellShortcut::Menu)
            }
            _ if is_typing && !button.is_function_key() => {}
            _ => return Consumer::Game,
        }

        Consumer::Ui
    }

    pub(super) fn release_button(&mut self, world: &mut World, button: Button) {
        self.release_in_list(world, button);

        if let Some(entity) = self
            .focus
            .current
            .filter(|_| self.focus.held_by == Some(button))
        {
            self.cancel_submit(world);
            self.activate(world, entity);

            if self.edit.is_some() && button.device() == Device::Gamepad {
                self.shortcut = Some(ShellShortcut::Keyboard);
            }
        }
    }

    fn begin_submit(&mut self, world: &mut World, button: Button) {
        if let Some(entity) = self.focus.current.filter(|_| self.pressed().is_none()) {
            self.focus.held_by = Some(button);
            world.emit(entity, Signal::Pressed, Arguments::None);
        }
    }

    /// Handles the navigation buttons, which repeat while held. Returns whether the UI used the button.
    fn navigate(&mut self, world: &mut World, input: &InputState, button: Button) -> bool {
        let is_system_chord = ["Alt", "Ctrl", "Super"]
            .iter()
            .any(|key| input.is_key_held(key));

        // A row of sliders can trap a pad's directions, and a pad has no Tab, so L1 and R1 act as Tab.
        let control = self
            .focus
            .current
            .and_then(|entity| controls::of_entity(world, entity));
        let needs_way_out = control.is_some_and(|control| control.traps_directions())
            && !input.is_wanted_by_game(button);

        match (input.actions.ui_action(button), button.name()) {
            (Some(UiAction::Move(direction)), _) => {
                self.steer_control(world, direction, button.device())
                    || self.move_focus(world, direction)
            }
            (_, "Tab") if !is_system_chord => {
                self.move_focus_in_order(world, !input.is_key_held("Shift"))
            }
            (_, name @ ("PadL1" | "PadR1")) if needs_way_out => {
                self.move_focus_in_order(world, name == "PadR1")
            }
            (_, name @ ("PageUp" | "PageDown" | "Home" | "End")) => self.turn_page(world, name),
            _ => false,
        }
    }

    /// Offers a direction to the focused control, and returns whether the control used it.
    fn steer_control(&mut self, world: &mut World, direction: Direction, device: Device) -> bool {
        let Some(entity) = self.focus.current else {
            return false;
        };

        controls::of_entity(world, entity)
            .is_some_and(|control| control.steer(self, world, entity, direction, device))
    }
}
