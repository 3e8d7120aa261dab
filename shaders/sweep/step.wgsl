// Several generations of many worlds, each under its own rule.
//
// A word holds one cell of 32 worlds, and a layer is a grid of such words, row by row. A thread
// keeps a block of 4x4 words in its registers, and shares only the block's rim with the threads
// around it. The threads that share are a tile, and a workgroup holds one tile or several.
// src/lab/sweep/gpu/tiling.rs explains how tiles cover a layer.

// Two constants are put before this file. WRAPS is true on a torus, and false between walls.
// LOOKS_AHEAD is true if each new generation is to be compared with `last`.

const THREADS = 256u;
const LONGEST_PERIOD = 32u;

struct Params {
    // The size of a layer, in cells.
    size: vec2u,
    // The size of a tile in blocks, margins included.
    tile: vec2u,
    // The blocks at each side of a tile that only feed their neighbours: 0 or 1.
    margin: vec2u,
    // How many tiles cover a layer, across and down.
    tiles: vec2u,
    layers: u32,
    generations: u32,
    // If the kernel looks ahead, how far past `last` the first new generation is.
    first_ahead: u32,
    // 1 if the generation that the dispatch starts from is odd.
    parity: u32,
}

// What is found out about a layer. The first two fields have a bit for each world.
struct Findings {
    // Word `n` marks the worlds that differ from `last` after `n + 1` more generations.
    differing: array<atomic<u32>, LONGEST_PERIOD>,
    touched_wall: atomic<u32>,
    // Each tile counts itself, so that the CPU can tell whether the driver dropped any work.
    tiles_stepped: atomic<u32>,
}

// Birth with 0 to 8 neighbours, and then survival.
alias Rule = array<u32, 18>;
// Four rows of four words.
alias Block = array<vec4u, 4>;

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage, read> rules: array<Rule>;
@group(0) @binding(2) var<storage, read> before: array<u32>;
@group(0) @binding(3) var<storage, read_write> after: array<u32>;
// The generation that the table describes.
@group(0) @binding(4) var<storage, read> last: array<u32>;
@group(0) @binding(5) var<storage, read_write> findings: array<Findings>;

var<workgroup> top_rows: array<vec4u, THREADS>;
var<workgroup> bottom_rows: array<vec4u, THREADS>;
var<workgroup> left_columns: array<vec4u, THREADS>;
var<workgroup> right_columns: array<vec4u, THREADS>;

// ---- The rule

struct Sum {
    ones: vec4u,
    twos: vec4u,
}

fn add(a: vec4u, b: vec4u, c: vec4u) -> Sum {
    return Sum(a ^ b ^ c, (a & b) | (c & (a ^ b)));
}

// Adds each cell of a row to the two beside it.
fn row_sum(left: u32, row: vec4u, right: u32) -> Sum {
    return add(vec4u(left, row.xyz), row, vec4u(row.yzw, right));
}

// Takes each bit from `high` where `test` is set, and from `low` elsewhere.
fn choose(test: u32, low: u32, high: u32) -> u32 {
    return low ^ (test & (low ^ high));
}

// Looks up a total of nine cells, which counts the cell itself.
fn look_up(alive: u32, ones: u32, twos: u32, fours: u32, eights: u32, rule: Rule) -> u32 {
    let at_0 = choose(ones, rule[0], choose(alive, rule[1], rule[9]));
    let at_2 = choose(ones, choose(alive, rule[2], rule[10]), choose(alive, rule[3], rule[11]));
    let at_4 = choose(ones, choose(alive, rule[4], rule[12]), choose(alive, rule[5], rule[13]));
    let at_6 = choose(ones, choose(alive, rule[6], rule[14]), choose(alive, rule[7], rule[15]));
    let at_8 = choose(ones, choose(alive, rule[8], rule[16]), rule[17]);
    return choose(eights, choose(fours, choose(twos, at_0, at_2), choose(twos, at_4, at_6)), at_8);
}

fn next_row(row: vec4u, above: Sum, here: Sum, below: Sum, rule: Rule) -> vec4u {
    let low = add(above.ones, here.ones, below.ones);
    let high = add(above.twos, here.twos, below.twos);
    let ones = low.ones;
    let twos = low.twos ^ high.ones;
    let fours = high.twos ^ (low.twos & high.ones);
    let eights = high.twos & low.twos & high.ones;
    // One word at a time takes fewer registers than four side by side.
    return vec4u(
        look_up(row.x, ones.x, twos.x, fours.x, eights.x, rule),
        look_up(row.y, ones.y, twos.y, fours.y, eights.y, rule),
        look_up(row.z, ones.z, twos.z, fours.z, eights.z, rule),
        look_up(row.w, ones.w, twos.w, fours.w, eights.w, rule),
    );
}

// The worlds whose background is alive at this generation, which takes B0. Their walls follow it.
fn background(rule: Rule, generation: u32) -> u32 {
    return rule[0] & select(rule[17], ~0u, generation % 2u == 1u);
}

