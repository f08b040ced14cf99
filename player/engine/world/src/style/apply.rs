//! Applies each node's resolved style (its `look`) to the properties that are not written directly.

use std::sync::Arc;

use super::States;
use super::built_in::Shape;
use super::sheet::{Key, ResolvedStyle};
use crate::components::{UIDirection, UISlider, UIStyle, UITextInput, UITheme, UIToggle};
use crate::{
    Aspects, Component, Entity, Invalidates, Kind, LayoutDirection, Origin, Property, TrackAxis,
    World,
};

#[derive(Clone, Default)]
pub(crate) struct Styling {
    pub look: Option<Arc<ResolvedStyle>>,
    /// The style that the sheet lists the node as a user of.
    pub style: Option<Arc<str>>,
    /// The nearest `Theme` set on the node or an ancestor.
    pub theme: Option<Arc<str>>,
    /// The nearest `Direction`, likewise.
    pub direction: Option<LayoutDirection>,
    /// The node's current states, except `ON`, which is read from `UIToggle`.
    pub states: States,
}

/// Where a property's effective value comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    Default,
    Style,
    /// One of the style's states, such as `WhenHovered`.
    State,
    Server,
    /// A script on this side, or the player using a control.
    Script,
}

impl World {
    pub fn source_of(&mut self, entity: Entity, property: Property) -> Source {
        let Some(node) = self.node(entity) else {
            return Source::Default;
        };
        let property = node.property_to_read(property).unwrap_or(property);

        if node.written.contains(property) {
            let mut hidden = node
                .replica
                .iter()
                .flat_map(|replica| &replica.hidden_values);
            let is_local = node.replica.is_none() || hidden.any(|(other, _)| *other == property);
            return if is_local {
                Source::Script
            } else {
                Source::Server
            };
        }

        let Some(key) = self.key(entity) else {
            return Source::Default;
        };
        let at_rest = self.sheet.look(Key {
            states: States::empty(),
            ..key.clone()
        });
        match self.sheet.look(key).values.get(&property) {
            None => Source::Default,
            value if value == at_rest.values.get(&property) => Source::Style,
            Some(_) => Source::State,
        }
    }

    /// Sets or clears a state that the client's UI tracks, such as hovered, and restyles the node.
    pub fn set_state(&mut self, entity: Entity, state: States, is_in_it: bool) {
        if let Some(node) = self.node_mut(entity) {
            node.styling.states.set(state, is_in_it);
            self.restyle(entity);
        }
    }

    /// Whether the entity or an ancestor is `Disabled`.
    #[inline]
    pub fn is_disabled(&self, entity: Entity) -> bool {
        self.node(entity)
            .is_some_and(|node| node.styling.states.contains(States::DISABLED))
    }

    pub(crate) fn direction(&self, entity: Entity) -> LayoutDirection {
        let direction = self.node(entity).and_then(|node| node.styling.direction);
        direction.unwrap_or(LayoutDirection::LeftToRight)
    }

    /// Whether the node is laid out from right to left.
    #[inline]
    pub fn is_mirrored(&self, entity: Entity) -> bool {
        match self.direction(entity) {
            LayoutDirection::LeftToRight => false,
            LayoutDirection::RightToLeft => true,
            LayoutDirection::Locale => self.locale.is_right_to_left,
        }
    }

    pub(crate) fn note_mirroring(&mut self, entity: Entity) {
        self.record_change(
            entity,
            Aspects::empty(),
            Invalidates::LAYOUT | Invalidates::PAINT,
        );
        self.note_change(entity, Property::IsMirrored);
    }

    /// Propagates the inherited theme, direction and `Disabled` through `top`'s subtree, stopping where nothing
    /// changes.
    #[inline]
    pub(crate) fn inherit(&mut self, top: Entity) {
        let mut pending = Vec::new();
        let mut next = Some(top);

        while let Some(entity) = next {
            if self.inherit_one(entity) {
                self.restyle(entity);
                pending.extend(self.children(entity));
            }
            next = pending.pop();
        }
    }

