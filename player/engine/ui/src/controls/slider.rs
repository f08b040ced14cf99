//! A slider: a thumb that is dragged or stepped along a track.

use accesskit::{Action, ActionData, Node, Orientation, Role};
use glam::Vec2;
use marquee_draw::Quad;
use marquee_input::{Device, Direction, InputState};
use marquee_world::components::{UISkin, UISlider};
use marquee_world::{Entity, Property, Rect, Value, World};

use super::track::{self, Track};
use super::{Control, change};
use crate::Ui;
use crate::access::{Description, set_range};
use crate::batch::{Painter, View, rgba};
use crate::tree::{self, NodeId};

const LARGEST_THUMB: f32 = 32.0;

pub(super) struct Slider;

impl Control for Slider {
    fn paint(&self, painter: &mut Painter, id: NodeId, view: &View) -> Option<()> {
        let colors = track::colors(painter, id);
        let (world, node) = (painter.sources.world, &painter.sources.tree[id]);
        let (component, track) = (
            world.component::<UISlider>(node.entity)?,
            track_of(world, node),
        );

        // The rail runs on under the thumb at each end, so that it spans the node.
        let skin = painter.skin(id);
        let given = skin
            .map(|skin| skin.track_thickness / 2.0)
            .filter(|&half| half > 0.0);
        let thickness = given.unwrap_or((usual_thumb(node.content_box()) / 8.0).max(1.0));
        let overrun = (track.high - track.low).normalize_or_zero() * (track.radius - thickness);
        let rail = |end| Rect::between(track.low - overrun, end).grown(thickness);
        let thumb = track.low.lerp(
            track.high,
            f32::from(component.step()) / f32::from(component.steps - 1),
        );

        let radius = track::corner_radius(world, node.entity);
        let [filled, whole] = [thumb, track.high + overrun].map(rail);

        if !painter.paint_piece(id, |skin| &skin.track, view, whole) {
            painter
                .layers
                .push(view.plate(whole, radius, colors.track_color));
        }
        if !skin.is_some_and(|skin| painter.paint_fill(id, &skin.fill, view, [filled, whole])) {
            painter
                .layers
                .push(view.plate(filled, radius, colors.fill_color));
        }
        if !painter.paint_piece(
            id,
            |skin| &skin.thumb,
            view,
            Rect::between(thumb, thumb).grown(track.radius),
        ) {
            painter.layers.push(Quad {
                stroke_color: rgba(colors.fill_color, 0.0, view),
                stroke_width: (track.radius / 6.0 * view.scale).round().max(1.0),
                ..track::knob(view, thumb, track.radius * 0.92, radius, colors.thumb_color)
            });
        }
        Some(())
    }

    /// A touch that may still become a scroll does not move the thumb until it drags or is released.
    fn press(&self, ui: &mut Ui, world: &mut World, entity: Entity, point: Vec2, _: &InputState) {
        if ui.gesture.is_none() {
            follow_pointer(ui, world, entity, point, false);
        }
    }

    fn drag(&self, ui: &mut Ui, world: &mut World, entity: Entity, point: Vec2) {
        follow_pointer(ui, world, entity, point, true);
    }

    fn release(&self, ui: &mut Ui, world: &mut World, entity: Entity, point: Vec2) {
        follow_pointer(ui, world, entity, point, false);
    }

    fn drag_axis(&self, world: &World, entity: Entity) -> Option<usize> {
        Some(track::axis(world, entity))
    }

    fn step(&self, world: &mut World, entity: Entity, forwards: bool) -> bool {
        let step = world
            .component::<UISlider>(entity)
            .map_or(0, UISlider::step);
        set_step(
            world,
            entity,
            f32::from(step) + if forwards { 1.0 } else { -1.0 },
        )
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
        Role::Slider
    }

    fn describe(
        &self,
        description: &mut Description,
        entity: Entity,
        node: &mut Node,
    ) -> Option<&'static [Action]> {
        let slider = description.world.component::<UISlider>(entity)?;
        let axis = track::axis(description.world, entity);

        set_range(node, slider.step().into(), (slider.steps - 1).into());
        node.set_numeric_value_step(1.0);
        node.set_orientation([Orientation::Horizontal, Orientation::Vertical][axis]);
        Some(&[Action::Increment, Action::Decrement, Action::SetValue])
    }

    fn perform(
        &self,
        ui: &mut Ui,
        world: &mut World,
        entity: Entity,
        action: Action,
        data: Option<&ActionData>,
    ) {
        if let (Action::SetValue, Some(&ActionData::NumericValue(step))) = (action, data)
            && step.is_finite()
            && set_step(world, entity, step as f32)
        {
            ui.announce_activation(world, entity);
        }
    }
}

fn usual_thumb(content: Rect) -> f32 {
    content.size().min_element().min(LARGEST_THUMB)
}

fn track_of(world: &World, node: &tree::Node) -> Track {
    let rect = node.content_box();
    let given = world
        .component::<UISkin>(node.entity)
        .map(|skin| skin.thumb_size)
        .filter(|&side| side > 0.0);

    Track::new(
        rect,
        track::axis(world, node.entity),
        given.unwrap_or(usual_thumb(rect)),
        node.spec.is_mirrored,
    )
}

/// Puts the thumb at the step nearest a window point.
fn follow_pointer(ui: &mut Ui, world: &mut World, entity: Entity, point: Vec2, is_moving: bool) {
    let (Some(id), Some(slider)) = (ui.tree.find(entity), world.component::<UISlider>(entity))
    else {
        return;
    };

    let Track { low, high, .. } = track_of(world, &ui.tree[id]);
    let local = ui.hit_tester(world).to_local(id, point);
    let share = (local - low).dot(high - low) / low.distance_squared(high);

    let has_changed =
        share.is_finite() && set_step(world, entity, share * f32::from(slider.steps - 1));
    ui.pointer.note_slide(has_changed, is_moving);
}

/// Sets the slider to the nearest valid step, and returns whether the value changed.
fn set_step(world: &mut World, entity: Entity, step: f32) -> bool {
    let last = world
        .component::<UISlider>(entity)
        .map_or(0, |slider| slider.steps - 1);
    let step = step.round().clamp(0.0, f32::from(last)).abs();

    change(world, entity, Property::Value, Value::Number(step))
}
