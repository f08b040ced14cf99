//! How a piece of a mesh is coloured, and reading that from a glTF material.

use std::collections::hash_map::Entry;
use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use glam::{Affine2, Vec3, Vec4};
use gltf::material::AlphaMode;
use gltf::texture::{Info, MagFilter, WrappingMode};
use image::RgbaImage;

use super::buffers::Buffers;

const TRANSFORM: &str = "KHR_texture_transform";

#[derive(Clone)]
pub struct Material {
    /// Its base colour, in premultiplied sRGB; its emission, in sRGB; and then its normals, its roughness (green) and
    /// metalness (blue), and its occlusion (red).
    pub textures: [Option<(Arc<RgbaImage>, Sampling)>; Self::TEXTURES],
    /// The light that the surface gives off, in linear RGB. This and the next four multiply their textures.
    pub emission: Vec3,
    pub roughness: f32,
    pub metallic: f32,
    pub normal_scale: f32,
    pub occlusion_strength: f32,
    pub is_blended: bool,
    /// Where the material is not blended, the alpha below which a texel is cut out.
    pub alpha_cutoff: f32,
    /// Whether the cutoff holds even on a part that is translucent.
    pub is_masked: bool,
    pub is_unlit: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Sampling {
    /// Along U, then V.
    pub wrap: [Wrap; 2],
    pub is_pixelated: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Wrap {
    #[default]
    Repeat,
    Mirror,
    Clamp,
}

impl Material {
    pub const TEXTURES: usize = 5;

    /// Whether it has a texture that only physically based shading reads.
    pub fn has_maps(&self) -> bool {
        self.textures[2..].iter().any(Option::is_some)
    }
}

impl Default for Material {
    fn default() -> Self {
        Self {
            textures: Default::default(),
            emission: Vec3::ZERO,
            roughness: marquee_world::components::Finish::USUAL_ROUGHNESS,
            metallic: 0.0,
            normal_scale: 1.0,
            occlusion_strength: 1.0,
            is_blended: false,
            alpha_cutoff: 0.5,
            is_masked: false,
            is_unlit: false,
        }
    }
}

/// What a material puts into its vertices.
pub(super) struct Coloring {
    pub tint: Vec4,
    pub is_opaque: bool,
    /// The UV set and transform of each of the material's textures.
    pub mappings: [Option<(u32, Affine2)>; Material::TEXTURES],
}

pub(super) struct Materials {
    /// The decoded images, by their index and whether they were made opaque. A server loads none.
    images: Option<HashMap<(usize, bool), Arc<RgbaImage>>>,
    /// The kinds of thing that the file asks for and that are not drawn.
    pub left_out: BTreeSet<String>,
    pub for_models: BTreeSet<String>,
}

impl Materials {
    pub(super) fn new(has_textures: bool) -> Self {
        Self {
            images: has_textures.then(HashMap::new),
            left_out: BTreeSet::new(),
            for_models: BTreeSet::new(),
        }
    }

    pub(super) fn read(
        &mut self,
        source: &gltf::Material,
        buffers: &mut Buffers,
    ) -> Result<(Material, Coloring), String> {
        let metallic = source.pbr_metallic_roughness();
        let (tint, base) = match source.pbr_specular_glossiness() {
            Some(glossy) => (glossy.diffuse_factor(), glossy.diffuse_texture()),
            None => (metallic.base_color_factor(), metallic.base_color_texture()),
        };
        let emission =
            Vec3::from(source.emissive_factor()) * source.emissive_strength().unwrap_or(1.0);
        let glow = source.emissive_texture().filter(|_| emission != Vec3::ZERO);

        let alpha_cutoff = source.alpha_cutoff().unwrap_or(0.5);
        let is_masked = source.alpha_mode() == AlphaMode::Mask && alpha_cutoff > 0.0;
        let is_blended = source.alpha_mode() == AlphaMode::Blend;
        let is_opaque = !is_masked && !is_blended;
        self.note_left_out(source);

        // Only the textured pipeline cuts out and samples, so a material that needs it gets a white texel.
        let white = || {
            (
                Arc::new(RgbaImage::from_pixel(1, 1, [255; 4].into())),
                Sampling::default(),
            )
        };
        let glossy = source.pbr_specular_glossiness();
        let (normals, occlusion) = (source.normal_texture(), source.occlusion_texture());
        let finish = metallic
            .metallic_roughness_texture()
            .filter(|_| glossy.is_none());
        let sources = [
            normals.as_ref().map(|map| map.texture()),
            finish.as_ref().map(Info::texture),
            occlusion.as_ref().map(|map| map.texture()),
        ];

        // A map that cannot be read leaves a plainer surface, which a part has in any case.
        let [normal_map, finish_map, occlusion_map] = sources.map(|map| {
            self.texture(map, true, buffers).unwrap_or_else(|cause| {
                self.left_out.insert(format!("maps ({cause})"));
                None
            })
        });
        let base_map = self
            .texture(base.as_ref().map(Info::texture), is_opaque, buffers)?
            .or_else(|| (is_masked || glow.is_some()).then(white));

        let material = Material {
            textures: [
                base_map,
                self.texture(glow.as_ref().map(Info::texture), true, buffers)?,
                normal_map,
                finish_map,
                occlusion_map,
            ],
            emission: if source.unlit() { Vec3::ZERO } else { emission },
            roughness: glossy
                .as_ref()
                .map_or(metallic.roughness_factor(), |glossy| {
                    1.0 - glossy.glossiness_factor()
                }),
            metallic: if glossy.is_some() {
                0.0
            } else {
                metallic.metallic_factor()
            },
            normal_scale: normals.as_ref().map_or(1.0, |map| map.scale()),
            occlusion_strength: occlusion.as_ref().map_or(1.0, |map| map.strength()),
            is_blended,
            alpha_cutoff: if is_masked { alpha_cutoff } else { 0.5 },
            is_masked,
            is_unlit: source.unlit(),
        };
        let [base, glow, finish] =
            [base, glow, finish].map(|texture| texture.as_ref().map(mapping));
        let mappings = [
            base,
            glow,
            normals.map(|map| raw_mapping(map.tex_coord(), map.extension_value(TRANSFORM))),
            finish,
            occlusion.map(|map| raw_mapping(map.tex_coord(), map.extension_value(TRANSFORM))),
        ];
        Ok((
            material,
            Coloring {
                tint: tint.into(),
                is_opaque,
                mappings,
            },
        ))
    }

    fn note_left_out(&mut self, source: &gltf::Material) {
        let glossy = source.pbr_specular_glossiness();
        let maps = [
            (source.normal_texture().is_some(), "normal maps"),
            (source.occlusion_texture().is_some(), "occlusion maps"),
            (
                source
                    .pbr_metallic_roughness()
                    .metallic_roughness_texture()
                    .is_some(),
                "metallic-roughness maps",
            ),
        ];
        self.for_models.extend(
            maps.iter()
                .filter(|(has, _)| *has)
                .map(|(_, name)| (*name).to_owned()),
        );

        if glossy.is_some_and(|glossy| glossy.specular_glossiness_texture().is_some()) {
            self.left_out.insert("specular-glossiness maps".to_owned());
        }

        let extensions = source.extensions().into_iter().flat_map(|all| all.keys());
        self.left_out.extend(
            extensions
                .filter(|name| name.starts_with("KHR_"))
                .map(|name| format!("{name:.64}")),
        );
    }

    fn texture(
        &mut self,
        texture: Option<gltf::Texture>,
        is_opaque: bool,
        buffers: &mut Buffers,
    ) -> Result<Option<(Arc<RgbaImage>, Sampling)>, String> {
        let Some((texture, images)) = texture.zip(self.images.as_mut()) else {
            return Ok(None);
        };

        let key = (texture.source().index(), is_opaque);
        if let Entry::Vacant(entry) = images.entry(key) {
            entry.insert(Arc::new(decode(&texture.source(), is_opaque, buffers)?));
            if images.values().map(|pixels| pixels.len()).sum::<usize>() > 1 << 30 {
                return Err("a mesh's textures are limited to 1 GiB".to_owned());
            }
        }

        let sampler = texture.sampler();
        let wrap = [sampler.wrap_s(), sampler.wrap_t()].map(|mode| match mode {
            WrappingMode::Repeat => Wrap::Repeat,
            WrappingMode::MirroredRepeat => Wrap::Mirror,
            WrappingMode::ClampToEdge => Wrap::Clamp,
        });
        let is_pixelated = sampler.mag_filter() == Some(MagFilter::Nearest);
        Ok(Some((
            images[&key].clone(),
            Sampling { wrap, is_pixelated },
        )))
    }
}

fn decode(
    image: &gltf::Image,
    is_opaque: bool,
    buffers: &mut Buffers,
) -> Result<RgbaImage, String> {
    let bytes = match image.source() {
        gltf::image::Source::Uri { uri, .. } => buffers.fetch(uri)?,
        gltf::image::Source::View { view, .. } => buffers.view(&view).unwrap_or_default().to_vec(),
    };
    let mut pixels = crate::images::decode(&bytes)
        .map_err(|error| format!("image {}: {error}", image.index()))?;
    for image::Rgba([color @ .., alpha]) in pixels.pixels_mut() {
        *alpha = if is_opaque { 255 } else { *alpha };
        *color = color.map(|channel| (u16::from(channel) * u16::from(*alpha) / 255) as u8);
    }

    Ok(pixels)
}

/// A texture's UV set and UV transform.
fn mapping(texture: &Info) -> (u32, Affine2) {
    match texture.texture_transform() {
        Some(own) => (
            own.tex_coord().unwrap_or(texture.tex_coord()),
            uv_transform(own.scale(), own.rotation(), own.offset()),
        ),
        None => (texture.tex_coord(), Affine2::IDENTITY),
    }
}

/// As [`mapping`], for the kinds of texture whose transform the `gltf` crate leaves as JSON.
fn raw_mapping(set: u32, transform: Option<&gltf::json::Value>) -> (u32, Affine2) {
    let own = transform.and_then(|json| {
        gltf::json::deserialize::from_value::<gltf::json::extensions::texture::TextureTransform>(
            json.clone(),
        )
        .ok()
    });
    own.map_or((set, Affine2::IDENTITY), |own| {
        (
            own.tex_coord.unwrap_or(set),
            uv_transform(own.scale.0, own.rotation.0, own.offset.0),
        )
    })
}

/// glTF's rotation is anticlockwise, with v pointing down.
fn uv_transform(scale: [f32; 2], rotation: f32, offset: [f32; 2]) -> Affine2 {
    Affine2::from_scale_angle_translation(scale.into(), -rotation, offset.into())
}
