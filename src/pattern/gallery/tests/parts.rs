//! The bare Wireworld parts, held to the timing that their descriptions state.

use super::*;
use crate::{
    grid::{Grid, Point, Region, Size},
    pattern::Probe,
    rule::{
        Rule,
        wireworld::{HEAD, WIRE},
    },
};

/// The generations between the electrons of a circuit that uses every part.
const BEAT: usize = 8;
/// Each pair of inputs follows each pair once. The first input is the lower bit.
const EVERY_CHANGE: [u8; 17] = [0, 0, 1, 0, 2, 0, 3, 1, 1, 2, 1, 3, 2, 2, 3, 3, 0];

/// The number that follows `label` in a part's description.
fn stated(part: &Pattern, label: &str) -> usize {
    let (_, rest) = part.comments()[0].split_once(label).unwrap();
    rest.trim_start().split([' ', ',', '.']).next().unwrap().parse().unwrap()
}

/// The inputs, which stand in the first column, and the outputs, which stand in the last.
fn ports(part: &Pattern) -> (Vec<Probe>, Vec<Probe>) {
    let area = part.cells.area();
    let (outputs, inputs): (Vec<_>, Vec<_>) =
        part.notes.probes.iter().cloned().partition(|probe| probe.name.starts_with("OUT"));
    assert!(inputs.iter().all(|input| input.cell.x == area.x));
    assert!(outputs.iter().all(|output| output.cell.x == area.right() - 1));
    (inputs, outputs)
}

/// For each of so many generations, which of the `watched` cells are heads, as bits. Before each,
/// the cells that `feed` names become heads.
fn trace(
    circuit: Pattern,
    watched: &[Probe],
    generations: usize,
    feed: impl Fn(usize) -> Vec<Point>,
) -> Vec<u8> {
    let (mut simulation, mut head) = (play(circuit), Grid::empty(Size::clamped(1, 1), 2));
    head.set(0, 0, HEAD);
    let look = |generation| {
        for cell in feed(generation) {
            pollster::block_on(simulation.universe().write(cell, &head)).unwrap();
        }
        let state = |probe: &Probe| simulation.read(Region::of_cell(probe.cell)).unwrap().get(0, 0);
        let bits = watched.iter().rfold(0, |bits, it| bits * 2 + u8::from(state(it) == HEAD));
        simulation.step(1).unwrap();
        bits
    };
    (0..generations).map(look).collect()
}

/// What a part's outputs give on each beat, `delay` after its inputs. It is none if an electron
/// comes out between the beats, or runs back to an input.
fn answers(part: &Pattern, beats: &[u8], period: usize, delay: usize) -> Option<Vec<u8>> {
    let (inputs, outputs) = ports(part);
    let length = beats.len() * period;
    let given =
        |at: usize| if at < length && at.is_multiple_of(period) { beats[at / period] } else { 0 };
    let feed = |at| {
        let fed = inputs.iter().enumerate().filter(|(bit, _)| given(at) >> bit & 1 == 1);
        fed.map(|(_, input)| input.cell).collect()
    };
    let seen = trace(part.clone(), &[inputs.clone(), outputs].concat(), length + delay, feed);
    let mut answers = Vec::new();
    for (at, bits) in seen.into_iter().enumerate() {
        let (at_inputs, at_outputs) = (bits % (1 << inputs.len()), bits >> inputs.len());
        let is_due = at.checked_sub(delay).is_some_and(|sent| sent.is_multiple_of(period));
        if at_inputs != given(at) || !is_due && at_outputs != 0 {
            return None;
        }
        answers.extend(is_due.then_some(at_outputs));
    }
    Some(answers)
}

/// The stated delay, which must be that of a straight wire across the part.
fn delay_of(part: &Pattern) -> usize {
    let delay = stated(part, "Delay");
    assert_eq!(part.notes.timing.map(|timing| timing.delay), Some(delay as u64));
    assert_eq!(delay as i128, part.cells.area().width - 1);
    delay
}

#[test]
fn each_gate_works_from_its_least_period_up_and_no_faster() {
    type Logic = fn(u8) -> u8;
    let gates: [(&str, Logic); 7] = [
        ("part-diode", |bit| bit),
        ("part-or", |bits| u8::from(bits != 0)),
        ("part-xor", |bits| u8::from(bits == 1 || bits == 2)),
        ("part-and", |bits| u8::from(bits == 3)),
        ("part-and-not", |bits| u8::from(bits == 1)),
        ("part-fork", |bit| bit * 3),
        ("part-crossing", |bits| bits / 2 + bits % 2 * 2),
    ];
    for (name, logic) in gates {
        let part = pattern(name);
        let beats = EVERY_CHANGE.map(|bits| bits % (1 << ports(&part).0.len()));
        let least = stated(&part, "least period");
        for period in least - 1..=BEAT + 1 {
            let answers = answers(&part, &beats, period, delay_of(&part));
            assert_eq!(
                answers == Some(beats.map(logic).into()),
                period >= least,
                "{name} at {period}"
            );
        }
    }
}

