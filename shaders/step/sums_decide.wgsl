// The last stage of Larger than Life: a thread adds up the taps for the cells of one texel, and
// gives them their next states.
// Needs FIRST_ODD_TAP, FIRST_BIRTH, FIRST_SURVIVAL and FIRST_STATE_WEIGHT, which say where each part of `rule`
// begins, and BATCH: how many columns are added up at once.

// The sums of four cells, one below another.
fn sums_from(x: u32, y: u32) -> vec4i {
    let at = sum_index(x, y) + vec4u(0u, 32u, 64u, 96u) * summed_texels().x;
    return bitcast<vec4i>(vec4u(scratch[at.x], scratch[at.y], scratch[at.z], scratch[at.w]));
}

// 1 for each cell of a column that a tap is for. Triangles have taps of their own for each way up.
fn rows_served(tap: u32, column: i32) -> vec4i {
    if FIRST_ODD_TAP == FIRST_BIRTH {
        return vec4i(1);
    }
    return (vec4i(1, 0, 1, 0) + column + i32(tap >= FIRST_ODD_TAP)) & vec4i(1);
}

// A bit for each column whose total is in one of the intervals from `first` up to `end`.
fn among(totals: array<vec4i, BATCH>, first: u32, end: u32) -> vec4u {
    var found = vec4u();
    for (var at = first; at < end; at += 2u) {
        let least = rule[at];
        let span = vec4u(u32(rule[at + 1u] - least));
        for (var column = 0; column < BATCH; column++) { // unrolled
            let is_within = bitcast<vec4u>(totals[column] - least) <= span;
            found |= select(vec4u(), vec4u(1u << u32(column)), is_within);
        }
    }
    return found;
}

@compute @workgroup_size(THREADS)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    count_dispatch(group, thread);
    let at = own_texel(group, thread);
    if !is_wanted(at) {
        return;
    }
    let among_summed = at - vec2i(vec2u(job.columns.x, job.band.x)) + vec2i(MARGIN_WORDS, MARGIN_ROWS);
    let corner = among_summed * vec2i(32, 4);
    var born = vec4u();
    var survives = vec4u();
    for (var first = 0; first < 32; first += BATCH) {
        var totals = array<vec4i, BATCH>();
        for (var tap = 0u; tap < FIRST_BIRTH; tap += 3u) {
            let place = vec2u(corner + vec2i(first + rule[tap], rule[tap + 1u]));
            let weight = rule[tap + 2u];
            for (var column = 0; column < BATCH; column++) { // unrolled
                totals[column] += weight * rows_served(tap, column) * sums_from(place.x + u32(column), place.y);
            }
        }
        born |= among(totals, FIRST_BIRTH, FIRST_SURVIVAL) << vec4u(u32(first));
        survives |= among(totals, FIRST_SURVIVAL, FIRST_STATE_WEIGHT) << vec4u(u32(first));
    }
    var cells: Cells;
    for (var plane = 0; plane < PLANES; plane++) { // unrolled
        cells[plane] = stored(at, plane);
    }
    let alive = firing(cells);
    store_inside(at, next_cells(cells, (alive & survives) | (~alive & born)));
}
