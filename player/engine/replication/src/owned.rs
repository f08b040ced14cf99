//! `NetworkOwner`, on a client: sending the motion of the entities that it owns.

use std::collections::BTreeMap;

use marquee_world::{Entity, Seconds, WireId, World};

use crate::Connection;
use crate::datagram::DatagramToServer;
use crate::message::{TickNumber, ToServer, encode};
use crate::motion::{Mask, Motion, OwnerMotion, REST_SECONDS};

/// An update takes 66 bytes at most.
const UPDATES_IN_A_DATAGRAM: usize = 16;

/// The most updates that one frame sends on a lossy link. Entities that have waited longest go first.
const MOST_UPDATES: usize = 8 * UPDATES_IN_A_DATAGRAM;

const SHORTEST_INTERVAL: f64 = 1.0 / 70.0;

#[derive(Default)]
pub(crate) struct OwnedEntities {
    entities: BTreeMap<WireId, Tracked>,
    sequence: u64,
    since_sent: f64,
}

struct Tracked {
    entity: Entity,
    /// The values last sent to the server, or received from it.
    known: Motion,
    /// The properties that have gone only by datagram, and so may have been lost.
    unconfirmed: Mask,
    still_for: f64,
    last_sequence: u64,
}

impl OwnedEntities {
    pub(crate) fn contains(&self, id: WireId) -> bool {
        self.entities.contains_key(&id)
    }

    pub(crate) fn set_owned(&mut self, world: &World, id: WireId, entity: Option<Entity>) {
        let Some(entity) = entity else {
            self.entities.remove(&id);
            return;
        };

        self.entities.entry(id).or_insert_with(|| Tracked {
            entity,
            known: Motion::read(world, entity, Mask::ALL),
            unconfirmed: Mask::default(),
            still_for: 0.0,
            last_sequence: 0,
        });
    }

    /// Notes a write of the server's, so that it is not sent back.
    pub(crate) fn note_forced(&mut self, id: WireId, motion: Motion) {
        if let Some(tracked) = self.entities.get_mut(&id) {
            motion
                .values()
                .for_each(|(index, value)| tracked.known.0[index] = Some(value));
        }
    }

    /// Sends moving entities by datagram, and each that has come to rest by a message that cannot be lost.
    pub(crate) fn send(
        &mut self,
        connection: &Connection,
        world: &World,
        applied: TickNumber,
        dt: Seconds,
    ) {
        self.since_sent += dt.0;
        if self.entities.is_empty() || connection.is_lossy() && self.since_sent < SHORTEST_INTERVAL
        {
            return;
        }

        self.sequence += 1;
        let (elapsed, mut moving) = (std::mem::take(&mut self.since_sent), Vec::new());
        let mut in_turn: Vec<_> = self.entities.iter_mut().collect();
        in_turn.sort_by_key(|(_, tracked)| tracked.last_sequence);

        for (&id, tracked) in in_turn {
            let current = Motion::read(world, tracked.entity, Mask::ALL);
            let changed = Mask::from_fn(|index| current.0[index] != tracked.known.0[index]);
            let mask = tracked.unconfirmed.union(changed);
            if mask.is_empty() || moving.len() == MOST_UPDATES || !current.is_in_range() {
                continue;
            }

            let motion = Motion::read(world, tracked.entity, mask);
            let update = OwnerMotion {
                id,
                sequence: self.sequence,
                applied,
                motion,
            };
            tracked.still_for = if changed.is_empty() {
                tracked.still_for + elapsed
            } else {
                0.0
            };
            (tracked.known, tracked.last_sequence) = (current, self.sequence);

            if connection.is_lossy() && tracked.still_for <= REST_SECONDS {
                tracked.unconfirmed = mask;
                moving.push(update);
            } else {
                tracked.unconfirmed = Mask::default();
                connection.send(&ToServer::Motion(update));
            }
        }

        for updates in moving.chunks(UPDATES_IN_A_DATAGRAM) {
            connection.send_datagram(encode(&DatagramToServer::Motion(updates.to_vec())));
        }
    }
}
