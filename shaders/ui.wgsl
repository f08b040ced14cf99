// Draws the quads of a draw list: plates, gradients, shadows, images, glyphs and lines. Lengths are in
// window pixels, or on a panel in the panel's. Colours blend as in a browser: premultiplied sRGB.

const PLATE = 0u;
const IMAGE = 1u;
const LARGE_IMAGE = 2u;
const GLYPH = 3u;
const GLYPH_STROKE = 4u;
const LINE = 5u;
const GRADIENT = 6u;
const SHADOW = 7u;
const BACKDROP = 8u;
const GROUP_END = 9u;
const VIEWPORT = 11u;

const FLIPS_X = 1u;
const FLIPS_Y = 2u;
const IS_PIXELATED = 4u;
const IS_TILED = 8u;
const HAS_HARD_EDGES = 16u;
const ABUTS = vec2u(32u, 128u);
const HAS_JOINTS = 64u;

// How far a shadow's blur extends, in standard deviations.
const SHADOW_REACH = 3.0;
const SHADOW_BANDS = 6;

// How far a glyph's field reaches, in its texels. The renderer sets these.
override EDGE_REACH: f32;
override OUTLINE_REACH: f32;

// The one kind that this pipeline draws, so that the code for the others is compiled out.
override ONLY_KIND: u32 = ANY_KIND;
const ANY_KIND = 255u;

// Whether this pipeline draws panels in the 3D world, where edges are multisampled and the scale varies.
override IS_PANEL: bool = false;

const MAX_CLIP_DEPTH = 64;

struct Quad {
    @location(0) rect: vec4f,
    @location(1) texels: vec4u,
    @location(2) color: vec4f,
    @location(3) stroke_color: vec4f,
    @location(4) radius_and_stroke: vec2f,
    @location(5) clip_and_rotation: vec2u,
    // The kind is the low byte, and the flags the high one.
    @location(6) kind_and_texture: vec2u,
}

struct Clip {
    rect: vec4f,
    radius: f32,
    rotation: u32,
    parent: u32,
    corner_cuts: u32,
}

struct Rotation {
    matrix: mat2x2f,
    shift: vec2f,
}

struct Fragment {
    @builtin(position) position: vec4f,
    // The position before rotation, which is the space that `rect` is in.
    @location(0) point: vec2f,
    @location(1) @interpolate(flat) rect: vec4f,
    @location(2) @interpolate(flat) texels: vec4f,
    @location(3) @interpolate(flat) color: vec4f,
    @location(4) @interpolate(flat) stroke_color: vec4f,
    @location(5) @interpolate(flat) radius_and_stroke: vec2f,
    @location(6) @interpolate(flat) kind_texture_and_clip: vec3u,
    @location(7) @interpolate(flat) flags: u32,
    // The position after rotation.
    @location(8) turned: vec2f,
}

// The size of what is drawn into, and where in the window its corner is.
@group(0) @binding(0) var<uniform> surface: vec4f;
@group(0) @binding(1) var clips: texture_2d<u32>;
@group(0) @binding(2) var rotations: texture_2d<u32>;
@group(0) @binding(3) var atlas: texture_2d_array<f32>;
@group(0) @binding(4) var bilinear: sampler;
@group(1) @binding(0) var large_image: texture_2d<f32>;
// For a group's or a backdrop's picture, the size and corner of the part of the window that it covers.
@group(1) @binding(1) var<uniform> large_image_size: vec4f;

@group(2) @binding(0) var<uniform> panel_to_clip: mat4x4f;

var<private> footprint: f32;
// How far the quad reaches over its neighbours, on each axis.
var<private> overlap: vec2f;

// The size of one window pixel, in the draw list's units.
fn pixel() -> f32 {
    return select(1.0, footprint, IS_PANEL);
}

fn clip_at(index: u32) -> Clip {
    let rest = table_texel(clips, 2u * index + 1u);
    return Clip(bitcast<vec4f>(table_texel(clips, 2u * index)), bitcast<f32>(rest.x), rest.y, rest.z, rest.w);
}