#[test]
fn the_diode_lets_nothing_back() {
    let diode = pattern("part-diode");
    let (inputs, outputs) = ports(&diode);
    let feed = |at| if at % BEAT == 0 { vec![outputs[0].cell] } else { Vec::new() };
    assert_eq!(trace(diode, &inputs, 4 * BEAT, feed), [0; 4 * BEAT]);
}

#[test]
fn not_and_the_memory_keep_the_beat() {
    let (not, beats) = (pattern("part-not"), EVERY_CHANGE.map(|bits| bits % 2));
    let opposite = beats.map(|bit| 1 - bit).into();
    assert_eq!(answers(&not, &beats, stated(&not, "period"), delay_of(&not)), Some(opposite));

    // The memory meets each pair of inputs both empty and full.
    let (memory, beats) = (pattern("part-memory"), [0, 2, 3, 0, 1, 0, 1, 2, 0, 1, 3, 0]);
    let held = vec![0, 0, 1, 0, 1, 1, 1, 1, 0, 1, 1, 0];
    assert_eq!(answers(&memory, &beats, stated(&memory, "period"), delay_of(&memory)), Some(held));
}

#[test]
fn the_clocks_tick_together_at_first_and_then_at_their_periods() {
    for (name, beats) in [("part-clock-8", 1), ("part-clock-16", 2), ("part-clock-24", 3)] {
        let clock = pattern(name);
        let (first, period) = (stated(&clock, "generation"), stated(&clock, "period"));
        let seen = trace(clock.clone(), &ports(&clock).1, 100, |_| Vec::new());
        let ticks = (0..100).filter(|&at| seen[at] == 1);
        assert!(ticks.eq((first..100).step_by(period)) && period == beats * BEAT, "{name}");
    }
}

/// Parts and wires, each joined on to the right of an output.
struct Board(Grid);

impl Board {
    /// Stamps a part with its first probe on `cell`, and returns the cells after its outputs.
    fn stamp(&mut self, name: &str, cell: Point) -> Vec<Point> {
        let part = pattern(name);
        let (area, own) = (part.cells.area(), part.notes.probes[0].cell);
        let (dx, dy) = (cell.x - own.x, cell.y - own.y);
        for (x, y) in
            (area.x..area.right()).flat_map(|x| (area.y..area.bottom()).map(move |y| (x, y)))
        {
            match part.wide_cell(x, y) {
                0 => {}
                state => self.0.set((x + dx) as u32, (y + dy) as u32, state),
            }
        }
        ports(&part).1.iter().map(|output| output.moved(dx + 1, dy).cell).collect()
    }

    /// Draws a straight wire up to the column `end`, and returns the cell after it.
    fn wire(&mut self, start: Point, end: i128) -> Point {
        self.0.fill(start.x as u32..end as u32, start.y as u32, WIRE);
        Point::new(end, start.y)
    }
}

#[test]
fn parts_that_are_stamped_side_by_side_make_a_half_adder() {
    let mut board = Board(Grid::empty(Size::clamped(50, 24), 2));
    let a = board.stamp("part-clock-16", Point::new(14, 4))[0];
    let b = board.stamp("part-clock-24", Point::new(14, 16))[0];
    let (from_a, from_b) = (board.stamp("part-fork", a), board.stamp("part-fork", b));
    let crossed = board.stamp("part-crossing", from_a[1]);
    let top = board.wire(from_a[0], crossed[0].x);
    board.wire(from_b[1], crossed[0].x);
    let (sum, carry) = (board.stamp("part-xor", top)[0], board.stamp("part-and", crossed[1])[0]);
    let (sum, carry) = (board.wire(sum, carry.x + 1), board.wire(carry, carry.x + 1));

    let probe = |cell| Probe::new("", cell);
    let watched = [probe(a), probe(b), probe(sum).moved(-1, 0), probe(carry).moved(-1, 0)];
    let seen =
        trace(Pattern::new(&board.0, (0, 0), Rule::WIREWORLD), &watched, 150, |_| Vec::new());
    let delay = (watched[2].cell.x - a.x) as usize;
    let mut cases = BTreeSet::new();
    for (at, (given, got)) in seen.iter().zip(&seen[delay..]).enumerate() {
        assert_eq!(u32::from(got >> 2), (given % 4).count_ones(), "at generation {at}");
        cases.insert(given % 4);
    }
    assert_eq!((cases.len(), delay), (4, 25));
}
