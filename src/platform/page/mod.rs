//! A page in a browser, which has one thread and no file system.

pub(crate) mod files;
pub(crate) mod machine;
mod memory;
mod task;
pub(crate) mod turns;

use std::path::PathBuf;

pub(crate) use memory::{Pages, available_memory, can_allocate_all, memory_limit};
pub(crate) use task::Task;

/// Kernels are timed anew on each visit, as a browser does not say which driver it has.
pub(crate) fn cache_folder() -> Option<PathBuf> {
    None
}

pub(crate) fn state_folder() -> Option<PathBuf> {
    Some("state".into())
}

pub(crate) fn parts_folder() -> Option<PathBuf> {
    Some("parts".into())
}

pub(crate) fn golly_rule_folders() -> Vec<PathBuf> {
    Vec::new()
}

pub(crate) fn lower_priority() {}

pub(crate) fn pooled_like_this_thread<W>(work: W) -> W {
    work
}
