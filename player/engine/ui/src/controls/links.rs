//! Text with links in it. The node has focus as a whole, and Left and Right choose among its links.

use std::ops::Range;
use std::sync::Arc;

use accesskit::{Action, Node, Role};
use glam::Vec2;
use marquee_input::{Device, Direction, InputState};
use marquee_world::components::UITextEffects;
use marquee_world::{Arguments, Component, Entity, Invalidates, Signal, World};

use super::Control;
use super::button::Button;
use crate::access::Description;
use crate::texts::TextFrame;
use crate::tree::NodeId;
use crate::{Ui, spans};

pub(super) struct Links;

impl Control for Links {
    fn draws_to_its_edge(&self) -> bool {
        false
    }

    fn press(&self, ui: &mut Ui, world: &mut World, entity: Entity, point: Vec2, _: &InputState) {
        ui.link = ui.link_at(world, entity, point).map(|link| (entity, link));
    }

    fn release(&self, ui: &mut Ui, world: &mut World, entity: Entity, point: Vec2) {
        if ui.link != ui.link_at(world, entity, point).map(|link| (entity, link)) {
            ui.link = None;
        }
    }

    fn steer(
        &self,
        ui: &mut Ui,
        world: &mut World,
        entity: Entity,
        direction: Direction,
        _: Device,
    ) -> bool {
        let step = if (direction == Direction::Right) != world.is_mirrored(entity) {
            1
        } else {
            -1
        };
        let next = ui.chosen_link(entity).unwrap_or(0).checked_add_signed(step);
        let next = next.filter(|&next| direction.axis() == 0 && next < links(world, entity).len());

        if let Some(next) = next {
            (ui.link, ui.focus.is_engaged) = (Some((entity, next)), true);
            ui.invalidate(world, entity, Invalidates::PAINT);
        }
        next.is_some()
    }

    fn role(&self, world: &World, entity: Entity) -> Role {
        match world.components(entity).contains(Component::UIClickable) {
            true => Role::Button,
            false => Role::Paragraph,
        }
    }

    fn name(&self, description: &Description, id: NodeId) -> Option<String> {
        Button.name(description, id)
    }

    fn describe(
        &self,
        description: &mut Description,
        entity: Entity,
        node: &mut Node,
    ) -> Option<&'static [Action]> {
        let ui = description.ui;
        let chosen = ui
            .chosen_link(entity)
            .filter(|_| ui.focus.current == Some(entity));

        for (index, (characters, _)) in links(description.world, entity).into_iter().enumerate() {
            let mut link = description.span_node(entity, characters, Role::Link);
            link.add_action(Action::Click);

            let id = description.add(description.id(entity, index + 1), link, entity, Some(index));
            node.push_child(id);
            if chosen == Some(index) {
                description.focus = Some(id);
            }
        }
        Some(&[Action::Click])
    }

    fn click_part(&self, ui: &mut Ui, world: &mut World, entity: Entity, link: usize) {
        ui.request_focus(world, Some(entity));
        ui.link = Some((entity, link));
        ui.click(world, entity);
    }
}

/// The links that have begun to show. Neighbouring spans with one link are one.
pub(crate) fn links(world: &World, entity: Entity) -> Vec<(Range<u32>, &Arc<str>)> {
    let length = world
        .display_text(entity)
        .map_or(0, |text| text.chars().count());
    let revealed = world
        .component::<UITextEffects>(entity)
        .and_then(|effects| usize::try_from(effects.visible).ok());
    let length = length.min(revealed.unwrap_or(length));
    let mut links: Vec<(Range<u32>, &Arc<str>)> = Vec::new();

    for (characters, span) in
        spans::of(world, entity).take_while(|(at, _)| (at.start as usize) < length)
    {
        match (links.last_mut(), &span.link) {
            (Some((last, link)), Some(next)) if last.end == characters.start && *link == next => {
                last.end = characters.end
            }
            (_, Some(link)) => links.push((characters, link)),
            (_, None) => {}
        }
    }
    links
}

impl Ui {
    /// The link that the pointer pressed, or that a submit would follow.
    pub(crate) fn chosen_link(&self, entity: Entity) -> Option<usize> {
        let chosen = self.link.filter(|&(owner, _)| owner == entity);
        chosen
            .map(|(_, link)| link)
            .or((!self.focus.is_for_pointer).then_some(0))
    }

    pub(super) fn follow_link(&self, world: &mut World, entity: Entity) {
        let chosen = self.chosen_link(entity);

        if let Some(link) =
            chosen.and_then(|index| Some(links(world, entity).get(index)?.1.clone()))
        {
            world.emit(entity, Signal::LinkActivated, Arguments::Name(link));
        }
    }

    pub(crate) fn link_at(&self, world: &World, entity: Entity, point: Vec2) -> Option<usize> {
        let (id, paragraph) = (self.tree.find(entity)?, self.texts.as_painted(entity)?);
        let (point, frame) = (
            self.hit_tester(world).to_local(id, point),
            TextFrame::of(world, &self.tree[id]),
        );

        links(world, entity)
            .into_iter()
            .position(|(characters, _)| {
                spans::rects(paragraph, &frame, characters).any(|rect| rect.contains(point))
            })
    }
}
