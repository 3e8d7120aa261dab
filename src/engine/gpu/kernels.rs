//! Getting kernels ready before they step a world.
//!
//! [`select`] chooses among the kernels that have passed their checks. It never waits: when it
//! needs a verdict that nobody has yet, it names the check, which the caller may run.

use super::{
    check::{Check, Verdict},
    kernel::{Capabilities, Kernel, Purpose},
    passes::KernelSet,
    pipelines::Pipelines,
    plan::Planner,
    remembered::Remembered,
    shape::Shape,
    source::Program,
};
use crate::{
    engine::Layout,
    error::{Error, Result},
    gpu::Gpu,
    grid::{Edges, Size},
    rule::Rule,
};

/// On a smaller grid, surveying the tiles would cost more than a tenth of stepping them.
const LEAST_CELLS_TO_SKIP: u64 = 1 << 22;

/// What an engine needs kernels for.
#[derive(Clone, Copy, Debug)]
pub(super) struct KernelRequest {
    pub(super) layout: Layout,
    /// Whether to skip quiet tiles. `None` leaves it to the grid's size.
    pub(super) skipping: Option<bool>,
}

/// Why kernels are not ready.
pub(super) enum Obstacle {
    Unchecked(Box<Check>),
    Failed(Error),
}

/// A kernel that has passed its check.
pub(super) struct Trusted {
    pub(super) kernel: Kernel,
    pub(super) pipelines: Pipelines,
    /// Whether it has also passed with the survey.
    can_skip: bool,
}

/// Compiles and checks all that stepping and counting such a world needs.
pub(crate) async fn prepare(gpu: &Gpu, rule: Rule, edges: Edges, size: Size) -> Result<()> {
    checked(gpu, KernelRequest::new(rule, edges, size)).await.map(drop)
}

/// Whether [`prepare`] has nothing left to do. It is quick to ask.
pub(crate) fn is_prepared(gpu: &Gpu, rule: Rule, edges: Edges, size: Size) -> bool {
    select(gpu, KernelRequest::new(rule, edges, size)).is_ok()
}

/// Every kernel that the device can run for such a world, the simplest first.
pub(crate) fn all(gpu: &Gpu, rule: Rule, edges: Edges, size: Size) -> Vec<Kernel> {
    Kernel::all(Layout { rule, edges, size }, &Capabilities::of(gpu))
}

/// Whether one of [`all`] passes the check that comes before its first use on such a world.
pub(crate) async fn passes_check(
    gpu: &Gpu,
    kernel: Kernel,
    rule: Rule,
    edges: Edges,
    size: Size,
) -> Result<bool> {
    let check = Check::stepping(kernel, Layout { rule, edges, size });
    Ok(matches!(check.run(gpu).await?, Verdict::Passed(_)))
}

impl KernelRequest {
    fn new(rule: Rule, edges: Edges, size: Size) -> Self {
        Self { layout: Layout { rule, edges, size }, skipping: None }
    }

    fn skips_now(self) -> bool {
        self.skipping.unwrap_or(self.layout.size.cells() >= LEAST_CELLS_TO_SKIP)
    }

    /// An open plane is readied for the sizes that it will grow to.
    fn may_skip(self) -> bool {
        self.skips_now() || self.skipping.is_none() && self.layout.edges == Edges::Open
    }
}

/// Runs checks until there are kernels to step with, or none is left to try.
pub(super) async fn checked(gpu: &Gpu, request: KernelRequest) -> Result<KernelSet> {
    let mut has_checked = false;
    loop {
        match select(gpu, request) {
            Ok(kernels) => {
                let level = if has_checked { log::Level::Info } else { log::Level::Debug };
                log_choice(gpu, request.layout, &kernels, level);
                return Ok(kernels);
            }
            Err(Obstacle::Unchecked(check)) => check.run(gpu).await?,
            Err(Obstacle::Failed(why)) => return Err(why),
        };
        has_checked = true;
    }
}

pub(super) async fn checked_census(gpu: &Gpu, rule: Rule) -> Result<wgpu::ComputePipeline> {
    let verdict = Check::Census(rule).run(gpu).await?;
    census_pipeline(gpu, rule, verdict)
}

/// Compiles `main`, and the kernel for single steps, and checks neither.
pub(super) async fn unchecked(
    gpu: &Gpu,
    request: KernelRequest,
    main: Kernel,
) -> Result<KernelSet> {
    let adapter = Capabilities::of(gpu);
    let single = single_steppers(request.layout, &adapter, main).first().copied().unwrap_or(main);
    let mut planner = Planner::new(request.layout, main, single, &adapter.limits);
    planner.skips_tiles = request.skips_now();
    KernelSet::compile(gpu, planner).await
}

