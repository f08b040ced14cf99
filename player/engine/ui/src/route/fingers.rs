//! The fingers beside the one that acts as the pointer. Each can hold a node, and none scrolls.

use glam::Vec2;
use marquee_input::{Button, InputState, Touch};
use marquee_world::{Entity, World};

use crate::Ui;
use crate::pointer::Pointer;

impl Ui {
    /// The node that a finger holds, or with None that the pointer does.
    pub fn held_by(&self, finger: Option<u64>) -> Option<Entity> {
        match finger {
            Some(id) => self
                .fingers
                .iter()
                .find(|(other, _)| *other == id)?
                .1
                .captured(),
            None => self.pointer.captured(),
        }
    }

    pub(crate) fn is_held_by_a_finger(&self, entity: Entity) -> bool {
        self.fingers
            .iter()
            .any(|(_, finger)| finger.captured() == Some(entity))
    }

    /// Lets the finger that was the pointer keep what it holds.
    pub(super) fn set_pointer_aside(&mut self, id: u64) {
        if self.pointer.captured().is_some() {
            self.fingers.push((id, std::mem::take(&mut self.pointer)));
        }
        self.gesture = None;
    }

    pub(super) fn follow_finger(
        &mut self,
        world: &mut World,
        input: &InputState,
        id: u64,
        phase: Touch,
        point: Vec2,
    ) {
        let index = self.fingers.iter().position(|(other, _)| *other == id);
        let finger = match index {
            Some(index) => self.fingers.remove(index).1,
            None if phase == Touch::Began && self.list.is_none() => Pointer::default(),
            None => return,
        };

        // The finger stands in for the pointer, which is all that controls know, and the pointer for it.
        let (pointer, gesture) = (
            std::mem::replace(&mut self.pointer, finger),
            self.gesture.take(),
        );
        self.fingers.push((0, pointer));

        self.pointer.position = Some(point);
        self.follow_pointer(world);
        match phase {
            Touch::Began => self.hold_hovered(world, input, point),
            Touch::Moved => self.move_pointer(world, point),
            Touch::Ended => self.release_pointer(world, Button::MOUSE_LEFT),
            Touch::Cancelled => self.pointer.cancel(world),
        }

        let pointer = self
            .fingers
            .pop()
            .map(|(_, pointer)| pointer)
            .unwrap_or_default();
        let mut finger = std::mem::replace(&mut self.pointer, pointer);
        self.gesture = gesture;

        match finger.captured() {
            Some(_) => self.fingers.push((id, finger)),
            None => finger.hover(world, None),
        }
    }

    /// Ends, with no click, the press of each finger whose node `must_go`.
    pub(crate) fn cancel_fingers(
        &mut self,
        world: &mut World,
        must_go: impl Fn(&Self, &World, Entity) -> bool,
    ) {
        for index in (0..self.fingers.len()).rev() {
            let (id, finger) = &self.fingers[index];

            if *id != 0
                && finger
                    .captured()
                    .is_none_or(|held| must_go(self, world, held))
            {
                let (_, mut finger) = self.fingers.remove(index);
                finger.cancel(world);
                finger.hover(world, None);
            }
        }
    }
}
