//! Input state: the held buttons, the consumer of each, and polling by scripts.

mod each_pad;
mod values;

use std::collections::{BTreeMap, HashMap};

use glam::Vec2;

use self::each_pad::Pad;
use crate::repeat::Repeat;
use crate::{
    Actions, AvatarAction, Button, Device, Direction, InputEvent, Pace, PadFamily, PadId, Pointing,
    Stick, labels, stick,
};

const MODAL_CONTEXT: &str = "menu";

/// The receiver of a press. Other consumers do not see that press.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Consumer {
    Game,
    Ui,
    /// A text box, which also gets the characters that the key types.
    Text,
    /// A script that asked for the next input.
    Capture,
}

#[derive(Default)]
pub struct InputState {
    pub actions: Actions,
    pub pointing: Pointing,
    /// Whether the game has turned off its character's stick and jump button.
    pub declines_touch_controls: bool,
    /// A script is waiting for the next input.
    pub is_capturing: bool,
    /// Whether a modal is open, which makes every poll report no input.
    is_muted: bool,
    held: Vec<(Button, Consumer)>,
    is_typing: bool,
    /// The game's keys that were held as a text box took focus. They count as up until it loses it.
    suspended: Vec<Button>,
    pressed_this_frame: Vec<Button>,
    /// The buttons that scripts have polled this frame (0) and last frame (1).
    polled: [Vec<Button>; 2],
    repeat: Option<Repeat>,
    /// Whether to drop a `Typed` event that comes next, because no text box consumed its key press.
    drops_text: bool,
    /// The merged pad's.
    sticks: [Vec2; 2],
    pads: BTreeMap<PadId, Pad>,
    device: Device,
    key_labels: HashMap<Button, String>,
    pad_family: PadFamily,
}

/// Event handling.
impl InputState {
    pub fn begin_frame(&mut self, seconds: f64) {
        self.pressed_this_frame.clear();
        self.actions.begin_frame();
        self.pointing.begin_frame();
        self.polled.swap(0, 1);
        self.polled[0].clear();
        self.drops_text = false;

        if let Some(repeat) = &mut self.repeat {
            repeat.advance(seconds);
        }
    }

    /// Updates the state for an event, and returns the events to route, in order. Each `Down` among them
    /// is a new press, for [`Self::press`].
    pub fn receive(&mut self, event: &InputEvent) -> Vec<InputEvent> {
        use InputEvent::*;
        let drops_text = std::mem::take(&mut self.drops_text);

        match *event {
            // Ignore a button that is already held: OS key repeat, or the same button on a second pad.
            Down(button) if self.consumer(button).is_some() => {
                self.drops_text = self.consumer(button) != Some(Consumer::Text);
                return Vec::new();
            }
            Down(Button::MOUSE_LEFT) if self.is_locked() => self.pointing.is_touching = false,
            Typed(_) if drops_text => return Vec::new(),
            PointerMoved(_) | PointerLeft if self.is_locked() => {
                self.pointing.lose_mouse();
                return Vec::new();
            }
            PointerMoved(position) => {
                self.device = Device::Pointer;
                self.pointing.move_mouse(position);
            }
            PointerLeft => self.pointing.lose_mouse(),
            Looked(by) => {
                (self.device, self.pointing.is_touching) = (Device::Pointer, false);
                self.pointing.delta += by;
            }
            StickMoved(stick, position) => return self.move_stick(stick, position),
            Touched(finger, phase, position) => {
                self.device = Device::Pointer;
                return self.pointing.touch(
                    finger,
                    phase,
                    position,
                    self.consumer(Button::MOUSE_LEFT),
                );
            }
            KeyLabelled(button, ref label) => drop(self.key_labels.insert(button, label.clone())),
            PadUsed(family) => self.pad_family = family,
            PadConnected(id, ref name) => self.connect_pad(id, name),
            PadChanged(id, ref state) => self.follow_pad(id, state),
            PadDisconnected(id, _) => self.disconnect_pad(id),
            WindowUnfocused => {
                (self.sticks, self.pointing.fingers) = Default::default();
                self.release_pads();
                self.pointing.lose_mouse();
                let releases = self.held.iter().map(|&(button, _)| Up(button));
                return [WindowUnfocused].into_iter().chain(releases).collect();
            }
            _ => {}
        }
        vec![event.clone()]
    }

