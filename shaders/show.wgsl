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
    // The texels along the side of an icon, or 0 if none are shown.
    icon_side: f32,
    // What a sample is: a square, one of HEXAGONS or one of TRIANGLES.
    shape: u32,
    // 1 if the first sample is a triangle that points up.
    is_odd: u32,
    // The width of a column, the step from row to row sideways, and the height of a row.
    steps: vec4<f32>,
}

@group(0) @binding(0) var<uniform> scene: Scene;
@group(0) @binding(1) var raster: texture_2d<f32>;
// The icon of each state, 16 to a row. A cell's state is in the raster's alpha.
@group(0) @binding(2) var icons: texture_2d<f32>;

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

// The raster's colour and state at a point, or the background beyond it.
fn sample_at(point: vec2<f32>) -> vec4<f32> {
    let on_raster = clamp(point, vec2(0.0), scene.raster_size - 1.0);
    let sample = textureLoad(raster, vec2<i32>(on_raster), 0);
    return select(vec4(scene.background.rgb, 0.0), sample, all(floor(on_raster) == floor(point)));
}

// Adds a share of a grid line, and the selection's tint and the surround as they are at `pixel`.
fn finished(sample: vec3<f32>, line: f32, pixel: vec2<f32>) -> vec4<f32> {
    var colour = mix(sample, scene.line_colour.rgb, line * scene.line_strength);

    let is_selected = within(pixel.x, scene.selected_columns) && within(pixel.y, scene.selected_rows);
    colour = mix(colour, SELECTION, select(0.0, 0.1, is_selected));

    let beyond = max(scene.grid_start - pixel, pixel - scene.grid_end);
    let outside = max(beyond.x, beyond.y);
    let echo = 0.3 * saturate((scene.echo - outside) / max(scene.echo, 1.0));
    let dimmed = mix(scene.background.rgb * 0.45, colour, echo);
    return vec4(select(dimmed, colour, outside <= 0.0), 1.0);
}

@fragment
fn show(corner: Corner) -> @location(0) vec4<f32> {
    // Rounding takes out the error of interpolation, which would make cells' edges ragged.
    let pixel = floor(corner.pixel) + 0.5;
    // Just off its middle, no pixel lies exactly between two cells, where lines would come out doubled.
    let point = scene.origin + (pixel + 0.01) * scene.samples_a_pixel;
    let is_line = any(fract(point) < vec2(scene.samples_a_pixel));
    return finished(sample_at(point).rgb, f32(is_line), pixel);
}

// ---- Hexagons, triangles and icons. src/grid/lattice.rs explains the geometry.

const HEXAGONS = 1u;
const TRIANGLES = 2u;
const ROOT_3 = 1.7320508;

// On a hexagon's border this is 1.
fn reach(at: vec2<f32>) -> f32 {
    return max(max(abs(2.0 * at.x - at.y), abs(2.0 * at.y - at.x)), abs(at.x + at.y));
}

// The cell that holds a point, and how far inside it that lies.
fn locate(point: vec2<f32>) -> vec3<f32> {
    let square = floor(point);
    let at = point - square - 0.5;
    if scene.shape == HEXAGONS {
        let sideways = select(vec2(0.0, sign(at.y)), vec2(sign(at.x), 0.0), abs(at.x) > abs(at.y));
        let onward = select(vec2(0.0), sideways, reach(at) > 1.0);
        return vec3(square + onward, (1.0 - reach(at - onward)) / ROOT_3);
    } else if scene.shape == TRIANGLES {
        let points_up = ((i32(square.x) + i32(square.y) + i32(scene.is_odd)) & 1) == 1;
        let to_side = 0.5 + select(-at.y, at.y, points_up) - abs(at.x);
        let column = square.x + select(0.0, sign(at.x), to_side < 0.0);
        return vec3(column, square.y, min(abs(to_side) / 2.0, 0.5 - abs(at.y)) * ROOT_3);
    }
    // A square has a line on its top and left sides only, which is a whole pixel wide.
    return vec3(square, select(1.0, 0.0, any(fract(point) < vec2(scene.samples_a_pixel))));
}

// The mean of four texels of a state's icon, which lie around a place in the cell.
fn icon_at(state: u32, in_cell: vec2<f32>) -> vec3<f32> {
    let corner = vec2(f32(state % 16u), f32(state / 16u)) * scene.icon_side;
    var sum = vec3(0.0);
    for (var part = 0u; part < 4u; part++) {
        let place = in_cell + (vec2(f32(part & 1u), f32(part >> 1u)) - 0.5) * 0.5 * scene.samples_a_pixel;
        let texel = clamp(place * scene.icon_side, vec2(0.0), vec2(scene.icon_side - 1.0));
        sum += textureLoad(icons, vec2<i32>(corner + texel), 0).rgb;
    }
    return sum / 4.0;
}

@fragment
fn show_shapes(corner: Corner) -> @location(0) vec4<f32> {
    // The scene's pixels are those that a grid of squares would have, so the slant is undone first.
    let middle = scene.viewport / 2.0;
    let page = floor(corner.pixel) + 0.51 - middle;
    let down = page.y / scene.steps.z;
    let pixel = middle + vec2((page.x - down * scene.steps.y) / scene.steps.x, down);

    let point = scene.origin + pixel * scene.samples_a_pixel;
    let cell = locate(point);
    let sample = sample_at(cell.xy);
    var colour = sample.rgb;
    if scene.icon_side > 0.0 {
        colour = icon_at(u32(round(sample.a * 255.0)), point - cell.xy);
    }
    // A cell is selected or outside as a whole, so its middle decides.
    let cell_middle = (cell.xy + 0.5 - scene.origin) / scene.samples_a_pixel;
    let line = saturate(1.0 - cell.z / scene.samples_a_pixel);
    return finished(colour, line, select(cell_middle, pixel, scene.shape == 0u));
}
