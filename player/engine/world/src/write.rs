//! The one way to write a property.

use crate::journal::Aspects;
use crate::kind::Kind;
use crate::node::{Node, Replica};
use crate::property::{Access, Invalidates, Property, Row, Type, Value};
use crate::{Arguments, Entity, Refusal, Signal, World, refuse};

/// Who makes a write.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    /// A script on this side. On a client, it hides the server's value.
    Script,
    /// The person playing, through a control. It is as local as a script's.
    Player,
    /// The server. It replaces whatever the client wrote.
    Wire,
    /// A prefab or style, which the world applies by itself to what nothing else has written.
    Style,
}

impl Origin {
    #[inline]
    pub(crate) fn is_local(self) -> bool {
        matches!(self, Self::Script | Self::Player)
    }
}

impl Node {
    /// Whether writing it changes one field of a row that the entity has, and nothing else. Most
    /// writes do.
    #[inline(always)]
    fn is_plain_write(&self, property: Property, origin: Origin) -> bool {
        let Access::Field(row) = property.access() else {
            return false;
        };
        let hides_nothing =
            |replica: &Replica| origin == Origin::Wire && replica.hidden_values.is_empty();

        self.kind == Kind::Gui
            && self.own_rows.contains(row)
            && self.own_rows.contains(Row::UIRect)
            && self.replica.as_deref().is_none_or(hides_nothing)
            && !property.invalidates().contains(Invalidates::STYLE)
            && (property != Property::Size || self.written.contains(property))
    }
}

impl World {
    /// Writes a property, attaching its row.
    #[inline(always)]
    pub fn set(
        &mut self,
        entity: Entity,
        property: Property,
        value: Value,
        origin: Origin,
    ) -> Result<(), Refusal> {
        let node = self.nodes.get_mut(entity.index()).and_then(Option::as_mut);
        let is_plain =
            |node: &&mut Node| node.entity == entity && node.is_plain_write(property, origin);
        let Some(node) = node.filter(is_plain).filter(|_| property.stores(&value)) else {
            return self.set_with_consequences(entity, property, value, origin);
        };

        node.written.set(property, true);
        let is_watched = node.watched.contains(property);
        let touch = self.journal.touch(node);
        touch.properties.set(property, true);

        if self.rows.write(entity, property, value).is_some() {
            touch.invalidates |= property.invalidates();
            if is_watched {
                self.note_change(entity, property);
            }
        }
        Ok(())
    }

    /// The general case, which may convert the value, decide the entity's kind, attach rows and restyle.
    fn set_with_consequences(
        &mut self,
        entity: Entity,
        property: Property,
        value: Value,
        origin: Origin,
    ) -> Result<(), Refusal> {
        let (property, mut value) = self.check_write(entity, property, value, origin)?;

        if let (Type::Text, Value::String(text)) = (property.ty(), &mut value) {
            if origin.is_local() && !text.is_empty() && self.texts.is_full() {
                refuse!("a world's texts are limited to 1 GiB in all");
            }
            *text = self.texts.intern(text.clone());
        }

        // A flat vector could be a Vector2 or a Vector3, and both kinds have sheets, so those decide nothing.
        if self.kind(entity) == Some(Kind::Undecided)
            && origin.is_local()
            && let Some(row) = property.row()
            && let Some(kind) = row.kind()
            && !(row == Row::Body && matches!(value, Value::Vector(vector) if vector.z == 0.0))
            && !matches!(property, Property::PartSheetSize | Property::PartCell)
        {
            self.decide(entity, kind);
        }

        self.commit(entity, property, value, origin);
        // Naming a subject takes the camera back from a script.
        if property == Property::Subject && self.camera == Some(entity) {
            self.mark_written(entity, Property::PartPosition, false, origin);
        }
        Ok(())
    }

