//! Each node's role, name, value and actions.

use accesskit::{Action, Node, NodeId, Role};
use marquee_world::components::{UIFocus, UIRole};
use marquee_world::{AccessibleRole, Component, Entity, Rect, World};
use rustc_hash::FxHashMap;

use super::Target;
use crate::texts::TextFrame;
use crate::{Ui, controls, spans, tree};

/// How many low bits of an AccessKit ID number a node's parts: its text run, or each of its options.
const PART_BITS: u32 = 17;
/// The part number of the first image in a text, which is above those of its links.
const FIRST_IMAGE: usize = 1 << 16;

pub(crate) struct Description<'a> {
    pub ui: &'a Ui,
    pub world: &'a World,
    is_shell: bool,
    pub nodes: FxHashMap<NodeId, Node>,
    pub targets: FxHashMap<NodeId, Target>,
    pub focus: Option<NodeId>,
}

impl<'a> Description<'a> {
    pub(super) fn new(ui: &'a Ui, world: &'a World, is_shell: bool) -> Self {
        Self {
            ui,
            world,
            is_shell,
            nodes: FxHashMap::default(),
            targets: FxHashMap::default(),
            focus: None,
        }
    }

    /// Describes the UI, and returns the window's children. With a modal open, only that is described.
    pub(super) fn describe_all(&mut self) -> Vec<NodeId> {
        let mut children = Vec::new();
        for top in self.ui.tops_in_scope() {
            self.describe(top, false, &mut children);
        }
        children
    }

    /// Describes a subtree. A node with no role is skipped, and its children join `siblings`. Text that
    /// `is_in_button` gets no node, since it is already the button's name.
    fn describe(&mut self, id: tree::NodeId, is_in_button: bool, siblings: &mut Vec<NodeId>) {
        let (ui, world) = (self.ui, self.world);
        let entity = ui.tree[id].entity;
        let role = self.role(id, is_in_button);

        let mut children = Vec::new();
        for &child in &ui.tree.child_list(id).children {
            let is_in_button = is_in_button
                || matches!(role, Some(Role::Button | Role::Cell | Role::ColumnHeader));
            self.describe(
                child,
                is_in_button,
                if role.is_some() {
                    &mut children
                } else {
                    siblings
                },
            );
        }
        let Some(role) = role else {
            return;
        };

        let mut node = Node::new(role);
        let own_id = self.id(entity, 0);
        node.set_bounds(self.bounds(ui.hit_tester(world).window_rect(id)));
        node.add_action(Action::ScrollIntoView);

        match (role, self.name(id, role)) {
            (Role::Label | Role::Paragraph, Some(text)) => node.set_value(text),
            (_, Some(name)) => node.set_label(name),
            (_, None) => {}
        }
        if world.is_disabled(entity) {
            node.set_disabled();
        } else if world.is_focusable(entity) {
            node.add_action(Action::Focus);
        }
        if ui.focus.current == Some(entity) {
            self.focus = Some(own_id);
        }

        self.add_state(id, role, &mut node);
        if let Some(place) = world.component::<UIRole>(entity) {
            match role {
                Role::Table if place.count > 0 => node.set_row_count(place.count as usize),
                Role::Row if place.index > 0 => node.set_row_index(place.index as usize - 1),
                _ => {}
            }
        }

        let images = spans::of(world, entity).filter(|(_, span)| span.image.is_some());
        for (part, (characters, _)) in (FIRST_IMAGE..).zip(images) {
            let image = self.span_node(entity, characters, Role::Image);
            node.push_child(self.add(self.id(entity, part), image, entity, None));
        }
        children
            .into_iter()
            .for_each(|child| node.push_child(child));
        siblings.push(self.add(own_id, node, entity, None));
    }

    /// A node for some of a label's characters, which name it.
    pub(crate) fn span_node(
        &self,
        entity: Entity,
        characters: std::ops::Range<u32>,
        role: Role,
    ) -> Node {
        let (ui, mut node) = (self.ui, Node::new(role));
        let text = self.world.display_text(entity).unwrap_or_default();
        node.set_label(
            text.chars()
                .skip(characters.start as usize)
                .take(characters.len())
                .collect::<String>(),
        );

        if let (Some(id), Some(paragraph)) = (ui.tree.find(entity), ui.texts.as_painted(entity))
            && let Some(rect) = spans::rects(
                paragraph,
                &TextFrame::of(self.world, &ui.tree[id]),
                characters,
            )
            .next()
        {
            let tester = ui.hit_tester(self.world);
            node.set_bounds(self.bounds(rect.mapped(|corner| tester.to_window(id, corner))));
        }
        node
    }

    fn given_role(&self, entity: Entity) -> Option<Role> {
        Some(match self.world.component::<UIRole>(entity)?.role {
            AccessibleRole::Auto => return None,
            AccessibleRole::Table => Role::Table,
            AccessibleRole::RowGroup => Role::RowGroup,
            AccessibleRole::Row => Role::Row,
            AccessibleRole::ColumnHeader => Role::ColumnHeader,
            AccessibleRole::Cell => Role::Cell,
        })
    }

