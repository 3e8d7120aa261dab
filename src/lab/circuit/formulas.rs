//! Boolean formulas: reading them, and working out what they give.

use std::{collections::HashMap, str::FromStr};

use super::{
    mistake::{Fault, Mistake, Place},
    rows::Rows,
    tokens::{Operator, Statement, Token, statements},
};

const MOST_KIBIBYTES: usize = 256;
const MOST_GATES: usize = 4000;
const MOST_NESTING: usize = 100;
/// Each takes a probe.
const MOST_INPUTS: usize = 64;
const MOST_OUTPUTS: usize = 64;

/// A piece of an expression, in which an operator follows its operands.
#[derive(Clone, Copy, Debug)]
pub(super) enum Term {
    /// With its number among all the names.
    Name(usize, Place),
    Constant(bool),
    Not,
    Operator(Operator),
}

#[derive(Clone, Debug)]
pub(super) struct Definition {
    pub(super) name: usize,
    pub(super) terms: Vec<Term>,
}

/// What values an expression can be worked out in: rows of bits, or the wires of a network.
pub(super) trait Logic {
    type Value: Copy;

    fn constant(&mut self, value: bool) -> Self::Value;
    fn not(&mut self, value: Self::Value) -> Self::Value;
    fn apply(&mut self, operator: Operator, a: Self::Value, b: Self::Value) -> Self::Value;
}

impl Definition {
    /// `named` gives the value of each name.
    pub(super) fn value<L: Logic>(
        &self,
        logic: &mut L,
        named: impl Fn(usize) -> L::Value,
    ) -> L::Value {
        let mut stack = Vec::new();
        for &term in &self.terms {
            let last = stack.len().wrapping_sub(1);
            match term {
                Term::Name(name, _) => stack.push(named(name)),
                Term::Constant(value) => stack.push(logic.constant(value)),
                Term::Not => stack[last] = logic.not(stack[last]),
                Term::Operator(operator) => {
                    stack[last - 1] = logic.apply(operator, stack[last - 1], stack[last]);
                    stack.truncate(last);
                }
            }
        }
        stack[0]
    }

    pub(super) fn names_used(&self) -> impl Iterator<Item = (usize, Place)> {
        self.terms.iter().filter_map(|term| match *term {
            Term::Name(name, place) => Some((name, place)),
            _ => None,
        })
    }
}

/// Plain Boolean logic, in many rows at once.
pub(super) struct InRows;

impl Logic for InRows {
    type Value = Rows;

    fn constant(&mut self, value: bool) -> Rows {
        if value { !Rows::NONE } else { Rows::NONE }
    }

    fn not(&mut self, value: Rows) -> Rows {
        !value
    }

