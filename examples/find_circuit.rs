//! Searches for a Life-like rule's two circuits, and prints its entry for `src/engine/cpu/named.rs`.
//!
//! `cargo run --release --example find_circuit -- B36/S23 [STEPS]`
//!
//! It begins with a circuit that is plainly right. Each step then replaces one gate by another that
//! leaves the result as it is, and simulated annealing drifts towards fewer gates.

/// A signal's value in each case. The bits of a case's number are the first seven [`INPUTS`].
type Cases = u128;

/// The sums of three rows, as ones and twos; the centre, which is in one of the first two rows; and
/// a constant.
const INPUTS: [&str; 8] = ["u1", "u2", "l1", "l2", "o1", "o2", "centre", "on"];
/// Gates that depend on only the first two rows serve two cells, and so cost half.
const SHARED_INPUTS: usize = 4;

/// Truth tables, in which the first input is the highest bit, as in AVX-512.
const AND: u8 = 0xc0;
const OR: u8 = 0xfc;
const XOR: u8 = 0x3c;
const AND_NOT: u8 = 0x30;

/// The gates that a step adds at random, to build on.
const SPARE_GATES: usize = 5;
const TEMPERATURE: f64 = 0.7;

/// Its inputs are numbers of signals: first the [`INPUTS`], and then the gates.
#[derive(Clone, Copy)]
struct Gate {
    table: u8,
    inputs: [usize; 3],
}

impl Gate {
    fn of_two(table: u8, a: usize, b: usize) -> Self {
        Self { table, inputs: [a, b, b] }
    }

    fn value(self, signals: &[Cases]) -> Cases {
        let [a, b, c] = self.inputs.map(|input| signals[input]);
        let rows = (0..8).filter(|row| self.table >> row & 1 == 1);
        rows.fold(0, |value, row| value | cases_of_row(row, [a, b, c]))
    }
}

fn cases_of_row(row: u8, [a, b, c]: [Cases; 3]) -> Cases {
    let literal = |bit: u8, signal: Cases| if row & bit == 0 { !signal } else { signal };
    literal(4, a) & literal(2, b) & literal(1, c)
}

fn cases_where(holds: impl Fn(u32) -> bool) -> Cases {
    (0..128).filter(|&case| holds(case)).map(|case| 1 << case).sum()
}

/// Adds up the nine cells in binary, and then tries each total. The last gate is the result.
fn plain_circuit(birth: u16, survival: u16) -> Vec<Gate> {
    let mut gates = Vec::new();
    let mut add = |table, a, b| {
        gates.push(Gate::of_two(table, a, b));
        INPUTS.len() + gates.len() - 1
    };
    let (centre, on, off) = (6, 7, add(XOR, 7, 7));
    let mut full_adder = |a, b, c| {
        let half = add(XOR, a, b);
        let carries = [add(AND, a, b), add(AND, half, c)];
        (add(XOR, half, c), add(OR, carries[0], carries[1]))
    };
    let ((ones, low_carry), (high, high_carry)) = (full_adder(0, 2, 4), full_adder(1, 3, 5));
    let (twos, carry) = full_adder(low_carry, high, off);
    let (fours, eights) = full_adder(carry, high_carry, off);
    let mut result = off;
    for (alive, counts) in [(0, birth), (1, survival << 1)] {
        for total in (0..10).filter(|total| counts >> total & 1 == 1) {
            let mut term = on;
            for (bit, signal) in [centre, ones, twos, fours, eights].into_iter().enumerate() {
                let is_set = (total << 1 | alive) >> bit & 1 == 1;
                term = add(if is_set { AND } else { AND_NOT }, term, signal);
            }
            result = add(OR, result, term);
        }
    }
    gates
}

