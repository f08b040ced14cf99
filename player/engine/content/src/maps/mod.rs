//! Levels from Tiled and LDtk. Each becomes blueprints for the children of a tile map.

mod ldtk;
mod tiled;

use std::collections::BTreeSet;
use std::sync::Arc;

use glam::Vec2;
use marquee_world::{
    Blueprint, Kind, Origin, Owner, Prefab, Property, Rect, Scalar, Side, TileLayer, Value, World,
};

use crate::{ContentError, Files, GamePath, Library};

/// The limit on the cells of all of a level's layers, empty or not.
const MAX_CELLS: u64 = 1 << 24;
const TOO_MANY_CELLS: &str = "a level is limited to 16,777,216 cells, over all of its layers";

#[derive(Default)]
pub struct Level {
    /// The layers and objects, from the bottom up.
    pub children: Vec<Arc<Blueprint>>,
    /// In pixels. Zero for a level that has no edges.
    pub size: Vec2,
    pub tile_size: Vec2,
    pub attributes: Vec<(Arc<str>, Scalar)>,
    /// The files that it was read from.
    pub sources: Vec<GamePath>,
    /// What the file has that the level lacks.
    pub left_out: BTreeSet<String>,
}

/// `level` names one of an LDtk project's levels. Empty is the first.
pub fn read_level(
    path: &GamePath,
    level: &str,
    files: &Files,
    library: &Library,
) -> Result<Level, ContentError> {
    files.find(path, &[""])?;

    let read = || match () {
        () if path.ends_in(&["ldtk"]) => ldtk::read(path, level, files, library),
        () if path.ends_in(&["tmx", "tmj", "json"]) => tiled::read(path, files, library),
        () => Err("a Map is a .tmj or .tmx file from Tiled, or an .ldtk file".to_owned()),
    };
    let outcome = std::panic::catch_unwind(std::panic::AssertUnwindSafe(read));

    outcome
        .unwrap_or_else(|_| Err("the file is damaged".to_owned()))
        .map_err(|cause| ContentError::Map {
            path: path.clone(),
            cause,
        })
}

/// The game's file that `file` names by a relative path.
fn beside(file: &GamePath, relative: &str) -> Result<GamePath, String> {
    file.sibling(&relative.replace('\\', "/"))
        .map_err(|_| format!("it uses {relative:.200}, which is outside the game's folder"))
}

/// Whether a name is `word`, in any case and however its words are joined.
fn is_word(name: &str, word: &str) -> bool {
    name.replace(['_', '-', ' '], "").eq_ignore_ascii_case(word)
}

/// Whether attributes have a flag that is on.
fn has_flag(attributes: &[(Arc<str>, Scalar)], flag: &str) -> bool {
    attributes.iter().any(|(name, value)| {
        is_word(name, flag)
            && match value {
                Scalar::Bool(is_on) => *is_on,
                Scalar::Number(number) => *number != 0.0,
                Scalar::String(text) => !text.eq_ignore_ascii_case(b"false"),
                Scalar::Vector(_) => true,
            }
    })
}

/// A layer or an object that is being put together.
struct Node(Blueprint);

impl Node {
    fn new(base: Prefab, name: &str) -> Self {
        let mut node = Self(Blueprint::new(base));

        node.text(Property::Name, name);
        node
    }

    fn layer(name: &str, tile_size: Vec2, tiles: TileLayer) -> Self {
        let mut node = Self::new(Prefab::TileMap, name);

        if let Some(sheet) = tiles
            .tileset
            .as_ref()
            .and_then(|tileset| tileset.sheets.first())
        {
            node.text(Property::Image, &sheet.image);
        }
        node.vector(Property::TileSize, tile_size);
        node.0.tiles = Some(Arc::new(tiles));
        node
    }

