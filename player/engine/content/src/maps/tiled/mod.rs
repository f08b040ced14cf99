//! Tiled's maps.

mod json;
mod layer_data;
mod objects;
mod source;
mod tilesets;

use std::collections::BTreeSet;
use std::sync::Arc;

use glam::{IVec2, Vec2, Vec3};
use marquee_world::{Grid, Prefab, Property, Scalar, Tile, TileLayer, Value};
use tiled::{ChunkData, Layer, LayerTileData, LayerType, Orientation, PropertyValue};

use super::{Level, MAX_CELLS, Node, TOO_MANY_CELLS, has_flag};
use crate::{Files, GamePath, Library};

type Attributes = Vec<(Arc<str>, Scalar)>;

struct Reader<'a> {
    map: &'a tiled::Map,
    files: &'a Files,
    library: &'a Library,
    level: Level,
    cells: u64,
}

/// A layer's settings, combined with those of the groups round it.
#[derive(Clone)]
struct Look {
    offset: Vec2,
    parallax: Vec2,
    opacity: f32,
    tint: Vec3,
    blend_mode: &'static str,
    is_visible: bool,
    is_solid: bool,
    is_one_way: bool,
}

pub(super) fn read(path: &GamePath, files: &Files, library: &Library) -> Result<Level, String> {
    let (map, sources) = source::load(path, files)?;

    if map.orientation != Orientation::Orthogonal {
        return Err(format!(
            "{} maps are not supported, only orthogonal ones",
            map.orientation
        ));
    } else if map.tile_width == 0 || map.tile_height == 0 {
        return Err("its tiles have no size".to_owned());
    }

    let tile_size = Vec2::new(map.tile_width as f32, map.tile_height as f32);
    let level = Level {
        size: if map.infinite() {
            Vec2::ZERO
        } else {
            Vec2::new(map.width as f32, map.height as f32) * tile_size
        },
        tile_size,
        attributes: attributes(&map.properties),
        sources,
        ..Level::default()
    };
    let look = Look {
        offset: Vec2::ZERO,
        parallax: Vec2::ONE,
        opacity: 1.0,
        tint: Vec3::ONE,
        blend_mode: "Normal",
        is_visible: true,
        is_solid: false,
        is_one_way: false,
    };

    let mut reader = Reader {
        map: &map,
        files,
        library,
        level,
        cells: 0,
    };
    map.layers()
        .try_for_each(|layer| reader.add_layer(layer, &look))?;
    Ok(reader.level)
}

impl Reader<'_> {
    fn add_layer(&mut self, layer: Layer, outer: &Look) -> Result<(), String> {
        let (own, tint) = (attributes(&layer.properties), layer.tint_color);
        let look = Look {
            offset: outer.offset + Vec2::new(layer.offset_x, layer.offset_y),
            parallax: outer.parallax * Vec2::new(layer.parallax_x, layer.parallax_y),
            opacity: outer.opacity
                * layer.opacity
                * tint.map_or(1.0, |tint| f32::from(tint.alpha) / 255.0),
            tint: outer.tint * tint.map_or(Vec3::ONE, color),
            blend_mode: match &*layer.blend_mode {
                "add" => "Add",
                "multiply" => "Multiply",
                "normal" | "" => outer.blend_mode,
                other => {
                    self.leave_out(&format!("blend mode {other:.40}"));
                    outer.blend_mode
                }
            },
            is_visible: outer.is_visible && layer.visible,
            is_solid: outer.is_solid || has_flag(&own, "solid"),
            is_one_way: outer.is_one_way || has_flag(&own, "oneway"),
        };

        let mut node = match layer.layer_type() {
            LayerType::Group(group) => {
                return group
                    .layers()
                    .try_for_each(|inner| self.add_layer(inner, &look));
            }
            LayerType::Objects(objects) => return self.add_objects(objects, &look),
            LayerType::Tiles(tiles) => {
                let mut node = Node::layer(
                    &layer.name,
                    self.level.tile_size,
                    self.tile_layer(&layer.name, tiles)?,
                );

                node.flag(Property::AllSolid, look.is_solid || look.is_one_way);
                node.flag(Property::OneWay, look.is_one_way);
                node
            }
            LayerType::Image(picture) => {
                let mut node = Node::new(Prefab::Sprite, &layer.name);

                if let Some(image) = &picture.image {
                    node.text(Property::Image, self.image_path(image)?.as_str());
                }
                if picture.repeat_x || picture.repeat_y {
                    self.leave_out("repeating of image layers");
                }
                node.vector(Property::AnchorPoint, Vec2::ZERO);
                node
            }
        };

        node.vector(Property::Position, self.origin(&look));
        node.0
            .tags
            .extend((!layer.user_type.is_empty()).then(|| layer.user_type.as_str().into()));
        node.describe(own);
        look.apply(&mut node, 1.0, true);
        self.level.children.push(node.finish());
        Ok(())
    }

    /// Where a layer's (0, 0) is. Parallax is measured from the map's own origin for it.
    fn origin(&self, look: &Look) -> Vec2 {
        look.offset
            + Vec2::new(self.map.parallax_origin_x, self.map.parallax_origin_y)
                * (look.parallax - 1.0)
    }

    fn tile_layer(&mut self, name: &str, layer: tiled::TileLayer) -> Result<TileLayer, String> {
        self.cells += match &layer {
            tiled::TileLayer::Finite(layer) => u64::from(layer.width()) * u64::from(layer.height()),
            tiled::TileLayer::Infinite(layer) => {
                (layer.chunk_data().len() * ChunkData::TILE_COUNT) as u64
            }
        };
        if self.cells > MAX_CELLS {
            return Err(TOO_MANY_CELLS.to_owned());
        }

        let mut used = BTreeSet::new();
        each_tile(&layer, |_, tile| used.extend([tile.tileset_index()]));
        if used.is_empty() && !self.map.tilesets().is_empty() {
            used.insert(0);
        }

        let (tileset, firsts) = self.join_tilesets(&used)?;
        let (mut grid, mut is_in_range) = (Grid::default(), true);

        each_tile(&layer, |place, tile| {
            let cell = firsts[tile.tileset_index()].saturating_add(tile.id());

            is_in_range &=
                place.min_element() >= -Grid::REACH && place.max_element() <= Grid::REACH;
            grid.set(
                place,
                Tile::new(cell, [tile.flip_h, tile.flip_v, tile.flip_d]),
            );
        });

        match is_in_range {
            true => Ok(TileLayer {
                grid,
                tileset: Some(Arc::new(tileset)),
            }),
            false => Err(format!(
                "its layer {name:.64} has a tile more than 1,000,000 cells from (0, 0)"
            )),
        }
    }

    fn image_path(&mut self, image: &tiled::Image) -> Result<GamePath, String> {
        if image.transparent_colour.is_some() {
            self.leave_out("transparent colour (give the image an alpha channel)");
        }

        source::game_path(&image.source)
    }

    fn leave_out(&mut self, what: &str) {
        self.level.left_out.insert(what.to_owned());
    }
}

