//! Hover, press, capture and drag, and the signals that they fire.

use glam::Vec2;
use marquee_world::{Arguments, Entity, Seconds, Signal, World};

const DRAG_THRESHOLD: f32 = 4.0;
const DOUBLE_CLICK: Seconds = Seconds(0.4);

#[derive(Default)]
pub(crate) struct Pointer {
    /// In layout pixels; none while it is outside the window.
    pub position: Option<Vec2>,
    pub hovered: Option<Entity>,
    capture: Option<Capture>,
    /// What the secondary button went down on.
    secondary: Option<Entity>,
    last_activation: Option<(Entity, Seconds)>,
    pub activated_this_frame: Vec<Entity>,
}

struct Capture {
    entity: Entity,
    /// Where the press was or, once dragging, the end of the last delta.
    reported: Vec2,
    is_dragging: bool,
}

impl Pointer {
    pub(crate) fn captured(&self) -> Option<Entity> {
        self.capture.as_ref().map(|capture| capture.entity)
    }

    /// `target` is what the pointer is over. While one node is held, no other is hovered.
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

    /// Returns whether a node took the press.
    pub(crate) fn press(&mut self, world: &mut World) -> bool {
        let (Some(entity), Some(position)) = (self.hovered, self.position) else {
            return false;
        };

        self.capture = Some(Capture {
            entity,
            reported: position,
            is_dragging: false,
        });
        world.emit(entity, Signal::Pressed, Arguments::None);
        true
    }

    /// `zoom` is how many layout pixels make one of the held node's units.
    pub(crate) fn drag(&mut self, world: &mut World, zoom: f32) {
        let (Some(capture), Some(position)) = (&mut self.capture, self.position) else {
            return;
        };
        let (entity, delta) = (capture.entity, position - capture.reported);

        if !capture.is_dragging {
            let signals = [Signal::DragStarted, Signal::DragMoved, Signal::DragEnded];
            let is_draggable = signals
                .iter()
                .any(|&signal| world.is_listening(entity, signal));

            if !is_draggable || delta.length() < DRAG_THRESHOLD {
                return;
            }
            capture.is_dragging = true;
            world.emit(entity, Signal::DragStarted, Arguments::None);
        }

        if delta != Vec2::ZERO {
            capture.reported = position;
            world.emit(entity, Signal::DragMoved, Arguments::Delta(delta / zoom));
        }
    }

    pub(crate) fn release(&mut self, world: &mut World, now: Seconds) {
        let Some(Capture {
            entity,
            is_dragging,
            ..
        }) = self.capture.take()
        else {
            return;
        };

        world.emit(entity, Signal::Released, Arguments::None);
        if is_dragging {
            world.emit(entity, Signal::DragEnded, Arguments::Bool(false));
        } else if self.hovered == Some(entity) {
            self.activate(world, entity, now);
        }
    }

    /// Ends the press without a click.
    pub(crate) fn cancel(&mut self, world: &mut World) {
        let Some(capture) = self.capture.take() else {
            return;
        };

        world.emit(capture.entity, Signal::Released, Arguments::None);
        if capture.is_dragging {
            world.emit(capture.entity, Signal::DragEnded, Arguments::Bool(true));
        }
    }

    /// Returns whether a node took the press.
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

    fn activate(&mut self, world: &mut World, entity: Entity, now: Seconds) {
        world.emit(entity, Signal::Activated, Arguments::None);
        self.activated_this_frame.push(entity);

        // A third click starts the next pair.
        match self.last_activation.take() {
            Some((last, then)) if last == entity && now.0 - then.0 <= DOUBLE_CLICK.0 + 1e-6 => {
                world.emit(entity, Signal::DoubleClicked, Arguments::None);
            }
            _ => self.last_activation = Some((entity, now)),
        }
    }
}
