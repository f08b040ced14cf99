//! The IDs and units that the whole engine shares.

use std::fmt;

use serde::{Deserialize, Serialize};
use shipyard::EntityId;

/// An entity of one world. Once it is destroyed, the ID never comes to mean another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Entity(pub(crate) EntityId);

impl Entity {
    /// A small number that no other live entity has, for tables kept beside the world.
    #[inline]
    pub fn index(self) -> usize {
        self.0.uindex()
    }

    /// For a tool that cannot hold the entity itself. It is below 2^48, and no other entity ever has it.
    pub fn number(self) -> u64 {
        u64::from(self.0.r#gen()) << 32 | self.0.index()
    }

    /// The name that a server's entity goes by in messages.
    pub fn wire_id(self) -> WireId {
        WireId(self.0.index() as u32, self.0.r#gen())
    }
}

/// A server's entity, as its clients know it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct WireId(u32, u16);

impl WireId {
    pub(crate) fn index(self) -> usize {
        self.0 as usize
    }
}

/// One run of a script or module, which answers for everything that it makes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Owner(pub u32);

impl Owner {
    pub const ENGINE: Self = Self(0);
}

/// A player's lasting identity: a whole number below 2^53, so that Luau holds it exactly.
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
