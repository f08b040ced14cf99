//! Baking one tile's polygons, with Recast, for a walker of a character's usual size.

use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};

use rerecast::{Aabb3d, AreaType, BuildContoursFlags, DetailNavmesh, HeightfieldBuilder};
use smallvec::SmallVec;

use crate::scenery::Obstacle;

/// A tile's side, in metres.
pub(crate) const TILE: f32 = 16.0;

/// A voxel's width and height, in metres.
const CELL: f32 = 0.125;
const LAYER: f32 = 0.05;

/// The walker's radius, in cells; its height and its highest step, in layers.
const RADIUS: u16 = 3;
const HEIGHT: u16 = 36;
const STEP: u16 = 11;

/// The y of the normal of the steepest slope that is walked on, which is 50°.
const STEEPEST: f32 = 0.6427;

/// The cells round a tile that are baked with it, so that it agrees with its neighbours.
const BORDER: u16 = RADIUS + 3;
pub(crate) const MARGIN: f32 = BORDER as f32 * CELL;

/// The height that a heightfield's 16 bits can span, in metres. What is farther above a tile's lowest top is left out.
const TALLEST: f32 = 3000.0;

/// In cells: an island smaller than the first is dropped, and a region smaller than the second is merged.
const SMALLEST_ISLAND: u16 = 64;
const SMALLEST_REGION: u16 = 400;

/// Uneven ground is sampled this often, and followed to within this, in metres.
const DETAIL: [f32; 2] = [1.0, 0.15];

/// A convex polygon.
#[derive(Default)]
pub(crate) struct Outline {
    pub corners: SmallVec<[Vec3; 6]>,
    /// Triangles that give the heights within it, where its corners do not.
    pub ground: Vec<[Vec3; 3]>,
}

/// None if Recast fails.
pub(crate) fn bake(tile: IVec2, obstacles: &[Obstacle]) -> Option<Vec<Outline>> {
    let corner = tile.as_vec2() * TILE;
    let (low, high) = (corner - MARGIN, corner + TILE + MARGIN);

    if let [only] = obstacles
        && let Some(y) = level_top_over(only, [low, high])
    {
        let square = [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y].map(|share| corner + share * TILE);
        let corners = square
            .iter()
            .map(|point| Vec3::new(point.x, y, point.y))
            .collect();
        return Some(vec![Outline {
            corners,
            ground: Vec::new(),
        }]);
    }

    let heights = obstacles
        .iter()
        .map(|obstacle| obstacle.bounds().map(|corner| corner.y));
    let [bottom, top] = heights
        .map(|[bottom, top]| [bottom.max(top - TALLEST / 2.0), top])
        .reduce(|a, b| [a[0].min(b[0]), a[1].max(b[1])])?;
    let bottom = bottom.floor() - 1.0;

    // From the tile's own corner, since Recast's sums lose too much far from the origin.
    let origin = Vec3::new(low.x, bottom, low.y);
    let size = Vec3::new(
        TILE + 2.0 * MARGIN,
        (top - bottom + 1.0).min(TALLEST),
        TILE + 2.0 * MARGIN,
    );
    let aabb = Aabb3d {
        min: [0.0; 3].into(),
        max: size.to_array().into(),
    };
    let mut field = HeightfieldBuilder {
        aabb,
        cell_size: CELL,
        cell_height: LAYER,
    }
    .build()
    .ok()?;

    for obstacle in obstacles {
        obstacle.each_triangle(|[a, b, c]| {
            let is_walkable = (b - a).cross(c - a).normalize_or_zero().y >= STEEPEST;
            let area = if is_walkable {
                AreaType::DEFAULT_WALKABLE
            } else {
                AreaType::NOT_WALKABLE
            };
            let _ = field.rasterize_triangle(
                [a, b, c].map(|corner| (corner - origin).to_array().into()),
                area,
                1,
            );
        });
    }
    field.filter_low_hanging_walkable_obstacles(STEP);
    field.filter_ledge_spans(HEIGHT, STEP);
    field.filter_walkable_low_height_spans(HEIGHT);

    let mut field = field.into_compact(HEIGHT, STEP).ok()?;
    field.erode_walkable_area(RADIUS);
    field.build_distance_field();
    field
        .build_regions(BORDER, SMALLEST_ISLAND, SMALLEST_REGION)
        .ok()?;
    let mesh = field
        .build_contours(1.0, 0, BuildContoursFlags::default())
        .into_polygon_mesh(6)
        .ok()?;

    let place = |index: u16| {
        let [x, y, z] = mesh.vertices[usize::from(index)].to_array().map(f32::from);
        Vec3::new(
            corner.x + x * CELL,
            bottom + (y - 0.5) * LAYER,
            corner.y + z * CELL,
        )
    };
    let mut outlines: Vec<_> = mesh
        .polygons()
        .map(|polygon| Outline {
            corners: polygon.map(place).collect(),
            ground: Vec::new(),
        })
        .collect();

    // Ground that is all level has no more to say.
    if obstacles.iter().any(|obstacle| !obstacle.is_level_box())
        || outlines.iter().any(|outline| {
            outline
                .corners
                .iter()
                .any(|corner| corner.y != outline.corners[0].y)
        })
    {
        let detail = DetailNavmesh::new(&mesh, &field, DETAIL[0], DETAIL[1]).unwrap_or_default();

        for (outline, own) in outlines
            .iter_mut()
            .zip(&detail.meshes)
            .filter(|(outline, own)| own.vertex_count as usize > outline.corners.len())
        {
            let vertex = |index: u8| {
                origin
                    + Vec3::from(
                        detail.vertices[own.base_vertex_index as usize + usize::from(index)]
                            .to_array(),
                    )
                    - Vec3::Y * 1.5 * LAYER
            };
            let triangles = &detail.triangles[own.base_triangle_index as usize..]
                [..own.triangle_count as usize];
            outline.ground = triangles
                .iter()
                .map(|triangle| triangle.map(vertex))
                .collect();
        }
    }
    Some(outlines)
}

/// The height of a box's top, if that is level and covers a whole rectangle.
fn level_top_over(obstacle: &Obstacle, [low, high]: [Vec2; 2]) -> Option<f32> {
    let Obstacle { pose, size, .. } = obstacle;
    let covers = |point: Vec2| {
        pose.unapply(Vec3::new(point.x, 0.0, point.y))
            .xz()
            .abs()
            .cmple(size.xz() / 2.0)
            .all()
    };

    (obstacle.is_level_box()
        && [low, low.with_x(high.x), high, high.with_x(low.x)]
            .into_iter()
            .all(covers))
    .then_some(pose.position.y + size.y / 2.0)
}
