//! The options that several commands share.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};

use super::{WrongUsage, memory, warn};
use crate::{
    engine::{Engine, EngineRequest},
    format::split_off_grid,
    gallery::{Showpiece, USUAL_SEED},
    grid::{Edges, Size, Soup, parse_position},
    pattern::Pattern,
    rule::Rule,
    simulation::Simulation,
    world::Setup,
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
    /// The setup, and the seed if it is a soup.
    pub(super) fn setup(&self) -> Result<(Setup, Option<u64>)> {
        self.setup_with(Setup::default_density, Size::DEFAULT)
    }

    /// Likewise, with other defaults for a soup.
    pub(super) fn setup_with(
        &self,
        density: impl Fn(Rule) -> f64,
        soup_size: Size,
    ) -> Result<(Setup, Option<u64>)> {
        let (typed, rule_size, rule_edges) =
            match self.rule.as_deref().map(split_off_grid).transpose()? {
                Some((rule, size, edges)) => (Some(rule), size, edges),
                None => (None, None, None),
            };
        let edges = self.edges.or(rule_edges);
        let size = self.size.map(|(width, height)| Size::checked(width, height)).transpose()?;
        let size = size.or(rule_size);
        let (mut setup, rule, seed) = match &self.pattern {
            Some(name) if let Some(piece) = Showpiece::named(name) => {
                let size = edges.unwrap_or(Edges::Wrap).size_from(size.unwrap_or(piece.size));
                let pattern = piece.pattern(size, self.seed.unwrap_or(USUAL_SEED))?;
                (Setup::pattern(pattern), typed.map(Rule::typed).transpose()?, None)
            }
            Some(name) => {
                if self.seed.is_some() {
                    warn("--seed has no effect on a pattern");
                }
                let (pattern, rule) = load_pattern(name, typed)?;
                (Setup::pattern(pattern), rule, None)
            }
            None => {
                let rule = typed.map(Rule::typed).transpose()?;
                let seed = self.seed.map_or_else(Soup::draw_seed, Ok)?;
                let density = self.soup.unwrap_or(density(rule.unwrap_or_default()));
                (
                    Setup::soup(density, seed)
                        .size(edges.unwrap_or(Edges::Wrap).size_from(soup_size)),
                    rule,
                    Some(seed),
                )
            }
        };
        (setup.rule, setup.size, setup.edges, setup.at) =
            (rule, size.or(setup.size), edges, self.at);
        Ok((setup, seed))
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

    /// Starts the simulation, and prints its warnings.
    pub(super) fn start(&self, setup: &Setup) -> Result<Simulation> {
        let request = EngineRequest {
            memory: self.memory,
            ..EngineRequest::new(self.engine, self.adapter.as_deref())
        };
        let simulation = Simulation::start(setup, request)?;
        simulation.warnings().iter().for_each(warn);
        Ok(simulation)
    }
}

/// A file, `-` for standard input, a bundled name, an apgcode or `soup:NAME`. An existing file wins.
///
/// The rule that was `typed` is found with it, since its table may be inside or beside the file.
fn load_pattern(name: &Path, typed: Option<&str>) -> Result<(Pattern, Option<Rule>)> {
    if name == "-" {
        return Ok(Pattern::read_stream(std::io::stdin().lock(), None, typed)?);
    }
    Ok(Pattern::load_for_rule(name, typed)?)
}

/// Loads a pattern as `run` would start it, under the rule that was `typed`, and prints its warnings.
pub(super) fn load_on_its_grid(name: &Path, typed: Option<&str>) -> Result<Pattern> {
    let options = WorldArgs {
        pattern: Some(name.into()),
        rule: typed.map(Into::into),
        ..WorldArgs::default()
    };
    let (world, warnings) = options.setup()?.0.snapshot()?;
    warnings.iter().for_each(warn);
    Ok(world.to_pattern(Default::default()))
}

pub(super) fn parse_density(text: &str) -> Result<f64, String> {
    let density = text.trim().parse().ok().filter(|density| (0.0..=1.0).contains(density));
    density.ok_or_else(|| "give a share from 0 to 1, such as 0.25 for 25%".into())
}
