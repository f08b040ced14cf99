//! From gilrs's events to the engine's, and rumble the other way.

use std::collections::HashMap;

use gilrs::ff::{BaseEffect, BaseEffectType, Effect, EffectBuilder, Repeat, Replay, Ticks};
use gilrs::{Axis, EventType, Gamepad, Gilrs};
use marquee_input::{Button, InputEvent, PadEvent, PadFamily, PadId, Pads, Stick};
use marquee_world::Seconds;

pub(super) struct Gamepads {
    gilrs: Gilrs,
    pads: Pads,
    /// Each pad's rumble, by gilrs's number. It stops when dropped.
    rumbles: HashMap<usize, Effect>,
}

impl Gamepads {
    /// Opens gamepad input, and adds the connected pads to `input`. None if the system cannot read pads.
    pub(super) fn open(input: &mut Vec<InputEvent>) -> Option<Self> {
        let mut gamepads = Self {
            gilrs: Gilrs::new().ok()?,
            pads: Pads::default(),
            rumbles: HashMap::new(),
        };
        gamepads.announce(input);
        Some(gamepads)
    }

    /// Adds a connection event for every pad to `input`, for a game that has just started.
    pub(super) fn announce(&mut self, input: &mut Vec<InputEvent>) {
        self.pads = Pads::default();
        for (id, pad) in self.gilrs.gamepads() {
            self.pads.apply(id.into(), connected(&pad), input);
        }
    }

    /// Adds pad events to `input`. Pads report to every program, so presses and stick moves are dropped
    /// while the window is unfocused.
    pub(super) fn poll(&mut self, has_focus: bool, input: &mut Vec<InputEvent>) {
        let first = input.len();

        while let Some(gilrs::Event { id, event, .. }) = self.gilrs.next_event() {
            let event = match event {
                EventType::Connected => Some(connected(&self.gilrs.gamepad(id))),
                other => translate(other),
            };
            if let Some(event) = event {
                self.pads.apply(id.into(), event, input);
            }
        }

        let is_use = |event: &mut InputEvent| {
            matches!(
                event,
                InputEvent::Down(_) | InputEvent::StickMoved(..) | InputEvent::PadChanged(..)
            )
        };
        if !has_focus {
            input
                .extract_if(first.min(input.len()).., is_use)
                .for_each(drop);
        }
    }

    /// Starts a rumble on one pad or on all, replacing any in progress. Pads without force feedback are skipped.
    pub(super) fn rumble(&mut self, only: Option<PadId>, strength: f32, length: Seconds) {
        let is_meant =
            |source: usize| only.is_none_or(|only| self.pads.source(only) == Some(source));
        self.rumbles.retain(|&source, _| !is_meant(source));
        if strength == 0.0 || length.0 == 0.0 {
            return;
        }

        let able = self
            .gilrs
            .gamepads()
            .filter(|(id, pad)| pad.is_ff_supported() && is_meant((*id).into()));
        let able: Vec<_> = able.map(|(id, _)| id).collect();

        let (magnitude, ticks) = (
            (strength * f32::from(u16::MAX)) as u16,
            Ticks::from_ms((length.0 * 1000.0).ceil() as u32),
        );
        let motor = |kind| BaseEffect {
            kind,
            scheduling: Replay {
                play_for: ticks,
                ..Replay::default()
            },
            ..BaseEffect::default()
        };

        for id in able {
            let effect = EffectBuilder::new()
                .add_effect(motor(BaseEffectType::Strong { magnitude }))
                .add_effect(motor(BaseEffectType::Weak { magnitude }))
                .repeat(Repeat::For(ticks))
                .gamepads(&[id])
                .finish(&mut self.gilrs);

            self.rumbles.extend(
                effect
                    .ok()
                    .filter(|effect| effect.play().is_ok())
                    .map(|effect| (id.into(), effect)),
            );
        }
    }
}

fn connected(pad: &Gamepad) -> PadEvent {
    PadEvent::Connected {
        name: pad.name().to_owned(),
        family: PadFamily::of_vendor(pad.vendor_id()),
    }
}

