//! Everything that can go wrong.

use std::path::PathBuf;

/// Why something was refused or failed. The message is written for the person at the keyboard.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A rule that is misspelled, impossible, or of a family that cellforge lacks.
    #[error("cannot use the rule {text:?}: {reason}")]
    #[non_exhaustive]
    Rule {
        /// The rule as given, shortened if it is very long.
        text: String,
        /// What is wrong with it.
        reason: String,
    },
    /// Text that cannot be read as a pattern, or a pattern that a format cannot hold.
    #[error("{0}")]
    Pattern(String),
    /// A size, density, position or combination of them that makes no world.
    #[error("{0}")]
    World(String),
    /// An open plane cannot grow further. The simulation is intact at this generation.
    #[error("stopped at generation {generation}: the pattern has outgrown the largest grid")]
    #[non_exhaustive]
    PlaneFull {
        /// The last generation that was reached.
        generation: u128,
    },
    /// There is not enough memory for a world. A simulation is intact at its present generation.
    #[error("{0}")]
    Memory(String),
    /// No adapter was found, or it refused or failed the work.
    #[error("{0}")]
    Gpu(String),
    /// A file could not be read or written.
    #[error("{}: {cause}", path.display())]
    #[non_exhaustive]
    File {
        /// The file.
        path: PathBuf,
        /// What the system said.
        cause: std::io::Error,
    },
    /// The system did not give a thread or a random number, or work in the background failed.
    #[error("{0}")]
    System(String),
    /// The work was asked to stop, and has no part of a result to give.
    #[error("stopped before it was done")]
    Stopped,
    /// One of the window's own refusals, which it shows in the user's language. The library has none.
    #[doc(hidden)]
    #[error("{0}")]
    Window(Box<dyn std::error::Error + Send + Sync>),
}

impl Error {
    pub(crate) fn of_rule(text: &str, reason: impl Into<String>) -> Self {
        Self::Rule { text: text.chars().take(80).collect(), reason: reason.into() }
    }
}

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;
