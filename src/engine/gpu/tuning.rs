//! Times the kernels, a few milliseconds at a time, and switches to the fastest.

use std::{collections::HashMap, time::Duration};

use super::{
    GpuEngine,
    board::Board,
    check::Check,
    kernel::{Capabilities, Kernel, Purpose},
    kernels::{self, KernelRequest, Obstacle, Trusted},
    passes::KernelSet,
    pipelines::Pipelines,
    plan::{MOST_DISPATCHES, Planner},
    remembered::{Remembered, kind_of_world},
    shape::Shape,
    tournament::Tournament,
};
use crate::{engine::Layout, error::Result, gpu::Gpu, grid::Size, platform::Task};

/// Long enough to tell two kernels apart. A timing of less than half of it does not count.
const TRIAL_TIME: Duration = Duration::from_millis(4);
/// No trial begins once a step of tuning has taken this long.
const STEP_TIME: Duration = Duration::from_millis(12);
/// The slowest kernel does this many cell updates in about [`TRIAL_TIME`].
const FIRST_TRIAL_UPDATES: u64 = 1 << 22;
const MOST_TRIAL_GROWTH: f64 = 8.0;

#[derive(Default)]
pub(super) struct Tuner {
    /// Compiling, checking or saving. It outlives a change of world, since dropping it would wait.
    background: Option<Task<()>>,
    search: Option<Search>,
    /// The kind of world for which tuning could not be done, and is not tried again.
    abandoned: Option<String>,
}

/// A tournament, and all that its trials run on.
struct Search {
    /// From [`kind_of_world`]. The search goes on while that stays the same.
    world: String,
    tournament: Tournament,
    /// A copy of the world, or of its top if it is very large.
    board: Board,
    layout: Layout,
    pipelines: Pipelines,
    /// [`TRIAL_TIME`], or more on a device that is slow to answer.
    trial_time: Duration,
    /// The cell updates that each shape does in about that time.
    budgets: HashMap<Shape, u64>,
}

/// What tuning has to do next.
enum Stage {
    /// Nothing: this kernel is known to be the fastest, and has passed its check.
    Known(Kernel),
    Trials {
        incumbent: Kernel,
        entrants: Vec<Trusted>,
    },
}

impl GpuEngine {
    /// Looks for a faster kernel for a moment, and never waits for the compiler. The queue should be
    /// empty. Returns whether the search is over, until the world changes its rule or size.
    pub(crate) async fn tune_step(&mut self) -> Result<bool> {
        let world = kind_of_world(self.layout);
        if self.forced.is_some() || self.tuner.abandoned.as_ref() == Some(&world) {
            return Ok(true);
        }
        match self.advance_tuning(&world).await {
            Ok(is_over) => Ok(is_over),
            Err(why) => {
                self.gpu.check()?;
                // With no memory left for a trial, say, the kernel in use will do.
                log::info!("the kernels are not timed: {why}");
                self.tuner.search = None;
                self.tuner.abandoned = Some(world);
                Ok(true)
            }
        }
    }

    /// Finishes the search for the fastest kernel.
    pub(crate) async fn tune(&mut self) -> Result<()> {
        self.gpu.finish().await?;
        while !self.tune_step().await? {
            if let Some(task) = self.tuner.background.take()
                && task.finish().await.is_err()
            {
                self.tuner.abandoned = Some(kind_of_world(self.layout));
            }
        }
        self.gpu.check()
    }

    async fn advance_tuning(&mut self, world: &str) -> Result<bool> {
        if let Some(task) = self.tuner.background.take_if(|task| task.is_finished()) {
            task.finish().await?;
        }
        let (incumbent, entrants) = match stage(&self.gpu, self.request()) {
            Ok(Stage::Known(kernel)) => {
                self.switch_to(kernel);
                return Ok(true);
            }
            Ok(Stage::Trials { incumbent, entrants }) => (incumbent, entrants),
            Err(Obstacle::Unchecked(check)) => {
                self.check_in_background(*check)?;
                return Ok(false);
            }
            Err(Obstacle::Failed(why)) => return Err(why),
        };
        // A check that is still running would disturb the timings.
        if self.tuner.background.is_some() {
            return Ok(false);
        }

        let search = match self.tuner.search.take() {
            Some(search) if search.world == world && search.layout.rule == self.layout.rule => {
                search
            }
            _ => Search::new(self, incumbent, entrants).await?,
        };
        let search = self.tuner.search.insert(search);
        let Some(winner) = search.run_trials(&self.gpu).await? else { return Ok(false) };
        self.tuner.search = None;
        self.crown(winner)?;
        Ok(true)
    }

    fn check_in_background(&mut self, check: Check) -> Result<()> {
        if self.tuner.background.is_none() {
            let gpu = self.gpu.clone();
            let task = Task::spawn("kernels", async move || check.run(&gpu).await.map(drop))?;
            self.tuner.background = Some(task);
        }
        Ok(())
    }