/// The gates that `signal` needs, each after its inputs, with `signal` last.
fn needed_for(signal: usize, gates: &[Gate]) -> Vec<Gate> {
    fn visit(signal: usize, gates: &[Gate], numbers: &mut [usize], kept: &mut Vec<Gate>) -> usize {
        if signal >= INPUTS.len() && numbers[signal] == usize::MAX {
            let Gate { table, inputs } = gates[signal - INPUTS.len()];
            let inputs = inputs.map(|input| visit(input, gates, numbers, kept));
            numbers[signal] = INPUTS.len() + kept.len();
            kept.push(Gate { table, inputs });
        }
        numbers[signal].min(if signal < INPUTS.len() { signal } else { usize::MAX })
    }
    let mut kept = Vec::new();
    visit(signal, gates, &mut vec![usize::MAX; INPUTS.len() + gates.len()], &mut kept);
    kept
}

/// The gates for two cells.
fn cost(gates: &[Gate]) -> usize {
    let mut is_shared = Vec::from_iter((0..INPUTS.len()).map(|input| input < SHARED_INPUTS));
    for gate in gates {
        is_shared.push(gate.inputs.iter().all(|&input| is_shared[input]));
    }
    is_shared[INPUTS.len()..].iter().map(|&is_shared| 2 - usize::from(is_shared)).sum()
}

struct Search {
    is_ternary: bool,
    inputs: Vec<Cases>,
    /// A live centre is part of its row's sum, and a dead one is not.
    possible: Cases,
    random: u64,
}

impl Search {
    fn new(is_ternary: bool) -> Self {
        let input = |bit: u32| cases_where(|case| (case | 128) >> bit & 1 == 1);
        let possible = cases_where(|case| case & 15 != if case >> 6 == 1 { 0 } else { 15 });
        Self { is_ternary, inputs: (0..8).map(input).collect(), possible, random: 1 }
    }

    fn below(&mut self, limit: usize) -> usize {
        self.random = self.random.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (((self.random >> 32) * limit as u64) >> 32) as usize
    }

    /// The value of every signal, if the one numbered `flipped` were inverted.
    fn values(&self, gates: &[Gate], flipped: Option<usize>) -> Vec<Cases> {
        let mut values = self.inputs.clone();
        for gate in gates {
            let value = gate.value(&values);
            values.push(if flipped == Some(values.len()) { !value } else { value });
        }
        values
    }

    fn random_gate(&mut self, pool: &[usize]) -> Gate {
        let [a, b, c] = [(); 3].map(|()| pool[self.below(pool.len())]);
        if self.is_ternary {
            return Gate { table: self.below(256) as u8, inputs: [a, b, c] };
        }
        Gate::of_two([AND, OR, XOR, AND_NOT][self.below(4)], a, b)
    }

    /// Every gate on signals from `pool` that is true in the cases `on`, and false in `off`.
    fn stand_ins(&mut self, pool: &[usize], values: &[Cases], on: Cases, off: Cases) -> Vec<Gate> {
        let (mut found, free_rows) = (Vec::new(), self.below(256) as u8);
        for (index, &a) in pool.iter().enumerate() {
            for (second, &b) in pool.iter().enumerate() {
                let (x, y) = (values[a], values[b]);
                for (table, value) in [(AND, x & y), (OR, x | y), (XOR, x ^ y), (AND_NOT, x & !y)] {
                    if on & !value | off & value == 0 {
                        found.push(Gate::of_two(table, a, b));
                    }
                }
                for &c in pool[..second].iter().filter(|_| self.is_ternary && second < index) {
                    let table = (0..8).try_fold(0, |table, row| {
                        let cases = cases_of_row(row, [x, y, values[c]]);
                        match (cases & on != 0, cases & off != 0) {
                            (true, true) => None,
                            (false, false) => Some(table | free_rows & 1 << row),
                            (is_on, _) => Some(table | u8::from(is_on) << row),
                        }
                    });
                    found.extend(table.map(|table| Gate { table, inputs: [a, b, c] }));
                }
            }
        }
        found
    }

