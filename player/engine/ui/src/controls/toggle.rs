//! The two controls that are on or off: a switch, and a checkbox.

use std::sync::Arc;

use accesskit::{Action, Node, Role};
use glam::Vec2;
use marquee_draw::Quad;
use marquee_input::{Device, Direction};
use marquee_world::components::{UICorner, UITextSource, UITextStyle, UIToggle};
use marquee_world::{Entity, Property, Rect, Value, World};

use super::track::{self, Track};
use super::{Control, change};
use crate::Ui;
use crate::access::Description;
use crate::batch::{Painter, View, rgba};
use crate::tree::{self, NodeId};

/// A labelled switch's width over its height.
const SWITCH_ASPECT: f32 = 11.0 / 6.0;

/// A tick mark's three points, as fractions of its box.
pub(super) const TICK: [Vec2; 3] = [
    Vec2::new(0.27, 0.52),
    Vec2::new(0.44, 0.68),
    Vec2::new(0.74, 0.34),
];

pub(super) struct Switch;

impl Control for Switch {
    fn paint(&self, painter: &mut Painter, id: NodeId, view: &View) -> Option<()> {
        let colors = track::colors(painter, id);
        let (world, node) = (painter.sources.world, &painter.sources.tree[id]);
        let (rect, axis) = match rect_beside_label(world, node, SWITCH_ASPECT) {
            Some(rect) if track::axis(world, node.entity) == 0 => (rect, 0),
            Some(rect) => (
                Rect::at(
                    rect.min + Vec2::X * rect.size().x / 3.0,
                    rect.size() / Vec2::new(3.0, 1.0),
                ),
                1,
            ),
            None => (node.content_box(), track::axis(world, node.entity)),
        };
        let track = Track::new(rect, axis, rect.size().min_element(), node.spec.is_mirrored);
        let (share, radius) = (
            world.on_share(node.entity),
            track::corner_radius(world, node.entity),
        );

        let inset = painter
            .skin(id)
            .and_then(|skin| skin.knob_inset)
            .unwrap_or(track.radius / 4.0);
        let (knob, half_side) = (
            track.low.lerp(track.high, share),
            (track.radius - inset).max(0.0),
        );

        if !paint_images(painter, id, view, rect, share) {
            painter.layers.push(
                view.plate(
                    rect,
                    radius,
                    colors
                        .off_color
                        .lerp(colors.on_color, share.clamp(0.0, 1.0)),
                ),
            );
        }
        if !painter.paint_piece(
            id,
            |skin| &skin.knob,
            view,
            Rect::between(knob, knob).grown(half_side),
        ) {
            painter.layers.push(track::knob(
                view,
                knob,
                half_side,
                radius,
                colors.knob_color,
            ));
        }
        Some(())
    }

    fn has_parts_in_padding(&self) -> bool {
        true
    }

    fn label_inset(&self, world: &World, entity: Entity) -> f32 {
        beside_label(world, entity, SWITCH_ASPECT).map_or(0.0, |(size, gap)| size.x + gap)
    }

    fn activate(&self, world: &mut World, entity: Entity) {
        flip(world, entity);
    }

    fn step(&self, world: &mut World, entity: Entity, forwards: bool) -> bool {
        change(world, entity, Property::On, Value::Bool(forwards))
    }

    fn steer(
        &self,
        ui: &mut Ui,
        world: &mut World,
        entity: Entity,
        direction: Direction,
        device: Device,
    ) -> bool {
        track::steer(ui, world, entity, direction, device)
    }

    fn traps_directions(&self) -> bool {
        true
    }

    fn role(&self, _: &World, _: Entity) -> Role {
        Role::Switch
    }

    fn name(&self, description: &Description, id: NodeId) -> Option<String> {
        description
            .text(id)
            .or_else(|| description.label_before(id))
    }

    fn describe(
        &self,
        description: &mut Description,
        entity: Entity,
        node: &mut Node,
    ) -> Option<&'static [Action]> {
        describe(description.world, entity, node)
    }
}

pub(super) struct Checkbox;

