//! The pixel-art theme: the dark theme's sizes and text, with an image in place of every shape.

use std::collections::BTreeMap;

use super::built_in::{Literal, block, join};
use super::{Block, Style};

const INK: &str = "#f4ecd8";
const FAINT_INK: &str = "#b8b0c8";
const GOLD: &str = "#f2b84b";

const FOCUSED: usize = 1;
const HOVERED: usize = 2;
const PRESSED: usize = 3;

/// Each style that has a plate, and its image at rest, when hovered or focused, and when pressed.
const PLATES: [(&str, [&str; 3]); 25] = [
    ("TextButton", BUTTON),
    ("ImageButton", BUTTON),
    ("Dropdown", BUTTON),
    ("TouchControl", BUTTON),
    ("Primary", ["primary", "primary-lit", "primary-down"]),
    ("TextBox", ["field", "field-lit", "field-lit"]),
    ("Panel", ["panel"; 3]),
    ("Dialogue", ["panel"; 3]),
    ("Popover", ["panel"; 3]),
    ("Toast", ["panel"; 3]),
    ("Tooltip", ["field"; 3]),
    ("Well", ["field"; 3]),
    ("TitleBar", ["title"; 3]),
    ("ScrollingFrame", ["well"; 3]),
    ("Divider", ["line"; 3]),
    ("DropOutline", ["ring"; 3]),
    ("Held", ["selected"; 3]),
    ("Radio", ["radio-off"; 3]),
    ("SelectedRadio", ["radio-on"; 3]),
    ("TouchKnob", ["thumb"; 3]),
    ("DialogueChoice", ["selected"; 3]),
    ("ListRow", ["row"; 3]),
    ("SelectedRow", ["selected"; 3]),
    ("Tab", ["row"; 3]),
    ("SelectedTab", ["selected"; 3]),
];
const BUTTON: [&str; 3] = ["button", "button-lit", "button-down"];

pub(super) fn reskin(mut styles: BTreeMap<&'static str, Style>) -> BTreeMap<&'static str, Style> {
    let crisp = || block! { ResampleMode: "Pixelated", TexelSize: 2.0, CornerRadius: 0.0 };
    let plate = |name: &str| block! { BackgroundImage: format!("@pixel/{name}").as_str() };
    let mut add = |name, state: Option<usize>, more: Block| {
        let style = styles.entry(name).or_default();
        let block = match state {
            Some(state) => &mut style.states[state],
            None => &mut style.base,
        };
        *block = join(std::mem::take(block), more);
    };

    for (name, [rest, lit, down]) in PLATES {
        add(
            name,
            None,
            join(join(crisp(), plate(rest)), block! { BorderSizePixel: 0.0 }),
        );

        if lit != rest {
            add(name, Some(FOCUSED), plate(lit));
            add(name, Some(HOVERED), plate(lit));
            add(name, Some(PRESSED), plate(down));
        }
    }
    for (name, pieces) in pieces() {
        add(name, None, join(crisp(), pieces));
    }
    for (names, colors) in colors() {
        names
            .iter()
            .for_each(|&name| add(name, None, colors.clone()));
    }
    styles
}

fn pieces() -> [(&'static str, Block); 10] {
    let scrolling = || block! { ScrollBarImage: "@pixel/scroll-bar" };
    let bar = || block! { TrackImage: "@pixel/track", FillImage: "@pixel/fill" };
    let list = block! {
        ArrowImage: "@pixel/arrow", ListImage: "@pixel/panel", FillImage: "@pixel/selected", KnobImage: "@pixel/tick",
        ScrollBarImage: "@pixel/scroll-bar",
    };

    [
        (
            "Toggle",
            block! { OnImage: "@pixel/switch-on", OffImage: "@pixel/field", KnobImage: "@pixel/thumb", KnobInset: 2.0 },
        ),
        (
            "Checkbox",
            block! { OnImage: "@pixel/switch-on", OffImage: "@pixel/field", KnobImage: "@pixel/tick" },
        ),
        (
            "Slider",
            join(
                bar(),
                block! { ThumbImage: "@pixel/thumb", ThumbSize: 20.0, TrackThickness: 10.0 },
            ),
        ),
        ("ProgressBar", bar()),
        ("Panel", scrolling()),
        ("Well", scrolling()),
        ("Popover", scrolling()),
        ("Dropdown", list),
        (
            "ScrollingFrame",
            block! { ScrollBarImage: "@pixel/scroll-bar", ScrollBarThickness: 10.0 },
        ),
        (
            "FocusRing",
            block! { Image: "@pixel/ring", BorderSizePixel: 4.0, BorderTransparency: 1.0 },
        ),
    ]
}

fn colors() -> [(&'static [&'static str], Block); 7] {
    let shadowed =
        block! { TextColor3: INK, TextShadowColor3: "#14101f", TextShadowOffset: [0.0, 2.0] };

    [
        (&["TextButton", "Dropdown", "Heading", "TitleBar"], shadowed),
        (
            &["Primary"],
            block! { TextColor3: "#2b1a10", TextShadowColor3: "#ffe29a", TextShadowOffset: [0.0, 1.0] },
        ),
        (
            &["TextBox"],
            block! { TextColor3: INK, CursorColor3: GOLD, PlaceholderColor3: FAINT_INK },
        ),
        (&["DialogueSpeaker"], block! { TextColor3: GOLD }),
        (&["Backdrop"], block! { BackgroundColor3: "#1b1629" }),
        (
            &["TouchControl", "TouchKnob"],
            block! { BackgroundTransparency: 0.3 },
        ),
        (
            &["Dialogue", "Popover", "Toast", "Tooltip"],
            block! { ShadowBlur: 0.0, ShadowOffset: [4.0, 4.0] },
        ),
    ]
}
