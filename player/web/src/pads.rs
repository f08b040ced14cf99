//! From the Gamepad API's snapshots to the engine's events.

use marquee_input::{Button, InputEvent, PadEvent, PadFamily, Pads, Stick};

use marquee_session::HostRequest;

use crate::protocol::Pad;

/// The standard layout's buttons, in order.
#[rustfmt::skip]
const BUTTONS: [&str; 16] = [
    "PadSouth", "PadEast", "PadWest", "PadNorth", "PadL1", "PadR1", "PadL2", "PadR2",
    "PadSelect", "PadStart", "PadL3", "PadR3", "PadUp", "PadDown", "PadLeft", "PadRight",
];

#[derive(Default)]
pub(crate) struct Gamepads {
    last: Vec<Pad>,
    merged: Pads,
}

impl Gamepads {
    pub(crate) fn follow(&mut self, pads: Vec<Pad>, input: &mut Vec<InputEvent>) {
        let is_same = |a: &Pad, b: &Pad| (a.index, &a.id) == (b.index, &b.id);

        for gone in self
            .last
            .iter()
            .filter(|old| !pads.iter().any(|new| is_same(old, new)))
        {
            self.merged.apply(gone.index, PadEvent::Disconnected, input);
        }
        for pad in &pads {
            let (old, unplugged) = (
                self.last.iter().find(|old| is_same(old, pad)),
                Pad::default(),
            );
            let connection = old.is_none().then(|| connected(&pad.id));

            for event in connection
                .into_iter()
                .chain(changes(old.unwrap_or(&unplugged), pad))
            {
                self.merged.apply(pad.index, event, input);
            }
        }
        self.last = pads;
    }

    /// A request to rumble, as the page takes it.
    pub(crate) fn as_rumble(&self, request: &HostRequest) -> Option<(Option<usize>, f32, f64)> {
        match *request {
            HostRequest::Rumble(None, strength, length) => Some((None, strength, length.0)),
            HostRequest::Rumble(Some(id), strength, length) => {
                Some((Some(self.merged.source(id)?), strength, length.0))
            }
            _ => None,
        }
    }
}

fn changes<'a>(old: &'a Pad, new: &'a Pad) -> impl Iterator<Item = PadEvent> + 'a {
    let buttons =
        BUTTONS
            .iter()
            .zip(&new.buttons)
            .enumerate()
            .filter_map(|(index, (name, &is_down))| {
                let button = Button::named(name)
                    .filter(|_| old.buttons.get(index).copied().unwrap_or(false) != is_down)?;
                Some(if is_down {
                    PadEvent::Down(button)
                } else {
                    PadEvent::Up(button)
                })
            });
    let axes = new
        .axes
        .iter()
        .take(4)
        .enumerate()
        .filter_map(|(index, &value)| {
            let (stick, axis) = ([Stick::Left, Stick::Right][index / 2], index % 2);

            // The API's y is down.
            (old.axes.get(index).copied().unwrap_or(0.0) != value).then_some(PadEvent::Axis {
                stick,
                axis,
                value: value * [1.0, -1.0][axis],
            })
        });
    let triggers = [Stick::Left, Stick::Right].into_iter().filter_map(|side| {
        let value = new.triggers[side as usize];
        (old.triggers[side as usize] != value).then_some(PadEvent::Trigger(side, value))
    });

    triggers.chain(buttons).chain(axes)
}

/// Chromium's IDs are as `Name (… Vendor: 054c Product: 09cc)`, and Firefox's as `054c-09cc-Name`.
fn connected(id: &str) -> PadEvent {
    let (name, vendor) = match (
        id.split_once("Vendor: "),
        &id.splitn(3, '-').collect::<Vec<_>>()[..],
    ) {
        (Some((before, after)), _) => (
            before.rsplit_once(" (").map_or(before, |(name, _)| name),
            after.get(..4),
        ),
        (None, &[vendor, _, name]) if u16::from_str_radix(vendor, 16).is_ok() => {
            (name, Some(vendor))
        }
        _ => (id, None),
    };
    let vendor = vendor.and_then(|vendor| u16::from_str_radix(vendor, 16).ok());

    PadEvent::Connected {
        name: name.to_owned(),
        family: PadFamily::of_vendor(vendor),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_browser_s_id_gives_a_name_and_a_maker() {
        let sony = PadEvent::Connected {
            name: "Wireless Controller".to_owned(),
            family: PadFamily::of_vendor(Some(0x054C)),
        };

        assert_eq!(
            connected("Wireless Controller (STANDARD GAMEPAD Vendor: 054c Product: 09cc)"),
            sony
        );
        assert_eq!(connected("054c-09cc-Wireless Controller"), sony);
    }
}
