//! Formulas as a network of the gates that Wireworld has.
//!
//! A `not` needs a clock, so each is pushed on through the gates until it meets an output.

use std::collections::HashMap;

use super::{
    formulas::{Definition, Formulas, InRows, Logic},
    rows::Rows,
    tokens::Operator,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Kind {
    And,
    /// The first operand without the second.
    AndNot,
    Xor,
    Or,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Gate {
    pub(super) kind: Kind,
    pub(super) operands: [usize; 2],
}

/// A signal, or its opposite.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Literal {
    pub(super) signal: usize,
    pub(super) is_negated: bool,
}

/// Signals are numbered: first the inputs, then one that is always 0, and then the gates' results.
pub(super) struct Network {
    pub(super) inputs: usize,
    /// Each follows its operands, and is needed for some output.
    pub(super) gates: Vec<Gate>,
    pub(super) outputs: Vec<Literal>,
}

impl Network {
    pub(super) fn of(formulas: &Formulas) -> Self {
        let inputs = formulas.inputs.len();
        let network = Self { inputs, gates: Vec::new(), outputs: Vec::new() };
        let mut builder = Builder { network, known: HashMap::new() };
        let mut values = vec![builder.constant(false); formulas.names.len()];
        for (signal, &name) in formulas.inputs.iter().enumerate() {
            values[name] = Literal { signal, is_negated: false };
        }
        for definition in &formulas.definitions {
            values[definition.name] = (builder.as_part_of_adder(definition, &values))
                .unwrap_or_else(|| definition.value(&mut builder, |name| values[name]));
        }
        builder.network.outputs = formulas.outputs.iter().map(|&name| values[name]).collect();
        builder.network.pruned().with_planar_half_adders().pruned()
    }

    /// The number of the first gate's result.
    pub(super) fn first_gate(&self) -> usize {
        self.inputs + 1
    }

    /// Keeps the gates that the outputs need, in the order in which those are worked out depth first.
    fn pruned(self) -> Self {
        let first = self.first_gate();
        let mut numbers =
            Vec::from_iter((0..first).map(Some).chain(self.gates.iter().map(|_| None)));
        let mut waiting = Vec::from_iter(self.outputs.iter().rev().map(|output| output.signal));
        let mut gates = Vec::new();
        while let Some(signal) = waiting.pop() {
            if numbers[signal].is_some() {
                continue;
            }
            let Gate { kind, operands } = self.gates[signal - first];
            if let [Some(a), Some(b)] = operands.map(|operand| numbers[operand]) {
                numbers[signal] = Some(first + gates.len());
                gates.push(Gate { kind, operands: [a, b] });
            } else {
                waiting.extend([signal, operands[1], operands[0]]);
            }
        }
        let renumbered =
            |&output: &Literal| Some(Literal { signal: numbers[output.signal]?, ..output });
        Self {
            inputs: self.inputs,
            gates,
            outputs: self.outputs.iter().filter_map(renumbered).collect(),
        }
    }

    /// Where `a xor b` is there anyway, `a and b` is `b` without it, which needs no crossing.
    fn with_planar_half_adders(mut self) -> Self {
        let signals: HashMap<_, _> = self.gates.iter().copied().zip(self.first_gate()..).collect();
        for gate in self.gates.iter_mut().filter(|gate| gate.kind == Kind::And) {
            if let Some(&sum) = signals.get(&Gate { kind: Kind::Xor, ..*gate }) {
                *gate = Gate { kind: Kind::AndNot, operands: [gate.operands[1], sum] };
            }
        }
        self
    }
}

struct Builder {
    network: Network,
    /// The signal of each gate, so that none is built twice.
    known: HashMap<Gate, usize>,
}

impl Builder {
    fn gate(&mut self, kind: Kind, mut operands: [usize; 2]) -> Literal {
        if kind != Kind::AndNot {
            operands.sort_unstable();
        }
        let (gate, network) = (Gate { kind, operands }, &mut self.network);
        let signal = *self.known.entry(gate).or_insert_with(|| {
            network.gates.push(gate);
            network.first_gate() + network.gates.len() - 1
        });
        Literal { signal, is_negated: false }
    }

    fn and(&mut self, a: Literal, b: Literal) -> Literal {
        let (never, always) = (self.constant(false), self.constant(true));
        match (a.is_negated, b.is_negated) {
            _ if a == never || b == never || a == b.opposite() => never,
            _ if a == always || a == b => b,
            _ if b == always => a,
            (false, false) => self.gate(Kind::And, [a.signal, b.signal]),
            (false, true) => self.gate(Kind::AndNot, [a.signal, b.signal]),
            (true, false) => self.gate(Kind::AndNot, [b.signal, a.signal]),
            (true, true) => self.gate(Kind::Or, [a.signal, b.signal]).opposite(),
        }
    }

    fn xor(&mut self, a: Literal, b: Literal) -> Literal {
        let zero = self.constant(false).signal;
        let signal = match (a.signal, b.signal) {
            (a, b) if a == b => zero,
            (other, constant) | (constant, other) if constant == zero => other,
            (a, b) => self.gate(Kind::Xor, [a, b]).signal,
        };
        Literal { signal, is_negated: a.is_negated != b.is_negated }
    }

    /// The sum or the carry of three bits, however it is spelled, in the form in which both share gates.
    fn as_part_of_adder(&mut self, definition: &Definition, values: &[Literal]) -> Option<Literal> {
        const SUM: u8 = 0b1001_0110;
        const CARRY: u8 = 0b1110_1000;
        let mut names = Vec::from_iter(definition.names_used().map(|(name, _)| name));
        names.sort_unstable_by_key(|&name| (values[name].signal, name));
        names.dedup();
        let [a, b, c] = <[usize; 3]>::try_from(&names[..]).ok()?.map(|name| values[name]);
        let inputs = Rows::of_inputs(3, 0, |row| row);
        let place = |name| names.iter().take_while(|&&other| other != name).count();
        let rows = definition.value(&mut InRows, |name| inputs[place(name)]);
        let table = (0..8).map(|row| u8::from(rows.has(row)) << row).sum::<u8>();
        if table != SUM && table != CARRY {
            return None;
        }
        let one_of_two = self.xor(a, b);
        if table == SUM {
            return Some(self.xor(one_of_two, c));
        }
        let (first_two, with_third) = (self.and(a, b), self.and(one_of_two, c));
        Some(self.apply(Operator::Or, first_two, with_third))
    }
}

impl Literal {
    fn opposite(self) -> Self {
        Self { is_negated: !self.is_negated, ..self }
    }
}

impl Logic for Builder {
    type Value = Literal;

    fn constant(&mut self, value: bool) -> Literal {
        Literal { signal: self.network.inputs, is_negated: value }
    }

    fn not(&mut self, value: Literal) -> Literal {
        value.opposite()
    }

    fn apply(&mut self, operator: Operator, a: Literal, b: Literal) -> Literal {
        match operator {
            Operator::And => self.and(a, b),
            Operator::Xor => self.xor(a, b),
            Operator::Or => self.and(a.opposite(), b.opposite()).opposite(),
        }
    }
}