    fn apply(&mut self, operator: Operator, a: Rows, b: Rows) -> Rows {
        match operator {
            Operator::And => a & b,
            Operator::Xor => a ^ b,
            Operator::Or => a | b,
        }
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Formulas {
    /// In the order in which they first appear. Everything else has their numbers.
    pub(super) names: Vec<String>,
    pub(super) inputs: Vec<usize>,
    pub(super) outputs: Vec<usize>,
    /// Each comes after those that it uses.
    pub(super) definitions: Vec<Definition>,
    /// Each formula as it was typed.
    lines: Vec<String>,
}

impl Formulas {
    pub(crate) fn inputs(&self) -> impl Iterator<Item = &str> {
        self.inputs.iter().map(|&name| self.names[name].as_str())
    }

    pub(crate) fn outputs(&self) -> impl Iterator<Item = &str> {
        self.outputs.iter().map(|&name| self.names[name].as_str())
    }

    pub(crate) fn lines(&self) -> impl Iterator<Item = &str> {
        self.lines.iter().map(String::as_str)
    }

    /// The outputs, from the inputs.
    pub(super) fn evaluate(&self, inputs: &[Rows]) -> Vec<Rows> {
        let mut values = vec![Rows::NONE; self.names.len()];
        self.inputs.iter().zip(inputs).for_each(|(&name, &rows)| values[name] = rows);
        for definition in &self.definitions {
            values[definition.name] = definition.value(&mut InRows, |name| values[name]);
        }
        self.outputs.iter().map(|&name| values[name]).collect()
    }
}

impl FromStr for Formulas {
    type Err = Mistake;

    fn from_str(text: &str) -> Result<Self, Mistake> {
        const START: Place = Place { line: 1, column: 1 };
        if text.len() > MOST_KIBIBYTES << 10 {
            return Err(Fault::TooLong(MOST_KIBIBYTES).at(START));
        }
        let mut reader = Reader::default();
        statements(text).try_for_each(|statement| reader.read(&statement))?;
        let Reader { mut formulas, first_places, defined, .. } = reader;
        formulas.inputs = (0..defined.len()).filter(|&name| defined[name].is_none()).collect();
        if let Some(&extra) = formulas.inputs.get(MOST_INPUTS) {
            return Err(Fault::TooManyInputs(MOST_INPUTS).at(first_places[extra]));
        }
        formulas.definitions = in_order(defined, &formulas.names)?;
        if formulas.outputs.is_empty() {
            return Err(Fault::NoOutput.at(first_places.first().copied().unwrap_or(START)));
        }
        Ok(formulas)
    }
}

#[derive(Default)]
struct Reader<'a> {
    formulas: Formulas,
    numbers: HashMap<&'a str, usize>,
    /// These have an entry for each name.
    first_places: Vec<Place>,
    defined: Vec<Option<Definition>>,
    gates: usize,
    /// The statement that is being read, and how many of its tokens have been.
    tokens: Vec<(Token<'a>, Place)>,
    taken: usize,
    terms: Vec<Term>,
}

impl<'a> Reader<'a> {
    fn read(&mut self, statement: &Statement<'a>) -> Result<(), Mistake> {
        (self.tokens, self.taken) = (statement.tokens()?, 0);
        let (first, place) = self.take();
        let Token::Name(text) = first else { return Err(Fault::NameExpected.at(place)) };
        let name = self.number(text, place);
        self.expect(Token::Equals, Fault::EqualsExpected)?;
        if self.defined[name].is_some() {
            return Err(Fault::DefinedTwice(text.into()).at(place));
        } else if !text.starts_with('_') {
            self.formulas.outputs.push(name);
        }
        if self.formulas.outputs.len() > MOST_OUTPUTS {
            return Err(Fault::TooManyOutputs(MOST_OUTPUTS).at(place));
        }
        self.expression(0, 0)?;
        self.expect(Token::End, Fault::OperatorExpected)?;
        self.defined[name] = Some(Definition { name, terms: std::mem::take(&mut self.terms) });
        self.formulas.lines.push(statement.text.trim_start_matches('\u{feff}').trim().into());
        Ok(())
    }

    /// The end is never passed.
    fn take(&mut self) -> (Token<'a>, Place) {
        let token = self.tokens[self.taken];
        self.taken += usize::from(token.0 != Token::End);
        token
    }

    fn expect(&mut self, wanted: Token<'_>, fault: Fault) -> Result<(), Mistake> {
        let (token, place) = self.take();
        if token == wanted { Ok(()) } else { Err(fault.at(place)) }
    }

    fn number(&mut self, name: &'a str, place: Place) -> usize {
        *self.numbers.entry(name).or_insert_with(|| {
            self.formulas.names.push(name.into());
            self.first_places.push(place);
            self.defined.push(None);
            self.defined.len() - 1
        })
    }

    /// Reads operands that are joined by the operator of this `level`, or by tighter ones.
    fn expression(&mut self, level: usize, depth: usize) -> Result<(), Mistake> {
        const LOOSEST_FIRST: [Operator; 3] = [Operator::Or, Operator::Xor, Operator::And];
        let Some(&operator) = LOOSEST_FIRST.get(level) else { return self.operand(depth) };
        self.expression(level + 1, depth)?;
        while self.tokens[self.taken].0 == Token::Operator(operator) {
            let (_, place) = self.take();
            self.gates += 1;
            if self.gates > MOST_GATES {
                return Err(Fault::TooManyGates(MOST_GATES).at(place));
            }
            self.expression(level + 1, depth)?;
            self.terms.push(Term::Operator(operator));
        }
        Ok(())
    }

    fn operand(&mut self, depth: usize) -> Result<(), Mistake> {
        let (token, place) = self.take();
        match token {
            Token::Not | Token::Open if depth == MOST_NESTING => {
                return Err(Fault::TooDeep(MOST_NESTING).at(place));
            }
            Token::Name(name) => {
                let number = self.number(name, place);
                self.terms.push(Term::Name(number, place));
            }
            Token::Constant(value) => self.terms.push(Term::Constant(value)),
            Token::Not => {
                self.operand(depth + 1)?;
                self.terms.push(Term::Not);
            }
            Token::Open => {
                self.expression(0, depth + 1)?;
                if self.tokens[self.taken].0 == Token::End {
                    return Err(Fault::Unclosed.at(place));
                }
                self.expect(Token::Close, Fault::OperatorExpected)?;
            }
            _ => return Err(Fault::ValueExpected.at(place)),
        }
        Ok(())
    }
}

/// Puts each definition after those that it uses. It keeps its own stack, as a chain can be long.
fn in_order(
    mut defined: Vec<Option<Definition>>,
    names: &[String],
) -> Result<Vec<Definition>, Mistake> {
    let (mut ordered, mut is_open) = (Vec::new(), vec![false; defined.len()]);
    for root in 0..defined.len() {
        let mut path = Vec::from_iter(defined[root].take().map(|definition| (definition, 0)));
        while let Some((definition, next_term)) = path.last_mut() {
            is_open[definition.name] = true;
            *next_term += 1;
            match definition.terms.get(*next_term - 1) {
                Some(&Term::Name(used, place)) if is_open[used] => {
                    return Err(Fault::DefinedByItself(names[used].clone()).at(place));
                }
                Some(&Term::Name(used, _)) => path.extend(defined[used].take().map(|it| (it, 0))),
                Some(_) => {}
                None => {
                    is_open[definition.name] = false;
                    ordered.extend(path.pop().map(|(definition, _)| definition));
                }
            }
        }
    }
    Ok(ordered)
}
