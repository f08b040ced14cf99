// The sky, behind all else.

struct SkyFragment {
    @builtin(position) position: vec4f,
    @location(0) direction: vec3f,
}

@vertex
fn sky_vertex(@builtin(vertex_index) index: u32) -> SkyFragment {
    let place = vec2f(f32(index & 1u), f32(index >> 1u)) * 4.0 - 1.0;
    return SkyFragment(vec4f(place, 0.0, 1.0), (uniforms.to_direction * vec4f(place, 1.0, 0.0)).xyz);
}

@fragment
fn sky_fragment(in: SkyFragment) -> @location(0) vec4f {
    let direction = normalize(in.direction);
    var color: vec3f;

    if HAS_PANORAMA {
        color = panorama_at(direction, 65536.0);
    } else {
        let facing = max(dot(direction, uniforms.sun.xyz), 0.0);
        color = sky_at(direction) + uniforms.sun_color.rgb * (0.25 * pow(facing, 60.0) + smoothstep(0.9993, 0.9996, facing));
    }

    // Fog lies low, so that what it hides meets the sky with no edge.
    let fog = select(0.0, 1.0 - smoothstep(0.05, 0.5, direction.y), uniforms.fog.y > 0.0);
    return vec4f(mix(color, uniforms.fog_color.rgb, fog) * sqrt(uniforms.exposure), 1.0);
}
