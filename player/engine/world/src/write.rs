//! Writing properties. Every write takes this path.

use glam::Vec3;

use crate::journal::Aspects;
use crate::kind::Kind;
use crate::node::{Node, Replica};
use crate::property::{Access, Component, Invalidates, Property, Type, Value, Writer, Written};
use crate::{Entity, GameError, Side, UDim2, World, bail};

/// The source of a property write.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    /// A script on this side. On a client, the write overrides the server's value.
    Script,
    /// The player, through a control. The write is local, like a script's.
    Player,
    /// The server, through replication. The write replaces whatever the client wrote.
    Wire,
    /// The engine, for a style or the orbiting camera. The property does not count as written.
    Engine,
}

impl Origin {
    #[inline]
    pub(crate) fn is_local(self) -> bool {
        matches!(self, Self::Script | Self::Player)
    }
}

impl Node {
    /// Whether a write can take the fast path: it changes one field of an attached component, and
    /// nothing else. Most writes can.
    #[inline(always)]
    fn is_plain_write(&self, property: Property, origin: Origin) -> bool {
        let Access::Field(component) = property.access() else {
            return false;
        };
        let hides_nothing =
            |replica: &Replica| origin == Origin::Wire && replica.hidden_values.is_empty();

        let rules = property.rules();

        self.kind == Kind::Gui
            && origin != Origin::Engine
            && !rules.has_write_hooks
            && !(self.may_have_heirs && crate::heirs::INHERITED.contains(component))
            && self.own_components.contains(component)
            && self.own_components.contains(Component::UIRect)
            && self.replica.as_deref().is_none_or(hides_nothing)
            && !property.invalidates().contains(Invalidates::STYLE)
            && (!rules.restyles_when_written || self.written.contains(property))
    }

    #[inline(always)]
    fn is_plain_write_outside_ui(&self, property: Property, origin: Origin) -> bool {
        let Access::Field(component) = property.access() else {
            return false;
        };
        // A client's first write of a replica's property must put the server's value aside.
        let keeps_nothing = |replica: &Replica| {
            let is_hidden = replica
                .hidden_values
                .iter()
                .any(|hidden| hidden.0 == property);
            origin == Origin::Engine || is_hidden == origin.is_local()
        };

        matches!(self.kind, Kind::Sprite | Kind::Part)
            && !property.rules().has_write_hooks
            && self.own_components.contains(component)
            && self.replica.as_deref().is_none_or(keeps_nothing)
    }
}

impl World {
    /// Writes a property, attaching its component.
    pub fn set(
        &mut self,
        entity: Entity,
        property: Property,
        value: Value,
        origin: Origin,
    ) -> Result<(), GameError> {
        match value {
            Value::Vector(vector) => self.set_vector(entity, property, vector, origin),
            Value::Number(number) => self.set_number(entity, property, number, origin),
            value => self.write(entity, property, value, origin),
        }
    }

    /// As [`Self::set`], and faster.
    #[inline(always)]
    pub fn set_number(
        &mut self,
        entity: Entity,
        property: Property,
        number: f32,
        origin: Origin,
    ) -> Result<(), GameError> {
        self.write(entity, property, number, origin)
    }

    /// As [`Self::set`], and faster.
    #[inline(always)]
    pub fn set_udim2(
        &mut self,
        entity: Entity,
        property: Property,
        udim: UDim2,
        origin: Origin,
    ) -> Result<(), GameError> {
        self.write(entity, property, udim, origin)
    }

    /// As [`Self::set`], and faster.
    #[inline(always)]
    pub fn set_vector(
        &mut self,
        entity: Entity,
        property: Property,
        vector: Vec3,
        origin: Origin,
    ) -> Result<(), GameError> {
        // In the UI, a `Vector2` stands for a `UDim2` in pixels.
        if matches!(property.ty(), Type::UDim2)
            && vector.z == 0.0
            && self.kind(entity) == Some(Kind::Gui)
        {
            return self.write(
                entity,
                property,
                UDim2::from_offset(vector.truncate()),
                origin,
            );
        }
        self.write(entity, property, vector, origin)
    }

    #[inline(always)]
    fn write(
        &mut self,
        entity: Entity,
        property: Property,
        value: impl Written,
        origin: Origin,
    ) -> Result<(), GameError> {
        let node = match self.nodes.get_mut(entity.index()) {
            Some(Some(node))
                if node.entity == entity
                    && node.is_plain_write(property, origin)
                    && value.is_stored_by(property) =>
            {
                node
            }
            _ => return self.write_outside_ui(entity, property, value, origin),
        };

        let was_written = node.written.contains(property);
        node.written.set(property, true);
        let is_watched = node.may_be_watched && node.watched.contains(property);
        let is_altered = value
            .store(&mut self.components, entity, property)
            .is_some();

        let mut entry = self.journal.entry(node);
        entry.note_written(property);
        if is_altered || !was_written {
            entry.note_altered(property);
        }
        if is_altered {
            entry.change.invalidates |= property.invalidates();

            if is_watched {
                self.note_change(entity, property);
            }
        }
        Ok(())
    }

