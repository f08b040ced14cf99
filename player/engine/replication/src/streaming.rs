//! `StreamRadius`: which of a world's children are near enough to each player to be sent.

use glam::{IVec2, Vec3, Vec3Swizzles};
use marquee_world::{Aspects, Changes, Entity, Kind, Pose2, Property, Seconds, World};
use rustc_hash::{FxHashMap, FxHashSet};

/// An entity leaves at this multiple of the radius, so that one at the edge does not flicker.
const LEAVING_RATIO: f32 = 1.25;

/// A player's surroundings are searched again once their focus has moved by this share of the radius, or by
/// any distance if the last search is old.
const SEARCH_DISTANCE: f32 = 1.0 / 16.0;
const SEARCH_INTERVAL: f64 = 0.25;
/// In a world of no more entities than this, any move starts a search.
const SMALL_WORLD: usize = 1024;

/// The streamed entities by position. Cells are columns, half the radius wide.
pub(crate) struct Grid {
    /// The kind of entity that it streams: parts or sprites.
    pub kind: Kind,
    /// Zero while streaming is off.
    radius: f32,
    cells: FxHashMap<IVec2, Vec<(Entity, Vec3)>>,
    /// Each entity's position, and its index in its cell.
    places: FxHashMap<Entity, (Vec3, usize)>,
    /// What this tick has changed.
    moves: Vec<Move>,
    has_new_radius: bool,
}

/// A position is none while the entity is not streamed.
struct Move {
    entity: Entity,
    from: Option<Vec3>,
    to: Option<Vec3>,
    /// It has become, or stopped being, streamed while keeping its parent.
    is_toggled: bool,
}

/// The streamed entities that are in one player's range.
pub(crate) struct Range {
    kind: Kind,
    /// All that are within the radius, and none that is beyond the leaving radius.
    near: FxHashSet<Entity>,
    leaving_radius: f32,
    /// Where the focus was at the last search. Every distance is measured from here.
    centre: Vec3,
    searched_at: Seconds,
}

/// An entity's streamed position, if it is of that kind.
fn position_of(world: &World, entity: Entity, kind: Kind) -> Option<Vec3> {
    world
        .streamed_position(entity)
        .filter(|_| world.kind(entity) == Some(kind))
}

impl Grid {
    pub(crate) fn new(kind: Kind) -> Self {
        Self {
            kind,
            radius: 0.0,
            cells: FxHashMap::default(),
            places: FxHashMap::default(),
            moves: Vec::new(),
            has_new_radius: false,
        }
    }

    pub(crate) fn is_on(&self) -> bool {
        self.radius > 0.0
    }

    pub(crate) fn has_new_radius(&self) -> bool {
        self.has_new_radius
    }

    pub(crate) fn follow(&mut self, world: &World, changes: &Changes) {
        let (root, radius) = world.streaming(self.kind);
        let radius = radius.min(Pose2::REACH);
        self.moves.clear();
        self.has_new_radius = false;

        if radius != self.radius {
            *self = Self {
                radius,
                has_new_radius: true,
                ..Self::new(self.kind)
            };

            for entity in world.children(root).filter(|_| radius > 0.0) {
                self.place(entity, position_of(world, entity, self.kind));
            }
        } else if self.is_on() {
            for &entity in &changes.deleted {
                self.note_move(entity, None, false);
            }
            for &(entity, change) in &changes.changed {
                let is_relevant = [
                    Property::PartPosition,
                    Property::SpritePosition,
                    Property::AlwaysReplicate,
                ]
                .map(|key| change.altered.contains(key));

                if is_relevant.contains(&true) || !change.aspects.is_empty() {
                    self.note_move(
                        entity,
                        position_of(world, entity, self.kind),
                        !change.aspects.contains(Aspects::PLACE),
                    );
                }
            }
        }
    }

    fn note_move(&mut self, entity: Entity, to: Option<Vec3>, has_kept_parent: bool) {
        let from = self.place(entity, to);

        if from != to {
            let is_toggled = has_kept_parent && from.is_some() != to.is_some();
            self.moves.push(Move {
                entity,
                from,
                to,
                is_toggled,
            });
        }
    }

