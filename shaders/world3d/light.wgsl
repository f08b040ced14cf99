// The light that reaches a surface: from the sun, the sky and the lights, less their shadows.

override HAS_LIGHTS: bool = false;

// Whether a surface is shaded as glTF specifies. If not, it is matte, with a faint glint.
override IS_PHYSICAL: bool = false;

const SLICES = 32u;
const TILES_ACROSS = 4u;

struct Light {
    position: vec3f,
    range: f32,
    color: vec3f,
    shadow: f32,
    direction: vec3f,
    shadow_texel: f32,
    cone: vec4f,
}

struct Lights {
    all: array<Light, 128>,
    slices: array<vec4u, 96>,
    to_shadows: array<mat4x4f, 24>,
}

struct Surface {
    point: vec3f,
    // Its triangle's, and its normal map's.
    face: vec3f,
    normal: vec3f,
    to_eye: vec3f,
    // How much it reflects head on.
    reflectance: vec3f,
    roughness: f32,
}

// The light that a surface scatters, which its colour multiplies, and the light that it reflects.
struct Lit {
    diffuse: vec3f,
    specular: vec3f,
}

@group(0) @binding(3) var<uniform> lights: Lights;
@group(2) @binding(0) var shadow_maps: texture_depth_2d_array;
@group(2) @binding(1) var nearer: sampler_comparison;

fn filtered_shadow(uv: vec2f, map: u32, depth: f32) -> f32 {
    let step = 0.5 / f32(textureDimensions(shadow_maps).x);
    var lit = 0.0;

    for (var quarter = 0u; quarter < 4u; quarter++) {
        let offset = (vec2f(f32(quarter & 1u), f32(quarter >> 1u)) * 2.0 - 1.0) * step;
        lit += textureSampleCompareLevel(shadow_maps, nearer, uv + offset, map, min(depth, 1.0));
    }
    return lit / 4.0;
}

// A point's position on one of the sun's shadow maps, offset from its surface to prevent shadow acne.
fn on_map(map: u32, point: vec3f, normal: vec3f) -> vec3f {
    let lifted = point + (normal * 1.8 + uniforms.sun.xyz * 0.5) * select(uniforms.shadow_texels.x, uniforms.shadow_texels.y, map == 1u);
    return select(uniforms.to_shadows[0] * vec4f(lifted, 1.0), uniforms.to_shadows[1] * vec4f(lifted, 1.0), map == 1u).xyz;
}

// The fraction of sunlight that reaches a point. Shadows fade out towards the wide map's edge.
fn sunshine(point: vec3f, normal: vec3f) -> f32 {
    let near = on_map(0u, point, normal);
    let is_far = max(abs(near.x), abs(near.y)) > 0.99;
    let place = select(near, on_map(1u, point, normal), is_far);
    let lit = filtered_shadow(place.xy * vec2f(0.5, -0.5) + 0.5, u32(is_far), place.z);

    return mix(lit, 1.0, f32(is_far) * smoothstep(0.85, 1.0, max(abs(place.x), abs(place.y))));
}

// The fraction of a light that reaches a surface. A point light has a tile for each of +X, −X, +Y, −Y, +Z and −Z.
fn lamplight(light: Light, surface: Surface, to_light: vec3f, far: f32) -> f32 {
    let lifted = surface.point + (surface.face * 2.0 + to_light) * light.shadow_texel * far;
    let way = lifted - light.position;
    let reach = abs(way);
    let axis = select(select(2u, 1u, reach.y >= reach.z), 0u, reach.x >= max(reach.y, reach.z));
    let tile = u32(light.shadow) + select(0u, 2u * axis + u32(way[axis] < 0.0), light.cone.x == 0.0);

    let clip = lights.to_shadows[tile] * vec4f(lifted, 1.0);
    let within = clamp(clip.xy / clip.w * vec2f(0.5, -0.5) + 0.5, vec2f(0.003), vec2f(0.997));
    let corner = vec2f(f32(tile % TILES_ACROSS), f32(tile / TILES_ACROSS % TILES_ACROSS));
    return filtered_shadow((corner + within) / f32(TILES_ACROSS), 2u + tile / (TILES_ACROSS * TILES_ACROSS), clip.z / clip.w);
}

