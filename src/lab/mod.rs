//! Questions about worlds: when one repeats, what a pattern is, what it leaves, how thousands compare,
//! and what a circuit works out.

pub(crate) mod census;
pub(crate) mod circuit;
pub(crate) mod cycle;
mod identify;

mod shard;
mod sheet;
pub(crate) mod sweep;
mod table_file;

pub use identify::{IDENTIFY_CAP, Identity, Kind, identify};
pub(crate) use shard::Shard;
pub(crate) use table_file::OldTable;
