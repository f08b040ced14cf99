// One quad for each instance of a draw list: a plate with its stroke, an image, a glyph or a line.
// Lengths are physical pixels. Colours blend as a browser's do: sRGB values, premultiplied.

const PLATE = 0u;
const IMAGE = 1u;
const LARGE_IMAGE = 2u;
const GLYPH = 3u;
const GLYPH_STROKE = 4u;
const LINE = 5u;

// How far a glyph's field reaches, in its texels. The renderer sets these.
override EDGE_REACH: f32;
override OUTLINE_REACH: f32;

const MAX_CLIP_DEPTH = 64;

struct Instance {
    @location(0) rect: vec4f,
    @location(1) texels: vec4u,
    @location(2) color: vec4f,
    @location(3) stroke_color: vec4f,
    @location(4) radius_and_stroke: vec2f,
    @location(5) clip_and_turn: vec2u,
    @location(6) kind_and_texture: vec2u,
}

struct Clip {
    rect: vec4f,
    radius: f32,
    turn: u32,
    parent: u32,
}

struct Turn {
    direction: vec2f,
    shift: vec2f,
}

struct Fragment {
    @builtin(position) position: vec4f,
    // Where it is before the turn, which is the space that `rect` is in.
    @location(0) point: vec2f,
    @location(1) @interpolate(flat) rect: vec4f,
    @location(2) @interpolate(flat) texels: vec4f,
    @location(3) @interpolate(flat) color: vec4f,
    @location(4) @interpolate(flat) stroke_color: vec4f,
    @location(5) @interpolate(flat) radius_and_stroke: vec2f,
    @location(6) @interpolate(flat) kind_texture_and_clip: vec3u,
}

@group(0) @binding(0) var<uniform> window_size: vec4f;
@group(0) @binding(1) var<storage> clips: array<Clip>;
@group(0) @binding(2) var<storage> turns: array<Turn>;
@group(0) @binding(3) var atlas: texture_2d_array<f32>;
@group(0) @binding(4) var bilinear: sampler;
@group(1) @binding(0) var large_image: texture_2d<f32>;

fn rotate(point: vec2f, direction: vec2f) -> vec2f {
    return point.x * direction + point.y * vec2f(-direction.y, direction.x);
}

fn premultiply(color: vec4f) -> vec4f {
    return vec4f(color.rgb * color.a, color.a);
}

@vertex
fn vertex(instance: Instance, @builtin(vertex_index) index: u32) -> Fragment {
    let is_far_corner = vec2((index & 1u) != 0u, (index & 2u) != 0u);
    let turn = turns[instance.clip_and_turn.y];

    // A turned edge crosses pixels, and needs room to fade out in.
    let needs_room = instance.clip_and_turn.y != 0u && instance.kind_and_texture.x < GLYPH;
    let room = select(0.0, 1.0, needs_room);
    let point = select(instance.rect.xy - room, instance.rect.zw + room, is_far_corner);
    let on_window = (rotate(point, turn.direction) + turn.shift) / window_size.xy;

    return Fragment(
        vec4f(on_window.x * 2.0 - 1.0, 1.0 - on_window.y * 2.0, 0.0, 1.0),
        point,
        instance.rect,
        vec4f(instance.texels),
        premultiply(instance.color),
        premultiply(instance.stroke_color),
        instance.radius_and_stroke,
        vec3u(instance.kind_and_texture, instance.clip_and_turn.x),
    );
}

// How far inside a rounded rectangle a point is; negative outside.
fn depth_in(rect: vec4f, radius: f32, point: vec2f) -> f32 {
    let past_corner = max(rect.xy - point, point - rect.zw) + radius;
    let outside = length(max(past_corner, vec2f(0.0)));

    return radius - outside - min(max(past_corner.x, past_corner.y), 0.0);
}

// The share of a pixel that a shape covers, from the depth of the pixel's centre.
fn coverage(depth: f32) -> f32 {
    return saturate(depth + 0.5);
}

fn clip_coverage(innermost: u32, on_window: vec2f) -> f32 {
    var covered = 1.0;
    var index = innermost;

    for (var level = 0; index != 0u && level < MAX_CLIP_DEPTH; level++) {
        let clip = clips[index];
        let turn = turns[clip.turn];
        let point = rotate(on_window - turn.shift, turn.direction * vec2f(1.0, -1.0));

        covered = min(covered, coverage(depth_in(clip.rect, clip.radius, point)));
        index = clip.parent;
    }

    return covered;
}

