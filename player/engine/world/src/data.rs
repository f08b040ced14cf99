//! Plain data: attribute values, and values passed from one VM to another.

use std::sync::Arc;

use glam::Vec3;
use serde::{Deserialize, Serialize};

/// A non-table value. Strings are bytes, as in Luau.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Scalar {
    Bool(bool),
    Number(f64),
    String(Arc<[u8]>),
    Vector(Vec3),
}

impl Scalar {
    pub fn is_finite(&self) -> bool {
        match self {
            Self::Number(number) => number.is_finite(),
            Self::Vector(vector) => vector.is_finite(),
            Self::Bool(_) | Self::String(_) => true,
        }
    }

    pub(crate) fn bytes(&self) -> usize {
        match self {
            Self::Bool(_) => 1,
            Self::Number(_) => 8,
            Self::String(bytes) => bytes.len().max(1),
            Self::Vector(_) => 12,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Token {
    Scalar(Scalar),
    /// Starts a table: keys and values alternate until its `Close`.
    Open,
    /// Stands for the table's next array key: 1, 2, 3 and so on.
    NextIndex,
    Close,
}

impl Token {
    /// The token's size, as counted towards size limits.
    pub fn bytes(&self) -> usize {
        match self {
            Self::Scalar(scalar) => scalar.bytes(),
            Self::Open => 1,
            Self::NextIndex | Self::Close => 0,
        }
    }
}

/// Nil, a scalar, or nested tables, as a flat token list so that no packet can make a decoder recurse.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Data(pub Vec<Token>);

impl Data {
    pub const MAX_DEPTH: usize = 64;

    pub fn bytes(&self) -> usize {
        self.0.iter().map(Token::bytes).sum()
    }

    /// Whether the tokens encode a single value, within the depth limit.
    pub fn is_well_formed(&self) -> bool {
        let mut depth = 0;
        let mut wants_key = false;

        for (index, token) in self.0.iter().enumerate() {
            if depth == 0 && index > 0 {
                return false;
            }

            match (token, wants_key) {
                (Token::Scalar(key), true) if key.is_finite() => wants_key = false,
                (Token::NextIndex, true) => wants_key = false,
                (Token::Close, true) => depth -= 1,
                (Token::Scalar(_), false) => wants_key = true,
                (Token::Open, false) if depth < Self::MAX_DEPTH => {
                    depth += 1;
                    wants_key = true;
                }
                _ => return false,
            }
        }

        depth == 0
    }
}

impl From<Scalar> for Data {
    fn from(scalar: Scalar) -> Self {
        Self(vec![Token::Scalar(scalar)])
    }
}

#[cfg(test)]
mod tests {
    use super::Token::{Close, NextIndex, Open};
    use super::*;

    #[test]
    fn only_one_whole_value_is_well_formed() {
        let one = || Token::Scalar(Scalar::Number(1.0));
        let nan = Token::Scalar(Scalar::Number(f64::NAN));

        for good in [
            vec![],
            vec![one()],
            vec![Open, one(), Open, Close, NextIndex, one(), Close],
        ] {
            assert!(Data(good).is_well_formed());
        }

        for bad in [
            vec![Close],
            vec![Open],
            vec![one(), one()],
            vec![Open, one(), Close],
            vec![Open, Open, Close, one(), Close],
            vec![Open, nan, one(), Close],
        ] {
            assert!(!Data(bad).is_well_formed());
        }
    }
}
