//! Every way to scroll: the wheel, a bar, a finger, the paging keys and the right stick.

use glam::Vec2;
use marquee_input::{Consumer, Direction, InputState, Stick};
use marquee_world::components::UIScrollingFrame;
use marquee_world::{Component, Entity, Invalidates, Seconds, World};

use crate::Ui;

use crate::controls::Control;
use crate::scroll::Scroll;

/// How far a finger moves before its press becomes a scroll.
const TOUCH_SLOP: f32 = 8.0;

/// The fraction of a fling's speed that is left after one second.
const FLING_DECAY: f32 = 0.05;

/// The speed below which a fling stops, in layout pixels a second.
const SLOWEST_FLING: f32 = 40.0;
const STICK_SPEED: f32 = 1000.0;
/// The fraction of a glide that is left after a tenth of a second.
const GLIDE_DECAY: f32 = 0.1;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Scrollable {
    Frame(Entity),
    /// The open dropdown's list.
    List,
    /// The text of the focused text box.
    Text,
}

pub(crate) enum Gesture {
    /// A scroll bar's thumb is held, at a distance of `grip` from the thumb's start.
    Bar {
        of: Scrollable,
        axis: usize,
        grip: f32,
    },
    /// A finger is down, and has not yet moved far enough to tell a press from a scroll.
    Touch {
        from: Vec2,
    },
    /// A finger is scrolling. `travel` is its movement this frame, and `velocity` is smoothed over recent
    /// frames.
    Pan {
        of: Scrollable,
        last: Vec2,
        travel: Vec2,
        velocity: Vec2,
    },
    Fling {
        of: Scrollable,
        velocity: Vec2,
    },
}

impl Gesture {
    pub(super) fn has_the_pointer(&self) -> bool {
        matches!(self, Self::Bar { .. } | Self::Pan { .. })
    }
}

impl Ui {
    /// Advances the scrolling that needs no event: a fling, and the right stick.
    pub fn keep_scrolling(&mut self, world: &mut World, input: &InputState, dt: Seconds) {
        let dt = dt.0 as f32;

        match &mut self.gesture {
            Some(Gesture::Pan {
                travel, velocity, ..
            }) if dt > 0.0 => {
                *velocity = velocity.lerp(std::mem::take(travel) / dt, (dt * 20.0).min(1.0));
            }
            Some(Gesture::Fling { of, velocity }) => {
                *velocity *= FLING_DECAY.powf(dt);
                let (of, velocity) = (*of, *velocity);
                if velocity.length() < SLOWEST_FLING || !self.scroll_by(world, of, velocity * dt) {
                    self.gesture = None;
                }
            }
            _ => {}
        }

        if let Some((frame, left)) = self.glide.take() {
            let still_left =
                Some(left * GLIDE_DECAY.powf(dt * 10.0)).filter(|left| left.length() >= 0.5);
            let has_moved = self.scroll_by(
                world,
                Scrollable::Frame(frame),
                left - still_left.unwrap_or_default(),
            );
            self.glide = still_left
                .filter(|_| has_moved || dt == 0.0)
                .map(|left| (frame, left));
        }

        let push = input.stick(Stick::Right) * Vec2::new(1.0, -1.0);
        if push != Vec2::ZERO {
            let is_wanted = Direction::ALL
                .iter()
                .any(|&way| input.is_wanted_by_game(Stick::Right.button(way)));
            if !is_wanted || self.modal().is_some() || self.list.is_some() {
                // Squaring the stick's deflection makes a gentle push slow enough to read while
                // scrolling.
                self.scroll_near_focus(world, |_| push * push.length() * STICK_SPEED * dt);
            }
        }
    }

