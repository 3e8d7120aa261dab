//! The library's errors and warnings, on their way to Python.

use std::sync::{Mutex, PoisonError};

use cellforge::Error;
use log::{Level, Log, Metadata, Record};
use pyo3::{
    exceptions::{PyMemoryError, PyOSError, PyRuntimeError, PyValueError},
    prelude::*,
};
use serde::Serialize;

/// Either kind of error, so that `?` takes both.
pub(crate) struct Failure(PyErr);

pub(crate) type Result<T> = std::result::Result<T, Failure>;

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let message = error.to_string();
        Self(match error {
            Error::Rule { .. } | Error::Pattern(_) | Error::World(_) => {
                PyValueError::new_err(message)
            }
            Error::Memory(_) => PyMemoryError::new_err(message),
            Error::File { path, cause, .. } => match cause.raw_os_error() {
                // From the number, Python picks a subclass such as FileNotFoundError.
                Some(number) if cfg!(unix) => {
                    PyOSError::new_err((number, cause.kind().to_string(), path.into_os_string()))
                }
                _ => std::io::Error::new(cause.kind(), message).into(),
            },
            _ => PyRuntimeError::new_err(message),
        })
    }
}

impl From<PyErr> for Failure {
    fn from(error: PyErr) -> Self {
        Self(error)
    }
}

impl From<Failure> for PyErr {
    fn from(failure: Failure) -> Self {
        failure.0
    }
}

/// Keeps what the library logs until Python asks, because its threads must not wait for the GIL.
struct Warnings(Mutex<Vec<String>>);

static WARNINGS: Warnings = Warnings(Mutex::new(Vec::new()));

impl Log for Warnings {
    fn enabled(&self, metadata: &Metadata<'_>) -> bool {
        metadata.level() <= Level::Warn && metadata.target().starts_with("cellforge")
    }

    fn log(&self, record: &Record<'_>) {
        if self.enabled(record.metadata()) {
            warn(record.args().to_string());
        }
    }

    fn flush(&self) {}
}

pub(crate) fn collect_warnings() {
    if log::set_logger(&WARNINGS).is_ok() {
        log::set_max_level(Level::Warn.to_level_filter());
    }
}

pub(crate) fn warn(message: String) {
    WARNINGS.0.lock().unwrap_or_else(PoisonError::into_inner).push(message);
}

#[pyfunction]
pub(crate) fn take_warnings() -> Vec<String> {
    std::mem::take(&mut WARNINGS.0.lock().unwrap_or_else(PoisonError::into_inner))
}

/// Python reads JSON's numbers with every digit, however large.
pub(crate) fn as_json(result: impl Serialize) -> Result<String> {
    Ok(serde_json::to_string(&result).map_err(|why| PyRuntimeError::new_err(why.to_string()))?)
}
