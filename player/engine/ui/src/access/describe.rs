//! Each node's role, name, value and actions.

use accesskit::{Action, HasPopup, Node, NodeId, Orientation, Role, TextPosition, TextSelection};
use marquee_world::components::{
    UIDropdown, UIFocus, UIProgressBar, UISlider, UITextInput, UITextSource, UIToggle,
};
use marquee_world::{Component, Control, Entity, Rect, World};
use rustc_hash::FxHashMap;
use unicode_segmentation::UnicodeSegmentation;

use super::Target;
use crate::controls::track_axis;
use crate::{Ui, tree};

/// An ID's low bits number a node's parts: its text, or each of its options.
const PART_BITS: u32 = 17;

pub(super) struct Description<'a> {
    ui: &'a Ui,
    world: &'a World,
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

    /// Returns the window's children. Behind a modal there is nothing to find.
    pub(super) fn describe_all(&mut self) -> Vec<NodeId> {
        let mut children = Vec::new();
        for top in self.ui.tops_in_scope() {
            self.describe(top, false, &mut children);
        }
        children
    }

    /// A node that means nothing by itself leaves its children to its parent. Text inside a button
    /// `is_said` already, as the button's name.
    fn describe(&mut self, id: tree::NodeId, is_said: bool, siblings: &mut Vec<NodeId>) {
        let (ui, world) = (self.ui, self.world);
        let entity = ui.tree[id].entity;
        let role = self.role(id, is_said);

        let mut children = Vec::new();
        for &child in &ui.tree.family(id).children {
            let is_said = is_said || role == Some(Role::Button);
            self.describe(
                child,
                is_said,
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
            (Role::Label, Some(text)) => node.set_value(text),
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

        self.add_state(id, role, &mut node, &mut children);
        node.set_children(children);
        siblings.push(self.add(own_id, node, entity, None));
    }

    fn role(&self, id: tree::NodeId, is_said: bool) -> Option<Role> {
        let (
            world,
            tree::Node {
                entity, components, ..
            },
        ) = (self.world, &self.ui.tree[id]);
        let (input, focus) = (
            world.component::<UITextInput>(*entity),
            world.component::<UIFocus>(*entity),
        );
        let is_named = focus.is_some_and(|component| !component.accessible_name.is_empty());

        Some(match components.control() {
            _ if focus.is_some_and(|component| component.is_modal) => Role::Dialog,
            Some(Control::TextBox) if input?.is_password => Role::PasswordInput,
            Some(Control::TextBox) if input?.is_multi_line => Role::MultilineTextInput,
            Some(Control::TextBox) => Role::TextInput,
            Some(Control::Button) => Role::Button,
            Some(Control::Toggle) => Role::Switch,
            Some(Control::Checkbox) => Role::CheckBox,
            Some(Control::Slider) => Role::Slider,
            Some(Control::Dropdown) => Role::ComboBox,
            None if components.contains(Component::UIProgressBar) => Role::ProgressIndicator,
            None if components.contains(Component::UIScrollingFrame) => Role::ScrollView,
            None if !is_said && self.text(id).is_some() => Role::Label,
            None if is_named && components.contains(Component::UIImage) => Role::Image,
            None if is_named || world.is_focusable(*entity) => Role::Group,
            None => return None,
        })
    }

    /// `AccessibleName`, else its own words, else for a control those of the label just before it.
    fn name(&self, id: tree::NodeId, role: Role) -> Option<String> {
        let tree = &self.ui.tree;
        let given = self
            .world
            .component::<UIFocus>(tree[id].entity)
            .map(|component| component.accessible_name.to_string());

        let label_before = || {
            let before = tree.child(tree[id].parent?, (tree[id].slot as usize).checked_sub(1)?);
            self.text(before)
                .filter(|_| tree[before].components.control().is_none())
        };
        given
            .filter(|name| !name.is_empty())
            .or_else(|| match role {
                Role::Label => self.text(id),
                Role::Dialog => self.words_within(id).into_iter().next(),
                Role::Button => {
                    Some(self.words_within(id).join(" ")).filter(|words| !words.is_empty())
                }
                Role::Switch | Role::CheckBox => self.text(id).or_else(label_before),
                Role::ScrollView | Role::Group => None,
                _ => label_before(),
            })
    }

    fn add_state(
        &mut self,
        id: tree::NodeId,
        role: Role,
        node: &mut Node,
        children: &mut Vec<NodeId>,
    ) -> Option<()> {
        let (world, entity) = (self.world, self.ui.tree[id].entity);

        let actions: &[Action] = match role {
            Role::Button => &[Action::Click],
            Role::Switch | Role::CheckBox => {
                node.set_toggled(world.component::<UIToggle>(entity)?.is_on.into());
                &[Action::Click]
            }
            Role::Slider => {
                let component = world.component::<UISlider>(entity)?;
                set_range(node, component.step().into(), (component.steps - 1).into());
                node.set_numeric_value_step(1.0);
                node.set_orientation(
                    [Orientation::Horizontal, Orientation::Vertical][track_axis(world, entity)],
                );
                &[Action::Increment, Action::Decrement, Action::SetValue]
            }
            Role::ProgressIndicator => {
                set_range(
                    node,
                    world
                        .component::<UIProgressBar>(entity)?
                        .progress
                        .clamp(0.0, 1.0)
                        .into(),
                    1.0,
                );
                &[]
            }
            Role::ScrollView => {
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
            Role::ComboBox => {
                self.add_options(entity, node, children)?;
                &[
                    Action::Click,
                    Action::Expand,
                    Action::Collapse,
                    Action::SetValue,
                ]
            }
            Role::TextInput | Role::PasswordInput | Role::MultilineTextInput => {
                children.insert(0, self.add_text(entity, node)?);
                &[Action::Click, Action::SetValue, Action::ReplaceSelectedText]
            }
            _ => &[],
        };

        actions
            .iter()
            .filter(|_| !world.is_disabled(entity))
            .for_each(|&action| node.add_action(action));
        Some(())
    }

    /// While the list is open, focus is on the option that would be chosen.
    fn add_options(
        &mut self,
        entity: Entity,
        node: &mut Node,
        children: &mut Vec<NodeId>,
    ) -> Option<()> {
        let (ui, world) = (self.ui, self.world);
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
            option.set_bounds(self.bounds(Rect::between(
                rect.min * list_box.zoom,
                rect.max * list_box.zoom,
            )));
            option.set_label(&*world.translate_for(entity, text));
            option.set_selected(component.selected() == Some(index));
            option.add_action(Action::Click);

            let id = self.add(self.id(entity, index + 1), option, entity, Some(index));
            children.push(id);
            if index == list_box.highlight {
                self.focus = Some(id);
            }
        }
        Some(())
    }

    /// A run of text lets a reader follow the caret, and echo what is typed.
    fn add_text(&mut self, entity: Entity, node: &mut Node) -> Option<NodeId> {
        let (component, typed) = (
            self.world.component::<UITextInput>(entity)?,
            &self.world.component::<UITextSource>(entity)?.text,
        );
        let (id, shown) = (
            self.id(entity, 1),
            component
                .conceal(typed)
                .unwrap_or_else(|| typed.to_string()),
        );

        // A character's length is one byte, so a monstrous grapheme goes as its parts.
        let pieces =
            shown
                .graphemes(true)
                .flat_map(|grapheme| match u8::try_from(grapheme.len()) {
                    Ok(length) => vec![length],
                    Err(_) => grapheme.chars().map(|part| part.len_utf8() as u8).collect(),
                });
        let lengths: Vec<u8> = pieces.collect();

        if let Some(edit) = self
            .ui
            .edit
            .as_ref()
            .filter(|edit| edit.entity == entity && edit.composition.is_none())
        {
            let position = |byte: usize| {
                let ends = lengths.iter().scan(0, |end, &length| {
                    Some(*end + usize::from(length)).inspect(|new| *end = *new)
                });
                TextPosition {
                    node: id,
                    character_index: ends.take_while(|&end| end <= byte).count(),
                }
            };
            let marks = edit.marks(self.world);
            let anchor = marks.selection.start + marks.selection.end - marks.caret;
            node.set_text_selection(TextSelection {
                anchor: position(anchor),
                focus: position(marks.caret),
            });
        }
        if !component.placeholder.is_empty() {
            node.set_placeholder(&*self.world.translate_for(entity, &component.placeholder));
        }

        let mut run = Node::new(Role::TextRun);
        run.set_value(shown);
        run.set_character_lengths(lengths);
        Some(self.add(id, run, entity, None))
    }

    fn add(&mut self, id: NodeId, node: Node, entity: Entity, option: Option<usize>) -> NodeId {
        self.nodes.insert(id, node);
        self.targets.insert(id, Target { entity, option });
        id
    }

    fn id(&self, entity: Entity, part: usize) -> NodeId {
        NodeId(
            (u64::from(self.is_shell) << 63) | (self.world.made(entity) << PART_BITS) | part as u64,
        )
    }

    fn text(&self, id: tree::NodeId) -> Option<String> {
        let text = self.world.display_text(self.ui.tree[id].entity)?;
        (!text.trim().is_empty()).then(|| text.to_string())
    }

    /// Its own text and that of the labels inside it, in order.
    fn words_within(&self, id: tree::NodeId) -> Vec<String> {
        let tree = &self.ui.tree;
        let labels = tree
            .family(id)
            .children
            .iter()
            .filter(|&&child| tree[child].components.control().is_none());
        self.text(id)
            .into_iter()
            .chain(labels.flat_map(|&child| self.words_within(child)))
            .collect()
    }

    /// In physical pixels.
    fn bounds(&self, rect: Rect) -> accesskit::Rect {
        let [left, top, right, bottom] = [rect.min.x, rect.min.y, rect.max.x, rect.max.y]
            .map(|edge| f64::from(edge * self.ui.viewport.scale));
        accesskit::Rect::new(left, top, right, bottom)
    }
}

fn set_range(node: &mut Node, value: f64, most: f64) {
    node.set_numeric_value(value);
    node.set_min_numeric_value(0.0);
    node.set_max_numeric_value(most);
}
