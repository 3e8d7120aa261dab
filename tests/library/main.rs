//! The library, as a program that uses it sees it.

#![cfg(test)]

#[path = "../common/mod.rs"]
mod common;
mod documented;
mod engines;
mod formats;
