// Darkens the glade, but for what glows and what the fire and the heroes light.

struct Params {
    // The part of the world that the window shows.
    corner: vec2f,
    extent: vec2f,
    // Each light is a centre and a radius.
    fire: vec3f,
    light1: vec3f,
    light2: vec3f,
    light3: vec3f,
    light4: vec3f,
    dawn: f32,
    hurt: f32,
}

const MOONLIGHT = vec3f(0.29, 0.33, 0.6);
const FIRELIGHT = vec3f(1.28, 1.05, 0.88);
const SUNLIGHT = vec3f(1.25, 1.1, 0.98);
const BANDS = 6.0;

fn falloff(point: vec2f, light: vec3f) -> f32 {
    let away = length((point - light.xy) * vec2f(1.0, 1.2));
    return clamp(1.0 - away / max(light.z, 0.01), 0.0, 1.0);
}

fn shade(pixel: Pixel, params: Params) -> vec4f {
    // Light is worked out for each texel of the art, and in bands with chequered edges, to look drawn.
    let point = floor(params.corner + pixel.uv * params.extent);
    let carried = falloff(point, params.light1) + falloff(point, params.light2)
        + falloff(point, params.light3) + falloff(point, params.light4);
    let light = min(1.0, falloff(point, params.fire) * 1.35 + min(carried, 1.0) * 0.7);
    let banded = floor(light * BANDS + 0.3 + fract((point.x + point.y) * 0.5) * 0.5) / BANDS;

    let color = pixel.color.rgb;
    let edge = smoothstep(0.35, 0.8, length(pixel.uv - 0.5));
    let tint = mix(mix(MOONLIGHT, FIRELIGHT, banded) * (1.0 - edge * 0.55), SUNLIGHT, params.dawn);
    let glow = smoothstep(0.9, 0.94, max(color.r, max(color.g, color.b)));
    let lit = mix(color * tint, color, glow);

    return vec4f(mix(lit, vec3f(0.8, 0.05, 0.15), edge * params.hurt), pixel.color.a);
}
