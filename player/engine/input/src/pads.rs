//! Merges any number of gamepads into one virtual pad.

use std::collections::BTreeMap;

use glam::Vec2;

use crate::{Button, InputEvent, PadFamily, Stick};

#[derive(Clone, Debug, PartialEq)]
pub enum PadEvent {
    Connected {
        name: String,
        family: PadFamily,
    },
    Disconnected,
    Down(Button),
    Up(Button),
    /// One axis of a stick has moved: 0 is x, and 1 is y, with +y up.
    Axis {
        stick: Stick,
        axis: usize,
        value: f32,
    },
}

#[derive(Default)]
struct Pad {
    name: String,
    family: PadFamily,
    held: Vec<Button>,
    sticks: [Vec2; 2],
}

/// The connected pads, merged: a button is down while any pad holds it, and each stick follows the pad
/// that deflects it most.
#[derive(Default)]
pub struct Pads(BTreeMap<usize, Pad>);

impl Pads {
    /// Applies an event from pad `id`, and appends the resulting events to `input`.
    pub fn apply(&mut self, id: usize, event: PadEvent, input: &mut Vec<InputEvent>) {
        let pad = self.0.entry(id).or_default();

        match event {
            // Some systems report the pads that are there at launch, and some do not.
            PadEvent::Connected { .. } if !pad.name.is_empty() => {}
            PadEvent::Connected { name, family } => {
                input.extend([
                    InputEvent::PadUsed(family),
                    InputEvent::PadConnected(name.clone()),
                ]);
                (pad.name, pad.family) = (name, family);
            }
            PadEvent::Down(button) => {
                pad.held.push(button);
                input.extend([InputEvent::PadUsed(pad.family), InputEvent::Down(button)]);
            }
            PadEvent::Up(button) => {
                pad.held.retain(|&held| held != button);
                self.release(button, input);
            }
            PadEvent::Axis { stick, axis, value } => {
                pad.sticks[stick as usize][axis] = if value.is_finite() { value } else { 0.0 };
                self.move_stick(stick, input);
            }
            PadEvent::Disconnected => {
                let gone = self.0.remove(&id).unwrap_or_default();
                for button in gone.held {
                    self.release(button, input);
                }
                self.move_stick(Stick::Left, input);
                self.move_stick(Stick::Right, input);
                input.push(InputEvent::PadDisconnected(gone.name));
            }
        }
    }

    fn release(&self, button: Button, input: &mut Vec<InputEvent>) {
        if !self.0.values().any(|pad| pad.held.contains(&button)) {
            input.push(InputEvent::Up(button));
        }
    }

    fn move_stick(&self, stick: Stick, input: &mut Vec<InputEvent>) {
        let positions = self.0.values().map(|pad| pad.sticks[stick as usize]);
        let farthest = positions.max_by(|a, b| a.length_squared().total_cmp(&b.length_squared()));

        // Axes arrive separately, so merge consecutive moves: the stick was never at the intermediate
        // point.
        input.pop_if(|last| matches!(last, InputEvent::StickMoved(moved, _) if *moved == stick));
        input.push(InputEvent::StickMoved(stick, farthest.unwrap_or_default()));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn push(value: f32) -> PadEvent {
        PadEvent::Axis {
            stick: Stick::Left,
            axis: 0,
            value,
        }
    }

    #[test]
    fn a_pad_that_is_pulled_out_lets_go_of_what_only_it_held() {
        let [south, east] = ["PadSouth", "PadEast"].map(|name| Button::named(name).unwrap());
        let connected = PadEvent::Connected {
            name: "Second".into(),
            family: PadFamily::Xbox,
        };
        let (mut pads, mut input) = (Pads::default(), Vec::new());

        for event in [PadEvent::Down(south), push(0.3)] {
            pads.apply(0, event, &mut input);
        }
        for event in [
            connected,
            PadEvent::Down(south),
            PadEvent::Down(east),
            push(-1.0),
        ] {
            pads.apply(1, event, &mut input);
        }
        assert_eq!(
            input.pop(),
            Some(InputEvent::StickMoved(Stick::Left, Vec2::NEG_X))
        );

        input.clear();
        pads.apply(1, PadEvent::Disconnected, &mut input);
        assert_eq!(
            input,
            [
                InputEvent::Up(east),
                InputEvent::StickMoved(Stick::Left, Vec2::new(0.3, 0.0)),
                InputEvent::StickMoved(Stick::Right, Vec2::ZERO),
                InputEvent::PadDisconnected("Second".into()),
            ]
        );
    }
}