    /// Updates one entity's inherited theme, direction and `Disabled` state. Returns whether any changed.
    fn inherit_one(&mut self, entity: Entity) -> bool {
        let parent = self
            .parent(entity)
            .and_then(|parent| self.node(parent))
            .map(|node| &node.styling);
        let own_theme = self
            .component::<UITheme>(entity)
            .map(|component| &component.theme)
            .filter(|name| !name.is_empty());

        let theme = own_theme
            .or(parent.and_then(|parent| parent.theme.as_ref()))
            .cloned();
        let direction = (self
            .component::<UIDirection>(entity)
            .and_then(|own| own.direction))
        .or(parent.and_then(|parent| parent.direction));
        let is_disabled = self.components(entity).contains(Component::UIDisabled)
            || parent.is_some_and(|parent| parent.states.contains(States::DISABLED));

        let Some(styling) = self.node_mut(entity).map(|node| &mut node.styling) else {
            return false;
        };
        let has_changed =
            styling.theme != theme || styling.states.contains(States::DISABLED) != is_disabled;
        styling.theme = theme;
        styling.states.set(States::DISABLED, is_disabled);

        let has_turned = std::mem::replace(&mut styling.direction, direction) != direction;
        if has_turned {
            self.note_mirroring(entity);
        }
        has_changed || has_turned
    }

    pub(crate) fn restyle(&mut self, entity: Entity) {
        let key = self.key(entity);
        let style = key
            .as_ref()
            .map(|key| &key.style)
            .filter(|style| !style.is_empty());

        if let Some(node) = self
            .node_mut(entity)
            .filter(|node| node.styling.style.as_ref() != style)
        {
            let old = std::mem::replace(&mut node.styling.style, style.cloned());
            self.sheet.users.remove(entity, old.as_ref());
            self.sheet.users.add(entity, style);
        }
        let new = key.map(|key| self.sheet.look(key));

        if new.as_ref().map(Arc::as_ptr) != self.target_style(entity).map(Arc::as_ptr) {
            let look = self.begin_transition(entity, new);
            self.apply_look(entity, look);
        }
    }

    pub(crate) fn apply_look(&mut self, entity: Entity, new: Option<Arc<ResolvedStyle>>) {
        let Some(node) = self.node_mut(entity) else {
            return;
        };
        let old = std::mem::replace(&mut node.styling.look, new.clone());

        let on_share =
            |look: &Option<Arc<ResolvedStyle>>| look.as_ref().map_or(0.0, |look| look.on_share);
        if on_share(&old) != on_share(&new) {
            self.record_change(entity, Aspects::empty(), Invalidates::PAINT);
        }

        // Reset values before removing their components, so that their change signals fire.
        for &property in [&old, &new]
            .into_iter()
            .flatten()
            .flat_map(|look| look.values.keys())
        {
            self.fill(entity, property);
        }
        self.sync_components(entity);
    }

    /// Sets a property to its fallback value, unless it is written directly.
    pub(crate) fn fill(&mut self, entity: Entity, property: Property) {
        if !self.written(entity).contains(property)
            && let Some(value) = self.fallback(entity, property)
        {
            self.store(entity, property, value, Origin::Engine);
        }
    }

    /// The cache key of the entity's resolved style, or `None` if no style applies to it.
    fn key(&self, entity: Entity) -> Option<Key> {
        let node = self.node(entity).filter(|node| node.kind == Kind::Gui)?;
        if !node.components.contains(Component::UIStyle) && !self.sheet.covers(node.prefab) {
            return None;
        }

        let is_written = |property| node.written.contains(property);
        let is_upright = self
            .component::<UISlider>(entity)
            .is_some_and(|component| component.axis == TrackAxis::Vertical);
        let has_lines = self
            .component::<UITextInput>(entity)
            .is_some_and(|component| component.is_multi_line);

        let mut states = node.styling.states;
        states.set(
            States::ON,
            self.component::<UIToggle>(entity)
                .is_some_and(|component| component.is_on),
        );

        Some(Key {
            prefab: node.prefab,
            shape: Shape {
                is_sized: is_written(Property::Size),
                is_tall: is_upright && is_written(Property::TrackAxis)
                    || has_lines && is_written(Property::MultiLine),
            },
            style: self
                .component::<UIStyle>(entity)
                .map(|component| component.style.clone())
                .unwrap_or_default(),
            theme: node.styling.theme.clone().unwrap_or_default(),
            states,
        })
    }
}
