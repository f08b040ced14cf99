// Particles, as unlit squares that face the camera.

struct Particle {
    @location(0) start_and_birth: vec4f,
    @location(1) velocity_and_lifetime: vec4f,
    @location(2) size_and_spin: vec2f,
    @location(3) emitter: u32,
}

struct ParticleFragment {
    @builtin(position) position: vec4f,
    @location(0) uv: vec2f,
    @location(1) point: vec3f,
    @location(2) @interpolate(flat) color: vec4f,
    @location(3) @interpolate(flat) cell: vec4f,
    // Whether it adds to what is behind it, and whether it is pixelated.
    @location(4) @interpolate(flat) look: vec2f,
}

@vertex
fn particle_vertex(particle: Particle, @builtin(vertex_index) index: u32) -> ParticleFragment {
    let sizes_drag_and_clock = number(particle.emitter + 2u);
    let acceleration_and_adding = number(particle.emitter + 3u);
    let grid_aspect_and_pixels = number(particle.emitter + 4u);
    let age = max(sizes_drag_and_clock.w - particle.start_and_birth.w, 0.0);
    let share = saturate(age / particle.velocity_and_lifetime.w);

    let reach = particle_reach(age, sizes_drag_and_clock.z);
    let centre = particle.start_and_birth.xyz + particle.velocity_and_lifetime.xyz * reach.x + acceleration_and_adding.xyz * reach.y;
    let uv = vec2f(f32(index >> 1u), f32(index & 1u));
    let width = mix(sizes_drag_and_clock.x, sizes_drag_and_clock.y, share) * particle.size_and_spin.x;
    let corner = particle_corner(uv, width * vec2f(1.0, grid_aspect_and_pixels.z), particle.size_and_spin.y * age);
    let point = centre + normalize(uniforms.to_direction[0].xyz) * corner.x - normalize(uniforms.to_direction[1].xyz) * corner.y;

    let grid = grid_aspect_and_pixels.xy;
    return ParticleFragment(
        uniforms.to_clip * vec4f(point, 1.0),
        uv,
        point,
        mix(number(particle.emitter), number(particle.emitter + 1u), share),
        vec4f(particle_cell(grid, share) / grid, 1.0 / grid),
        vec2f(acceleration_and_adding.w, grid_aspect_and_pixels.w),
    );
}

@fragment
fn particle_fragment(in: ParticleFragment) -> @location(0) vec4f {
    var color = in.color;

    if IS_TEXTURED {
        let size = vec2f(textureDimensions(picture));
        let uv = in.cell.xy + clamp(in.uv * in.cell.zw, 0.5 / size, in.cell.zw - 0.5 / size);
        let sampled = textureSampleGrad(picture, picture_sampler, mix(uv, (floor(uv * size) + 0.5) / size, in.look.y), dpdx(uv), dpdy(uv));
        color *= vec4f(sampled.rgb / max(sampled.a, 1e-3), sampled.a);
    } else {
        color.a *= max(1.0 - smoothstep(0.35, 0.5, distance(in.uv, vec2f(0.5))), in.look.y);
    }

    // A premultiplied colour with no alpha adds to what is behind it. Fog dims such a one, and does not tint it.
    let light = to_linear(color.rgb) * uniforms.exposure;
    let seen = mix(through_air(light, in.point), to_srgb(light * clearness(in.point)), in.look.x);
    return vec4f(seen * color.a, color.a * (1.0 - in.look.x));
}
