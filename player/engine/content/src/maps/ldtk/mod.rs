//! LDtk's projects.

mod format;

use std::sync::Arc;

use glam::{IVec2, UVec2, Vec2};
use marquee_world::{
    Grid, Prefab, Property, Rect, Scalar, Tile, TileLayer, TileShape, TileSheet, Tileset, Value,
    did_you_mean,
};
use serde_json_lenient::Value as Json;

use super::{Level, MAX_CELLS, Node, TOO_MANY_CELLS, beside, is_word};
use crate::{Files, GamePath, Library};

/// The most tile maps that one layer's tiles are spread over.
const MAX_PLANES: usize = 256;

struct Reader<'a> {
    path: &'a GamePath,
    definitions: &'a format::Definitions,
    library: &'a Library,
    level: Level,
}

/// A layer may stack tiles, shift them off its grid and fade them. Those that are alike share a plane.
struct Plane {
    shift: IVec2,
    opacity: f32,
    grid: Grid,
}

pub(super) fn read(
    path: &GamePath,
    name: &str,
    files: &Files,
    library: &Library,
) -> Result<Level, String> {
    let project: format::Project = parse(path, files)?;
    let levels = || {
        project
            .levels
            .iter()
            .chain(project.worlds.iter().flat_map(|world| &world.levels))
    };

    let Some(mut level) = levels().find(|level| name.is_empty() || level.identifier == name) else {
        let names: Vec<_> = levels().map(|level| &*level.identifier).collect();
        return Err(match did_you_mean(name, names.iter().copied()) {
            _ if names.is_empty() => "it has no levels".to_owned(),
            hint if hint.is_empty() => {
                format!("no level {name:.64}; it has {:.400}", names.join(", "))
            }
            hint => format!("no level {name}{hint}"),
        });
    };

    let (mut sources, external) = (vec![path.clone()], level.external_rel_path.as_ref());
    let own_file;
    if let Some(relative) = external.filter(|_| level.layer_instances.is_none()) {
        let file = sources.push_mut(beside(path, relative)?);
        own_file = parse(file, files).map_err(|cause| format!("{file}: {cause}"))?;
        level = &own_file;
    }

    let layers = level.layer_instances.as_deref().unwrap_or_default();
    let grid_size = layers
        .last()
        .map(|layer| layer.grid_size)
        .or(project.default_grid_size)
        .unwrap_or(16)
        .max(1);
    let cells = layers.iter().map(|layer| {
        layer.int_grid_csv.len() + layer.grid_tiles.len() + layer.auto_layer_tiles.len()
    });

    if cells.sum::<usize>() as u64 > MAX_CELLS {
        return Err(TOO_MANY_CELLS.to_owned());
    }

    let mut reader = Reader {
        path,
        definitions: &project.defs,
        library,
        level: Level {
            size: Vec2::new(level.px_wid, level.px_hei),
            tile_size: Vec2::splat(grid_size.into()),
            sources,
            ..Level::default()
        },
    };

    reader.level.attributes = reader.attributes(&level.field_instances, grid_size);
    reader.add_background(level)?;
    layers
        .iter()
        .rev()
        .try_for_each(|layer| reader.add_layer(layer))?;
    Ok(reader.level)
}

fn parse<T: serde::de::DeserializeOwned>(path: &GamePath, files: &Files) -> Result<T, String> {
    serde_json_lenient::from_str(&files.read_text(path).map_err(|error| error.to_string())?)
        .map_err(|error| error.to_string())
}

