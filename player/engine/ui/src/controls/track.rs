//! What toggles and sliders share: a track with a thumb on it, and stepping along it.

use glam::{Vec2, Vec3};
use marquee_draw::Quad;
use marquee_input::{Device, Direction};
use marquee_world::components::{UICorner, UICorners, UISlider, UITrackColors};
use marquee_world::{Entity, Rect, TrackAxis, World};

use crate::Ui;
use crate::batch::{Painter, View};
use crate::tree::NodeId;

/// The line that a thumb's or knob's centre runs along, in its node's coordinates.
pub(super) struct Track {
    pub low: Vec2,
    pub high: Vec2,
    /// Half of the thumb's side.
    pub radius: f32,
}

impl Track {
    pub(super) fn new(rect: Rect, axis: usize, thumb: f32, is_mirrored: bool) -> Self {
        let radius = thumb.min(rect.size()[axis]) / 2.0;
        let forwards = if is_mirrored { Vec2::NEG_X } else { Vec2::X };
        let reach = [forwards, Vec2::NEG_Y][axis] * (rect.size()[axis] / 2.0 - radius);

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

/// The radius of a track's and a knob's corners. The built-in styles' 12, or more, is fully round at any size.
pub(super) fn corner_radius(world: &World, entity: Entity) -> f32 {
    let each = world
        .component::<UICorners>(entity)
        .and_then(|each| each.radii);
    let largest = each.map(|radii| radii.min.max(radii.max).max_element().max(0.0));
    let radius = largest.or(world
        .component::<UICorner>(entity)
        .map(|corner| corner.radius));
    radius.filter(|&radius| radius < 12.0).unwrap_or(f32::MAX)
}

pub(super) fn knob(
    view: &View,
    centre: Vec2,
    half_side: f32,
    corner_radius: f32,
    color: Vec3,
) -> Quad {
    let disc = view.disc(centre, half_side, color);
    Quad {
        radius: disc.radius.min(corner_radius * view.scale),
        ..disc
    }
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
        let is_turned = direction.axis() == 0 && world.is_mirrored(entity);
        ui.step_control(
            world,
            entity,
            matches!(direction, Direction::Right | Direction::Up) != is_turned,
        );
    }
    steps
}
