// Cuts waves into the top of a rectangle, with foam along them.
struct Params { swell: f32 }

fn shade(pixel: Pixel, params: Params) -> vec4f {
    let surface = params.swell * (1.0 + sin(floor(pixel.position.x) * 0.25 + pixel.time * 3.0));
    let depth = pixel.uv.y - surface;
    let color = select(pixel.color.rgb * (1.0 - 0.5 * depth), vec3f(0.9, 0.97, 1.0), depth < 0.08);

    return vec4f(color, pixel.color.a * step(0.0, depth));
}
