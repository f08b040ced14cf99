// An array that the renderer keeps in a texture, since WebGL2 has no storage buffers.

const TABLE_WIDTH = 2048u;

fn table_texel(table: texture_2d<u32>, index: u32) -> vec4u {
    return textureLoad(table, vec2u(index % TABLE_WIDTH, index / TABLE_WIDTH), 0);
}

