// B3/S23 in few two-input gates, some of which AMD's GPUs fuse.

fn gate(a: vec4u, b: vec4u, c: vec4u) -> vec4u {
    return (a ^ b) | (a & c);
}

fn circuit(centre: vec4u, count: Count) -> vec4u {
    let low = gate(count.ones, count.outer.ones, centre);
    let miss = gate(count.outer.twos, gate(count.twos, low, count.fours), count.fours);
    return (centre | low) & ~miss;
}