fn rotation_at(index: u32) -> Rotation {
    let numbers = bitcast<vec4f>(table_texel(rotations, 2u * index));
    return Rotation(mat2x2f(numbers.xy, numbers.zw), bitcast<vec2f>(table_texel(rotations, 2u * index + 1u).xy));
}

fn kind_of(in: Fragment) -> u32 {
    return select(ONLY_KIND, in.kind_texture_and_clip.x, ONLY_KIND == ANY_KIND);
}

fn unrotate(point: vec2f, rotation: Rotation) -> vec2f {
    let matrix = rotation.matrix;
    let adjugate = mat2x2f(matrix[1].y, -matrix[0].y, -matrix[1].x, matrix[0].x);

    return adjugate * (point - rotation.shift) / (matrix[0].x * matrix[1].y - matrix[0].y * matrix[1].x);
}

fn premultiply(color: vec4f) -> vec4f {
    return vec4f(color.rgb * color.a, color.a);
}

@vertex
fn vertex(quad: Quad, @builtin(vertex_index) index: u32) -> Fragment {
    var out = corner(quad, index);
    let on_window = (out.turned - surface.zw) / surface.xy;
    out.position = vec4f(on_window.x * 2.0 - 1.0, 1.0 - on_window.y * 2.0, 0.0, 1.0);
    return out;
}

@vertex
fn panel_vertex(quad: Quad, @builtin(vertex_index) index: u32) -> Fragment {
    var out = corner(quad, index);
    out.position = panel_to_clip * vec4f(out.turned, 0.0, 1.0);
    return out;
}

fn corner(quad: Quad, index: u32) -> Fragment {
    let is_far_corner = vec2((index & 1u) != 0u, (index & 2u) != 0u);
    let rotation = rotation_at(quad.clip_and_rotation.y);

    let kind = quad.kind_and_texture.x & 0xffu;
    let flags = quad.kind_and_texture.x >> 8u;

    // A rotated edge crosses pixels, and needs a margin for anti-aliasing.
    let has_soft_edges = (kind < GLYPH || kind == GRADIENT || kind == BACKDROP || kind == VIEWPORT) && (flags & HAS_HARD_EDGES) == 0u;
    var room = select(0.0, 1.0, quad.clip_and_rotation.y != 0u && has_soft_edges && !IS_PANEL);
    if kind == SHADOW {
        room = SHADOW_REACH * quad.radius_and_stroke.y;
    }

    let point = select(quad.rect.xy - room, quad.rect.zw + room, is_far_corner);
    return Fragment(
        vec4f(0.0),
        point,
        quad.rect,
        vec4f(quad.texels),
        premultiply(quad.color),
        premultiply(quad.stroke_color),
        quad.radius_and_stroke,
        vec3u(kind, quad.kind_and_texture.y, quad.clip_and_rotation.x),
        flags,
        rotation.matrix * point + rotation.shift,
    );
}

// The signed distance to a rounded rectangle's edge: positive inside, negative outside.
fn depth_in(rect: vec4f, radius: f32, point: vec2f) -> f32 {
    let past_corner = max(rect.xy - point, point - rect.zw) + radius;
    let outside = length(max(past_corner, vec2f(0.0)));

    return radius - outside - min(max(past_corner.x, past_corner.y), 0.0);
}

// The radius of the corner that is nearest to a point. `cuts` are in 255ths, clockwise from the top left.
fn radius_near(rect: vec4f, radius: f32, cuts: vec4f, point: vec2f) -> f32 {
    let is_past = 2.0 * point > rect.xy + rect.zw;
    let in_row = select(cuts.xy, cuts.wz, is_past.y);

    return radius * (1.0 - select(in_row.x, in_row.y, is_past.x) / 255.0);
}

fn own_radius(in: Fragment) -> f32 {
    return radius_near(in.rect, in.radius_and_stroke.x, in.texels, in.point);
}