fn translate(event: EventType) -> Option<PadEvent> {
    let axis = |stick, axis, value| Some(PadEvent::Axis { stick, axis, value });

    match event {
        EventType::ButtonPressed(pressed, _) => button(pressed).map(PadEvent::Down),
        EventType::ButtonReleased(released, _) => button(released).map(PadEvent::Up),
        EventType::AxisChanged(Axis::LeftStickX, value, _) => axis(Stick::Left, 0, value),
        EventType::AxisChanged(Axis::LeftStickY, value, _) => axis(Stick::Left, 1, value),
        EventType::AxisChanged(Axis::RightStickX, value, _) => axis(Stick::Right, 0, value),
        EventType::AxisChanged(Axis::RightStickY, value, _) => axis(Stick::Right, 1, value),
        EventType::ButtonChanged(gilrs::Button::LeftTrigger2, value, _) => {
            Some(PadEvent::Trigger(Stick::Left, value))
        }
        EventType::ButtonChanged(gilrs::Button::RightTrigger2, value, _) => {
            Some(PadEvent::Trigger(Stick::Right, value))
        }
        EventType::Disconnected => Some(PadEvent::Disconnected),
        _ => None,
    }
}

fn button(button: gilrs::Button) -> Option<Button> {
    use gilrs::Button::*;

    Button::named(match button {
        South => "PadSouth",
        East => "PadEast",
        West => "PadWest",
        North => "PadNorth",
        DPadUp => "PadUp",
        DPadDown => "PadDown",
        DPadLeft => "PadLeft",
        DPadRight => "PadRight",
        Start => "PadStart",
        Select => "PadSelect",
        LeftTrigger => "PadL1",
        LeftTrigger2 => "PadL2",
        LeftThumb => "PadL3",
        RightTrigger => "PadR1",
        RightTrigger2 => "PadR2",
        RightThumb => "PadR3",
        C | Z | Mode | Unknown => return None,
    })
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use gilrs::Button::*;
    use glam::Vec2;

    use super::*;

    fn routed(events: impl IntoIterator<Item = EventType>) -> Vec<InputEvent> {
        let (mut pads, mut input) = (Pads::default(), Vec::new());
        pads.connect(PadId(1), 0, "Pad".into(), PadFamily::Xbox, &mut Vec::new());
        for event in events.into_iter().filter_map(translate) {
            pads.apply(0, event, &mut input);
        }
        input.retain(|event| !matches!(event, InputEvent::PadUsed(_) | InputEvent::PadChanged(..)));
        input
    }

    #[test]
    fn a_press_is_one_down_and_one_up_whatever_else_gilrs_says_of_it() {
        let code = LeftTrigger2.to_nec().unwrap();
        let events = [
            EventType::ButtonChanged(LeftTrigger2, 0.4, code),
            EventType::ButtonPressed(LeftTrigger2, code),
            EventType::ButtonRepeated(LeftTrigger2, code),
            EventType::ButtonPressed(Mode, code),
            EventType::Dropped,
            EventType::ButtonReleased(LeftTrigger2, code),
        ];

        let trigger = Button::named("PadL2").unwrap();
        assert_eq!(
            routed(events),
            [InputEvent::Down(trigger), InputEvent::Up(trigger)]
        );
    }

    #[test]
    fn every_pad_button_that_a_script_can_name_has_one_of_gilrss() {
        let all = [
            South,
            East,
            West,
            North,
            DPadUp,
            DPadDown,
            DPadLeft,
            DPadRight,
            Start,
            Select,
            LeftTrigger,
            LeftTrigger2,
            LeftThumb,
            RightTrigger,
            RightTrigger2,
            RightThumb,
        ];
        let named: HashSet<_> = Button::all()
            .filter(|button| button.name().starts_with("Pad"))
            .collect();

        assert_eq!(
            all.into_iter().filter_map(button).collect::<HashSet<_>>(),
            named
        );
        assert_eq!(
            [South, LeftTrigger].map(|own| button(own).unwrap().name()),
            ["PadSouth", "PadL1"]
        );
    }

    #[test]
    fn two_axes_are_one_move_of_a_stick_with_y_up() {
        let code = South.to_nec().unwrap();
        let events = [
            EventType::AxisChanged(Axis::RightStickX, -0.5, code),
            EventType::AxisChanged(Axis::RightStickY, 0.75, code),
        ];

        assert_eq!(
            routed(events),
            [InputEvent::StickMoved(Stick::Right, Vec2::new(-0.5, 0.75))]
        );
    }
}
