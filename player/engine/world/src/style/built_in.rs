//! The built-in themes, and the sizes that controls have under any style.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use glam::Vec3;

use super::{Block, Style, ThemeBase};
use crate::{ComponentSet, Prefab, Rect, Value};

const CONTROL_HEIGHT: f32 = 40.0;
const CONTROL_RADIUS: f32 = 8.0;
const TEXT_SIZE: f32 = 16.0;

/// The script-written settings that affect a control's default metrics.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Shape {
    pub is_sized: bool,
    /// Whether the control is a vertical slider or a multi-line text box.
    pub is_tall: bool,
}

struct Palette {
    backdrop: &'static str,
    panel: &'static str,
    button: &'static str,
    field: &'static str,
    list: &'static str,
    highlight: &'static str,
    soft_edge: &'static str,
    edge: &'static str,
    track: &'static str,
    ink: &'static str,
    faint_ink: &'static str,
    accent: &'static str,
    on_accent: &'static str,
    ring: &'static str,
    hover_shade: f32,
}

const DARK_PALETTE: Palette = Palette {
    backdrop: "#12141b",
    panel: "#1d202b",
    button: "#313648",
    field: "#14161e",
    list: "#272b3a",
    highlight: "#3a4a78",
    soft_edge: "#3d4358",
    edge: "#69718c",
    track: "#69718c",
    ink: "#f2f4f9",
    faint_ink: "#a6adc2",
    accent: "#7ca4ff",
    on_accent: "#0d1222",
    ring: "#d3e0ff",
    hover_shade: 0.08,
};

const LIGHT_PALETTE: Palette = Palette {
    backdrop: "#eceef4",
    panel: "#ffffff",
    button: "#e7eaf2",
    field: "#ffffff",
    list: "#ffffff",
    highlight: "#d9e3ff",
    soft_edge: "#cdd2df",
    edge: "#7e859b",
    track: "#7e859b",
    ink: "#191c27",
    faint_ink: "#565d72",
    accent: "#2d56d8",
    on_accent: "#ffffff",
    ring: "#12287a",
    hover_shade: -0.06,
};

/// Converts a Rust literal to the value that a script would write.
pub(super) trait Literal {
    fn value(self) -> Value;
}

macro_rules! literals {
    ($($ty:ty: |$it:ident| $value:expr;)*) => {$(
        impl Literal for $ty {
            fn value(self) -> Value {
                let $it = self;
                $value
            }
        }
    )*};
}

literals! {
    bool: |it| Value::Bool(it);
    f32: |it| Value::Number(it);
    &str: |it| Value::String(it.into());
    [f32; 2]: |it| Value::Vector(Vec3::new(it[0], it[1], 0.0));
    [f32; 4]: |it| Value::Rect(Rect::new(it[0], it[1], it[2], it[3]));
}

macro_rules! block {
    ($($property:ident: $value:expr),* $(,)?) => {{
        let mut block = Block::default();
        $(block.set(crate::Property::$property, Literal::value($value)).expect("a built-in value is valid");)*
        block
    }};
}

pub(super) use block;

/// Whether the built-in themes style the prefab: controls, progress bars, labels and scrolling frames.
#[inline]
pub(super) fn covers(prefab: Prefab) -> bool {
    matches!(
        prefab,
        Prefab::TextLabel | Prefab::ProgressBar | Prefab::ScrollingFrame
    ) || ComponentSet::of(prefab.components()).takes_input()
}

/// A control's default size and text layout. These have the lowest priority, and keep a control usable
/// under a style that sets only colours.
pub(super) fn metrics(prefab: Prefab, shape: Shape) -> Block {
    let fit = |least: [f32; 2]| block! { SizeModeX: "Fit", SizeModeY: "Fit", MinSize: least };
    let one_line = |end: f32| block! { TextSize: TEXT_SIZE, TextYAlignment: "Center", Padding: [12.0, 0.0, end, 0.0] };

    let (always, until_sized) = match (prefab, shape.is_tall) {
        (Prefab::TextLabel, _) => (Block::default(), fit([0.0, 0.0])),
        (Prefab::TextButton, _) => (
            block! { TextSize: TEXT_SIZE, TextXAlignment: "Center", TextYAlignment: "Center" },
            join(
                fit([80.0, CONTROL_HEIGHT]),
                block! { Padding: [18.0, 8.0, 18.0, 8.0] },
            ),
        ),
        (Prefab::ImageButton, _) => (Block::default(), block! { Size: [48.0, 48.0] }),
        (Prefab::TextBox, false) => (one_line(12.0), block! { Size: [240.0, CONTROL_HEIGHT] }),
        (Prefab::TextBox, true) => (
            block! { TextSize: TEXT_SIZE, Padding: [12.0, 10.0, 12.0, 10.0] },
            block! { Size: [240.0, 100.0] },
        ),
        (Prefab::Toggle, _) => (
            block! { TextSize: TEXT_SIZE, TextYAlignment: "Center" },
            fit([44.0, 24.0]),
        ),
        (Prefab::Checkbox, _) => (
            block! { TextSize: TEXT_SIZE, TextYAlignment: "Center" },
            fit([24.0, 24.0]),
        ),
        (Prefab::Slider, false) => (Block::default(), block! { Size: [200.0, 24.0] }),
        (Prefab::Slider, true) => (Block::default(), block! { Size: [24.0, 200.0] }),
        (Prefab::Dropdown, _) => (one_line(34.0), block! { Size: [200.0, CONTROL_HEIGHT] }),
        (Prefab::ProgressBar, _) => (Block::default(), block! { Size: [200.0, 10.0] }),
        _ => Default::default(),
    };

    if shape.is_sized {
        always
    } else {
        join(always, until_sized)
    }
}

