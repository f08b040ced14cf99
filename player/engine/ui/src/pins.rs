//! Billboards on sprites. Each is an ordinary root, of its own size and at its own place in the window.

use glam::Vec2;
use marquee_world::components::{UIRoot, UISurface};
use marquee_world::{Component, Entity, World};
use rustc_hash::FxHashMap;

use crate::Ui;

/// A billboard's size when nothing sets one.
const USUAL_SIZE: Vec2 = Vec2::new(200.0, 50.0);

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pin {
    /// The root's size, in its own units.
    pub(crate) size: Vec2,
    /// Its top left corner in layout pixels, and how many of those a unit is.
    pub(crate) corner: Vec2,
    pub(crate) zoom: f32,
}

pub(crate) type Pins = FxHashMap<Entity, Pin>;

pub(crate) fn is_on_a_sprite(world: &World, root: Entity) -> bool {
    world.components(root).contains(Component::UISurface) && world.parent_in_2d(root).is_some()
}

impl Pin {
    /// `centre` is in layout pixels, and `scale` is how many of them a pixel of the world is. At 0, it is hidden.
    pub fn new(world: &World, root: Entity, centre: Vec2, scale: f32) -> Self {
        let given =
            |size: Vec2| Some(size.min(Vec2::splat(1e6))).filter(|size| size.min_element() > 0.0);
        let (in_world, design) = (
            given(world.component_or_default::<UISurface>(root).size),
            given(world.component_or_default::<UIRoot>(root).design_size),
        );

        let size = design.or(in_world).unwrap_or(USUAL_SIZE);
        let zoom = (in_world.unwrap_or(size) / size).min_element() * scale;

        match (centre + zoom).is_finite() {
            true => Self {
                size,
                corner: centre - size * zoom / 2.0,
                zoom,
            },
            false => Self {
                size,
                corner: Vec2::ZERO,
                zoom: 0.0,
            },
        }
    }
}

impl Ui {
    /// The roots that follow a sprite.
    pub fn pinned_roots(&self, world: &World) -> impl Iterator<Item = Entity> {
        let roots = self.tree.roots.iter().map(|&root| self.tree[root].entity);

        // They are the lowest of all.
        roots.take_while(|&root| is_on_a_sprite(world, root))
    }

    /// Places the roots that follow a sprite. Call it whenever the camera or a sprite has moved.
    pub fn set_pins(&mut self, pins: &[(Entity, Pin)]) {
        let is_same = |alike: fn(&Pin, &Pin) -> bool| {
            pins.len() == self.pins.len()
                && pins
                    .iter()
                    .all(|(root, new)| self.pins.get(root).is_some_and(|old| alike(old, new)))
        };

        if !is_same(Pin::eq) {
            self.needs_layout |= !is_same(|old, new| old.size == new.size);
            (self.tree.needs_batch, self.tree.needs_hit) = (true, true);

            self.pins.clear();
            self.pins.extend(pins.iter().copied());
        }
    }
}
