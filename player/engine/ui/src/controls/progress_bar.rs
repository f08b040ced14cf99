//! A progress bar. It takes no input.

use accesskit::{Action, Node, Role};
use glam::{Vec2, Vec3};
use marquee_draw::Quad;
use marquee_world::components::{UICorner, UIImage, UIProgressBar};
use marquee_world::{Entity, Rect, ResampleMode, World};

use super::Control;
use crate::access::{Description, set_range};
use crate::batch::{Painter, Purpose, View, rgba};
use crate::tree::NodeId;

pub(super) struct ProgressBar;

impl Control for ProgressBar {
    fn paint(&self, painter: &mut Painter, id: NodeId, view: &View) -> Option<()> {
        let (world, node) = (painter.sources.world, &painter.sources.tree[id]);
        let (component, rect) = (
            world.component::<UIProgressBar>(node.entity)?,
            node.content_box(),
        );
        let radius = world
            .component::<UICorner>(node.entity)
            .map_or(0.0, |corner| corner.radius);
        painter
            .layers
            .push(view.plate(rect, radius, component.track_color));

        // The fill is drawn at full width and clipped, so that its corners and its image are never
        // squashed.
        let filled = Rect::at(
            rect.min,
            rect.size() * Vec2::new(component.progress.clamp(0.0, 1.0), 1.0),
        );
        let view = painter.clip(id, Purpose::Content, view, view.snap(filled), 0.0);

        let whole = view.plate(rect, radius, component.color);
        let image = world.component::<UIImage>(painter.sources.tree[id].entity);
        let is_pixelated =
            image.is_some_and(|image| image.resample_mode == ResampleMode::Pixelated);
        let untinted = Quad {
            flags: u8::from(is_pixelated) * Quad::IS_PIXELATED,
            color: rgba(Vec3::ONE, 0.0, &view),
            ..whole
        };
        if !view.shows_nothing() && painter.push_stretched(&component.image, untinted).is_none() {
            painter.layers.push(whole);
        }
        Some(())
    }

    fn draws_to_its_edge(&self) -> bool {
        false
    }

    fn role(&self, _: &World, _: Entity) -> Role {
        Role::ProgressIndicator
    }

    fn describe(
        &self,
        description: &mut Description,
        entity: Entity,
        node: &mut Node,
    ) -> Option<&'static [Action]> {
        let bar = description.world.component::<UIProgressBar>(entity)?;

        set_range(node, bar.progress.clamp(0.0, 1.0).into(), 1.0);
        Some(&[])
    }
}