    /// The wheel is the game's only where the pointer is over nothing that scrolls or takes input.
    pub(super) fn turn_wheel(&mut self, world: &mut World, delta: Vec2) -> Consumer {
        self.gesture
            .take_if(|gesture| matches!(gesture, Gesture::Fling { .. }));
        let Some(point) = self.pointer.position else {
            return Consumer::Ui;
        };

        let scrollables = self.scrollables_at(world, point);
        if scrollables.is_empty() && self.modal().is_none() && self.pointer.hovered.is_none() {
            return Consumer::Game;
        }

        for of in scrollables {
            // Most wheels are vertical only, so they also move a frame that scrolls only sideways.
            let is_sideways = self
                .scroll_of(world, of)
                .is_some_and(|scroll| scroll.limit().y == 0.0);
            let turned = if is_sideways && of != Scrollable::Text {
                Vec2::X * delta.element_sum()
            } else {
                delta
            };

            if self
                .glide_by(world, of, turned)
                .unwrap_or_else(|| self.scroll_by(world, of, turned))
            {
                self.point_at_option(world, point);
                break;
            }
        }
        Consumer::Ui
    }

    /// Adds to a smooth frame's glide, and returns whether there was room to. None for what is not smooth.
    fn glide_by(&mut self, world: &World, of: Scrollable, delta: Vec2) -> Option<bool> {
        let Scrollable::Frame(frame) = of else {
            return None;
        };
        world
            .component::<UIScrollingFrame>(frame)
            .filter(|frame| frame.is_smooth && delta.is_finite())?;

        let scroll = self.scroll_of(world, of)?;
        let glide = self.glide.filter(|&(other, _)| other == frame);
        let left = scroll.clamp(scroll.offset + glide.map_or(delta, |(_, left)| left + delta))
            - scroll.offset;
        if left != Vec2::ZERO || glide.is_some() {
            self.glide = Some((frame, left));
        }
        Some(left != Vec2::ZERO)
    }

    /// Scrolls for PageUp, PageDown, Home or End. Returns whether there was anything scrollable.
    pub(super) fn turn_page(&mut self, world: &mut World, key: &str) -> bool {
        self.scroll_near_focus(world, |scroll| {
            let along = if scroll.limit().y > 0.0 {
                Vec2::Y
            } else {
                Vec2::X
            };
            match key {
                "PageUp" => -along * scroll.window * 0.9,
                "PageDown" => along * scroll.window * 0.9,
                "Home" => -along * scroll.canvas,
                _ => along * scroll.canvas,
            }
        })
    }

    /// Starts a touch or scroll bar gesture, and returns whether it consumes the press.
    pub(super) fn begin_gesture(&mut self, world: &mut World, point: Vec2, is_touch: bool) -> bool {
        self.glide = None;
        let was_flung = matches!(self.gesture.take(), Some(Gesture::Fling { .. }));
        let scrollables = self.scrollables_at(world, point);

        // A finger that stops a fling presses nothing.
        if is_touch {
            self.gesture = (!scrollables.is_empty()).then_some(Gesture::Touch { from: point });
            return was_flung && self.gesture.is_some();
        }

        // An outer frame's bars are drawn over an inner one's.
        self.gesture = scrollables.into_iter().rev().find_map(|of| {
            if self.is_covered(world, of) {
                return None;
            }
            let (axis, grip) = self
                .scroll_of(world, of)?
                .grip(self.point_in(world, of, point)?)?;
            Some(Gesture::Bar { of, axis, grip })
        });
        self.continue_gesture(world, point)
    }

    /// Whether the pointer is on a node that takes input and is drawn over a frame, as a window's grip is.
    fn is_covered(&self, world: &World, of: Scrollable) -> bool {
        let (Scrollable::Frame(frame), Some(target)) = (of, self.pointer.hovered) else {
            return false;
        };
        let is_within =
            |inner, outer| inner == outer || world.ancestors(inner).any(|other| other == outer);

        !is_within(target, frame)
            && !is_within(frame, target)
            && self.is_drawn_over(world, target, frame)
    }