    /// An object, from its class's prefab if the game has one. Also returns whether it has.
    fn object(name: &str, class: &str, library: &Library) -> Result<(Self, bool), String> {
        let name = [name, class, "Object"]
            .into_iter()
            .find(|name| !name.is_empty())
            .unwrap_or_default();
        let mut node = Self::new(Prefab::Sprite, name);
        let prefab = library
            .has_prefab(class)
            .then(|| library.prefab(class))
            .transpose()
            .map_err(|error| error.to_string())?;

        if let Some(prefab) = prefab {
            node.0 = Blueprint::clone(prefab);
            node.text(Property::Name, name);
            node.make_sprite(class)?;
        }
        node.0
            .tags
            .extend((!class.is_empty()).then(|| class.into()));

        Ok((node, prefab.is_some()))
    }

    /// A prefab with no kind of its own, such as a file of several sprites, becomes a group.
    fn make_sprite(&mut self, class: &str) -> Result<(), String> {
        let mut scratch = World::new(Side::Server);
        let stand_in = scratch
            .spawn(self.0.base, Owner::ENGINE)
            .map_err(|error| error.to_string())?;

        for (property, value) in &self.0.values {
            let _ = scratch.set(stand_in, *property, value.clone(), Origin::Script);
        }

        match scratch.kind(stand_in) {
            Some(Kind::Sprite) => {}
            Some(Kind::Undecided | Kind::Container) => self.0.base = Prefab::Sprite,
            _ => {
                return Err(format!(
                    "its objects of class {class} need prefabs/{class}.ron to be a sprite; give that Prefab: \"Sprite\""
                ));
            }
        }
        Ok(())
    }

    fn set(&mut self, property: Property, value: Value) {
        self.0.values.push((property, value));
    }

    /// Leaves a property alone that would only get its default.
    fn set_unless(&mut self, property: Property, value: Value, default: Value) {
        if value != default {
            self.set(property, value);
        }
    }

    fn text(&mut self, property: Property, text: &str) {
        self.set(property, Value::String(text.into()));
    }

    fn vector(&mut self, property: Property, vector: Vec2) {
        self.set(property, Value::Vector(vector.extend(0.0)));
    }

    fn flag(&mut self, property: Property, is_on: bool) {
        self.set_unless(property, Value::Bool(is_on), Value::Bool(false));
    }

    fn hide_if(&mut self, is_hidden: bool) {
        self.set_unless(
            Property::Visible,
            Value::Bool(!is_hidden),
            Value::Bool(true),
        );
    }

    fn fade(&mut self, opacity: f32) {
        self.set_unless(
            Property::Transparency,
            Value::Number(1.0 - opacity),
            Value::Number(0.0),
        );
    }

    /// Fits the node to a box of `size`, whose point `pivot` is at `place`, and which is turned about that.
    fn fit(&mut self, place: Vec2, size: Vec2, pivot: Vec2, degrees: f32) {
        let anchor = match self.0.value(Property::AnchorPoint) {
            Some(Value::Vector(anchor)) => anchor.truncate(),
            _ => Vec2::splat(0.5),
        };

        self.vector(
            Property::Position,
            place + Vec2::from_angle(degrees.to_radians()).rotate((anchor - pivot) * size),
        );
        self.set_unless(
            Property::Size,
            Value::Vector(size.extend(0.0)),
            Value::Vector(glam::Vec3::ZERO),
        );
        self.set_unless(
            Property::Rotation,
            Value::Number(degrees),
            Value::Number(0.0),
        );
    }

    fn show(&mut self, image: &str, region: Rect) {
        self.text(Property::Image, image);
        self.set(Property::ImageRect, Value::Rect(region));
    }

    /// Adds attributes, in place of any of the same names.
    fn describe(&mut self, attributes: Vec<(Arc<str>, Scalar)>) {
        self.0
            .attributes
            .retain(|(old, _)| attributes.iter().all(|(new, _)| new != old));
        self.0.attributes.extend(attributes);
    }

    fn finish(self) -> Arc<Blueprint> {
        Arc::new(self.0)
    }
}
