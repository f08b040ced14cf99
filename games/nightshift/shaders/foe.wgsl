// A foe flashes when it is hurt, and burns in and out of the world in flakes with glowing edges.
struct Params { hurt: f32, burnt: f32 }

const FLASH = vec3f(1.0, 0.3, 0.2);
const EMBER = vec3f(0.5, 1.0, 0.35);

fn shade(pixel: Pixel, params: Params) -> vec4f {
    let wave = sin(pixel.point * 13.0 + sin(pixel.point.yzx * 9.0) * 2.0);
    let grain = 0.5 + (wave.x + wave.y + wave.z) / 6.0;
    let left = grain + 0.15 - params.burnt * 1.2;

    // A little light of its own keeps a foe readable between the lamps.
    let lit = pixel.color.rgb + vec3f(0.05, 0.07, 0.05) * (0.6 + 0.4 * pixel.normal.y);
    let color = mix(mix(lit, FLASH, params.hurt * 0.7), EMBER, step(left, 0.1));
    return vec4f(color, pixel.color.a * step(0.0, left));
}
