//! Reading glTF files.

use std::collections::HashMap;
use std::sync::Arc;

use base64::Engine;
use glam::{Affine2, Mat3, Mat4, Vec2, Vec3, Vec4};
use gltf::accessor::{DataType, Dimensions};
use gltf::mesh::{Mode, Semantic};
use gltf::texture::MagFilter;
use image::RgbaImage;

use super::{Mesh, Piece, Vertex, fit_to_unit_cube};
use crate::{ContentError, Files, GamePath};

const MOST_VERTICES: usize = 3_000_000;
const MOST_PIECES: usize = 1024;
const TOO_LARGE: &str = "a mesh is limited to 1,000,000 triangles and 1,024 primitives";
/// A nearest-filtered texture is upscaled to about this many pixels a side, as the sampler is linear.
const PIXELATED_SIDE: u32 = 1024;
/// Prefixes of glTF extensions that are either supported or safe to ignore.
const ALLOWED_EXTENSION_PREFIXES: [&str; 3] =
    ["KHR_texture_transform", "KHR_materials_", "KHR_lights_"];

/// Loads a glTF or GLB file. Textures are skipped unless `has_textures`, as a server needs none.
pub fn read_mesh(path: &GamePath, files: &Files, has_textures: bool) -> Result<Mesh, ContentError> {
    let mut bytes = files.read(path)?;
    if path.as_str().to_lowercase().ends_with(".gltf") {
        bytes = files.read_text(path)?.into_bytes();
    }

    // A crafted file may make the `gltf` crate panic.
    let read = std::panic::AssertUnwindSafe(|| {
        let gltf = parse(&bytes)?;
        Reader::open(path, files, &gltf, has_textures)?.read(&gltf)
    });
    let mesh = std::panic::catch_unwind(read).unwrap_or_else(|_| Err("it is malformed".to_owned()));

    mesh.map_err(|cause| ContentError::Mesh(path.clone(), cause))
}

fn parse(bytes: &[u8]) -> Result<gltf::Gltf, String> {
    let describe = |error: gltf::Error| format!("{:.300}", error.to_string());
    let gltf::Gltf { document, blob } =
        gltf::Gltf::from_slice_without_validation(bytes).map_err(describe)?;
    let mut json = document.into_json();

    let is_harmless = |name: &String| {
        ALLOWED_EXTENSION_PREFIXES
            .iter()
            .any(|start| name.starts_with(start))
    };
    if let Some(name) = json
        .extensions_required
        .drain(..)
        .find(|name| !is_harmless(name))
    {
        return Err(format!(
            "it needs the extension {name:.64}; export it without that, such as with no compression"
        ));
    }
    check_what_validation_assumes(&json)?;
    let document = gltf::Document::from_json(json).map_err(describe)?;
    Ok(gltf::Gltf { document, blob })
}

/// Rejects faults on which the `gltf` crate panics instead of returning an error.
fn check_what_validation_assumes(json: &gltf::json::Root) -> Result<(), String> {
    let primitives = json.meshes.iter().flat_map(|mesh| &mesh.primitives);
    let mut accessors = primitives.flat_map(|primitive| primitive.attributes.values());
    let has_no_source = |image: &gltf::json::Image| match image.buffer_view {
        Some(_) => image.mime_type.is_none(),
        None => image.uri.is_none(),
    };

    if let Some(missing) = accessors.find(|index| index.value() >= json.accessors.len()) {
        Err(format!("it has no accessor {missing}"))
    } else if let Some(index) = json.images.iter().position(has_no_source) {
        Err(format!(
            "image {index} needs a uri, or a bufferView and a mimeType"
        ))
    } else {
        Ok(())
    }
}

/// A texture's UV set and UV transform.
fn mapping(texture: &gltf::texture::Info) -> (u32, Affine2) {
    match texture.texture_transform() {
        Some(transform) => (
            transform.tex_coord().unwrap_or(texture.tex_coord()),
            // glTF's rotation is anticlockwise, with v pointing down.
            Affine2::from_scale_angle_translation(
                transform.scale().into(),
                -transform.rotation(),
                transform.offset().into(),
            ),
        ),
        None => (texture.tex_coord(), Affine2::IDENTITY),
    }
}

