//! What scripts read from the passes.

use glam::Vec2;
use marquee_text::Paragraph;
use marquee_world::components::UIRect;
use marquee_world::{Entity, Property, Value, World};

use crate::Ui;
use crate::tree::NodeId;

impl Ui {
    /// A property that the passes work out, as of the last write; none for any other property.
    pub fn computed(
        &mut self,
        world: &mut World,
        entity: Entity,
        property: Property,
    ) -> Option<Value> {
        match property {
            Property::IsFocused => self.hit(world),
            _ => self.settle(world),
        }
        let id = self.tree.find(entity);
        let scroll = || id.and_then(|id| self.tree.scroll(world, id));
        let vector = |vector: Option<Vec2>| Value::Vector(vector.unwrap_or_default().extend(0.0));

        Some(match property {
            Property::AbsolutePosition => vector(id.map(|id| self.absolute_position(world, id))),
            Property::AbsoluteSize => vector(id.map(|id| self.tree[id].size)),
            Property::AbsoluteCanvasSize => vector(scroll().map(|scroll| scroll.canvas)),
            Property::CanvasPosition => vector(Some(scroll()?.offset)),
            Property::TextBounds => vector(self.paragraph(world, entity).map(Paragraph::size)),
            Property::LineCount => {
                let lines = self
                    .paragraph(world, entity)
                    .map_or(0, |text| text.lines().len());
                Value::Number(lines as f32)
            }
            Property::IsHovered => Value::Bool(
                self.is_usable(world, id)
                    && (self.pointer.hovered == Some(entity) || self.is_held_by_a_finger(entity)),
            ),
            Property::IsPressed => Value::Bool(
                self.is_usable(world, id)
                    && (self.pressed() == Some(entity) || self.is_held_by_a_finger(entity)),
            ),
            Property::IsFocused => {
                Value::Bool(self.is_usable(world, id) && self.focus.current == Some(entity))
            }
            Property::WasActivated => Value::Bool(self.activated_this_frame.contains(&entity)),
            Property::IsDragging => Value::Bool(
                self.is_usable(world, id)
                    && (self.pointer.is_pulling(entity)
                        || self
                            .fingers
                            .iter()
                            .any(|(_, finger)| finger.is_pulling(entity))),
            ),
            Property::WasDoubleClicked
            | Property::WasRightClicked
            | Property::WasChanged
            | Property::WasSubmitted => Value::Bool(world.has_fired(entity, property)),
            _ => return None,
        })
    }

    /// The entities under a window point, topmost first, less the roots.
    pub fn nodes_at(&mut self, world: &mut World, point: Vec2) -> Vec<Entity> {
        self.settle(world);

        let nodes = self
            .hit_tester(world)
            .all(point)
            .into_iter()
            .map(|id| &self.tree[id]);
        nodes
            .filter(|node| node.parent.is_some())
            .map(|node| node.entity)
            .collect()
    }

    /// Takes a window point into an entity's own coordinates; none while it is not shown.
    pub fn window_to_local(
        &mut self,
        world: &mut World,
        entity: Entity,
        point: Vec2,
    ) -> Option<Vec2> {
        self.settle(world);
        Some(
            self.hit_tester(world)
                .to_local(self.tree.find(entity)?, point),
        )
    }

    /// The reverse of [`Self::window_to_local`].
    pub fn local_to_window(
        &mut self,
        world: &mut World,
        entity: Entity,
        point: Vec2,
    ) -> Option<Vec2> {
        self.settle(world);
        Some(
            self.hit_tester(world)
                .to_window(self.tree.find(entity)?, point),
        )
    }

    /// The point, in the window's own pixels, at which an entity's centre is drawn; none while it is not shown.
    pub fn centre(&mut self, world: &mut World, entity: Entity) -> Option<Vec2> {
        self.settle(world);

        let id = self.tree.find(entity)?;
        Some(
            self.hit_tester(world)
                .to_window(id, self.tree[id].size / 2.0)
                * self.scale(),
        )
    }

    fn absolute_position(&self, world: &World, id: NodeId) -> Vec2 {
        let node = &self.tree[id];

        match node.parent {
            Some(parent) => {
                self.absolute_position(world, parent) - self.tree.scroll_offset(world, parent)
                    + node.position
            }
            None => Vec2::ZERO,
        }
    }

    fn is_usable(&self, world: &World, id: Option<NodeId>) -> bool {
        id.is_some_and(|id| !self.hit_tester(world).is_disabled(id))
    }

    /// An entity's laid-out text. A label that is not shown is measured too, wrapped only by a MaxSize in
    /// pixels.
    fn paragraph(&mut self, world: &World, entity: Entity) -> Option<&Paragraph> {
        if let Some(id) = self.tree.find(entity) {
            return self.texts.fitted(world, &self.tree[id]);
        }

        let rect = world.component::<UIRect>(entity)?;
        let limit = Some(rect.max_size.offset.x).filter(|&limit| limit > 0.0);
        let paragraph = self.texts.shaped(world, entity)?;

        paragraph.fit(
            limit.map(|limit| limit - rect.padding.both_sides().x),
            Vec2::INFINITY,
        );
        Some(paragraph)
    }
}