fn depth_in_clip(clip: Clip, point: vec2f) -> f32 {
    if clip.radius < 0.0 {
        // A sector: what is past its first edge and, or for a wide one or, short of its last.
        let spoke = point - clip.rect.xy;
        let short_of_last = spoke.x * clip.rect.w - spoke.y * clip.rect.z;
        return select(min(spoke.x, short_of_last), max(spoke.x, short_of_last), clip.radius < -1.5);
    }

    let cuts = (vec4u(clip.corner_cuts) >> vec4u(0u, 8u, 16u, 24u)) & vec4u(0xffu);
    return depth_in(clip.rect, radius_near(clip.rect, clip.radius, vec4f(cuts), point), point);
}

// The fraction of a pixel that a shape covers, from the signed distance at the pixel's centre.
fn coverage(depth: f32) -> f32 {
    return saturate(depth / pixel() + 0.5);
}

// The coverage of a quad's own rounded rectangle. On a panel the straight sides are triangle edges, which
// are multisampled; fading them too would leave seams between neighbours.
fn outline_coverage(rect: vec4f, radius: f32, point: vec2f) -> f32 {
    let is_by_a_side = any(max(rect.xy - point, point - rect.zw) + radius <= vec2f(0.0)) || radius == 0.0;
    return select(coverage(depth_in(rect + vec4f(-overlap, overlap), radius, point)), 1.0, IS_PANEL && is_by_a_side);
}

fn clip_coverage(innermost: u32, on_window: vec2f) -> f32 {
    var covered = 1.0;
    var index = innermost;

    for (var level = 0; index != 0u && level < MAX_CLIP_DEPTH; level++) {
        let clip = clip_at(index);
        var point = on_window;
        if clip.rotation != 0u {
            point = unrotate(point, rotation_at(clip.rotation));
        }

        covered = min(covered, coverage(depth_in_clip(clip, point)));
        index = clip.parent;
    }

    return covered;
}

fn plate(in: Fragment) -> vec4f {
    let radius = own_radius(in);
    let depth = depth_in(in.rect, radius, in.point);
    let outer = outline_coverage(in.rect, radius, in.point);
    let band = select(outer - coverage(depth - in.radius_and_stroke.y), 0.0, IS_PANEL && in.radius_and_stroke.y == 0.0);

    return in.color * outer + (in.stroke_color - in.color * in.stroke_color.a) * band;
}

// A linear gradient. As in CSS, the corners farthest along the direction get the two end colours.
fn gradient(in: Fragment) -> vec4f {
    let direction = vec2f(cos(in.radius_and_stroke.y), sin(in.radius_and_stroke.y));
    let span = dot(in.rect.zw - in.rect.xy, abs(direction));
    let share = saturate(dot(in.point - (in.rect.xy + in.rect.zw) / 2.0, direction) / span + 0.5);
    let color = mix(in.color, in.stroke_color, share);

    // An ordered dither of less than one step keeps a slow gradient from banding.
    let cell = vec2u(in.position.xy) & vec2u(1u);
    let dither = (f32(2u * (cell.x ^ cell.y) + cell.y) - 1.5) / (4.0 * 255.0);
    let dithered = vec4f(color.rgb + dither * color.a, color.a);

    return dithered * outline_coverage(in.rect, own_radius(in), in.point);
}

// The fraction of a normal distribution that lies between two bounds, given in standard deviations.
fn share_between(low: f32, high: f32) -> f32 {
    let bounds = clamp(vec2f(low, high), vec2f(-4.0), vec2f(4.0));
    let below = tanh(0.7979 * bounds + 0.0357 * bounds * bounds * bounds);

    return (below.y - below.x) / 2.0;
}

// A blurred rounded rectangle, as the sum of horizontal bands that are each blurred as a plain rectangle.
fn shadow(in: Fragment) -> vec4f {
    let deviation = in.radius_and_stroke.y;
    let radius = own_radius(in) / deviation;
    let half = (in.rect.zw - in.rect.xy) / (2.0 * deviation);
    let point = (in.point - (in.rect.xy + in.rect.zw) / 2.0) / deviation;

    let top = clamp(point.y - SHADOW_REACH, -half.y, half.y);
    let height = (clamp(point.y + SHADOW_REACH, -half.y, half.y) - top) / f32(SHADOW_BANDS);
    var covered = 0.0;

    for (var band = 0; band < SHADOW_BANDS; band++) {
        let start = top + f32(band) * height;
        let into_corner = max(abs(start + height / 2.0) - half.y + radius, 0.0);
        let reach = half.x - radius + sqrt(max(radius * radius - into_corner * into_corner, 0.0));

        covered += share_between(start - point.y, start + height - point.y) * share_between(-reach - point.x, reach - point.x);
    }

    return in.color * covered;
}