pub(super) fn styles(base: ThemeBase) -> &'static BTreeMap<&'static str, Style> {
    static THEMES: [LazyLock<BTreeMap<&str, Style>>; 3] = [
        LazyLock::new(|| {
            controls(&DARK_PALETTE)
                .into_iter()
                .chain(others(&DARK_PALETTE))
                .chain(widgets(&DARK_PALETTE))
                .collect()
        }),
        LazyLock::new(|| {
            let label = ("TextLabel", plain(block! { TextColor3: LIGHT_PALETTE.ink }));
            controls(&LIGHT_PALETTE)
                .into_iter()
                .chain(others(&LIGHT_PALETTE))
                .chain(widgets(&LIGHT_PALETTE))
                .chain([label])
                .collect()
        }),
        LazyLock::new(|| super::pixel::reskin(styles(ThemeBase::Dark).clone())),
    ];

    &THEMES[base as usize]
}

fn controls(palette: &Palette) -> [(&'static str, Style); 8] {
    let plate = |fill: &str, edge: &str| {
        block! { BackgroundColor3: fill, BorderColor3: edge, CornerRadius: CONTROL_RADIUS }
    };
    let ink = || block! { TextColor3: palette.ink };
    let button = || plate(palette.button, palette.soft_edge);
    let edged = || block! { BorderColor3: palette.accent };

    let switch = |knob: &str, radius: f32| {
        let colors = block! { OnColor3: palette.accent, OffColor3: palette.track, KnobColor3: knob, CornerRadius: radius };
        control(palette, join(ink(), colors), Block::default())
    };
    let slider = block! {
        FillColor3: palette.accent, TrackColor3: palette.track, ThumbColor3: "#ffffff", CornerRadius: 12.0,
    };
    let field = block! {
        TextColor3: palette.ink, CursorColor3: palette.accent, PlaceholderColor3: palette.faint_ink,
    };
    let list = block! { TextColor3: palette.ink, ListColor3: palette.list, HighlightColor3: palette.highlight };
    let bar = block! { ProgressColor3: palette.accent, ProgressTrackColor3: palette.soft_edge, CornerRadius: 5.0 };

    let mut text_box = control(
        palette,
        join(plate(palette.field, palette.edge), field),
        edged(),
    );
    text_box.states[2].shade = Some(palette.hover_shade / 2.0);
    text_box.states[3].shade = None;

    [
        (
            "TextButton",
            control(palette, join(button(), ink()), edged()),
        ),
        ("ImageButton", control(palette, button(), edged())),
        ("TextBox", text_box),
        ("Toggle", switch("#ffffff", 12.0)),
        ("Checkbox", switch(palette.on_accent, 6.0)),
        ("Slider", control(palette, slider, Block::default())),
        ("Dropdown", control(palette, join(button(), list), edged())),
        ("ProgressBar", control(palette, bar, Block::default())),
    ]
}

fn others(palette: &Palette) -> [(&'static str, Style); 6] {
    let primary = Style {
        extends: Some("TextButton".into()),
        base: block! {
            BackgroundColor3: palette.accent, BorderTransparency: 1.0, TextColor3: palette.on_accent, Bold: true,
        },
        ..Style::default()
    };
    let panel = block! {
        BackgroundColor3: palette.panel, BorderColor3: palette.soft_edge, CornerRadius: 16.0, Padding: 24.0,
    };

    [
        ("Primary", primary),
        (
            "Backdrop",
            plain(block! { BackgroundColor3: palette.backdrop }),
        ),
        ("Panel", plain(panel)),
        (
            "Heading",
            plain(block! { TextColor3: palette.ink, TextSize: 24.0, Bold: true }),
        ),
        (
            "Caption",
            plain(block! { TextColor3: palette.faint_ink, TextSize: 14.0 }),
        ),
        (
            "FocusRing",
            plain(block! { BorderColor3: palette.ring, BorderSizePixel: 2.0 }),
        ),
    ]
}

/// The styles that the standard library's widgets use.
fn widgets(palette: &Palette) -> impl Iterator<Item = (&'static str, Style)> {
    let text = |color: &str, size: f32| block! { TextColor3: color, TextSize: size };
    let plate = |fill: &str, radius: f32| block! { BackgroundColor3: fill, CornerRadius: radius };
    let edged = |fill: &str, radius: f32| {
        join(
            plate(fill, radius),
            block! { BorderColor3: palette.soft_edge },
        )
    };
    let floating = |radius: f32| {
        let shadow =
            block! { ShadowBlur: 16.0, ShadowOffset: [0.0, 4.0], ShadowTransparency: 0.65 };
        join(edged(palette.panel, radius), shadow)
    };
    let glyph = |color: &str| block! { LineColor3: color, LineWidth: 2.0 };
    let radio = |color: &str, width: f32| block! { Size: [20.0, 20.0], CornerRadius: 10.0, BorderColor3: color, BorderSizePixel: width };
    let outline = || block! { BorderColor3: palette.accent, BorderSizePixel: 2.0 };

    let still = [
        ("Dialogue", join(floating(16.0), block! { Padding: 22.0 })),
        (
            "DialogueSpeaker",
            join(text(palette.accent, 18.0), block! { Bold: true }),
        ),
        (
            "DialogueText",
            join(text(palette.ink, 22.0), block! { LineHeight: 1.35 }),
        ),
        ("Divider", plate(palette.soft_edge, 0.0)),
        ("DropOutline", outline()),
        ("Glyph", glyph(palette.faint_ink)),
        (
            "Held",
            [
                glyph(palette.ink),
                outline(),
                block! { TextColor3: palette.ink, Bold: true },
            ]
            .into_iter()
            .fold(plate(palette.highlight, 4.0), join),
        ),
        ("Popover", floating(10.0)),
        ("Radio", radio(palette.track, 2.0)),
        ("RowText", text(palette.ink, 15.0)),
        (
            "Scrim",
            block! { BackgroundColor3: "#05060a", BackgroundTransparency: 0.4 },
        ),
        ("SelectedRadio", radio(palette.accent, 6.0)),
        (
            "TitleBar",
            block! { BackgroundColor3: palette.button, TextColor3: palette.ink, Bold: true },
        ),
        (
            "Toast",
            join(floating(10.0), block! { Padding: [16.0, 10.0, 16.0, 10.0] }),
        ),
        (
            "Tooltip",
            [
                text(palette.ink, 14.0),
                block! { Padding: [10.0, 6.0, 10.0, 6.0], MaxSize: [320.0, 0.0] },
            ]
            .into_iter()
            .fold(floating(6.0), join),
        ),
        (
            "TouchKnob",
            block! { BackgroundColor3: "#ffffff", BackgroundTransparency: 0.35, CornerRadius: 1000.0 },
        ),
        ("Well", edged(palette.field, 8.0)),
    ];

    // These styles show a background only while hovered or focused.
    let quiet = |base: Block| {
        let shown = || block! { BackgroundTransparency: 0.0 };
        let base = join(base, block! { BackgroundTransparency: 1.0 });
        let mut style = control(palette, base, shown());
        style.states[2] = shown();
        style
    };
    let chosen = |base: Block| control(palette, base, Block::default());
    let tab = |fill: &str, ink: &str| {
        join(
            plate(fill, CONTROL_RADIUS),
            block! { TextColor3: ink, Transition: 0.1 },
        )
    };
    let choice = block! { TextXAlignment: "Left", Padding: [12.0, 8.0, 12.0, 8.0], TextSize: 20.0 };

    let lively = [
        (
            "DialogueChoice",
            quiet(join(tab(palette.highlight, palette.ink), choice)),
        ),
        ("ListRow", quiet(plate(palette.button, 6.0))),
        ("SelectedRow", chosen(plate(palette.highlight, 6.0))),
        ("SelectedTab", chosen(tab(palette.highlight, palette.ink))),
        (
            "TouchControl",
            control(
                palette,
                block! {
                    BackgroundColor3: "#05060a", BackgroundTransparency: 0.6, BorderColor3: "#c8ccd8", BorderSizePixel: 2.0,
                    CornerRadius: 1000.0, TextColor3: "#ffffff", TextSize: 16.0, Bold: true, Padding: 0.0,
                },
                Block::default(),
            ),
        ),
        ("Tab", quiet(tab(palette.button, palette.faint_ink))),
    ];

    (still.into_iter().map(|(name, base)| (name, plain(base)))).chain(lively)
}

/// A control's style. Hover and press use `Shade`, so they suit whatever colour a game gives the control.
fn control(palette: &Palette, base: Block, focused: Block) -> Style {
    let shaded = |shade| Block {
        shade: Some(shade),
        ..Block::default()
    };
    let (none, faded) = (Block::default, block! { Opacity: 0.45 });

    Style {
        extends: None,
        base,
        states: [
            none(),
            focused,
            shaded(palette.hover_shade),
            shaded(-0.16),
            none(),
            faded,
        ],
    }
}

fn plain(base: Block) -> Style {
    Style {
        base,
        ..Style::default()
    }
}

pub(super) fn join(mut first: Block, second: Block) -> Block {
    first.values.extend(second.values);
    first
}
