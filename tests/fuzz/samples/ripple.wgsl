struct Params { amount: f32, tint: vec3f }

fn shade(pixel: Pixel, params: Params) -> vec4f {
    var sum = vec4f(params.tint, 0.0);
    for (var tap = 0; tap < 3; tap++) {
        sum += source(pixel.uv + sin(pixel.time + f32(tap)) * params.amount);
    }
    return sum / 3.0;
}
