//! Gives the Tiled library a game's files: as XML whatever they were saved as, and only if they are safe for it.

use std::io::{self, Cursor, Read};
use std::path::Path;

use base64::Engine;
use quick_xml::events::{BytesStart, Event};

use super::json;
use crate::maps::{MAX_CELLS, TOO_MANY_CELLS};
use crate::{Files, GamePath};

/// The library recurses for each level of XML, and makes a record for each tile that a tileset claims.
const MAX_DEPTH: usize = 64;
const MAX_TILES: u64 = 1 << 20;

struct Source<'a> {
    files: &'a Files,
    read: Vec<GamePath>,
    tiles: u64,
    inflated_bytes: u64,
    /// The library's own error would bury the cause.
    failure: Option<String>,
}

/// Returns the map, and the files that it was read from.
pub(super) fn load(path: &GamePath, files: &Files) -> Result<(tiled::Map, Vec<GamePath>), String> {
    let mut loader = tiled::Loader::with_reader(Source {
        files,
        read: Vec::new(),
        tiles: 0,
        inflated_bytes: 0,
        failure: None,
    });
    let map = loader.load_tmx_map(path.as_str());
    let (_, source) = loader.into_inner();

    match map {
        Ok(map) => Ok((map, source.read)),
        Err(error) => Err(source.failure.unwrap_or_else(|| match error {
            tiled::Error::MalformedAttributes(_) => format!(
                "{error}; if an old version of Tiled saved it or its tilesets, save them again"
            ),
            _ => error.to_string(),
        })),
    }
}

/// The library joins paths as the system does, and leaves `..` in them.
pub(super) fn game_path(joined: &Path) -> Result<GamePath, String> {
    crate::maps::beside(&GamePath::default(), &joined.to_string_lossy())
}

impl tiled::ResourceReader for Source<'_> {
    type Resource = Cursor<String>;
    type Error = io::Error;

    fn read_from(&mut self, path: &Path) -> io::Result<Self::Resource> {
        self.xml_of(path)
            .map(Cursor::new)
            .map_err(|cause| io::Error::other(self.failure.insert(cause).clone()))
    }
}

impl Source<'_> {
    fn xml_of(&mut self, joined: &Path) -> Result<String, String> {
        let path = game_path(joined)?;
        let text = self
            .files
            .read_text(&path)
            .map_err(|error| error.to_string())?;
        let name = if self.read.is_empty() {
            String::new()
        } else {
            format!("{path}: ")
        };

        // The library keeps each file that it has finished, by the path as it was written.
        if self.read.iter().filter(|&other| *other == path).count() == 8 {
            return Err(format!("{path} includes itself"));
        }
        self.read.push(path);

        let xml = if text.trim_start().starts_with('<') {
            Ok(text)
        } else {
            json::to_xml(&text)
        };
        xml.and_then(|xml| self.check(&xml).map(|()| xml))
            .map_err(|cause| name + &cause)
    }

    fn check(&mut self, xml: &str) -> Result<(), String> {
        let mut reader = quick_xml::Reader::from_str(xml);
        let (mut depth, mut compression, mut cells, mut is_csv) = (0, None, None, false);

        loop {
            let event = reader.read_event();
            let line = || {
                1 + xml
                    .bytes()
                    .take(reader.buffer_position())
                    .filter(|&byte| byte == b'\n')
                    .count()
            };

            match event.map_err(|error| format!("line {}: {error}", line()))? {
                Event::Start(_) if depth == MAX_DEPTH => {
                    return Err(format!("line {}: this is nested too deeply", line()));
                }
                Event::Start(tag) if tag.name().as_ref() == b"data" => {
                    (depth, compression) = (depth + 1, attribute(&tag, "compression"));
                    if attribute(&tag, "encoding").is_none()
                        || compression.as_deref() == Some("zstd")
                    {
                        return Err("tile layers as XML or Zstandard are not supported; set the map's Tile Layer Format to CSV or zlib".to_owned());
                    }
                    is_csv = attribute(&tag, "encoding").as_deref() == Some("csv");
                }
                Event::Start(tag) => {
                    depth += 1;
                    cells = number(&tag, "width")
                        .zip(number(&tag, "height"))
                        .map(|(width, height)| width.saturating_mul(height));
                    self.count_tiles(&tag)?;
                }
                Event::Empty(tag) => self.count_tiles(&tag)?,
                Event::End(tag) => {
                    (depth, cells) = (depth.saturating_sub(1), None);
                    if tag.name().as_ref() == b"data" {
                        (compression, is_csv) = (None, false);
                    }
                }
                Event::Text(text) if let Some(compression) = &compression => {
                    self.check_inflated(&text, compression)?
                }
                Event::CData(text) if let Some(compression) = &compression => {
                    self.check_inflated(&text, compression)?
                }
                Event::Text(text) if is_csv && !text.trim_ascii().is_empty() => {
                    let found = 1 + text.iter().filter(|&&byte| byte == b',').count() as u64;
                    if let Some(wanted) = cells.filter(|&wanted| found < wanted) {
                        return Err(format!(
                            "a layer of {wanted} cells has only {found} numbers"
                        ));
                    }
                }
                Event::Eof if depth > 0 => {
                    return Err(format!("line {}: the file is cut short", line()));
                }
                Event::Eof => return Ok(()),
                _ => {}
            }
        }
    }

    fn count_tiles(&mut self, tag: &BytesStart) -> Result<(), String> {
        self.tiles = self
            .tiles
            .saturating_add(number(tag, "tilecount").unwrap_or(0));

        match self.tiles > MAX_TILES {
            true => Err("a map's tilesets are limited to 1,048,576 tiles".to_owned()),
            false => Ok(()),
        }
    }

    /// The library inflates a layer whole, however large it turns out to be.
    fn check_inflated(&mut self, text: &[u8], compression: &str) -> Result<(), String> {
        let packed = base64::engine::general_purpose::STANDARD
            .decode(text.trim_ascii())
            .map_err(|error| format!("a layer's data is damaged: {error}"))?;
        let inflater: Box<dyn Read> = match compression {
            "gzip" => Box::new(flate2::bufread::GzDecoder::new(&packed[..])),
            _ => Box::new(flate2::bufread::ZlibDecoder::new(&packed[..])),
        };

        if !packed.is_empty() {
            let copied = io::copy(&mut inflater.take(4 * MAX_CELLS + 1), &mut io::sink());
            self.inflated_bytes +=
                copied.map_err(|error| format!("a layer's data is damaged: {error}"))?;
        }

        match self.inflated_bytes > 4 * MAX_CELLS {
            true => Err(TOO_MANY_CELLS.to_owned()),
            false => Ok(()),
        }
    }
}

fn attribute(tag: &BytesStart, name: &str) -> Option<String> {
    Some(
        tag.try_get_attribute(name)
            .ok()??
            .unescape_value()
            .ok()?
            .into_owned(),
    )
}

fn number(tag: &BytesStart, name: &str) -> Option<u64> {
    attribute(tag, name)?.parse().ok()
}
