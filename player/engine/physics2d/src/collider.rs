//! One sprite's collider.

use glam::{Affine2, Vec2};
use marquee_assets::Sheets;
use marquee_world::components::{Appearance, Collision};
use marquee_world::{ColliderShape, Entity, Rect, World, convex_pieces};
use smallvec::{SmallVec, smallvec};

use crate::Convex;
use crate::broad_phase::Cell;
use marquee_world::CollisionGroup;

pub(crate) type Pieces = SmallVec<[Convex; 1]>;

/// What a collider blocks.
#[derive(Clone, Copy)]
pub(crate) struct Solidity {
    pub can_collide: bool,
    pub is_one_way: bool,
    pub group: CollisionGroup,
}

pub(crate) struct Collider {
    pub entity: Entity,
    pub solidity: Solidity,
    /// The shape in the sprite's own space, and in the world's.
    pub own_pieces: Pieces,
    pub pieces: Pieces,
    pub transform: Affine2,
    /// A box round the shape, and round where it was before it travelled by `travel`.
    pub bounds: Rect,
    pub cell: Cell,
    /// How far its Velocity has taken it in this step, so that what it passed is touched too.
    pub travel: Vec2,
    /// How far its last move took it upwards.
    pub rise: f32,
    /// The loose sprite that it is, or is part of.
    pub body: Option<Entity>,
}

impl Solidity {
    pub(crate) fn of(world: &World, entity: Entity) -> Self {
        match world.component::<Collision>(entity) {
            Some(own) => Self {
                can_collide: own.can_collide,
                is_one_way: own.is_one_way,
                group: world.collision_group(&own.group),
            },
            None => Self {
                can_collide: true,
                is_one_way: false,
                group: world.collision_group("Default"),
            },
        }
    }
}

impl Collider {
    pub(crate) fn new(world: &World, sheets: &mut Sheets, entity: Entity) -> Option<Self> {
        let own_pieces = pieces_of(world, sheets, entity);
        let mut collider = Self {
            entity,
            solidity: Solidity::of(world, entity),
            pieces: Pieces::new(),
            own_pieces,
            transform: Affine2::IDENTITY,
            bounds: Rect::ZERO,
            cell: Cell::of(Rect::ZERO),
            travel: Vec2::ZERO,
            rise: 0.0,
            body: loose_body_of(world, entity),
        };

        collider.place(world.drawn_transform(entity), Vec2::ZERO);
        (collider.cell, collider.rise) = (Cell::of(collider.bounds), 0.0);
        (!collider.pieces.is_empty()).then_some(collider)
    }

    #[inline]
    pub(crate) fn place(&mut self, transform: Affine2, travel: Vec2) {
        self.rise = (self.transform.translation.y - transform.translation.y).max(0.0);
        (self.transform, self.travel) = (transform, travel);

        self.pieces.clear();
        self.pieces.extend(
            self.own_pieces
                .iter()
                .map(|piece| piece.transformed(transform)),
        );

        let bounds = self
            .pieces
            .iter()
            .map(|piece| piece.bounds)
            .reduce(Rect::union)
            .unwrap_or_default();
        self.bounds = bounds.union(bounds.moved(-travel));
    }
}

/// The nearest unanchored sprite, from `entity` upwards.
pub(crate) fn loose_body_of(world: &World, entity: Entity) -> Option<Entity> {
    let mut lineage = std::iter::once(entity)
        .chain(world.ancestors(entity))
        .take_while(|&other| other != world.root_2d());

    lineage.find(|&other| {
        world
            .component::<Collision>(other)
            .is_some_and(|collision| !collision.is_anchored)
    })
}

/// A sprite's shape, in its own space.
pub(crate) fn pieces_of(world: &World, sheets: &mut Sheets, sprite: Entity) -> Pieces {
    let Some(collision) = world
        .component::<Collision>(sprite)
        .filter(|collision| collision.shape != ColliderShape::None)
    else {
        return Pieces::new();
    };

    let size = match collision.size.element_product() == 0.0 {
        true => Vec2::select(
            collision.size.cmpeq(Vec2::ZERO),
            sheets.size_of(world, sprite),
            collision.size,
        ),
        false => collision.size,
    };
    let half = size.abs() / 2.0;
    let centre =
        (0.5 - world.component_or_default::<Appearance>(sprite).anchor) * size + collision.offset;
    let (radius, spine) = (half.min_element(), half - half.min_element());

    match collision.shape {
        ColliderShape::Polygon => {
            let piece = |points: Vec<Vec2>| {
                Convex::new(
                    points.into_iter().map(|point| point + collision.offset),
                    0.0,
                )
            };
            convex_pieces(&collision.points)
                .into_iter()
                .map(piece)
                .collect()
        }
        _ if radius == 0.0 || !(half + centre).is_finite() => Pieces::new(),
        ColliderShape::Capsule if spine != Vec2::ZERO => {
            smallvec![Convex::new([centre - spine, centre + spine], radius)]
        }
        ColliderShape::Circle | ColliderShape::Capsule => smallvec![Convex::new([centre], radius)],
        ColliderShape::Box | ColliderShape::None => {
            smallvec![Convex::of_box(Rect::between(centre - half, centre + half))]
        }
    }
}
