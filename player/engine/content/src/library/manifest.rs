//! The manifest, `game.toml`.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use glam::{Vec2, Vec3};
use marquee_world::{Rect, Value, did_you_mean, one_of};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::{GamePath, Problem};

/// The valid keys of each TOML table. The root table's name is empty.
const KEYS: [(&str, &[&str]); 4] = [
    (
        "",
        &[
            "name", "id", "version", "icon", "window", "server", "ui", "assets", "sheets", "slices",
        ],
    ),
    ("window", &["size", "fullscreen", "background"]),
    ("server", &["tick_rate", "max_players", "max_per_address"]),
    ("ui", &["max_nodes"]),
];

#[derive(Clone, Debug, PartialEq)]
pub struct Manifest {
    pub name: Option<String>,
    /// The game's ID, restricted to characters that are safe in a folder name.
    pub id: Option<String>,
    pub version: Option<String>,
    pub icon: Option<GamePath>,
    pub size: Vec2,
    pub is_fullscreen: bool,
    pub background: Vec3,
    pub tick_rate: u32,
    pub max_players: usize,
    /// The most players from one IP address. Zero is no limit.
    pub max_per_address: usize,
    pub max_nodes: usize,
    /// Asset paths by decimal ID.
    pub assets: BTreeMap<String, GamePath>,
    /// Each sprite sheet's columns and rows.
    pub sheets: BTreeMap<GamePath, Vec2>,
    /// Each image's nine-slice borders.
    pub slices: BTreeMap<GamePath, Rect>,
    /// The files that the manifest references, each with its line number.
    pub(super) references: Vec<(usize, GamePath)>,
}

impl Default for Manifest {
    fn default() -> Self {
        Self {
            name: None,
            id: None,
            version: None,
            icon: None,
            size: Vec2::new(1280.0, 720.0),
            is_fullscreen: false,
            background: Vec3::ZERO,
            tick_rate: 60,
            max_players: 100,
            max_per_address: 0,
            max_nodes: 8_192,
            assets: BTreeMap::new(),
            sheets: BTreeMap::new(),
            slices: BTreeMap::new(),
            references: Vec::new(),
        }
    }
}

struct Reader<'a> {
    path: &'a GamePath,
    source: &'a str,
    manifest: Manifest,
    problems: Vec<Problem>,
}

/// Parses the manifest. A key with an invalid value keeps its default.
pub(super) fn read(path: &GamePath, source: &str) -> (Manifest, Vec<Problem>) {
    let mut reader = Reader {
        path,
        source,
        manifest: Manifest::default(),
        problems: Vec::new(),
    };

    match DeTable::parse(source) {
        Ok(table) => reader.table("", table.get_ref()),
        Err(error) => reader.report(error.span().unwrap_or_default().start, error.message()),
    }
    (reader.manifest, reader.problems)
}