    /// The property that a write means, and the value as it would be stored.
    #[inline(always)]
    pub(crate) fn check_write(
        &self,
        entity: Entity,
        mut property: Property,
        mut value: Value,
        origin: Origin,
    ) -> Result<(Property, Value), Refusal> {
        let node = self.live(entity)?;

        // Dividing by a Vector2 divides by its hidden z, which is 0.
        if let Value::Vector(vector) = &mut value
            && !vector.z.is_finite()
            && node.kind == Kind::Gui
            && *property.ty() != Type::Color
        {
            vector.z = 0.0;
        }
        if origin.is_local() {
            property = node.property_to_write(property, &value);
        }

        let row = writable_row(property)?;
        if origin.is_local() {
            node.admit(row)?;
        }
        if let (Property::Subject, &Value::Link(link)) = (property, &value)
            && self.follow(link).is_some_and(|subject| {
                !matches!(self.kind(subject), Some(Kind::World | Kind::Undecided))
            })
        {
            refuse!("Subject expects a 3D part, such as a player's Character");
        }
        Ok((property, property.accept(value)?))
    }

    /// Writes nil: back to the server's value, else the prefab's, else the default.
    pub fn reset(
        &mut self,
        entity: Entity,
        mut property: Property,
        origin: Origin,
    ) -> Result<(), Refusal> {
        let node = self.live(entity)?;
        if origin.is_local() {
            property = node.property_to_read(property)?;
        }
        writable_row(property)?;

        if origin.is_local() && node.replica.is_some() {
            self.reveal_server_value(entity, property);
        } else {
            self.unwrite(entity, property, origin);
        }

        Ok(())
    }

    /// Makes a write that has been checked.
    #[inline]
    pub(crate) fn commit(
        &mut self,
        entity: Entity,
        property: Property,
        value: Value,
        origin: Origin,
    ) {
        let (Some(node), Some(row)) = (self.node(entity), property.row()) else {
            return;
        };

        let (rows, was_written) = (node.own_rows, node.written.contains(property));
        self.mark_written(entity, property, true, origin);

        // The server says for itself which other rows its entity has.
        if !(rows.contains(Row::UIRect) && rows.contains(row)) && origin.is_local() {
            self.attach_companions(entity, row);
        }
        if !rows.contains(row) && property.access() == Access::Field(row) {
            self.attach(entity, row);
        }

        self.store(entity, property, value, origin);
        if property == Property::Size && !was_written
            || property.invalidates().contains(Invalidates::STYLE)
        {
            self.inherit(entity);
            self.restyle(entity);
        }
    }

    /// Makes `property` no longer written directly.
    pub(crate) fn unwrite(&mut self, entity: Entity, property: Property, origin: Origin) {
        self.mark_written(entity, property, false, origin);

        if let Some(value) = self.fallback(entity, property) {
            self.store(entity, property, value, origin);
        }
        if property == Property::Size || property.invalidates().contains(Invalidates::STYLE) {
            self.inherit(entity);
            self.restyle(entity);
        }
    }

    #[inline]
    fn mark_written(&mut self, entity: Entity, property: Property, written: bool, origin: Origin) {
        if self.node(entity).is_some_and(|node| node.replica.is_some()) {
            self.keep_server_value(entity, property, origin);
        }
        if let Some(node) = self.node_mut(entity) {
            node.written.set(property, written);
        }
        if let Some(touch) = self.touch(entity, Aspects::empty(), Invalidates::empty()) {
            touch.properties.set(property, true);
        }
    }

    /// Puts a value into effect.
    #[inline]
    pub(crate) fn store(
        &mut self,
        entity: Entity,
        property: Property,
        value: Value,
        origin: Origin,
    ) {
        match property.access() {
            Access::Presence { row, when } if value == Value::Bool(when) => {
                self.attach(entity, row)
            }
            Access::Presence { row, .. } => self.strip(entity, row, origin),
            _ => {
                let was_alive = matches!(property, Property::Health | Property::MaxHealth)
                    && self.humanoid(entity).is_alive();

                if self.rows.write(entity, property, value).is_some() {
                    self.touch(entity, Aspects::empty(), property.invalidates());
                    self.note_change(entity, property);
                    match property {
                        Property::Scripts => self.rescripted.push(entity),
                        Property::Character if let Some(character) = self.character_of(entity) => {
                            self.emit(entity, Signal::CharacterAdded, Arguments::Entity(character))
                        }
                        _ if was_alive && !self.humanoid(entity).is_alive() => {
                            self.emit(entity, Signal::Died, Arguments::None)
                        }
                        _ => {}
                    }
                }
            }
        }
    }
}

#[inline]
fn writable_row(property: Property) -> Result<Row, Refusal> {
    match property.row() {
        Some(row) => Ok(row),
        None => refuse!("{} is read only", property.name()),
    }
}
