//! Entities' signals, queued as plain events for the scripting layer to dispatch.

use std::collections::HashSet;
use std::sync::Arc;

use glam::Vec2;

use crate::{Entity, Property, Value, World};

macro_rules! signals {
    ($(#[doc = $doc:literal] $name:ident($parameters:literal),)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Signal {
            $(#[doc = $doc] $name,)*
        }

        impl Signal {
            pub const ALL: &[Self] = &[$(Self::$name),*];

            pub fn name(self) -> &'static str {
                [$(stringify!($name)),*][self as usize]
            }

            /// The handler's parameter list, in Luau syntax.
            pub fn parameters(self) -> &'static str {
                [$($parameters),*][self as usize]
            }

            pub fn doc(self) -> &'static str {
                [$($doc),*][self as usize].trim()
            }
        }
    };
}

// `Hovered` and every signal after it are input signals; `is_input` relies on this order.
signals! {
    /// A child has been added to the entity.
    ChildAdded("child: Entity"),
    /// A child has been removed from the entity.
    ChildRemoved("child: Entity"),
    /// The entity is about to be destroyed, and can still be read.
    Destroying(""),
    /// An attribute of the entity has changed. Fires at most once a frame for each attribute.
    AttributeChanged("name: string"),
    /// The part or sprite has begun to touch or overlap another. Of two parts, one must be unanchored or a character.
    Touched("other: Entity"),
    /// The part or sprite has stopped touching or overlapping another.
    TouchEnded("other: Entity"),
    /// An animation has played to its end. A model's looping clip that PlayAnimation started does so each time round.
    AnimationEnded("name: string"),
    /// A joint has broken.
    Broke(""),
    /// A character's Health has reached 0.
    Died(""),
    /// A walk that Navigation.MoveTo began has ended: at its goal, or as near as the character could get.
    Arrived("reached: boolean"),
    /// A player has a new character.
    CharacterAdded("character: Entity"),
    /// The pointer has entered or left the node.
    Hovered("entered: boolean"),
    /// The primary button, or the submit input, has been pressed on the node.
    Pressed(""),
    /// A press on the node has ended.
    Released(""),
    /// The node has been clicked or submitted, or the player has finished changing its value.
    Activated("character: Entity?"),
    /// The node has been activated twice within 0.4 s.
    DoubleClicked(""),
    /// The secondary button has been pressed and released on the node.
    RightClicked(""),
    /// The pointer has moved 4 px while pressing the node.
    DragStarted(""),
    /// The pointer has moved while dragging the node. The distance is in the node's own units.
    DragMoved("dx: number, dy: number"),
    /// A drag of the node has ended.
    DragEnded("cancelled: boolean"),
    /// The node has gained focus.
    FocusGained(""),
    /// The node has lost focus. `submitted` is true if the player pressed Enter in a text box.
    FocusLost("submitted: boolean"),
    /// The player has changed the control's Text, On, Value or SelectedIndex.
    Changed("property: string, new: any, old: any"),
    /// The cancel input has been pressed while the node is the topmost modal.
    Cancelled(""),
    /// A direction was pressed or repeated, and focus stayed on the node. Down is positive.
    Nudged("dx: number, dy: number"),
    /// A link in the node's text has been clicked or submitted.
    LinkActivated("link: string"),
}

