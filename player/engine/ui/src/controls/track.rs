//! Toggles and sliders: where their parts are, and stepping them.

use glam::Vec2;
use marquee_world::components::{UISlider, UITextSource, UITextStyle};
use marquee_world::{Control, Entity, Property, Rect, TrackAxis, Value, World};

use super::change;
use crate::Ui;
use crate::tree::Node;

const LARGEST_THUMB: f32 = 32.0;

/// 0 is x, and 1 is y.
pub(crate) fn track_axis(world: &World, entity: Entity) -> usize {
    usize::from(
        world
            .component::<UISlider>(entity)
            .is_some_and(|component| component.axis == TrackAxis::Vertical),
    )
}

/// The line that a thumb's or knob's centre runs along, in its node's coordinates.
pub(crate) struct Track {
    pub low: Vec2,
    pub high: Vec2,
    /// Of the largest thumb that fits.
    pub radius: f32,
}

impl Track {
    pub(crate) fn new(rect: Rect, axis: usize, largest_thumb: f32) -> Self {
        let radius = rect.size().min_element().min(largest_thumb) / 2.0;
        let reach = [Vec2::X, Vec2::NEG_Y][axis] * (rect.size()[axis] / 2.0 - radius);

        Self {
            low: rect.centre() - reach,
            high: rect.centre() + reach,
            radius,
        }
    }

    pub(crate) fn of_slider(world: &World, node: &Node) -> Self {
        Self::new(
            node.content_box(),
            track_axis(world, node.entity),
            LARGEST_THUMB,
        )
    }
}

/// The size of a labelled toggle's switch or box, and the gap after it. They go by the text's size.
fn beside_label(world: &World, entity: Entity) -> Option<(Vec2, f32)> {
    let aspect = match world.control(entity)? {
        Control::Toggle => 11.0 / 6.0,
        Control::Checkbox => 1.0,
        _ => return None,
    };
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

/// The room that a toggle takes from the left of its label's content box.
pub(crate) fn label_inset(world: &World, entity: Entity) -> f32 {
    beside_label(world, entity).map_or(0.0, |(size, gap)| size.x + gap)
}

/// Where a toggle's switch or box is, in its node's coordinates.
pub(crate) fn switch_rect(world: &World, node: &Node) -> Rect {
    let content = node.content_box();

    let (size, left) = match beside_label(world, node.entity) {
        Some((size, gap)) => (size, content.min.x - gap - size.x),
        None if node.components.control() == Some(Control::Checkbox) => {
            (Vec2::splat(content.size().min_element()), content.min.x)
        }
        None => return content,
    };
    Rect::at(Vec2::new(left, content.centre().y - size.y / 2.0), size)
}

impl Ui {
    /// One step forwards or back, from a key, a pad or a screen reader.
    pub(crate) fn step_control(&mut self, world: &mut World, entity: Entity, forwards: bool) {
        let has_changed = match (world.control(entity), world.component::<UISlider>(entity)) {
            (Some(Control::Slider), Some(component)) => {
                let step = f32::from(component.step()) + if forwards { 1.0 } else { -1.0 };
                self.set_step(world, entity, step)
            }
            (Some(Control::Toggle), _) => {
                change(world, entity, Property::On, Value::Bool(forwards))
            }
            _ => false,
        };

        if has_changed {
            self.announce_activation(world, entity);
        }
    }

    /// Puts a slider's thumb at the step nearest a window point. Returns whether it moved.
    pub(crate) fn slide(&mut self, world: &mut World, entity: Entity, point: Vec2) -> bool {
        let (Some(id), Some(component)) =
            (self.tree.find(entity), world.component::<UISlider>(entity))
        else {
            return false;
        };

        let Track { low, high, .. } = Track::of_slider(world, &self.tree[id]);
        let share = (self.hit_tester(world).to_local(id, point) - low).dot(high - low)
            / low.distance_squared(high);
        share.is_finite() && self.set_step(world, entity, share * f32::from(component.steps - 1))
    }

    /// Returns whether that was another step.
    pub(crate) fn set_step(&mut self, world: &mut World, entity: Entity, step: f32) -> bool {
        let last = world
            .component::<UISlider>(entity)
            .map_or(0, |component| component.steps - 1);
        change(
            world,
            entity,
            Property::Value,
            Value::Number(step.round().clamp(0.0, f32::from(last)).abs()),
        )
    }
}
