// The 3D world: parts, their shadows and the sky. Lighting is computed in linear space and stored as
// premultiplied sRGB, so that panels blend just as the rest of the UI does.

// Whether this pipeline samples a texture. A software driver would pay for one that is blank.
override IS_TEXTURED: bool = false;
// Whether this pipeline alpha-blends. If not, texels are alpha-tested.
override IS_BLENDED: bool = false;

// The distance, in metres, at which haze has hidden most of a part.
const HAZE = 600.0;

struct Uniforms {
    to_clip: mat4x4f,
    to_shadows: array<mat4x4f, 2>,
    to_direction: mat4x4f,
    eye: vec4f,
    sun: vec4f,
    sun_color: vec4f,
    sky_color: vec4f,
    horizon_color: vec4f,
    shadow_texels: vec4f,
}

struct Vertex {
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    @location(2) uv: vec2f,
    @location(3) emission_uv: vec2f,
    @location(4) color: vec4f,
}

struct Material {
    emission: vec3f,
    alpha_cutoff: f32,
    // Each is 0 or 1.
    has_emission_picture: f32,
    is_unlit: f32,
    is_masked: f32,
}

struct Instance {
    rotation: vec4f,
    cell: vec4f,
    position: vec3f,
    color: vec4f,
    size: vec3f,
    repeats: u32,
}

struct Fragment {
    @builtin(position) position: vec4f,
    // Centroid interpolation, so that a multisampled edge pixel is not shaded from outside its triangle.
    @location(0) @interpolate(perspective, centroid) point: vec3f,
    @location(1) @interpolate(perspective, centroid) normal: vec3f,
    @location(2) uv: vec2f,
    @location(3) @interpolate(perspective, centroid) color: vec4f,
    @location(4) @interpolate(flat) cell: vec4f,
    @location(5) @interpolate(flat) repeats: u32,
    @location(6) emission_uv: vec2f,
    @location(7) @interpolate(flat) opacity: f32,
}

struct SkyFragment {
    @builtin(position) position: vec4f,
    @location(0) direction: vec3f,
}

@group(0) @binding(0) var<uniform> uniforms: Uniforms;
@group(0) @binding(1) var instances: texture_2d<u32>;
@group(1) @binding(0) var<uniform> material: Material;
@group(1) @binding(1) var picture: texture_2d<f32>;
@group(1) @binding(2) var picture_sampler: sampler;
@group(1) @binding(3) var emission_picture: texture_2d<f32>;
@group(1) @binding(4) var emission_sampler: sampler;
@group(2) @binding(0) var shadow_maps: texture_depth_2d_array;
@group(2) @binding(1) var nearer: sampler_comparison;

// Gamma 2 approximates sRGB's curve, and the two conversions are inverses.
fn to_linear(color: vec3f) -> vec3f {
    return color * color;
}

fn to_srgb(light: vec3f) -> vec3f {
    return sqrt(saturate(light));
}

fn rotate(point: vec3f, rotation: vec4f) -> vec3f {
    return point + 2.0 * cross(rotation.xyz, cross(rotation.xyz, point) + rotation.w * point);
}

fn instance_at(slot: u32) -> Instance {
    let position_and_color = table_texel(instances, 4u * slot + 2u);
    let size_and_repeats = table_texel(instances, 4u * slot + 3u);
    let color = (vec4u(position_and_color.w) >> vec4u(0u, 8u, 16u, 24u)) & vec4u(255u);

    return Instance(
        bitcast<vec4f>(table_texel(instances, 4u * slot)),
        bitcast<vec4f>(table_texel(instances, 4u * slot + 1u)),
        bitcast<vec3f>(position_and_color.xyz),
        vec4f(color) / 255.0,
        bitcast<vec3f>(size_and_repeats.xyz),
        size_and_repeats.w,
    );
}

@vertex
fn part_vertex(vertex: Vertex, @location(5) slot: u32) -> Fragment {
    return corner(vertex, instance_at(slot), uniforms.to_clip);
}

@vertex
fn near_shadow_vertex(vertex: Vertex, @location(5) slot: u32) -> Fragment {
    return corner(vertex, instance_at(slot), uniforms.to_shadows[0]);
}

@vertex
fn far_shadow_vertex(vertex: Vertex, @location(5) slot: u32) -> Fragment {
    return corner(vertex, instance_at(slot), uniforms.to_shadows[1]);
}

fn corner(vertex: Vertex, instance: Instance, to_clip: mat4x4f) -> Fragment {
    let point = instance.position + rotate(vertex.position * instance.size, instance.rotation);

    return Fragment(
        to_clip * vec4f(point, 1.0),
        point,
        normalize(rotate(vertex.normal / instance.size, instance.rotation)),
        vertex.uv,
        vertex.color * vec4f(to_linear(instance.color.rgb), instance.color.a),
        instance.cell,
        instance.repeats,
        vertex.emission_uv,
        instance.color.a,
    );
}

