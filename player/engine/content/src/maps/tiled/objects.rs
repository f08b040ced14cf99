//! The objects of a Tiled map.

use std::collections::HashMap;

use glam::Vec2;
use marquee_world::{MAX_CORNERS, Property, Scalar, TileSheet, Value};
use tiled::{DrawOrder, Object, ObjectAlignment, ObjectLayer, ObjectShape};

use super::tilesets::outline_of;
use super::{Look, Reader, attributes};
use crate::maps::Node;

/// The sheets of each tileset that objects have used, by its address.
type Sheets = HashMap<*const tiled::Tileset, Vec<TileSheet>>;

impl Reader<'_> {
    pub(super) fn add_objects(&mut self, layer: ObjectLayer, look: &Look) -> Result<(), String> {
        let (mut objects, mut sheets): (Vec<_>, _) = (layer.objects().collect(), Sheets::new());

        if layer.draw_order == DrawOrder::TopDown
            && objects.iter().any(|object| object.tile_data().is_some())
        {
            objects.sort_by(|a, b| a.y.total_cmp(&b.y));
        }

        for object in objects {
            let node = self.object(object, look, &mut sheets)?;
            self.level.children.push(node.finish());
        }
        Ok(())
    }

    fn object(&mut self, object: Object, look: &Look, sheets: &mut Sheets) -> Result<Node, String> {
        let tile = object.get_tile();
        let inherited = tile.as_ref().and_then(|tile| tile.get_tile());
        let class = match &inherited {
            Some(tile) if object.user_type.is_empty() => &tile.user_type,
            _ => &object.user_type,
        };

        let (mut node, has_prefab) = Node::object(&object.name, class, self.library)?;
        let (mut size, collider) = match object.shape {
            ObjectShape::Rect { width, height } | ObjectShape::Text { width, height, .. } => {
                (Vec2::new(width, height), "Box")
            }
            ObjectShape::Ellipse { width, height } if width == height => {
                (Vec2::splat(width), "Circle")
            }
            ObjectShape::Ellipse { width, height } | ObjectShape::Capsule { width, height } => {
                (Vec2::new(width, height), "Capsule")
            }
            ObjectShape::Polygon { .. } => (Vec2::ZERO, "Polygon"),
            _ => (Vec2::ZERO, "None"),
        };
        let (mut pivot, mut shift) = (Vec2::ZERO, Vec2::ZERO);

        if let Some(tile) = &tile {
            let tileset = tile.get_tileset();

            if !sheets.contains_key(&std::ptr::from_ref(tileset)) {
                sheets.insert(tileset, self.sheets_of(tileset)?);
            }
            let mut candidates = sheets[&std::ptr::from_ref(tileset)].iter();

            if let Some(sheet) = candidates.find(|sheet| {
                tile.id()
                    .checked_sub(sheet.first)
                    .is_some_and(|index| index < sheet.count)
            }) {
                size = if size == Vec2::ZERO {
                    sheet.size.as_vec2()
                } else {
                    size
                };
                shift = sheet.offset * self.level.tile_size * size / sheet.size.as_vec2();

                if node.0.value(Property::Image).is_none() {
                    node.show(&sheet.image, sheet.region(tile.id()));
                }
            }

            pivot = pivot_of(tileset.object_alignment);
            node.flag(Property::FlipX, tile.flip_h);
            node.flag(Property::FlipY, tile.flip_v);
        }

        if let Some(tile) = &inherited {
            node.describe(attributes(&tile.properties));
            if tile.animation.is_some() && !has_prefab {
                self.leave_out("animation of tile objects");
            }
        }

        match &object.shape {
            ObjectShape::Polygon { points } | ObjectShape::Polyline { points }
                if points.len() > MAX_CORNERS =>
            {
                return Err(format!(
                    "its object {} has more than 1,024 points",
                    object.id()
                ));
            }
            ObjectShape::Polygon { .. } | ObjectShape::Polyline { .. } => node.set(
                Property::Points,
                Value::Vectors(outline_of(&object.shape).into()),
            ),
            ObjectShape::Text { text, .. } => node.describe(vec![(
                "text".into(),
                Scalar::String(text.as_bytes().into()),
            )]),
            _ => {}
        }

        if (look.is_solid || look.is_one_way) && node.0.value(Property::Collider).is_none() {
            if matches!(object.shape, ObjectShape::Polyline { .. }) {
                self.leave_out("collision with polyline objects");
            }
            node.text(Property::Collider, collider);
            node.flag(Property::OneWay, look.is_one_way);
        }

        let place = self.origin(look)
            + Vec2::new(object.x, object.y)
            + Vec2::from_angle(object.rotation.to_radians()).rotate(shift);
        node.fit(place, size, pivot, object.rotation);
        node.describe(attributes(&object.properties));
        look.apply(
            &mut node,
            object.opacity,
            object.visible && (has_prefab || tile.is_some()),
        );
        Ok(node)
    }
}

/// The point of a tile object that its position gives.
fn pivot_of(alignment: ObjectAlignment) -> Vec2 {
    use ObjectAlignment::*;

    Vec2::from(match alignment {
        TopLeft => [0.0, 0.0],
        Top => [0.5, 0.0],
        TopRight => [1.0, 0.0],
        Left => [0.0, 0.5],
        Center => [0.5, 0.5],
        Right => [1.0, 0.5],
        BottomLeft | Unspecified => [0.0, 1.0],
        Bottom => [0.5, 1.0],
        BottomRight => [1.0, 1.0],
    })
}
