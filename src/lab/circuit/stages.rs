//! Takes a network from left to right, in stages of forks, crossings and gates.
//!
//! Every wire and part moves a signal one column a generation, so all signals of a row of inputs stay
//! in one column, and each gate's operands arrive together. What is left to arrange is only which
//! wires lie side by side: two operands cross the wires between them until they meet.

use std::collections::BTreeSet;

use super::{
    PERIOD,
    gates::{Kind, Network},
};

/// The rows between two wires, which is also that between a part's two inputs.
pub(super) const PITCH: i32 = 6;
/// A NOT gate's clock stands above its wire, and needs one row more.
const PITCH_WITH_CLOCKS: i32 = 7;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Part {
    /// With whether its first operand is the lower one.
    Gate(Kind, bool),
    Crossing,
    Not,
}

impl Part {
    /// The columns from its inputs to its outputs.
    pub(super) fn delay(self) -> u32 {
        match self {
            Self::Gate(Kind::Or, _) => 3,
            Self::Gate(Kind::Xor, _) => 5,
            Self::Gate(Kind::AndNot, _) => 6,
            Self::Not => 7,
            Self::Crossing => 9,
            Self::Gate(Kind::And, _) => 10,
        }
    }
}

/// What a circuit is laid out by. Any values will do, but some give a smaller one.
#[derive(Clone)]
pub(super) struct Choices {
    /// The inputs and the signal that is always 0, from the top.
    pub(super) first_wires: Vec<usize>,
    /// For each gate. Those with lower numbers go first.
    pub(super) priorities: Vec<usize>,
    /// For each gate, whether its upper operand travels to the other, and whether its lower one does.
    pub(super) travellers: Vec<[bool; 2]>,
    /// The most gates whose operands are on their way at once.
    pub(super) at_once: usize,
}

/// What is told where the cells go. Columns count from the inputs, and rows from the first of those.
pub(super) trait Surface {
    /// A wire from `column` to `end`, which slopes from row `from` until it has reached row `to`.
    fn wire(&mut self, column: u32, end: u32, from: i32, to: i32);
    /// `row` is that of its upper input.
    fn part(&mut self, part: Part, column: u32, row: i32);
}

/// How far a circuit reaches.
#[derive(Default)]
pub(super) struct Outline {
    pub(super) last_column: u32,
    /// Of its wires. Parts reach up to [`PITCH`] rows further.
    pub(super) rows: (i32, i32),
    /// The sum of the lengths of its wires.
    pub(super) length: u64,
    /// The sum over its stages of their wires, which is what laying it out costs.
    pub(super) work: usize,
    pub(super) output_rows: Vec<i32>,
}

#[derive(Clone, Copy)]
struct Wire {
    signal: usize,
    row: i32,
    /// The gate that it is on its way to. A wire with none waits for its signal's other uses.
    gate: Option<usize>,
}

pub(super) struct Stages<'a, S> {
    network: &'a Network,
    choices: &'a Choices,
    surface: &'a mut S,
    outline: Outline,
    /// From the top.
    wires: Vec<Wire>,
    /// For each signal: the gates that take it, and how many gates and outputs have yet to be given it.
    takers: Vec<Vec<usize>>,
    uses_left: Vec<usize>,
    /// For each gate, how many of its operands are still to be worked out.
    missing: Vec<u8>,
    /// The gates that have their operands, and those whose operands are on their way, by priority.
    ready: BTreeSet<(usize, usize)>,
    under_way: BTreeSet<(usize, usize)>,
}

impl<'a, S: Surface> Stages<'a, S> {
    /// Lays the whole circuit on `surface`, unless it passes `last_column`.
    pub(super) fn lay_out(
        network: &'a Network,
        choices: &'a Choices,
        surface: &'a mut S,
        last_column: u32,
    ) -> Option<Outline> {
        let mut stages = Self::new(network, choices, surface);
        stages.go_on(1);
        stages.wires.retain(|wire| stages.uses_left[wire.signal] > 0);
        while !(stages.ready.is_empty() && stages.under_way.is_empty()) {
            stages.send_operands();
            stages.line_up(PITCH);
            stages.cross_and_join();
            if stages.outline.last_column > last_column {
                return None;
            }
        }
        stages.lead_to_outputs();
        Some(stages.outline).filter(|outline| outline.last_column <= last_column)
    }