    /// Steps with the tournament's winner from now on, and in later runs.
    fn crown(&mut self, winner: Kernel) -> Result<()> {
        let layout = self.layout;
        log::info!(
            "{} is the fastest for {} at {}",
            winner.name(layout.size),
            layout.rule,
            layout.size
        );
        let remembered = Remembered::of(&self.gpu);
        remembered.note(layout, winner);
        self.switch_to(winner);
        let save = async move || {
            if let Err(why) = remembered.save(layout, winner) {
                log::info!("the fastest kernel is not remembered: {why}");
            }
            Ok(())
        };
        self.tuner.background = Some(Task::spawn("kernels", save)?);
        Ok(())
    }

    /// Makes the next step choose afresh, and so take `fastest`, unless that is in use already.
    fn switch_to(&mut self, fastest: Kernel) {
        if self.kernels.as_ref().is_some_and(|kernels| kernels.planner.main_kernel() != fastest) {
            self.drop_kernels();
        }
    }
}

fn stage(gpu: &Gpu, request: KernelRequest) -> Result<Stage, Obstacle> {
    if !request.layout.rule.describe().has_circuit {
        // Such a rule has only one kernel.
        return Ok(Stage::Known(kernels::select(gpu, request)?.planner.main_kernel()));
    }
    if let Some(kernel) = Remembered::of(gpu).fastest(gpu, request.layout)
        && kernels::trusted(gpu, request, kernel)?.is_some()
    {
        // Its kernel for single steps must be ready too.
        kernels::select(gpu, request)?;
        return Ok(Stage::Known(kernel));
    }
    let mut entrants = Vec::new();
    for kernel in Kernel::all(request.layout, &Capabilities::of(gpu)) {
        let trusted = kernels::trusted(gpu, request, kernel)?;
        if kernel.purpose != Purpose::Single {
            entrants.extend(trusted);
        }
    }
    let incumbent = kernels::select(gpu, request)?.planner.main_kernel();
    Ok(Stage::Trials { incumbent, entrants })
}

impl Search {
    async fn new(engine: &GpuEngine, incumbent: Kernel, entrants: Vec<Trusted>) -> Result<Self> {
        let gpu = &engine.gpu;
        let size = trial_size(engine.layout.size, gpu.info.device_type);
        let kernels: Vec<_> = entrants.iter().map(|entrant| entrant.kernel).collect();
        let board = engine.board.cropped(gpu, size).await?;
        let trial_time = TRIAL_TIME.max(4 * gpu.time_round_trip().await?);
        Ok(Self {
            world: kind_of_world(engine.layout),
            tournament: Tournament::new(incumbent, &kernels, size),
            board,
            layout: Layout { size, ..engine.layout },
            pipelines: entrants.into_iter().flat_map(|entrant| entrant.pipelines).collect(),
            trial_time,
            budgets: HashMap::new(),
        })
    }

    /// Runs trials for about [`STEP_TIME`], and returns the winner if there is one by then.
    async fn run_trials(&mut self, gpu: &Gpu) -> Result<Option<Kernel>> {
        let began = gpu.clock.now();
        while let Some(kernel) = self.tournament.next_trial() {
            if gpu.clock.since(began) >= STEP_TIME {
                return Ok(None);
            }
            if let Some(rate) = self.time(gpu, kernel).await? {
                log::debug!("{}: {rate:.3e} cell updates a second", kernel.name(self.layout.size));
                self.tournament.record(rate);
            }
        }
        Ok(Some(self.tournament.winner()))
    }

    /// The kernel's cell updates a second, or `None` if the trial was too short to tell.
    async fn time(&mut self, gpu: &Gpu, kernel: Kernel) -> Result<Option<f64>> {
        let planner = Planner::new(self.layout, kernel, kernel, &gpu.device.limits());
        let kernels = KernelSet { planner, pipelines: self.pipelines.clone() };
        let budget = self.budgets.entry(kernel.shape).or_insert(FIRST_TRIAL_UPDATES);
        self.board.progress.forget();

        let began = gpu.clock.now();
        let plan = self.board.submit(gpu, &kernels, u64::MAX, *budget).await?;
        gpu.finish().await?;
        #[cfg(test)]
        super::tests::spend_scripted_time(kernel, plan.updates());
        let elapsed = gpu.clock.since(began).max(Duration::from_nanos(1));

        let updates = plan.updates() as f64;
        let growth = self.trial_time.div_duration_f64(elapsed).min(MOST_TRIAL_GROWTH);
        *budget = (updates * growth) as u64;
        let could_be_longer = plan.dispatches.len() < MOST_DISPATCHES;
        if elapsed < self.trial_time / 2 && could_be_longer {
            return Ok(None);
        }
        Ok(Some(updates / elapsed.as_secs_f64()))
    }
}

/// Past the size that fills an adapter, a larger trial only takes more memory. The height keeps its
/// remainder, so that the trial needs the same programs as the world.
fn trial_size(size: Size, kind: wgpu::DeviceType) -> Size {
    let most_cells: u32 = match kind {
        wgpu::DeviceType::Cpu => 1 << 24,
        wgpu::DeviceType::DiscreteGpu => 1 << 30,
        _ => 1 << 28,
    };
    let rows = (most_cells / size.width()).max(1024) / 4 * 4 + size.height() % 4;
    Size::clamped(size.width(), rows.min(size.height()))
}