    pub fn press(&mut self, button: Button, consumer: Consumer) {
        self.device = button.device();
        self.held.push((button, consumer));
        self.drops_text = consumer != Consumer::Text && self.device == Device::Keyboard;

        if consumer == Consumer::Game {
            self.pressed_this_frame.push(button);
        }
        // A finger that turns the camera must not also fire the gun.
        let is_looking = button == Button::MOUSE_LEFT && self.is_touching() && self.is_locked();
        if matches!(consumer, Consumer::Game | Consumer::Ui) && !is_looking {
            self.actions
                .press((button, None), consumer == Consumer::Game);
        }
    }

    /// Releases a button, and returns the consumer of its press, or `None` if it was not down.
    pub fn release(&mut self, button: Button) -> Option<Consumer> {
        let index = self.held.iter().position(|&(held, _)| held == button)?;
        let (_, consumer) = self.held.remove(index);
        self.actions.release_inputs(Some((button, None)));
        self.suspended.retain(|&other| other != button);

        // When a stick rolls from one direction to the next, the repeat moves to the new direction.
        if self
            .repeat
            .as_ref()
            .is_some_and(|repeat| repeat.button == button)
        {
            let next = self.stick_direction_in_ui(button);
            self.repeat = next.map(|next| Repeat::new(next, Pace::Navigation));
        }
        Some(consumer)
    }

    /// A modal pushes the "menu" context, and mutes polling. `is_engaged` says that focus has the directions.
    pub fn set_modal(&mut self, is_up: bool, is_engaged: bool) {
        match (std::mem::replace(&mut self.is_muted, is_up), is_up) {
            (false, true) => self.actions.push_context(MODAL_CONTEXT),
            (true, false) => {
                self.actions.pop_context(MODAL_CONTEXT);
                if !is_engaged {
                    self.hand_back_directions();
                    self.hand_back_pads_directions();
                }
            }
            _ => {}
        }
    }

    /// Takes the held keys away from the game as a text box gets focus, and gives them back as it loses it.
    pub fn set_typing(&mut self, is_typing: bool) {
        match (std::mem::replace(&mut self.is_typing, is_typing), is_typing) {
            (false, true) => {
                for &(key, consumer) in &self.held {
                    if consumer == Consumer::Game
                        && key.device() == Device::Keyboard
                        && !key.is_function_key()
                    {
                        self.actions.release_inputs(Some((key, None)));
                        self.suspended.push(key);
                    }
                }
            }
            (true, false) => self
                .suspended
                .drain(..)
                .for_each(|key| self.actions.resume((key, None))),
            _ => {}
        }
    }

    /// Gives the game the directions that were pressed in a menu which has now gone.
    fn hand_back_directions(&mut self) {
        for (button, consumer) in &mut self.held {
            if *consumer == Consumer::Ui && (button.direction_set().is_some() || button.is_d_pad())
            {
                *consumer = Consumer::Game;
                self.actions.resume((*button, None));
                self.repeat.take_if(|repeat| repeat.button == *button);
            }
        }
    }

    fn is_held_by_game(&self, button: Button) -> bool {
        self.consumer(button) == Some(Consumer::Game) && !self.suspended.contains(&button)
    }

    /// Repeats a held button until it is released, or another takes its place.
    pub fn start_repeat(&mut self, button: Button, pace: Pace) {
        self.repeat = Some(Repeat::new(button, pace));
    }

    /// Takes one repeat if it is due. Call this until it returns `None`.
    pub fn take_repeat(&mut self) -> Option<Button> {
        self.repeat.as_mut()?.take()
    }

    fn move_stick(&mut self, stick: Stick, raw: Vec2) -> Vec<InputEvent> {
        let position = stick::apply_dead_zone(self.sticks[stick as usize], raw);
        self.sticks[stick as usize] = position;
        if position != Vec2::ZERO {
            self.device = Device::Gamepad;
        }

        let (mut events, mut presses) = (Vec::new(), Vec::new());
        for direction in Direction::ALL {
            let button = stick.button(direction);
            let was_pressed = self.consumer(button).is_some();

            match stick::aim(position, direction, was_pressed) {
                None if was_pressed => events.push(InputEvent::Up(button)),
                Some(aim) if !was_pressed => presses.push((aim, button)),
                _ => {}
            }
        }

        presses.sort_by(|a, b| b.0.total_cmp(&a.0));
        events.extend(
            presses
                .into_iter()
                .map(|(_, button)| InputEvent::Down(button)),
        );
        events
    }
}

/// Queries for the UI.
impl InputState {
    /// The consumer of a held button's press, or `None` if the button is up.
    pub fn consumer(&self, button: Button) -> Option<Consumer> {
        self.held
            .iter()
            .find(|&&(held, _)| held == button)
            .map(|&(_, consumer)| consumer)
    }

    /// Whether a key is down, regardless of its consumer.
    pub fn is_key_held(&self, name: &str) -> bool {
        self.held.iter().any(|(held, _)| held.name() == name)
    }

