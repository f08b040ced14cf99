// What a game's shader is given. The renderer appends the game's code, which defines `run_shader`.

struct Pixel {
    color: vec4f,
    uv: vec2f,
    position: vec2f,
    time: f32,
    point: vec3f,
    normal: vec3f,
}

var<private> current: Fragment;

fn parameter(index: u32) -> vec4f {
    return number(current.kind_texture_and_numbers.z + index);
}

fn is_picture() -> bool {
    return (current.kind_texture_and_numbers.x & KIND_BITS) == PICTURE;
}

// Past its edges a camera's picture repeats them, and anything else is clear.
fn source(uv: vec2f) -> vec4f {
    var color: vec4f;
    var across = uv;

    if is_picture() {
        across = (view.frame.zw + uv * view.frame.xy - large_image_size.zw) / large_image_size.xy;
        color = textureSampleLevel(large_image, bilinear, across, 0.0);
    } else {
        color = color_at(current, uv);
    }

    let has_no_edges = is_picture() && current.texels.x != 0.0;
    let is_inside = has_no_edges || all(abs(across - 0.5) <= vec2f(0.501));
    return select(vec4f(0.0), vec4f(color.rgb / max(color.a, 1e-6), color.a), is_inside);
}

@fragment
fn shaded_fragment(in: Fragment) -> @location(0) vec4f {
    current = in;

    let uv = select(in.uv, (in.position.xy + view.surface.zw - view.frame.zw) / view.frame.xy, is_picture());
    let color = saturate(run_shader(Pixel(source(uv), uv, in.point, view.time, vec3f(in.point, 0.0), vec3f(0.0, 0.0, 1.0))));

    return blended(in, vec4f(color.rgb * color.a, color.a));
}