fn distance_to_segment(point: vec2f, start: vec2f, end: vec2f) -> f32 {
    let along = end - start;
    let share = saturate(dot(point - start, along) / max(dot(along, along), 1e-6));
    return distance(point, start + along * share);
}

// Whether this segment is nearer than both its neighbours. All is rounded, so that they agree on it.
fn is_nearest_segment(in: Fragment, diagonal: vec4f) -> bool {
    let ends = round(select(diagonal, diagonal.zwxy, (in.flags & FLIPS_X) != 0u) * 8.0) / 8.0;
    let beyond = (in.texels - 32768.0) / 8.0;
    let point = round(in.point * 64.0) / 64.0;
    let own = distance_to_segment(point, ends.xy, ends.zw);

    return (all(beyond.xy == vec2f(0.0)) || own < distance_to_segment(point, ends.xy + beyond.xy, ends.xy))
        && (all(beyond.zw == vec2f(0.0)) || own <= distance_to_segment(point, ends.zw, ends.zw + beyond.zw));
}

fn line(in: Fragment) -> vec4f {
    let radius = in.radius_and_stroke.x;
    let corners = in.rect + vec4f(1.0, 1.0, -1.0, -1.0) * (radius + 1.0);
    let ends = select(corners.xwzy, corners, in.kind_texture_and_clip.y == 0u);

    if (in.flags & HAS_JOINTS) != 0u && !is_nearest_segment(in, ends) {
        return vec4f(0.0);
    }
    return in.color * coverage(radius - distance_to_segment(in.point, ends.xy, ends.zw));
}

// Samples the quad's texture region, across which `share` runs from 0 to 1. Samples stay half a texel
// inside the region, so no neighbour bleeds in.
fn sample(in: Fragment, share: vec2f) -> vec4f {
    var texel = mix(in.texels.xy, in.texels.zw, share);
    if (in.flags & IS_PIXELATED) != 0u {
        // The bias makes a pixel whose centre is on a texel's edge round the same way in every row.
        texel = floor(texel + 1.0 / 512.0) + 0.5;
    }
    texel = clamp(texel, in.texels.xy + 0.5, in.texels.zw - 0.5);

    if kind_of(in) == LARGE_IMAGE || kind_of(in) == VIEWPORT {
        return textureSampleLevel(large_image, bilinear, texel / large_image_size.xy, 0.0);
    }
    return textureSampleLevel(atlas, bilinear, texel / vec2f(textureDimensions(atlas)), in.kind_texture_and_clip.y, 0.0);
}

fn sample_field(in: Fragment, point: vec2f) -> vec4f {
    return sample(in, (point - in.rect.xy) / (in.rect.zw - in.rect.xy));
}

// Samples an image, tiled and flipped by its flags. `size` is one copy's size in pixels.
fn sample_image(in: Fragment, point: vec2f, size: vec2f) -> vec4f {
    let across = (point - in.rect.xy) / size;
    let share = select(across, fract(across), (in.flags & IS_TILED) != 0u);

    return sample(in, select(share, 1.0 - share, (vec2u(in.flags) & vec2u(FLIPS_X, FLIPS_Y)) != vec2u(0u)));
}