impl Reader<'_> {
    fn add_background(&mut self, level: &format::Level) -> Result<(), String> {
        if let Some((image, background)) = level.bg_rel_path.as_ref().zip(level.background.as_ref())
        {
            let (mut node, [x, y, width, height]) = (
                Node::new(Prefab::Sprite, "Background"),
                background.crop_rect,
            );
            let crop = Rect::at(Vec2::new(x, y), Vec2::new(width, height));

            node.show(beside(self.path, image)?.as_str(), crop);
            node.fit(
                background.top_left_px.into(),
                crop.size() * Vec2::from(background.scale),
                Vec2::ZERO,
                0.0,
            );
            self.level.children.push(node.finish());
        }
        Ok(())
    }

    fn add_layer(&mut self, layer: &format::Layer) -> Result<(), String> {
        let definition = self
            .definitions
            .layers
            .iter()
            .find(|definition| definition.uid == layer.layer_def_uid);
        let (offset, is_hidden) = (
            Vec2::new(layer.offset_x, layer.offset_y),
            layer.visible == Some(false),
        );

        if layer.kind == "Entities" {
            return layer
                .entity_instances
                .iter()
                .try_for_each(|entity| self.add_entity(entity, layer));
        } else if layer.grid_size == 0 {
            return Err(format!("its layer {:.64} has no grid size", layer.name));
        }

        let mut planes = self.planes(layer)?.into_iter();
        let mut node = match layer.kind == "IntGrid" {
            true => int_grid(layer, definition),
            false => planes.next().unwrap_or_else(|| {
                Node::layer(
                    "",
                    Vec2::splat(layer.grid_size.into()),
                    TileLayer::default(),
                )
            }),
        };

        node.text(Property::Name, &layer.name);
        node.vector(Property::Position, offset);
        node.hide_if(is_hidden);
        node.flag(Property::AllSolid, is_word(&layer.name, "solid"));
        node.0.children.extend(planes.map(Node::finish));

        let parallax = definition.map_or(Vec2::ZERO, |own| {
            Vec2::new(own.parallax_factor_x, own.parallax_factor_y)
        });
        if parallax != Vec2::ZERO {
            node.vector(Property::Parallax, 1.0 - parallax);
        }

        self.level.children.push(node.finish());
        Ok(())
    }

    /// The tile maps that show a layer's tiles, from the bottom up. The first is on the layer's own grid.
    fn planes(&mut self, layer: &format::Layer) -> Result<Vec<Node>, String> {
        let Some(tileset) = layer
            .tileset
            .map(|uid| self.tileset(uid, layer.grid_size))
            .transpose()?
            .flatten()
        else {
            return Ok(Vec::new());
        };
        let (sheet, side) = (&tileset.sheets[0], IVec2::splat(layer.grid_size.into()));
        let mut planes = vec![Plane {
            shift: IVec2::ZERO,
            opacity: 1.0,
            grid: Grid::default(),
        }];

        for tile in layer.auto_layer_tiles.iter().chain(&layer.grid_tiles) {
            let (place, shift, opacity) = (
                IVec2::from(tile.px).div_euclid(side),
                IVec2::from(tile.px).rem_euclid(side),
                tile.a.unwrap_or(1.0),
            );
            let source = tile.src.map(|src| {
                UVec2::from(src.map(u32::from)).saturating_sub(sheet.corner)
                    / (sheet.size + sheet.spacing)
            });
            let cell = tile
                .t
                .or(source.map(|at| at.y * sheet.columns + at.x))
                .unwrap_or(0);

            // A tile goes above every one that is already in its cell.
            let lowest = planes
                .iter()
                .rposition(|plane| plane.grid.get(place) != Tile::EMPTY)
                .map_or(0, |index| index + 1);
            let alike = (lowest..planes.len())
                .find(|&index| (planes[index].shift, planes[index].opacity) == (shift, opacity));

            let plane = match alike {
                _ if place.min_element() < -Grid::REACH || place.max_element() > Grid::REACH => {
                    return Err(format!(
                        "its layer {:.64} has a tile more than 1,000,000 cells from (0, 0)",
                        layer.name
                    ));
                }
                Some(index) => &mut planes[index],
                None if planes.len() < MAX_PLANES => planes.push_mut(Plane {
                    shift,
                    opacity,
                    grid: Grid::default(),
                }),
                None => {
                    self.level.left_out.insert(format!(
                        "tiles of layer {:.64} that are stacked or shifted in more than 256 ways",
                        layer.name
                    ));
                    continue;
                }
            };
            plane.grid.set(
                place,
                Tile::new(cell, [tile.f & 1 != 0, tile.f & 2 != 0, false]),
            );
        }

        let nodes = planes.into_iter().map(
            |Plane {
                 shift,
                 opacity,
                 grid,
             }| {
                let mut node = Node::layer(
                    "Tiles",
                    side.as_vec2(),
                    TileLayer {
                        grid,
                        tileset: Some(tileset.clone()),
                    },
                );

                node.vector(Property::Position, shift.as_vec2());
                node.fade(opacity * layer.opacity.unwrap_or(1.0));
                node
            },
        );
        Ok(nodes.collect())
    }

    fn tileset(&mut self, uid: i64, grid_size: u16) -> Result<Option<Arc<Tileset>>, String> {
        let Some(own) = self
            .definitions
            .tilesets
            .iter()
            .find(|tileset| tileset.uid == uid)
        else {
            return Ok(None);
        };
        let Some(image) = &own.rel_path else {
            self.level
                .left_out
                .insert("tiles from LDtk's own icons".to_owned());
            return Ok(None);
        };

        let (size, padding, spacing) = (
            UVec2::splat(own.tile_grid_size.max(1).into()),
            u32::from(own.padding),
            u32::from(own.spacing),
        );
        let room = UVec2::new(own.px_wid.into(), own.px_hei.into())
            .saturating_sub(UVec2::splat(2 * padding));
        let grid = (room + size + spacing - 1) / (size + spacing);
        let extent = size.as_vec2() / f32::from(grid_size.max(1));

        let mut tileset = Tileset::default();
        tileset.sheets.push(TileSheet {
            image: beside(self.path, image)?.as_str().into(),
            first: 0,
            count: grid.element_product(),
            columns: grid.x,
            corner: UVec2::splat(padding),
            size,
            spacing,
            extent,
            // LDtk hangs a tile from its top left corner.
            offset: Vec2::Y * (extent.y - 1.0),
        });

        for tag in &own.enum_tags {
            let is_one_way = is_word(&tag.enum_value_id, "oneway");
            if is_one_way || is_word(&tag.enum_value_id, "solid") {
                tileset.shapes.extend(tag.tile_ids.iter().map(|&cell| {
                    (
                        cell,
                        TileShape {
                            pieces: Vec::new(),
                            is_one_way,
                        },
                    )
                }));
            }
        }

        Ok(Some(Arc::new(tileset)))
    }

    fn add_entity(&mut self, entity: &format::Entity, layer: &format::Layer) -> Result<(), String> {
        let (mut node, mut is_shown) = Node::object("", &entity.class, self.library)?;
        let place = Vec2::from(entity.px) + Vec2::new(layer.offset_x, layer.offset_y);

        if let Some(tile) = entity
            .tile
            .as_ref()
            .filter(|_| node.0.value(Property::Image).is_none())
            && let Some(tileset) = self.tileset(tile.tileset_uid, layer.grid_size)?
        {
            node.show(
                &tileset.sheets[0].image,
                Rect::at(Vec2::new(tile.x, tile.y), Vec2::new(tile.w, tile.h)),
            );
            is_shown = true;
        }

        node.fit(
            place,
            Vec2::new(entity.width, entity.height),
            entity.pivot.into(),
            0.0,
        );
        node.hide_if(!is_shown || layer.visible == Some(false));
        node.fade(layer.opacity.unwrap_or(1.0));
        node.describe(
            entity
                .iid
                .iter()
                .map(|iid| ("iid".into(), Scalar::String(iid.as_bytes().into())))
                .collect(),
        );
        node.describe(self.attributes(&entity.field_instances, layer.grid_size));
        node.0
            .tags
            .extend(entity.tags.iter().map(|tag| tag.as_str().into()));

        self.level.children.push(node.finish());
        Ok(())
    }

    /// An array's items are named as `patrol.1`. A point is its cell's centre, and a reference is an `iid`.
    fn attributes(&mut self, fields: &[format::Field], grid_size: u16) -> Vec<(Arc<str>, Scalar)> {
        let mut attributes = Vec::new();

        for field in fields {
            let items = match &field.value {
                Json::Array(items) => items
                    .iter()
                    .zip(1..)
                    .map(|(item, number)| (format!("{}.{number}", field.name), item))
                    .collect(),
                value => vec![(field.name.clone(), value)],
            };

            for (name, value) in items {
                let point = value["cx"].as_f64().zip(value["cy"].as_f64());
                let color = value
                    .as_str()
                    .filter(|_| field.kind.contains("Color") && !field.kind.contains('.'))
                    .and_then(Value::color_from_hex);

                let scalar = match value.get("entityIid").unwrap_or(value) {
                    _ if let Some(color) = color => Scalar::Vector(color),
                    _ if let Some((x, y)) = point => Scalar::Vector(
                        ((Vec2::new(x as f32, y as f32) + 0.5) * f32::from(grid_size)).extend(0.0),
                    ),
                    Json::Bool(flag) => Scalar::Bool(*flag),
                    Json::Number(number) => Scalar::Number(number.as_f64().unwrap_or_default()),
                    Json::String(text) => Scalar::String(text.as_bytes().into()),
                    Json::Null => continue,
                    Json::Array(_) | Json::Object(_) => {
                        self.level
                            .left_out
                            .insert(format!("fields of type {:.40}", field.kind));
                        continue;
                    }
                };
                attributes.push((name.into(), scalar));
            }
        }

        attributes
    }
}

/// An IntGrid layer: an unseen tile map whose cells are its values.
fn int_grid(layer: &format::Layer, definition: Option<&format::LayerDefinition>) -> Node {
    let (mut grid, mut tileset, columns) = (
        Grid::default(),
        Tileset::default(),
        layer.columns.clamp(1, Grid::REACH as u32),
    );

    for (&value, index) in layer
        .int_grid_csv
        .iter()
        .zip(0..)
        .filter(|&(&value, _)| value != 0)
    {
        grid.set(
            UVec2::new(index % columns, index / columns).as_ivec2(),
            Tile::new(value, [false; 3]),
        );
    }

    for value in definition
        .iter()
        .flat_map(|definition| &definition.int_grid_values)
    {
        let name = value.identifier.as_deref().unwrap_or_default();

        if is_word(name, "solid") || is_word(name, "oneway") {
            tileset.shapes.insert(
                value.value,
                TileShape {
                    pieces: Vec::new(),
                    is_one_way: is_word(name, "oneway"),
                },
            );
        }
    }

    Node::layer(
        &layer.name,
        Vec2::splat(layer.grid_size.into()),
        TileLayer {
            grid,
            tileset: Some(Arc::new(tileset)),
        },
    )
}