impl Control for Checkbox {
    fn paint(&self, painter: &mut Painter, id: NodeId, view: &View) -> Option<()> {
        let colors = track::colors(painter, id);
        let (world, node) = (painter.sources.world, &painter.sources.tree[id]);
        let rect = rect_beside_label(world, node, 1.0).unwrap_or_else(|| square_at_start(node));
        let share = world.on_share(node.entity).clamp(0.0, 1.0);
        let side = rect.size().x;
        let radius = world
            .component::<UICorner>(node.entity)
            .map_or(side / 4.0, |corner| corner.radius);

        let has_images = paint_images(painter, id, view, rect, share);
        if share < 1.0 && !has_images {
            painter.layers.push(Quad {
                color: [0; 4],
                stroke_color: rgba(colors.off_color, 0.0, view),
                stroke_width: (side / 12.0 * view.scale).round().max(1.0),
                ..view.plate(rect, radius, colors.off_color)
            });
        }
        if share > 0.0 {
            let mut faded = *view;
            faded.opacity *= share;

            if !has_images {
                painter
                    .layers
                    .push(faded.plate(rect, radius, colors.on_color));
            }

            // An OnImage with no KnobImage has its own tick.
            if !painter.paint_piece(id, |skin| &skin.knob, &faded, rect) && !has_images {
                let tick = TICK.map(|point| rect.min + point * side);
                painter
                    .layers
                    .extend(faded.polyline(tick, side / 9.0, colors.knob_color));
            }
        }
        Some(())
    }

    fn has_parts_in_padding(&self) -> bool {
        true
    }

    fn label_inset(&self, world: &World, entity: Entity) -> f32 {
        beside_label(world, entity, 1.0).map_or(0.0, |(size, gap)| size.x + gap)
    }

    fn activate(&self, world: &mut World, entity: Entity) {
        flip(world, entity);
    }

    fn role(&self, _: &World, _: Entity) -> Role {
        Role::CheckBox
    }

    fn name(&self, description: &Description, id: NodeId) -> Option<String> {
        description
            .text(id)
            .or_else(|| description.label_before(id))
    }

    fn describe(
        &self,
        description: &mut Description,
        entity: Entity,
        node: &mut Node,
    ) -> Option<&'static [Action]> {
        describe(description.world, entity, node)
    }
}

/// Paints a toggle's track or box from its images, with the one for on fading in over the one for off. Returns
/// false if it has none.
fn paint_images(painter: &mut Painter, id: NodeId, view: &View, rect: Rect, share: f32) -> bool {
    let Some(skin) = painter.skin(id) else {
        return false;
    };
    let first = |names: [_; 3]| {
        names
            .into_iter()
            .find(|name: &&Arc<str>| !marquee_assets::is_blank(name))
    };
    let (Some(off), Some(on)) = (
        first([&skin.off, &skin.track, &skin.on]),
        first([&skin.on, &skin.track, &skin.off]),
    ) else {
        return false;
    };

    let (mut faded, pixels) = (*view, view.snap(rect));
    faded.opacity *= share.min(1.0);
    (share >= 1.0 || painter.paint_named(id, off, view, pixels))
        & (share <= 0.0 || painter.paint_named(id, on, &faded, pixels))
}

fn flip(world: &mut World, entity: Entity) {
    let is_on = world
        .component::<UIToggle>(entity)
        .is_some_and(|toggle| toggle.is_on);
    change(world, entity, Property::On, Value::Bool(!is_on));
}

fn describe(world: &World, entity: Entity, node: &mut Node) -> Option<&'static [Action]> {
    node.set_toggled(world.component::<UIToggle>(entity)?.is_on.into());
    Some(&[Action::Click])
}

/// The size of the switch or box and the gap after it, which both follow the text's size. None for a
/// toggle with no label.
fn beside_label(world: &World, entity: Entity, aspect: f32) -> Option<(Vec2, f32)> {
    world
        .component::<UITextSource>(entity)
        .filter(|source| !source.text.is_empty())?;
    let em = world
        .component::<UITextStyle>(entity)
        .cloned()
        .unwrap_or_default()
        .size;

    Some((
        (Vec2::new(aspect, 1.0) * em * 1.5).round(),
        (em * 0.625).round(),
    ))
}

/// Where a labelled toggle's switch or box is, in its node's coordinates.
fn rect_beside_label(world: &World, node: &tree::Node, aspect: f32) -> Option<Rect> {
    let (size, gap) = beside_label(world, node.entity, aspect)?;
    let content = node.content_box();

    Some(Rect::at(
        Vec2::new(
            if node.spec.is_mirrored {
                content.max.x + gap
            } else {
                content.min.x - gap - size.x
            },
            content.centre().y - size.y / 2.0,
        ),
        size,
    ))
}

fn square_at_start(node: &tree::Node) -> Rect {
    let content = node.content_box();
    let side = content.size().min_element();
    Rect::at(
        Vec2::new(
            if node.spec.is_mirrored {
                content.max.x - side
            } else {
                content.min.x
            },
            content.centre().y - side / 2.0,
        ),
        Vec2::splat(side),
    )
}
