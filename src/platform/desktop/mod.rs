//! A process with threads and a file system.

pub(crate) mod files;
mod folders;
pub(crate) mod machine;
mod memory;
mod pages;
mod pool;
mod priority;
mod task;
pub(crate) mod turns;

pub(crate) use folders::{cache_folder, golly_rule_folders, parts_folder, state_folder};
pub(crate) use memory::{available_memory, can_allocate_all, memory_limit};
pub(crate) use pages::Pages;
pub(crate) use pool::pooled_like_this_thread;
pub(crate) use priority::{lower_priority, put_stepping_behind_input};
pub(crate) use task::Task;
