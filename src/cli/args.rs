//! The options that several commands share.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use super::{WrongUsage, memory, warn};
use crate::{
    engine::Engine,
    grid::{Edges, Size, parse_position},
    pattern::{Pattern, gallery::Showpiece},
    universe::{EngineOptions, Setup, Simulation, Source, WorldOptions},
};

#[derive(Clone, Default, clap::Args)]
#[command(next_help_heading = "World")]
pub(super) struct WorldArgs {
    /// A pattern file, - for standard input, a name from `list patterns`, an apgcode such as
    /// xq4_153, or soup:NAME from a census [default: a soup]
    #[arg(help_heading = "Arguments")]
    pub(super) pattern: Option<PathBuf>,
    /// B3/S23, R5,C2,S33-57,B34-45, a name from `list rules` or a rule table, perhaps with a grid
    /// as in B3/S23:K40*,20 [default: the file's, or life]
    #[arg(long, value_name = "R")]
    pub(super) rule: Option<String>,
    /// From 1x1 to 65536x65536 [default: the file's, or 256x172]
    #[arg(long, value_name = "WxH", value_parser = Size::parse_sides)]
    pub(super) size: Option<(u64, u64)>,
    /// A torus, dead cells all round, or an unbounded plane. Or else klein, cross-surface, sphere,
    /// shifted+N, tube or strip [default: open for a pattern that has no grid or size, and
    /// otherwise wrap]
    #[arg(long, value_name = "wrap|dead|open")]
    pub(super) edges: Option<Edges>,
    /// The share of cells, 0 to 1, that start alive [default: 0.25, or 0 in Wireworld]
    #[arg(long, value_name = "D", value_parser = parse_density, conflicts_with = "pattern")]
    pub(super) soup: Option<f64>,
    /// Gives the same soup again [default: drawn and reported]
    #[arg(long, value_name = "N")]
    pub(super) seed: Option<u64>,
    /// Where the pattern's top-left corner goes. 0,0 is the middle of the grid
    #[arg(long, value_name = "X,Y", value_parser = parse_position, allow_hyphen_values = true, requires = "pattern")]
    pub(super) at: Option<(i64, i64)>,
}

impl WorldArgs {
    pub(super) fn size(&self) -> Result<Option<Size>> {
        Ok(self.size.map(|(width, height)| Size::checked(width, height)).transpose()?)
    }

    pub(super) fn options(&self) -> Result<WorldOptions> {
        let Self { edges, soup, seed, at, .. } = *self;
        Ok(WorldOptions {
            rule: self.rule.clone(),
            size: self.size()?,
            usual_size: None,
            edges,
            soup,
            seed,
            at,
        })
    }

    pub(super) fn setup(&self) -> Result<Setup> {
        let options = self.options()?;
        let Some(name) = &self.pattern else { return Ok(options.setup(Source::Soup)?) };
        if self.seed.is_some() && Showpiece::named(name).is_none() {
            warn("--seed has no effect on a pattern");
        }
        let input = &mut std::io::stdin().lock();
        Ok(options.setup(if name == "-" { Source::Stream(input) } else { Source::Name(name) })?)
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Engine")]
pub(super) struct EngineArgs {
    /// What does the stepping. All give the same cells
    #[arg(long, value_name = "auto|gpu|cpu|hashlife|reference", default_value_t)]
    pub(super) engine: Engine,
    /// Use the GPU adapter whose line in `list adapters` contains this
    #[arg(long, value_name = "NAME")]
    pub(super) adapter: Option<String>,
    /// The most memory that HashLife may use, such as 64M or 8G [default: a quarter of what is free]
    #[arg(long, value_name = "SIZE", value_parser = memory::parse)]
    pub(super) memory: Option<u64>,
}

impl EngineArgs {
    /// For a command that works on grids alone.
    pub(super) fn refuse_hashlife(&self, command: &str) -> Result<()> {
        if self.engine == Engine::HashLife {
            bail!(WrongUsage(format!("{command} steps grids, so its engine cannot be hashlife")));
        }
        Ok(())
    }

    pub(super) fn options(&self) -> EngineOptions {
        EngineOptions { engine: self.engine, adapter: self.adapter.clone(), memory: self.memory }
    }

    /// Starts the simulation, and prints its warnings.
    pub(super) fn start(&self, setup: &Setup) -> Result<Simulation> {
        let simulation = Simulation::with_options(setup, &self.options())?;
        simulation.warnings().iter().for_each(warn);
        Ok(simulation)
    }
}

/// Loads a pattern as `run` would start it, under the rule that was `typed`, and prints its warnings.
pub(super) fn load_on_its_grid(name: &Path, typed: Option<&str>) -> Result<Pattern> {
    let options = WorldArgs {
        pattern: Some(name.into()),
        rule: typed.map(Into::into),
        ..WorldArgs::default()
    };
    let setup = options.setup()?;
    let (world, warnings) = setup.snapshot()?;
    warnings.iter().for_each(warn);
    Ok(world.to_pattern(setup.notes()))
}

pub(super) fn parse_density(text: &str) -> Result<f64, String> {
    let density = text.trim().parse().ok().filter(|density| (0.0..=1.0).contains(density));
    density.ok_or_else(|| "give a share from 0 to 1, such as 0.25 for 25%".into())
}