    /// As the first part of [`Self::write`], for a sprite or a part.
    #[inline(always)]
    fn write_outside_ui(
        &mut self,
        entity: Entity,
        named: Property,
        value: impl Written,
        origin: Origin,
    ) -> Result<(), GameError> {
        let side = self.side();
        let (node, property) = match self.nodes.get_mut(entity.index()) {
            Some(Some(node))
                if node.entity == entity
                    && let property = named.for_kind(node.kind).unwrap_or(named)
                    && node.is_plain_write_outside_ui(property, origin)
                    && value.is_stored_by(property) =>
            {
                (node, property)
            }
            _ => return self.set_with_consequences(entity, named, value.into_value(), origin),
        };

        let is_first = origin != Origin::Engine && !node.written.contains(property);
        let is_altered = value
            .store(&mut self.components, entity, property)
            .is_some()
            || is_first;

        if is_first {
            node.written.set(property, true);
        }
        // A client's journal is read only by its UI.
        if side == Side::Server && origin != Origin::Engine {
            let mut entry = self.journal.entry(node);
            entry.note_written(property);

            if is_altered {
                entry.note_altered(property);
            }
        }
        // A sample of motion that repeats the last one still tells a view that the entity has stopped.
        if is_altered || origin == Origin::Wire {
            let stale = property.invalidates();
            for list in &mut self.journal.cursors {
                list.note(node, stale);
            }
        }
        if is_altered && node.may_be_watched && node.watched.contains(property.by_name()) {
            self.note_change(entity, property);
        }
        Ok(())
    }

    /// The slow path, which may convert the value, decide the entity's kind, attach components and restyle.
    #[inline(never)]
    fn set_with_consequences(
        &mut self,
        entity: Entity,
        property: Property,
        value: Value,
        origin: Origin,
    ) -> Result<(), GameError> {
        let (property, mut value) = self.check_write(entity, property, value, origin)?;
        if let (Access::Converted, &Value::Vector(vector)) = (property.access(), &value) {
            return self.write_world_space(entity, property, vector, origin);
        }

        if let (Type::Text, Value::String(text)) = (property.ty(), &mut value) {
            if origin.is_local() && !text.is_empty() && self.texts.is_full() {
                bail!("a world's texts are limited to 1 GiB in all");
            }
            *text = self.texts.intern(text.clone());
        } else if origin.is_local() {
            self.ledger.admit(&value)?;
        }

        if origin == Origin::Engine {
            self.store(entity, property, value, origin);
            return Ok(());
        }

        let rules = property.rules();
        if self.kind(entity) == Some(Kind::Undecided)
            && origin.is_local()
            && let Some(kind) = property.component().and_then(Component::kind)
            && !rules.is_provisional.is_some_and(|test| test(&value))
        {
            self.decide(entity, kind);
        }

        self.commit(entity, property, value, origin);
        if let Some(on_write) = rules.on_write {
            on_write(self, entity, origin);
        }
        Ok(())
    }

    /// Validates a write. Returns the property resolved for the entity's kind, and the value in stored
    /// form.
    #[inline(always)]
    pub(crate) fn check_write(
        &self,
        entity: Entity,
        mut property: Property,
        mut value: Value,
        origin: Origin,
    ) -> Result<(Property, Value), GameError> {
        let node = self.live(entity)?;

        // Dividing by a Vector2 divides by its implicit z of 0, so discard a non-finite z.
        if let Value::Vector(vector) = &mut value
            && !vector.z.is_finite()
            && matches!(node.kind, Kind::Gui | Kind::Sprite)
            && *property.ty() != Type::Color
        {
            vector.z = 0.0;
        }
        if property.access() == Access::Converted {
            self.check_world_space(entity, property)?;
            return Ok((property, property.accept(value)?));
        }
        if origin.is_local() {
            property = node.property_to_write(property, &value);
        }

        let component = writable_component(property)?;
        if origin.is_local() {
            node.check_can_have(component)?;
            Self::check_writer(node, property)?;
        }
        if let Some(check) = property.rules().check {
            check(self, &value)?;
        }
        Ok((property, property.accept(value)?))
    }

