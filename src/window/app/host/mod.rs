//! What the window needs from a desktop, or from a page. `desktop` and `page` offer the same names.

#[cfg(not(target_family = "wasm"))]
mod desktop;
#[cfg(target_family = "wasm")]
mod page;

#[cfg(not(target_family = "wasm"))]
pub(crate) use desktop::*;
#[cfg(target_family = "wasm")]
pub(super) use page::*;
