// The light of the hero's lantern, at the middle of a veil that multiplies the cave and is `tiles` wide.
struct Params { tiles: f32 }

const FLAME = vec3f(1.0, 0.95, 0.88);
const DARK = vec3f(0.24, 0.21, 0.34);

fn shade(pixel: Pixel, params: Params) -> vec4f {
    let flicker = 0.1 * sin(pixel.time * 7.0) + 0.07 * sin(pixel.time * 11.3);
    let away = distance(pixel.uv, vec2f(0.5)) * params.tiles + flicker;

    return vec4f(mix(FLAME, DARK, smoothstep(2.5, 9.0, away)), 1.0);
}
