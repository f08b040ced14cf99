//! Rewrites one of Tiled's JSON files as the XML that Tiled would have saved, which is all that the library reads.

use quick_xml::escape::escape;
use serde_json_lenient::{Map, Value};

type Object = Map<String, Value>;

/// Keys that become elements, or that would mean something else as attributes.
const NOT_ATTRIBUTES: [&str; 12] = [
    "data",
    "encoding",
    "compression",
    "image",
    "imagewidth",
    "imageheight",
    "transparentcolor",
    "ellipse",
    "capsule",
    "point",
    "version",
    "type",
];

pub(super) fn to_xml(text: &str) -> Result<String, String> {
    let top: Object = serde_json_lenient::from_str(text).map_err(|error| error.to_string())?;

    Ok(if let Some(Value::Object(inner)) = top.get("object") {
        let own_tileset = top.get("tileset").and_then(Value::as_object).map(tileset);
        format!(
            "<template>{}{}</template>",
            own_tileset.unwrap_or_default(),
            object(inner)
        )
    } else if top.contains_key("layers") {
        let layers = each(&top, "layers", |own| layer(own, &top));
        element(
            "map",
            &top,
            &[("version", "1.10"), ("orientation", "orthogonal")],
            &(each(&top, "tilesets", tileset) + &layers),
        )
    } else if top.contains_key("tilewidth") {
        tileset(&top)
    } else {
        return Err("this is not one of Tiled's maps, tilesets or templates".to_owned());
    })
}

/// An element with an object's plain values as attributes, each of `defaults` that it lacks, and its properties.
fn element(tag: &str, object: &Object, defaults: &[(&str, &str)], inside: &str) -> String {
    let is_kept = |key: &str| {
        !NOT_ATTRIBUTES.contains(&key)
            && key.bytes().all(|byte| byte.is_ascii_lowercase())
            && !key.is_empty()
    };
    let own = object
        .iter()
        .filter(|(key, _)| is_kept(key))
        .filter_map(|(key, value)| Some((key.as_str(), text_of(value)?)));
    let added = defaults
        .iter()
        .filter(|(key, _)| !is_kept(key) || !object.contains_key(*key));
    let attributes = own.chain(added.map(|&(key, text)| (key, text.to_owned())));
    let attributes: String = attributes
        .map(|(key, text)| format!(" {key}=\"{}\"", escape(&text)))
        .collect();

    format!(
        "<{tag}{attributes}>{}{inside}</{tag}>",
        properties(object.get("properties"))
    )
}

fn text_of(value: &Value) -> Option<String> {
    match value {
        Value::Bool(flag) => Some(u8::from(*flag).to_string()),
        Value::Number(number) => Some(number.to_string()),
        Value::String(text) => Some(text.clone()),
        _ => None,
    }
}

fn field(object: &Object, key: &str) -> Option<String> {
    object.get(key).and_then(text_of)
}

fn each(object: &Object, key: &str, write: impl Fn(&Object) -> String) -> String {
    let items = object
        .get(key)
        .and_then(Value::as_array)
        .into_iter()
        .flatten();

    items.filter_map(Value::as_object).map(write).collect()
}

/// `type` is a class only on an object or a tile.
fn with_class(tag: &str, object: &Object, inside: &str) -> String {
    let class = field(object, "type").filter(|class| !class.is_empty());

    element(
        tag,
        object,
        class.as_deref().map(|class| ("type", class)).as_slice(),
        inside,
    )
}

fn tileset(own: &Object) -> String {
    if own.contains_key("source") {
        return element("tileset", own, &[], "");
    }

    let offset = own
        .get("tileoffset")
        .and_then(Value::as_object)
        .map(|offset| element("tileoffset", offset, &[], ""));
    let tiles = each(own, "tiles", |tile| {
        let shapes = tile
            .get("objectgroup")
            .and_then(Value::as_object)
            .map(|group| element("objectgroup", group, &[], &each(group, "objects", object)));
        let frames = tile.contains_key("animation").then(|| {
            format!(
                "<animation>{}</animation>",
                each(tile, "animation", |frame| element("frame", frame, &[], ""))
            )
        });

        with_class(
            "tile",
            tile,
            &(image(tile) + &shapes.unwrap_or_default() + &frames.unwrap_or_default()),
        )
    });

    element(
        "tileset",
        own,
        &[("name", ""), ("tilecount", "0"), ("columns", "0")],
        &(offset.unwrap_or_default() + &image(own) + &tiles),
    )
}

