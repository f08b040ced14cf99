//! JSON. A null is left out, and what follows it in an array keeps its index.

use std::fmt;

use marquee_world::Token;
use serde::de::{DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};

use super::{DataError, boolean, number, string};

pub(super) fn read(text: &str, is_lenient: bool) -> Result<Vec<Token>, DataError> {
    let (mut parser, mut tokens) = (serde_json_lenient::Deserializer::from_str(text), Vec::new());
    parser.set_allow_comments(is_lenient);
    parser.set_ignore_trailing_commas(is_lenient);

    match Writer(&mut tokens)
        .deserialize(&mut parser)
        .and_then(|()| parser.end())
    {
        Ok(()) => Ok(tokens),
        Err(error) => {
            let cause = error
                .to_string()
                .replace(&format!("line {} ", error.line()), "");
            Err(DataError::new(error.line(), cause))
        }
    }
}

struct Writer<'a>(&'a mut Vec<Token>);

impl Writer<'_> {
    fn write<E>(self, token: Token) -> Result<(), E> {
        self.0.push(token);
        Ok(())
    }

    /// Takes back the key at `place` if no value has come after it.
    fn drop_bare_key(&mut self, place: usize) {
        if self.0.len() == place + 1 {
            self.0.pop();
        }
    }
}

impl<'de> DeserializeSeed<'de> for Writer<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, parser: D) -> Result<(), D::Error> {
        parser.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Writer<'_> {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a value")
    }

    fn visit_unit<E>(self) -> Result<(), E> {
        Ok(())
    }

    fn visit_bool<E>(self, value: bool) -> Result<(), E> {
        self.write(boolean(value))
    }

    fn visit_i64<E>(self, value: i64) -> Result<(), E> {
        self.write(number(value as f64))
    }

    fn visit_u64<E>(self, value: u64) -> Result<(), E> {
        self.write(number(value as f64))
    }

    fn visit_f64<E>(self, value: f64) -> Result<(), E> {
        self.write(number(value))
    }

    fn visit_str<E>(self, text: &str) -> Result<(), E> {
        self.write(string(text))
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut items: A) -> Result<(), A::Error> {
        self.0.push(Token::Open);

        for index in 1_u32.. {
            let place = self.0.len();
            self.0.push(number(index.into()));

            let item = items.next_element_seed(Writer(self.0))?;
            self.drop_bare_key(place);
            if item.is_none() {
                break;
            }
        }
        self.write(Token::Close)
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut entries: A) -> Result<(), A::Error> {
        self.0.push(Token::Open);

        while entries.next_key_seed(Writer(self.0))?.is_some() {
            let place = self.0.len() - 1;

            entries.next_value_seed(Writer(self.0))?;
            self.drop_bare_key(place);
        }
        self.write(Token::Close)
    }
}
