//! An event table's schema, and validating rows against it.

use std::fmt;
use std::sync::Arc;

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::{Data, GameError, Side, UserId, WireId, bail};

const MAX_FIELDS: usize = 64;
const MAX_NAME_BYTES: usize = 128;
const MAX_STRING_BYTES: usize = 1024;
const MAX_DATA_BYTES: usize = 64 * 1024;
const MAX_UNRELIABLE_BYTES: usize = 1000;
/// The room that a datagram has for framing, besides the largest unreliable row.
const FREE_FRAMING: usize = 72;
const MAX_DATA_BYTES_IN_A_ROW: usize = 4 * MAX_DATA_BYTES;

/// An event table's built-in members, whose names no field may use.
const RESERVED_NAMES: [&str; 5] = ["count", "sender", "Push", "PushTo", "Received"];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Direction {
    ToServer,
    ToClients,
}

impl Direction {
    pub const ALL: [Self; 2] = [Self::ToServer, Self::ToClients];

    pub fn sender(self) -> Side {
        match self {
            Self::ToServer => Side::Client,
            Self::ToClients => Side::Server,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum FieldType {
    U8,
    I32,
    F32,
    Bool,
    String,
    Vec3,
    Color,
    Entity,
    Player,
    Data,
    Buffer,
}

impl FieldType {
    pub const ALL: [Self; 11] = [
        Self::U8,
        Self::I32,
        Self::F32,
        Self::Bool,
        Self::String,
        Self::Vec3,
        Self::Color,
        Self::Entity,
        Self::Player,
        Self::Data,
        Self::Buffer,
    ];

    /// Describes the values that this type accepts, for error messages.
    pub fn expectation(self) -> &'static str {
        match self {
            Self::U8 => "a whole number from 0 to 255",
            Self::I32 => "a whole number from -2147483648 to 2147483647",
            Self::F32 => "a finite number",
            Self::Bool => "a boolean",
            Self::String => "a string of at most 1,024 bytes",
            Self::Vec3 => "a finite vector",
            Self::Color => "a Color3",
            Self::Entity => "an entity or nil",
            Self::Player => "a player or nil",
            Self::Data => "plain data of at most 64 KiB",
            Self::Buffer => "a buffer of at most 64 KiB",
        }
    }

    pub fn holds(self, cell: &Cell) -> bool {
        match (self, cell) {
            (Self::U8, Cell::Whole(number)) => u8::try_from(*number).is_ok(),
            (Self::F32, Cell::Number(number)) => number.is_finite(),
            (Self::String, Cell::String(bytes)) => bytes.len() <= MAX_STRING_BYTES,
            (Self::Vec3 | Self::Color, Cell::Vector(vector)) => vector.is_finite(),
            (Self::Data, Cell::Data(data)) => {
                data.is_well_formed() && data.bytes() <= MAX_DATA_BYTES
            }
            (Self::Buffer, Cell::Buffer(bytes)) => bytes.len() <= MAX_DATA_BYTES,
            (Self::I32, Cell::Whole(_))
            | (Self::Bool, Cell::Bool(_))
            | (Self::Entity, Cell::Entity(_))
            | (Self::Player, Cell::Player(_)) => true,
            _ => false,
        }
    }
}

/// One field of one row.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Cell {
    Whole(i32),
    Number(f32),
    Bool(bool),
    String(Arc<[u8]>),
    Vector(Vec3),
    Entity(Option<WireId>),
    Player(Option<UserId>),
    Data(Data),
    Buffer(Arc<[u8]>),
}

impl Cell {
    /// The cell's size, as limits count it.
    pub fn bytes(&self) -> usize {
        match self {
            Self::Bool(_) => 1,
            Self::Whole(_) | Self::Number(_) | Self::Entity(_) => 4,
            Self::Player(_) => 8,
            Self::Vector(_) => 12,
            Self::String(bytes) | Self::Buffer(bytes) => bytes.len(),
            Self::Data(data) => data.bytes(),
        }
    }

    /// The most that encoding adds to [`Self::bytes`].
    fn framing(&self) -> usize {
        match self {
            Self::Data(data) => 3 + 3 * data.0.len(),
            _ => 6,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Field {
    pub name: String,
    pub ty: FieldType,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Declaration {
    pub name: String,
    pub direction: Direction,
    pub fields: Vec<Field>,
    /// Rows may be lost or reordered, and never wait for one another.
    pub is_unreliable: bool,
}

impl Declaration {
    pub fn check(&self) -> Result<(), GameError> {
        let table = &self.name;
        let mut names = self.fields.iter().map(|field| &field.name).chain([table]);

        if names.any(|name| name.is_empty() || name.len() > MAX_NAME_BYTES) {
            bail!("the name of an event table or field takes 1 to 128 bytes");
        }
        if self.fields.len() > MAX_FIELDS {
            bail!("{table} has more than 64 fields, which is the limit");
        }

        for (index, Field { name, .. }) in self.fields.iter().enumerate() {
            if RESERVED_NAMES.contains(&name.as_str()) {
                bail!("{table} cannot have a field named {name}: every event table has one");
            }
            if self.fields[..index].iter().any(|other| other.name == *name) {
                bail!("{table} has two fields named {name}");
            }
        }

        Ok(())
    }

    /// Fails if the two declarations differ. `whose` names the source of `other`, for the error message.
    pub fn check_agrees(&self, other: &Self, whose: &str) -> Result<(), GameError> {
        if self != other {
            bail!(
                "the declarations of event table {} differ: here it is {self}, but {whose} has {other}",
                self.name
            );
        }

        Ok(())
    }

    pub fn check_row(&self, cells: &[Cell]) -> Result<(), GameError> {
        if cells.len() != self.fields.len() {
            bail!("a row of {self} cannot have {} values", cells.len());
        }

        for (Field { name, ty }, cell) in self.fields.iter().zip(cells) {
            if !ty.holds(cell) {
                bail!("{}.{name} takes {}", self.name, ty.expectation());
            }
        }

        let bytes: usize = cells.iter().map(Cell::bytes).sum();
        let framing = cells
            .iter()
            .map(Cell::framing)
            .sum::<usize>()
            .saturating_sub(FREE_FRAMING);
        if self.is_unreliable && bytes + framing > MAX_UNRELIABLE_BYTES {
            bail!(
                "{} is Unreliable, so a row is limited to 1,000 bytes; this one takes {}",
                self.name,
                bytes + framing
            );
        }

        let data = cells
            .iter()
            .filter(|cell| matches!(cell, Cell::Data(_) | Cell::Buffer(_)))
            .map(Cell::bytes);
        if data.sum::<usize>() > MAX_DATA_BYTES_IN_A_ROW {
            bail!(
                "a row of {} is limited to 256 KiB of Data in all",
                self.name
            );
        }

        Ok(())
    }
}

impl fmt::Display for Declaration {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let fields: Vec<_> = (self.fields.iter())
            .map(|field| format!("{}: {:?}", field.name, field.ty))
            .collect();

        let options = if self.is_unreliable {
            "; Unreliable"
        } else {
            ""
        };

        write!(
            f,
            "{}({:?}; {}{options})",
            self.name,
            self.direction,
            fields.join(", ")
        )
    }
}
