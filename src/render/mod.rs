//! Turning cells into pixels.

pub(crate) mod distant;
#[cfg(feature = "gui")]
pub(crate) mod live;
pub(crate) mod palette;
mod pixel_grid;
