// One axis of a Gaussian blur, from part of a texture over the whole of a target, which may be smaller.

struct Blur {
    // The corner and size of the part, in texels.
    part: vec4f,
    target_size: vec2f,
    // The standard deviation in texels, on the one axis that it is not zero on. With none, this copies.
    deviation: vec2f,
}

const REACH = 3.0;

@group(0) @binding(0) var<uniform> blur: Blur;
@group(0) @binding(1) var source: texture_2d<f32>;
@group(0) @binding(2) var bilinear: sampler;

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
    return vec4f(f32(index & 1u) * 4.0 - 1.0, f32(index & 2u) * 2.0 - 1.0, 0.0, 1.0);
}

// As in a browser, the part is mirrored at its edges, so that nothing beside it bleeds in.
fn sample(point: vec2f) -> vec4f {
    let size = blur.part.zw;
    let mirrored = size - abs(size - 2.0 * size * fract(point / (2.0 * size)));
    let texel = blur.part.xy + clamp(mirrored, vec2f(0.5), size - 0.5);

    return textureSampleLevel(source, bilinear, texel / vec2f(textureDimensions(source)), 0.0);
}

@fragment
fn fragment(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let centre = position.xy / blur.target_size * blur.part.zw;
    let deviation = max(blur.deviation.x + blur.deviation.y, 1e-3);
    let axis = sign(blur.deviation);

    // A wide blur takes two texels at a time, by sampling where they meet.
    let is_wide = deviation >= 4.0;
    let stride = select(1.0, 2.0, is_wide);
    let phase = select(0.0, dot(round(centre) - centre, axis), is_wide);
    let taps = i32(REACH * deviation / stride + 0.5);
    var sum = vec4f(0.0);
    var weights = 0.0;

    for (var tap = -taps; tap <= taps; tap++) {
        let offset = phase + f32(tap) * stride;
        let weight = exp(-0.5 * offset * offset / (deviation * deviation));

        sum += sample(centre + axis * offset) * weight;
        weights += weight;
    }
    return sum / weights;
}