    /// Returns where the entity was.
    fn place(&mut self, entity: Entity, position: Option<Vec3>) -> Option<Vec3> {
        let old = self.places.remove(&entity);

        if let Some((position, index)) = old {
            let key = self.cell_of(position);
            let cell = self.cells.entry(key).or_default();

            cell.swap_remove(index);
            if let Some(&(displaced, position)) = cell.get(index) {
                self.places.insert(displaced, (position, index));
            } else if cell.is_empty() {
                self.cells.remove(&key);
            }
        }
        if let Some(position) = position {
            let cell = self.cells.entry(self.cell_of(position)).or_default();

            self.places.insert(entity, (position, cell.len()));
            cell.push((entity, position));
        }
        old.map(|(position, _)| position)
    }

    fn cell_of(&self, position: Vec3) -> IVec2 {
        let position = if self.kind == Kind::Sprite {
            position.xy()
        } else {
            position.xz()
        };
        let position = position.clamp(glam::Vec2::splat(-1e7), glam::Vec2::splat(1e7));
        (position / (self.radius / 2.0).max(1.0)).floor().as_ivec2()
    }

    fn within(&self, radius: f32, centre: Vec3) -> impl Iterator<Item = (Entity, Vec3)> {
        let (low, high) = (self.cell_of(centre - radius), self.cell_of(centre + radius));
        let keys =
            (low.x..=high.x).flat_map(move |x| (low.y..=high.y).map(move |z| IVec2::new(x, z)));

        (keys
            .filter_map(|key| self.cells.get(&key))
            .flatten()
            .copied())
        .filter(move |(_, position)| position.distance_squared(centre) <= radius.powi(2))
    }
}

impl Range {
    /// A player with no focus yet is taken to be at the origin.
    pub(crate) fn new(grid: &Grid, focus: Option<Vec3>, time: Seconds) -> Self {
        let centre = focus.unwrap_or_default();
        Self {
            near: grid
                .within(grid.radius, centre)
                .map(|(entity, _)| entity)
                .collect(),
            kind: grid.kind,
            leaving_radius: grid.radius * LEAVING_RATIO,
            centre,
            searched_at: time,
        }
    }

    pub(crate) fn includes(&self, world: &World, entity: Entity) -> bool {
        position_of(world, entity, self.kind).is_none() || self.near.contains(&entity)
    }

    /// Follows a tick, and calls `crossed` for each entity that has come into range or left it. While the
    /// player has no focus, as between two lives, the range stays where it is.
    pub(crate) fn follow(
        &mut self,
        grid: &Grid,
        focus: Option<Vec3>,
        time: Seconds,
        mut crossed: impl FnMut(Entity),
    ) {
        let [enters, leaves] = [grid.radius, self.leaving_radius].map(|radius| radius.powi(2));

        for &Move {
            entity,
            from,
            to,
            is_toggled,
        } in &grid.moves
        {
            let [from, to] = [from, to]
                .map(|end| end.map_or(f32::INFINITY, |end| end.distance_squared(self.centre)));
            let has_crossed = match () {
                () if to <= enters && from > enters => self.near.insert(entity),
                () if to > leaves && from <= leaves => self.near.remove(&entity) && to.is_finite(),
                () => false,
            };

            if has_crossed || is_toggled {
                crossed(entity);
            }
        }

        let Some(focus) = focus.filter(|&focus| focus != self.centre) else {
            return;
        };
        if grid.places.len() > SMALL_WORLD
            && focus.distance(self.centre) < grid.radius * SEARCH_DISTANCE
            && time.0 - self.searched_at.0 < SEARCH_INTERVAL
        {
            return;
        }

        // Only what lies between the old sphere and the new can have crossed, and only that is looked up.
        let old = std::mem::replace(&mut self.centre, focus);
        self.searched_at = time;

        grid.within(self.leaving_radius, old)
            .filter(|(entity, at)| at.distance_squared(focus) > leaves && self.near.remove(entity))
            .for_each(|(entity, _)| crossed(entity));
        grid.within(grid.radius, focus)
            .filter(|&(entity, at)| at.distance_squared(old) > enters && self.near.insert(entity))
            .for_each(|(entity, _)| crossed(entity));
    }

    /// Whether a streamed entity there is sure to be out of range. It is far cheaper than a lookup.
    pub(crate) fn is_beyond(&self, position: Vec3) -> bool {
        position.distance_squared(self.centre) > self.leaving_radius.powi(2)
    }
}