    /// Writes nil, which restores the server's value, else the style's or prefab's, else the default.
    pub fn reset(
        &mut self,
        entity: Entity,
        mut property: Property,
        origin: Origin,
    ) -> Result<(), GameError> {
        let node = self.live(entity)?;
        if origin.is_local() {
            property = node.property_to_read(property)?;
        }
        writable_component(property)?;
        if origin.is_local() {
            Self::check_writer(node, property)?;
        }

        if origin.is_local() && node.replica.is_some() {
            self.reveal_server_value(entity, property);
        } else {
            self.unwrite(entity, property, origin);
        }

        Ok(())
    }

    /// A client may set a server's property on an entity of its own, as a prefab does, where it has no effect.
    fn check_writer(node: &Node, property: Property) -> Result<(), GameError> {
        match property.rules().writer {
            Writer::Engine => bail!("{} is read only", property.name()),
            Writer::Server if node.replica.is_some() => {
                bail!("{} can only be set in a server script", property.name())
            }
            _ => Ok(()),
        }
    }

    /// Applies a write that has already been validated.
    #[inline]
    pub(crate) fn commit(
        &mut self,
        entity: Entity,
        property: Property,
        value: Value,
        origin: Origin,
    ) {
        let (Some(node), Some(component)) = (self.node(entity), property.component()) else {
            return;
        };

        let (components, was_written) = (node.own_components, node.written.contains(property));
        self.mark_written(entity, property, true, origin);

        // Only local writes attach dependencies: the server replicates its components explicitly.
        if !(components.contains(Component::UIRect) && components.contains(component))
            && origin.is_local()
        {
            self.attach_companions(entity, component);
        }
        if !components.contains(component) && property.access() == Access::Field(component) {
            self.attach(entity, component);
        }

        self.store(entity, property, value, origin);
        self.bequeath(entity, property);

        if property.rules().restyles_when_written && !was_written
            || property.invalidates().contains(Invalidates::STYLE)
        {
            self.inherit(entity);
            self.restyle(entity);
        }
    }

    /// Clears the direct write of `property`, and restores its fallback value.
    pub(crate) fn unwrite(&mut self, entity: Entity, property: Property, origin: Origin) {
        self.mark_written(entity, property, false, origin);

        if let Some(value) = self.fallback(entity, property) {
            self.store(entity, property, value, origin);
        }
        self.bequeath(entity, property);

        if property.rules().restyles_when_written
            || property.invalidates().contains(Invalidates::STYLE)
        {
            self.inherit(entity);
            self.restyle(entity);
        }
    }

    #[inline]
    pub(crate) fn mark_written(
        &mut self,
        entity: Entity,
        property: Property,
        written: bool,
        origin: Origin,
    ) {
        if self.node(entity).is_some_and(|node| node.replica.is_some()) {
            self.keep_server_value(entity, property, origin);
        }
        if property == Property::Name {
            self.refile_child(entity);
        }
        let mut is_rewrite = false;
        if let Some(node) = self.node_mut(entity) {
            // A property that is a component's presence has no stored value for `store` to compare.
            is_rewrite = written
                && node.written.contains(property)
                && matches!(property.access(), Access::Field(_));
            node.written.set(property, written);
        }
        if let Some(mut entry) = self.record_change(entity, Aspects::empty(), Invalidates::empty())
        {
            entry.note_written(property);
            if !is_rewrite {
                entry.note_altered(property);
            }
        }

        // Rendering may depend on whether a property is written, as a part's tint does on `Color`.
        self.mark_dirty(entity, property.invalidates());
    }

    /// Stores a value and reports any change, without marking the property as written.
    #[inline]
    pub(crate) fn store(
        &mut self,
        entity: Entity,
        property: Property,
        value: Value,
        origin: Origin,
    ) {
        match property.access() {
            Access::Presence { component, when } if value == Value::Bool(when) => {
                self.attach(entity, component)
            }
            Access::Presence { component, .. } => self.detach(entity, component, origin),
            _ => {
                let on_change = property.rules().on_change;
                let old = on_change.and_then(|_| self.components.read(entity, property));

                if value
                    .store(&mut self.components, entity, property)
                    .is_some()
                {
                    if let Some(mut entry) =
                        self.record_change(entity, Aspects::empty(), property.invalidates())
                    {
                        entry.note_altered(property);
                    }
                    self.note_change(entity, property);
                    if let Some((on_change, old)) = on_change.zip(old) {
                        on_change(self, entity, old);
                    }
                }
            }
        }
    }
}

#[inline]
fn writable_component(property: Property) -> Result<Component, GameError> {
    match property.component() {
        Some(component) => Ok(component),
        None => bail!("{} is read only", property.name()),
    }
}
