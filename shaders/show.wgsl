// Stretches the coloured raster over the view, and adds grid lines, the selection's tint and the
// grid's surround. It runs for every pixel, so it reads one texel: a software driver is slow at that.

struct Scene {
    background: vec4<f32>,
    line_colour: vec4<f32>,
    // The pixels at which the selection starts and ends, across and down. There are two such pairs
    // each way, since it can cross the seam of a torus.
    selected_columns: vec4<f32>,
    selected_rows: vec4<f32>,
    viewport: vec2<f32>,
    // The top-left corner of the view, in samples from that of the raster.
    origin: vec2<f32>,
    raster_size: vec2<f32>,
    // The corners of the grid, in pixels.
    grid_start: vec2<f32>,
    grid_end: vec2<f32>,
    samples_a_pixel: f32,
    line_strength: f32,
    // How many pixels of the far side are echoed beyond the grid. It is 0 unless that has seams.
    echo: f32,
}

@group(0) @binding(0) var<uniform> scene: Scene;
@group(0) @binding(1) var raster: texture_2d<f32>;

struct Corner {
    @builtin(position) position: vec4<f32>,
    // From the corner of the view, which need not be that of the window.
    @location(0) pixel: vec2<f32>,
}

@vertex
fn cover(@builtin(vertex_index) corner: u32) -> Corner {
    let share = vec2(f32(corner & 1u), f32(corner >> 1u)) * 2.0;
    let position = vec4(share.x * 2.0 - 1.0, 1.0 - share.y * 2.0, 0.0, 1.0);
    return Corner(position, share * scene.viewport);
}

const SELECTION = vec3(1.0, 0.84, 0.4);

fn within(at: f32, pairs: vec4<f32>) -> bool {
    return any((vec2(at) >= pairs.xz) & (vec2(at) < pairs.yw));
}

@fragment
fn show(corner: Corner) -> @location(0) vec4<f32> {
    // Rounding takes out the error of interpolation, which would make cells' edges ragged.
    let pixel = floor(corner.pixel) + 0.5;
    // Just off its middle, no pixel lies exactly between two cells, where lines would come out doubled.
    let point = scene.origin + (pixel + 0.01) * scene.samples_a_pixel;
    let on_raster = clamp(point, vec2(0.0), scene.raster_size - 1.0);
    let sample = textureLoad(raster, vec2<i32>(on_raster), 0).rgb;
    let background = scene.background.rgb;
    var colour = select(background, sample, all(floor(on_raster) == floor(point)));

    let is_line = any(fract(point) < vec2(scene.samples_a_pixel));
    colour = mix(colour, scene.line_colour.rgb, select(0.0, scene.line_strength, is_line));

    let is_selected = within(pixel.x, scene.selected_columns) && within(pixel.y, scene.selected_rows);
    colour = mix(colour, SELECTION, select(0.0, 0.1, is_selected));

    let beyond = max(scene.grid_start - pixel, pixel - scene.grid_end);
    let outside = max(beyond.x, beyond.y);
    let echo = 0.3 * saturate((scene.echo - outside) / max(scene.echo, 1.0));
    let dimmed = mix(background * 0.45, colour, echo);
    return vec4(select(dimmed, colour, outside <= 0.0), 1.0);
}
