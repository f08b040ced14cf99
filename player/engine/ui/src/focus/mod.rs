//! Which node has focus, and moving focus when that node can no longer have it.

mod modal;
mod navigate;
mod spatial;

use marquee_input::Button;
use marquee_world::{Arguments, Entity, Event, Rect, Signal, World};
use modal::Modal;

use crate::Ui;

#[derive(Default)]
pub(crate) struct Focus {
    pub current: Option<Entity>,
    /// The UI gets its navigation inputs first, even if the game binds them too.
    pub is_engaged: bool,
    /// The last press came from the pointer, so the focus ring is hidden.
    pub is_for_pointer: bool,
    /// Focus was moved here by Tab or a direction, so the node is treated as part of a menu.
    pub is_navigated: bool,
    /// The submit input that is holding the focused node down.
    pub held_by: Option<Button>,
    /// Where focus is, or where it last was: the point from which navigation continues.
    left_at: Option<Place>,
    /// The open modals, topmost last.
    modals: Vec<Modal>,
}

#[derive(Clone, Copy)]
struct Place {
    entity: Entity,
    /// The node's rectangle, in window coordinates.
    rect: Rect,
}

impl Focus {
    /// Returns the navigation inputs to the game and hides the focus ring. Called on every pointer press.
    pub(crate) fn disengage(&mut self) {
        (self.is_engaged, self.is_for_pointer, self.is_navigated) = (false, true, false);
        self.modals
            .iter_mut()
            .for_each(|modal| modal.before.1 = false);
    }

    pub(crate) fn ringed(&self) -> Option<Entity> {
        self.current
            .filter(|_| self.is_engaged && !self.is_for_pointer)
    }
}

impl Ui {
    /// The focused node, after applying pending writes. Queues the signals of any focus change they
    /// cause.
    pub fn focused(&mut self, world: &mut World) -> Option<Entity> {
        self.hit(world);
        self.focus.current
    }

    /// Sets or clears focus for a script. Returns false, and changes nothing, if the node cannot have
    /// focus.
    pub fn request_focus(&mut self, world: &mut World, entity: Option<Entity>) -> bool {
        self.hit(world);
        let is_allowed = entity.is_none_or(|entity| self.can_focus(world, entity));

        if is_allowed {
            self.engage_focus(world, entity);
            self.sync_style_states(world);
        }
        is_allowed
    }

    pub(crate) fn can_focus(&self, world: &World, entity: Entity) -> bool {
        let is_in_scope = self
            .tree
            .find(entity)
            .is_some_and(|id| self.hit_tester(world).is_in_scope(id));
        is_in_scope && world.is_focusable(entity) && !world.is_disabled(entity)
    }

    /// Focuses a node for navigation, a modal or a script, and scrolls it into view. None clears focus
    /// and returns the navigation inputs to the game.
    pub(crate) fn engage_focus(&mut self, world: &mut World, entity: Option<Entity>) {
        if let Some(id) = entity.and_then(|entity| self.tree.find(entity)) {
            self.tree.scroll_into_view(world, id);
        }

        self.set_focus(world, entity, false);
        (self.focus.is_engaged, self.focus.is_navigated) = (entity.is_some(), false);
        self.focus.left_at = self.focus_place(world);
    }

    /// Updates focus for a pointer press on `target`, or on nothing.
    pub(crate) fn focus_by_pointer(&mut self, world: &mut World, target: Option<Entity>) {
        // A button that takes no focus leaves it alone, as a toolbar beside a text box should.
        if target.is_none_or(|target| self.can_focus(world, target)) {
            self.set_focus(world, target, false);
            self.focus.left_at = self.focus_place(world);
        }
    }

    /// Changes focus and queues the signals. Leaves `left_at` alone, so navigation continues from there.
    pub(crate) fn set_focus(&mut self, world: &mut World, new: Option<Entity>, is_submitted: bool) {
        if new == self.focus.current {
            return;
        }
        self.cancel_submit(world);
        self.close_list(world);

        let old = std::mem::replace(&mut self.focus.current, new);
        self.follow_text_box(world);
        self.share_caret(world);
        self.revision += 1;

        if let Some(old) = old {
            self.link.take_if(|(owner, _)| *owner == old);
            Self::withdraw_caret(world, old);
            world.emit(old, Signal::FocusLost, Arguments::Bool(is_submitted));
        }
        if let Some(new) = new {
            world.emit(new, Signal::FocusGained, Arguments::None);
        }
        world.broadcast(Event::FocusChanged(new, old));
    }

    /// Ends a submit press without an activation.
    pub(crate) fn cancel_submit(&mut self, world: &mut World) {
        if let (Some(_), Some(entity)) = (self.focus.held_by.take(), self.focus.current) {
            world.emit(entity, Signal::Released, Arguments::None);
        }
    }

    /// Updates focus after changes to the tree.
    pub(crate) fn follow_focus(&mut self, world: &mut World) {
        self.follow_modals(world);

        if let Some(current) = self
            .focus
            .current
            .filter(|&current| !self.can_focus(world, current))
        {
            let is_gone = self.tree.find(current).is_none() || !world.is_disabled(current);
            let place = self
                .focus
                .left_at
                .filter(|_| self.focus.is_engaged || self.modal().is_some());

            match place {
                Some(place) if !is_gone => {
                    self.set_focus(world, None, false);
                    self.focus.left_at = Some(place);
                }
                Some(place) => {
                    self.engage_focus(world, self.nearest_focusable(world, current, place.rect));
                    if let Some(modal) = self.focus.modals.last_mut() {
                        modal.is_empty = self.focus.current.is_none();
                    }
                }
                None => self.set_focus(world, None, false),
            }
        }

        // A player who can no longer see a panel is no longer using it.
        let focused = self
            .focus
            .current
            .and_then(|current| self.tree.find(current));
        if self.focus.is_navigated
            && self.modal().is_none()
            && focused.is_some_and(|id| !self.hit_tester(world).is_in_sight(id))
        {
            self.engage_focus(world, None);
        }

        let left_at = self
            .focus
            .left_at
            .filter(|place| self.tree.find(place.entity).is_some());
        self.focus.left_at = self.focus_place(world).or(left_at);
        self.follow_dropdowns(world);
        self.follow_text_box(world);
        self.share_caret(world);
    }

    fn focus_place(&self, world: &World) -> Option<Place> {
        let entity = self.focus.current?;
        let rect = self.hit_tester(world).window_rect(self.tree.find(entity)?);
        Some(Place { entity, rect })
    }
}
