// The colour of a part's or a model's pixel.

// Whether this pipeline alpha-blends. If not, texels are alpha-tested.
override IS_BLENDED: bool = false;
override HAS_MAPS: bool = false;

// Light above this is eased towards white, as in Khronos's neutral tone mapping.
const KNEE = 0.76;

@group(1) @binding(3) var emission_picture: texture_2d<f32>;
@group(1) @binding(4) var emission_sampler: sampler;
@group(1) @binding(5) var normal_map: texture_2d<f32>;
@group(1) @binding(6) var normal_sampler: sampler;
@group(1) @binding(7) var finish_map: texture_2d<f32>;
@group(1) @binding(8) var finish_sampler: sampler;
@group(1) @binding(9) var occlusion_map: texture_2d<f32>;
@group(1) @binding(10) var occlusion_sampler: sampler;

// How the base picture's coordinates change from one pixel to the next.
fn slopes_of(in: Fragment) -> vec4f {
    let uv = in.uvs.xy * in.tiling * in.cell.zw;
    return vec4f(dpdx(uv), dpdy(uv));
}

// The texture's linear colour and alpha. Samples stay inside the cell, so no neighbour bleeds in.
fn texel(in: Fragment, place: vec2f, slopes: vec4f) -> vec4f {
    let flags = in.flags_and_arguments.x;
    let tiled = place * in.tiling;
    let uv = in.cell.xy + select(tiled, fract(tiled), (flags & TILES_CELL) != 0u) * in.cell.zw;
    let footprint = max(abs(slopes.xy) + abs(slopes.zw), 0.5 / vec2f(textureDimensions(picture)));
    let inset = min(footprint, in.cell.zw / 2.0);
    let inside = clamp(uv, in.cell.xy + inset, in.cell.xy + in.cell.zw - inset);
    let sampled = textureSampleGrad(picture, picture_sampler, select(inside, uv, (flags & REPEATS) != 0u), slopes.xy, slopes.zw);

    return vec4f(decode(sampled.rgb / max(sampled.a, 1e-3)), sampled.a);
}

// The surface's linear colour. Where it is cut out, its alpha is below zero.
fn base_color(in: Fragment, place: vec2f, slopes: vec4f) -> vec4f {
    var color = in.color;

    if IS_TEXTURED {
        color *= texel(in, place, slopes);
        if !IS_BLENDED || material.is_masked != 0.0 {
            color.a = select(in.finish.w, -1.0, color.a < material.alpha_cutoff * in.finish.w);
        }
    }
    return color;
}

// The tangents come from how the point and the map's coordinates change across the screen.
fn mapped_normal(in: Fragment, face: vec3f) -> vec3f {
    let across = dpdx(in.map_uvs.xy);
    let down = dpdy(in.map_uvs.xy);
    let handedness = sign(across.x * down.y - across.y * down.x);
    let along_u = (dpdx(in.point) * down.y - dpdy(in.point) * across.y) * handedness;
    let along_v = (dpdy(in.point) * across.x - dpdx(in.point) * down.x) * handedness;
    let flat = along_u - face * dot(face, along_u);
    let tangent = flat * inverseSqrt(max(dot(flat, flat), 1e-30));

    // A map's green points up the picture, and v runs down it.
    let bitangent = cross(face, tangent) * -sign(dot(cross(face, tangent), along_v));
    let bump = textureSample(normal_map, normal_sampler, in.map_uvs.xy).xyz * 2.0 - 1.0;
    let normal = normalize((tangent * bump.x + bitangent * bump.y) * material.normal_scale + face * max(bump.z, 1e-3));
    return select(face, normal, material.has_maps.x != 0.0);
}

// The light that leaves a pixel is its colour times `diffuse`, plus `specular`.
fn light_of(in: Fragment, color: vec3f) -> Lit {
    let face = normalize(in.normal);
    var normal = face;
    var finish = vec2f(material.roughness, material.metallic);
    var openness = 1.0;
    var emission = material.emission;

    if IS_TEXTURED {
        if material.has_emission_picture != 0.0 {
            emission *= decode(textureSample(emission_picture, emission_sampler, in.uvs.zw).rgb);
        }
    }
    if HAS_MAPS {
        normal = mapped_normal(in, face);
        finish *= mix(vec2f(1.0), textureSample(finish_map, finish_sampler, in.map_uvs.zw).gb, material.has_maps.y);
        openness = mix(1.0, textureSample(occlusion_map, occlusion_sampler, in.occlusion_uv).r, material.has_maps.z * material.occlusion_strength);
    }
    finish = saturate(select(finish, in.finish.xy, in.finish.xy >= vec2f(0.0)));

    let metallic = select(0.0, finish.y, IS_PHYSICAL);
    let surface = Surface(in.point, face, normal, normalize(uniforms.eye.xyz - in.point), mix(vec3f(0.04), color, metallic), finish.x);
    let lit = light_on(surface, openness);

    return Lit(mix(lit.diffuse * (1.0 - metallic), vec3f(1.0), material.is_unlit) + in.finish.z, (lit.specular + emission) * (1.0 - material.is_unlit));
}

// Physically based light, tone mapped and put on sRGB's own curve. What a bright target can hold of the rest is kept for bloom.
fn developed(light: vec3f) -> vec3f {
    let peak = max(max(light.r, light.g), max(light.b, 1e-6));
    let eased = select(1.0 - (1.0 - KNEE) * (1.0 - KNEE) / (peak + 1.0 - 2.0 * KNEE), peak, peak < KNEE || material.is_unlit != 0.0);
    let paled = mix(vec3f(eased), light * eased / peak, 1.0 / (0.15 * (peak - eased) + 1.0));
    let encoded = select(1.055 * pow(max(paled, vec3f(1e-6)), vec3f(1.0 / 2.4)) - 0.055, paled * 12.92, paled <= vec3f(0.0031308));

    return to_linear(encoded) + light * max(peak - 1.0, 0.0) / peak * f32(uniforms.ceiling > 1.0);
}

fn shown(color: vec3f, lit: Lit, point: vec3f) -> vec3f {
    var light = (color * lit.diffuse + lit.specular) * uniforms.exposure;

    if IS_PHYSICAL {
        light = developed(light);
    }
    return through_air(light, point);
}

@fragment
fn part_fragment(in: Fragment) -> @location(0) vec4f {
    let color = base_color(in, in.uvs.xy, slopes_of(in));
    let lit = light_of(in, color.rgb);

    if IS_TEXTURED {
        if color.a < 0.0 {
            discard;
        }
    }

    let alpha = select(1.0, saturate(color.a), IS_BLENDED);
    return vec4f(shown(color.rgb, lit, in.point) * alpha, alpha);
}

// Alpha-tests the shadow pass, so that cut-out texels cast no shadow.
@fragment
fn shadow_fragment(in: Fragment) {
    if texel(in, in.uvs.xy, slopes_of(in)).a < material.alpha_cutoff {
        discard;
    }
}
