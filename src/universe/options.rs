//! The options of a run as people give them. The command line and Python both settle them here.

use std::{io::Read, path::Path};

use super::Setup;
use crate::{
    engine::{Engine, EngineRequest, LEAST_MEMORY},
    error::Result,
    grid::{Edges, Size, Soup},
    pattern::{
        Pattern,
        format::split_off_grid,
        gallery::{Showpiece, USUAL_SEED},
    },
    rule::Rule,
};

/// What a world starts from.
#[non_exhaustive]
pub enum Source<'a> {
    /// Random cells.
    Soup,
    /// Whatever [`Pattern::load`] takes.
    Name(&'a Path),
    /// The contents of a pattern file.
    Stream(&'a mut dyn Read),
    /// A pattern that is at hand.
    Pattern(&'a Pattern),
}

/// The options of `cellforge run` that describe a world. Each that is `None` has its default.
///
/// ```
/// use cellforge::{Engine, Simulation, Source, WorldOptions};
///
/// let mut options = WorldOptions::default();
/// options.rule = Some("highlife:T64,32".into());
/// let simulation = Simulation::new(&options.setup(Source::Soup)?, Engine::Cpu)?;
/// assert_eq!(simulation.sides(), [Some(64), Some(32)]);
/// # Ok::<(), cellforge::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct WorldOptions {
    /// Notation, a name or the path of a table, perhaps with a grid as in `B3/S23:T64,32`.
    pub rule: Option<String>,
    /// The size of the grid, which overrides the rule's.
    pub size: Option<Size>,
    /// The size to take if neither `size` nor the rule gives one, such as an array's.
    pub usual_size: Option<Size>,
    /// What lies beyond the grid, which overrides what the rule says.
    pub edges: Option<Edges>,
    /// The share of a soup's cells that start alive.
    pub soup: Option<f64>,
    /// The seed of a soup or a showpiece. A soup's is drawn if it is not given.
    pub seed: Option<u64>,
    /// Where the top-left corner of a pattern goes.
    pub at: Option<(i64, i64)>,
}

impl WorldOptions {
    /// Reads `source`, and settles every default.
    ///
    /// # Errors
    /// If the rule or the source cannot be read.
    pub fn setup(&self, source: Source<'_>) -> Result<Setup> {
        let parts = self.rule.as_deref().map(split_off_grid).transpose()?;
        let (typed, size, edges) =
            parts.map_or((None, None, None), |(rule, size, edges)| (Some(rule), size, edges));
        let (edges, mut size) = (self.edges.or(edges), self.size.or(size));
        let possible = |size| edges.unwrap_or(Edges::Wrap).size_from(size);
        let rule = || typed.map(Rule::typed).transpose();
        // A typed rule is found with a file's pattern, since its table may be inside or beside the file.
        let of_file = |(pattern, rule)| (Setup::pattern(pattern), rule);
        let (mut setup, rule) = match source {
            Source::Soup => {
                let (rule, seed) = (rule()?, self.seed.map_or_else(Soup::draw_seed, Ok)?);
                let density = self.soup.unwrap_or(Setup::default_density(rule.unwrap_or_default()));
                size = size.or(self.usual_size.map(possible));
                (Setup::soup(density, seed), rule)
            }
            Source::Name(name) if let Some(piece) = Showpiece::named(name) => {
                let (size, seed) =
                    (possible(size.unwrap_or(piece.size)), self.seed.unwrap_or(USUAL_SEED));
                (Setup::pattern(piece.pattern(size, seed)?), rule()?)
            }
            Source::Name(name) => of_file(Pattern::load_for_rule(name, typed)?),
            Source::Stream(stream) => of_file(Pattern::read_stream(stream, None, typed)?),
            // An array on an endless grid is the cells that differ from the background, as it was given out.
            Source::Pattern(pattern)
                if self.usual_size.is_some() && edges.is_some_and(|edges| !edges.is_bounded()) =>
            {
                (Setup::pattern(Pattern { grid: None, ..pattern.clone() }), rule()?)
            }
            Source::Pattern(pattern) => (Setup::pattern(pattern.clone()), rule()?),
        };
        (setup.rule, setup.size, setup.edges, setup.at) =
            (rule, size.or(self.usual_size), edges, self.at);
        Ok(setup)
    }
}

/// The options of `cellforge run` that choose the engine.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct EngineOptions {
    /// What does the stepping.
    pub engine: Engine,
    /// Runs on the best GPU adapter whose name contains this, in any letter case.
    pub adapter: Option<String>,
    /// HashLife's budget in bytes, of at least 1 MiB. The default is a quarter of the free memory.
    pub memory: Option<u64>,
}

impl EngineOptions {
    pub(crate) fn request(&self) -> EngineRequest {
        let memory = self.memory.map(|bytes| bytes.max(LEAST_MEMORY));
        EngineRequest { memory, ..EngineRequest::new(self.engine, self.adapter.as_deref()) }
    }
}