#[derive(PartialEq, Eq, Hash)]
struct TextureKey {
    image: usize,
    is_opaque: bool,
    is_pixelated: bool,
}

struct Reader<'a> {
    path: &'a GamePath,
    files: &'a Files,
    sources: Vec<GamePath>,
    buffers: Vec<Vec<u8>>,
    /// The cache of decoded textures. `None` when textures are not being loaded.
    textures: Option<HashMap<TextureKey, Arc<RgbaImage>>>,
    vertices_left: usize,
}

impl<'a> Reader<'a> {
    fn open(
        path: &'a GamePath,
        files: &'a Files,
        gltf: &gltf::Gltf,
        has_textures: bool,
    ) -> Result<Self, String> {
        let mut reader = Self {
            path,
            files,
            sources: Vec::new(),
            buffers: Vec::new(),
            textures: has_textures.then(HashMap::new),
            vertices_left: MOST_VERTICES,
        };

        let (mut blob, mut bytes) = (gltf.blob.clone(), 0);
        for buffer in gltf.buffers() {
            let data = match buffer.source() {
                gltf::buffer::Source::Bin => blob.take().ok_or("its binary chunk is missing")?,
                gltf::buffer::Source::Uri(uri) => reader.fetch(uri)?,
            };
            bytes += data.len();
            if data.len() < buffer.length() {
                return Err(format!(
                    "buffer {} has {} of its {} bytes",
                    buffer.index(),
                    data.len(),
                    buffer.length()
                ));
            } else if bytes > 1 << 30 {
                return Err("a mesh's buffers are limited to 1 GiB".to_owned());
            }
            reader.buffers.push(data);
        }
        Ok(reader)
    }

    fn read(mut self, gltf: &gltf::Gltf) -> Result<Mesh, String> {
        let scene = gltf
            .default_scene()
            .or(gltf.scenes().next())
            .ok_or("it has no scene")?;
        let mut pending: Vec<_> = scene.nodes().map(|node| (node, Mat4::IDENTITY)).collect();
        let (mut pieces, mut is_seen) = (Vec::new(), vec![false; gltf.nodes().len()]);

        while let Some((node, outer)) = pending.pop() {
            if std::mem::replace(&mut is_seen[node.index()], true) {
                return Err(format!("node {} is in its scene twice", node.index()));
            }
            let node_to_mesh = outer * Mat4::from_cols_array_2d(&node.transform().matrix());

            for primitive in node.mesh().iter().flat_map(gltf::Mesh::primitives) {
                pieces.extend(self.piece(&primitive, node_to_mesh)?);
                if pieces.len() > MOST_PIECES {
                    return Err(TOO_LARGE.to_owned());
                }
            }
            pending.extend(node.children().map(|child| (child, node_to_mesh)));
        }

        fit_to_unit_cube(&mut pieces)?;
        Ok(Mesh {
            pieces: pieces.into_iter().map(Arc::new).collect(),
            sources: self.sources,
        })
    }