// Swaps the live and the dead cells of some worlds.
fn inverted(block: Block, worlds: u32) -> Block {
    let mask = vec4u(worlds);
    return Block(block[0] ^ mask, block[1] ^ mask, block[2] ^ mask, block[3] ^ mask);
}

// The 20 words around a block.
struct Surround {
    above: vec4u,
    below: vec4u,
    left: vec4u,
    right: vec4u,
    // Above left, above right, below left and below right.
    corners: vec4u,
}

fn next_block(block: Block, around: Surround, rule: Rule) -> Block {
    let above = row_sum(around.corners.x, around.above, around.corners.y);
    let sum_0 = row_sum(around.left.x, block[0], around.right.x);
    let sum_1 = row_sum(around.left.y, block[1], around.right.y);
    let row_0 = next_row(block[0], above, sum_0, sum_1, rule);
    let sum_2 = row_sum(around.left.z, block[2], around.right.z);
    let row_1 = next_row(block[1], sum_0, sum_1, sum_2, rule);
    let sum_3 = row_sum(around.left.w, block[3], around.right.w);
    let row_2 = next_row(block[2], sum_1, sum_2, sum_3, rule);
    let below = row_sum(around.corners.z, around.below, around.corners.w);
    let row_3 = next_row(block[3], sum_2, sum_3, below, rule);
    return Block(row_0, row_1, row_2, row_3);
}

// ---- Where a thread's block lies

struct Place {
    layer: u32,
    // The workgroup's threads that hold the first block of this tile, and this block within it.
    first_thread: u32,
    in_tile: vec2u,
    // The block's columns and rows in the layer. They can lie beyond its edges.
    x: vec4i,
    y: vec4i,
    // False in a margin, and for a thread that is left over.
    is_kept: bool,
}

fn find_place(workgroup: u32, thread: u32) -> Place {
    let threads_a_tile = params.tile.x * params.tile.y;
    let tiles_a_workgroup = THREADS / threads_a_tile;
    let tiles_a_layer = params.tiles.x * params.tiles.y;
    let tile_in_workgroup = thread / threads_a_tile;
    let tile = workgroup * tiles_a_workgroup + tile_in_workgroup;
    let layer = tile / tiles_a_layer;

    let in_layer = unflatten(tile % tiles_a_layer, params.tiles.x);
    let in_tile = unflatten(thread % threads_a_tile, params.tile.x);
    let kept = params.tile - 2u * params.margin;
    let corner = 4 * (vec2i(in_layer * kept + in_tile) - vec2i(params.margin));
    let is_left_over = tile_in_workgroup == tiles_a_workgroup || layer >= params.layers;
    let is_margin = any(in_tile < params.margin) || any(in_tile >= params.margin + kept);

    var place: Place;
    place.layer = min(layer, params.layers - 1u);
    place.first_thread = select(tile_in_workgroup * threads_a_tile, 0u, is_left_over);
    place.in_tile = in_tile;
    place.x = corner.x + vec4i(0, 1, 2, 3);
    place.y = corner.y + vec4i(0, 1, 2, 3);
    place.is_kept = !is_left_over && !is_margin;
    return place;
}

fn unflatten(index: u32, width: u32) -> vec2u {
    return vec2u(index % width, index / width);
}

// All bits set for each position that lies within the layer, and none for the others.
fn within(positions: vec4i, length: u32) -> vec4u {
    return select(vec4u(), ~vec4u(), vec4u(positions) < vec4u(length));
}

// All bits set for each position that is next to a wall.
fn at_wall(positions: vec4i, length: u32) -> vec4u {
    return select(vec4u(), ~vec4u(), (positions == vec4i()) | (positions == vec4i(i32(length) - 1)));
}

fn wrapped(positions: vec4i, length: u32) -> vec4u {
    // A margin begins at -4, and the layer may be only one cell long.
    return (vec4u(positions) + 4u * length) % length;
}

// Clears the cells of a block that lie beyond the layer.
fn clipped(block: Block, place: Place) -> Block {
    let columns = within(place.x, params.size.x);
    let rows = within(place.y, params.size.y);
    return Block(
        block[0] & columns & vec4u(rows.x),
        block[1] & columns & vec4u(rows.y),
        block[2] & columns & vec4u(rows.z),
        block[3] & columns & vec4u(rows.w),
    );
}

// Puts the wall in place of what a tile that closes on itself has brought from the far side. The
// words of `around` mark the cells that differ from `wall`, and those of the result the live cells.
fn walled(around: Surround, place: Place, wall: vec4u) -> Surround {
    let sides = within(place.x.xwxw + vec4i(-1, 1, -1, 1), params.size.x);
    let ends = within(place.y.xxww + vec4i(-1, -1, 1, 1), params.size.y);
    return Surround(
        (around.above & ends.xxxx) ^ wall,
        (around.below & ends.zzzz) ^ wall,
        (around.left & sides.xxxx) ^ wall,
        (around.right & sides.yyyy) ^ wall,
        (around.corners & sides & ends) ^ wall,
    );
}

// ---- Moving blocks

// A block's words are at `rows[y] + columns[x]` in a buffer.
struct Address {
    rows: vec4u,
    columns: vec4u,
}

