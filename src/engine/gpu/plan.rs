//! Turns a number of generations into dispatches. It is all plain data, and needs no GPU.

use super::{
    activity::{Activity, WakeLevel},
    job::{Job, texel_rows, words_across},
    kernel::Kernel,
    rule_data::{LARGEST_PART, margin, summed_texels},
    shape::{Shape, TEXEL_THREADS, Tiling},
    source::{Program, Seam, SumsStage, SurveyStage},
};
use crate::{
    engine::Layout,
    grid::Size,
    rule::{Larger, Rule},
};

/// Recording more at once would leave the GPU waiting, and memory growing with the generations.
pub(super) const MOST_DISPATCHES: usize = 512;
/// The workgroup size of `shaders/step/survey.wgsl`.
const SURVEY_THREADS: u32 = 64;
/// The words and texel rows that a workgroup of `shaders/step/census.wgsl` counts.
const CENSUS_BLOCK: [u32; 2] = [32, 64];

#[derive(Clone, Copy, Debug)]
pub(super) struct Dispatch {
    pub(super) program: Program,
    pub(super) job: Job,
    /// The texture that it reads.
    pub(super) side: usize,
    pub(super) workgroups: [u32; 2],
}

#[derive(Debug, Default)]
pub(super) struct Plan {
    pub(super) dispatches: Vec<Dispatch>,
    /// The generations that the dispatches complete.
    pub(super) generations: u64,
}

/// A kernel, laid over one world.
#[derive(Clone, Copy, Debug)]
struct Cover {
    kernel: Kernel,
    layout: Layout,
    tiling: Tiling,
    /// The adapter's limit on each dimension of a dispatch.
    most_workgroups: u32,
}

/// A sweep over the whole grid, from one texture into the other.
#[derive(Clone, Copy, Debug)]
struct Pass {
    cover: Cover,
    generations: u32,
    wake_level: WakeLevel,
    /// The first texel row that has not been dispatched.
    next_row: u32,
}

/// What the dispatches so far have left in the two textures.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Progress {
    /// The texture that holds the present generation.
    pub(super) side: usize,
    pub(super) activity: Activity,
    unfinished: Option<Pass>,
}

/// The kernels that step a world.
#[derive(Clone, Copy, Debug)]
pub(super) struct Planner {
    main: Cover,
    /// Takes the generations that are too few for a pass of `main`.
    single: Cover,
    pub(super) skips_tiles: bool,
}

impl Dispatch {
    pub(super) fn is_survey(&self) -> bool {
        matches!(self.program, Program::Survey { .. })
    }
}

impl Plan {
    /// The cell updates that it does if no tile is skipped.
    pub(super) fn updates(&self) -> u64 {
        let updates = |dispatch: &Dispatch| {
            let Job { size: [width, height], band: [first, end], columns, generations, .. } =
                dispatch.job;
            let width = (columns[1] * 32).min(width) - columns[0] * 32;
            let rows = (end * 4).min(height) - first * 4;
            u64::from(width) * u64::from(rows) * u64::from(generations)
        };
        let steps = |dispatch: &&Dispatch| matches!(dispatch.program, Program::Step { .. });
        self.dispatches.iter().filter(steps).map(updates).sum()
    }
}

impl Cover {
    fn new(kernel: Kernel, layout: Layout, limits: &wgpu::Limits) -> Self {
        let most_workgroups = limits.max_compute_workgroups_per_dimension;
        Self { kernel, layout, tiling: kernel.tiling(layout.size), most_workgroups }
    }

    /// The cell updates in one texel row of a pass.
    fn row_cost(&self, generations: u32) -> u64 {
        u64::from(self.layout.size.width()) * 4 * u64::from(generations)
    }

    /// The generations in a pass, when `wanted` remain and `budget` cell updates may be spent.
    fn pass_length(&self, wanted: u64, budget: u64) -> u32 {
        let mut length = wanted.min(self.kernel.shape.longest_pass().into());
        // Other shapes meet a small budget by splitting the pass into bands.
        if let Shape::Whole(_) = self.kernel.shape {
            length = length.min(budget.div_ceil(self.layout.size.cells()));
        }
        length as u32
    }

