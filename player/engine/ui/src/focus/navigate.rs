//! Finding the node that focus goes to next.

use glam::Vec2;
use marquee_input::Direction;
use marquee_world::components::UIFocus;
use marquee_world::{Arguments, Component, Entity, Rect, Signal, World};

use super::spatial::{self, Candidate};
use crate::Ui;
use crate::tree::NodeId;

impl Ui {
    /// Moves focus in tree order, for Tab and Shift+Tab. Returns whether any node can have focus.
    pub(crate) fn move_focus_in_order(&mut self, world: &mut World, forwards: bool) -> bool {
        let origin = self
            .focus
            .current
            .or(self.focus.left_at.map(|place| place.entity));
        let mut nodes = self.nodes_in_scope();
        if !forwards && origin.is_some() {
            nodes.reverse();
        }

        let after = nodes
            .iter()
            .position(|&id| Some(self.tree[id].entity) == origin)
            .map_or(0, |index| index + 1);
        nodes.rotate_left(after);

        let next = self.focusable(world, nodes).next();
        self.navigate_to(world, next)
    }

    /// Moves focus in a direction, and returns whether any node has focus afterwards.
    pub(crate) fn move_focus(&mut self, world: &mut World, direction: Direction) -> bool {
        let Some(place) = self.focus_place(world).or(self.focus.left_at) else {
            return self.move_focus_in_order(world, true);
        };

        let candidates = self.candidates(world, place.entity);
        let scored = candidates.iter().filter_map(|&(entity, candidate)| {
            Some((entity, spatial::score(place.rect, direction, candidate)?))
        });
        let best = scored
            .min_by_key(|&(_, score)| score)
            .map(|(entity, _)| entity);
        let explicit =
            neighbour(world, place.entity, direction).filter(|&next| self.can_focus(world, next));
        let here = Some(place.entity).filter(|&here| self.can_focus(world, here));

        let next = explicit
            .or(best)
            .or(here)
            .or_else(|| self.nearest_focusable(world, place.entity, place.rect));

        if let Some(stuck) = next.filter(|_| next == self.focus.current) {
            let step = [Vec2::NEG_Y, Vec2::Y, Vec2::NEG_X, Vec2::X][direction as usize];
            world.emit(stuck, Signal::Nudged, Arguments::Delta(step));
        }
        self.navigate_to(world, next)
    }

    pub(super) fn first_focusable(&self, world: &World) -> Option<Entity> {
        self.focusable(world, self.nodes_in_scope()).next()
    }

    /// The focusable node nearest to `rect`, the last rectangle of `from`, which may no longer exist.
    pub(super) fn nearest_focusable(
        &self,
        world: &World,
        from: Entity,
        rect: Rect,
    ) -> Option<Entity> {
        let candidates = self.candidates(world, from).into_iter();
        candidates
            .min_by_key(|&(_, candidate)| spatial::nearness(rect, candidate))
            .map(|(entity, _)| entity)
    }

    /// The nodes of the top modal's subtree, or all nodes if there is no modal, in tree order.
    pub(crate) fn nodes_in_scope(&self) -> Vec<NodeId> {
        let mut pending: Vec<_> = self.tops_in_scope().into_iter().rev().collect();
        let mut nodes = Vec::new();

        while let Some(id) = pending.pop() {
            nodes.push(id);
            pending.extend(self.tree.child_list(id).children.iter().rev());
        }
        nodes
    }

    pub(crate) fn tops_in_scope(&self) -> Vec<NodeId> {
        self.scope()
            .map_or_else(|| self.tree.roots.clone(), |modal| vec![modal])
    }

    fn navigate_to(&mut self, world: &mut World, next: Option<Entity>) -> bool {
        if next.is_some() {
            let is_navigated = self.focus.is_navigated || next != self.focus.current;
            self.engage_focus(world, next);
            self.focus.is_navigated = is_navigated;
        }
        next.is_some()
    }

    fn focusable(&self, world: &World, nodes: Vec<NodeId>) -> impl Iterator<Item = Entity> {
        nodes.into_iter().filter_map(move |id| {
            let entity = self.tree[id].entity;
            let is_usable = world.is_focusable(entity) && !world.is_disabled(entity);
            (is_usable && self.hit_tester(world).is_in_sight(id)).then_some(entity)
        })
    }

    /// Every node but `from` that can have focus, in tree order.
    fn candidates(&self, world: &World, from: Entity) -> Vec<(Entity, Candidate)> {
        let hit_tester = self.hit_tester(world);
        let frames_of = |id| {
            self.tree.clipping_ancestors(id).filter(|&id| {
                self.tree[id]
                    .components
                    .contains(Component::UIScrollingFrame)
            })
        };
        let own_frames: Vec<_> = self
            .tree
            .find(from)
            .into_iter()
            .flat_map(frames_of)
            .collect();

        let describe = |entity| {
            let id = NodeId::of(entity);
            let mut candidate = Candidate {
                rect: hit_tester.window_rect(id),
                is_in_same_frame: frames_of(id).any(|frame| own_frames.first() == Some(&frame)),
                is_out_of_sight: false,
            };

            for frame in frames_of(id).take_while(|frame| !own_frames.contains(frame)) {
                let (window, rect) = (hit_tester.window_rect(frame), candidate.rect);
                candidate.rect.min = rect.min.max(window.min).min(window.max);
                candidate.rect.max = rect.max.max(window.min).min(window.max);
                candidate.is_out_of_sight |=
                    candidate.rect != rect && candidate.rect.size().min_element() <= 0.0;
            }
            (entity, candidate)
        };

        self.focusable(world, self.nodes_in_scope())
            .filter(|&entity| entity != from)
            .map(describe)
            .collect()
    }
}

fn neighbour(world: &World, entity: Entity, direction: Direction) -> Option<Entity> {
    let component = world.component::<UIFocus>(entity)?;
    world.follow(
        [
            component.next_up,
            component.next_down,
            component.next_left,
            component.next_right,
        ][direction as usize]?,
    )
}
