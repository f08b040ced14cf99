//! Each pad by itself, for `Input.Pads` and for actions that hear only one.

use glam::Vec2;

use super::InputState;
use crate::{Button, Consumer, Direction, PadId, PadState, Stick, stick};

#[derive(Default)]
pub(super) struct Pad {
    name: String,
    /// Its buttons and stick directions that are down, each with whether the game has it.
    held: Vec<(Button, bool)>,
    sticks: [Vec2; 2],
    triggers: [f32; 2],
}

impl Pad {
    fn is_games(&self, button: Button) -> Option<bool> {
        self.held
            .iter()
            .find(|&&(held, _)| held == button)
            .map(|&(_, is_games)| is_games)
    }

    /// A stick's position, or zero while the UI has any of its directions.
    pub(super) fn stick(&self, stick: Stick) -> Vec2 {
        let is_taken = self
            .held
            .iter()
            .any(|&(held, is_games)| held.stick() == Some(stick) && !is_games);

        if is_taken {
            Vec2::ZERO
        } else {
            self.sticks[stick as usize]
        }
    }

    /// Some pads' triggers are plain buttons.
    pub(super) fn trigger(&self, side: usize) -> f32 {
        match self.is_games(Button::TRIGGERS[side]) {
            Some(false) => 0.0,
            Some(true) if self.triggers[side] == 0.0 => 1.0,
            _ => self.triggers[side],
        }
    }
}

impl InputState {
    pub fn pad_ids(&self) -> impl Iterator<Item = PadId> {
        self.pads.keys().copied()
    }

    /// None if no such pad is connected.
    pub fn pad_name(&self, id: PadId) -> Option<&str> {
        Some(&self.pads.get(&id)?.name)
    }

    pub fn poll_pad_down(&mut self, id: PadId, button: Button) -> bool {
        self.note_poll(button)
            && self.pads.get(&id).and_then(|pad| pad.is_games(button)) == Some(true)
    }

    pub fn poll_pad_stick(&mut self, id: PadId, stick: Stick) -> Vec2 {
        let is_heard = self.note_stick_poll(stick);
        self.pads
            .get(&id)
            .filter(|_| is_heard)
            .map_or(Vec2::ZERO, |pad| pad.stick(stick))
    }

    pub fn poll_pad_trigger(&mut self, id: PadId, side: Stick) -> f32 {
        let is_heard = self.note_poll(Button::TRIGGERS[side as usize]);
        self.pads
            .get(&id)
            .filter(|_| is_heard)
            .map_or(0.0, |pad| pad.trigger(side as usize))
    }

    pub(super) fn connect_pad(&mut self, id: PadId, name: &str) {
        self.pads.entry(id).or_default().name = name.to_owned();
    }

    pub(super) fn disconnect_pad(&mut self, id: PadId) {
        self.follow_pad(id, &PadState::default());
        self.pads.remove(&id);
    }

    pub(super) fn release_pads(&mut self) {
        for id in self.pad_ids().collect::<Vec<_>>() {
            self.follow_pad(id, &PadState::default());
        }
    }

    /// The merged pad's events have been routed already, and a press goes where the merged one went.
    pub(super) fn follow_pad(&mut self, id: PadId, state: &PadState) {
        let Some(mut pad) = self.pads.remove(&id) else {
            return;
        };
        let mut down = state.held.clone();

        for side in [Stick::Left, Stick::Right] {
            let position =
                stick::apply_dead_zone(pad.sticks[side as usize], state.sticks[side as usize]);
            let is_pressed = |way: &Direction| {
                stick::aim(position, *way, pad.is_games(side.button(*way)).is_some()).is_some()
            };

            down.extend(
                Direction::ALL
                    .into_iter()
                    .filter(is_pressed)
                    .map(|way| side.button(way)),
            );
            pad.sticks[side as usize] = position;
        }

        for (button, _) in pad
            .held
            .extract_if(.., |(button, _)| !down.contains(button))
        {
            self.actions.release_inputs(Some((button, Some(id))));
        }
        for button in down {
            // The merged pad lacks a direction while another pad's stick is pushed farther, and a button that
            // was pressed in one of the player's own screens.
            let is_games = self
                .consumer(button)
                .map_or(button.stick().is_some(), |consumer| {
                    consumer == Consumer::Game
                });

            if pad.is_games(button).is_none() {
                pad.held.push((button, is_games));
                if self.consumer(button) != Some(Consumer::Capture) {
                    self.actions.press((button, Some(id)), is_games);
                }
            }
        }

        pad.triggers = state.triggers;
        self.pads.insert(id, pad);
    }

    pub(super) fn hand_back_pads_directions(&mut self) {
        for (&id, pad) in &mut self.pads {
            for (button, is_games) in &mut pad.held {
                if (button.stick().is_some() || button.is_d_pad())
                    && !std::mem::replace(is_games, true)
                {
                    self.actions.resume((*button, Some(id)));
                }
            }
        }
    }
}
