//! Display labels for keys and gamepad buttons.

use crate::Button;

/// A gamepad's brand, which decides the labels on its buttons.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum PadFamily {
    #[default]
    Xbox,
    PlayStation,
    Nintendo,
}

/// A button, and then its label in each family.
const PAD_LABELS: [(&str, [&str; 3]); 12] = [
    ("PadSouth", ["A", "Cross", "B"]),
    ("PadEast", ["B", "Circle", "A"]),
    ("PadWest", ["X", "Square", "Y"]),
    ("PadNorth", ["Y", "Triangle", "X"]),
    ("PadStart", ["Menu", "Options", "+"]),
    ("PadSelect", ["View", "Share", "−"]),
    ("PadL1", ["LB", "L1", "L"]),
    ("PadL2", ["LT", "L2", "ZL"]),
    ("PadL3", ["LS", "L3", "L Stick"]),
    ("PadR1", ["RB", "R1", "R"]),
    ("PadR2", ["RT", "R2", "ZR"]),
    ("PadR3", ["RS", "R3", "R Stick"]),
];

const US_SYMBOLS: [(&str, &str); 11] = [
    ("Minus", "-"),
    ("Equal", "="),
    ("BracketLeft", "["),
    ("BracketRight", "]"),
    ("Backslash", "\\"),
    ("Semicolon", ";"),
    ("Quote", "'"),
    ("Backquote", "`"),
    ("Comma", ","),
    ("Period", "."),
    ("Slash", "/"),
];

impl PadFamily {
    /// The family for a USB vendor ID. Unknown vendors count as Xbox.
    pub fn of_vendor(vendor: Option<u16>) -> Self {
        match vendor {
            Some(0x054c) => Self::PlayStation,
            Some(0x057e) => Self::Nintendo,
            _ => Self::Xbox,
        }
    }
}

/// A button's default label. Keys are labelled as on a US keyboard.
pub(crate) fn default_label(button: Button, family: PadFamily) -> String {
    let name = button.name();
    let on_pad = PAD_LABELS
        .iter()
        .find(|(other, _)| *other == name)
        .map(|(_, labels)| labels[family as usize]);
    let symbol = US_SYMBOLS
        .iter()
        .find(|(other, _)| *other == name)
        .map(|&(_, symbol)| symbol);

    if let Some(label) = on_pad.or(symbol) {
        return label.to_owned();
    }
    if let Some(direction) = name.strip_prefix("Pad") {
        return format!("D-pad {direction}");
    }
    if let Some(side) = name.strip_prefix("Mouse") {
        return format!("{side} Click");
    }

    let mut words = String::new();
    for (index, letter) in name.char_indices() {
        let follows_word = name[..index].ends_with(char::is_lowercase);
        words.extend(
            (follows_word && !letter.is_lowercase())
                .then_some(' ')
                .into_iter()
                .chain([letter]),
        );
    }
    words
}
