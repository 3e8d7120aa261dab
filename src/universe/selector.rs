//! When a universe changes its engine.
//!
//! Opening a device and compiling for it take a while, so that happens in the background while the
//! CPU steps. The GPU then runs on trial, and keeps the world if it is faster than the CPU was.

use std::time::Duration;

use super::{Options, Role};
use crate::{
    engine::{
        Choice, Device, Engine, EngineRequest, Layout, Stepper, Workload, choose,
        gpu::{GpuEngine, kernels},
    },
    error::Result,
    gpu::Gpu,
    platform::{IS_PAGE, Task, can_allocate_all},
};

/// About what it takes to open a device and compile a kernel. A shorter run stays on the CPU.
const GPU_START_TIME: Duration = Duration::from_millis(500);
/// Drivers can crash when they run out of address space. `auto` loads one only if it can have this
/// much, and still leave room to save the world. A browser's driver is in another process.
const DRIVER_BYTES: u64 = if IS_PAGE { 0 } else { 1 << 30 };
/// How long each engine is timed for.
const TRIAL_TIME: Duration = Duration::from_millis(250);
/// A window takes its GPU with no trial, unless each answer from that is as late as this.
const SLOW_ANSWER: Duration = Duration::from_millis(50);
/// The GPU gets another trial once the grid has this many times the cells.
const GROWTH_FOR_RETRIAL: u64 = 4;

pub(super) struct Selector {
    request: EngineRequest,
    role: Role,
    phase: Phase,
    /// The work of the present phase.
    meter: Meter,
    /// What a named GPU last compiled for in the background. If that failed, it is not repeated.
    last_prepared: Option<Layout>,
}

enum Phase {
    /// The user named this engine.
    Named(Choice),
    /// The user named the GPU, which is compiling kernels for a new layout.
    NamedAndPreparing(Gpu, Task<()>),
    /// The run has been too short to look for a GPU.
    Young,
    /// A GPU is being looked for, and readied for this layout.
    Searching(Layout, Task<Choice>),
    /// This GPU is ready, but the CPU has yet to be timed.
    TimingCpu(Gpu),
    /// This GPU steps, and must beat the CPU's generations a second.
    TimingGpu(Gpu, f64),
    OnGpu(Gpu),
    /// No GPU was to be had for this layout, or the CPU was faster.
    Declined(Layout),
}

#[derive(Default)]
struct Meter {
    generations: f64,
    time: Duration,
}

impl Meter {
    fn generations_a_second(&self) -> f64 {
        self.generations / self.time.as_secs_f64()
    }
}

impl Selector {
    /// Fails if the user named an engine that cannot run a world of this layout.
    pub(super) async fn new(options: &Options, layout: Layout) -> Result<Self> {
        let request = options.request.clone();
        let phase = if request.is_auto() {
            Phase::Young
        } else {
            let vet = async |gpu: &Gpu| prepare(gpu, layout).await;
            Phase::Named(choose(&request, Workload::Heavy, vet).await?)
        };
        Ok(Self {
            request,
            role: options.role,
            phase,
            meter: Meter::default(),
            last_prepared: None,
        })
    }

    pub(super) fn is_auto(&self) -> bool {
        self.request.is_auto()
    }

    pub(super) fn is_preparing(&self) -> bool {
        matches!(self.phase, Phase::Searching(..) | Phase::NamedAndPreparing(..))
    }

    /// Whether the engines are being timed against each other.
    pub(super) fn is_racing(&self) -> bool {
        matches!(self.phase, Phase::TimingCpu(_) | Phase::TimingGpu(..))
    }

    /// Notes work that the present engine has done.
    pub(super) fn record(&mut self, generations: u64, time: Duration) {
        self.meter.generations += generations as f64;
        self.meter.time += time;
    }

    /// The GPU could not take a world of this layout.
    pub(super) fn decline(&mut self, layout: Layout) {
        self.enter(Phase::Declined(layout));
    }

    pub(super) fn stay_on_cpu(&mut self) {
        self.request = EngineRequest { engine: Engine::Cpu, device: Device::Missing, memory: None };
        self.enter(Phase::Named(Choice::Cpu));
    }

    /// The engine that should hold a world of this layout now.
    pub(super) async fn choice_for(&mut self, layout: Layout) -> Choice {
        self.review(layout).await;
        match &self.phase {
            Phase::Named(choice) => choice.clone(),
            Phase::NamedAndPreparing(gpu, _) | Phase::TimingGpu(gpu, _) | Phase::OnGpu(gpu) => {
                Choice::Gpu(gpu.clone())
            }
            Phase::Young | Phase::Searching(..) | Phase::TimingCpu(_) | Phase::Declined(_) => {
                Choice::Cpu
            }
        }
    }

    /// Waits for the kernels of a GPU that the user named. Nothing can step in its place.
    pub(super) async fn wait_until_ready(&mut self) -> Result<()> {
        let Phase::NamedAndPreparing(gpu, _) = &self.phase else { return Ok(()) };
        let ready = Phase::Named(Choice::Gpu(gpu.clone()));
        match self.enter(ready) {
            Phase::NamedAndPreparing(_, task) => task.finish().await,
            _ => Ok(()),
        }
    }

