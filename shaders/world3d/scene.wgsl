// What all of the 3D world's shaders share. Light is worked out in linear space and stored as premultiplied sRGB,
// so that panels blend just as the rest of the UI does.

// A software driver runs every branch, so each feature is compiled only into the pipelines that need it.
override IS_TEXTURED: bool = false;
override HAS_PANORAMA: bool = false;

// The distance, in metres, at which haze has hidden most of a part.
const HAZE = 600.0;
const PI = 3.14159265;

struct Uniforms {
    to_clip: mat4x4f,
    to_shadows: array<mat4x4f, 2>,
    to_direction: mat4x4f,
    eye: vec4f,
    sun: vec4f,
    sun_color: vec4f,
    sky_color: vec4f,
    horizon_color: vec4f,
    ambient_color: vec4f,
    fog_color: vec4f,
    shadow_texels: vec2f,
    fog: vec2f,
    exposure: f32,
    ceiling: f32,
    time: f32,
    unused: f32,
}

struct Material {
    emission: vec3f,
    alpha_cutoff: f32,
    // Each of these eight is 0 or 1.
    has_emission_picture: f32,
    is_unlit: f32,
    is_masked: f32,
    unused: f32,
    has_maps: vec4f,
    roughness: f32,
    metallic: f32,
    normal_scale: f32,
    occlusion_strength: f32,
    // The index of the piece's first morph weight, and how many it has.
    morphs: vec4f,
}

@group(0) @binding(0) var<uniform> uniforms: Uniforms;
@group(0) @binding(1) var instances: texture_2d<u32>;
@group(0) @binding(2) var numbers: texture_2d<u32>;
@group(0) @binding(4) var panorama: texture_2d<f32>;
@group(0) @binding(5) var panorama_sampler: sampler;
@group(1) @binding(0) var<uniform> material: Material;
@group(1) @binding(1) var picture: texture_2d<f32>;
@group(1) @binding(2) var picture_sampler: sampler;

fn number(index: u32) -> vec4f {
    return bitcast<vec4f>(table_texel(numbers, index));
}

// Gamma 2 approximates sRGB's curve, and the two conversions are inverses.
fn to_linear(color: vec3f) -> vec3f {
    return color * color;
}

fn to_srgb(light: vec3f) -> vec3f {
    return sqrt(clamp(light, vec3f(0.0), vec3f(uniforms.ceiling)));
}

// How much of a point's own light gets through the haze and the fog.
fn clearness(point: vec3f) -> f32 {
    let far = distance(uniforms.eye.xyz, point);
    let depth = far / HAZE;
    return exp(-2.0 * depth * depth) * (1.0 - saturate((far - uniforms.fog.x) * uniforms.fog.y));
}

fn through_air(light: vec3f, point: vec3f) -> vec3f {
    return to_srgb(mix(to_linear(uniforms.fog_color.rgb) * uniforms.exposure, light, clearness(point)));
}

// The panorama's sRGB colour in a direction, from a copy that is at most `width` texels wide.
fn panorama_at(direction: vec3f, width: f32) -> vec3f {
    let uv = vec2f(atan2(direction.x, -direction.z) / (2.0 * PI) + 0.5, acos(clamp(direction.y, -1.0, 1.0)) / PI);
    let level = max(log2(f32(textureDimensions(panorama).x) / width), 0.0);
    return textureSampleLevel(panorama, panorama_sampler, uv, level).rgb;
}

// The sky's sRGB colour in a direction, without the sun.
fn sky_at(direction: vec3f) -> vec3f {
    let horizon = uniforms.horizon_color.rgb;
    let beyond = select(mix(uniforms.sky_color.rgb, horizon, 0.45) * 0.9, uniforms.sky_color.rgb, direction.y > 0.0);
    let low = 1.0 - abs(direction.y);
    return mix(beyond, horizon, low * low * low * low);
}