impl Look {
    fn apply(&self, node: &mut Node, opacity: f32, is_visible: bool) {
        node.fade(self.opacity * opacity);
        node.hide_if(!self.is_visible || !is_visible);
        node.set_unless(
            Property::Color,
            Value::Vector(self.tint),
            Value::Vector(Vec3::ONE),
        );
        node.set_unless(
            Property::BlendMode,
            Value::String(self.blend_mode.into()),
            Value::String("Normal".into()),
        );

        if self.parallax != Vec2::ONE {
            node.vector(Property::Parallax, self.parallax);
        }
    }
}

fn each_tile(layer: &tiled::TileLayer, mut visit: impl FnMut(IVec2, &LayerTileData)) {
    let places = |width: u32, height: u32| {
        (0..height as i32).flat_map(move |y| (0..width as i32).map(move |x| IVec2::new(x, y)))
    };

    match layer {
        tiled::TileLayer::Finite(layer) => {
            for place in places(layer.width(), layer.height()).take_while(|_| layer.width() > 0) {
                layer
                    .get_tile_data(place.x, place.y)
                    .into_iter()
                    .for_each(|tile| visit(place, tile));
            }
        }
        tiled::TileLayer::Infinite(layer) => {
            for (at, chunk) in layer.chunk_data() {
                let corner = IVec2::from(at).saturating_mul(IVec2::new(
                    ChunkData::WIDTH as i32,
                    ChunkData::HEIGHT as i32,
                ));

                for place in places(ChunkData::WIDTH, ChunkData::HEIGHT) {
                    chunk
                        .get_tile_data(place.x, place.y)
                        .into_iter()
                        .for_each(|tile| visit(corner.saturating_add(place), tile));
                }
            }
        }
    }
}

fn color(color: tiled::Color) -> Vec3 {
    Vec3::new(color.red.into(), color.green.into(), color.blue.into()) / 255.0
}

/// Custom properties, sorted by name. A class's members and a list's items are named as `stats.speed` and `loot.1`.
fn attributes(properties: &tiled::Properties) -> Attributes {
    fn add(name: String, value: &PropertyValue, out: &mut Attributes) {
        let scalar = match value {
            PropertyValue::BoolValue(flag) => Scalar::Bool(*flag),
            // By way of its text, so that 0.1 stays 0.1.
            PropertyValue::FloatValue(number) => {
                Scalar::Number(number.to_string().parse().unwrap_or_default())
            }
            PropertyValue::IntValue(number) => Scalar::Number((*number).into()),
            PropertyValue::ObjectValue(id) => Scalar::Number((*id).into()),
            PropertyValue::ColorValue(value) => Scalar::Vector(color(*value)),
            PropertyValue::StringValue(text) | PropertyValue::FileValue(text) => {
                Scalar::String(text.as_bytes().into())
            }
            PropertyValue::ListValue(items) => {
                return items
                    .iter()
                    .zip(1..)
                    .for_each(|(item, number)| add(format!("{name}.{number}"), item, out));
            }
            PropertyValue::ClassValue { properties, .. } => {
                return properties
                    .iter()
                    .for_each(|(member, value)| add(format!("{name}.{member}"), value, out));
            }
        };
        out.push((name.into(), scalar));
    }

    let mut attributes = Vec::new();
    properties
        .iter()
        .for_each(|(name, value)| add(name.clone(), value, &mut attributes));
    attributes.sort_by(|a, b| a.0.cmp(&b.0));
    attributes
}
