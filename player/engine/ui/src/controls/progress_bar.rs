//! A progress bar. It takes no input.

use accesskit::{Action, Node, Role};
use glam::Vec3;
use marquee_draw::Quad;
use marquee_world::components::{UIImage, UIProgressBar};
use marquee_world::{Entity, FillMode, Rect, ResampleMode, World};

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
        let radius = node.corner_radii(world).into_iter().fold(0.0, f32::max);
        let texels = node.corner_cuts(world).map(u16::from);
        let (progress, is_mirrored) = (component.progress.clamp(0.0, 1.0), node.spec.is_mirrored);

        // A dial is as round in a skin as without one.
        let view = &match component.fill_mode {
            FillMode::Radial if radius > 0.0 && painter.skin(id).is_some() => {
                let shape = view.plate(rect, radius, Vec3::ONE);
                painter.clip(id, Purpose::Dial, view, shape.pixels(), shape.radius)
            }
            _ => *view,
        };
        if !painter.paint_piece(id, |skin| &skin.track, view, rect) {
            painter.layers.push(Quad {
                texels,
                ..view.plate(rect, radius, component.track_color)
            });
        }
        if progress == 0.0 {
            return Some(());
        }

        let filled = filled_part(rect, progress, component.fill_mode, is_mirrored);
        let view = &match component.fill_mode {
            FillMode::Radial if progress < 1.0 => {
                painter.sweep(id, view, view.snap(rect).centre(), progress)
            }
            _ => *view,
        };
        if painter
            .skin(id)
            .is_some_and(|skin| painter.paint_fill(id, &skin.fill, view, [filled, rect]))
            || painter.is_sliced(&component.image)
                && painter.paint_fill(id, &component.image, view, [filled, rect])
        {
            return Some(());
        }

        // The fill is drawn whole and clipped, so that its corners and its image are never squashed.
        let view = painter.clip(id, Purpose::Content, view, view.snap(filled), 0.0);
        let whole = Quad {
            texels,
            ..view.plate(rect, radius, component.color)
        };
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

fn filled_part(mut rect: Rect, progress: f32, mode: FillMode, is_mirrored: bool) -> Rect {
    let length = rect.size() * progress;

    match (mode, is_mirrored) {
        (FillMode::Right, false) | (FillMode::Left, true) => rect.max.x = rect.min.x + length.x,
        (FillMode::Left, false) | (FillMode::Right, true) => rect.min.x = rect.max.x - length.x,
        (FillMode::Down, _) => rect.max.y = rect.min.y + length.y,
        (FillMode::Up, _) => rect.min.y = rect.max.y - length.y,
        (FillMode::Radial, _) => {}
    }
    rect
}
