//! The player's own images: the pixel theme's, and the keys and buttons of `Input.Glyph`.

use glam::UVec2;
use image::{Rgba, RgbaImage};

/// Each letter is one of four colours: the outline, the lit edge, the face and the shaded edge.
type Art = (&'static [&'static str], u8);

#[rustfmt::skip]
const RAISED: Art = (&[
    "..oooo..",
    ".ollllo.",
    "olffffso",
    "olffffso",
    "olffffso",
    "osffffso",
    ".osssso.",
    "..oooo..",
], 3);

#[rustfmt::skip]
const FRAMED: Art = (&[
    ".oooooooo.",
    "ollllllllo",
    "olsssssslo",
    "olsffffslo",
    "olsffffslo",
    "olsffffslo",
    "olsffffslo",
    "olsssssslo",
    "ollllllllo",
    ".oooooooo.",
], 4);

#[rustfmt::skip]
const BAR: Art = (&[
    ".ooo.",
    "olllo",
    "offfo",
    "ossso",
    ".ooo.",
], 2);

#[rustfmt::skip]
const RING: Art = (&[
    "fff.fff",
    "foo.oof",
    "fo...of",
    ".......",
    "fo...of",
    "foo.oof",
    "fff.fff",
], 3);

#[rustfmt::skip]
const RADIO: Art = (&[
    "...oooo...",
    ".oolllloo.",
    ".olsssslo.",
    "olssffsslo",
    "olsffffslo",
    "olsffffslo",
    "olssffsslo",
    ".olsssslo.",
    ".oolllloo.",
    "...oooo...",
], 0);

#[rustfmt::skip]
const ARROW: Art = (&[
    "........",
    "........",
    "ffffffff",
    "offffffo",
    ".offffo.",
    "..offo..",
    "...oo...",
    "........",
], 0);

#[rustfmt::skip]
const TICK: Art = (&[
    "............",
    "............",
    "............",
    "........ff..",
    ".......ffo..",
    "..ff..ffo...",
    "..offffo....",
    "...offo.....",
    "....oo......",
    "............",
    "............",
    "............",
], 0);

const FLAT: Art = (&["f"], 0);
const INK: u32 = 0x14101f;

/// A name, its art, and the colours of its lit edge, face and shaded edge.
const PIXEL_ART: [(&str, Art, [u32; 3]); 24] = [
    ("arrow", ARROW, [0xf4ecd8; 3]),
    ("button", RAISED, [0x7d70ad, 0x54497e, 0x383056]),
    ("button-down", RAISED, [0x2c2544, 0x433a66, 0x54497e]),
    ("button-lit", RAISED, [0x9b8fcc, 0x685b99, 0x433a66]),
    ("field", RAISED, [0x100c18, 0x1b1629, 0x54497e]),
    ("field-lit", RAISED, [0xb8792c, 0x221c33, 0xf2b84b]),
    ("fill", BAR, [0xffe29a, 0xf2b84b, 0xb8792c]),
    ("line", FLAT, [0x54497e; 3]),
    ("panel", FRAMED, [0x7d70ad, 0x2c2544, 0x221c33]),
    ("primary", RAISED, [0xffe29a, 0xf2b84b, 0xb8792c]),
    ("primary-down", RAISED, [0xb8792c, 0xd99e3c, 0xf2b84b]),
    ("primary-lit", RAISED, [0xfff3cc, 0xffcd6b, 0xd99e3c]),
    ("radio-off", RADIO, [0x7d70ad, 0x1b1629, 0x1b1629]),
    ("radio-on", RADIO, [0xf4ecd8, 0xf2b84b, 0x1b1629]),
    ("ring", RING, [0xffe29a; 3]),
    ("row", BAR, [0x433a66; 3]),
    ("scroll-bar", BAR, [0x9b8fcc, 0x7d70ad, 0x54497e]),
    ("selected", BAR, [0x7d70ad, 0x54497e, 0x433a66]),
    ("switch-on", RAISED, [0x1f5c40, 0x2f8a57, 0x6fcf8a]),
    ("thumb", RAISED, [0xffffff, 0xf4ecd8, 0xb8a888]),
    ("tick", TICK, [0xf4ecd8; 3]),
    ("title", BAR, [0x685b99, 0x433a66, 0x2c2544]),
    ("track", BAR, [0x100c18, 0x1b1629, 0x54497e]),
    ("well", FLAT, [0x221c33; 3]),
];

/// The width of a built-in image's nine-slice border.
pub(crate) fn border(name: &str) -> Option<u8> {
    art_of(name).map(|&(_, (_, border), _)| border)
}

/// A built-in image, premultiplied.
pub(crate) fn draw(name: &str) -> Option<RgbaImage> {
    if let Some((label, is_round)) = cap_of(name) {
        return marquee_text::draw_cap(label, is_round);
    }

    let &(_, (rows, _), [lit, face, shaded]) = art_of(name)?;
    let pixels = RgbaImage::from_fn(rows[0].len() as u32, rows.len() as u32, |x, y| {
        let color = match rows[y as usize].as_bytes()[x as usize] {
            b'o' => INK,
            b'l' => lit,
            b'f' => face,
            b's' => shaded,
            _ => return Rgba([0; 4]),
        };
        Rgba((color << 8 | 0xff).to_be_bytes())
    });
    Some(pixels)
}

/// The size of a built-in image. None for any other name.
pub fn built_in_size(name: &str) -> Option<UVec2> {
    match cap_of(name) {
        Some((label, _)) => marquee_text::cap_size(label).map(UVec2::from),
        None => art_of(name)
            .map(|(_, (rows, _), _)| UVec2::new(rows[0].len() as u32, rows.len() as u32)),
    }
}

/// The name of the image of a key, or of a pad's button, that has this label.
pub fn cap_name(label: &str, is_on_pad: bool) -> String {
    const SYMBOLS: [(&str, &str); 8] = [
        ("Up", "↑"),
        ("Down", "↓"),
        ("Left", "←"),
        ("Right", "→"),
        ("Cross", "×"),
        ("Circle", "○"),
        ("Square", "□"),
        ("Triangle", "△"),
    ];

    // Only a last word is a direction: the left stick's up is "Left Stick Up".
    let (first, last) = label.rsplit_once(' ').unwrap_or(("", label));
    let label = match SYMBOLS.iter().find(|(word, _)| *word == last) {
        Some((_, symbol)) if first.contains("Stick") => format!("{first:.1}{symbol}"),
        Some((_, symbol)) => (*symbol).to_owned(),
        None => label.to_owned(),
    };
    format!("@{}/{label}", if is_on_pad { "button" } else { "key" })
}

fn cap_of(name: &str) -> Option<(&str, bool)> {
    let key = name.strip_prefix("@key/").map(|label| (label, false));
    key.or_else(|| Some((name.strip_prefix("@button/")?, true)))
}

fn art_of(name: &str) -> Option<&'static (&'static str, Art, [u32; 3])> {
    let name = name.strip_prefix("@pixel/")?;
    PIXEL_ART.iter().find(|(other, ..)| *other == name)
}
