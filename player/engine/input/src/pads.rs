//! A host's gamepads: numbering them, and merging them into the one pad that the UI and most actions hear.

use glam::Vec2;

use crate::{Button, InputEvent, PadFamily, Stick};

/// The most pads that are remembered. Past it, a new pad takes the number of one that has gone.
pub const MOST_PADS: u32 = 64;

/// A pad's number as scripts see it, from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct PadId(pub u32);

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
    /// How far a trigger is pulled, from 0 to 1.
    Trigger(Stick, f32),
}

/// One pad's controls, with no dead zone. Pairs are left and then right.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct PadState {
    pub held: Vec<Button>,
    pub sticks: [Vec2; 2],
    pub triggers: [f32; 2],
}

struct Pad {
    id: PadId,
    /// What the system knows it by, or last did.
    source: usize,
    is_connected: bool,
    name: String,
    family: PadFamily,
    state: PadState,
}

/// Every pad that has been connected. In the merged pad, a button is down while any pad holds it, and each
/// stick follows the pad that deflects it most.
#[derive(Default)]
pub struct Pads(Vec<Pad>);

impl Pads {
    /// Applies an event from the pad that the system calls `source`, and appends the results to `input`.
    pub fn apply(&mut self, source: usize, event: PadEvent, input: &mut Vec<InputEvent>) {
        let known = self
            .0
            .iter()
            .position(|pad| pad.is_connected && pad.source == source);
        let Some(index) = known else {
            if let PadEvent::Connected { name, family } = event {
                self.connect(self.id_for(source, &name), source, name, family, input);
            }
            return;
        };

        // Axes arrive separately, so merge consecutive moves: the stick was never at the point between.
        if let PadEvent::Axis { stick, .. } = event
            && let [
                ..,
                InputEvent::StickMoved(moved, _),
                InputEvent::PadChanged(id, _),
            ] = input[..]
            && (moved, id) == (stick, self.0[index].id)
        {
            input.truncate(input.len() - 2);
        }

        let (pad, finite) = (&mut self.0[index], |value: f32| {
            if value.is_finite() { value } else { 0.0 }
        });
        match event {
            // Some systems report the pads that are there at launch, and some do not.
            PadEvent::Connected { .. } => return,
            PadEvent::Disconnected => return self.disconnect(index, input),
            PadEvent::Down(button) if pad.state.held.contains(&button) => return,
            PadEvent::Down(button) => {
                pad.state.held.push(button);
                input.extend([InputEvent::PadUsed(pad.family), InputEvent::Down(button)]);
            }
            PadEvent::Up(button) => {
                pad.state.held.retain(|&held| held != button);
                self.release(button, input);
            }
            PadEvent::Axis { stick, axis, value } => {
                pad.state.sticks[stick as usize][axis] = finite(value);
                self.move_stick(stick, input);
            }
            PadEvent::Trigger(side, value) => {
                pad.state.triggers[side as usize] = finite(value).clamp(0.0, 1.0)
            }
        }

        input.push(InputEvent::PadChanged(
            self.0[index].id,
            self.0[index].state.clone(),
        ));
    }

    /// Connects a pad under a number of the caller's choice, unless that one is connected already.
    pub fn connect(
        &mut self,
        id: PadId,
        source: usize,
        name: String,
        family: PadFamily,
        input: &mut Vec<InputEvent>,
    ) {
        if self.source(id).is_none() {
            input.extend([
                InputEvent::PadUsed(family),
                InputEvent::PadConnected(id, name.clone()),
            ]);
            self.0.retain(|pad| pad.id != id);
            self.0.push(Pad {
                id,
                source,
                is_connected: true,
                name,
                family,
                state: PadState::default(),
            });
        }
    }

    /// What the system calls a connected pad.
    pub fn source(&self, id: PadId) -> Option<usize> {
        self.0
            .iter()
            .find(|pad| pad.is_connected && pad.id == id)
            .map(|pad| pad.source)
    }

    /// A pad that comes back gets its old number. Between pads of one name, the system's own number decides.
    fn id_for(&self, source: usize, name: &str) -> PadId {
        let gone = || self.0.iter().filter(|pad| !pad.is_connected);
        let old = gone()
            .filter(|pad| pad.name == name)
            .min_by_key(|pad| (pad.source != source, pad.id));
        let spare = gone().next().filter(|_| self.0.len() as u32 >= MOST_PADS);

        old.or(spare)
            .map_or(PadId(self.0.len() as u32 + 1), |pad| pad.id)
    }

    fn disconnect(&mut self, index: usize, input: &mut Vec<InputEvent>) {
        self.0[index].is_connected = false;

        for button in std::mem::take(&mut self.0[index].state).held {
            self.release(button, input);
        }
        self.move_stick(Stick::Left, input);
        self.move_stick(Stick::Right, input);
        input.push(InputEvent::PadDisconnected(
            self.0[index].id,
            self.0[index].name.clone(),
        ));
    }

    fn release(&self, button: Button, input: &mut Vec<InputEvent>) {
        if !self.0.iter().any(|pad| pad.state.held.contains(&button)) {
            input.push(InputEvent::Up(button));
        }
    }

    fn move_stick(&self, stick: Stick, input: &mut Vec<InputEvent>) {
        let positions = self.0.iter().map(|pad| pad.state.sticks[stick as usize]);
        let farthest = positions.max_by(|a, b| a.length_squared().total_cmp(&b.length_squared()));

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

    fn connected(name: &str) -> PadEvent {
        PadEvent::Connected {
            name: name.into(),
            family: PadFamily::Xbox,
        }
    }

    #[test]
    fn a_pad_that_is_pulled_out_lets_go_of_what_only_it_held() {
        let [south, east] = ["PadSouth", "PadEast"].map(|name| Button::named(name).unwrap());
        let (mut pads, mut input) = (Pads::default(), Vec::new());

        for event in [connected("First"), PadEvent::Down(south), push(0.3)] {
            pads.apply(0, event, &mut input);
        }
        for event in [
            connected("Second"),
            PadEvent::Down(south),
            PadEvent::Down(east),
            push(-1.0),
        ] {
            pads.apply(1, event, &mut input);
        }
        assert_eq!(
            input[input.len() - 2],
            InputEvent::StickMoved(Stick::Left, Vec2::NEG_X)
        );

        input.clear();
        pads.apply(1, PadEvent::Disconnected, &mut input);
        assert_eq!(
            input,
            [
                InputEvent::Up(east),
                InputEvent::StickMoved(Stick::Left, Vec2::new(0.3, 0.0)),
                InputEvent::StickMoved(Stick::Right, Vec2::ZERO),
                InputEvent::PadDisconnected(PadId(2), "Second".into()),
            ]
        );
    }

    #[test]
    fn a_pad_keeps_its_number_whatever_is_plugged_in_meanwhile() {
        let mut pads = Pads::default();
        let gone = || PadEvent::Disconnected;

        for (source, event) in [
            (0, connected("Twin")),
            (1, connected("Twin")),
            (2, connected("Odd")),
            (0, gone()),
            (1, gone()),
            (2, gone()),
            (2, connected("New")),
            (1, connected("Twin")),
            (7, connected("Odd")),
            (0, connected("Twin")),
        ] {
            pads.apply(source, event, &mut Vec::new());
        }
        assert_eq!(
            [1, 2, 3, 4].map(|id| pads.source(PadId(id))),
            [0, 1, 7, 2].map(Some)
        );
    }
}
