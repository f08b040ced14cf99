//! What scripts poll.

use glam::Vec2;

use crate::{Button, Device, Stick};

/// A stick closer to its centre than this, in any direction, is at rest.
const DEAD_ZONE: f32 = 0.2;

struct Held {
    button: Button,
    /// The UI took the press, so the game does not see it.
    is_processed: bool,
}

#[derive(Default)]
pub struct InputState {
    held: Vec<Held>,
    pressed_this_frame: Vec<Button>,
    sticks: [Vec2; 2],
    pointer: Vec2,
    device: Device,
}

impl InputState {
    pub fn begin_frame(&mut self) {
        self.pressed_this_frame.clear();
    }

    /// Whether it is down, for the game or for the UI.
    pub fn is_held(&self, button: Button) -> bool {
        self.held.iter().any(|held| held.button == button)
    }

    pub fn held(&self) -> Vec<Button> {
        self.held.iter().map(|held| held.button).collect()
    }

    pub fn press(&mut self, button: Button, is_processed: bool) {
        self.device = button.device();
        self.held.push(Held {
            button,
            is_processed,
        });

        if !is_processed {
            self.pressed_this_frame.push(button);
        }
    }

    /// Returns whether the UI had taken the press, or none if the button was not down.
    pub fn release(&mut self, button: Button) -> Option<bool> {
        let index = self.held.iter().position(|held| held.button == button)?;
        Some(self.held.remove(index).is_processed)
    }

    pub fn move_pointer(&mut self, position: Vec2) {
        self.device = Device::Pointer;
        self.pointer = position;
    }

    pub fn move_stick(&mut self, stick: Stick, position: Vec2) {
        let is_at_rest = position.length() < DEAD_ZONE;

        if is_at_rest {
            self.sticks[stick as usize] = Vec2::ZERO;
        } else {
            self.sticks[stick as usize] = position.clamp_length_max(1.0);
            self.device = Device::Gamepad;
        }
    }

    pub fn is_down(&self, button: Button) -> bool {
        (self.held.iter()).any(|held| held.button == button && !held.is_processed)
    }

    /// Whether it went down this frame, even if it is up again.
    pub fn was_pressed(&self, button: Button) -> bool {
        self.pressed_this_frame.contains(&button)
    }

    pub fn stick(&self, stick: Stick) -> Vec2 {
        self.sticks[stick as usize]
    }

    pub fn pointer(&self) -> Vec2 {
        self.pointer
    }

    /// The one last used.
    pub fn device(&self) -> Device {
        self.device
    }
}