fn image(in: Fragment) -> vec4f {
    let is_tiled = (in.flags & IS_TILED) != 0u;
    let size = select(in.rect.zw - in.rect.xy, in.radius_and_stroke, is_tiled);

    // The mip level leaves up to two texels per pixel, so take four samples to avoid aliasing.
    let spread = clamp(pixel() - size / (in.texels.zw - in.texels.xy), vec2f(0.0), vec2f(0.5 * pixel())) / 2.0;
    var texel: vec4f;
    if (in.flags & IS_PIXELATED) != 0u || all(spread < vec2f(0.01)) {
        texel = sample_image(in, in.point, size);
    } else {
        let other = spread * vec2f(1.0, -1.0);
        texel = (sample_image(in, in.point + spread, size) + sample_image(in, in.point - spread, size)
            + sample_image(in, in.point + other, size) + sample_image(in, in.point - other, size)) / 4.0;
    }

    let covered = outline_coverage(in.rect, select(in.radius_and_stroke.x, 0.0, is_tiled), in.point);
    return texel * in.color * select(covered, 1.0, (in.flags & HAS_HARD_EDGES) != 0u);
}

fn true_depth(field: vec4f) -> f32 {
    return mix(-OUTLINE_REACH, EDGE_REACH, field.a);
}

// The coverage of a glyph, and of the glyph grown by its stroke.
fn glyph_coverage(in: Fragment) -> vec2f {
    let fineness = in.radius_and_stroke.x;
    let pixels_per_texel = fineness * (in.rect.z - in.rect.x) / (in.texels.z - in.texels.x) / pixel();
    let growth = vec2f(0.0, in.radius_and_stroke.y / pixel());

    if pixels_per_texel > 0.6 {
        let field = sample_field(in, in.point);
        let median = clamp(field.b, min(field.r, field.g), max(field.r, field.g));
        let truth = true_depth(field);

        // Clamp the median to near the true distance. Where channels clash, it would leave a speck.
        let leeway = 0.6 / fineness;
        let depths = vec2f(clamp(mix(-EDGE_REACH, EDGE_REACH, median), truth - leeway, truth + leeway), truth);

        return saturate(depths * pixels_per_texel + growth + 0.5);
    }

    // Supersample a small glyph, whose stems are thinner than a pixel. Its corners are too small to need
    // the median.
    let steepness = 2.0 * max(pixels_per_texel, 0.25 / OUTLINE_REACH);
    var sum = vec2f(0.0);

    for (var quarter = 0u; quarter < 4u; quarter++) {
        let offset = vec2f(f32(quarter & 1u), f32(quarter >> 1u)) * 0.5 - 0.25;
        sum += saturate(true_depth(sample_field(in, in.point + offset * pixel())) * steepness + growth * 2.0 + 0.5);
    }

    return sum / 4.0;
}

fn glyph(in: Fragment) -> vec4f {
    let covered = glyph_coverage(in);
    if kind_of(in) == GLYPH {
        return in.color * covered.x;
    }

    // The stroke is drawn under the fill. Scale its alpha so that only the outline shows after blending.
    let shows_through = 1.0 - covered.x * in.color.a;
    return in.stroke_color * saturate((covered.y - covered.x) / max(shows_through, 1e-4));
}

fn picture(in: Fragment) -> vec4f {
    let share = (in.position.xy + surface.zw - large_image_size.zw) / large_image_size.xy;
    return textureSampleLevel(large_image, bilinear, share, 0.0) * in.color * outline_coverage(in.rect, own_radius(in), in.point);
}

@fragment
fn fragment(in: Fragment) -> @location(0) vec4f {
    if IS_PANEL {
        footprint = max(sqrt(length(dpdx(in.point)) * length(dpdy(in.point))), 1e-4);
    }

    overlap = select(vec2f(0.0), vec2f(0.5), (vec2u(in.flags) & ABUTS) != vec2u(0u));
    var color: vec4f;

    switch kind_of(in) {
        case PLATE: {
            color = plate(in);
        }
        case LINE: {
            color = line(in);
        }
        case GRADIENT: {
            color = gradient(in);
        }
        case SHADOW: {
            color = shadow(in);
        }
        case IMAGE, LARGE_IMAGE, VIEWPORT: {
            color = image(in);
        }
        case BACKDROP, GROUP_END: {
            color = picture(in);
        }
        default: {
            color = glyph(in);
        }
    }

    return color * clip_coverage(in.kind_texture_and_clip.z, select(in.position.xy + surface.zw, in.turned, IS_PANEL));
}