    fn new(network: &'a Network, choices: &'a Choices, surface: &'a mut S) -> Self {
        let mut takers = vec![Vec::new(); network.first_gate() + network.gates.len()];
        for (index, gate) in network.gates.iter().enumerate() {
            gate.operands.iter().for_each(|&operand| takers[operand].push(index));
        }
        let mut uses_left = Vec::from_iter(takers.iter().map(Vec::len));
        network.outputs.iter().for_each(|output| uses_left[output.signal] += 1);
        let wire = |(place, &signal)| Wire { signal, row: PITCH * place, gate: None };
        let wires = Vec::from_iter((0..).zip(&choices.first_wires).map(wire));
        let mut stages = Self {
            outline: Outline { rows: (0, PITCH * (wires.len() as i32 - 1)), ..Outline::default() },
            missing: vec![2; network.gates.len()],
            ready: BTreeSet::new(),
            under_way: BTreeSet::new(),
            network,
            choices,
            surface,
            wires,
            takers,
            uses_left,
        };
        (0..network.first_gate()).for_each(|signal| stages.announce(signal));
        stages
    }

    /// Tells the gates that take a signal that it is there.
    fn announce(&mut self, signal: usize) {
        for &gate in &self.takers[signal] {
            self.missing[gate] -= 1;
            if self.missing[gate] == 0 {
                self.ready.insert((self.choices.priorities[gate], gate));
            }
        }
    }

    /// Draws every wire straight on.
    fn go_on(&mut self, columns: u32) {
        let column = self.outline.last_column;
        for wire in &self.wires {
            self.surface.wire(column, column + columns, wire.row, wire.row);
        }
        self.advance(columns);
    }

    fn advance(&mut self, columns: u32) {
        self.outline.last_column += columns;
        self.outline.length += u64::from(columns) * self.wires.len() as u64;
        self.outline.work += self.wires.len();
    }

    /// Gives gates that are ready a wire of their own for each operand.
    fn send_operands(&mut self) {
        let (mut forked, mut begun) = (Vec::new(), Vec::new());
        for &(priority, gate) in &self.ready {
            if self.under_way.len() >= self.choices.at_once {
                break;
            }
            let [a, b] = self.network.gates[gate].operands;
            // A fork has only two prongs, as the middle one of three would be smothered.
            if [a, b].iter().any(|signal| forked.contains(signal) && self.uses_left[*signal] > 1) {
                continue;
            }
            for (own, other) in [(a, b), (b, a)] {
                let is_waiting = |wire: &Wire| wire.signal == own && wire.gate.is_none();
                let is_other =
                    |wire: &Wire| wire.signal == other && wire.gate.is_none_or(|to| to == gate);
                let at = self.wires.iter().take_while(|wire| !is_waiting(wire)).count();
                let wire = Wire { gate: Some(gate), ..self.wires[at] };
                self.uses_left[own] -= 1;
                if self.uses_left[own] == 0 {
                    self.wires[at] = wire;
                } else {
                    let other_is_below = self.wires[at..].iter().any(is_other);
                    self.wires.insert(at + usize::from(other_is_below), wire);
                    forked.push(own);
                }
            }
            self.under_way.insert((priority, gate));
            begun.push((priority, gate));
        }
        begun.iter().for_each(|gate| _ = self.ready.remove(gate));
    }

    /// Slopes the wires until they are `pitch` apart. Two that begin in one row so make a fork.
    fn line_up(&mut self, pitch: i32) {
        let tops = || (0..).zip(&self.wires).map(|(place, wire)| wire.row - pitch * place);
        let (least, most) = (tops().min().unwrap_or(0), tops().max().unwrap_or(0));
        let top = least.midpoint(most);
        let (column, columns) = (self.outline.last_column, (most - top).max(top - least) as u32);
        for (place, wire) in (0..).zip(&mut self.wires) {
            let from = std::mem::replace(&mut wire.row, top + pitch * place);
            self.surface.wire(column, column + columns, from, wire.row);
        }
        let (first, last) = self.outline.rows;
        self.outline.rows = (first.min(top), last.max(top + pitch * (self.wires.len() as i32 - 1)));
        self.advance(columns);
    }

