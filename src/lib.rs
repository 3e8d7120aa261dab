//! Life-like cellular automata and Wireworld, very fast, on the GPU or the CPU.
//!
//! A [`Setup`] describes a world, and a [`Simulation`] runs it on an [`Engine`]. Every engine gives
//! the same cells.
//!
//! ```
//! use cellforge::{Edges, Engine, Pattern, Setup, Simulation, Size};
//!
//! let acorn: Pattern = "bo$3bo$2o2b3o!".parse()?;
//! let setup = Setup::pattern(acorn).size(Size::new(256, 172)?).edges(Edges::Wrap);
//! let mut simulation = Simulation::new(&setup, Engine::Auto)?;
//! simulation.step(5206)?;
//! assert_eq!(simulation.census()?.population, 439);
//! println!("{}", simulation.pattern()?.to_rle());
//! # Ok::<(), cellforge::Error>(())
//! ```
//!
//! The default feature, `gui`, is only the program's window. A library user can turn it off.
//!
//! Coordinates are Golly's: y grows downward, and a W x H grid has its top-left cell at
//! (-(W/2), -(H/2)).

// Much of the core has only the window as its user, or only the command line, which a page lacks.
// The default build still finds dead code.
#![cfg_attr(any(not(feature = "gui"), target_family = "wasm"), allow(dead_code, unused_imports))]

// Each module imports only from those above it, and `tests/project/layers.rs` holds that order.
mod error;

mod platform;

mod grid;

mod rule;

mod tree;

mod pattern;

mod gpu;

mod engine;

mod universe;

mod export;

mod lab;

#[cfg(feature = "gui")]
mod window;

// This is public only so that the program can call it. It is no part of the library's interface.
#[cfg(not(target_family = "wasm"))]
#[doc(hidden)]
pub mod cli;

#[cfg(test)]
mod shader_checks;

#[cfg(doctest)]
#[doc = include_str!("../docs/library.md")]
struct ExamplesOfTheManual;

pub use engine::Engine;
pub use error::Error;
pub use export::PictureOptions;
pub use grid::{Census, Edges, Population, Rect, Region, Sides, Size, SoupSymmetry, WideCensus};
pub use lab::{
    IDENTIFY_CAP, Identity, Kind,
    census::{CENSUS_CAP, Gun, Longest, ObjectCount, PatternCensus, SoupCensus, Soups, census},
    circuit::{Circuit, Port, TruthOptions, TruthTable, circuit, truth},
    identify,
    sweep::{Sweep, SweepRow},
};
pub use pattern::Pattern;
pub use rule::Rule;
pub use universe::{EngineOptions, Report, Setup, Simulation, Source, WorldOptions};
