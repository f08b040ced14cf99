//! Hover, capture and drag, and the signals that they fire.

use glam::Vec2;
use marquee_world::{Arguments, Entity, Signal, World};

const DRAG_THRESHOLD: f32 = 4.0;

#[derive(Default)]
pub(crate) struct Pointer {
    /// The position in layout pixels. None while the pointer is outside the window.
    pub position: Option<Vec2>,
    pub hovered: Option<Entity>,
    /// Whether it is over a node that another finger holds, which it can neither hover nor press.
    pub is_over_held_node: bool,
    capture: Option<Capture>,
    /// What the secondary button went down on.
    secondary: Option<Entity>,
}

struct Capture {
    entity: Entity,
    /// Where the press was or, once dragging, the end of the last delta.
    reported: Vec2,
    is_dragging: bool,
    /// It has moved as far as starts a drag, whether or not the node listens for one.
    has_pulled: bool,
    /// For a slider: its thumb is being moved, and its value has changed.
    is_sliding: bool,
    has_changed: bool,
}

pub(crate) struct Release {
    pub entity: Entity,
    pub is_click: bool,
    pub has_changed: bool,
}

pub(crate) fn is_draggable(world: &World, entity: Entity) -> bool {
    let signals = [Signal::DragStarted, Signal::DragMoved, Signal::DragEnded];
    signals
        .iter()
        .any(|&signal| world.is_listening(entity, signal))
}

impl Pointer {
    pub(crate) fn captured(&self) -> Option<Entity> {
        self.capture.as_ref().map(|capture| capture.entity)
    }

    pub(crate) fn is_pulling(&self, entity: Entity) -> bool {
        self.capture
            .as_ref()
            .is_some_and(|capture| capture.entity == entity && capture.has_pulled)
    }

    pub(crate) fn dragged(&self) -> Option<Entity> {
        self.capture
            .as_ref()
            .filter(|capture| capture.is_dragging || capture.is_sliding)
            .map(|capture| capture.entity)
    }

    /// Updates hover for `target`, the node under the pointer. While one node is held, no other is
    /// hovered.
    pub(crate) fn hover(&mut self, world: &mut World, target: Option<Entity>) {
        let target = target.filter(|&target| self.captured().is_none_or(|held| held == target));
        if target == self.hovered {
            return;
        }

        if let Some(old) = std::mem::replace(&mut self.hovered, target) {
            world.emit(old, Signal::Hovered, Arguments::Bool(false));
        }
        if let Some(new) = target {
            world.emit(new, Signal::Hovered, Arguments::Bool(true));
        }
    }

    /// Captures whatever is hovered.
    pub(crate) fn press(&mut self, world: &mut World) {
        if let (Some(entity), Some(position)) = (self.hovered, self.position) {
            self.capture = Some(Capture {
                entity,
                reported: position,
                is_dragging: false,
                has_pulled: false,
                is_sliding: false,
                has_changed: false,
            });
            world.emit(entity, Signal::Pressed, Arguments::None);
        }
    }

    /// The pointer position last reported to the held node, and the current one.
    pub(crate) fn travel(&self) -> Option<[Vec2; 2]> {
        Some([self.capture.as_ref()?.reported, self.position?])
    }

    /// Starts or continues a drag. `root_delta` is [`Self::travel`] as a delta in the units of the
    /// node's root.
    pub(crate) fn drag(&mut self, world: &mut World, root_delta: Vec2) {
        let (Some(capture), Some(position)) = (&mut self.capture, self.position) else {
            return;
        };
        let (entity, delta) = (capture.entity, position - capture.reported);

        capture.has_pulled |= delta.length() >= DRAG_THRESHOLD;
        if !capture.is_dragging {
            if !is_draggable(world, entity) || delta.length() < DRAG_THRESHOLD {
                return;
            }
            capture.is_dragging = true;
            world.emit(entity, Signal::DragStarted, Arguments::None);
        }

        if delta != Vec2::ZERO {
            capture.reported = position;
            world.emit(entity, Signal::DragMoved, Arguments::Delta(root_delta));
        }
    }

    pub(crate) fn note_slide(&mut self, has_changed: bool, is_moving: bool) {
        if let Some(capture) = &mut self.capture {
            capture.has_changed |= has_changed;
            capture.is_sliding |= is_moving;
        }
    }

    pub(crate) fn release(&mut self, world: &mut World) -> Option<Release> {
        let capture = self.end_capture(world, false)?;

        Some(Release {
            entity: capture.entity,
            is_click: !capture.is_dragging && self.hovered == Some(capture.entity),
            has_changed: capture.has_changed,
        })
    }

    /// Ends the press without a click.
    pub(crate) fn cancel(&mut self, world: &mut World) {
        self.end_capture(world, true);
    }

    /// Records a secondary button press, and returns whether it was on a node.
    pub(crate) fn press_secondary(&mut self) -> bool {
        self.secondary = self.hovered;
        self.secondary.is_some()
    }

    pub(crate) fn release_secondary(&mut self, world: &mut World) {
        if let Some(entity) = self
            .secondary
            .take()
            .filter(|&entity| self.hovered == Some(entity))
        {
            world.emit(entity, Signal::RightClicked, Arguments::None);
        }
    }

    fn end_capture(&mut self, world: &mut World, is_cancelled: bool) -> Option<Capture> {
        let capture = self.capture.take()?;

        world.emit(capture.entity, Signal::Released, Arguments::None);
        if capture.is_dragging {
            world.emit(
                capture.entity,
                Signal::DragEnded,
                Arguments::Bool(is_cancelled),
            );
        }
        Some(capture)
    }
}
