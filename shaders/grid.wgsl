// Colours samples, a fragment each, by looking their two bytes up in a table. They are a cell's
// state and youth (src/universe/raster), or a distant pixel's glow and density (src/export/distant).

@group(0) @binding(0) var samples: texture_2d<u32>;
// A column for each value of the first byte, and a row for each value of the second.
@group(0) @binding(1) var colours: texture_2d<f32>;

@vertex
fn cover(@builtin(vertex_index) corner: u32) -> @builtin(position) vec4<f32> {
    return vec4(f32(corner & 1u) * 4.0 - 1.0, f32(corner >> 1u) * 4.0 - 1.0, 0.0, 1.0);
}

@fragment
fn look_up(@builtin(position) position: vec4<f32>) -> @location(0) vec4<f32> {
    return textureLoad(colours, textureLoad(samples, vec2<i32>(position.xy), 0).xy, 0);
}
