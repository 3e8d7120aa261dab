//! Which engine steps a census's soups.

use std::{cell::RefCell, sync::atomic::AtomicBool, time::Duration};

use super::{
    gpu::SoupStepper,
    soups::{SoupCensus, Soups},
    tally::Tally,
    workers,
};
use crate::{
    engine::{Engine, EngineRequest, Workload, choose},
    error::{Error, Result},
    gpu::Gpu,
    platform::{Instant, Stop, turns::block_on},
};

/// How long `auto` times each engine. Their soups count, so a trial of the faster costs nothing.
const TRIAL: Duration = Duration::from_secs(1);
/// A census that the CPU would finish in fewer seconds does not repay opening a device.
const GPU_WORTHY_SECONDS: f64 = 4.0;

pub(crate) struct Runner {
    request: EngineRequest,
    gpu: Option<SoupStepper>,
}

impl Soups {
    /// Runs the soups on all cores. Once another thread sets `stop`, it returns those that are done.
    ///
    /// # Errors
    /// If the rule is unfit or explosive, the root is not plain text, or the engine cannot be had.
    pub fn census(&self, stop: &AtomicBool) -> Result<SoupCensus> {
        let (mut runner, mut tally) = (Runner::new(self, stop)?, Tally::default());
        runner.run(self, &mut tally, stop, |_| ())?;
        Ok(self.report(&tally, runner.engine()))
    }
}

impl Runner {
    pub(crate) const ENGINES: [Engine; 3] = [Engine::Auto, Engine::Cpu, Engine::Gpu];

    /// Refuses a search that cannot be run, and opens a GPU if one is asked for.
    pub(crate) fn new(search: &Soups, stop: &AtomicBool) -> Result<Self> {
        if !Self::ENGINES.contains(&search.engine) {
            return Err(Error::World(format!("a census cannot run on {}", search.engine)));
        }
        search.check(stop)?;
        let request = EngineRequest::new(search.engine, search.adapter.as_deref());
        let gpu = open_gpu(search, &request, Workload::Light)?;
        Ok(Self { request, gpu })
    }

    /// What steps the soups now.
    pub(crate) fn engine(&self) -> Engine {
        if self.gpu.as_ref().is_some_and(SoupStepper::works) { Engine::Gpu } else { Engine::Cpu }
    }

    /// Adds to `tally` the soups that it lacks, in order, until it is complete or `stop` is set.
    /// `watch` sees it many times a second.
    pub(crate) fn run(
        &mut self,
        search: &Soups,
        tally: &mut Tally,
        stop: &AtomicBool,
        mut watch: impl FnMut(&Tally),
    ) -> Result<()> {
        let mut soups_a_second = |gpu: Option<&SoupStepper>, time, tally: &mut Tally| {
            let (began, before) = (Instant::now(), tally.soups);
            workers::run(search, gpu, time, tally, stop, &mut watch)?;
            Ok::<_, Error>((tally.soups - before) as f64 / began.elapsed().as_secs_f64())
        };
        if self.request.is_auto() && search.rule.describe().has_circuit {
            let on_cpu = soups_a_second(None, TRIAL, tally)?;
            let left = (search.share() - tally.soups) as f64;
            if left > on_cpu * GPU_WORTHY_SECONDS
                && !stop.is_raised()
                && let Some(gpu) = open_gpu(search, &self.request, Workload::Heavy)?
            {
                let on_gpu = soups_a_second(Some(&gpu), TRIAL, tally)?;
                log::info!("soups a second: {on_cpu:.0} on the CPU, and {on_gpu:.0} on the GPU");
                self.gpu = (on_gpu > on_cpu).then_some(gpu);
            }
        }
        soups_a_second(self.gpu.as_ref(), Duration::MAX, tally).map(drop)
    }
}

fn open_gpu(
    search: &Soups,
    request: &EngineRequest,
    workload: Workload,
) -> Result<Option<SoupStepper>> {
    let stepper = RefCell::new(None);
    let vet = async |gpu: &Gpu| {
        stepper.replace(Some(SoupStepper::new(gpu.clone(), search.rule)?));
        Ok(())
    };
    block_on(choose(request, workload, vet))?;
    Ok(stepper.take())
}
