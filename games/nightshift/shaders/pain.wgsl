// Reddens the edges of the picture while the guard is hurt.
struct Params { pain: f32 }

fn shade(pixel: Pixel, params: Params) -> vec4f {
    let edge = smoothstep(0.25, 0.75, distance(pixel.uv, vec2f(0.5)));
    return vec4f(mix(pixel.color.rgb, vec3f(0.55, 0.02, 0.02), edge * params.pain * 0.8), pixel.color.a);
}
