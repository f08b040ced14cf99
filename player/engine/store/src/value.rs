//! How a value is stored: its CRC-32, and then its postcard encoding.

use std::collections::BTreeMap;

use marquee_world::Data;

/// Encoded values by key. None deletes.
pub(crate) type Writes = BTreeMap<Vec<u8>, Option<Vec<u8>>>;

/// SQLite checks its pages' structure but not their contents, hence the CRC.
pub fn encode(value: &Data) -> Vec<u8> {
    let body = postcard::to_stdvec(value).expect("plain data can be encoded");

    [&crc32fast::hash(&body).to_le_bytes()[..], &body].concat()
}

pub fn decode(bytes: &[u8]) -> Option<Data> {
    let (sum, body) = bytes.split_first_chunk()?;

    postcard::from_bytes(body).ok().filter(|value: &Data| {
        crc32fast::hash(body).to_le_bytes() == *sum && value.is_well_formed()
    })
}
