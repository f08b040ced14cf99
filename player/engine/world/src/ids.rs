//! The IDs and units that the whole engine shares.

use std::collections::VecDeque;
use std::fmt;
use std::num::NonZeroU64;

use serde::{Deserialize, Serialize};

/// A generational handle to an entity of one world. A destroyed entity's handle is never reused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Entity(NonZeroU64);

impl Entity {
    fn new(index: u32, generation: u16) -> Self {
        Self(NonZeroU64::MIN.saturating_add(u64::from(generation) << 32 | u64::from(index)))
    }

    fn generation(self) -> u16 {
        (self.number() >> 32) as u16
    }

    /// A dense index, unique among live entities, for side tables.
    #[inline]
    pub fn index(self) -> usize {
        self.number() as u32 as usize
    }

    /// The handle as a unique integer below 2^48, for tools that cannot store an `Entity`.
    #[inline]
    pub fn number(self) -> u64 {
        self.0.get() - 1
    }

    /// The ID of a server's entity in network messages.
    pub fn wire_id(self) -> WireId {
        WireId(self.index() as u32, self.generation())
    }
}

/// Gives out a world's handles.
#[derive(Default)]
pub(crate) struct Handles {
    next_index: u32,
    /// The index that has been free for longest goes first, so that each uses up its generations slowly.
    free: VecDeque<Entity>,
}

impl Handles {
    pub(crate) fn take(&mut self) -> Entity {
        self.free.pop_front().unwrap_or_else(|| {
            self.next_index += 1;
            Entity::new(self.next_index - 1, 0)
        })
    }

    /// An index whose generations have run out is never used again.
    pub(crate) fn release(&mut self, entity: Entity) {
        self.free.extend(
            entity
                .generation()
                .checked_add(1)
                .map(|next| Entity::new(entity.index() as u32, next)),
        );
    }
}

/// The network ID of a server's entity.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct WireId(u32, u16);

impl WireId {
    pub fn index(self) -> usize {
        self.0 as usize
    }

    /// The least ID that has this index.
    pub fn first_at(index: u32) -> Self {
        Self(index, 0)
    }
}

/// Identifies one run of a script or module, which owns everything that it creates.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Owner(pub u32);

impl Owner {
    pub const ENGINE: Self = Self(0);
}

/// A player's persistent ID: a whole number below 2^53, so that Luau holds it exactly.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct UserId(pub u64);

/// Game time.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd, Serialize, Deserialize)]
pub struct Seconds(pub f64);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Server,
    Client,
}

impl fmt::Display for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Server => "server",
            Self::Client => "client",
        })
    }
}