fn plate(in: Fragment) -> vec4f {
    let depth = depth_in(in.rect, in.radius_and_stroke.x, in.point);
    let outer = coverage(depth);
    let band = outer - coverage(depth - in.radius_and_stroke.y);

    return in.color * outer + (in.stroke_color - in.color * in.stroke_color.a) * band;
}

fn line(in: Fragment) -> vec4f {
    let radius = in.radius_and_stroke.x;
    let corners = in.rect + vec4f(1.0, 1.0, -1.0, -1.0) * (radius + 1.0);
    let ends = select(corners.xwzy, corners, in.kind_texture_and_clip.y == 0u);

    let along = ends.zw - ends.xy;
    let share = saturate(dot(in.point - ends.xy, along) / max(dot(along, along), 1e-6));
    return in.color * coverage(radius - distance(in.point, ends.xy + along * share));
}

// Samples stay half a texel inside the instance's own texels, so no neighbour bleeds in.
fn texel_at(in: Fragment, point: vec2f) -> vec2f {
    let texel = mix(in.texels.xy, in.texels.zw, (point - in.rect.xy) / (in.rect.zw - in.rect.xy));
    return clamp(texel, in.texels.xy + 0.5, in.texels.zw - 0.5);
}

fn sample_atlas(in: Fragment, point: vec2f) -> vec4f {
    let uv = texel_at(in, point) / vec2f(textureDimensions(atlas));
    return textureSampleLevel(atlas, bilinear, uv, in.kind_texture_and_clip.y, 0.0);
}

fn image(in: Fragment, texel: vec4f) -> vec4f {
    return texel * in.color * coverage(depth_in(in.rect, in.radius_and_stroke.x, in.point));
}

fn true_depth(field: vec4f) -> f32 {
    return mix(-OUTLINE_REACH, EDGE_REACH, field.a);
}

// The coverage of a glyph, and of the glyph grown by its stroke.
fn glyph_coverage(in: Fragment) -> vec2f {
    let pixels_per_texel = (in.rect.z - in.rect.x) / (in.texels.z - in.texels.x);
    let growth = vec2f(0.0, in.radius_and_stroke.y);

    if pixels_per_texel > 0.6 {
        let field = sample_atlas(in, in.point);
        let median = clamp(field.b, min(field.r, field.g), max(field.r, field.g));
        let depths = vec2f(mix(-EDGE_REACH, EDGE_REACH, median), true_depth(field));

        return saturate(depths * pixels_per_texel + growth + 0.5);
    }

    // A small glyph's stems are thinner than a pixel, which one sample would misjudge. Its corners
    // are too small to need the median.
    let steepness = 2.0 * max(pixels_per_texel, 0.25 / OUTLINE_REACH);
    var sum = vec2f(0.0);

    for (var quarter = 0u; quarter < 4u; quarter++) {
        let offset = vec2f(f32(quarter & 1u), f32(quarter >> 1u)) * 0.5 - 0.25;
        sum += saturate(true_depth(sample_atlas(in, in.point + offset)) * steepness + growth * 2.0 + 0.5);
    }

    return sum / 4.0;
}

fn glyph(in: Fragment) -> vec4f {
    let covered = glyph_coverage(in);
    if in.kind_texture_and_clip.x == GLYPH {
        return in.color * covered.x;
    }

    // What must lie under the fill for just the band to show once the fill is drawn over it.
    let shows_through = 1.0 - covered.x * in.color.a;
    return in.stroke_color * saturate((covered.y - covered.x) / max(shows_through, 1e-4));
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4f {
    var color: vec4f;

    switch in.kind_texture_and_clip.x {
        case PLATE: {
            color = plate(in);
        }
        case LINE: {
            color = line(in);
        }
        case IMAGE: {
            color = image(in, sample_atlas(in, in.point));
        }
        case LARGE_IMAGE: {
            let uv = texel_at(in, in.point) / in.texels.zw;
            color = image(in, textureSampleLevel(large_image, bilinear, uv, 0.0));
        }
        default: {
            color = glyph(in);
        }
    }

    return color * clip_coverage(in.kind_texture_and_clip.z, in.position.xy);
}
