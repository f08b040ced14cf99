//! The mouse, and a finger.

use std::sync::Arc;

use glam::Vec2;
use marquee_input::{Button, Consumer, InputState};
use marquee_world::components::UICursor;
use marquee_world::{Component, Entity, World};

use crate::Ui;
use crate::controls::{self, Control};

impl Ui {
    /// Updates hover and capture after the pointer or the nodes have moved.
    pub(crate) fn follow_pointer(&mut self, world: &mut World) {
        if self
            .pointer
            .captured()
            .is_some_and(|held| !self.takes_input(world, held))
        {
            self.pointer.cancel(world);
        }

        self.cancel_fingers(world, |ui, world, held| !ui.takes_input(world, held));

        let list_box = self.list_box(world);
        let point = self
            .pointer
            .position
            .filter(|&point| !list_box.is_some_and(|list_box| list_box.contains(point)));
        let point = point.filter(|_| {
            !self
                .gesture
                .as_ref()
                .is_some_and(super::Gesture::has_the_pointer)
        });

        for index in 0..point.map_or(0, |_| self.tree.roots.len()) {
            self.tree
                .paint_bounds(world, &mut self.texts, self.tree.roots[index]);
        }

        let target = point.and_then(|point| self.hit_tester(world).target(point));
        let target = target.map(|id| self.tree[id].entity);

        self.pointer.is_over_held_node =
            target.is_some_and(|target| self.is_held_by_a_finger(target));
        self.pointer
            .hover(world, target.filter(|_| !self.pointer.is_over_held_node));
    }

    /// The `Cursor` of the node that the pointer holds, or else is over.
    pub fn cursor<'a>(&self, world: &'a World) -> Option<&'a Arc<str>> {
        world.holders(Component::UICursor).next()?;

        let tester = self.hit_tester(world);
        let holder = match self.pointer.captured() {
            Some(held) => tester.cursor_holder(self.tree.find(held)?),
            None => tester.cursor_holder_at(self.pointer.position.filter(|_| self.list.is_none())?),
        };
        Some(
            &world
                .component::<UICursor>(self.tree[holder?].entity)?
                .cursor,
        )
    }

    pub(super) fn place_pointer(&mut self, position: Option<Vec2>) {
        self.pointer.position = position;
        self.tree.needs_hit = true;
    }

    pub(super) fn move_pointer(&mut self, world: &mut World, point: Vec2) {
        if self.continue_gesture(world, point) {
            return;
        }
        self.point_at_option(world, point);

        let Some((entity, id)) = self
            .pointer
            .captured()
            .and_then(|held| Some((held, self.tree.find(held)?)))
        else {
            return;
        };
        let ends = self
            .pointer
            .travel()
            .map(|ends| ends.map(|end| self.hit_tester(world).window_to_root(id, end)));
        if let Some([Some(from), Some(to)]) = ends {
            self.pointer.drag(world, to - from);
        }

        if let Some(control) = controls::of_entity(world, entity) {
            control.drag(self, world, entity, point);
        }
    }

    pub(super) fn press_pointer(
        &mut self,
        world: &mut World,
        input: &InputState,
        button: Button,
    ) -> Consumer {
        let is_covered = self.list.is_some() || self.modal().is_some();

        let is_taken = match (button, self.pointer.position) {
            (Button::MOUSE_LEFT, Some(point)) => self.press_primary(world, input, point),
            (Button::MOUSE_RIGHT, _) => self.pointer.press_secondary(),
            _ => false,
        };
        self.focus.disengage();

        if is_taken || is_covered {
            Consumer::Ui
        } else {
            Consumer::Game
        }
    }

    pub(super) fn release_pointer(&mut self, world: &mut World, button: Button) {
        if button == Button::MOUSE_RIGHT {
            self.pointer.release_secondary(world);
        }
        if button != Button::MOUSE_LEFT {
            return;
        }

        self.end_gesture();
        self.release_in_list(world, button);
        self.tree.needs_hit = true;

        if let (Some(point), Some((control, entity))) =
            (self.pointer.position, self.held_control(world))
        {
            control.release(self, world, entity, point);
        }

        match self.pointer.release(world) {
            Some(release) if release.is_click => self.activate(world, release.entity),
            Some(release) if release.has_changed => self.announce_activation(world, release.entity),
            _ => {}
        }
    }

    /// Handles a left click's or a finger's press, and returns whether the UI took it.
    fn press_primary(&mut self, world: &mut World, input: &InputState, point: Vec2) -> bool {
        let target = self.pointer.hovered;
        let is_on_list = self
            .list_box(world)
            .is_some_and(|list_box| list_box.contains(point));

        // A press beside an open list only closes it.
        if self
            .list
            .as_ref()
            .is_some_and(|list| !is_on_list && target != Some(list.entity))
        {
            self.close_list(world);
            return true;
        }
        if self.pointer.is_over_held_node || self.begin_gesture(world, point, input.is_touching()) {
            return true;
        }
        if let Some(list) = self.list.as_mut().filter(|_| is_on_list) {
            list.held_by = Some(Button::MOUSE_LEFT);
            return true;
        }

        self.cancel_submit(world);
        if target.is_some() || self.modal().is_none() || self.edit.is_some() {
            self.focus_by_pointer(world, target);
        }
        self.hold_hovered(world, input, point);
        target.is_some()
    }

    pub(super) fn hold_hovered(&mut self, world: &mut World, input: &InputState, point: Vec2) {
        self.pointer.press(world);

        if let Some((control, entity)) = self.held_control(world) {
            control.press(self, world, entity, point, input);
        }
    }

    /// The control that the pointer is holding.
    pub(super) fn held_control(&self, world: &World) -> Option<(&'static dyn Control, Entity)> {
        let entity = self.pointer.captured()?;
        Some((controls::of_entity(world, entity)?, entity))
    }
}
