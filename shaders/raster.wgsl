// Samples the GPU engine's texture for the view, a fragment a sample. src/universe/raster says
// what a sample holds. Needs gluing.wgsl.

struct Sampling {
    // The grid as blocks, and how it goes on beyond its seams.
    blocks: Gluing,
    // The block of the first sample.
    first_block: vec2<i32>,
    // The cell at which the ages start.
    ages_corner: vec2<i32>,
    // Cells along a block's side.
    block: i32,
    planes: i32,
    // Whether `future` holds later cells. If not, the cells in state 1 are the active ones.
    has_future: u32,
    padding: u32,
}

@group(0) @binding(0) var<uniform> sampling: Sampling;
@group(0) @binding(1) var cells: texture_2d<u32>;
// For `each_cell`, laid out as age.wgsl says.
@group(0) @binding(2) var ages: texture_2d<u32>;
// For `shares`, which has it in place of `ages`. It is laid out as the cells are.
@group(0) @binding(2) var future: texture_2d<u32>;

@vertex
fn cover(@builtin(vertex_index) corner: u32) -> @builtin(position) vec4<f32> {
    return vec4(f32(corner & 1u) * 4.0 - 1.0, f32(corner >> 1u) * 4.0 - 1.0, 0.0, 1.0);
}

fn first_cell_of(position: vec2<f32>) -> vec2<i32> {
    return glued(sampling.blocks, sampling.first_block + vec2<i32>(position)) * sampling.block;
}

fn texel_at(word: i32, row: i32, plane: i32) -> vec4<u32> {
    return textureLoad(cells, vec2(word * sampling.planes + plane, row), 0);
}

fn state_at(cell: vec2<i32>) -> u32 {
    var state = 0u;
    for (var plane = 0; plane < sampling.planes; plane++) {
        let texel = texel_at(cell.x >> 5u, cell.y >> 2u, plane);
        state |= ((texel[cell.y & 3] >> u32(cell.x & 31)) & 1u) << u32(plane);
    }
    return state;
}

fn youth_at(cell: vec2<i32>) -> u32 {
    let at = cell - sampling.ages_corner;
    let texel = vec2(at.x >> 5u, (at.y >> 2u) * 5 + (at.y & 3));
    if any(texel < vec2(0)) || any(texel >= vec2<i32>(textureDimensions(ages))) {
        return 0u;
    }
    let bits = (textureLoad(ages, texel, 0) >> vec4(u32(at.x & 31))) & vec4(1u);
    return bits.x | (bits.y << 1u) | (bits.z << 2u) | (bits.w << 3u);
}

@fragment
fn each_cell(@builtin(position) position: vec4<f32>) -> @location(0) vec2<u32> {
    let cell = first_cell_of(position.xy);
    return vec2(state_at(cell), youth_at(cell));
}

// The numbers of cells from `first` to `last` that are occupied, and that are active.
fn count(first: vec2<i32>, last: vec2<i32>) -> vec2<u32> {
    var occupied = vec4(0u);
    var changing = vec4(0u);
    for (var y = first.y >> 2u; y <= last.y >> 2u; y++) {
        let rows = vec4(0, 1, 2, 3) + y * 4;
        let wanted = select(vec4(0u), vec4(~0u), (rows >= vec4(first.y)) & (rows <= vec4(last.y)));
        for (var x = first.x >> 5u; x <= last.x >> 5u; x++) {
            let columns = (~0u << u32(max(first.x - x * 32, 0))) & (~0u >> u32(max(x * 32 + 31 - last.x, 0)));
            let mask = wanted & vec4(columns);
            var any_plane = vec4(0u);
            var higher_planes = vec4(0u);
            var changes = vec4(0u);
            for (var plane = 0; plane < sampling.planes; plane++) {
                let now = texel_at(x, y, plane);
                any_plane |= now;
                higher_planes |= select(now, vec4(0u), plane == 0);
                changes |= now ^ textureLoad(future, vec2(x * sampling.planes + plane, y), 0);
            }
            let lit = select(any_plane & ~higher_planes, changes, sampling.has_future != 0u);
            occupied += countOneBits(any_plane & mask);
            changing += countOneBits(lit & mask);
        }
    }
    return vec2(dot(occupied, vec4(1u)), dot(changing, vec4(1u)));
}

@fragment
fn shares(@builtin(position) position: vec4<f32>) -> @location(0) vec2<u32> {
    let first = first_cell_of(position.xy);
    let held = vec2<i32>(textureDimensions(cells)) / vec2(sampling.planes, 1) * vec2(32, 4);
    let area = u32(sampling.block * sampling.block);
    return (count(first, min(first + sampling.block, held) - 1) * 255u + area - 1u) / area;
}