fn image(holder: &Object) -> String {
    let Some(source) = field(holder, "image").filter(|source| !source.is_empty()) else {
        return String::new();
    };
    let [width, height] =
        ["imagewidth", "imageheight"].map(|key| field(holder, key).unwrap_or("0".to_owned()));
    let transparent = field(holder, "transparentcolor");

    let mut attributes = vec![("source", &*source), ("width", &width), ("height", &height)];
    attributes.extend(transparent.as_deref().map(|color| ("trans", color)));
    element("image", &Object::new(), &attributes, "")
}

fn layer(own: &Object, map: &Object) -> String {
    match field(own, "type").as_deref() {
        Some("objectgroup") => element("objectgroup", own, &[], &each(own, "objects", object)),
        Some("imagelayer") => element("imagelayer", own, &[], &image(own)),
        Some("group") => element(
            "group",
            own,
            &[],
            &each(own, "layers", |inner| layer(inner, map)),
        ),
        _ => {
            let [width, height] =
                ["width", "height"].map(|key| field(map, key).unwrap_or_default());
            let encoding = field(own, "encoding").unwrap_or("csv".to_owned());
            let compression = field(own, "compression").filter(|name| !name.is_empty());

            let mut format = vec![("encoding", &*encoding)];
            format.extend(compression.as_deref().map(|name| ("compression", name)));

            let cells = cells(own)
                + &each(own, "chunks", |chunk| {
                    element("chunk", chunk, &[], &cells(chunk))
                });
            element(
                "layer",
                own,
                &[("width", &width), ("height", &height)],
                &element("data", &Object::new(), &format, &cells),
            )
        }
    }
}

fn cells(holder: &Object) -> String {
    match holder.get("data") {
        Some(Value::Array(numbers)) => numbers
            .iter()
            .map(|number| number.as_f64().map_or("?".to_owned(), |id| id.to_string()))
            .collect::<Vec<_>>()
            .join(","),
        Some(Value::String(base64)) => escape(base64).into_owned(),
        _ => String::new(),
    }
}

fn object(own: &Object) -> String {
    let flags = ["ellipse", "capsule", "point"]
        .into_iter()
        .filter(|&shape| own.get(shape) == Some(&Value::Bool(true)));
    let lines = ["polygon", "polyline"]
        .into_iter()
        .filter(|&shape| own.contains_key(shape))
        .map(|shape| {
            let points = each(own, shape, |point| {
                format!(
                    "{},{} ",
                    field(point, "x").unwrap_or_default(),
                    field(point, "y").unwrap_or_default()
                )
            });
            element(shape, &Object::new(), &[("points", points.trim_end())], "")
        });
    let text = own
        .get("text")
        .and_then(|text| text.get("text")?.as_str())
        .map(|text| format!("<text>{}</text>", escape(text)));

    with_class(
        "object",
        own,
        &flags
            .map(|shape| format!("<{shape}/>"))
            .chain(lines)
            .chain(text)
            .collect::<String>(),
    )
}

/// Properties are a list with types. In a class, and in old files, they are an object of bare values.
fn properties(list: Option<&Value>) -> String {
    let inside: String = match list {
        Some(Value::Array(list)) => list
            .iter()
            .map(|own| {
                property(
                    own["name"].as_str().unwrap_or_default(),
                    own["type"].as_str(),
                    &own["value"],
                )
            })
            .collect(),
        Some(Value::Object(members)) => members
            .iter()
            .map(|(name, value)| property(name, None, value))
            .collect(),
        _ => return String::new(),
    };

    format!("<properties>{inside}</properties>")
}

fn property(name: &str, declared: Option<&str>, value: &Value) -> String {
    let (ty, text) = match value {
        Value::Array(items) => {
            let item = |(item, number): (&Value, u32)| {
                property(
                    &format!("{name}.{number}"),
                    item["type"].as_str(),
                    item.get("value").unwrap_or(item),
                )
            };
            return items.iter().zip(1..).map(item).collect();
        }
        Value::Object(members) => {
            return members
                .iter()
                .map(|(member, value)| property(&format!("{name}.{member}"), None, value))
                .collect();
        }
        Value::Null => return String::new(),
        Value::Bool(flag) => ("bool", flag.to_string()),
        Value::Number(number)
            if number
                .as_i64()
                .is_some_and(|whole| i32::try_from(whole).is_ok()) =>
        {
            ("int", number.to_string())
        }
        Value::Number(number) => ("float", number.to_string()),
        Value::String(text) if declared == Some("color") && !text.is_empty() => {
            ("color", text.clone())
        }
        Value::String(text) => ("string", text.clone()),
    };

    element(
        "property",
        &Object::new(),
        &[("name", name), ("type", ty), ("value", &text)],
        "",
    )
}
