//! What is wrong with formulas or with a circuit, in the window's language.

use super::locale::{Text, text};
use crate::lab::circuit::{Fault, Mistake, Obstacle};

impl Mistake {
    pub(crate) fn words(&self) -> Text {
        let fault = match &self.fault {
            Fault::UnknownSign(sign) => text!("formula-unknown-sign", sign = format!("{sign:?}")),
            Fault::Number => text!("formula-number"),
            Fault::LongName => text!("formula-long-name"),
            Fault::NameExpected => text!("formula-name-expected"),
            Fault::EqualsExpected => text!("formula-equals-expected"),
            Fault::ValueExpected => text!("formula-value-expected"),
            Fault::OperatorExpected => text!("formula-operator-expected"),
            Fault::Unclosed => text!("formula-unclosed"),
            Fault::DefinedTwice(name) => text!("formula-defined-twice", name = name.as_str()),
            Fault::DefinedByItself(name) => {
                text!("formula-defined-by-itself", name = name.as_str())
            }
            Fault::NoOutput => text!("formula-no-output"),
            Fault::TooDeep(most) => text!("formula-too-deep", most = *most),
            Fault::TooManyGates(most) => text!("formula-too-many-gates", most = *most),
            Fault::TooManyInputs(most) => text!("formula-too-many-inputs", most = *most),
            Fault::TooManyOutputs(most) => text!("formula-too-many-outputs", most = *most),
            Fault::TooLong(most) => text!("formula-too-long", most = *most),
        };
        text!("formula-mistake", line = self.place.line, column = self.place.column, fault = fault)
    }
}

impl Obstacle {
    pub(crate) fn words(&self) -> Text {
        match self {
            Self::OtherRule(_) => text!("truth-other-rule"),
            Self::NoSuchProbe(name) => text!("truth-no-such-probe", name = name.as_str()),
            Self::NotOnWire(name) => text!("truth-not-on-wire", name = name.as_str()),
            Self::NoInput => text!("truth-no-input"),
            Self::NoOutput => text!("truth-no-output"),
            Self::TooManyInputs(most) => text!("formula-too-many-inputs", most = *most),
            Self::Unsettled(generation) => text!("truth-unsettled", generation = *generation),
            Self::NamedTwice(_) | Self::Other(_) => text!("error-world", detail = self.to_string()),
        }
    }
}