/// The kernel that [`checked`] would choose, if those that have yet to be checked pass.
pub(super) fn expected(gpu: &Gpu, request: KernelRequest) -> Option<Kernel> {
    match select(gpu, request) {
        Ok(kernels) => Some(kernels.planner.main_kernel()),
        Err(_) => preferences(gpu, request.layout).first().copied(),
    }
}

/// The most preferred kernels that have passed their checks.
pub(super) fn select(gpu: &Gpu, request: KernelRequest) -> Result<KernelSet, Obstacle> {
    let layout = request.layout;
    let census = verdict(gpu, Check::Census(layout.rule))?;
    census_pipeline(gpu, layout.rule, census).map_err(Obstacle::Failed)?;

    let mut candidates = preferences(gpu, layout);
    // A plane that has grown goes on with a kernel that is ready, until tuning finds a better.
    if layout.edges == Edges::Open {
        let is_ready = |kernel| matches!(trusted(gpu, request, kernel), Ok(Some(_)));
        candidates.sort_by_key(|&kernel| kernel.purpose == Purpose::Single || !is_ready(kernel));
    }
    let main = first_trusted(gpu, request, &candidates)?;
    let adapter = Capabilities::of(gpu);
    let single = first_trusted(gpu, request, &single_steppers(layout, &adapter, main.kernel))?;

    let mut planner = Planner::new(layout, main.kernel, single.kernel, &adapter.limits);
    planner.skips_tiles = request.skips_now() && main.can_skip && single.can_skip;
    let mut pipelines = main.pipelines;
    pipelines.extend(single.pipelines);
    Ok(KernelSet { planner, pipelines })
}

/// The kernel with its pipelines, or `None` if it failed its check.
pub(super) fn trusted(
    gpu: &Gpu,
    request: KernelRequest,
    kernel: Kernel,
) -> Result<Option<Trusted>, Obstacle> {
    let Verdict::Passed(pipelines) = verdict(gpu, Check::stepping(kernel, request.layout))? else {
        return Ok(None);
    };
    if request.may_skip()
        && kernel.has_tiles()
        && let Verdict::Passed(pipelines) = verdict(gpu, Check::skipping(kernel, request.layout))?
    {
        return Ok(Some(Trusted { kernel, pipelines, can_skip: true }));
    }
    Ok(Some(Trusted { kernel, pipelines, can_skip: false }))
}

fn first_trusted(
    gpu: &Gpu,
    request: KernelRequest,
    kernels: &[Kernel],
) -> Result<Trusted, Obstacle> {
    for &kernel in kernels {
        if let Some(trusted) = trusted(gpu, request, kernel)? {
            return Ok(trusted);
        }
    }
    let (adapter, rule) = (gpu.description(), request.layout.rule);
    Err(Obstacle::Failed(Error::Gpu(format!(
        "{adapter} cannot be trusted with {rule}: no kernel gives the same cells as the CPU engine"
    ))))
}

fn verdict(gpu: &Gpu, check: Check) -> Result<Verdict, Obstacle> {
    check.verdict(gpu).ok_or_else(|| Obstacle::Unchecked(Box::new(check)))
}

fn census_pipeline(gpu: &Gpu, rule: Rule, verdict: Verdict) -> Result<wgpu::ComputePipeline> {
    match verdict {
        Verdict::Passed(pipelines) => Ok(pipelines[&Program::Census { rule }].clone()),
        Verdict::Failed(why) => {
            let adapter = gpu.description();
            Err(Error::Gpu(format!("{adapter} cannot be trusted with {rule}: {why}")))
        }
    }
}

/// The fastest kernel if that is known, then the likeliest, then the rest from the simplest up.
fn preferences(gpu: &Gpu, layout: Layout) -> Vec<Kernel> {
    let mut kernels = Vec::from_iter(Remembered::of(gpu).fastest(gpu, layout));
    kernels.extend(Kernel::likeliest_first(layout, &Capabilities::of(gpu)));
    kernels
}

/// The kernels that can take single steps beside `main`, the best first.
fn single_steppers(layout: Layout, adapter: &Capabilities, main: Kernel) -> Vec<Kernel> {
    if let Shape::Whole(_) | Shape::Texels = main.shape {
        return vec![main];
    }
    let purposes = [Purpose::Single, Purpose::Medium, Purpose::Small];
    purposes.into_iter().filter_map(|purpose| Kernel::new(purpose, layout, adapter)).collect()
}

fn log_choice(gpu: &Gpu, layout: Layout, kernels: &KernelSet, level: log::Level) {
    let kernel = kernels.planner.main_kernel();
    let reason = if Remembered::of(gpu).fastest(gpu, layout) == Some(kernel) {
        "it was the fastest when they were timed"
    } else if preferences(gpu, layout).first() == Some(&kernel) {
        "it is likely to be the fastest"
    } else {
        "no likelier kernel has passed its check"
    };
    let Layout { rule, size, .. } = layout;
    log::log!(level, "{} steps {rule} at {size}: {reason}", kernel.name(size));
}