impl Signal {
    /// Whether this is an input signal, which only fires on a client.
    pub fn is_input(self) -> bool {
        self as u8 >= Self::Hovered as u8
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Arguments {
    None,
    Bool(bool),
    Entity(Entity),
    Name(Arc<str>),
    /// A movement, passed to handlers as two numbers.
    Delta(Vec2),
    /// A property, its new value and its old one.
    Change(Property, Value, Value),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    Signal(Entity, Signal, Arguments),
    PropertyChanged(Entity, Property),
    /// The newly focused node, and the previously focused one.
    FocusChanged(Option<Entity>, Option<Entity>),
    NodeActivated(Entity),
    /// A player, and their new character.
    CharacterAdded(Entity, Entity),
    /// A player, and their character.
    CharacterDied(Entity, Entity),
    /// The entity has gained the tag, or has lost it.
    Tagged(Entity, Arc<str>, bool),
    /// The language or the translation table has changed.
    LocaleChanged,
}

#[derive(Default)]
pub(crate) struct Pending {
    events: Vec<Event>,
    /// The properties such as `WasChanged` that are true for this frame.
    polled: Vec<(Entity, Property)>,
    /// Change signals, deferred to the end of the frame so that each fires once.
    changes: Vec<Event>,
    changed_properties: HashSet<(Entity, Property)>,
    changed_attributes: HashSet<(Entity, Arc<str>)>,
}

impl World {
    /// Sets whether a signal has any handlers. Only signals with handlers are queued.
    pub fn listen(&mut self, entity: Entity, signal: Signal, is_connected: bool) {
        if let Some(node) = self.node_mut(entity) {
            node.signals.set(signal, is_connected);
        }
        if matches!(signal, Signal::Touched | Signal::TouchEnded) {
            self.mark_dirty(entity, crate::Invalidates::COLLIDER);
        }
    }

    /// Sets whether a property's change signal has any handlers.
    pub fn watch(&mut self, entity: Entity, property: Property, is_connected: bool) {
        if let Some(node) = self.node_mut(entity) {
            node.watched.set(property, is_connected);
            node.may_be_watched |= is_connected;
        }
    }

    pub fn is_listening(&self, entity: Entity, signal: Signal) -> bool {
        self.node(entity)
            .is_some_and(|node| node.signals.contains(signal))
    }

    /// Whether the signal behind a property such as `WasChanged` has fired on this frame.
    pub fn has_fired(&self, entity: Entity, flag: Property) -> bool {
        self.pending.polled.contains(&(entity, flag))
    }

    pub fn forget_fired(&mut self) {
        self.pending.polled.clear();
    }

    pub fn emit(&mut self, entity: Entity, signal: Signal, arguments: Arguments) {
        let flag = match (signal, &arguments) {
            (Signal::DoubleClicked, _) => Some(Property::WasDoubleClicked),
            (Signal::RightClicked, _) => Some(Property::WasRightClicked),
            (Signal::Changed, _) if self.side() == crate::Side::Client => {
                Some(Property::WasChanged)
            }
            (Signal::FocusLost, Arguments::Bool(true)) => Some(Property::WasSubmitted),
            _ => None,
        };
        self.pending.polled.extend(flag.map(|flag| (entity, flag)));

        if self.is_listening(entity, signal) {
            let event = Event::Signal(entity, signal, arguments);
            self.pending.events.push(event);
        }
    }

    /// Queues a global event, which needs no listener on any one entity.
    pub fn broadcast(&mut self, event: Event) {
        self.pending.events.push(event);
    }

    #[inline]
    pub fn has_events(&self) -> bool {
        !self.pending.events.is_empty()
    }

    pub fn take_events(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.pending.events)
    }

    /// Queues the change signals deferred since the last call.
    pub fn release_change_events(&mut self) {
        let pending = &mut self.pending;

        pending.events.append(&mut pending.changes);
        pending.changed_properties.clear();
        pending.changed_attributes.clear();
    }

    /// Records that a property has a new value, for its change signal.
    #[inline]
    pub fn note_change(&mut self, entity: Entity, property: Property) {
        let property = property.by_name();

        let is_watched = (self.node(entity)).is_some_and(|node| node.watched.contains(property));
        if is_watched && self.pending.changed_properties.insert((entity, property)) {
            let event = Event::PropertyChanged(entity, property);
            self.pending.changes.push(event);
        }
    }

    pub(crate) fn note_attribute_change(&mut self, entity: Entity, name: Arc<str>) {
        if self.is_listening(entity, Signal::AttributeChanged)
            && (self.pending.changed_attributes).insert((entity, name.clone()))
        {
            let event = Event::Signal(entity, Signal::AttributeChanged, Arguments::Name(name));
            self.pending.changes.push(event);
        }
    }
}
