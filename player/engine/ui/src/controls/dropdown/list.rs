//! An open dropdown's list. It has no entities, so the node limit never cuts it, only visible options
//! cost anything, and it is not among the dropdown's children.

use glam::Vec2;
use marquee_input::{Button, Consumer, InputState, Pace, UiAction};
use marquee_world::components::{UIDropdown, UITextStyle};
use marquee_world::{Component, Entity, Origin, Property, Rect, Value, World};

use crate::Ui;
use crate::controls::change;
use crate::scroll::Scroll;

const MOST_OPTIONS_SHOWN: usize = 10;

/// Measuring every option of a long list would stall the frame that opens it.
const MOST_OPTIONS_MEASURED: usize = 200;

pub(crate) struct OpenList {
    pub entity: Entity,
    /// The option that a submit would choose, from 0.
    pub highlight: usize,
    pub scrolled: f32,
    widest_option: f32,
    /// The button that is held down, and whose release chooses an option.
    pub held_by: Option<Button>,
}

/// Where the list is, in the units of its dropdown's root.
#[derive(Clone, Copy)]
pub(crate) struct ListBox {
    pub rect: Rect,
    pub zoom: f32,
    pub option_height: f32,
    pub count: usize,
    pub highlight: usize,
    pub scroll: Scroll,
}

impl ListBox {
    pub(crate) const PADDING: f32 = 4.0;
    pub(crate) const TEXT_INSET: f32 = 8.0;

    /// An option's rectangle, in the same units as `rect`.
    pub(crate) fn option_rect(&self, index: usize) -> Rect {
        let corner = self.rect.min + Self::PADDING + Vec2::Y * (index as f32 * self.option_height)
            - self.scroll.offset;
        Rect::at(
            corner,
            Vec2::new(self.rect.size().x - 2.0 * Self::PADDING, self.option_height),
        )
    }

    /// The options that can be seen, or nearly.
    pub(crate) fn options_in_sight(&self) -> std::ops::Range<usize> {
        let first = ((self.scroll.offset.y - Self::PADDING) / self.option_height) as usize;
        first..self.count.min(first + MOST_OPTIONS_SHOWN + 2)
    }

    pub(crate) fn contains(&self, window_point: Vec2) -> bool {
        self.rect.contains(window_point / self.zoom)
    }

    fn option_at(&self, window_point: Vec2) -> Option<usize> {
        let index = (window_point.y / self.zoom - self.option_rect(0).min.y) / self.option_height;
        (self.contains(window_point) && self.count > 0)
            .then(|| (index as usize).min(self.count - 1))
    }
}

impl Ui {
    /// Lays out the open list: below its dropdown, or above if it does not fit and there is more room
    /// there, and always inside the window.
    pub(crate) fn list_box(&self, world: &World) -> Option<ListBox> {
        const GAP: f32 = 4.0;

        let list = self.list.as_ref()?;
        let (id, count) = (
            self.tree.find(list.entity)?,
            world.component::<UIDropdown>(list.entity)?.options.len(),
        );
        let hit_tester = self.hit_tester(world);

        let (zoom, button) = (hit_tester.zoom(id), hit_tester.window_rect(id));
        let (window, top, bottom) = (
            self.viewport.size / zoom,
            button.min.y / zoom,
            button.max.y / zoom,
        );
        let em = world
            .component::<UITextStyle>(list.entity)
            .cloned()
            .unwrap_or_default()
            .size;
        let option_height = (em * 2.125).round();
        let height_of =
            |options: usize| options.max(1) as f32 * option_height + 2.0 * ListBox::PADDING;

        let wanted = height_of(count.min(MOST_OPTIONS_SHOWN));
        let (above, below) = (top - GAP, window.y - bottom - GAP);
        let goes_below = below >= wanted || below >= above;
        let height = wanted.min(if goes_below { below } else { above }.max(height_of(1)));

        let for_text =
            list.widest_option + 2.0 * (ListBox::PADDING + ListBox::TEXT_INSET) + option_height;
        let size = Vec2::new(for_text.max(button.size().x / zoom), height).min(window);
        let is_mirrored = world.is_mirrored(list.entity);
        let corner = Vec2::new(
            if is_mirrored {
                button.max.x / zoom - size.x
            } else {
                button.min.x / zoom
            },
            if goes_below {
                bottom + GAP
            } else {
                top - GAP - height
            },
        );

        let canvas = Vec2::new(size.x, height_of(count));
        let mut scroll = Scroll::new(canvas, size, Vec2::Y * list.scrolled, 4.0, 8.0);
        scroll.is_mirrored = is_mirrored;
        Some(ListBox {
            rect: Rect::at(corner.min(window - size).max(Vec2::ZERO), size),
            zoom,
            option_height,
            count,
            highlight: list.highlight.min(count.saturating_sub(1)),
            scroll,
        })
    }

