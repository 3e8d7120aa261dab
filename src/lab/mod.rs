//! Questions about worlds: when one repeats, what a pattern is, what it leaves, and how thousands compare.

pub(crate) mod census;
pub(crate) mod cycle;
mod identify;

mod shard;
mod sheet;
pub(crate) mod sweep;
mod table_file;

pub use identify::{IDENTIFY_CAP, Identity, Kind, identify};
pub(crate) use shard::Shard;
pub(crate) use table_file::OldTable;
