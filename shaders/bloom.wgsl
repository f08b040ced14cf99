// Bloom: what is brighter than white is shrunk several times, and the copies are added up again, each blurred.
// The world's own picture is in gamma 2, and the copies are linear.

struct Settings {
    strength: f32,
    threshold: f32,
    // WebGL2 needs a whole vector.
    unused: vec2f,
}

struct Fragment {
    @builtin(position) position: vec4f,
    @location(0) uv: vec2f,
}

// Light within this of the threshold is let through in part, so that nothing pops.
const KNEE = 0.2;

@group(0) @binding(0) var<uniform> settings: Settings;
@group(0) @binding(1) var source: texture_2d<f32>;
@group(0) @binding(2) var world: texture_2d<f32>;
@group(0) @binding(3) var bilinear: sampler;

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Fragment {
    let uv = vec2f(f32(index & 1u), f32(index >> 1u)) * 2.0;
    return Fragment(vec4f(uv * vec2f(2.0, -2.0) + vec2f(-1.0, 1.0), 0.0, 1.0), uv);
}

// The source at an offset in its own texels.
fn tap(uv: vec2f, offset: vec2f) -> vec3f {
    return textureSampleLevel(source, bilinear, uv + offset / vec2f(textureDimensions(source)), 0.0).rgb;
}

fn corners(uv: vec2f, reach: f32) -> vec3f {
    return (tap(uv, vec2f(reach)) + tap(uv, vec2f(-reach)) + tap(uv, vec2f(reach, -reach)) + tap(uv, vec2f(-reach, reach))) / 4.0;
}

@fragment
fn brightest(in: Fragment) -> @location(0) vec4f {
    let color = corners(in.uv, 0.75);
    let light = color * color;
    let peak = max(max(light.r, light.g), max(light.b, 1e-4));
    let over = peak - settings.threshold;
    let eased = clamp(over + KNEE, 0.0, 2.0 * KNEE);

    return vec4f(light * max(over, eased * eased / (4.0 * KNEE)) / peak, 1.0);
}

@fragment
fn shrink(in: Fragment) -> @location(0) vec4f {
    return vec4f(mix(tap(in.uv, vec2f(0.0)), corners(in.uv, 1.0), 0.6), 1.0);
}

// It is blended over the next larger copy, so that wider copies count for less.
@fragment
fn grow(in: Fragment) -> @location(0) vec4f {
    return vec4f(corners(in.uv, 0.6), 1.0) * 0.65;
}

@fragment
fn compose(in: Fragment) -> @location(0) vec4f {
    let color = textureSampleLevel(world, bilinear, in.uv, 0.0).rgb;
    let light = color * color + corners(in.uv, 0.5) * settings.strength * 0.5;

    // What is far brighter than white pales, as it does on film.
    let excess = max(max(light.r, light.g), max(light.b, 1.0)) - 1.0;
    return vec4f(sqrt(saturate(light + excess / (excess + 24.0))), 1.0);
}
