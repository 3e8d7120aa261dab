//! The open plane on HashLife, and handing it between that and the dense engines.

use std::time::Duration;

use super::{
    Cause, HashLifePolicy, Role, Snapshot, Universe,
    backing::{Backing, Hashed},
};
use crate::{
    engine::{Advance, Engine, EngineRequest, HashLife, Slice},
    error::{Error, Result},
    grid::{Edges, Generation, Region},
    rule::Rule,
    tree::{Cells, Tree},
};

/// A grid of so few bytes is made in a moment, so `auto` starts on it even if it is given a tree.
const SMALL_GRID: f64 = (1 << 20) as f64;
/// `auto` goes back to a grid of this many bytes, or of half of what HashLife has in use, or about as
/// large as the one that it left.
const AFFORDABLE_GRID: f64 = (16 << 20) as f64;
/// A window that asks for fewer generations at a time is being watched, and is better off with the
/// ages that a grid has.
const WATCHED_GENERATIONS: Generation = 64;
/// One that asks for this many has fallen behind.
const HURRIED_GENERATIONS: Generation = 1024;

/// When HashLife is used for a world that it can run.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Hashing {
    Never,
    WhereFaster,
    Always,
}

impl Hashing {
    pub(super) fn of(request: &EngineRequest) -> Self {
        match request.engine {
            Engine::HashLife => Self::Always,
            _ if request.is_auto() => Self::WhereFaster,
            _ => Self::Never,
        }
    }

    fn allows(self, rule: Rule, edges: Edges) -> bool {
        self != Self::Never && HashLife::can_run(rule, edges)
    }

    /// Whether HashLife is the first to have this world.
    pub(super) fn takes(self, snapshot: &Snapshot) -> bool {
        let is_large_tree = matches!(snapshot.cells, Cells::Tree(_))
            && grid_bytes(snapshot.cells.area(), snapshot.rule) > SMALL_GRID;
        self.allows(snapshot.rule, snapshot.edges) && (self == Self::Always || is_large_tree)
    }
}

/// Infinite if no grid can hold the area.
fn grid_bytes(area: Region, rule: Rule) -> f64 {
    area.size().map_or(f64::INFINITY, |size| size.cells() as f64 * rule.planes() as f64 / 8.0)
}

impl Universe {
    /// The cells, if HashLife has them.
    pub(crate) fn tree(&self) -> Option<&Tree> {
        if let Backing::Hashed(hashed) = &self.backing {
            Some(hashed.hashlife.tree())
        } else {
            None
        }
    }

    pub(crate) fn is_hashed(&self) -> bool {
        self.backing.dense().is_none()
    }

    pub(super) fn can_hash(&self) -> bool {
        self.hashing.allows(self.rule(), self.edges())
    }

    /// Keeps `auto` from moving to HashLife.
    pub(crate) fn prefer_grids(&mut self) {
        if self.hashing == Hashing::WhereFaster && !self.is_hashed() {
            self.hashing = Hashing::Never;
        }
    }

    /// Gives `snapshot` to HashLife. If that fails, the old cells remain where they were.
    pub(super) async fn place_hashed(&mut self, snapshot: &Snapshot) -> Result<()> {
        match &mut self.backing {
            // What it remembers would spoil a timing.
            Backing::Hashed(hashed)
                if hashed.hashlife.rule() == snapshot.rule && self.skips_quiet_tiles =>
            {
                hashed.hashlife.load(snapshot.cells.to_tree()?);
                hashed.cells = snapshot.cells.area().cells();
            }
            _ => {
                self.backing = Backing::Hashed(Hashed::new(snapshot, self.memory)?);
                self.backup.discard();
                self.ages.forget();
            }
        }
        self.generation = snapshot.generation;
        self.cells_changed();
        Ok(())
    }

    /// Forgets how the engines have done so far, as the cells are those of another world.
    pub(super) fn restart_policy(&mut self) {
        self.out_of_memory_at = None;
        self.policy = match self.is_hashed() {
            true => HashLifePolicy::starting_hashed(grid_bytes(self.area(), self.rule())),
            false => HashLifePolicy::default(),
        };
    }

    /// Hands the present cells to HashLife, unless it has them.
    pub(super) async fn hash(&mut self) -> Result<()> {
        if !self.is_hashed() {
            let began = self.clock.now();
            let tree = self.backing.to_tree().await?;
            let bytes = grid_bytes(self.area(), self.rule());
            self.place_hashed(&self.snapshot_of(Cells::Tree(tree))).await?;
            self.policy.begin_hashed_turn(bytes);
            self.record_work(0, self.clock.since(began));
        }
        Ok(())
    }