fn find_address(place: Place) -> Address {
    let rows = place.layer * params.size.y + wrapped(place.y, params.size.y);
    return Address(rows * params.size.x, wrapped(place.x, params.size.x));
}

fn row_before(at: vec4u) -> vec4u {
    return vec4u(before[at.x], before[at.y], before[at.z], before[at.w]);
}

fn row_of_last(at: vec4u) -> vec4u {
    return vec4u(last[at.x], last[at.y], last[at.z], last[at.w]);
}

fn store_row(row: vec4u, at: vec4u, is_within: vec4u) {
    if is_within.x != 0u { after[at.x] = row.x; }
    if is_within.y != 0u { after[at.y] = row.y; }
    if is_within.z != 0u { after[at.z] = row.z; }
    if is_within.w != 0u { after[at.w] = row.w; }
}

// Shares this block's rim, and returns those of its neighbours. A tile closes on itself like a torus.
fn exchange(block: Block, place: Place, thread: u32) -> Surround {
    top_rows[thread] = block[0];
    bottom_rows[thread] = block[3];
    left_columns[thread] = vec4u(block[0].x, block[1].x, block[2].x, block[3].x);
    right_columns[thread] = vec4u(block[0].w, block[1].w, block[2].w, block[3].w);
    workgroupBarrier();

    let here = place.in_tile;
    let back = select(here, params.tile, here == vec2u()) - 1u;
    let on = select(here + 1u, vec2u(), here + 1u == params.tile);
    let row_above = place.first_thread + back.y * params.tile.x;
    let row_here = place.first_thread + here.y * params.tile.x;
    let row_below = place.first_thread + on.y * params.tile.x;
    let around = Surround(
        bottom_rows[row_above + here.x],
        top_rows[row_below + here.x],
        right_columns[row_here + back.x],
        left_columns[row_here + on.x],
        vec4u(
            bottom_rows[row_above + back.x].w,
            bottom_rows[row_above + on.x].x,
            top_rows[row_below + back.x].w,
            top_rows[row_below + on.x].x,
        ),
    );
    workgroupBarrier();
    return around;
}

// ---- Findings

fn any_of(words: vec4u) -> u32 {
    return words.x | words.y | words.z | words.w;
}

fn any_in_each_row(block: Block) -> vec4u {
    return vec4u(any_of(block[0]), any_of(block[1]), any_of(block[2]), any_of(block[3]));
}

// The worlds that have one of the cells of `block` next to a wall.
fn touching_wall(block: Block, place: Place) -> u32 {
    let columns = (block[0] | block[1] | block[2] | block[3]) & at_wall(place.x, params.size.x);
    let rows = any_in_each_row(block) & at_wall(place.y, params.size.y);
    return any_of(columns | rows);
}

// The worlds in which a block differs from `last`.
fn differing_from_last(block: Block, place: Place, address: Address) -> u32 {
    let changes = Block(
        block[0] ^ row_of_last(address.rows.x + address.columns),
        block[1] ^ row_of_last(address.rows.y + address.columns),
        block[2] ^ row_of_last(address.rows.z + address.columns),
        block[3] ^ row_of_last(address.rows.w + address.columns),
    );
    return any_of(any_in_each_row(clipped(changes, place)));
}

@compute @workgroup_size(THREADS)
fn main(@builtin(workgroup_id) workgroup: vec3u, @builtin(local_invocation_index) thread: u32) {
    let place = find_place(workgroup.x, thread);
    let address = find_address(place);
    let rule = rules[place.layer];
    var block = Block(
        row_before(address.rows.x + address.columns),
        row_before(address.rows.y + address.columns),
        row_before(address.rows.z + address.columns),
        row_before(address.rows.w + address.columns),
    );

    var touched_wall = 0u;
    for (var generation = 0u; generation < params.generations; generation++) {
        let wall = background(rule, params.parity + generation);
        if !WRAPS {
            block = clipped(inverted(block, wall), place);
            touched_wall |= touching_wall(block, place);
        }
        var around = exchange(block, place, thread);
        if !WRAPS {
            around = walled(around, place, vec4u(wall));
            block = inverted(block, wall);
        }
        block = next_block(block, around, rule);
        if LOOKS_AHEAD && place.is_kept {
            let worlds = differing_from_last(block, place, address);
            atomicOr(&findings[place.layer].differing[params.first_ahead + generation - 1u], worlds);
        }
    }

    if place.is_kept {
        let columns = within(place.x, params.size.x);
        let rows = within(place.y, params.size.y);
        store_row(block[0], address.rows.x + address.columns, columns & rows.xxxx);
        store_row(block[1], address.rows.y + address.columns, columns & rows.yyyy);
        store_row(block[2], address.rows.z + address.columns, columns & rows.zzzz);
        store_row(block[3], address.rows.w + address.columns, columns & rows.wwww);
        if touched_wall != 0u {
            atomicOr(&findings[place.layer].touched_wall, touched_wall);
        }
        if all(place.in_tile == params.margin) {
            atomicAdd(&findings[place.layer].tiles_stepped, 1u);
        }
    }
}
