//! The one way to end long work early.
//!
//! Whoever starts the work lends it a flag, which any thread or a signal can raise. The work looks
//! at the flag between its pieces, and ends with [`Error::Stopped`]. A caller that has a part of a
//! result worth keeping catches that error.

use std::sync::atomic::{AtomicBool, Ordering};

use crate::error::{Error, Result};

/// A flag that asks work to stop. Outside tests it is always an `AtomicBool`.
pub(crate) trait Stop {
    fn is_raised(&self) -> bool;

    fn check(&self) -> Result<()> {
        if self.is_raised() { Err(Error::Stopped) } else { Ok(()) }
    }
}

impl Stop for AtomicBool {
    fn is_raised(&self) -> bool {
        self.load(Ordering::Relaxed)
    }
}
