//! What the user is told in passing.

use std::io::ErrorKind;

use crate::{
    error::Error,
    pattern::format::printable,
    window::locale::{Text, text},
};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Notice {
    text: Text,
    pub(crate) is_error: bool,
}

impl Notice {
    pub(crate) fn new(text: Text) -> Self {
        Self { text, is_error: false }
    }

    /// The core writes its errors in English, so another language can only name their kind.
    pub(crate) fn of_error(error: &Error) -> Self {
        let detail = error.to_string();
        let text = match error {
            Error::Window(own) => own.downcast_ref().cloned().unwrap_or(Text::verbatim(detail)),
            Error::Stopped => text!("stopped-before-writing"),
            Error::Rule { .. } => text!("error-rule", detail = detail),
            Error::Pattern(_) => text!("error-pattern", detail = detail),
            Error::Memory(_) => text!("error-memory", detail = detail),
            Error::Gpu(_) => text!("error-gpu", detail = detail),
            Error::File { path, cause } => {
                let file = path.display().to_string();
                match cause.kind() {
                    ErrorKind::NotFound => text!("error-no-file", file = file),
                    ErrorKind::PermissionDenied => text!("error-no-permission", file = file),
                    _ => text!("error-file", detail = detail),
                }
            }
            Error::System(_) => text!("error-system", detail = detail),
            Error::World(_) | Error::PlaneFull { .. } => text!("error-world", detail = detail),
        };
        Self { text, is_error: true }
    }

    /// In this thread's language.
    pub(crate) fn words(&self) -> String {
        printable(&self.text.to_string())
    }
}

/// What a reader or an exporter had to assume or leave out.
pub(super) fn warnings(warnings: &[String]) -> Vec<Text> {
    warnings.iter().map(|warning| text!("warning", detail = warning.as_str())).collect()
}

impl Text {
    /// An error with this as its reason.
    pub(crate) fn refusal(self) -> Error {
        Error::Window(Box::new(self))
    }
}
