//! From a keyboard's keys to buttons. winit and browsers both name keys as the W3C's UI Events do.

use crate::{Button, InputEvent};

/// The keys that are down, each by its place, with the button that it was pressed as.
#[derive(Default)]
pub struct HeldKeys(Vec<(String, Button)>);

impl HeldKeys {
    /// `place` is a key's `code`, such as `KeyW`, and `meaning` what the layout makes of it, such as `z` or `Shift`.
    pub fn follow(&mut self, place: &str, meaning: &str, is_down: bool) -> Option<InputEvent> {
        let pressed_as = self.0.extract_if(.., |(other, _)| other == place).next();
        let button = pressed_as
            .map(|(_, button)| button)
            .or(Button::of_key(place, meaning))?;

        if is_down {
            self.0.push((place.to_owned(), button));
            return Some(InputEvent::Down(button));
        }

        // Two keys may be one button, as Shift is, which goes up with the last of them.
        (self.0.iter().all(|&(_, other)| other != button)).then_some(InputEvent::Up(button))
    }

    pub fn places(&self) -> impl Iterator<Item = &str> {
        self.0.iter().map(|(place, _)| place.as_str())
    }
}

impl Button {
    /// A key goes by its place, unless the system has made it a modifier or an editing key, as with Caps Lock.
    pub fn of_key(place: &str, meaning: &str) -> Option<Self> {
        let sided = place.strip_suffix("Left").or(place.strip_suffix("Right"));

        special(meaning).or(sided.and_then(special)).or_else(|| {
            let short = ["Key", "Digit", "Arrow"]
                .iter()
                .find_map(|prefix| place.strip_prefix(prefix));
            Self::named(if place == "NumpadEnter" {
                "Enter"
            } else {
                short.unwrap_or(place)
            })
        })
    }
}

fn special(name: &str) -> Option<Button> {
    Button::named(match name {
        "Control" => "Ctrl",
        "Meta" => "Super",
        "Shift" | "Alt" | "Super" | "CapsLock" | "Backspace" | "Escape" | "Enter" | "Tab" => name,
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shift_is_held_until_both_its_keys_are_up() {
        let mut keys = HeldKeys::default();
        let events = [
            ("ShiftLeft", true),
            ("ShiftRight", true),
            ("ShiftLeft", false),
            ("ShiftRight", false),
        ]
        .map(|(place, is_down)| keys.follow(place, "Shift", is_down));

        assert_eq!(
            events[2..],
            [None, Button::named("Shift").map(InputEvent::Up)]
        );
    }

    #[test]
    fn keys_have_the_names_that_scripts_use_and_a_remapped_one_is_what_the_system_made_it() {
        for (place, meaning, name) in [
            ("KeyW", "z", "W"),
            ("Digit1", "&", "1"),
            ("ArrowUp", "ArrowUp", "Up"),
            ("ArrowLeft", "ArrowLeft", "Left"),
            ("BracketLeft", "[", "BracketLeft"),
            ("F12", "F12", "F12"),
            ("ControlRight", "", "Ctrl"),
            ("MetaLeft", "Meta", "Super"),
            ("AltRight", "AltGraph", "Alt"),
            ("CapsLock", "Control", "Ctrl"),
            ("CapsLock", "Backspace", "Backspace"),
        ] {
            assert_eq!(Button::of_key(place, meaning).map(Button::name), Some(name));
        }
    }
}
