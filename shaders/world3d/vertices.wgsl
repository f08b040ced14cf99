// Placing the vertices of parts and models.

const REPEATS = 1u;
const TILES_CELL = 2u;
const IS_CAPSULE = 4u;

struct Vertex {
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    // In the base and the emission pictures; in the normal and the finish maps; in the occlusion map.
    @location(2) uvs: vec4f,
    @location(3) map_uvs: vec4f,
    @location(4) occlusion_uv: vec2f,
    @location(5) color: vec4f,
    @location(6) slot: u32,
}

struct Binding {
    @location(7) joints: vec4u,
    @location(8) weights: vec4f,
    @builtin(vertex_index) index: u32,
}

struct Fragment {
    @builtin(position) position: vec4f,
    // Centroid interpolation, so that a multisampled edge pixel is not shaded from outside its triangle.
    @location(0) @interpolate(perspective, centroid) point: vec3f,
    @location(1) @interpolate(perspective, centroid) normal: vec3f,
    @location(2) uvs: vec4f,
    @location(3) map_uvs: vec4f,
    @location(4) occlusion_uv: vec2f,
    @location(5) @interpolate(perspective, centroid) color: vec4f,
    @location(6) @interpolate(flat) cell: vec4f,
    // The instance's roughness, metalness, glow and opacity.
    @location(7) @interpolate(flat) finish: vec4f,
    @location(8) @interpolate(flat) tiling: vec2f,
    @location(9) @interpolate(flat) flags_and_arguments: vec2u,
}

@group(1) @binding(11) var displacements: texture_2d<u32>;

// Only the shadow pass has this, in place of the maps themselves.
@group(2) @binding(0) var<uniform> to_shadow: mat4x4f;

fn rotate(point: vec3f, rotation: vec4f) -> vec3f {
    return point + 2.0 * cross(rotation.xyz, cross(rotation.xyz, point) + rotation.w * point);
}

fn instance_texel(slot: u32, index: u32) -> vec4u {
    return table_texel(instances, 6u * slot + index);
}

// A surface's colour in linear light. Physically based shading uses sRGB's own curve.
fn decode(color: vec3f) -> vec3f {
    if !IS_PHYSICAL {
        return to_linear(color);
    }
    return select(pow((color + 0.055) / 1.055, vec3f(2.4)), color / 12.92, color <= vec3f(0.04045));
}

// Morphs a vertex, and then moves it with its joints. The weights are just before the joints, from last to first.
fn deformed(original: Vertex, binding: Binding) -> Vertex {
    let joints = instance_texel(original.slot, 5u).z;
    let morphs = vec2u(material.morphs.xy);
    var vertex = original;

    for (var morph = 0u; morph < morphs.y; morph++) {
        let weight = number(joints - 1u - morphs.x - morph).x;
        let first = 2u * (binding.index * morphs.y + morph);
        vertex.position += weight * bitcast<vec3f>(table_texel(displacements, first).xyz);
        vertex.normal += weight * bitcast<vec3f>(table_texel(displacements, first + 1u).xyz);
    }

    var rows = mat3x4f();
    for (var index = 0u; index < 4u; index++) {
        let first = joints + 3u * binding.joints[index];
        rows += mat3x4f(number(first), number(first + 1u), number(first + 2u)) * binding.weights[index];
    }

    // The cofactors turn a normal as the inverse transpose would, but for the determinant's sign.
    let cofactors = mat3x3f(cross(rows[1].xyz, rows[2].xyz), cross(rows[2].xyz, rows[0].xyz), cross(rows[0].xyz, rows[1].xyz));
    vertex.position = vec4f(vertex.position, 1.0) * rows;
    vertex.normal = vertex.normal * cofactors * sign(dot(rows[0].xyz, cofactors[0]));
    return vertex;
}

fn corner(vertex: Vertex, to_clip: mat4x4f) -> Fragment {
    let rotation = bitcast<vec4f>(instance_texel(vertex.slot, 0u));
    let position_and_color = instance_texel(vertex.slot, 2u);
    let size_and_flags = instance_texel(vertex.slot, 3u);
    let tiling_and_numbers = instance_texel(vertex.slot, 5u);
    let color = vec4f((vec4u(position_and_color.w) >> vec4u(0u, 8u, 16u, 24u)) & vec4u(255u)) / 255.0;

    let size = bitcast<vec3f>(size_and_flags.xyz);
    let is_capsule = (size_and_flags.w & IS_CAPSULE) != 0u;
    let stretch = vec3f(size.x, select(size.y, min(size.y, min(size.x, size.z)), is_capsule), size.z);
    let local = vertex.position * stretch + vec3f(0.0, sign(vertex.position.y) * (size.y - stretch.y) / 2.0, 0.0);
    let point = bitcast<vec3f>(position_and_color.xyz) + rotate(local, rotation);

    return Fragment(
        to_clip * vec4f(point, 1.0),
        point,
        normalize(rotate(vertex.normal / stretch, rotation)),
        vertex.uvs,
        vertex.map_uvs,
        vertex.occlusion_uv,
        vertex.color * vec4f(decode(color.rgb), color.a),
        bitcast<vec4f>(instance_texel(vertex.slot, 1u)),
        vec4f(bitcast<vec3f>(instance_texel(vertex.slot, 4u).xyz), color.a),
        bitcast<vec2f>(tiling_and_numbers.xy),
        vec2u(size_and_flags.w, tiling_and_numbers.w),
    );
}

@vertex
fn part_vertex(vertex: Vertex) -> Fragment {
    return corner(vertex, uniforms.to_clip);
}

@vertex
fn model_vertex(vertex: Vertex, binding: Binding) -> Fragment {
    return corner(deformed(vertex, binding), uniforms.to_clip);
}

@vertex
fn part_shadow_vertex(vertex: Vertex) -> Fragment {
    return corner(vertex, to_shadow);
}

@vertex
fn model_shadow_vertex(vertex: Vertex, binding: Binding) -> Fragment {
    return corner(deformed(vertex, binding), to_shadow);
}
