//! Gives the Tiled library a game's files: as XML whatever they were saved as, and only if they are safe for it.

use std::io::{self, Cursor};
use std::path::Path;

use quick_xml::events::{BytesStart, Event};

use super::json;
use super::layer_data::{Format, damaged};
use crate::error::NOT_TEXT;
use crate::maps::{MAX_CELLS, TOO_MANY_CELLS};
use crate::{ContentError, Files, GamePath};

/// The library recurses for each level of XML, and makes a record for each tile that a tileset claims.
const MAX_DEPTH: usize = 64;
const MAX_TILES: u64 = 1 << 20;

struct Source<'a> {
    files: &'a Files,
    read: Vec<GamePath>,
    tiles: u64,
    cells: u64,
    /// The library's own error would bury the cause.
    failure: Option<String>,
}

/// Returns the map, and the files that it was read from.
pub(super) fn load(path: &GamePath, files: &Files) -> Result<(tiled::Map, Vec<GamePath>), String> {
    let mut loader = tiled::Loader::with_reader(Source {
        files,
        read: Vec::new(),
        tiles: 0,
        cells: 0,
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
        let name = if self.read.is_empty() {
            String::new()
        } else {
            format!("{path}: ")
        };
        let text = self.files.read_text(&path).map_err(|error| match error {
            ContentError::Encoding { line, .. } => format!("{name}line {line}: {NOT_TEXT}"),
            other => other.to_string(),
        })?;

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
        reader.expand_empty_elements(true);
        let (mut depth, mut is_infinite, mut layer_cells) = (0, false, 0);
        // A format that cannot be read is no fault until there are cells in it.
        let mut format: Option<Result<Format, String>> = None;
        // The cells that the text which comes next must have.
        let mut awaited = None;

        loop {
            let event = reader.read_event();
            let line = || {
                1 + xml
                    .bytes()
                    .take(reader.buffer_position())
                    .filter(|&byte| byte == b'\n')
                    .count()
            };

            let event = event.map_err(|error| format!("line {}: {error}", line()))?;

            if !matches!(event, Event::Comment(_) | Event::PI(_))
                && let Some((wanted, format)) = awaited.take().zip(format.clone())
            {
                self.check_cells(&event, format?, wanted)?;
            }
            match event {
                Event::Start(_) if depth == MAX_DEPTH => {
                    return Err(format!("line {}: this is nested too deeply", line()));
                }
                Event::Start(ref tag) => {
                    let area = || {
                        number(tag, "width")
                            .unwrap_or(0)
                            .saturating_mul(number(tag, "height").unwrap_or(0))
                    };

                    match tag.local_name().as_ref() {
                        b"map" if depth == 0 => {
                            is_infinite = attribute(tag, "infinite").as_deref() == Some("1")
                        }
                        b"layer" => layer_cells = area(),
                        b"data" if format.is_some() => {
                            return Err(format!(
                                "line {}: a layer's data has more data inside it",
                                line()
                            ));
                        }
                        b"data" => {
                            format = Some(Format::of(
                                attribute(tag, "encoding").as_deref(),
                                attribute(tag, "compression").as_deref(),
                            ));
                            awaited = (!is_infinite).then_some(layer_cells);
                        }
                        b"chunk" if is_out_of_reach(tag) => {
                            return Err(format!(
                                "line {}: this chunk is too far from (0, 0)",
                                line()
                            ));
                        }
                        b"chunk" => awaited = Some(area()),
                        _ => self.count_tiles(tag)?,
                    }
                    depth += 1;
                }
                Event::End(tag) => {
                    depth = depth.saturating_sub(1);
                    match tag.local_name().as_ref() {
                        b"data" => format = None,
                        b"layer" => layer_cells = 0,
                        _ => {}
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

    /// `content` is what follows the opening tag of a layer's data, or of a chunk.
    fn check_cells(&mut self, content: &Event, format: Format, wanted: u64) -> Result<(), String> {
        let found = match content {
            Event::Text(text) => {
                format.count_cells(text.unescape().map_err(damaged)?.as_bytes())?
            }
            Event::CData(text) => format.count_cells(text)?,
            Event::End(_) | Event::Eof => 0,
            _ => return Err(damaged("it does not start with its cells")),
        };
        self.cells += found;

        match () {
            () if self.cells > MAX_CELLS => Err(TOO_MANY_CELLS.to_owned()),
            () if found < wanted => Err(format!(
                "a layer of {wanted} cells has only {found} numbers"
            )),
            () => Ok(()),
        }
    }
}

/// The library adds a chunk's size to its place, in 32 bits.
fn is_out_of_reach(chunk: &BytesStart) -> bool {
    (["x", "y", "width", "height"].iter())
        .filter_map(|name| attribute(chunk, name)?.parse::<i64>().ok())
        .any(|length| length.unsigned_abs() > MAX_CELLS)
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