    /// A circuit with the same result, in which one gate has been replaced.
    fn step(&mut self, gates: &[Gate]) -> Vec<Gate> {
        let (chosen, result) =
            (INPUTS.len() + self.below(gates.len()), INPUTS.len() + gates.len() - 1);
        let mut values = self.values(gates, None);
        let matters = (values[result] ^ self.values(gates, Some(chosen))[result]) & self.possible;
        let (on, off) = (values[chosen] & matters, !values[chosen] & matters);

        let (mut gates, mut pool) = (gates.to_vec(), Vec::from_iter(0..INPUTS.len()));
        for (signal, gate) in (INPUTS.len()..).zip(&gates) {
            if signal != chosen && gate.inputs.iter().all(|input| pool.contains(input)) {
                pool.push(signal);
            }
        }
        if let Some(&twin) = pool.iter().find(|&&at| on & !values[at] | off & values[at] == 0) {
            let inputs = gates.iter_mut().flat_map(|gate| &mut gate.inputs);
            inputs.filter(|input| **input == chosen).for_each(|input| *input = twin);
            return needed_for(if chosen == result { twin } else { result }, &gates);
        }
        for _ in 0..SPARE_GATES {
            let spare = self.random_gate(&pool);
            pool.push(values.len());
            values.push(spare.value(&values));
            gates.push(spare);
        }
        let stand_ins = self.stand_ins(&pool, &values, on, off);
        if !stand_ins.is_empty() {
            gates[chosen - INPUTS.len()] = stand_ins[self.below(stand_ins.len())];
        }
        needed_for(result, &gates)
    }

    fn shortest(&mut self, mut gates: Vec<Gate>, steps: usize) -> Vec<Gate> {
        let mut best = gates.clone();
        for _ in 0..steps {
            let next = self.step(&gates);
            let odds = ((cost(&gates) as f64 - cost(&next) as f64) / TEMPERATURE).exp();
            if !next.is_empty() && (self.below(1 << 20) as f64) < odds * f64::from(1 << 20) {
                gates = next;
            }
            if cost(&gates) < cost(&best) {
                best.clone_from(&gates);
            }
        }
        best
    }
}

fn spelled(gates: &[Gate], is_ternary: bool) -> String {
    let name = |signal: usize| match signal.checked_sub(INPUTS.len()) {
        Some(gate) => char::from(b'a' + gate as u8).to_string(),
        None => INPUTS[signal].into(),
    };
    let lines = (INPUTS.len()..).zip(gates).map(|(signal, &Gate { table, inputs })| {
        let [a, b, c] = inputs.map(name);
        let value = match table {
            _ if is_ternary => format!("{table:#04x}({a}, {b}, {c})"),
            AND => format!("{a} & {b}"),
            OR => format!("{a} | {b}"),
            XOR => format!("{a} ^ {b}"),
            _ => format!("{a} & !{b}"),
        };
        format!("{} = {value}", name(signal))
    });
    Vec::from_iter(lines).join(", ")
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut arguments = std::env::args().skip(1);
    let rule = arguments.next().unwrap_or_default();
    let steps = arguments.next().map_or(Ok(200_000), |steps| steps.parse())?;
    let (birth, survival) = rule.split_once('/').ok_or("give a rule, such as B36/S23")?;
    let counts = |half: &str| Vec::from_iter(half.chars().filter_map(|digit| digit.to_digit(9)));
    let mask = |half| counts(half).iter().fold(0, |mask, count| mask | 1 << count);

    let of_two = Search::new(false).shortest(plain_circuit(mask(birth), mask(survival)), 2 * steps);
    let of_three = Search::new(true).shortest(of_two.clone(), steps);
    eprintln!("{rule} takes {} and {} gates for two cells", cost(&of_two), cost(&of_three));
    println!("    {} {:?} {:?}", rule.replace('/', ""), counts(birth), counts(survival));
    println!("        [{}]\n        [{}]", spelled(&of_two, false), spelled(&of_three, true));
    Ok(())
}
