//! What the rest asks of the system: the clock, background work and stopping it, memory and files.
//! Where a desktop and a page in a browser differ, `desktop` and `page` offer the same names.

pub(crate) mod atomic;
mod clock;
#[cfg(not(target_family = "wasm"))]
mod desktop;
#[cfg(target_family = "wasm")]
mod page;
mod stop;

pub(crate) use clock::Clock;
#[cfg(not(target_family = "wasm"))]
pub(crate) use desktop::*;
#[cfg(target_family = "wasm")]
pub(crate) use page::*;
pub(crate) use stop::Stop;
pub(crate) use web_time::Instant;

/// Whether this is the build for a browser.
pub(crate) const IS_PAGE: bool = cfg!(target_family = "wasm");
