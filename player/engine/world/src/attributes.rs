//! Attributes: a script's own named values on an entity, which replicate.

use std::sync::Arc;

use crate::{Entity, GameError, Origin, Scalar, Side, World, bail};

const MAX_NAME_BYTES: usize = 1024;
const MAX_STRING_BYTES: usize = 1 << 20;

/// Caps attribute memory per world, so that scripts cannot use it to evade their own memory limit.
const MAX_BYTES_IN_ALL: usize = 1 << 30;

/// The approximate memory cost of one attribute.
pub(crate) fn attribute_bytes((name, value): (&Arc<str>, &Scalar)) -> usize {
    64 + name.len() + value.bytes()
}

impl World {
    pub(crate) fn check_attribute_room(&self, more: usize) -> Result<(), GameError> {
        if self.attribute_bytes + more > MAX_BYTES_IN_ALL {
            bail!("a world's tags and attributes are limited to 1 GiB in all");
        }
        Ok(())
    }

    pub fn attribute(&self, entity: Entity, name: &str) -> Option<&Scalar> {
        self.node(entity)?.extras.as_ref()?.attributes.get(name)
    }

    /// An entity's attributes, sorted by name.
    pub fn attributes(&self, entity: Entity) -> impl Iterator<Item = (&Arc<str>, &Scalar)> {
        let extras = self.node(entity).and_then(|node| node.extras.as_ref());
        extras.into_iter().flat_map(|extras| &extras.attributes)
    }

    /// Writes an attribute. `None` removes it or, on a client, restores the server's value.
    pub fn set_attribute(
        &mut self,
        entity: Entity,
        name: &str,
        mut value: Option<Scalar>,
        origin: Origin,
    ) -> Result<(), GameError> {
        self.live(entity)?;
        Self::check_attribute(name, value.as_ref())?;

        let name = Arc::<str>::from(name);
        let old = self.attribute(entity, &name).cloned();
        let bytes = |value: &Option<Scalar>| {
            value
                .as_ref()
                .map_or(0, |value| attribute_bytes((&name, value)))
        };
        if origin.is_local() {
            self.check_attribute_room(bytes(&value).saturating_sub(bytes(&old)))?;
        }

        if let Some(replica) = self.replica_mut(entity) {
            let hidden = &mut replica.hidden_attributes;

            match (origin.is_local(), &value) {
                (true, Some(_)) => drop(hidden.entry(name.clone()).or_insert(old.clone())),
                (true, None) => value = hidden.remove(&name).unwrap_or(old.clone()),
                (false, _) => drop(hidden.remove(&name)),
            }
        }

        if self.side() == Side::Server {
            *self
                .journal
                .attributes
                .entry((entity, name.clone()))
                .or_default() |= value != old;
        }
        if value == old {
            return Ok(());
        }

        self.attribute_bytes = self.attribute_bytes + bytes(&value) - bytes(&old);
        if let Some(node) = self.node_mut(entity) {
            match value {
                Some(value) => node.extras_mut().attributes.insert(name.clone(), value),
                None => node.extras_mut().attributes.remove(&name),
            };
        }

        if self
            .components(entity)
            .contains(crate::Component::SpriteShader)
        {
            self.mark_dirty(entity, crate::Invalidates::MATERIAL);
        }
        self.note_attribute_change(entity, name);
        Ok(())
    }

    /// Validates an attribute's name and value as [`Self::set_attribute`] does, without writing.
    pub fn check_attribute(name: &str, value: Option<&Scalar>) -> Result<(), GameError> {
        if name.len() > MAX_NAME_BYTES {
            bail!("an attribute's name is limited to 1,024 bytes");
        }

        match value {
            Some(value) if !value.is_finite() => bail!("attr.{name} cannot be NaN or infinite"),
            Some(Scalar::String(bytes)) if bytes.len() > MAX_STRING_BYTES => {
                bail!("attr.{name} is limited to 1 MiB, got {} bytes", bytes.len())
            }
            _ => Ok(()),
        }
    }
}