// What a surface makes of light from one direction. The highlight is GGX, with Smith's correlated masking.
fn from_direction(surface: Surface, to_light: vec3f, color: vec3f) -> Lit {
    let facing = max(dot(surface.normal, to_light), 0.0);
    let halfway = normalize(surface.to_eye + to_light);
    let aligned = max(dot(surface.normal, halfway), 0.0);

    if !IS_PHYSICAL {
        return Lit(0.78 * color * facing, 0.08 * pow(aligned, 40.0) * color * facing);
    }

    let seen = max(dot(surface.normal, surface.to_eye), 1e-3);
    let width = pow(max(surface.roughness, 0.06), 4.0);
    let spread = aligned * aligned * (width - 1.0) + 1.0;
    let masking = 0.5 / (facing * sqrt(mix(seen * seen, 1.0, width)) + seen * sqrt(mix(facing * facing, 1.0, width)));
    let fresnel = mix(surface.reflectance, vec3f(1.0), pow(1.0 - saturate(dot(surface.to_eye, halfway)), 5.0));
    let arriving = 0.78 * color * facing;

    return Lit(arriving * (1.0 - fresnel), arriving * fresnel * masking * width / (spread * spread));
}

fn skylight(normal: vec3f) -> vec3f {
    let horizon = to_linear(uniforms.horizon_color.rgb);
    var light = mix(horizon, vec3f(horizon.g), 0.3) * (0.42 + 0.13 * normal.y + 0.05 * normal.z);

    if HAS_PANORAMA {
        light = to_linear(mix(panorama_at(normal, 8.0), panorama_at(normal, 2.0), 0.4));
    }
    return mix(light, to_linear(uniforms.ambient_color.rgb), uniforms.ambient_color.w);
}

fn from_surroundings(surface: Surface) -> Lit {
    if !IS_PHYSICAL {
        return Lit(skylight(surface.normal), vec3f(0.0));
    }

    let mirrored = reflect(-surface.to_eye, surface.normal);
    var seen: vec3f;
    if HAS_PANORAMA {
        seen = to_linear(panorama_at(mirrored, 5.0 / max(surface.roughness * surface.roughness, 1e-3)));
    } else {
        // Below the horizon a reflection shows ground, which is darker than the sky that is drawn there.
        let blur = 0.02 + surface.roughness * surface.roughness;
        let sharp = mix(skylight(vec3f(0.0, -1.0, 0.0)) * 0.6, to_linear(sky_at(mirrored)), smoothstep(-blur, blur, mirrored.y));
        seen = mix(sharp, skylight(mirrored), surface.roughness);
    }
    seen = mix(seen, to_linear(uniforms.ambient_color.rgb), uniforms.ambient_color.w);

    // Schlick's term, flattened by roughness, stands for the sum over every direction.
    let grazing = pow(1.0 - saturate(dot(surface.normal, surface.to_eye)), 5.0) * (1.0 - surface.roughness);
    let fresnel = mix(surface.reflectance, vec3f(1.0), grazing);
    return Lit(skylight(surface.normal) * (1.0 - fresnel), seen * fresnel);
}

fn from_light(light: Light, surface: Surface) -> Lit {
    let offset = light.position - surface.point;
    let far = max(length(offset), 1e-3);
    let to_light = offset / far;
    let squared = min(far * far / (light.range * light.range), 1.0);
    let cone = saturate(dot(-to_light, light.direction) * light.cone.x + light.cone.y);
    var strength = 1.6 * (1.0 - squared) * (1.0 - squared) / (1.0 + 4.0 * squared) * cone * cone * (3.0 - 2.0 * cone);

    if light.shadow >= 0.0 && strength > 0.0 {
        strength *= lamplight(light, surface, to_light, far);
    }
    return from_direction(surface, to_light, light.color * strength);
}

// A bit for each light that may reach a point.
fn lights_at(point: vec3f) -> vec4u {
    let clip = uniforms.to_clip * vec4f(point, 1.0);
    let place = vec3f((clip.xy / clip.w * 0.5 + 0.5) * f32(SLICES), log2(clip.w + 1.0) * 4.0);
    let slice = vec3u(clamp(place, vec3f(0.0), vec3f(f32(SLICES - 1u))));

    return lights.slices[slice.x] & lights.slices[SLICES + slice.y] & lights.slices[2u * SLICES + slice.z];
}

// `openness` is the share of the surroundings' light that reaches the surface.
fn light_on(surface: Surface, openness: f32) -> Lit {
    let around = from_surroundings(surface);
    let sun = from_direction(surface, uniforms.sun.xyz, to_linear(uniforms.sun_color.rgb) * sunshine(surface.point, surface.face));
    var sum = Lit(around.diffuse * openness + sun.diffuse, around.specular * openness + sun.specular);

    if HAS_LIGHTS {
        let words = lights_at(surface.point);

        for (var word = 0u; word < 4u; word++) {
            var left = words[word];

            while left != 0u {
                // WebGL2 cannot count trailing zeros, so the lowest bit's place is read from a float's exponent.
                let lowest = left & (~left + 1u);
                let own = from_light(lights.all[32u * word + (bitcast<u32>(f32(lowest)) >> 23u) - 127u], surface);
                sum = Lit(sum.diffuse + own.diffuse, sum.specular + own.specular);
                left ^= lowest;
            }
        }
    }
    return sum;
}
