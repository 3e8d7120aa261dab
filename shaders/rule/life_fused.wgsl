// B3/S23 for a GPU that has three-input gates. Each line is one, and the first two serve two cells,
// so with the sums that is eight a word. Of many such circuits, NVIDIA's compiler keeps this one whole.

fn circuit(centre: vec4u, count: Count) -> vec4u {
    let upper = count.upper;
    let lower = count.lower;
    let outer = count.outer;
    let a = lower.ones ^ (lower.twos ^ upper.twos);
    let b = (a & ~lower.ones) ^ (upper.twos | (a ^ lower.ones));
    let even = lower.ones ^ (outer.ones ^ ~upper.ones);
    let c = (even & lower.ones) ^ (outer.ones | (even ^ ~lower.ones));
    let d = ~outer.twos ^ (~a | (b & outer.twos));
    let three_or_four = c ^ (~d | (c & b));
    return three_or_four & (centre | ~even);
}
