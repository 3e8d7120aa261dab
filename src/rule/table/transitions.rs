//! Reads a `@TABLE` section: three settings, variables, and a transition a line.

use std::collections::HashMap;

use super::{
    Line, Section, quoted,
    symmetry::{NEIGHBOURHOODS, Neighbourhood, Symmetry},
};

/// Variables may be made of others, and so could double in length with each line.
const MOST_LISTED_STATES: usize = 1 << 16;

pub(super) struct Transitions<'a> {
    pub(super) states: u16,
    pub(super) neighbourhood: &'static Neighbourhood,
    pub(super) symmetry: Symmetry,
    pub(super) variables: Vec<Variable<'a>>,
    /// The first that matches a cell decides its fate.
    pub(super) list: Vec<Transition<'a>>,
}

pub(super) struct Variable<'a> {
    pub(super) name: &'a str,
    /// Each once, in the order given.
    pub(super) states: Vec<u8>,
}

pub(super) struct Transition<'a> {
    pub(super) line: Line<'a>,
    /// The cell, its neighbours, and what it becomes.
    pub(super) terms: Vec<Term>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Term {
    State(u8),
    /// An index into [`Transitions::variables`].
    Variable(usize),
}

pub(super) fn read<'a>(section: &Section<'a>) -> Result<Transitions<'a>, String> {
    const KEYS: [&str; 3] = ["n_states", "neighborhood", "symmetries"];
    // As in Golly, a setting that is given twice has its last value throughout.
    let [states, neighbourhood, symmetry] = KEYS.map(|key| {
        let values = section.statements().filter_map(|line| Some((line, line.value_of(key)?)));
        values.last().ok_or_else(|| section.heading.error(format!("the table has no {key}: line")))
    });
    let (line, states) = states?;
    let states = line.number_of_states(states)?;
    let neighbourhoods = NEIGHBOURHOODS.iter().map(|known| (known.name, known));
    let neighbourhood = one_of(neighbourhood?, "the neighborhood", neighbourhoods)?;
    let symmetry = one_of(symmetry?, "symmetries", neighbourhood.symmetries.iter().copied())?;

    let (variables, list) = (Vec::new(), Vec::new());
    let table = Transitions { states, neighbourhood, symmetry, variables, list };
    let mut reader = Reader { table, names: HashMap::new() };
    for line in section.statements() {
        match line.text.split_once(char::is_whitespace) {
            _ if KEYS.iter().any(|key| line.value_of(key).is_some()) => {}
            Some((word, rest)) if word.eq_ignore_ascii_case("var") => {
                reader.variable(line, rest)?
            }
            _ => reader.transition(line)?,
        }
    }
    Ok(reader.table)
}

/// The choice that a setting names.
fn one_of<T>(
    (line, value): (Line, &str),
    what: &str,
    choices: impl Iterator<Item = (&'static str, T)>,
) -> Result<T, String> {
    let mut names = Vec::new();
    for (name, choice) in choices {
        if name.eq_ignore_ascii_case(value) {
            return Ok(choice);
        }
        names.push(name);
    }
    Err(line.error(format!("{what} must be one of {}, not {}", names.join(", "), quoted(value))))
}

struct Reader<'a> {
    table: Transitions<'a>,
    /// The latest variable of each name.
    names: HashMap<&'a str, usize>,
}

impl<'a> Reader<'a> {
    /// Reads what follows `var`, such as `a = {0, 1, b}`.
    fn variable(&mut self, line: Line, text: &'a str) -> Result<(), String> {
        // Golly overlooks a set that is closed with the wrong bracket.
        let mut words = words(text.trim_end_matches([']', ')']), "={},");
        let name = words.next().unwrap_or_default();
        let mut states = Vec::new();
        for word in words {
            match self.term(line, word)? {
                Term::State(state) => states.push(state),
                Term::Variable(index) => states.extend(&self.table.variables[index].states),
            }
            if states.len() > MOST_LISTED_STATES {
                return Err(line.error("this variable lists too many states"));
            }
        }
        if states.is_empty() {
            return Err(line.error("a variable is written as in var a={0,1,2}"));
        }
        let mut seen = [false; 256];
        states.retain(|&state| !std::mem::replace(&mut seen[usize::from(state)], true));
        self.names.insert(name, self.table.variables.len());
        self.table.variables.push(Variable { name, states });
        Ok(())
    }

    fn transition(&mut self, line: Line<'a>) -> Result<(), String> {
        let wanted = self.table.neighbourhood.neighbours.len() + 2;
        let mut words: Vec<&str> = words(line.text, ",").take(wanted + 1).collect();
        // With states of one digit, the commas may be left out.
        if let Some(&digits) = words.first()
            && self.table.states <= 10
            && !line.text.contains(',')
            && digits.len() > 1
            && digits.bytes().all(|byte| byte.is_ascii_digit())
        {
            words = (0..digits.len().min(wanted + 1)).map(|at| &digits[at..=at]).collect();
        }
        // A remark may follow without its `#`, but one more state means that something is amiss.
        if words.get(wanted).is_some_and(|extra| self.term(line, extra).is_err()) {
            words.pop();
        }
        let terms = words.iter().map(|word| self.term(line, word));
        let mut terms = terms.collect::<Result<Vec<_>, _>>()?;
        if terms.len() != wanted {
            return Err(line.error(format!(
                "a transition needs {wanted} entries: the cell, its {} neighbours and its next state",
                wanted - 2
            )));
        }
        let outcome = terms[wanted - 1];
        if let Term::Variable(index) = outcome
            && !terms[..wanted - 1].contains(&outcome)
        {
            let Variable { name, states } = &self.table.variables[index];
            let &[only] = states.as_slice() else {
                let problem =
                    "could be several states, as it is not also among the cells before it";
                return Err(line.error(format!("the next state {} {problem}", quoted(name))));
            };
            terms[wanted - 1] = Term::State(only);
        }
        self.table.list.push(Transition { line, terms });
        Ok(())
    }

    fn term(&self, line: Line, word: &str) -> Result<Term, String> {
        let states = self.table.states;
        match (self.names.get(word), word.parse::<u32>()) {
            (Some(&index), _) => Ok(Term::Variable(index)),
            (_, Ok(state)) if state < states.into() => Ok(Term::State(state as u8)),
            (_, Ok(state)) => {
                Err(line.error(format!("there is no state {state}, as n_states is {states}")))
            }
            (_, Err(_)) => Err(line.error(format!(
                "{} is neither a state nor a variable from an earlier line",
                quoted(word)
            ))),
        }
    }
}

fn words<'a>(text: &'a str, separators: &'static str) -> impl Iterator<Item = &'a str> {
    text.split(move |c: char| c.is_whitespace() || separators.contains(c))
        .filter(|word| !word.is_empty())
}
