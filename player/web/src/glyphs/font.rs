//! Writing the least that makes an OpenType font. Its tables are as that standard names them.

use glam::Vec2;

use super::PIXELS_PER_EM;
use crate::protocol::Glyph;

const UNITS_PER_PIXEL: u16 = 16;
const UNITS_PER_EM: u16 = PIXELS_PER_EM * UNITS_PER_PIXEL;

pub(super) enum Shape {
    Outline(Vec<Vec<Vec2>>),
    Picture { png: Vec<u8>, height: i16 },
}

fn shorts(values: impl IntoIterator<Item = u16>) -> Vec<u8> {
    values.into_iter().flat_map(u16::to_be_bytes).collect()
}

fn longs(values: impl IntoIterator<Item = usize>) -> Vec<u8> {
    values
        .into_iter()
        .flat_map(|value| (value as u32).to_be_bytes())
        .collect()
}

/// Where each record starts and the last ends, after the empty one that a font's glyph 0 has.
fn offsets(first: usize, records: &[Vec<u8>]) -> Vec<u8> {
    let ends = records.iter().scan(first, |end, record| {
        *end += record.len();
        Some(*end)
    });
    longs([first; 2].into_iter().chain(ends))
}

pub(super) fn write(mut glyphs: Vec<(Glyph, Shape)>) -> Vec<u8> {
    glyphs.sort_by_key(|(glyph, _)| glyph.character);
    let count = glyphs.len() as u16 + 1;

    let groups = glyphs
        .iter()
        .zip(1..)
        .flat_map(|((glyph, _), id)| [glyph.character as usize, glyph.character as usize, id]);
    let cmap = [
        shorts([0, 1, 3, 10, 0, 12, 12, 0]),
        longs([16 + 12 * glyphs.len(), 0, glyphs.len()]),
        longs(groups),
    ];
    let advances = glyphs
        .iter()
        .flat_map(|(glyph, _)| [(glyph.advance * f32::from(UNITS_PER_PIXEL)) as u16, 0]);
    let outlines: Vec<_> = glyphs
        .iter()
        .map(|(glyph, shape)| outline(glyph, shape))
        .collect();

    let head = [
        shorts([1, 0, 0, 0, 0, 0, 0x5F0F, 0x3CF5, 0, UNITS_PER_EM]),
        vec![0; 30],
        shorts([1, 0]),
    ];
    let hhea = [
        shorts([1, 0, UNITS_PER_EM, (UNITS_PER_EM / 4).wrapping_neg()]),
        vec![0; 26],
        shorts([count]),
    ];
    let mut tables = vec![
        (b"cmap", cmap.concat()),
        (b"glyf", outlines.concat()),
        (b"head", head.concat()),
        (b"hhea", hhea.concat()),
        (b"hmtx", shorts([0, 0].into_iter().chain(advances))),
        (b"loca", offsets(0, &outlines)),
        (b"maxp", shorts([0, 0x5000, count])),
        (b"name", shorts([0, 0, 6])),
    ];

    let pictures: Vec<_> = glyphs
        .iter()
        .filter_map(|(glyph, shape)| picture(glyph, shape))
        .collect();
    if !pictures.is_empty() {
        let strike = [
            shorts([PIXELS_PER_EM, 72]),
            offsets(4 + 4 * (usize::from(count) + 1), &pictures),
            pictures.concat(),
        ];
        tables.push((
            b"sbix",
            [shorts([1, 1]), longs([1, 12]), strike.concat()].concat(),
        ));
    }

    let (mut directory, mut contents) = (shorts([1, 0, tables.len() as u16, 0, 0, 0]), Vec::new());
    for (tag, table) in &tables {
        directory.extend(*tag);
        directory.extend(longs([
            0,
            12 + 16 * tables.len() + contents.len(),
            table.len(),
        ]));
        contents.extend(table);
        contents.resize(contents.len().next_multiple_of(4), 0);
    }
    [directory, contents].concat()
}

fn outline(glyph: &Glyph, shape: &Shape) -> Vec<u8> {
    const ON_CURVE: u8 = 1;

    let contours = match shape {
        Shape::Outline(contours) if !contours.is_empty() => contours,
        _ => return Vec::new(),
    };
    let to_units = |point: &Vec2| {
        let from_origin = Vec2::new(
            f32::from(glyph.left) + point.x,
            f32::from(glyph.top) - point.y,
        );
        (from_origin * f32::from(UNITS_PER_PIXEL))
            .round()
            .to_array()
            .map(|units| units as i16)
    };
    let points: Vec<_> = contours.iter().flatten().map(to_units).collect();

    let along = |axis: usize| points.iter().map(move |point| point[axis]);
    let bounds = [
        along(0).min(),
        along(1).min(),
        along(0).max(),
        along(1).max(),
    ]
    .map(|edge| edge.unwrap_or(0) as u16);
    let steps = |axis| {
        along(axis).scan(0, |last, at| {
            Some(at.wrapping_sub(std::mem::replace(last, at)) as u16)
        })
    };
    let ends = contours.iter().scan(0, |count, contour| {
        *count += contour.len() as u16;
        Some(*count - 1)
    });

    let header = [contours.len() as u16]
        .into_iter()
        .chain(bounds)
        .chain(ends)
        .chain([0]);
    [
        shorts(header),
        vec![ON_CURVE; points.len()],
        shorts(steps(0).chain(steps(1))),
    ]
    .concat()
}

fn picture(glyph: &Glyph, shape: &Shape) -> Option<Vec<u8>> {
    let Shape::Picture { png, height } = shape else {
        return None;
    };
    Some(
        [
            &shorts([glyph.left as u16, (glyph.top - height) as u16])[..],
            b"png ",
            png,
        ]
        .concat(),
    )
}
