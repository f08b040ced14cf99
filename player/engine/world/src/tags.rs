//! Tags: names by which scripts find groups of entities.

use std::sync::Arc;

use crate::{Entity, Event, GameError, Side, World, bail};

const MAX_TAG_BYTES: usize = 1024;

/// The approximate memory cost of one tag on one entity, with its place in the index.
pub(crate) fn tag_bytes(tag: &str) -> usize {
    384 + tag.len()
}

impl World {
    pub fn has_tag(&self, entity: Entity, tag: &str) -> bool {
        let extras = self.node(entity).and_then(|node| node.extras.as_ref());
        extras.is_some_and(|extras| extras.tags.contains(tag))
    }

    pub fn tags(&self, entity: Entity) -> impl Iterator<Item = &Arc<str>> {
        let extras = self.node(entity).and_then(|node| node.extras.as_ref());
        extras.into_iter().flat_map(|extras| &extras.tags)
    }

    /// The entities with a tag, oldest first.
    pub fn tagged(&self, tag: &str) -> impl Iterator<Item = Entity> {
        (self.tagged.get(tag).into_iter()).flat_map(|entities| entities.values().copied())
    }

    /// Sets whether a script listens for entities that gain or lose a tag.
    pub fn watch_tag(&mut self, tag: &str, is_watched: bool) {
        match is_watched {
            true => self.watched_tags.insert(tag.into()),
            false => self.watched_tags.remove(tag),
        };
    }

    /// Announces that an entity which is being destroyed loses its tags.
    pub(crate) fn announce_lost_tags(&mut self, entity: Entity) {
        let watched = self
            .tags(entity)
            .filter(|&tag| self.watched_tags.contains(tag));

        for tag in watched.cloned().collect::<Vec<_>>() {
            self.broadcast(Event::Tagged(entity, tag, false));
        }
    }

    pub fn set_tag(&mut self, entity: Entity, tag: &str, is_tagged: bool) -> Result<(), GameError> {
        let (made, is_going) = self
            .live(entity)
            .map(|node| (node.made, node.is_being_destroyed))?;
        if tag.len() > MAX_TAG_BYTES {
            bail!("a tag is limited to 1,024 bytes");
        }

        match (self.has_tag(entity, tag), is_tagged) {
            (false, true) => {
                self.check_attribute_room(tag_bytes(tag))?;
                self.attribute_bytes += tag_bytes(tag);
            }
            (true, false) => self.attribute_bytes -= tag_bytes(tag),
            _ => {}
        }

        let tag = Arc::<str>::from(tag);
        if !is_going && self.watched_tags.contains(&tag) && self.has_tag(entity, &tag) != is_tagged
        {
            self.broadcast(Event::Tagged(entity, tag.clone(), is_tagged));
        }
        if self.side() == Side::Server {
            self.journal.tags.insert((entity, tag.clone()));
        }

        if let Some(node) = self.node_mut(entity) {
            if is_tagged {
                node.extras_mut().tags.insert(tag.clone());
                self.tagged.entry(tag).or_default().insert(made, entity);
            } else {
                node.extras_mut().tags.remove(&tag);
                self.unindex_tag(&tag, made);
            }
        }

        Ok(())
    }

    pub(crate) fn unindex_tag(&mut self, tag: &str, made: u64) {
        if let Some(entities) = self.tagged.get_mut(tag) {
            entities.remove(&made);

            if entities.is_empty() {
                self.tagged.remove(tag);
            }
        }
    }
}
