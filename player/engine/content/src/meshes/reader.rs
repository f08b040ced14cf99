//! Reading glTF files.

use std::sync::Arc;

use glam::{Affine2, Mat4, Vec2, Vec3, Vec4};
use gltf::json::validation::Checked;
use gltf::mesh::{Mode, Semantic};

use super::buffers::Buffers;
use super::material::{Coloring, Materials};
use super::rig::{RigReader, default_weights};
use super::{Material, Mesh, Piece, Vertex, accessors, clips, deform, fit_to_unit_cube};
use crate::{ContentError, Files, GamePath};

const MOST_VERTICES: usize = 3_000_000;
const MOST_PIECES: usize = 1024;
pub(super) const TOO_LARGE: &str = "a mesh is limited to 1,000,000 triangles and 1,024 primitives";
const WEBP: &str = "EXT_texture_webp";
/// Prefixes of glTF extensions that are either supported or safe to leave out.
const ALLOWED_EXTENSION_PREFIXES: [&str; 4] = [
    "KHR_texture_transform",
    "KHR_materials_",
    "KHR_lights_",
    WEBP,
];

/// Loads a glTF or GLB file. Textures are skipped unless `has_textures`, as a server needs none.
pub fn read_mesh(path: &GamePath, files: &Files, has_textures: bool) -> Result<Mesh, ContentError> {
    let mut bytes = files.read(path)?;
    if path.as_str().to_lowercase().ends_with(".gltf") {
        bytes = files.read_text(path)?.into_bytes();
    }

    // A crafted file may make the `gltf` crate panic.
    let read = std::panic::AssertUnwindSafe(|| {
        let gltf = parse(&bytes)?;
        let (rig, matrices) = RigReader::new(&gltf)?;
        let reader = Reader {
            buffers: Buffers::open(path, files, &gltf)?,
            materials: Materials::new(has_textures),
            vertices_left: MOST_VERTICES,
            rig,
            builds_rig_pieces: has_textures,
        };
        reader.read(&gltf, &matrices)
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
    prefer_webp(&mut json);
    drop_unknown_channels(&mut json);
    drop_what_is_empty(&mut json);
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

/// Takes out the animation channels that an extension defines, or that the `gltf` crate would panic on.
fn drop_unknown_channels(json: &mut gltf::json::Root) {
    for animation in &mut json.animations {
        animation.channels.retain(|channel| {
            channel.target.node.value() < json.nodes.len()
                && matches!(channel.target.path, Checked::Valid(_))
        });
    }
}

/// Points each texture that has a WebP image at that, since it may have no other.
fn prefer_webp(json: &mut gltf::json::Root) {
    for texture in &mut json.textures {
        let webp = texture
            .extensions
            .as_ref()
            .and_then(|all| all.others.get(WEBP));
        if let Some(image) = webp.and_then(|webp| u32::try_from(webp.get("source")?.as_u64()?).ok())
        {
            texture.source = gltf::json::Index::new(image);
        }
    }
}

/// Takes out what the specification allows to hold nothing, and the `gltf` crate refuses: a primitive with no
/// positions, and a morph target that is all zeros.
fn drop_what_is_empty(json: &mut gltf::json::Root) {
    let is_zeros = |accessor: &gltf::json::Accessor| {
        accessor.buffer_view.is_none() && accessor.sparse.is_none()
    };

    for mesh in &mut json.meshes {
        (mesh.primitives).retain(|primitive| {
            primitive
                .attributes
                .contains_key(&Checked::Valid(Semantic::Positions))
        });

        for target in mesh
            .primitives
            .iter_mut()
            .flat_map(|primitive| primitive.targets.iter_mut().flatten())
        {
            for displacement in [
                &mut target.positions,
                &mut target.normals,
                &mut target.tangents,
            ] {
                displacement
                    .take_if(|index| json.accessors.get(index.value()).is_some_and(is_zeros));
            }
        }
    }

    // Each is given a view, only to pass validation. One that is still used then fails the check of its size.
    for accessor in json
        .accessors
        .iter_mut()
        .filter(|accessor| is_zeros(accessor))
    {
        (accessor.buffer_view, accessor.count) = (Some(gltf::json::Index::new(0)), 0usize.into());
    }
}

/// A node that has a mesh, in the scene.
struct Placement<'a> {
    node: gltf::Node<'a>,
    matrix: Mat4,
    /// Empty if the node has no skin.
    joints: Vec<Mat4>,
}

struct Reader<'a> {
    buffers: Buffers<'a>,
    materials: Materials,
    vertices_left: usize,
    rig: RigReader,
    builds_rig_pieces: bool,
}

impl Reader<'_> {
    fn read(mut self, gltf: &gltf::Gltf, matrices: &[Option<Mat4>]) -> Result<Mesh, String> {
        match clips::read(gltf, &self.rig, &self.buffers) {
            Ok(clips) => self.rig.rig.clips = clips,
            Err(cause) => self.drop_clips(&cause),
        }

        let mut pieces = Vec::new();
        for (node, matrix) in gltf.nodes().zip(matrices) {
            let (Some(mesh), &Some(matrix)) = (node.mesh(), matrix) else {
                continue;
            };
            let skin = node.skin();
            skin.iter()
                .try_for_each(|skin| accessors::check_skin(skin, &self.buffers))?;

            let placement = Placement {
                matrix,
                joints: skin.map_or_else(Vec::new, |skin| {
                    deform::joint_matrices(&skin, matrices, &self.buffers)
                }),
                node,
            };
            for primitive in mesh.primitives() {
                pieces.extend(self.piece(&primitive, &placement)?);
                if pieces.len() > MOST_PIECES {
                    return Err(TOO_LARGE.to_owned());
                }
            }
        }

        let instancing = gltf
            .extensions_used()
            .filter(|name| *name == "EXT_mesh_gpu_instancing");
        self.materials
            .left_out
            .extend(instancing.map(str::to_owned));

        let [size, centre] = fit_to_unit_cube(&mut pieces)?;
        Ok(Mesh {
            size,
            centre,
            rig: self.rig.rig,
            for_models: self.materials.for_models.into_iter().collect(),
            pieces: pieces.into_iter().map(Arc::new).collect(),
            sources: self.buffers.sources,
            left_out: self.materials.left_out.into_iter().collect(),
        })
    }

    /// A file whose animations are broken is still drawn, in its default pose.
    fn drop_clips(&mut self, cause: &str) {
        (self.rig.rig.clips, self.rig.rig.pieces) = Default::default();

        self.materials
            .left_out
            .insert(format!("animations ({cause})"));
    }

    /// Converts one primitive. `None` if it has no triangles, as with points and lines.
    fn piece(
        &mut self,
        primitive: &gltf::Primitive,
        placement: &Placement,
    ) -> Result<Vec<Piece>, String> {
        accessors::check_primitive(primitive, &self.buffers, self.vertices_left)?;
        let (material, coloring) = self
            .materials
            .read(&primitive.material(), &mut self.buffers)?;
        let mut vertices = self.vertices(primitive, &coloring)?;
        let unposed =
            (self.builds_rig_pieces && !self.rig.rig.clips.is_empty()).then(|| vertices.clone());

        deform::morph(
            &mut vertices,
            primitive,
            default_weights(&placement.node),
            &self.buffers,
        );
        let is_mirrored = deform::place(
            &mut vertices,
            primitive,
            placement.matrix,
            &placement.joints,
            &self.buffers,
        );

        let order: Vec<u32> = match primitive
            .reader(|buffer| self.buffers.get(buffer))
            .read_indices()
        {
            Some(indices) => indices.into_u32().collect(),
            None => (0..vertices.len() as u32).collect(),
        };
        if order.iter().any(|&index| index as usize >= vertices.len()) {
            return Err("a primitive names a vertex that it does not have".to_owned());
        }
        let mut triangles = triangles(primitive.mode(), &order);
        if is_mirrored {
            triangles.iter_mut().for_each(|triangle| triangle.reverse());
        }
        if !matches!(
            primitive.mode(),
            Mode::Triangles | Mode::TriangleStrip | Mode::TriangleFan
        ) {
            self.materials
                .left_out
                .insert("points and lines".to_owned());
        }

        let cost = vertices.len().max(3 * triangles.len());
        self.vertices_left = self.vertices_left.checked_sub(cost).ok_or(TOO_LARGE)?;
        if triangles.is_empty() {
            return Ok(Vec::new());
        }

        let finish = |vertices, deformation| {
            let mut piece = Piece {
                vertices,
                indices: triangles.as_flattened().to_vec(),
                material: material.clone(),
                deformation,
            };
            if primitive.get(&Semantic::Normals).is_none() {
                piece.shade_flat();

                // These vertices are yet to be mirrored, and their winding is reversed already.
                if is_mirrored && piece.deformation.is_some() {
                    piece
                        .vertices
                        .iter_mut()
                        .for_each(|vertex| vertex.normal = -vertex.normal);
                }
            }
            match primitive.material().double_sided() {
                true => piece.with_backs(),
                false => vec![piece],
            }
        };

        if let Some(unposed) = unposed {
            match self
                .rig
                .deformation(&placement.node, primitive, unposed.len(), &self.buffers)
            {
                Ok(deformation) => self
                    .rig
                    .rig
                    .pieces
                    .extend(finish(unposed, Some(deformation)).into_iter().map(Arc::new)),
                Err(cause) => self.drop_clips(&cause),
            }
        }
        Ok(finish(vertices, None))
    }

    /// A primitive's vertices, in its own space.
    fn vertices(
        &mut self,
        primitive: &gltf::Primitive,
        coloring: &Coloring,
    ) -> Result<Vec<Vertex>, String> {
        let reader = primitive.reader(|buffer| self.buffers.get(buffer));
        let positions = reader
            .read_positions()
            .ok_or("a primitive's positions cannot be read")?;

        let mut normals = reader.read_normals().into_iter().flatten();
        let mut colors = reader
            .read_colors(0)
            .into_iter()
            .flat_map(|colors| colors.into_rgba_f32());
        let mut uvs: [_; Material::TEXTURES] = coloring.mappings.map(|mapping| {
            let (set, transform) = mapping.unwrap_or((0, Affine2::IDENTITY));
            let uvs = reader
                .read_tex_coords(set)
                .into_iter()
                .flat_map(|uvs| uvs.into_f32());
            uvs.map(move |uv| transform.transform_point2(uv.into()))
        });

        for &(set, _) in coloring.mappings.iter().flatten() {
            if primitive.get(&Semantic::TexCoords(set)).is_none() {
                self.materials
                    .left_out
                    .insert(format!("textures whose TEXCOORD_{set} is missing"));
            }
        }

        let vertex = |position: [f32; 3]| {
            let color = coloring.tint * colors.next().map_or(Vec4::ONE, Vec4::from);
            Vertex {
                position: position.into(),
                normal: normals.next().map_or(Vec3::ZERO, Vec3::from),
                uvs: uvs.each_mut().map(|uvs| uvs.next().unwrap_or(Vec2::ZERO)),
                color: if coloring.is_opaque {
                    color.with_w(1.0)
                } else {
                    color
                }
                .into(),
            }
        };
        Ok(positions.map(vertex).collect())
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
