// A workgroup steps one soup on the open plane, and takes the next when that one looks settled.
//
// The plane is a hash table of blocks of 16x16 cells, so gliders cost only the blocks that they are
// in. In a pass, a thread takes a block that is awake with 8 cells around it, and steps that for 8
// generations in registers. A block that has changed wakes those within 8 cells of the change.
// Between dispatches a world is a plain list of blocks, which rids its table of empty ones.

const THREADS = 64u;

// The upper and lower halves. Component `i` of a half has row `i` in its low 16 bits, and row `i + 4`
// in its high ones.
alias Block = array<vec4u, 2>;

// A place has a block's column in its low 15 bits and its row in the next 15. It is never 0.
const NEXT_ROW = 1u << 15u;
const ORIGIN = NEXT_ROW / 2u * (NEXT_ROW + 1u);
// Marks the place of a listed block that the next pass must step.
const AWAKE = 1u << 31u;

// A soup looks settled once every third pass has changed equally many cells for a while. It is watched
// for longer the older it is, since its gliders then have more ash to crash into.
const LEAST_QUIET_SAMPLES = 3u;
const PASSES_FOR_A_QUIET_SAMPLE = 24u;

struct Batch {
    soups: u32,
    // A soup is handed over after this many passes, settled or not.
    most_passes: u32,
    begun: atomic<u32>,
    finished: atomic<u32>,
    // How many blocks the finished soups have. Those that do not fit `ash` are left out.
    ash_blocks: atomic<u32>,
}

struct World {
    // The soup's index plus one, or 0 if there is none.
    soup: u32,
    passes: u32,
    // The length of its list.
    blocks: u32,
    // The cells that changed in the last sample, and how many samples before it were the same.
    changes: u32,
    quiet: u32,
}

struct Listed {
    place: u32,
    // A `Block`, without its alignment.
    cells: array<u32, 8>,
}

// Where a soup was handed over, and its part of `ash`.
struct Outcome {
    passes: u32,
    first_block: u32,
    blocks: u32,
}

@group(0) @binding(0) var<storage, read_write> batch: Batch;
// 32 rows of 32 cells each.
@group(0) @binding(1) var<storage, read> soups: array<array<vec4u, 8>>;
@group(0) @binding(2) var<storage, read_write> worlds: array<World>;
// SLOTS for each world.
@group(0) @binding(3) var<storage, read_write> tables: array<Block>;
// MOST_BLOCKS for each world. During a pass it holds the future of each block that is awake.
@group(0) @binding(4) var<storage, read_write> lists: array<Listed>;
@group(0) @binding(5) var<storage, read_write> outcomes: array<Outcome>;
@group(0) @binding(6) var<storage, read_write> ash: array<Listed>;

var<workgroup> world: World;
// The place of the block in each slot, or 0, and how many slots are taken.
var<workgroup> places: array<atomic<u32>, SLOTS>;
var<workgroup> taken: atomic<u32>;
// The slots that the next pass steps: as a set of bits, as a list, and their number.
var<workgroup> awake_set: array<atomic<u32>, SLOTS / 32>;
var<workgroup> awake: array<u32, MOST_BLOCKS>;
var<workgroup> awake_count: atomic<u32>;
// How many blocks this pass steps. It is 0 once the soup is to be handed over.
var<workgroup> stepping: u32;
var<workgroup> changes: atomic<u32>;
var<workgroup> listed: atomic<u32>;
var<workgroup> first_in_ash: u32;

// Where this workgroup's table and list begin.
var<private> table: u32;
var<private> list: u32;

fn barrier() {
    storageBarrier();
    workgroupBarrier();
}

fn list_entry(place: u32, block: Block) -> Listed {
    let upper = block[0];
    let lower = block[1];
    return Listed(place, array(upper.x, upper.y, upper.z, upper.w, lower.x, lower.y, lower.z, lower.w));
}

fn block_of(entry: Listed) -> Block {
    let cells = entry.cells;
    return Block(vec4u(cells[0], cells[1], cells[2], cells[3]), vec4u(cells[4], cells[5], cells[6], cells[7]));
}

fn any_bits(half: vec4u) -> u32 {
    return half.x | half.y | half.z | half.w;
}

fn first_slot(place: u32) -> u32 {
    return (place * 0x9e3779b1u) / (0xffffffffu / SLOTS + 1u);
}

fn block_at(place: u32) -> Block {
    var slot = first_slot(place);
    var found = atomicLoad(&places[slot]);
    while found != place && found != 0u {
        slot = (slot + 1u) % SLOTS;
        found = atomicLoad(&places[slot]);
    }
    if found == 0u {
        return Block();
    }
    return tables[table + slot];
}

