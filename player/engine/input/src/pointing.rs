//! Where the pointer is, how far it has moved, and whether the game holds it.

use glam::Vec2;

use crate::fingers::Fingers;
use crate::{Consumer, Finger, InputEvent, Touch};

#[derive(Default)]
pub struct Pointing {
    /// Whether the game has asked for the pointer to be locked.
    pub wants_lock: bool,
    /// Whether a finger is scrolling something, or may be about to.
    pub is_scrolling: bool,
    pub(crate) position: Vec2,
    /// Whether the mouse is at `position`, so that its next move is measured from there.
    is_mouse_placed: bool,
    pub(crate) delta: Vec2,
    /// Whether the pointer is a finger.
    pub(crate) is_touching: bool,
    pub(crate) fingers: Fingers,
}

impl Pointing {
    /// This frame's movement, in the window's layout pixels.
    pub fn delta(&self) -> Vec2 {
        self.delta
    }

    pub fn fingers(&self) -> &[Finger] {
        &self.fingers.0
    }

    pub(crate) fn begin_frame(&mut self) {
        self.delta = Vec2::ZERO;
        self.fingers
            .0
            .iter_mut()
            .for_each(|finger| finger.delta = Vec2::ZERO);
    }

    pub(crate) fn move_mouse(&mut self, position: Vec2) {
        if std::mem::replace(&mut self.is_mouse_placed, true) {
            self.delta += position - self.position;
        }
        (self.position, self.is_touching) = (position, false);
    }

    pub(crate) fn lose_mouse(&mut self) {
        self.is_mouse_placed = false;
    }

    pub(crate) fn touch(
        &mut self,
        source: u64,
        phase: Touch,
        position: Vec2,
        held_by: Option<Consumer>,
    ) -> Vec<InputEvent> {
        if let Some(leader) = self
            .fingers
            .leader()
            .filter(|leader| leader.source == source)
        {
            self.delta += position - leader.position;
        }

        let events = self.fingers.follow(source, phase, position, held_by);
        if events.contains(&InputEvent::PointerMoved(position)) {
            self.position = position;
        }
        (self.is_mouse_placed, self.is_touching) = (false, true);
        events
    }
}
