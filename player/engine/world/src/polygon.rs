//! Cutting an outline into pieces that are convex.

use glam::Vec2;

/// The most corners that an outline may have.
pub const MAX_CORNERS: usize = 1024;

/// A convex outline with more corners than this is cut up too, so that no one piece is slow to test.
const MOST_CORNERS_IN_A_PIECE: usize = 16;

pub fn triangles(outline: &[Vec2]) -> Vec<[Vec2; 3]> {
    let mut indices: Vec<usize> = Vec::new();
    earcut::Earcut::new().earcut(outline.iter().map(Vec2::to_array), &[], &mut indices);

    indices
        .as_chunks()
        .0
        .iter()
        .map(|triangle| triangle.map(|index| outline[index]))
        .collect()
}

/// The outline itself if it is convex, and otherwise its triangles.
pub fn convex_pieces(outline: &[Vec2]) -> Vec<Vec<Vec2>> {
    let corner = |index: usize| outline[index % outline.len()];
    let turns = || {
        (0..outline.len())
            .map(|at| (corner(at + 1) - corner(at)).perp_dot(corner(at + 2) - corner(at + 1)))
    };
    let is_convex = turns().all(|turn| turn >= 0.0) || turns().all(|turn| turn <= 0.0);

    match is_convex && (1..=MOST_CORNERS_IN_A_PIECE).contains(&outline.len()) {
        true => vec![outline.to_vec()],
        false => triangles(outline).into_iter().map(Vec::from).collect(),
    }
}
