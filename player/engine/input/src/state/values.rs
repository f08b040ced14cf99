//! How hard an action is held, from 0 to 1.

use glam::Vec2;

use super::InputState;
use crate::{ActionId, AvatarAction, Button, Device, Direction, Stick, stick};

impl InputState {
    /// `action.Value`: a stick's push beyond its dead zone, a trigger's pull, or 1 for any other held input.
    pub fn value(&self, id: ActionId) -> f32 {
        self.hardest(id, stick::value, |button| {
            let pads = self
                .pads
                .iter()
                .filter(|&(&pad, _)| self.actions.pad(id).is_none_or(|own| own == pad));
            let side = Button::TRIGGERS
                .iter()
                .position(|&trigger| trigger == button);
            let pull = side.map_or(0.0, |side| {
                pads.map(|(_, pad)| pad.trigger(side)).fold(0.0, f32::max)
            });

            if pull > 0.0 {
                pull
            } else {
                f32::from(self.holds(id, button))
            }
        })
    }

    /// What moves a character or the camera: a stick's deflection, or 1 for a key that is held or was tapped
    /// on this frame.
    pub fn strength(&self, action: AvatarAction) -> f32 {
        let id = action.id();

        self.hardest(id, stick::deflection, |button| {
            let hears_any = button.device() != Device::Gamepad || self.actions.pad(id).is_none();
            f32::from(
                self.holds(id, button) || hears_any && self.pressed_this_frame.contains(&button),
            )
        })
    }

    fn holds(&self, id: ActionId, button: Button) -> bool {
        self.actions.presses(id).any(|held| held == button)
    }

    fn hardest(
        &self,
        id: ActionId,
        of_stick: fn(Vec2, Direction) -> f32,
        of_button: impl Fn(Button) -> f32,
    ) -> f32 {
        let of_direction = |button: Button, stick: Stick| {
            let position = match self.actions.pad(id) {
                Some(pad) => self
                    .pads
                    .get(&pad)
                    .map_or(Vec2::ZERO, |pad| pad.stick(stick)),
                None if self.is_games(stick)
                    || self.holds(id, button) && id.0 < crate::UiAction::ALL.len() =>
                {
                    self.stick(stick)
                }
                None => Vec2::ZERO,
            };
            let way = Direction::ALL
                .into_iter()
                .find(|&way| stick.button(way) == button);

            way.map_or(0.0, |way| of_stick(position, way))
        };

        let inputs = self
            .actions
            .inputs(id)
            .iter()
            .filter(|&&button| self.actions.is_triggered_by(id, button));
        inputs
            .map(|&button| {
                button
                    .stick()
                    .map_or_else(|| of_button(button), |stick| of_direction(button, stick))
            })
            .fold(self.actions.driven(id), f32::max)
    }
}
