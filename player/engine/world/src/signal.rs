//! Entities' signals, queued as IDs for whoever runs the handlers.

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

            /// As a Luau function's.
            pub fn parameters(self) -> &'static str {
                [$($parameters),*][self as usize]
            }

            pub fn doc(self) -> &'static str {
                [$($doc),*][self as usize].trim()
            }
        }
    };
}

// Hovered, and all after it, come from the player.
signals! {
    /// It has gained a child.
    ChildAdded("child: Entity"),
    /// It has lost a child.
    ChildRemoved("child: Entity"),
    /// It is about to be destroyed, and can still be read.
    Destroying(""),
    /// One of its attributes has another value; once a frame at most for each.
    AttributeChanged("name: string"),
    /// Another part has come against it or into it. One of the two is loose, or a character.
    Touched("other: Entity"),
    /// They have parted.
    TouchEnded("other: Entity"),
    /// A character's Health has reached 0.
    Died(""),
    /// A player has a new character.
    CharacterAdded("character: Entity"),
    /// The pointer has entered or left it.
    Hovered("entered: boolean"),
    /// The primary button, or the submit input, has gone down on it.
    Pressed(""),
    /// That press has ended.
    Released(""),
    /// It has been clicked or submitted, or the player has finished changing it.
    Activated("character: Entity?"),
    /// It has been activated twice within 0.4 s.
    DoubleClicked(""),
    /// The secondary button has gone down and up on it.
    RightClicked(""),
    /// The pointer that holds it has travelled 4 px.
    DragStarted(""),
    /// That pointer has moved, in the node's own units.
    DragMoved("dx: number, dy: number"),
    /// The drag is over.
    DragEnded("cancelled: boolean"),
    /// It has gained focus.
    FocusGained(""),
    /// It has lost focus; a text box's Enter submits.
    FocusLost("submitted: boolean"),
    /// The player has changed its Text, On, Value or SelectedIndex.
    Changed("property: string, new: any, old: any"),
    /// The cancel input has been pressed while it is the topmost modal.
    Cancelled(""),
    /// A direction has been pressed, or has repeated, and left the focus on it. Down is positive.
    Nudged("dx: number, dy: number"),
}

impl Signal {
    /// Whether it only ever fires on a client.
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
    /// Passed as two numbers.
    Delta(Vec2),
    /// A property, its new value and its old one.
    Change(Property, Value, Value),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    Signal(Entity, Signal, Arguments),
    PropertyChanged(Entity, Property),
    /// The node that has focus, and the one that had it.
    FocusChanged(Option<Entity>, Option<Entity>),
    NodeActivated(Entity),
    /// The language has changed, or its texts have.
    LocaleChanged,
}

#[derive(Default)]
pub(crate) struct Pending {
    events: Vec<Event>,
    /// Change signals, which wait for the end of the frame so that each fires once.
    changes: Vec<Event>,
    changed_properties: HashSet<(Entity, Property)>,
    changed_attributes: HashSet<(Entity, Arc<str>)>,
}

impl World {
    /// Says whether anything is connected to a signal. Only such signals are queued.
    pub fn listen(&mut self, entity: Entity, signal: Signal, is_connected: bool) {
        if let Some(node) = self.node_mut(entity) {
            node.signals.set(signal, is_connected);
        }
        if matches!(signal, Signal::Touched | Signal::TouchEnded) {
            self.mark_dirty(entity, crate::Invalidates::COLLIDER);
        }
    }

    /// The same for a property's change signal.
    pub fn watch(&mut self, entity: Entity, property: Property, is_connected: bool) {
        if let Some(node) = self.node_mut(entity) {
            node.watched.set(property, is_connected);
        }
    }

    pub fn is_listening(&self, entity: Entity, signal: Signal) -> bool {
        self.node(entity)
            .is_some_and(|node| node.signals.contains(signal))
    }

    pub fn emit(&mut self, entity: Entity, signal: Signal, arguments: Arguments) {
        if self.is_listening(entity, signal) {
            let event = Event::Signal(entity, signal, arguments);
            self.pending.events.push(event);
        }
    }

    /// Queues one of the events that fire for every node.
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

    /// Queues the change signals that have gathered since the last call.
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
