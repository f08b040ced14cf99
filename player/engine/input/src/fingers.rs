//! The fingers on a screen. One of them at a time leads: it acts as the pointer and its left button.

use glam::Vec2;

use crate::{Button, Consumer, InputEvent, Touch};

/// More than any screen reports.
const MOST: usize = 32;

#[derive(Clone, Copy, Debug)]
pub struct Finger {
    /// The lowest number, from 1, that no other finger had when it came down.
    pub id: u64,
    /// The number that its events have.
    pub source: u64,
    pub position: Vec2,
    /// Its movement on this frame.
    pub delta: Vec2,
    pub is_leading: bool,
}

#[derive(Default)]
pub(crate) struct Fingers(pub Vec<Finger>);

impl Fingers {
    /// Returns the events to route, in which a finger goes by its ID. `held_by` consumed the left button's press.
    pub(crate) fn follow(
        &mut self,
        source: u64,
        phase: Touch,
        position: Vec2,
        held_by: Option<Consumer>,
    ) -> Vec<InputEvent> {
        use InputEvent::*;

        let Some(index) = self.0.iter().position(|finger| finger.source == source) else {
            return match phase {
                Touch::Began if self.0.len() < MOST => self.add(source, position, held_by),
                _ => Vec::new(),
            };
        };

        let finger = &mut self.0[index];
        finger.delta += position - std::mem::replace(&mut finger.position, position);
        let Finger { id, is_leading, .. } = match phase {
            Touch::Began | Touch::Moved => *finger,
            Touch::Ended | Touch::Cancelled => self.0.remove(index),
        };

        match (phase, is_leading) {
            (Touch::Began | Touch::Moved, true) => vec![PointerMoved(position)],
            (Touch::Ended, true) => {
                vec![PointerMoved(position), Up(Button::MOUSE_LEFT), PointerLeft]
            }
            (Touch::Cancelled, true) => vec![PointerLeft, Up(Button::MOUSE_LEFT)],
            (Touch::Began, false) => vec![Touched(id, Touch::Moved, position)],
            (phase, false) => vec![Touched(id, phase, position)],
        }
    }

    pub(crate) fn leader(&self) -> Option<&Finger> {
        self.0.iter().find(|finger| finger.is_leading)
    }

    /// A leader that holds a node gives up the lead, so that a thumb on a stick leaves the game its pointer.
    fn add(&mut self, source: u64, position: Vec2, held_by: Option<Consumer>) -> Vec<InputEvent> {
        use InputEvent::*;

        let id = (1..)
            .find(|&id| self.0.iter().all(|finger| finger.id != id))
            .unwrap_or_default();
        let press = [PointerMoved(position), Down(Button::MOUSE_LEFT)];

        let (events, is_leading) =
            match (self.0.iter_mut().find(|finger| finger.is_leading), held_by) {
                (Some(leader), Some(Consumer::Ui)) => {
                    leader.is_leading = false;
                    (
                        [&[LeadLost(leader.id), Up(Button::MOUSE_LEFT)], &press[..]].concat(),
                        true,
                    )
                }
                (None, None) => (press.to_vec(), true),
                _ => (vec![Touched(id, Touch::Began, position)], false),
            };

        self.0.push(Finger {
            id,
            source,
            position,
            delta: Vec2::ZERO,
            is_leading,
        });
        events
    }
}