    fn role(&self, id: tree::NodeId, is_in_button: bool) -> Option<Role> {
        let (
            world,
            tree::Node {
                entity, components, ..
            },
        ) = (self.world, &self.ui.tree[id]);
        let focus = world.component::<UIFocus>(*entity);
        let is_named = focus.is_some_and(|component| !component.accessible_name.is_empty());

        Some(match controls::of(*components) {
            _ if let Some(role) = self.given_role(*entity) => role,
            _ if focus.is_some_and(|component| component.is_modal) => Role::Dialog,
            Some(control) => control.role(world, *entity),
            None if components.contains(Component::UIScrollingFrame) => Role::ScrollView,
            None if !is_in_button && self.text(id).is_some() => Role::Label,
            None if is_named && components.contains(Component::UIImage) => Role::Image,
            None if is_named || world.is_focusable(*entity) => Role::Group,
            None => return None,
        })
    }

    /// `AccessibleName`, or else the name that suits the node's role.
    fn name(&self, id: tree::NodeId, role: Role) -> Option<String> {
        let node = &self.ui.tree[id];
        let focus = self.world.component::<UIFocus>(node.entity);
        let given = focus.map(|component| component.accessible_name.to_string());

        given
            .filter(|name| !name.is_empty())
            .or_else(|| match role {
                Role::Label => self.text(id),
                Role::Dialog => self.words_within(id).into_iter().next(),
                Role::Cell => Some(self.words_within(id).join(" ")),
                _ => controls::of(node.components)?.name(self, id),
            })
    }

    /// The text of the label just before a node, among its siblings.
    pub(crate) fn label_before(&self, id: tree::NodeId) -> Option<String> {
        let tree = &self.ui.tree;
        let before = tree.child(tree[id].parent?, (tree[id].slot as usize).checked_sub(1)?);

        self.text(before)
            .filter(|_| !tree[before].components.takes_input())
    }

    fn add_state(&mut self, id: tree::NodeId, role: Role, node: &mut Node) -> Option<()> {
        let (world, entity) = (self.world, self.ui.tree[id].entity);

        let actions: &[Action] = match role {
            Role::ScrollView | Role::RowGroup => {
                let scroll = self.ui.tree.scroll(world, id)?;
                node.set_clips_children();
                node.set_scroll_x(scroll.offset.x.into());
                node.set_scroll_y(scroll.offset.y.into());
                node.set_scroll_x_max(scroll.limit().x.into());
                node.set_scroll_y_max(scroll.limit().y.into());
                &[
                    Action::ScrollUp,
                    Action::ScrollDown,
                    Action::ScrollLeft,
                    Action::ScrollRight,
                ]
            }
            Role::Dialog => {
                node.set_modal();
                &[]
            }
            _ => controls::of_entity(world, entity)?.describe(self, entity, node)?,
        };

        if !world.is_disabled(entity) {
            actions.iter().for_each(|&action| node.add_action(action));
        }
        Some(())
    }

    pub(crate) fn add(
        &mut self,
        id: NodeId,
        node: Node,
        entity: Entity,
        part: Option<usize>,
    ) -> NodeId {
        self.nodes.insert(id, node);
        self.targets.insert(id, Target { entity, part });
        id
    }

    pub(crate) fn id(&self, entity: Entity, part: usize) -> NodeId {
        NodeId(
            (u64::from(self.is_shell) << 63) | (self.world.made(entity) << PART_BITS) | part as u64,
        )
    }

    pub(crate) fn text(&self, id: tree::NodeId) -> Option<String> {
        let text = self.world.display_text(self.ui.tree[id].entity)?;
        (!text.trim().is_empty()).then(|| text.to_string())
    }

    /// The node's text and that of the labels inside it, in order.
    pub(crate) fn words_within(&self, id: tree::NodeId) -> Vec<String> {
        let tree = &self.ui.tree;
        let labels = tree
            .child_list(id)
            .children
            .iter()
            .filter(|&&child| !tree[child].components.takes_input());
        self.text(id)
            .into_iter()
            .chain(labels.flat_map(|&child| self.words_within(child)))
            .collect()
    }

    /// Converts a rectangle in layout pixels to AccessKit bounds, in physical pixels.
    pub(crate) fn bounds(&self, rect: Rect) -> accesskit::Rect {
        let [left, top, right, bottom] = [rect.min.x, rect.min.y, rect.max.x, rect.max.y]
            .map(|edge| f64::from(edge * self.ui.viewport.scale));
        accesskit::Rect::new(left, top, right, bottom)
    }
}

pub(crate) fn set_range(node: &mut Node, value: f64, most: f64) {
    node.set_numeric_value(value);
    node.set_min_numeric_value(0.0);
    node.set_max_numeric_value(most);
}