    /// The fewest whole strips or blocks down the grid that use up `budget`, in texel rows.
    fn band_height(&self, generations: u32, budget: u64) -> u32 {
        let rows = texel_rows(self.layout.size);
        let affordable = budget.div_ceil(self.row_cost(generations)).min(rows.into()) as u32;
        // A band that is shorter than its margins would be mostly margin.
        let affordable = affordable.max(self.summed_rule().map_or(0, |rule| margin(rule)[1]));
        affordable.next_multiple_of(self.tiling.kept_rows).min(rows)
    }

    fn dispatch(&self, generations: u32, wake: WakeLevel, band: [u32; 2], side: usize) -> Dispatch {
        let size = self.layout.size;
        let job = Job {
            band,
            generations,
            kept_rows: self.tiling.kept_rows,
            threads_across: self.tiling.threads_across,
            wake_level: wake as u32,
            ..Job::new(size)
        };
        let rows = band[1] - band[0];
        let workgroups =
            self.kernel.shape.workgroups(self.tiling, size, rows, self.most_workgroups);
        Dispatch { program: self.kernel.program(self.layout), job, side, workgroups }
    }

    /// The rule, if the kernel steps it by running sums.
    fn summed_rule(&self) -> Option<&'static Larger> {
        self.layout.rule.larger().filter(|_| self.kernel.shape == Shape::Texels)
    }

    /// The programs that make those sums, in order.
    fn summing_programs(&self) -> Vec<Program> {
        let Some(larger) = self.summed_rule() else { return Vec::new() };
        let (rule, seam) = (self.layout.rule, Seam::of(self.layout.edges, self.layout.size));
        let stages = (0..larger.sums.slopes.len()).map(SumsStage::Down);
        let stages = [SumsStage::Along].into_iter().chain(stages);
        stages.map(|stage| Program::Sums { rule, seam, stage }).collect()
    }

    /// Adds the dispatch of a band. Running sums take it part by part, each after its own sums.
    fn add_band(&self, whole: Dispatch, dispatches: &mut Vec<Dispatch>) {
        let Some(rule) = self.summed_rule() else { return dispatches.push(whole) };
        let parts = |[first, end]: [u32; 2], most: u32| {
            (first..end).step_by(most as usize).map(move |start| [start, end.min(start + most)])
        };
        let threads = self.kernel.shape.threads();
        for band in parts(whole.job.band, LARGEST_PART[1]) {
            for columns in parts(whole.job.columns, LARGEST_PART[0]) {
                let job = Job { band, columns, ..whole.job };
                let [words, rows] = summed_texels(rule, job);
                for program in self.summing_programs() {
                    let is_along = matches!(program, Program::Sums { stage: SumsStage::Along, .. });
                    let lines = if is_along { rows } else { words * 32 };
                    let workgroups = [lines.div_ceil(threads), 1];
                    dispatches.push(Dispatch { program, job, workgroups, ..whole });
                }
                let across = (columns[1] - columns[0]).div_ceil(TEXEL_THREADS[0]);
                let workgroups = [across, (band[1] - band[0]).div_ceil(TEXEL_THREADS[1])];
                dispatches.push(Dispatch { job, workgroups, ..whole });
            }
        }
    }
}

impl Progress {
    /// Assumes nothing more about the textures, except that `side` holds the present generation.
    pub(super) fn forget(&mut self) {
        *self = Self { side: self.side, ..Self::default() };
    }
}

impl Planner {
    /// A planner that skips no tiles.
    pub(super) fn new(layout: Layout, main: Kernel, single: Kernel, limits: &wgpu::Limits) -> Self {
        Self {
            main: Cover::new(main, layout, limits),
            single: Cover::new(single, layout, limits),
            skips_tiles: false,
        }
    }

    pub(super) fn main_kernel(&self) -> Kernel {
        self.main.kernel
    }

    pub(super) fn rule(&self) -> Rule {
        self.main.layout.rule
    }

    /// Every program that its plans can name.
    pub(super) fn programs(&self) -> Vec<Program> {
        let layout = self.main.layout;
        let mut programs =
            vec![self.main.kernel.program(layout), self.single.kernel.program(layout)];
        programs.extend(self.main.summing_programs());
        if self.skips_tiles {
            let planes = layout.rule.planes();
            programs.extend(SurveyStage::ALL.map(|stage| Program::Survey { planes, stage }));
        }
        programs
    }