// Each thread may take one more slot after the last has seen this to be false.
fn is_full() -> bool {
    return atomicLoad(&taken) > MOST_BLOCKS - THREADS;
}

// The slot of a place, which gets an empty block if it is new.
fn slot_for(place: u32) -> u32 {
    var slot = first_slot(place);
    loop {
        let attempt = atomicCompareExchangeWeak(&places[slot], 0u, place);
        if attempt.exchanged {
            atomicAdd(&taken, 1u);
            tables[table + slot] = Block();
        }
        if attempt.exchanged || attempt.old_value == place {
            break;
        }
        // A weak exchange may fail on a free slot, which is then tried again.
        slot = (slot + u32(attempt.old_value != 0u)) % SLOTS;
    }
    return slot;
}

fn wake(slot: u32) {
    let bit = 1u << (slot % 32u);
    if (atomicOr(&awake_set[slot / 32u], bit) & bit) == 0u {
        awake[atomicAdd(&awake_count, 1u)] = slot;
    }
}

// Wakes a block, and those that lie beside each quarter of it that has changed.
fn wake_around(place: u32, changed: Block) {
    // A set of the 3x3 blocks in reading order. A quarter reaches 2x2 of them.
    var reached = 0u;
    for (var half = 0u; half < 2u; half++) {
        let columns = any_bits(changed[half]);
        reached |= select(0u, 0x1bu, (columns & 0x00ff00ffu) != 0u) << (3u * half);
        reached |= select(0u, 0x36u, (columns & 0xff00ff00u) != 0u) << (3u * half);
    }
    while reached != 0u && !is_full() {
        let number = firstTrailingBit(reached);
        reached &= reached - 1u;
        wake(slot_for(place - NEXT_ROW - 1u + number / 3u * NEXT_ROW + number % 3u));
    }
}

// The block at a place, GENERATIONS on.
fn future_of(place: u32) -> Block {
    var around: array<array<vec4u, HALVES>, 3>;
    for (var column = 0u; column < 3u; column++) {
        let middle = place + column - 1u;
        let own = block_at(middle);
        let halves = array(block_at(middle - NEXT_ROW)[1], own[0], own[1], block_at(middle + NEXT_ROW)[0]);
        around = array(around[1], around[2], halves);
    }
    var rows: array<vec4u, TEXELS>;
    for (var half = 0; half < HALVES; half++) { // unrolled
        let west = (around[0][half] >> vec4u(8u)) & vec4u(0x00ff00ffu);
        let own = around[1][half];
        let east = around[2][half] & vec4u(0x00ff00ffu);
        rows[2 * half] = (west & vec4u(0xffu)) | ((own & vec4u(0xffffu)) << vec4u(8u)) | (east << vec4u(24u));
        rows[2 * half + 1] = (west >> vec4u(16u)) | ((own >> vec4u(16u)) << vec4u(8u)) | ((east >> vec4u(16u)) << vec4u(24u));
    }

    // Each generation moves the rows down by one, so the block ends in the lower half.
    for (var generation = 0; generation < GENERATIONS; generation++) {
        var earlier = Signals();
        var row_above = 0u;
        for (var texel = 0; texel < TEXELS; texel++) { // unrolled
            let own = rows[texel];
            let latest = row_signals(own << vec4u(1u), own, own >> vec4u(1u));
            rows[texel] = fires(vec4u(row_above, own.xyz), earlier, latest);
            earlier = latest;
            row_above = own.w;
        }
    }
    return Block(half_of(rows[4] >> vec4u(8u), rows[5] >> vec4u(8u)), half_of(rows[6] >> vec4u(8u), rows[7] >> vec4u(8u)));
}

// Half a block, from the low 16 bits of eight rows.
fn half_of(upper: vec4u, lower: vec4u) -> vec4u {
    return (upper & vec4u(0xffffu)) | (lower << vec4u(16u));
}

fn take_next_soup() {
    let soup = atomicAdd(&batch.begun, 1u);
    world = World(select(0u, soup + 1u, soup < batch.soups), 0u, 0u, 0u, 0u);
}

// One of the four blocks of a new soup.
fn load_quarter(quarter: u32) -> Block {
    let rows = &soups[world.soup - 1u];
    let first = quarter / 2u * 4u;
    let shift = vec4u(quarter % 2u * 16u);
    return Block(
        half_of((*rows)[first] >> shift, (*rows)[first + 1u] >> shift),
        half_of((*rows)[first + 2u] >> shift, (*rows)[first + 3u] >> shift),
    );
}

