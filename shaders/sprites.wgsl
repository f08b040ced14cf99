// Draws the quads of a sprite list: sprites, tiles, particles, shapes and glyphs. Colours blend as the UI's
// do: premultiplied sRGB.

const PLAIN = 0u;
const IMAGE = 1u;
const LARGE_IMAGE = 2u;
const DISC = 3u;
const GLYPH = 4u;
const PICTURE = 5u;
const KIND_BITS = 7u;

const IS_PIXELATED = 8u;
const ADDS = 16u;
const IS_PARTICLE = 32u;

// How many of the list's numbers describe an emitter.
const EMITTER_NUMBERS = 5u;

// How far a glyph's field reaches, in its texels. The renderer sets these.
override EDGE_REACH: f32;
override OUTLINE_REACH: f32;

struct View {
    // From the world to the window's pixels.
    matrix: vec4f,
    shift: vec2f,
    time: f32,
    opacity: f32,
    // The size of what is drawn into, and where in the window its corner is.
    surface: vec4f,
    // For a picture, the size and corner of the part of the window over which a shader's uv runs from 0 to 1.
    frame: vec4f,
}

struct Quad {
    @location(0) top: vec4f,
    @location(1) bottom: vec4f,
    @location(2) texels: vec4u,
    @location(3) color: vec4f,
    // The kind is the low byte, and the flash the high one.
    @location(4) kind_and_texture: vec2u,
    @location(5) numbers: u32,
}

struct Fragment {
    @builtin(position) position: vec4f,
    @location(0) uv: vec2f,
    @location(1) point: vec2f,
    @location(2) @interpolate(flat) texels: vec4f,
    @location(3) @interpolate(flat) color: vec4f,
    // The flash, and the quad's width in pixels.
    @location(4) @interpolate(flat) flash_and_width: vec2f,
    @location(5) @interpolate(flat) kind_texture_and_numbers: vec3u,
}

@group(0) @binding(0) var<uniform> view: View;
@group(0) @binding(1) var numbers: texture_2d<u32>;
@group(0) @binding(2) var atlas: texture_2d_array<f32>;
@group(0) @binding(3) var bilinear: sampler;
@group(1) @binding(0) var large_image: texture_2d<f32>;
// For a picture, the size and corner of the part of the window that it covers.
@group(1) @binding(1) var<uniform> large_image_size: vec4f;

fn number(index: u32) -> vec4f {
    return bitcast<vec4f>(table_texel(numbers, index));
}

@vertex
fn vertex(quad: Quad, @builtin(vertex_index) index: u32) -> Fragment {
    let is_far = vec2((index & 1u) != 0u, (index & 2u) != 0u);
    let edge = select(quad.top, quad.bottom, is_far.y);
    let kind = quad.kind_and_texture.x & 0xffu;

    var out = Fragment(
        vec4f(0.0),
        vec2f(is_far),
        select(edge.xy, edge.zw, is_far.x),
        vec4f(quad.texels),
        quad.color,
        vec2f(f32(quad.kind_and_texture.x >> 8u), distance(quad.top.xy, quad.top.zw)),
        vec3u(kind, quad.kind_and_texture.y, quad.numbers),
    );
    if (kind & IS_PARTICLE) != 0u {
        out = particle(quad, out);
    }

    let pixel = mat2x2f(view.matrix.xy, view.matrix.zw) * out.point + view.shift;
    let across = (pixel - view.surface.zw) / view.surface.xy;

    out.position = vec4f(across.x * 2.0 - 1.0, 1.0 - across.y * 2.0, 0.0, 1.0);
    out.flash_and_width.y *= length(view.matrix.xy);
    return out;
}