impl Reader<'_> {
    fn table(&mut self, table: &str, entries: &DeTable) {
        for (key, value) in entries {
            let (at, key) = (key.span().start, &**key.get_ref());

            match KEYS.iter().find(|&&(name, _)| name == table) {
                Some((_, keys)) if !keys.contains(&key) => {
                    self.report(at, explain_key(table, key, keys))
                }
                _ => self
                    .entry(table, key, value, at)
                    .unwrap_or_else(|expected| {
                        let got = self
                            .source
                            .get(value.span())
                            .and_then(|text| text.lines().next())
                            .unwrap_or_default();
                        self.report(at, format!("{key} takes {expected}, got {got:.40}"));
                    }),
            }
        }
    }

    /// Reads one key. The error describes the expected value.
    fn entry(
        &mut self,
        table: &str,
        key: &str,
        value: &Spanned<DeValue>,
        at: usize,
    ) -> Result<(), String> {
        let value = value.get_ref();
        let text = || value.as_str().ok_or("a string");

        match (table, key) {
            ("assets", id) if id.bytes().all(|byte| byte.is_ascii_digit()) => {
                let path = self.mention(text()?, at);
                self.manifest
                    .assets
                    .extend(path.map(|path| (id.to_owned(), path)));
            }
            ("assets", id) => self.report(
                at,
                format!("an asset's ID is a decimal number, got \"{id:.40}\""),
            ),
            ("sheets", image) => {
                let size = pair(value, 1..=16_384).ok_or("[columns, rows]")?;
                let path = self.mention(image, at);
                self.manifest.sheets.extend(path.map(|path| (path, size)));
            }
            ("slices", image) => {
                let borders =
                    borders(value).ok_or("a width in texels, or [left, top, right, bottom]")?;
                let path = self.mention(image, at);
                self.manifest
                    .slices
                    .extend(path.map(|path| (path, borders)));
            }
            (_, "name") => self.manifest.name = Some(text()?.replace(char::is_control, " ")),
            (_, "version") => self.manifest.version = Some(text()?.replace(char::is_control, " ")),
            (_, "id") => {
                let is_plain = |c: char| c.is_ascii_alphanumeric() || "._-".contains(c);
                let is_id = |id: &&str| {
                    (1..=128).contains(&id.len())
                        && !id.starts_with('.')
                        && id.chars().all(is_plain)
                };
                let id = text()
                    .ok()
                    .filter(is_id)
                    .ok_or("letters, digits, dots and dashes, such as \"my-game\"")?;
                self.manifest.id = Some(id.to_owned());
            }
            (_, "icon") => self.manifest.icon = self.mention(text()?, at),
            (_, "size") => {
                self.manifest.size =
                    pair(value, 1..=8192).ok_or("[width, height], each from 1 to 8192")?
            }
            (_, "fullscreen") => {
                self.manifest.is_fullscreen = value.as_bool().ok_or("true or false")?
            }
            (_, "background") => {
                self.manifest.background = value
                    .as_str()
                    .and_then(Value::color_from_hex)
                    .ok_or("\"#rrggbb\"")?;
            }
            (_, "tick_rate") => self.manifest.tick_rate = whole(value, 1..=240)?,
            (_, "max_per_address") => {
                self.manifest.max_per_address = whole(value, 0..=10_000)? as usize
            }
            (_, "max_players") => self.manifest.max_players = whole(value, 1..=10_000)? as usize,
            (_, "max_nodes") => self.manifest.max_nodes = whole(value, 8_192..=262_144)? as usize,
            _ => self.table(
                key,
                value.as_table().ok_or(format!("a table, under [{key}]"))?,
            ),
        }
        Ok(())
    }

    fn mention(&mut self, path: &str, at: usize) -> Option<GamePath> {
        let path = GamePath::parse(path)
            .map_err(|error| self.report(at, error))
            .ok()?;
        self.manifest.references.push((self.line(at), path.clone()));
        Some(path)
    }

    fn report(&mut self, at: usize, cause: impl ToString) {
        self.problems
            .push(Problem::new(self.path, self.line(at), cause));
    }

    fn line(&self, at: usize) -> usize {
        self.source
            .bytes()
            .take(at)
            .filter(|&byte| byte == b'\n')
            .count()
            + 1
    }
}

fn explain_key(table: &str, key: &str, keys: &[&str]) -> String {
    let place = if table.is_empty() {
        String::new()
    } else {
        format!(" in [{table}]")
    };

    let hint = match (
        KEYS.iter().find(|(_, keys)| keys.contains(&key)),
        did_you_mean(key, keys.iter().copied()),
    ) {
        (Some(("", _)), _) => "; it belongs above the first table".to_owned(),
        (Some((home, _)), _) => format!("; it belongs under [{home}]"),
        (None, hint) if hint.is_empty() => format!("; there is {}", one_of(keys)),
        (None, hint) => hint,
    };
    format!("unknown key {key:.64}{place}{hint}")
}

fn whole(value: &DeValue, range: RangeInclusive<u32>) -> Result<u32, String> {
    let number = value
        .as_integer()
        .and_then(|number| u32::from_str_radix(number.as_str(), number.radix()).ok());
    number
        .filter(|number| range.contains(number))
        .ok_or(format!(
            "a whole number from {} to {}",
            range.start(),
            range.end()
        ))
}

fn borders(value: &DeValue) -> Option<Rect> {
    let width = |value: &DeValue| whole(value, 0..=16_384).ok().map(|width| width as f32);
    let widths: Option<Vec<_>> = match value.as_array() {
        Some(sides) => sides.iter().map(|side| width(side.get_ref())).collect(),
        None => Some(vec![width(value)?; 4]),
    };

    let &[left, top, right, bottom] = &widths?[..] else {
        return None;
    };
    Some(Rect::new(left, top, right, bottom))
}

/// Parses `[1280, 720]`, or `"1280x720"` as `--size` takes it.
fn pair(value: &DeValue, range: RangeInclusive<u32>) -> Option<Vec2> {
    let numbers: Option<Vec<u32>> = match value.as_str() {
        Some(text) => text
            .split(['x', 'X'])
            .map(|side| side.trim().parse().ok().filter(|n| range.contains(n)))
            .collect(),
        None => value
            .as_array()?
            .iter()
            .map(|side| whole(side.get_ref(), range.clone()).ok())
            .collect(),
    };

    let &[x, y] = &numbers?[..] else { return None };
    Some(Vec2::new(x as f32, y as f32))
}