    /// For each wire, the part whose upper input it is to be. The first gate always gets on.
    fn choose_parts(&self) -> Vec<Option<Part>> {
        let mut places = Vec::from_iter(self.wires.iter().enumerate().filter_map(|(at, wire)| {
            wire.gate.map(|gate| (self.choices.priorities[gate], gate, at))
        }));
        places.sort_unstable();
        let pairs = places.as_chunks().0;
        // Which way each wire travels: down is 1.
        let mut ways = vec![0; self.wires.len()];
        for &[(_, gate, upper), (.., lower)] in pairs {
            let [down, up] = self.choices.travellers[gate];
            (ways[upper], ways[lower]) = (i8::from(down), -i8::from(up));
        }
        let (mut parts, mut is_taken) = (vec![None; ways.len()], vec![false; ways.len()]);
        for (rank, &[(_, gate, upper), (.., lower)]) in pairs.iter().enumerate() {
            let mut claim = |at: usize, part| {
                if !is_taken[at] && !is_taken[at + 1] {
                    (parts[at], is_taken[at], is_taken[at + 1]) = (Some(part), true, true);
                }
            };
            let gate = self.network.gates[gate];
            if lower == upper + 1 {
                claim(upper, Part::Gate(gate.kind, self.wires[lower].signal == gate.operands[0]));
                continue;
            }
            // To overtake a wire that goes the same way would only set that one back.
            for (own, next) in [(upper, upper + 1), (lower, lower - 1)] {
                if ways[own] != 0 && (rank == 0 || ways[next] != ways[own]) {
                    claim(own.min(next), Part::Crossing);
                }
            }
            if rank == 0 {
                (is_taken[upper], is_taken[lower]) = (true, true);
            }
        }
        parts
    }

    fn cross_and_join(&mut self) {
        let parts = self.choose_parts();
        let columns = parts.iter().flatten().map(|part| part.delay()).max().unwrap_or(0);
        let column = self.outline.last_column;
        self.advance(columns);
        let old = std::mem::take(&mut self.wires);
        let mut at = 0;
        while let Some(&upper) = old.get(at) {
            let (part, first_new) = (parts[at], self.wires.len());
            match (part, upper.gate) {
                (Some(Part::Gate(..)), Some(gate)) => {
                    let signal = self.network.first_gate() + gate;
                    self.wires.push(Wire { signal, row: upper.row + PITCH / 2, gate: None });
                    self.under_way.remove(&(self.choices.priorities[gate], gate));
                    self.announce(signal);
                }
                (Some(_), _) => {
                    let lower = old[at + 1];
                    self.wires.extend([
                        Wire { row: upper.row, ..lower },
                        Wire { row: lower.row, ..upper },
                    ]);
                }
                (None, _) => self.wires.push(upper),
            }
            part.into_iter().for_each(|part| self.surface.part(part, column, upper.row));
            for wire in &self.wires[first_new..] {
                let after_part = column + part.map_or(0, Part::delay);
                self.surface.wire(after_part, column + columns, wire.row, wire.row);
            }
            at += if part.is_some() { 2 } else { 1 };
        }
    }

    /// Gives each output a wire of its own, with a NOT gate if it needs one.
    fn lead_to_outputs(&mut self) {
        let outputs = &self.network.outputs;
        while self.wires.len() < outputs.len() {
            for at in (0..self.wires.len()).rev() {
                let wire = self.wires[at];
                let copies = self.wires.iter().filter(|other| other.signal == wire.signal).count();
                if copies < self.uses_left[wire.signal] {
                    self.wires.insert(at, wire);
                }
            }
            self.line_up(PITCH);
        }
        let has_clocks = outputs.iter().any(|output| output.is_negated);
        if has_clocks {
            self.line_up(PITCH_WITH_CLOCKS);
            // The clocks expect signals on the beat.
            let column = self.outline.last_column;
            self.go_on(column.next_multiple_of(PERIOD as u32) - column);
        }
        let (column, mut free) = (self.outline.last_column, self.wires.clone());
        let end = column + 1 + if has_clocks { Part::Not.delay() } else { 0 };
        for output in outputs {
            let at = free.iter().take_while(|wire| wire.signal != output.signal).count();
            let (row, mut start) = (free.remove(at).row, column);
            if output.is_negated {
                self.surface.part(Part::Not, column, row);
                start += Part::Not.delay();
            }
            self.surface.wire(start, end, row, row);
            self.outline.output_rows.push(row);
        }
        self.advance(end - column);
    }
}
