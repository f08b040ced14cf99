// A bright speck in a halo. A particle's alpha runs from 1 to 0 over its life, so the sine fades it in and out.
fn shade(pixel: Pixel) -> vec4f {
    let offset = abs(pixel.uv - 0.5) * 2.0;
    let speck = step(max(offset.x, offset.y), 0.1);
    let halo = 0.55 * pow(max(1.0 - length(offset), 0.0), 2.0);

    return vec4f(0.96, 1.0, mix(0.6, 0.82, speck), max(speck, halo) * sin(pixel.color.a * 3.14159));
}