    /// Whether the press completes Shift+Escape, which opens the core menu and cannot be intercepted.
    pub fn is_menu_chord(&self, button: Button) -> bool {
        button.name() == "Escape" && self.is_key_held("Shift")
    }

    /// Whether an action binds `button`, or a script polled it last frame.
    pub fn is_wanted_by_game(&self, button: Button) -> bool {
        self.actions.binds(button) || self.polled[1].contains(&button)
    }

    /// Whether `button` is an arrow or a stick's direction, and an action binds any of that set of four.
    pub fn is_in_bound_set(&self, button: Button) -> bool {
        (button.direction_set())
            .is_some_and(|set| set.into_iter().any(|other| self.actions.binds(other)))
    }

    /// Whether `button` is bound in a context pushed above the modal's, such as a drag's.
    pub fn is_wanted_over_modal(&self, button: Button) -> bool {
        self.actions.context() != MODAL_CONTEXT && self.actions.binds(button)
    }

    /// Given a stick direction, finds another held direction of the same stick that the UI has consumed.
    pub fn stick_direction_in_ui(&self, button: Button) -> Option<Button> {
        let stick = button.stick()?;
        let directions = Direction::ALL.map(|direction| stick.button(direction));
        directions
            .into_iter()
            .find(|&other| other != button && self.consumer(other) == Some(Consumer::Ui))
    }

    pub fn stick(&self, stick: Stick) -> Vec2 {
        self.sticks[stick as usize]
    }

    /// Whether the pointer is a finger.
    pub fn is_touching(&self) -> bool {
        self.pointing.is_touching
    }

    /// Whether the pointer is held at the window's centre. A modal frees it.
    pub fn is_locked(&self) -> bool {
        self.pointing.wants_lock && !self.is_muted
    }
}

/// Queries for the character and camera controllers.
impl InputState {
    /// This frame's movement of the pointer, if that turns the camera: a locked mouse's, a drag with the
    /// Orbit action held, or that of a finger that the UI has no use for.
    pub fn look(&self) -> Vec2 {
        let orbit = AvatarAction::Orbit.id();
        let is_looking = match self.is_touching() {
            true => {
                self.is_held_by_game(Button::MOUSE_LEFT)
                    && !self.pointing.is_scrolling
                    && (self.is_locked()
                        || self
                            .actions
                            .inputs(orbit)
                            .iter()
                            .any(|&input| self.actions.is_triggered_by(orbit, input)))
            }
            false => self.is_locked() || self.actions.is_down(orbit),
        };

        if is_looking {
            self.pointing.delta
        } else {
            Vec2::ZERO
        }
    }
}

/// Queries for scripts.
impl InputState {
    pub fn poll_down(&mut self, button: Button) -> bool {
        self.note_poll(button) && self.is_held_by_game(button)
    }

    /// Whether `button` went down this frame, even if it has since been released.
    pub fn poll_pressed(&mut self, button: Button) -> bool {
        self.note_poll(button) && self.pressed_this_frame.contains(&button)
    }

    pub fn poll_stick(&mut self, stick: Stick) -> Vec2 {
        match self.note_stick_poll(stick) && self.is_games(stick) {
            true => self.stick(stick),
            false => Vec2::ZERO,
        }
    }

    pub fn pointer(&self) -> Vec2 {
        self.pointing.position
    }

    /// Whether the device that was used last is a touch screen.
    pub fn is_touch(&self) -> bool {
        self.device == Device::Pointer && self.is_touching()
    }

    /// The most recently used device.
    pub fn device(&self) -> Device {
        self.device
    }

    /// A button's display label. A key's is learnt at its first press; a pad button's follows the pad
    /// last used.
    pub fn label(&self, button: Button) -> String {
        self.key_labels
            .get(&button)
            .cloned()
            .unwrap_or_else(|| labels::default_label(button, self.pad_family))
    }

    fn note_stick_poll(&mut self, stick: Stick) -> bool {
        for direction in Direction::ALL {
            self.note_poll(stick.button(direction));
        }
        !self.is_muted
    }

    /// Whether the UI has taken none of a stick's directions.
    fn is_games(&self, stick: Stick) -> bool {
        Direction::ALL.into_iter().all(|way| {
            self.consumer(stick.button(way))
                .is_none_or(|consumer| consumer == Consumer::Game)
        })
    }

    /// Records that a script polled `button`. Returns false while a modal mutes polling.
    fn note_poll(&mut self, button: Button) -> bool {
        if !self.polled[0].contains(&button) {
            self.polled[0].push(button);
        }
        !self.is_muted
    }
}
