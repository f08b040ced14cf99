//! The built-in shapes, each filling a cube one metre wide.

use std::f32::consts::{PI, TAU};
use std::sync::{Arc, LazyLock};

use glam::{Vec2, Vec3};
use marquee_content::{Piece, Vertex};
use marquee_world::Shape;

/// A shape's two levels of detail: near, then far.
pub(crate) fn pieces(shape: Shape) -> &'static [Arc<Piece>; 2] {
    static PIECES: LazyLock<[[Arc<Piece>; 2]; 5]> = LazyLock::new(|| {
        let (cube, wedge) = (Arc::new(cube()), Arc::new(wedge()));
        [
            [cube.clone(), cube],
            [40, 12].map(sphere).map(Arc::new),
            [40, 12].map(cylinder).map(Arc::new),
            [wedge.clone(), wedge],
            [40, 12].map(capsule).map(Arc::new),
        ]
    });
    &PIECES[shape as usize]
}

/// Adds a grid of quads. `at` maps a UV coordinate to a position and a normal.
fn add_sheet(piece: &mut Piece, [columns, rows]: [u32; 2], at: impl Fn(Vec2) -> (Vec3, Vec3)) {
    let first = piece.vertices.len() as u32;

    for (column, row) in (0..=rows).flat_map(|row| (0..=columns).map(move |column| (column, row))) {
        let uv = Vec2::new(column as f32 / columns as f32, row as f32 / rows as f32);
        let (position, normal) = at(uv);
        piece.vertices.push(Vertex {
            position,
            normal,
            uvs: [uv; _],
            color: [1.0; 4],
        });

        if column < columns && row < rows {
            let corner = first + row * (columns + 1) + column;
            let below = corner + columns + 1;
            piece
                .indices
                .extend([corner, below, corner + 1, corner + 1, below, below + 1]);
        }
    }
}

/// The outward direction round the Y axis for a texture's U coordinate. The middle of a texture faces +Z.
fn outwards(share: f32) -> Vec3 {
    let (x, z) = ((share - 0.5) * TAU).sin_cos();
    Vec3::new(x, 0.0, z)
}

fn cube() -> Piece {
    let mut piece = Piece::default();

    for normal in Vec3::AXES.into_iter().flat_map(|axis| [axis, -axis]) {
        let up = if normal.y == 0.0 {
            Vec3::Y
        } else {
            Vec3::NEG_Z * normal.y
        };
        add_sheet(&mut piece, [1, 1], |uv| {
            (
                normal / 2.0 + up.cross(normal) * (uv.x - 0.5) + up * (0.5 - uv.y),
                normal,
            )
        });
    }
    piece
}

fn sphere(sides: u32) -> Piece {
    let mut piece = Piece::default();

    add_sheet(&mut piece, [sides, sides / 2], |uv| {
        let (radius, height) = (uv.y * PI).sin_cos();
        let normal = outwards(uv.x) * radius + Vec3::Y * height;
        (normal / 2.0, normal)
    });
    piece
}

fn cylinder(sides: u32) -> Piece {
    let mut piece = Piece::default();
    add_sheet(&mut piece, [sides, 1], |uv| {
        (
            outwards(uv.x) / 2.0 + Vec3::Y * (0.5 - uv.y),
            outwards(uv.x),
        )
    });

    for end in [Vec3::Y, Vec3::NEG_Y] {
        let first = piece.vertices.len();
        add_sheet(&mut piece, [sides, 1], |uv| {
            ((end + outwards(uv.x * end.y) * uv.y) / 2.0, end)
        });

        for vertex in &mut piece.vertices[first..] {
            vertex.uvs[0] = Vec2::new(vertex.position.x, vertex.position.z * end.y) + 0.5;
        }
    }
    piece
}

/// A cube whose front has been laid back to be a slope.
fn wedge() -> Piece {
    let mut piece = cube();

    for vertex in &mut piece.vertices {
        if vertex.position.y > 0.0 && vertex.position.z < 0.0 {
            vertex.position.z = 0.5;
            vertex.uvs[0].x = if vertex.normal.x == 0.0 {
                vertex.uvs[0].x
            } else {
                1.0 - vertex.uvs[0].x
            };
        }
        if vertex.normal == Vec3::NEG_Z {
            vertex.normal = Vec3::new(0.0, 1.0, -1.0).normalize();
        }
    }
    piece
}

/// A sphere with its equator twice over, one just above the middle and one just below. The shader draws them apart.
fn capsule(sides: u32) -> Piece {
    let (mut piece, rows) = (Piece::default(), sides / 2 + 1);

    add_sheet(&mut piece, [sides, rows], |uv| {
        let row = (uv.y * rows as f32).round() - f32::from(uv.y > 0.5);
        let (radius, height) = (row / (rows - 1) as f32 * PI).sin_cos();
        let normal =
            outwards(uv.x) * radius + Vec3::Y * height.abs().max(1e-5).copysign(0.5 - uv.y);
        (normal / 2.0, normal)
    });

    // The texture is shared out as it would be on a capsule twice as tall as it is wide.
    for vertex in &mut piece.vertices {
        vertex.uvs[0].y = 0.5 - vertex.position.y / 2.0 - 0.25_f32.copysign(vertex.position.y);
    }
    piece
}
