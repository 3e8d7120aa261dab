//! Holds a device's kernels against the CPU engine, on small worlds of their own.

use std::{collections::HashMap, fmt, sync::Mutex};

use super::{
    board::Board,
    job::TILE_SIDE,
    kernel::Kernel,
    passes::KernelSet,
    pipelines::{self, MOST_KEPT, Pipelines, locked},
    plan::Planner,
    shape::Shape,
    source::{Program, Seam},
};
use crate::{
    engine::{CpuEngine, Layout, census_of},
    error::{Error, Result},
    gpu::Gpu,
    grid::{Edges, Grid, Size, Soup},
    rule::Rule,
};

/// A kernel that can do longer passes is checked on passes of this length.
const LONGEST_CHECKED_PASS: u32 = 32;

/// Something that a device must get right before it is trusted with it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Check {
    Census(Rule),
    /// The kernel, stepping every tile.
    Stepping(Subject),
    /// The kernel and the survey together, skipping quiet tiles.
    Skipping(Subject),
}

/// A kernel, and the world that it is checked on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Subject {
    kernel: Kernel,
    layout: Layout,
}

/// The stepping between two comparisons.
#[derive(Clone, Copy)]
struct Stride {
    generations: u64,
    /// The budget of each submission.
    most_updates: u64,
}

#[derive(Clone)]
pub(super) enum Verdict {
    /// With the very pipelines that passed.
    Passed(Pipelines),
    /// With the reason.
    Failed(String),
}

/// The checks that a device has been through.
#[derive(Default)]
struct Verdicts(Mutex<HashMap<Check, Verdict>>);

impl Check {
    /// The check of the program with which `kernel` would step `layout`.
    pub(super) fn stepping(kernel: Kernel, layout: Layout) -> Self {
        let size = match kernel.shape {
            // Seven words wide, and as tall as leaves one thread spare.
            Shape::Whole(block) => {
                Size::clamped(7 * 32, (block.threads - 1) / 7 * block.texels * 4)
            }
            Shape::Strip(_) | Shape::Part { .. } | Shape::Texels => Size::clamped(640, 320),
        };
        // Short strips make many workgroups of a small grid.
        Self::Stepping(Subject::new(Kernel { tallest_strip: 5, ..kernel }, layout, size))
    }

    pub(super) fn skipping(kernel: Kernel, layout: Layout) -> Self {
        // A piece that straddles tiles wakes for any of them, which could hide a wrong survey. So
        // the strips of single steps lie within one tile each.
        let tallest_strip = if kernel.shape.longest_pass() == 1 { 4 } else { 25 };
        let kernel = Kernel { tallest_strip, ..kernel };
        // Four tiles by three: a soup in one, its eight neighbours, and a column that sleeps.
        Self::Skipping(Subject::new(kernel, layout, Size::clamped(1056, 784)))
    }

    /// The verdict, if the check has been run on this device.
    pub(super) fn verdict(self, gpu: &Gpu) -> Option<Verdict> {
        locked(&gpu.cached(Verdicts::default).0).get(&self).cloned()
    }

    /// Compiles and runs the check, unless that has been done. An error says nothing about the
    /// kernel: the device has failed, or has no memory left.
    pub(super) async fn run(self, gpu: &Gpu) -> Result<Verdict> {
        if let Some(verdict) = self.verdict(gpu) {
            return Ok(verdict);
        }
        let cells = self.cells()?;
        let mut board = Board::new(gpu, &cells).await?;
        let outcome = match self {
            Self::Census(rule) => check_census(gpu, &board, rule, &cells).await,
            Self::Stepping(subject) => subject.check(gpu, &mut board, cells, false).await,
            Self::Skipping(subject) => subject.check(gpu, &mut board, cells, true).await,
        };
        gpu.check()?;
        let verdict = match outcome {
            Ok(pipelines) => {
                log::debug!("{self} passed its check");
                Verdict::Passed(pipelines)
            }
            Err(why) => {
                log::warn!("{self} is not used on {}: {why}", gpu.description());
                Verdict::Failed(why.to_string())
            }
        };

        let verdicts = gpu.cached(Verdicts::default);
        let mut verdicts = locked(&verdicts.0);
        let is_failure = |verdict: &Verdict| matches!(verdict, Verdict::Failed(_));
        if verdicts.values().filter(|verdict| !is_failure(verdict)).count() >= MOST_KEPT {
            verdicts.retain(|_, verdict| is_failure(verdict));
        }
        verdicts.insert(self, verdict.clone());
        Ok(verdict)
    }