    /// Looks for a GPU now, however short the run has been, and waits for the answer.
    pub(super) async fn look_for_gpu(&mut self, layout: Layout) {
        if matches!(self.phase, Phase::Young) {
            self.begin_search(layout);
        }
        self.finish_search().await;
    }

    /// Returns the phase that is over.
    fn enter(&mut self, phase: Phase) -> Phase {
        self.meter = Meter::default();
        std::mem::replace(&mut self.phase, phase)
    }

    async fn review(&mut self, layout: Layout) {
        let is_timed = self.meter.time >= TRIAL_TIME;
        match &self.phase {
            Phase::Named(Choice::Gpu(gpu)) if !is_prepared(gpu, layout) => {
                self.prepare_named(gpu.clone(), layout);
            }
            Phase::NamedAndPreparing(gpu, task) if task.is_finished() => {
                // If the kernels failed, the engine says so when it is asked to step.
                self.enter(Phase::Named(Choice::Gpu(gpu.clone())));
            }
            Phase::Young if self.role == Role::Window || self.meter.time >= GPU_START_TIME => {
                self.begin_search(layout);
            }
            Phase::Searching(_, task) if task.is_finished() => self.finish_search().await,
            Phase::TimingCpu(gpu) if is_timed => {
                self.enter(Phase::TimingGpu(gpu.clone(), self.meter.generations_a_second()));
            }
            Phase::TimingGpu(gpu, cpu_rate) if is_timed => {
                let gpu_rate = self.meter.generations_a_second();
                let adapter = gpu.description();
                log::info!(
                    "generations a second: {gpu_rate:.0} on {adapter}, {cpu_rate:.0} on the CPU"
                );
                let gpu_wins = gpu_rate > *cpu_rate;
                self.enter(if gpu_wins {
                    Phase::OnGpu(gpu.clone())
                } else {
                    Phase::Declined(layout)
                });
            }
            Phase::Declined(declined) if self.deserves_retrial(*declined, layout) => {
                self.enter(Phase::Young);
            }
            _ => {}
        }
        // The CPU steps a new rule or size while its kernels compile.
        if let Phase::TimingGpu(gpu, _) | Phase::OnGpu(gpu) = &self.phase
            && !is_prepared(gpu, layout)
        {
            self.begin_search(layout);
        }
    }

    fn deserves_retrial(&self, declined: Layout, now: Layout) -> bool {
        let (before, after) = (declined.size.cells(), now.size.cells());
        let has_grown = after >= before * GROWTH_FOR_RETRIAL;
        let may_fit_now = self.role == Role::Window && after < before;
        now.rule != declined.rule || has_grown || may_fit_now
    }

    fn prepare_named(&mut self, gpu: Gpu, layout: Layout) {
        let device = gpu.clone();
        // Without a task, the engine prepares when it is first asked to step.
        let is_new = self.last_prepared.replace(layout) != Some(layout);
        if is_new
            && self.role == Role::Window
            && let Ok(task) = Task::spawn("kernels", async move || prepare(&device, layout).await)
        {
            self.enter(Phase::NamedAndPreparing(gpu, task));
        }
    }

    fn begin_search(&mut self, layout: Layout) {
        let grid_bytes = layout.size.cells() * layout.rule.planes() as u64 / 8;
        if !can_allocate_all(&[DRIVER_BYTES + grid_bytes]) {
            self.decline(layout);
            return;
        }
        let request = self.request.clone();
        let search = async move || {
            choose(&request, Workload::Heavy, async |gpu: &Gpu| prepare(gpu, layout).await).await
        };
        match Task::spawn("kernels", search) {
            Ok(task) => self.enter(Phase::Searching(layout, task)),
            Err(_) => self.enter(Phase::Declined(layout)),
        };
    }

    async fn finish_search(&mut self) {
        let Phase::Searching(layout, _) = self.phase else { return };
        let Phase::Searching(_, task) = self.enter(Phase::Declined(layout)) else { return };
        let Ok(Choice::Gpu(gpu)) = task.finish().await else { return };
        // A later search, for another layout, need not open a device again.
        self.request.device = Device::Open(gpu.clone());
        self.enter(match self.role {
            Role::Window if gpu.latency < SLOW_ANSWER => Phase::OnGpu(gpu),
            _ => Phase::TimingCpu(gpu),
        });
    }
}

/// Compiles and checks the kernels for a layout, if the device can hold it.
async fn prepare(gpu: &Gpu, layout: Layout) -> Result<()> {
    let Layout { rule, edges, size } = Stepper::for_kernels(layout)?;
    GpuEngine::check_size(gpu, rule, size)?;
    kernels::prepare(gpu, rule, edges, size).await
}

fn is_prepared(gpu: &Gpu, layout: Layout) -> bool {
    let Ok(Layout { rule, edges, size }) = Stepper::for_kernels(layout) else { return false };
    GpuEngine::check_size(gpu, rule, size).is_ok() && kernels::is_prepared(gpu, rule, edges, size)
}