    /// Converts one primitive. `None` if it has no triangles, as with points and lines.
    fn piece(
        &mut self,
        primitive: &gltf::Primitive,
        node_to_mesh: Mat4,
    ) -> Result<Option<Piece>, String> {
        self.check_accessors(primitive)?;
        let reader = primitive.reader(|buffer| self.buffers.get(buffer.index()).map(Vec::as_slice));
        let (material, surface) = (
            primitive.material(),
            primitive.material().pbr_metallic_roughness(),
        );
        let is_opaque = material.alpha_mode() == gltf::material::AlphaMode::Opaque;
        let tint = Vec4::from(surface.base_color_factor());

        let positions = reader
            .read_positions()
            .ok_or("a primitive's positions cannot be read")?;
        let mut vertices: Vec<_> = positions
            .map(|position| Vertex {
                position: node_to_mesh.transform_point3(position.into()),
                normal: Vec3::ZERO,
                uv: Vec2::ZERO,
                color: tint.into(),
            })
            .collect();

        let normal_matrix = Mat3::from_mat4(node_to_mesh).inverse().transpose();
        for (vertex, normal) in vertices
            .iter_mut()
            .zip(reader.read_normals().into_iter().flatten())
        {
            vertex.normal = (normal_matrix * Vec3::from(normal)).normalize_or_zero();
        }
        let (set, to_texture) =
            (surface.base_color_texture().as_ref()).map_or((0, Affine2::IDENTITY), mapping);
        for (vertex, uv) in vertices.iter_mut().zip(
            reader
                .read_tex_coords(set)
                .into_iter()
                .flat_map(|uvs| uvs.into_f32()),
        ) {
            vertex.uv = to_texture.transform_point2(uv.into());
        }
        for (vertex, color) in vertices.iter_mut().zip(
            reader
                .read_colors(0)
                .into_iter()
                .flat_map(|colors| colors.into_rgba_f32()),
        ) {
            vertex.color = (tint * Vec4::from(color)).into();
        }
        if is_opaque {
            vertices.iter_mut().for_each(|vertex| vertex.color[3] = 1.0);
        }

        let order: Vec<u32> = match reader.read_indices() {
            Some(indices) => indices.into_u32().collect(),
            None => (0..vertices.len() as u32).collect(),
        };
        if order.iter().any(|&index| index as usize >= vertices.len()) {
            return Err("a primitive names a vertex that it does not have".to_owned());
        }
        let mut triangles = triangles(primitive.mode(), &order);
        if node_to_mesh.determinant() < 0.0 {
            triangles.iter_mut().for_each(|triangle| triangle.reverse());
        }

        let cost = vertices.len().max(3 * triangles.len());
        self.vertices_left = self.vertices_left.checked_sub(cost).ok_or(TOO_LARGE)?;
        let mut piece = Piece {
            vertices,
            indices: triangles.into_flattened(),
            texture: match surface.base_color_texture() {
                Some(texture) => self.texture(&texture.texture(), is_opaque)?,
                None => None,
            },
            is_blended: material.alpha_mode() == gltf::material::AlphaMode::Blend,
        };
        if primitive.get(&Semantic::Normals).is_none() {
            piece.shade_flat();
        }
        if material.double_sided() {
            piece.add_backs();
        }
        Ok(Some(piece).filter(|piece| !piece.indices.is_empty()))
    }

    /// Checks accessors' types and bounds, which the `gltf` crate assumes are valid.
    fn check_accessors(&self, primitive: &gltf::Primitive) -> Result<(), String> {
        use DataType::{F32, U8, U16, U32};
        let attributes = primitive
            .attributes()
            .map(|(semantic, accessor)| (Some(semantic), accessor));

        for (semantic, accessor) in
            attributes.chain(primitive.indices().map(|accessor| (None, accessor)))
        {
            let is_of_its_type = match (semantic, accessor.dimensions(), accessor.data_type()) {
                (Some(Semantic::Positions | Semantic::Normals), shape, ty) => {
                    (shape, ty) == (Dimensions::Vec3, F32)
                }
                (Some(Semantic::TexCoords(_)), Dimensions::Vec2, U8 | U16 | F32)
                | (
                    Some(Semantic::Colors(_)),
                    Dimensions::Vec3 | Dimensions::Vec4,
                    U8 | U16 | F32,
                )
                | (None, Dimensions::Scalar, U8 | U16 | U32) => true,
                (Some(Semantic::TexCoords(_) | Semantic::Colors(_)) | None, ..) => false,
                _ => continue,
            };
            if accessor.count() > self.vertices_left {
                return Err(TOO_LARGE.to_owned());
            }

            let is_in_its_view = accessor.view().is_none_or(|view| {
                let stride = view.stride().unwrap_or(accessor.size());
                let bytes = accessor.count().saturating_sub(1) * stride + accessor.size();
                stride >= accessor.size()
                    && self
                        .view(&view)
                        .is_some_and(|view| accessor.offset().saturating_add(bytes) <= view.len())
            });
            if !is_of_its_type || !is_in_its_view || accessor.count() == 0 {
                return Err(format!(
                    "accessor {} is empty, of the wrong type or past the end of its buffer",
                    accessor.index()
                ));
            }
        }
        Ok(())
    }

