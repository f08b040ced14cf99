//! TOML. A date or a time becomes its text.

use marquee_world::Token;
use toml::de::{DeTable, DeValue};

use super::{DataError, boolean, number, string};

pub(super) fn read(text: &str) -> Result<Vec<Token>, DataError> {
    let line = |at: usize| text.bytes().take(at).filter(|&byte| byte == b'\n').count() + 1;
    let table = DeTable::parse(text).map_err(|error| {
        DataError::new(
            line(error.span().unwrap_or_default().start),
            error.message(),
        )
    })?;

    let mut tokens = Vec::new();
    write(&DeValue::Table(table.into_inner()), 0, &mut tokens)
        .map_err(|at| DataError::new(line(at), "this number is too large"))?;
    Ok(tokens)
}

/// Writes the value that starts at byte `at`. An error is where a number that cannot be read starts.
fn write(value: &DeValue, at: usize, tokens: &mut Vec<Token>) -> Result<(), usize> {
    let last = match value {
        DeValue::String(text) => string(&text.replace("\r\n", "\n")),
        DeValue::Integer(whole) => {
            number(i64::from_str_radix(whole.as_str(), whole.radix()).or(Err(at))? as f64)
        }
        DeValue::Float(float) => number(float.as_str().parse().or(Err(at))?),
        DeValue::Boolean(value) => boolean(*value),
        DeValue::Datetime(time) => string(&time.to_string()),
        DeValue::Array(items) => {
            tokens.push(Token::Open);
            for item in items.iter() {
                tokens.push(Token::NextIndex);
                write(item.get_ref(), item.span().start, tokens)?;
            }
            Token::Close
        }
        DeValue::Table(entries) => {
            tokens.push(Token::Open);
            for (key, item) in entries {
                tokens.push(string(key.get_ref()));
                write(item.get_ref(), item.span().start, tokens)?;
            }
            Token::Close
        }
    };

    tokens.push(last);
    Ok(())
}
