//! How a piece of a mesh is coloured, and reading that from a glTF material.

use std::collections::hash_map::Entry;
use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use glam::{Affine2, Vec3, Vec4};
use gltf::material::AlphaMode;
use gltf::texture::{Info, MagFilter, WrappingMode};
use image::RgbaImage;

use super::buffers::Buffers;

#[derive(Clone)]
pub struct Material {
    /// Premultiplied sRGB.
    pub texture: Option<(Arc<RgbaImage>, Sampling)>,
    /// The light that the surface gives off, in linear RGB, and an sRGB texture that multiplies it.
    pub emission: Vec3,
    pub emission_texture: Option<(Arc<RgbaImage>, Sampling)>,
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

impl Default for Material {
    fn default() -> Self {
        Self {
            texture: None,
            emission: Vec3::ZERO,
            emission_texture: None,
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
    /// The UV set and transform of the base texture, then of the emission's.
    pub mappings: [Option<(u32, Affine2)>; 2],
}

pub(super) struct Materials {
    /// The decoded images, by their index and whether they were made opaque. A server loads none.
    images: Option<HashMap<(usize, bool), Arc<RgbaImage>>>,
    /// The kinds of thing that the file asks for and that are not drawn.
    pub left_out: BTreeSet<String>,
}

impl Materials {
    pub(super) fn new(has_textures: bool) -> Self {
        Self {
            images: has_textures.then(HashMap::new),
            left_out: BTreeSet::new(),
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
        let material = Material {
            texture: (self.texture(base.as_ref(), is_opaque, buffers)?)
                .or_else(|| (is_masked || glow.is_some()).then(white)),
            emission: if source.unlit() { Vec3::ZERO } else { emission },
            emission_texture: self.texture(glow.as_ref(), true, buffers)?,
            is_blended,
            alpha_cutoff: if is_masked { alpha_cutoff } else { 0.5 },
            is_masked,
            is_unlit: source.unlit(),
        };
        let mappings = [base, glow].map(|texture| texture.as_ref().map(mapping));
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
            (
                glossy.is_some_and(|glossy| glossy.specular_glossiness_texture().is_some()),
                "specular-glossiness maps",
            ),
        ];
        self.left_out.extend(
            maps.iter()
                .filter(|(has, _)| *has)
                .map(|(_, name)| (*name).to_owned()),
        );

        let extensions = source.extensions().into_iter().flat_map(|all| all.keys());
        self.left_out.extend(
            extensions
                .filter(|name| name.starts_with("KHR_"))
                .map(|name| format!("{name:.64}")),
        );
    }

    fn texture(
        &mut self,
        info: Option<&Info>,
        is_opaque: bool,
        buffers: &mut Buffers,
    ) -> Result<Option<(Arc<RgbaImage>, Sampling)>, String> {
        let Some((texture, images)) = info.map(Info::texture).zip(self.images.as_mut()) else {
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
