//! The IDs and units that the whole engine shares.

use std::fmt;

use serde::{Deserialize, Serialize};
use shipyard::EntityId;

/// A generational handle to an entity of one world. A destroyed entity's handle is never reused.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Entity(pub(crate) EntityId);

impl Entity {
    /// A dense index, unique among live entities, for side tables.
    #[inline]
    pub fn index(self) -> usize {
        self.0.uindex()
    }

    /// The handle as a unique integer below 2^48, for tools that cannot store an `Entity`.
    pub fn number(self) -> u64 {
        u64::from(self.0.r#gen()) << 32 | self.0.index()
    }

    /// The ID of a server's entity in network messages.
    pub fn wire_id(self) -> WireId {
        WireId(self.0.index() as u32, self.0.r#gen())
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
