//! A dropdown: a button that opens a list of options.

mod list;
mod paint;

use accesskit::{Action, ActionData, HasPopup, Node, Role};
use glam::Vec2;
pub(crate) use list::{ListBox, OpenList};
use marquee_world::components::{UIDropdown, UITextStyle};
use marquee_world::{Entity, Origin, Property, Rect, Value, World};

use super::Control;
use crate::Ui;
use crate::access::Description;
use crate::batch::{Painter, View};
use crate::tree::NodeId;

pub(super) struct Dropdown;

impl Control for Dropdown {
    fn paint(&self, painter: &mut Painter, id: NodeId, view: &View) -> Option<()> {
        let (world, node) = (painter.sources.world, &painter.sources.tree[id]);
        let style = world
            .component::<UITextStyle>(node.entity)
            .cloned()
            .unwrap_or_default();
        let dip = if world.component::<UIDropdown>(node.entity)?.is_open {
            -0.14
        } else {
            0.14
        };

        let inset = style.size * 1.125;
        let centre = Vec2::new(
            if node.spec.is_mirrored {
                inset
            } else {
                node.size.x - inset
            },
            node.size.y / 2.0,
        );

        let first = painter.layers.len();
        if painter.paint_piece(
            id,
            |skin| &skin.arrow,
            view,
            Rect::between(centre, centre).grown(style.size / 2.0),
        ) {
            if dip < 0.0 {
                painter.layers[first..]
                    .iter_mut()
                    .for_each(|quad| quad.flags ^= marquee_draw::Quad::FLIPS_Y);
            }
            return Some(());
        }

        let points = [
            Vec2::new(-0.28, -dip),
            Vec2::new(0.0, dip),
            Vec2::new(0.28, -dip),
        ];
        painter.layers.extend(view.polyline(
            points.map(|point| centre + point * style.size),
            style.size / 9.0,
            style.color,
        ));
        Some(())
    }

    fn has_parts_in_padding(&self) -> bool {
        true
    }

    fn clips_text(&self) -> bool {
        true
    }

    fn activate(&self, world: &mut World, entity: Entity) {
        let is_open = world
            .component::<UIDropdown>(entity)
            .is_some_and(|dropdown| dropdown.is_open);
        let _ = world.set(
            entity,
            Property::Open,
            Value::Bool(!is_open),
            Origin::Player,
        );
    }

    fn role(&self, _: &World, _: Entity) -> Role {
        Role::ComboBox
    }

    /// While the list is open, focus is on the option that would be chosen.
    fn describe(
        &self,
        description: &mut Description,
        entity: Entity,
        node: &mut Node,
    ) -> Option<&'static [Action]> {
        let (ui, world) = (description.ui, description.world);
        let component = world.component::<UIDropdown>(entity)?;
        let list_box = ui
            .list_box(world)
            .filter(|_| ui.list.as_ref().is_some_and(|list| list.entity == entity));

        node.set_value(&*world.display_text(entity).unwrap_or_default());
        node.set_has_popup(HasPopup::Listbox);
        node.set_expanded(list_box.is_some());

        for (list_box, (index, text)) in list_box
            .iter()
            .cycle()
            .zip(component.options.iter().enumerate())
        {
            let (rect, mut option) = (list_box.option_rect(index), Node::new(Role::ListBoxOption));
            option.set_bounds(description.bounds(Rect::between(
                rect.min * list_box.zoom,
                rect.max * list_box.zoom,
            )));
            option.set_label(&*world.translate_for(entity, text));
            option.set_selected(component.selected() == Some(index));
            option.add_action(Action::Click);

            let id = description.add(
                description.id(entity, index + 1),
                option,
                entity,
                Some(index),
            );
            node.push_child(id);
            if index == list_box.highlight {
                description.focus = Some(id);
            }
        }
        Some(&[
            Action::Click,
            Action::Expand,
            Action::Collapse,
            Action::SetValue,
        ])
    }

    fn perform(
        &self,
        ui: &mut Ui,
        world: &mut World,
        entity: Entity,
        action: Action,
        data: Option<&ActionData>,
    ) {
        let is_open = ui.list.as_ref().is_some_and(|list| list.entity == entity);

        match (action, data) {
            (Action::Expand, _) if !is_open => ui.click(world, entity),
            (Action::Collapse, _) if is_open => ui.close_list(world),
            (Action::SetValue, Some(ActionData::Value(text))) => {
                if let Some(index) = find_option(world, entity, text) {
                    ui.choose_option(world, entity, index);
                }
            }
            _ => {}
        }
    }

    fn click_part(&self, ui: &mut Ui, world: &mut World, entity: Entity, option: usize) {
        ui.choose_option(world, entity, option);
    }
}

/// The index of the option that is shown as `text`.
fn find_option(world: &World, entity: Entity, text: &str) -> Option<usize> {
    let options = &world.component::<UIDropdown>(entity)?.options;
    options
        .iter()
        .position(|option| *world.translate_for(entity, option) == *text)
}
