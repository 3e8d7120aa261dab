//! What can be wrong with formulas, and where.

use std::fmt;

use crate::{error::Error, pattern::Probe};

/// Both count from 1, and a column is a character.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Place {
    pub(crate) line: usize,
    pub(crate) column: usize,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Fault {
    #[error("{0:?} is no sign of a formula, which has not, and, xor, or, and ! ~ & ^ |")]
    UnknownSign(char),
    #[error("the only numbers are 0 and 1")]
    Number,
    #[error("a name has at most {} characters", Probe::LONGEST_NAME)]
    LongName,
    #[error("a formula begins with the name that it defines, as in `sum = a xor b`")]
    NameExpected,
    #[error("= must follow the name, as in `sum = a xor b`")]
    EqualsExpected,
    #[error("a name, 0, 1, `not` or ( must come here")]
    ValueExpected,
    #[error("`and`, `xor`, `or` or the formula's end must come here")]
    OperatorExpected,
    #[error("this bracket is never closed")]
    Unclosed,
    #[error("{0} is defined twice")]
    DefinedTwice(String),
    #[error("{0} is defined by itself")]
    DefinedByItself(String),
    #[error("there is no output: define a name that does not begin with _, as in `y = a and b`")]
    NoOutput,
    #[error("the limit is {0} levels of nesting")]
    TooDeep(usize),
    #[error("the limit is {0} gates")]
    TooManyGates(usize),
    #[error("the limit is {0} inputs")]
    TooManyInputs(usize),
    #[error("the limit is {0} outputs")]
    TooManyOutputs(usize),
    #[error("the limit is {0} KiB of formulas")]
    TooLong(usize),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Mistake {
    pub(crate) place: Place,
    pub(crate) fault: Fault,
}

impl Fault {
    pub(super) fn at(self, place: Place) -> Mistake {
        Mistake { place, fault: self }
    }
}

impl fmt::Display for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {}, column {}: {}", self.place.line, self.place.column, self.fault)
    }
}

impl From<Mistake> for Error {
    fn from(mistake: Mistake) -> Self {
        Self::Pattern(mistake.to_string())
    }
}