    /// Plans up to `generations`, but only about `most_updates` cell updates. The plan completes no
    /// generation while a pass over a large grid is spread over several.
    pub(super) fn plan(
        &self,
        progress: &mut Progress,
        generations: u64,
        most_updates: u64,
    ) -> Plan {
        if progress.unfinished.is_some_and(|pass| u64::from(pass.generations) > generations) {
            progress.forget();
        }
        let rows = texel_rows(self.main.layout.size);
        let mut plan = Plan::default();
        let mut budget = most_updates.max(1);
        while plan.generations < generations && plan.dispatches.len() < MOST_DISPATCHES {
            let wanted = generations - plan.generations;
            let mut pass = match progress.unfinished.take() {
                Some(pass) => pass,
                None => self.begin_pass(progress, wanted, budget, &mut plan),
            };
            // Splitting costs a submission, so only a pass that is over budget by itself is split.
            let height = match plan.generations {
                0 => pass.cover.band_height(pass.generations, budget),
                _ => rows,
            };
            let band = [pass.next_row, rows.min(pass.next_row + height)];
            let Pass { cover, wake_level, .. } = pass;
            let dispatch = cover.dispatch(pass.generations, wake_level, band, progress.side);
            cover.add_band(dispatch, &mut plan.dispatches);
            pass.next_row = band[1];
            if pass.next_row < rows {
                progress.unfinished = Some(pass);
                break;
            }

            progress.side ^= 1;
            plan.generations += u64::from(pass.generations);
            let row_cost = cover.row_cost(pass.generations);
            budget = budget.saturating_sub(row_cost * u64::from(band[1] - band[0]));
            if budget < row_cost * u64::from(rows) {
                break;
            }
        }
        plan
    }

    /// Chooses the next pass, and adds the survey that is due before it, if one is.
    fn begin_pass(
        &self,
        progress: &mut Progress,
        wanted: u64,
        budget: u64,
        plan: &mut Plan,
    ) -> Pass {
        let shape = self.main.kernel.shape;
        let is_whole = matches!(shape, Shape::Whole(_));
        // One generation is not worth the wide margins of a block.
        let suits_main = is_whole || wanted >= shape.shortest_pass().max(2).into();
        let cover = if suits_main { self.main } else { self.single };
        let generations = cover.pass_length(wanted, budget);
        let mut pass = Pass { cover, generations, wake_level: WakeLevel::Always, next_row: 0 };
        if !self.skips_tiles || !self.main.kernel.has_tiles() {
            return pass;
        }

        let layout = cover.layout;
        if let Some(level) = progress.activity.survey_before(generations) {
            // With the pass's own job, a steady run needs no write between surveys and passes.
            let band = [0, texel_rows(layout.size)];
            let step = cover.dispatch(generations, level, band, progress.side);
            for stage in SurveyStage::ALL {
                let threads = step.job.tile_count() * stage.threads_a_tile();
                plan.dispatches.push(Dispatch {
                    program: Program::Survey { planes: layout.rule.planes(), stage },
                    workgroups: [threads.div_ceil(SURVEY_THREADS), 1],
                    ..step
                });
            }
        }
        pass.wake_level = progress.activity.pass(generations, layout.rule.fills_empty_space());
        pass
    }
}

pub(super) fn census_workgroups(size: Size) -> [u32; 2] {
    [words_across(size).div_ceil(CENSUS_BLOCK[0]), texel_rows(size).div_ceil(CENSUS_BLOCK[1])]
}

/// The width and height of the texture that holds a grid.
pub(super) fn texture_sides(size: Size, planes: u32) -> [u32; 2] {
    [words_across(size) * planes, texel_rows(size)]
}

/// The largest grid whose textures are within an adapter's limits.
pub(super) fn largest_grid(planes: u32, limits: &wgpu::Limits) -> Size {
    let side = limits.max_texture_dimension_2d;
    Size::clamped((side / planes).saturating_mul(32), side.saturating_mul(4))
}