    fn is_drawn_over(&self, world: &World, upper: Entity, lower: Entity) -> bool {
        let height = |entity| {
            Some(crate::rebuild::height(
                &self.tree,
                world,
                self.tree.find(entity)?,
            ))
        };
        height(upper) > height(lower)
    }

    /// Updates the gesture for a pointer move, and returns whether it consumes the move.
    pub(super) fn continue_gesture(&mut self, world: &mut World, point: Vec2) -> bool {
        match self.gesture {
            Some(Gesture::Bar { of, axis, grip }) => {
                if let (Some(scroll), Some(local)) =
                    (self.scroll_of(world, of), self.point_in(world, of, point))
                {
                    self.scroll_by(
                        world,
                        of,
                        scroll.offset_for_thumb(axis, local[axis] - grip) - scroll.offset,
                    );
                }
                true
            }
            Some(Gesture::Touch { from }) if from.distance(point) < TOUCH_SLOP => true,
            Some(Gesture::Touch { from }) => {
                self.gesture = self.decide_touch(world, from, point);
                self.continue_gesture(world, point)
            }
            Some(Gesture::Pan {
                of,
                last,
                travel,
                velocity,
            }) => {
                let ends = self
                    .point_in(world, of, last)
                    .zip(self.point_in(world, of, point));
                let delta = ends.map_or(Vec2::ZERO, |(from, to)| from - to);

                self.scroll_by(world, of, delta);
                self.gesture = Some(Gesture::Pan {
                    of,
                    last: point,
                    travel: travel + delta,
                    velocity,
                });
                true
            }
            Some(Gesture::Fling { .. }) | None => false,
        }
    }

    pub(super) fn end_gesture(&mut self) {
        self.gesture = match self.gesture.take() {
            Some(Gesture::Pan { of, velocity, .. }) => Some(Gesture::Fling { of, velocity }),
            _ => None,
        };
    }

    /// Scrolls by `delta`, and returns whether there was room to.
    pub(crate) fn scroll_by(&mut self, world: &mut World, of: Scrollable, delta: Vec2) -> bool {
        let Some(scroll) = self.scroll_of(world, of).filter(|_| delta.is_finite()) else {
            return false;
        };
        let owed = self.unscrolled.take().filter(|&(other, _)| other == of);
        let delta = delta + owed.map_or(Vec2::ZERO, |(_, owed)| owed);
        let offset = scroll.clamp(scroll.offset + delta);

        // Far down a long list an f32 has no room for a fraction of a pixel, so that is kept for next time.
        let has_room = Vec2::select(
            delta.cmpgt(Vec2::ZERO),
            scroll.least + scroll.limit() - offset,
            offset - scroll.least,
        )
        .cmpgt(Vec2::ZERO);
        let unscrolled = Vec2::select(has_room, delta - (offset - scroll.offset), Vec2::ZERO);
        self.unscrolled = Some((of, unscrolled));

        match (of, &mut self.list, &mut self.edit) {
            _ if offset == scroll.offset => return unscrolled != Vec2::ZERO,
            (Scrollable::Frame(entity), ..) => crate::scroll::write_offset(world, entity, offset),
            (Scrollable::List, Some(list), _) => {
                (list.scrolled, self.tree.needs_batch) = (offset.y, true)
            }
            (Scrollable::Text, _, Some(edit)) => {
                edit.scrolled = offset;
                let entity = edit.entity;
                self.invalidate(world, entity, Invalidates::PAINT);
            }
            _ => {}
        }
        true
    }

    /// Turns a touch into a pan, unless the node that it holds can itself be dragged along that axis.
    fn decide_touch(&mut self, world: &mut World, from: Vec2, to: Vec2) -> Option<Gesture> {
        let axis = (to - from).abs().max_position();
        let is_dragged = |(control, held): (&dyn Control, Entity)| {
            crate::pointer::is_draggable(world, held)
                || control.drag_axis(world, held) == Some(axis)
        };
        if self.held_control(world).is_some_and(is_dragged) {
            return None;
        }

        let mut scrollables = self.scrollables_at(world, from).into_iter();
        let of = scrollables.find(|&of| {
            self.scroll_of(world, of)
                .is_some_and(|scroll| scroll.limit()[axis] > 0.0)
        })?;

        self.pointer.cancel(world);
        self.tree.needs_hit = true;
        if let Some(list) = &mut self.list {
            list.held_by = None;
        }
        Some(Gesture::Pan {
            of,
            last: from,
            travel: Vec2::ZERO,
            velocity: Vec2::ZERO,
        })
    }