    /// Opens or closes the list to match each dropdown's `Open`. A dropdown that a script opens takes
    /// focus.
    pub(crate) fn follow_dropdowns(&mut self, world: &mut World) {
        let is_open = |&entity: &Entity| {
            world
                .component::<UIDropdown>(entity)
                .is_some_and(|component| component.is_open)
        };
        let open: Vec<_> = world
            .holders(Component::UIDropdown)
            .filter(is_open)
            .collect();

        let listed = self.list.as_ref().map(|list| list.entity);
        if listed.is_some_and(|entity| !open.contains(&entity) || !self.takes_input(world, entity))
        {
            self.close_list(world);
        }

        for entity in open.into_iter().filter(|&entity| Some(entity) != listed) {
            if self.takes_input(world, entity) {
                self.open_list(world, entity);
            } else {
                let _ = world.set(entity, Property::Open, Value::Bool(false), Origin::Player);
            }
        }
    }

    pub(crate) fn close_list(&mut self, world: &mut World) {
        if let Some(list) = self.list.take() {
            if world
                .component::<UIDropdown>(list.entity)
                .is_some_and(|component| component.is_open)
            {
                let _ = world.set(
                    list.entity,
                    Property::Open,
                    Value::Bool(false),
                    Origin::Player,
                );
            }
            (self.tree.needs_batch, self.tree.needs_hit) = (true, true);
        }
    }

    /// Selects the option at `index`, from 0, and closes the list.
    pub(crate) fn choose_option(&mut self, world: &mut World, entity: Entity, index: usize) {
        self.close_list(world);

        let exists = world
            .component::<UIDropdown>(entity)
            .is_some_and(|component| index < component.options.len());
        if exists
            && change(
                world,
                entity,
                Property::SelectedIndex,
                Value::Number(index as f32 + 1.0),
            )
        {
            self.announce_activation(world, entity);
        }
    }

    pub(crate) fn point_at_option(&mut self, world: &World, point: Vec2) {
        let option = self
            .list_box(world)
            .and_then(|list_box| list_box.option_at(point));
        if let (Some(list), Some(option)) = (&mut self.list, option) {
            self.tree.needs_batch |= std::mem::replace(&mut list.highlight, option) != option;
        }
    }

    /// Handles a key or pad button while the list is open. None leaves the press to the rest of the UI.
    pub(crate) fn press_in_list(
        &mut self,
        world: &mut World,
        input: &mut InputState,
        button: Button,
    ) -> Option<Consumer> {
        self.list.as_ref()?;

        match input.actions.ui_action(button) {
            Some(UiAction::Submit) => self.list.as_mut()?.held_by = Some(button),
            Some(UiAction::Cancel) => self.close_list(world),
            _ if self.move_highlight(world, input, button) => {
                input.start_repeat(button, Pace::Navigation)
            }
            _ => return None,
        }
        Some(Consumer::Ui)
    }

    /// Moves the highlight for a direction or paging key. Returns false for other buttons, or with no
    /// open list.
    pub(crate) fn move_highlight(
        &mut self,
        world: &World,
        input: &InputState,
        button: Button,
    ) -> bool {
        let Some(list_box) = self.list_box(world) else {
            return false;
        };

        let places = match (input.actions.ui_action(button), button.name()) {
            (Some(UiAction::Move(direction)), _) => direction.on_screen().y as isize,
            (_, "PageUp") => 1 - MOST_OPTIONS_SHOWN as isize,
            (_, "PageDown") => MOST_OPTIONS_SHOWN as isize - 1,
            (_, "Home") => isize::MIN,
            (_, "End") => isize::MAX,
            _ => return false,
        };
        self.highlight(world, list_box.highlight.saturating_add_signed(places));
        true
    }

    pub(crate) fn release_in_list(&mut self, world: &mut World, button: Button) {
        let (Some(list_box), Some(list)) = (self.list_box(world), &mut self.list) else {
            return;
        };
        if list.held_by.take_if(|held| *held == button).is_none() {
            return;
        }

        let option = match button {
            Button::MOUSE_LEFT => self
                .pointer
                .position
                .and_then(|point| list_box.option_at(point)),
            _ => Some(list_box.highlight),
        };
        if let Some(option) = option {
            let entity = list.entity;
            self.choose_option(world, entity, option);
        }
    }

    fn open_list(&mut self, world: &mut World, entity: Entity) {
        self.close_list(world);
        if self.focus.current != Some(entity) && self.can_focus(world, entity) {
            self.engage_focus(world, Some(entity));
        }

        let Some(component) = world.component::<UIDropdown>(entity) else {
            return;
        };
        let options = component.options.iter().take(MOST_OPTIONS_MEASURED);
        let widths = options.map(|option| {
            self.texts
                .shape_like(world, entity, world.translate_for(entity, option))
                .natural_width()
        });

        self.list = Some(OpenList {
            entity,
            highlight: 0,
            scrolled: 0.0,
            widest_option: widths.fold(0.0, f32::max),
            held_by: None,
        });
        self.highlight(world, component.selected().unwrap_or(0));
    }

    /// Highlights an option, and scrolls it into view.
    fn highlight(&mut self, world: &World, index: usize) {
        let (Some(list_box), Some(list)) = (self.list_box(world), &mut self.list) else {
            return;
        };
        list.highlight = index.min(list_box.count.saturating_sub(1));

        let top = list.highlight as f32 * list_box.option_height;
        let bottom = top + list_box.option_height + 2.0 * ListBox::PADDING;
        list.scrolled = list_box
            .scroll
            .offset
            .y
            .max(bottom - list_box.rect.size().y)
            .min(top);
        self.tree.needs_batch = true;
    }
}
