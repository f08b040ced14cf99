//! Connecting the world's events to the runtime's signals. A property's change signal goes by the
//! property's name, which no signal shares.

use std::borrow::Cow;

use marquee_state::SideState;
use marquee_world::{Access, Arguments, Entity, Event, Property, Side, Signal, Value};

use crate::context::Context;
use crate::raw::{Handle, Outcome, Stack};
use crate::runtime::Natives;

pub(super) const NATIVES: Natives = &[(c"listen", listen)];

/// A computed or derived property with a change signal. No write changes it, so it is compared each
/// frame.
pub(crate) struct Polled {
    entity: Entity,
    property: Property,
    last: Option<Value>,
}

pub(super) fn changed_signal(stack: &mut Stack) -> Outcome {
    stack.take_live(1)?;

    let property = super::take_property(stack, 2)?;

    if property.access() == Access::Computed {
        stack.client(property.name())?;
    }

    stack.take::<&Handle>(1)?.has_signals.set(true);
    let function = stack.push_entry_point("signalOf");
    stack.push_copy(1);
    stack.push_copy(2);
    Ok(stack.call(function))
}

/// `(entity, name, isConnected)`: called when a signal gains its first handler or loses its last.
fn listen(stack: &mut Stack) -> Outcome {
    let is_connected: bool = stack.take(3)?;
    let entity = match is_connected {
        true => stack.take_live(1)?,
        false => stack.take::<&Handle>(1)?.entity,
    };

    let name: Cow<str> = stack.take(2)?;
    let state = &stack.context.state;

    if let Some(&signal) = Signal::ALL.iter().find(|signal| signal.name() == name) {
        state.game_mut().world.listen(entity, signal, is_connected);
        return stack.give(signal.is_input() && stack.context.side == Side::Server);
    }

    if let Some(property) = stack.property(2) {
        state.game_mut().world.watch(entity, property, is_connected);

        if matches!(
            property.access(),
            Access::Computed | Access::Derived | Access::Converted
        ) || property == Property::Angle
        {
            let mut polled = stack.context.polled.borrow_mut();

            if is_connected {
                let last = sample(state, entity, property);
                polled.push(Polled {
                    entity,
                    property,
                    last,
                });
            } else if state.game().world.is_alive(entity) {
                polled.retain(|polled| (polled.entity, polled.property) != (entity, property));
            }
        }
    }

    Ok(0)
}

fn sample(state: &SideState, entity: Entity, property: Property) -> Option<Value> {
    let source = if property == Property::TextId {
        Property::Text
    } else {
        property
    };
    state.read(entity, source).ok()
}

pub(crate) fn poll_computed(context: &Context) {
    let state = &context.state;

    context.polled.borrow_mut().retain_mut(|polled| {
        let now = sample(state, polled.entity, polled.property);

        if std::mem::replace(&mut polled.last, now) != polled.last {
            state
                .game_mut()
                .world
                .note_change(polled.entity, polled.property);
        }
        state.game().world.is_alive(polled.entity)
    });
}

/// Runs the handlers of the events that the world has queued. It leaves the stack as it is.
#[inline]
pub(crate) fn fire_events(stack: &mut Stack) {
    if stack.game().world.has_events() {
        let events = stack.game_mut().world.take_events();

        for event in events {
            fire(stack, event);
        }
    }
}

fn fire(stack: &mut Stack, event: Event) {
    // An earlier handler may have destroyed what this event is about.
    let context = stack.context;
    let is_alive = |entity| context.state.game().world.is_alive(entity);

    let (entity, name, arguments) = match event {
        Event::FocusChanged(new, old) => {
            let nodes = [new, old].map(|node| node.filter(|&node| is_alive(node)));
            return stack.notify("Focus.Changed", |stack| {
                nodes.into_iter().for_each(|node| stack.push(node))
            });
        }
        Event::CharacterAdded(player, character) if is_alive(player) && is_alive(character) => {
            return stack.notify("Players.CharacterAdded", |stack| {
                [player, character]
                    .into_iter()
                    .for_each(|entity| stack.push(entity))
            });
        }
        Event::CharacterDied(player, character) if is_alive(player) && is_alive(character) => {
            let attacker = {
                let world = &context.state.game().world;
                world
                    .humanoid(character)
                    .attacker
                    .and_then(|link| world.follow(link))
            };
            return stack.notify("Players.CharacterDied", |stack| {
                [Some(player), Some(character), attacker]
                    .into_iter()
                    .for_each(|entity| stack.push(entity))
            });
        }
        Event::NodeActivated(node) if is_alive(node) => {
            return stack.notify("Input.NodeActivated", |stack| stack.push(node));
        }
        Event::Tagged(entity, tag, is_added) if is_alive(entity) => {
            return stack.call_entry_point("fireTag", |stack| {
                stack.push(&*tag);
                stack.push(is_added);
                stack.push(entity);
            });
        }
        Event::NodeActivated(_)
        | Event::Tagged(..)
        | Event::CharacterAdded(..)
        | Event::CharacterDied(..) => return,
        Event::LocaleChanged => {
            let language = context.state.game().world.language().clone();
            return stack.notify("Locale.Changed", |stack| stack.push(language.as_str()));
        }
        Event::Signal(entity, signal, arguments) => (entity, signal.name(), arguments),
        Event::PropertyChanged(entity, property) => (entity, property.name(), Arguments::None),
    };

    if !is_alive(entity) || matches!(arguments, Arguments::Entity(other) if !is_alive(other)) {
        return;
    }

    let function = stack.push_entry_point("fire");
    stack.push(entity);
    stack.push(name);

    match arguments {
        Arguments::None => {}
        Arguments::Bool(value) => stack.push(value),
        Arguments::Entity(other) => stack.push(other),
        Arguments::Name(name) => stack.push(&*name),
        Arguments::Change(property, new, old) => {
            stack.push(property.name());
            stack.push(new);
            stack.push(old);
        }
        Arguments::Delta(delta) => {
            stack.push(delta.x);
            stack.push(delta.y);
        }
    }

    let results = stack.call(function);
    stack.pop(results);
}
