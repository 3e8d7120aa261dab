// For rules that only count neighbours. Each row's sum of three serves three rows, and each pair
// of rows is added once for the two cells in it. Needs `circuit`.

struct Signals {
    ones: vec4u,
    twos: vec4u,
}

// A block's count, in two parts: the pair of rows that holds the cell, and the remaining row.
struct Count {
    ones: vec4u,
    twos: vec4u,
    fours: vec4u,
    outer: Signals,
    // The pair's own rows, for a circuit that adds them up another way.
    upper: Signals,
    lower: Signals,
}

fn majority(a: vec4u, b: vec4u, c: vec4u) -> vec4u {
    return (a & b) | (c & (a ^ b));
}

fn row_signals(left: vec4u, own: vec4u, right: vec4u) -> Signals {
    return Signals(left ^ own ^ right, majority(left, own, right));
}

// Of the six rows `earlier.zw` and `latest`, which cells of the middle four fire.
fn fires(centre: vec4u, earlier: Signals, latest: Signals) -> vec4u {
    let upper = Signals(vec4u(earlier.ones.ww, latest.ones.yy), vec4u(earlier.twos.ww, latest.twos.yy));
    let lower = Signals(latest.ones.xxzz, latest.twos.xxzz);
    let outer = Signals(vec4u(earlier.ones.z, latest.ones.yxw), vec4u(earlier.twos.z, latest.twos.yxw));
    let carry = upper.ones & lower.ones;
    let twos = upper.twos ^ lower.twos ^ carry;
    let fours = majority(upper.twos, lower.twos, carry);
    return circuit(centre, Count(upper.ones ^ lower.ones, twos, fours, outer, upper, lower));
}
