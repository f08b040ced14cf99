//! `CornerRadii`: a radius for each corner.

use glam::Vec2;
use marquee_world::components::{UICorner, UICorners};
use marquee_world::{Component, World};

use crate::tree::Node;

impl Node {
    /// The four radii, clockwise from the top left, each at most half of the shorter side.
    pub(crate) fn corner_radii(&self, world: &World) -> [f32; 4] {
        let each = world.component::<UICorners>(self.entity);
        let radii = match each.and_then(|each| each.radii) {
            Some(radii) => radii.edges(),
            None => {
                [world
                    .component::<UICorner>(self.entity)
                    .map_or(0.0, |all| all.radius); 4]
            }
        };

        radii.map(|radius| radius.min(self.size.min_element() / 2.0).max(0.0))
    }

    /// The radius of the corner that is nearest to one of the node's points.
    pub(crate) fn radius_near(&self, world: &World, point: Vec2) -> f32 {
        let is_past = point.cmpge(self.size / 2.0);
        self.corner_radii(world)[[[0, 1], [3, 2]][usize::from(is_past.y)][usize::from(is_past.x)]]
    }

    /// How far each radius falls short of the largest, in 255ths of that.
    #[inline]
    pub(crate) fn corner_cuts(&self, world: &World) -> [u8; 4] {
        if !self.components.contains(Component::UICorners) {
            return [0; 4];
        }

        let radii = self.corner_radii(world);
        let largest = radii.into_iter().fold(0.0, f32::max);
        radii.map(|radius| ((1.0 - radius / largest) * 255.0).round() as u8)
    }
}