    fn cells(self) -> Result<Grid> {
        let soup_within = |rule: Rule, size, patch, x, y| {
            let mut cells = Grid::empty(size, rule.planes());
            cells.paste(&soup_of_every_state(rule, patch)?, x, y);
            Ok(cells)
        };
        match self {
            Self::Stepping(Subject { layout, .. }) => soup_of_every_state(layout.rule, layout.size),
            // Fills one tile, and so spreads at once into all eight around it, which begin empty.
            Self::Skipping(Subject { layout, .. }) => {
                soup_within(layout.rule, layout.size, Size::clamped(TILE_SIDE, TILE_SIDE), 256, 256)
            }
            // Over four workgroups, and clear of the edges so that its bounds are its own.
            Self::Census(rule) => {
                soup_within(rule, Size::clamped(1150, 301), Size::clamped(1070, 277), 37, 6)
            }
        }
    }
}

impl fmt::Display for Check {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Census(rule) => write!(f, "the census of {rule}"),
            Self::Stepping(Subject { kernel, layout }) => {
                write!(f, "the kernel {} for {}", kernel.code_name(), layout.rule)
            }
            Self::Skipping(Subject { kernel, layout }) => {
                write!(f, "skipping tiles with {} for {}", kernel.code_name(), layout.rule)
            }
        }
    }
}

impl Subject {
    /// A world of about `size`, which is whole texels, that needs the same program as `layout`.
    fn new(kernel: Kernel, layout: Layout, size: Size) -> Self {
        let ragged = Size::clamped(size.width() - 13, size.height() - 5);
        let (edges, size) = match Seam::of(layout.edges, layout.size) {
            Seam::Dead => (Edges::Dead, ragged),
            Seam::Even => (Edges::Wrap, size),
            Seam::Ragged => (Edges::Wrap, ragged),
        };
        Self { kernel, layout: Layout { rule: layout.rule, edges, size } }
    }

    fn strides(self, skips_tiles: bool) -> Vec<Stride> {
        let whole = |generations| Stride { generations, most_updates: u64::MAX };
        let shortest = u64::from(self.kernel.shape.shortest_pass());
        if skips_tiles {
            // The first pass skips empty tiles, and the second unchanged ones.
            return vec![whole(shortest); 2];
        }
        let pass = u64::from(self.kernel.shape.longest_pass().min(LONGEST_CHECKED_PASS));
        let in_bands =
            Stride { generations: pass, most_updates: self.layout.size.cells() * pass / 2 };
        let mut strides = vec![in_bands, whole(2 * pass)];
        if shortest < pass {
            strides.push(whole(3));
        }
        strides
    }

    /// Steps `board`, which holds `cells`, beside the CPU engine. An error is the kernel's.
    async fn check(
        self,
        gpu: &Gpu,
        board: &mut Board,
        cells: Grid,
        skips_tiles: bool,
    ) -> Result<Pipelines> {
        let Self { kernel, layout } = self;
        let mut planner = Planner::new(layout, kernel, kernel, &gpu.device.limits());
        planner.skips_tiles = skips_tiles;
        let kernels = KernelSet::compile(gpu, planner).await?;

        let began = gpu.clock.now();
        let mut cpu = CpuEngine::new(layout.rule, layout.edges, cells);
        for Stride { generations, most_updates } in self.strides(skips_tiles) {
            board.progress.activity.expire();
            let mut done = 0;
            while done < generations {
                let plan = board.submit(gpu, &kernels, generations - done, most_updates).await?;
                done += plan.generations;
            }
            cpu.step(generations);
            if board.read(gpu, layout.size.at(0, 0)).await? != *cpu.grid() {
                return Err(Error::Gpu("its cells differ from the CPU engine's".into()));
            }
        }
        log::debug!("checking {} took {:.1?}", kernel.code_name(), gpu.clock.since(began));
        Ok(kernels.pipelines)
    }
}

async fn check_census(gpu: &Gpu, board: &Board, rule: Rule, cells: &Grid) -> Result<Pipelines> {
    let program = Program::Census { rule };
    let pipelines = pipelines::compile(gpu, &[program]).await?;
    if board.census(gpu, &pipelines[&program], rule).await? != census_of(cells, rule) {
        return Err(Error::Gpu("its counts differ from the CPU engine's".into()));
    }
    Ok(pipelines)
}

/// A soup with a cell in every state, since a few passes would not reach the late ones.
fn soup_of_every_state(rule: Rule, size: Size) -> Result<Grid> {
    let mut cells = rule.soup(Soup::new(0.375, 1)?, size);
    if rule.range() > 1 {
        // Over a wide neighbourhood an even soup has the same count everywhere.
        for (x, density) in [(0, 0.1), (3, 0.6), (4, 0.9)] {
            let stripe = Size::clamped(size.width() / 5, size.height() * 2 / 3);
            cells.paste(
                &rule.soup(Soup::new(density, 2)?, stripe),
                x * i64::from(stripe.width()),
                0,
            );
        }
    }
    for state in 0..u32::from(rule.states()) {
        cells.set(8 + state % 32, 8 + state / 32, state as u8);
    }
    Ok(cells)
}