fn fill_table(thread: u32) {
    for (var index = thread; index < world.blocks; index += THREADS) {
        let entry = lists[list + index];
        let slot = slot_for(entry.place & ~AWAKE);
        tables[table + slot] = block_of(entry);
        if entry.place >= AWAKE {
            wake(slot);
        }
    }
    let is_new = world.passes == 0u && thread < 4u;
    let place = ORIGIN + thread / 2u * NEXT_ROW + thread % 2u;
    if is_new {
        let slot = slot_for(place);
        tables[table + slot] = load_quarter(thread);
    }
    barrier();
    if is_new {
        wake_around(place, load_quarter(thread));
    }
}

// One thread decides whether there is another pass.
fn plan_pass() {
    let has_waited = world.quiet >= LEAST_QUIET_SAMPLES + world.passes / PASSES_FOR_A_QUIET_SAMPLE;
    let is_over = has_waited || is_full() || world.passes >= batch.most_passes;
    stepping = select(atomicLoad(&awake_count), 0u, is_over);
    atomicStore(&awake_count, 0u);
}

fn end_pass() {
    let changed = atomicExchange(&changes, 0u);
    world.passes++;
    if world.passes % 3u == 0u {
        world.quiet = select(0u, world.quiet + 1u, changed == world.changes);
        world.changes = changed;
    }
}

fn step_pass(thread: u32, count: u32) {
    for (var index = thread; index < count; index += THREADS) {
        let slot = awake[index];
        lists[list + index] = list_entry(slot, future_of(atomicLoad(&places[slot])));
    }
    if thread < SLOTS / 32u {
        atomicStore(&awake_set[thread], 0u);
    }
    barrier();
    for (var index = thread; index < count; index += THREADS) {
        let entry = lists[list + index];
        let slot = entry.place;
        let future = block_of(entry);
        let present = tables[table + slot];
        let changed = Block(future[0] ^ present[0], future[1] ^ present[1]);
        tables[table + slot] = future;
        let counts = countOneBits(changed[0]) + countOneBits(changed[1]);
        atomicAdd(&changes, counts.x + counts.y + counts.z + counts.w);
        wake_around(atomicLoad(&places[slot]), changed);
    }
}

// Lists the blocks that hold cells, and those that are awake if the world is to go on.
fn list_blocks(thread: u32, goes_on: bool) {
    for (var slot = thread; slot < SLOTS; slot += THREADS) {
        let place = atomicLoad(&places[slot]);
        if place != 0u {
            let block = tables[table + slot];
            let is_awake = goes_on && ((atomicLoad(&awake_set[slot / 32u]) >> (slot % 32u)) & 1u) != 0u;
            if is_awake || any_bits(block[0] | block[1]) != 0u {
                lists[list + atomicAdd(&listed, 1u)] = list_entry(place | select(0u, AWAKE, is_awake), block);
            }
        }
    }
}

fn hand_over(thread: u32) {
    let blocks = atomicLoad(&listed);
    if thread == 0u {
        first_in_ash = atomicAdd(&batch.ash_blocks, blocks);
        outcomes[world.soup - 1u] = Outcome(world.passes, first_in_ash, blocks);
        atomicAdd(&batch.finished, 1u);
        world.soup = 0u;
    }
    let first = workgroupUniformLoad(&first_in_ash);
    for (var index = thread; index < blocks && first + index < arrayLength(&ash); index += THREADS) {
        ash[first + index] = lists[list + index];
    }
}

@compute @workgroup_size(THREADS)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) thread: u32) {
    table = group.x * SLOTS;
    list = group.x * MOST_BLOCKS;
    if thread == 0u {
        world = worlds[group.x];
        if world.soup == 0u {
            take_next_soup();
        }
        atomicStore(&taken, 0u);
        atomicStore(&awake_count, 0u);
        atomicStore(&changes, 0u);
        atomicStore(&listed, 0u);
    }
    if workgroupUniformLoad(&world.soup) == 0u {
        return;
    }
    for (var slot = thread; slot < SLOTS; slot += THREADS) {
        atomicStore(&places[slot], 0u);
        atomicStore(&awake_set[slot / 32u], 0u);
    }
    barrier();
    fill_table(thread);

    var count = 0u;
    for (var done = 0; done <= PASSES_A_DISPATCH; done++) {
        barrier();
        if thread == 0u {
            if done > 0 {
                end_pass();
            }
            plan_pass();
        }
        count = workgroupUniformLoad(&stepping);
        if count == 0u || done == PASSES_A_DISPATCH {
            break;
        }
        step_pass(thread, count);
    }

    list_blocks(thread, count > 0u);
    barrier();
    if count == 0u {
        hand_over(thread);
    }
    if thread == 0u {
        world.blocks = atomicLoad(&listed);
        worlds[group.x] = world;
    }
}