    async fn unhash(&mut self) -> Result<()> {
        let snapshot = self.read_grid().await?;
        log::info!("HashLife gives way at generation {}", self.generation);
        self.load_dense(snapshot).await?;
        self.policy.begin_dense_turn();
        Ok(())
    }

    /// Lets the other kind of engine have its turn, if that is due on the way to generation `to`.
    pub(super) async fn review_hashing(&mut self, to: Generation) -> Result<()> {
        if self.hashing != Hashing::WhereFaster || !self.can_hash() {
            return Ok(());
        }
        let (wanted, is_window) = (to - self.generation, self.role == Role::Window);
        let outcome = if let Backing::Hashed(hashed) = &self.backing {
            let most_bytes = if self.policy.has_hashlife_lost(wanted, self.role) {
                AFFORDABLE_GRID
                    .max(hashed.hashlife.bytes() as f64 / 2.0)
                    .max(2.0 * self.policy.last_grid_bytes)
            } else if is_window && wanted < WATCHED_GENERATIONS {
                SMALL_GRID
            } else {
                return Ok(());
            };
            // A pattern that nearly fills the largest grid would soon be back.
            let area = self.area();
            if area.with_margin(1024, 1024).size().is_err()
                || grid_bytes(area, self.rule()) > most_bytes
            {
                self.policy.reset_lag();
                return Ok(());
            }
            self.unhash().await
        } else if self.policy.is_hashlifes_turn(grid_bytes(self.area(), self.rule()), wanted)
            && (!is_window || wanted >= HURRIED_GENERATIONS)
        {
            self.hash().await
        } else {
            Ok(())
        };
        match outcome {
            Err(Error::Memory(why)) => {
                log::info!("{why}; the world stays on the {} engine", self.engine());
                self.policy.reset_lag();
                self.policy.put_off();
                Ok(())
            }
            outcome => outcome,
        }
    }

    /// Notes work that the present engine has done, for the choice among engines.
    pub(super) fn record_work(&mut self, generations: Generation, time: Duration) {
        if self.is_hashed() {
            self.policy.record_hashed(generations, time.as_secs_f64());
        } else {
            self.policy.record_dense(generations, time.as_secs_f64());
            self.selector.record(generations as u64, time);
        }
    }

    pub(super) async fn step_hashed(&mut self, to: Generation, slice: Slice) -> Result<()> {
        let Backing::Hashed(hashed) = &mut self.backing else { return Ok(()) };
        let began = self.clock.now();
        let Advance { generations, outcome } =
            hashed.hashlife.advance(self.generation, to - self.generation, slice);
        self.cell_updates += generations as f64 * hashed.cells;
        self.record_work(generations, self.clock.since(began));
        if generations > 0 {
            self.generation += generations;

            self.revision += 1;
            self.ages.note(Cause::Gap);
        }
        let generation = self.generation;
        let stopped = |why: String| format!("stopped at generation {generation}: {why}");
        match outcome {
            Err(Error::Memory(why)) if self.retreat_to_a_grid().await => {
                log::info!("{why}; a grid holds it for a while");
                Ok(())
            }
            Err(Error::Memory(why)) => Err(Error::Memory(stopped(why))),
            Err(why) => Err(Error::World(stopped(why.to_string()))),
            Ok(()) => Ok(()),
        }
    }

    /// Returns whether `auto` has moved the world to a grid, as HashLife is out of memory. A grid
    /// that had to give it straight back is not tried again.
    async fn retreat_to_a_grid(&mut self) -> bool {
        let is_first_time = self.out_of_memory_at.replace(self.generation) != Some(self.generation);
        if self.hashing != Hashing::WhereFaster || !is_first_time || self.unhash().await.is_err() {
            return false;
        }
        self.policy.put_off();
        true
    }

    /// Replaces the tree, which HashLife must have, with an edited one.
    pub(super) fn edit_tree(&mut self, edit: impl FnOnce(&Tree) -> Result<Tree>) -> Result<()> {
        if let Backing::Hashed(hashed) = &mut self.backing {
            hashed.hashlife.load(edit(hashed.hashlife.tree())?);
            self.cells_changed();
        }
        Ok(())
    }
}