    fn view(&self, view: &gltf::buffer::View) -> Option<&[u8]> {
        self.buffers[view.buffer().index()]
            .get(view.offset()..)?
            .get(..view.length())
    }

    fn texture(
        &mut self,
        texture: &gltf::Texture,
        is_opaque: bool,
    ) -> Result<Option<Arc<RgbaImage>>, String> {
        let (image, is_pixelated) = (
            texture.source(),
            texture.sampler().mag_filter() == Some(MagFilter::Nearest),
        );
        let key = TextureKey {
            image: image.index(),
            is_opaque,
            is_pixelated,
        };
        match self.textures.as_ref().map(|textures| textures.get(&key)) {
            Some(None) => {}
            known => return Ok(known.flatten().cloned()),
        }

        let bytes = match image.source() {
            gltf::image::Source::Uri { uri, .. } => self.fetch(uri)?,
            gltf::image::Source::View { view, .. } => self.view(&view).unwrap_or_default().to_vec(),
        };
        let mut pixels = crate::images::decode(&bytes)
            .map_err(|error| format!("image {}: {error}", image.index()))?;
        for image::Rgba([color @ .., alpha]) in pixels.pixels_mut() {
            *alpha = if is_opaque { 255 } else { *alpha };
            *color = color.map(|channel| (u16::from(channel) * u16::from(*alpha) / 255) as u8);
        }

        let (width, height) = pixels.dimensions();
        let zoom = PIXELATED_SIDE / width.max(height).max(1);
        if is_pixelated && zoom > 1 {
            pixels = RgbaImage::from_fn(width * zoom, height * zoom, |x, y| {
                pixels[(x / zoom, y / zoom)]
            });
        }

        let textures = self.textures.get_or_insert_default();
        if textures.values().map(|pixels| pixels.len()).sum::<usize>() + pixels.len() > 1 << 30 {
            return Err("a mesh's textures are limited to 1 GiB".to_owned());
        }
        Ok(Some(
            textures.entry(key).or_insert(Arc::new(pixels)).clone(),
        ))
    }

    /// Loads a URI: base64 data, or a game file relative to the mesh.
    fn fetch(&mut self, uri: &str) -> Result<Vec<u8>, String> {
        if let Some((_, data)) = uri
            .strip_prefix("data:")
            .and_then(|rest| rest.split_once(";base64,"))
        {
            return base64::prelude::BASE64_STANDARD
                .decode(data)
                .map_err(|error| format!("embedded data: {error}"));
        }

        let name = percent_encoding::percent_decode_str(uri).decode_utf8_lossy();
        let path = self
            .path
            .sibling(&name)
            .map_err(|error| error.to_string())?;
        self.files
            .read(self.sources.push_mut(path))
            .map_err(|error| error.to_string())
    }
}

fn triangles(mode: Mode, order: &[u32]) -> Vec<[u32; 3]> {
    let later = 2..order.len();

    match mode {
        Mode::Triangles => order.as_chunks().0.to_vec(),
        Mode::TriangleStrip => later
            .map(|last| {
                [
                    order[last - 2 + last % 2],
                    order[last - 1 - last % 2],
                    order[last],
                ]
            })
            .collect(),
        Mode::TriangleFan => later
            .map(|last| [order[0], order[last - 1], order[last]])
            .collect(),
        _ => Vec::new(),
    }
}
