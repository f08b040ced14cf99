// What a game's shader is given on a part. The renderer appends the game's code, which defines `run_shader`.

struct Pixel {
    color: vec4f,
    uv: vec2f,
    position: vec2f,
    time: f32,
    point: vec3f,
    normal: vec3f,
}

var<private> current: Fragment;
var<private> current_slopes: vec4f;
var<private> current_light: Lit;

fn parameter(index: u32) -> vec4f {
    return number(current.flags_and_arguments.y + index);
}

// Another place on the surface, in this pixel's light.
fn source(uv: vec2f) -> vec4f {
    let color = base_color(current, uv, current_slopes);
    return vec4f(shown(color.rgb, current_light, current.point), saturate(color.a));
}

@fragment
fn shaded_fragment(in: Fragment) -> @location(0) vec4f {
    current = in;
    current_slopes = slopes_of(in);
    current_light = light_of(in, base_color(in, in.uvs.xy, current_slopes).rgb);

    let color = run_shader(Pixel(source(in.uvs.xy), in.uvs.xy, in.position.xy, uniforms.time, in.point, normalize(in.normal)));
    let alpha = saturate(color.a);
    if alpha < 0.002 {
        discard;
    }
    return vec4f(clamp(color.rgb, vec3f(0.0), vec3f(sqrt(uniforms.ceiling))) * alpha, alpha);
}
