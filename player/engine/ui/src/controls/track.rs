//! What toggles and sliders share: a track with a thumb on it, and stepping along it.

use glam::Vec2;
use marquee_input::{Device, Direction};
use marquee_world::components::{UISlider, UITrackColors};
use marquee_world::{Entity, Rect, TrackAxis, World};

use crate::Ui;
use crate::batch::Painter;
use crate::tree::NodeId;

/// The line that a thumb's or knob's centre runs along, in its node's coordinates.
pub(super) struct Track {
    pub low: Vec2,
    pub high: Vec2,
    /// The radius of the largest thumb that fits.
    pub radius: f32,
}

impl Track {
    pub(super) fn new(rect: Rect, axis: usize, largest_thumb: f32) -> Self {
        let radius = rect.size().min_element().min(largest_thumb) / 2.0;
        let reach = [Vec2::X, Vec2::NEG_Y][axis] * (rect.size()[axis] / 2.0 - radius);

        Self {
            low: rect.centre() - reach,
            high: rect.centre() + reach,
            radius,
        }
    }
}

/// The axis that a node's track runs along: 0 is x, and 1 is y.
pub(super) fn axis(world: &World, entity: Entity) -> usize {
    let slider = world.component::<UISlider>(entity);
    usize::from(slider.is_some_and(|slider| slider.axis == TrackAxis::Vertical))
}

pub(super) fn colors(painter: &Painter, id: NodeId) -> UITrackColors {
    let entity = painter.sources.tree[id].entity;
    painter
        .sources
        .world
        .component(entity)
        .cloned()
        .unwrap_or_default()
}

/// Every arrow key steps the control. A pad has no Tab, so it steps only along the track.
pub(super) fn steer(
    ui: &mut Ui,
    world: &mut World,
    entity: Entity,
    direction: Direction,
    device: Device,
) -> bool {
    let steps = device == Device::Keyboard || direction.axis() == axis(world, entity);

    if steps {
        ui.focus.is_engaged = true;
        ui.step_control(
            world,
            entity,
            matches!(direction, Direction::Right | Direction::Up),
        );
    }
    steps
}
