//! Shaping and line breaking, against what the fonts' own tables say.

use glam::Vec2;
use marquee_text::{FontFile, Paragraph, Shaper, TextStyle};
use ttf_parser::gpos::{PairAdjustment, PositioningSubtable};
use ttf_parser::{Face, Tag};

const REGULAR: &[u8] = include_bytes!("../fonts/Inter-Regular.otf");
const VARIABLE: &[u8] = include_bytes!("../../../../tests/text/fonts/variable.ttf");

fn style() -> TextStyle {
    TextStyle {
        size: 100.0,
        ..TextStyle::default()
    }
}

fn shape(text: &str, style: TextStyle) -> Paragraph {
    let mut shaper = Shaper::default();
    if !style.font.is_empty() {
        shaper.add_font(&style.font, &FontFile::parse(VARIABLE.to_vec()).unwrap());
    }
    shaper.shape(text.into(), style)
}

fn advances(face: &Face, text: &str) -> f32 {
    let advance = |character| {
        f32::from(
            face.glyph_hor_advance(face.glyph_index(character).unwrap())
                .unwrap(),
        )
    };

    text.chars().map(advance).sum::<f32>() * 100.0 / f32::from(face.units_per_em())
}

#[track_caller]
fn assert_width(paragraph: Paragraph, expected: f32) {
    assert!(
        (paragraph.natural_width() - expected).abs() < 0.1,
        "{} is not {expected}",
        paragraph.natural_width()
    );
}

#[test]
fn a_width_is_the_sum_of_the_advances_in_the_file_for_that_weight_and_slant() {
    let files: [(&[u8], bool, bool); 4] = [
        (REGULAR, false, false),
        (include_bytes!("../fonts/Inter-Bold.otf"), true, false),
        (include_bytes!("../fonts/Inter-Italic.otf"), false, true),
        (include_bytes!("../fonts/Inter-BoldItalic.otf"), true, true),
    ];

    for (file, bold, italic) in files {
        assert_width(
            shape(
                "HHH",
                TextStyle {
                    bold,
                    italic,
                    ..style()
                },
            ),
            advances(&Face::parse(file, 0).unwrap(), "HHH"),
        );
    }
}

#[test]
fn a_variable_fonts_bold_has_the_advances_of_weight_700() {
    let mut face = Face::parse(VARIABLE, 0).unwrap();
    face.set_variation(Tag::from_bytes(b"wght"), 700.0).unwrap();

    assert_width(
        shape(
            "HiH",
            TextStyle {
                font: "variable".into(),
                bold: true,
                ..style()
            },
        ),
        advances(&face, "HiH"),
    );
}

#[test]
fn a_pair_is_kerned_by_what_the_positioning_table_says() {
    let face = Face::parse(REGULAR, 0).unwrap();
    let [first, second] = ['A', 'V'].map(|character| face.glyph_index(character).unwrap());
    let lookups = face.tables().gpos.unwrap().lookups;

    let mut subtables = lookups
        .into_iter()
        .flat_map(|lookup| lookup.subtables.into_iter::<PositioningSubtable>());
    let kerning = subtables.find_map(|subtable| match subtable {
        PositioningSubtable::Pair(PairAdjustment::Format1 { coverage, sets }) => {
            sets.get(coverage.get(first)?)?.get(second)
        }
        PositioningSubtable::Pair(PairAdjustment::Format2 {
            coverage,
            classes,
            matrix,
        }) if coverage.contains(first) => matrix.get((classes.0.get(first), classes.1.get(second))),
        _ => None,
    });
    let kerning = f32::from(kerning.unwrap().0.x_advance) * 100.0 / f32::from(face.units_per_em());

    assert!(kerning < -1.0);
    assert_width(shape("AV", style()), advances(&face, "AV") + kerning);
}

#[test]
fn a_ligature_is_one_glyph() {
    let paragraph = shape("->", style());

    assert_eq!(paragraph.glyphs(&paragraph.lines()[0]).len(), 1);
}

#[test]
fn lines_break_where_unicode_allows_and_inside_a_word_that_cannot_fit() {
    let count = |text: &str, room_for: &str| {
        let mut paragraph = shape(text, style());
        paragraph.fit(
            Some(shape(room_for, style()).natural_width()),
            Vec2::INFINITY,
        );
        paragraph.lines().len()
    };

    assert_eq!(count("", "H"), 1);
    assert_eq!(count("a\nb\r\nc\u{2028}d", "HHH"), 4);
    assert_eq!(count("HH HH HH", "HH"), 3);
    assert_eq!(count("HHHHHH", "HH"), 3);
    assert_eq!(count("HH-HH-HH", "HH-H"), 3);
    assert_eq!(count("H H H H", "H H"), 2);
    assert_eq!(count("H H\u{A0}H H", "H H"), 3);
}