fn particle(quad: Quad, blank: Fragment) -> Fragment {
    let sizes_drag_and_clock = number(quad.numbers + 2u);
    let acceleration_and_grid = number(quad.numbers + 3u);
    let shift_and_aspect = number(quad.numbers + 4u);

    let drag = sizes_drag_and_clock.z;
    let age = max(sizes_drag_and_clock.w - quad.bottom.x, 0.0);
    let share = saturate(age / quad.bottom.y);

    let reach = particle_reach(age, drag);

    let width = mix(sizes_drag_and_clock.x, sizes_drag_and_clock.y, share) * quad.bottom.z;
    let corner = particle_corner(blank.uv, width * vec2f(1.0, shift_and_aspect.z), quad.bottom.w * age);

    let grid = acceleration_and_grid.zw;
    let cell_size = (blank.texels.zw - blank.texels.xy) / grid;
    let cell_corner = blank.texels.xy + particle_cell(grid, share) * cell_size;

    var out = blank;
    out.point = quad.top.xy + quad.top.zw * reach.x + acceleration_and_grid.xy * reach.y + shift_and_aspect.xy
        + corner;
    out.color = mix(number(quad.numbers), number(quad.numbers + 1u), share);
    out.texels = vec4f(cell_corner, cell_corner + cell_size);
    out.flash_and_width.y = width;
    out.kind_texture_and_numbers.z += EMITTER_NUMBERS;
    return out;
}

// Samples stay half a texel inside the quad's region, so no neighbouring cell bleeds in.
fn sample(in: Fragment, uv: vec2f) -> vec4f {
    let kind = in.kind_texture_and_numbers.x;

    var texel = mix(in.texels.xy, in.texels.zw, uv);
    if (kind & IS_PIXELATED) != 0u {
        // The bias makes a pixel whose centre is on a texel's edge round the same way in every row.
        texel = floor(texel + 1.0 / 512.0) + 0.5;
    }
    texel = clamp(texel, in.texels.xy + 0.5, in.texels.zw - 0.5);

    if (kind & KIND_BITS) == LARGE_IMAGE {
        return textureSampleLevel(large_image, bilinear, texel / large_image_size.xy, 0.0);
    }
    return textureSampleLevel(atlas, bilinear, texel / vec2f(textureDimensions(atlas)), in.kind_texture_and_numbers.y, 0.0);
}

fn glyph_coverage(in: Fragment, field: vec4f) -> f32 {
    let fineness = in.flash_and_width.x;
    let pixels_per_texel = fineness * in.flash_and_width.y / (in.texels.z - in.texels.x);
    let median = clamp(field.b, min(field.r, field.g), max(field.r, field.g));
    let truth = mix(-OUTLINE_REACH, EDGE_REACH, field.a);

    // Clamp the median to near the true distance. Where channels clash, it would leave a speck.
    let depth = clamp(mix(-EDGE_REACH, EDGE_REACH, median), truth - 0.6 / fineness, truth + 0.6 / fineness);
    return saturate(depth * max(pixels_per_texel, 0.5 / OUTLINE_REACH) + 0.5);
}

// What the quad draws at a point of it, premultiplied.
fn color_at(in: Fragment, uv: vec2f) -> vec4f {
    let kind = in.kind_texture_and_numbers.x & KIND_BITS;
    let tint = vec4f(in.color.rgb * in.color.a, in.color.a);

    var texel = vec4f(1.0);
    if kind == DISC {
        texel *= saturate((0.5 - distance(uv, vec2f(0.5))) * in.flash_and_width.y + 0.5);
    } else if kind != PLAIN {
        texel = sample(in, uv);
    }

    if kind == GLYPH {
        return tint * glyph_coverage(in, texel);
    }

    let color = texel * tint;
    return mix(color, color.aaaa, in.flash_and_width.x / 255.0);
}

// A premultiplied colour with no alpha adds to what is beneath it, so adding needs no draw call of its own.
fn blended(in: Fragment, color: vec4f) -> vec4f {
    return vec4f(color.rgb, select(color.a, 0.0, (in.kind_texture_and_numbers.x & ADDS) != 0u)) * view.opacity;
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4f {
    return blended(in, color_at(in, in.uv));
}
