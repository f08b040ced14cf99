//! Rays and overlaps, against colliders and solid tiles.

use glam::{IVec2, Vec2};
use marquee_assets::Sheets;
use marquee_world::{Entity, Pose2, Rect, Seconds, World};

use crate::{Convex, Physics2d};

/// A ray is cast a stretch at a time, so that it looks at little that is far from it or beyond what it hits.
const SHORTEST_STRETCH: f32 = 96.0;
const MOST_STRETCHES: f32 = 1024.0;

/// Shapes are grown by this much for a ray, so that none passes along the seam between two tiles.
const RAY_MARGIN: f32 = 1e-4;

/// How far behind its origin a ray starts, so that it hits a surface that it starts on.
const RUN_UP: f32 = 0.01;

#[derive(Default)]
pub struct Filter {
    /// These and their descendants are passed through.
    pub ignored: Vec<Entity>,
    /// How far in the past to take sprites that have moved.
    pub delay: Option<Seconds>,
}

pub struct RayHit {
    pub entity: Entity,
    pub position: Vec2,
    pub normal: Vec2,
    pub distance: f32,
    /// The place of the tile that was hit.
    pub cell: Option<IVec2>,
}

impl Physics2d {
    /// The first collider along `way`, leaving out any that the origin is inside.
    pub fn raycast(
        &mut self,
        world: &mut World,
        sheets: &mut Sheets,
        origin: Vec2,
        way: Vec2,
        filter: &Filter,
    ) -> Option<RayHit> {
        self.follow(world, sheets);

        let way = way / (way.abs().max_element() / Pose2::REACH).max(1.0);
        let (direction, length) = (way.try_normalize()?, way.length());
        let (point, count) = (
            Convex::new([origin], 0.0),
            (length / SHORTEST_STRETCH).ceil().min(MOST_STRETCHES),
        );

        (1..=count as u32).find_map(|number| {
            let [from, to] = [number - 1, number].map(|end| length * end as f32 / count);
            self.gather(
                world,
                Rect::between(origin + direction * from, origin + direction * to).grown(RUN_UP),
                filter,
            );

            let motion = direction * (to + RUN_UP);
            let hits = self.obstacles.iter().filter_map(|other| {
                Some((
                    other,
                    point.cast(direction * -RUN_UP, motion, &other.shape, -RAY_MARGIN)?,
                ))
            });
            let (other, hit) = hits.min_by(|a, b| a.1.time.total_cmp(&b.1.time))?;

            let distance = (hit.time * (to + RUN_UP) - RUN_UP
                + RAY_MARGIN / -direction.dot(hit.normal).min(-0.01))
            .max(0.0);
            Some(RayHit {
                entity: other.entity,
                position: origin + direction * distance,
                normal: hit.normal,
                distance,
                cell: other.cell,
            })
        })
    }

    /// The sprites and tile maps that overlap a shape, oldest first.
    pub fn overlaps(
        &mut self,
        world: &mut World,
        sheets: &mut Sheets,
        shape: &Convex,
        filter: &Filter,
    ) -> Vec<Entity> {
        self.follow(world, sheets);
        self.gather(world, shape.bounds, filter);

        let inside = self
            .obstacles
            .iter()
            .filter(|other| shape.gap(Vec2::ZERO, &other.shape).distance < 0.0);
        let mut entities: Vec<_> = inside.map(|other| other.entity).collect();

        entities.dedup();
        entities.sort_unstable_by_key(|&entity| world.made(entity));
        entities
    }

    /// The pieces of the colliders that are in `region`, for tools to draw.
    pub fn outlines(
        &mut self,
        world: &mut World,
        sheets: &mut Sheets,
        region: Rect,
    ) -> impl Iterator<Item = (Entity, &Convex)> {
        self.follow(world, sheets);
        self.colliders
            .gather(world, region, |_, _| true, &mut self.obstacles);

        self.obstacles
            .iter()
            .map(|obstacle| (obstacle.entity, &obstacle.shape))
    }

    fn gather(&mut self, world: &World, region: Rect, filter: &Filter) {
        let is_wanted = |entity| {
            let mut lineage = std::iter::once(entity).chain(world.ancestors(entity));
            (filter.ignored.is_empty() || !lineage.any(|other| filter.ignored.contains(&other)))
                && filter
                    .delay
                    .is_none_or(|delay| !self.history.was_absent(entity, delay))
        };
        let is_rewound = |entity| filter.delay.is_some() && self.history.has(entity);

        self.colliders.gather(
            world,
            region,
            |entity, _| is_wanted(entity) && !is_rewound(entity),
            &mut self.obstacles,
        );

        let Some(delay) = filter.delay else { return };
        for collider in self
            .history
            .entities()
            .filter_map(|entity| self.colliders.get(entity))
        {
            let now = Pose2::of(collider.transform);
            let rewind =
                self.history.pose(collider.entity, now, delay).affine() * now.affine().inverse();
            let pieces = collider
                .pieces
                .iter()
                .map(|piece| piece.transformed(rewind));

            self.obstacles.extend(
                pieces
                    .filter(|piece| piece.bounds.meets(region) && is_wanted(collider.entity))
                    .map(|piece| collider.obstacle(piece)),
            );
        }
    }
}
