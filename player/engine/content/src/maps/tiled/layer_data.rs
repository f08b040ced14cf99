//! Checks a tile layer's data. The Tiled library inflates it whole, however large it turns out to be, and
//! trusts it to fill its layer.

use std::io::{self, Read};

use base64::Engine;

use crate::maps::MAX_CELLS;

const BYTES_PER_CELL: u64 = 4;

#[derive(Clone, Copy)]
pub(super) enum Format {
    Csv,
    Base64,
    Gzip,
    Zlib,
}

impl Format {
    pub(super) fn of(encoding: Option<&str>, compression: Option<&str>) -> Result<Self, String> {
        match (encoding, compression) {
            (Some("csv"), _) => Ok(Self::Csv),
            (None, _) | (_, Some("zstd")) => Err("tile layers as XML or Zstandard are not supported; set the map's Tile Layer Format to CSV or zlib".to_owned()),
            (_, None) => Ok(Self::Base64),
            (_, Some("gzip")) => Ok(Self::Gzip),
            (_, Some(_)) => Ok(Self::Zlib),
        }
    }

    /// How many cells the text has. Counting stops just past [`MAX_CELLS`].
    pub(super) fn count_cells(self, text: &[u8]) -> Result<u64, String> {
        let text = text.trim_ascii();
        let decoded = || {
            base64::engine::general_purpose::STANDARD
                .decode(text)
                .map(io::Cursor::new)
                .map_err(damaged)
        };
        let bytes: Box<dyn Read> = match self {
            _ if text.is_empty() => return Ok(0),
            Self::Csv => return Ok(text.split(|&byte| byte == b',').count() as u64),
            Self::Base64 => Box::new(decoded()?),
            Self::Gzip => Box::new(flate2::bufread::GzDecoder::new(decoded()?)),
            Self::Zlib => Box::new(flate2::bufread::ZlibDecoder::new(decoded()?)),
        };

        let length = io::copy(
            &mut bytes.take(BYTES_PER_CELL * (MAX_CELLS + 1)),
            &mut io::sink(),
        );
        Ok(length.map_err(damaged)? / BYTES_PER_CELL)
    }
}

pub(super) fn damaged(error: impl std::fmt::Display) -> String {
    format!("a layer's data is damaged: {error}")
}