// The texture's linear colour and alpha. Samples stay inside the cell, so no neighbour bleeds in.
fn texel(in: Fragment) -> vec4f {
    let uv = in.cell.xy + in.uv * in.cell.zw;
    let across = dpdx(uv);
    let down = dpdy(uv);

    let footprint = max(abs(across) + abs(down), 0.5 / vec2f(textureDimensions(picture)));
    let inset = min(footprint, in.cell.zw / 2.0);
    let inside = clamp(uv, in.cell.xy + inset, in.cell.xy + in.cell.zw - inset);

    let sampled = textureSampleGrad(picture, picture_sampler, select(inside, uv, in.repeats != 0u), across, down);
    return vec4f(to_linear(sampled.rgb / max(sampled.a, 1e-3)), sampled.a);
}

// A point's position on a shadow map, offset from its surface to prevent shadow acne.
fn on_map(map: u32, point: vec3f, normal: vec3f) -> vec3f {
    let lifted = point + (normal * 1.8 + uniforms.sun.xyz * 0.5) * select(uniforms.shadow_texels.x, uniforms.shadow_texels.y, map == 1u);
    return select(uniforms.to_shadows[0] * vec4f(lifted, 1.0), uniforms.to_shadows[1] * vec4f(lifted, 1.0), map == 1u).xyz;
}

// The fraction of sunlight that reaches a point. Shadows fade out towards the wide map's edge.
fn sunshine(point: vec3f, normal: vec3f) -> f32 {
    let near = on_map(0u, point, normal);
    let is_far = max(abs(near.x), abs(near.y)) > 0.99;
    let place = select(near, on_map(1u, point, normal), is_far);

    let uv = place.xy * vec2f(0.5, -0.5) + 0.5;
    let step = 0.5 / f32(textureDimensions(shadow_maps).x);
    var lit = 0.0;
    for (var quarter = 0u; quarter < 4u; quarter++) {
        let offset = (vec2f(f32(quarter & 1u), f32(quarter >> 1u)) * 2.0 - 1.0) * step;
        lit += textureSampleCompareLevel(shadow_maps, nearer, uv + offset, u32(is_far), min(place.z, 1.0));
    }

    return mix(lit / 4.0, 1.0, f32(is_far) * smoothstep(0.85, 1.0, max(abs(place.x), abs(place.y))));
}

@fragment
fn part_fragment(in: Fragment) -> @location(0) vec4f {
    var color = in.color;
    var emission = material.emission;
    if IS_TEXTURED {
        if material.has_emission_picture != 0.0 {
            emission *= to_linear(textureSample(emission_picture, emission_sampler, in.emission_uv).rgb);
        }
        color *= texel(in);
        if !IS_BLENDED || material.is_masked != 0.0 {
            if color.a < material.alpha_cutoff * in.opacity {
                discard;
            }
            color.a = in.opacity;
        }
    }

    let normal = normalize(in.normal);
    let to_eye = uniforms.eye.xyz - in.point;
    let horizon = to_linear(uniforms.horizon_color.rgb);

    let sun = to_linear(uniforms.sun_color.rgb) * max(dot(normal, uniforms.sun.xyz), 0.0) * sunshine(in.point, normal);
    let skylight = mix(horizon, vec3f(horizon.g), 0.3) * (0.42 + 0.13 * normal.y + 0.05 * normal.z);
    let glint = 0.08 * pow(max(dot(normal, normalize(normalize(to_eye) + uniforms.sun.xyz)), 0.0), 40.0);
    let lit = color.rgb * (skylight + 0.78 * sun) + glint * sun + emission;
    let light = mix(lit, color.rgb, material.is_unlit);

    let depth = length(to_eye) / HAZE;
    let alpha = select(1.0, saturate(color.a), IS_BLENDED);
    return vec4f(to_srgb(mix(horizon, light, exp(-2.0 * depth * depth))) * alpha, alpha);
}

// Alpha-tests the shadow pass, so that cut-out texels cast no shadow.
@fragment
fn shadow_fragment(in: Fragment) {
    if texel(in).a < material.alpha_cutoff {
        discard;
    }
}

@vertex
fn sky_vertex(@builtin(vertex_index) index: u32) -> SkyFragment {
    let place = vec2f(f32(index & 1u), f32(index >> 1u)) * 4.0 - 1.0;
    return SkyFragment(vec4f(place, 0.0, 1.0), (uniforms.to_direction * vec4f(place, 1.0, 0.0)).xyz);
}

@fragment
fn sky_fragment(in: SkyFragment) -> @location(0) vec4f {
    let direction = normalize(in.direction);
    let horizon = uniforms.horizon_color.rgb;
    let beyond = select(mix(uniforms.sky_color.rgb, horizon, 0.45) * 0.9, uniforms.sky_color.rgb, direction.y > 0.0);
    let low = 1.0 - abs(direction.y);

    let facing = max(dot(direction, uniforms.sun.xyz), 0.0);
    let sun = 0.25 * pow(facing, 60.0) + smoothstep(0.9993, 0.9996, facing);
    return vec4f(mix(beyond, horizon, low * low * low * low) + uniforms.sun_color.rgb * sun, 1.0);
}