    /// Scrolls the innermost frame round the focused node that can move. With no such frames, uses one
    /// under the pointer, or else the first in the tree. Returns whether there was anything scrollable.
    fn scroll_near_focus(&mut self, world: &mut World, delta: impl Fn(Scroll) -> Vec2) -> bool {
        self.hit(world);
        let overflows = |ui: &Self, id| {
            let entity = ui.tree[id].entity;
            let can_move =
                ui.tree.scroll(world, id)?.limit() != Vec2::ZERO && !world.is_disabled(entity);
            (can_move && ui.hit_tester(world).is_in_scope(id)).then_some(Scrollable::Frame(entity))
        };

        let near = |id| {
            [id].into_iter()
                .chain(self.tree.clipping_ancestors(id))
                .filter_map(|id| overflows(self, id))
        };
        let focused = self.focus.current.and_then(|entity| self.tree.find(entity));
        let mut scrollables: Vec<_> = focused.into_iter().flat_map(near).collect();

        if self.list.is_some() {
            scrollables = vec![Scrollable::List];
        }
        if scrollables.is_empty() && world.holders(Component::UIScrollingFrame).next().is_some() {
            let pointed = self
                .pointer
                .position
                .into_iter()
                .flat_map(|point| self.hit_tester(world).scrolling_frames(point));
            scrollables.extend(
                pointed
                    .chain(self.nodes_in_scope())
                    .find_map(|id| overflows(self, id)),
            );
        }

        let has_any = !scrollables.is_empty();
        scrollables.into_iter().find(|&of| {
            self.scroll_of(world, of)
                .is_some_and(|scroll| self.scroll_by(world, of, delta(scroll)))
        });
        has_any
    }

    /// The scrollables under a window point, innermost first. While a list is open, nothing else scrolls.
    fn scrollables_at(&self, world: &World, point: Vec2) -> Vec<Scrollable> {
        if let Some(list_box) = self.list_box(world) {
            return list_box
                .contains(point)
                .then_some(Scrollable::List)
                .into_iter()
                .collect();
        }

        let text = self
            .edit
            .as_ref()
            .filter(|edit| self.pointer.hovered == Some(edit.entity));
        let frames = self.hit_tester(world).scrolling_frames(point).into_iter();
        (text.map(|_| Scrollable::Text).into_iter())
            .chain(frames.map(|id| Scrollable::Frame(self.tree[id].entity)))
            .collect()
    }

    fn scroll_of(&mut self, world: &World, of: Scrollable) -> Option<Scroll> {
        match of {
            Scrollable::Frame(entity) => self
                .tree
                .scroll(world, self.tree.find(entity)?)
                .filter(|_| !world.is_disabled(entity)),
            Scrollable::List => self.list_box(world).map(|list_box| list_box.scroll),
            Scrollable::Text => self.text_scroll(world),
        }
    }

    /// Converts a window point to a scrollable's own coordinates.
    fn point_in(&self, world: &World, of: Scrollable, point: Vec2) -> Option<Vec2> {
        let entity = match of {
            Scrollable::Frame(entity) => entity,
            Scrollable::Text => self.edit.as_ref()?.entity,
            Scrollable::List => {
                return self
                    .list_box(world)
                    .map(|list_box| point / list_box.zoom - list_box.rect.min);
            }
        };
        Some(
            self.hit_tester(world)
                .to_local(self.tree.find(entity)?, point),
        )
    }
}
