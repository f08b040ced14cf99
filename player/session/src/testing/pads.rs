//! The pads that a case has connected. Until it has, its pad input comes from no pad in particular.

use marquee_input::{Button, Device, InputEvent, PadEvent, PadFamily, PadId, Pads, Stick};

/// How far a trigger is pulled when it counts as pressed.
const TRIGGER_PRESS: f32 = 0.5;

#[derive(Default)]
pub(super) struct TestPads {
    pads: Pads,
    chosen: Option<PadId>,
}

impl TestPads {
    pub(super) fn choose(&mut self, id: PadId) -> Vec<InputEvent> {
        let mut input = Vec::new();

        self.chosen = Some(id);
        self.pads.connect(
            id,
            id.0 as usize,
            format!("Pad {}", id.0),
            PadFamily::default(),
            &mut input,
        );
        input
    }

    pub(super) fn apply(&mut self, event: PadEvent) -> Result<Vec<InputEvent>, &'static str> {
        let source = self
            .chosen
            .and_then(|id| self.pads.source(id))
            .ok_or("no pad is chosen; call test.pad(1) first")?;
        let press = match event {
            PadEvent::Trigger(side, pull) => Button::named(if side == Stick::Left {
                "PadL2"
            } else {
                "PadR2"
            })
            .map(if pull >= TRIGGER_PRESS {
                PadEvent::Down
            } else {
                PadEvent::Up
            }),
            _ => None,
        };

        let mut input = Vec::new();
        for event in [event].into_iter().chain(press) {
            self.pads.apply(source, event, &mut input);
        }
        Ok(input)
    }

    /// Makes the pad input among `events` come from the chosen pad.
    pub(super) fn attribute(&mut self, events: Vec<InputEvent>) -> Vec<InputEvent> {
        let Some(PadId(id)) = self.chosen else {
            return events;
        };

        let mut input = Vec::new();
        for event in events {
            let of_pad = match event {
                InputEvent::Down(button) if button.device() == Device::Gamepad => {
                    vec![PadEvent::Down(button)]
                }
                InputEvent::Up(button) if button.device() == Device::Gamepad => {
                    vec![PadEvent::Up(button)]
                }
                InputEvent::StickMoved(stick, to) => (0..2)
                    .map(|axis| PadEvent::Axis {
                        stick,
                        axis,
                        value: to[axis],
                    })
                    .collect(),
                other => {
                    input.push(other);
                    continue;
                }
            };

            of_pad
                .into_iter()
                .for_each(|event| self.pads.apply(id as usize, event, &mut input));
        }
        input
    }
}
