//! Public pattern files and census counts, which are no part of the project. `tests/run` leaves out
//! the tests that need them, and `.ci/corpus` runs those.

#![cfg(test)]

mod census;
#[path = "../common/mod.rs"]
mod common;
mod files;
mod periods;
mod rules;
