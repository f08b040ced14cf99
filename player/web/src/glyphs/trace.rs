//! From a picture's alpha to polygons, by marching squares.

use std::collections::BTreeMap;

use glam::Vec2;
use image::RgbaImage;

/// How far a polygon may stray from the picture's edge, in pixels.
const TOLERANCE: f32 = 0.2;
const HALF_INKED: f32 = 127.5;

type Pixel = (i32, i32);

/// In pixels from the top left. Each has the ink on its right, as TrueType wants.
pub(super) fn contours(picture: &RgbaImage) -> Vec<Vec<Vec2>> {
    let alpha = |(x, y): Pixel| {
        picture
            .get_pixel_checked(x as u32, y as u32)
            .map_or(0.0, |pixel| f32::from(pixel[3]))
    };
    let is_inked = |pixel| alpha(pixel) > HALF_INKED;

    // An edge crosses between an inked pixel and a blank one. This leads from each crossing to the next.
    let mut next = BTreeMap::new();
    for (x, y) in (-1..picture.height() as i32)
        .flat_map(|y| (-1..picture.width() as i32).map(move |x| (x, y)))
    {
        let corner = |index: usize| [(x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1)][index % 4];

        for side in (0..4).filter(|&side| is_inked(corner(side)) && !is_inked(corner(side + 1))) {
            let end = (side + 2..)
                .find(|&index| is_inked(corner(index)))
                .unwrap_or(side + 4);
            next.insert(
                (corner(side), corner(side + 1)),
                (corner(end), corner(end - 1)),
            );
        }
    }

    let crossing = |(inked, blank): (Pixel, Pixel)| {
        let [from, to] = [inked, blank].map(|(x, y)| Vec2::new(x as f32, y as f32) + 0.5);
        from.lerp(
            to,
            (alpha(inked) - HALF_INKED) / (alpha(inked) - alpha(blank)),
        )
    };

    let mut contours = Vec::new();
    while let Some((&start, _)) = next.first_key_value() {
        let points: Vec<_> = std::iter::successors(Some(start), |edge| next.remove(edge))
            .map(crossing)
            .collect();

        let mut kept = Vec::new();
        simplify(&points, &mut kept);
        contours.extend((kept.len() > 2).then_some(kept));
    }
    contours
}

/// Douglas and Peucker's method. It leaves out the last point.
fn simplify(points: &[Vec2], kept: &mut Vec<Vec2>) {
    let (first, last) = (points[0], points[points.len() - 1]);
    let distance = |point: &Vec2| match (last - first).try_normalize() {
        Some(along) => along.perp_dot(point - first).abs(),
        None => point.distance(first),
    };

    match points
        .iter()
        .map(distance)
        .enumerate()
        .max_by(|a, b| a.1.total_cmp(&b.1))
    {
        Some((index, farthest)) if farthest > TOLERANCE => {
            simplify(&points[..=index], kept);
            simplify(&points[index..], kept);
        }
        _ => kept.push(first),
    }
}
