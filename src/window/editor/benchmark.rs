//! The Benchmark button: the present world and a ladder of sizes, timed on each engine.

use std::sync::atomic::AtomicBool;

use super::{
    Editor,
    event::Benchmark,
    jobs::{JobKind, Outcome, Progress},
};
use crate::{
    engine::{Device, Engine, EngineRequest, HashLife, Speeds, WHOLE_PASS, markdown},
    error::Result,
    gpu::Gpu,
    grid::{Generation, Size},
    platform::{IS_PAGE, Stop},
    universe::{Options, Setup, Snapshot, TIMED_DENSITY, Timings, Universe},
    window::locale::{Text, text},
};

/// The sides of the soups of Life that make one machine comparable with another.
const LADDER: &[u32] = if IS_PAGE { &[256, 1024, 4096] } else { &[256, 1024, 4096, 16_384] };
/// A browser's clock is coarse, and its GPU is slow to answer, so a run takes at least this long.
const LEAST_SECONDS: f64 = 0.1;
/// HashLife can step a quiet world any distance in no time.
const MOST_GENERATIONS: Generation = 1 << 30;
/// An engine climbs no further once a generation of the next size would take this many seconds.
const SLOWEST_GENERATION: f64 = 0.5;

impl Editor {
    /// `gpu` is the device that draws the window.
    pub(super) async fn benchmark(&mut self, gpu: Option<Gpu>) -> Result<()> {
        if self.jobs.has(JobKind::Benchmark) {
            return Ok(());
        }
        let present = self.world.universe.snapshot().await?;
        self.benchmark_progress = Progress::default();
        let progress = self.benchmark_progress.clone();
        self.jobs.start(JobKind::Benchmark, async move |stop: &_| {
            let mut run = Run { found: Benchmark::default(), gpu, stop };
            run.time_all(&present, LADDER, &progress).await?;
            Ok(Outcome::Benchmarked(Box::new(run.finish())))
        })
    }
}

struct Run<'a> {
    found: Benchmark,
    gpu: Option<Gpu>,
    stop: &'a AtomicBool,
}

impl Run<'_> {
    async fn time_all(
        &mut self,
        present: &Snapshot,
        ladder: &[u32],
        progress: &Progress,
    ) -> Result<()> {
        let can_step = self.gpu.as_ref().is_some_and(Gpu::has_compute_shaders);
        let engines = if can_step { &[Engine::Cpu, Engine::Gpu][..] } else { &[Engine::Cpu] };
        let hashlife = HashLife::can_run(present.rule, present.edges).then_some(Engine::HashLife);
        let world = format!(
            "{}, as it was open at generation {}",
            present.describe_grid(),
            present.generation
        );
        for engine in engines.iter().copied().chain(hashlife) {
            let speeds = self.time(present, &world, engine).await;
            self.found.present.extend(speeds);
        }
        for (done, &side) in (1..).zip(ladder) {
            progress.set(done as f32 / (ladder.len() + 1) as f32);
            if self.is_stopped() {
                break;
            }
            let size = Size::clamped(side, side);
            let (soup, _) = match Setup::soup(TIMED_DENSITY, 1).size(size).snapshot() {
                Ok(soup) => soup,
                Err(why) => {
                    self.found.failures.push(Text::verbatim(why));
                    break;
                }
            };
            for &engine in engines {
                let last = self.found.ladder.iter().rfind(|(_, row)| row.engine == engine);
                let seconds =
                    last.map_or(0.0, |(_, row)| size.cells() as f64 / row.updates_a_second);
                if seconds < SLOWEST_GENERATION {
                    let speeds = self.time(&soup, &size.to_string(), engine).await;
                    self.found.ladder.extend(speeds.map(|speeds| (side, speeds)));
                }
            }
        }
        Ok(())
    }

    fn is_stopped(&self) -> bool {
        self.stop.is_raised()
    }

    /// There are no speeds if it was stopped or has failed.
    async fn time(&mut self, start: &Snapshot, world: &str, engine: Engine) -> Option<Speeds> {
        self.measure(start, world, engine).await.unwrap_or_else(|why| {
            let (engine, why) = (engine.to_string(), why.to_string());
            self.found.failures.push(text!(
                "benchmark-failed",
                world = world,
                engine = engine,
                detail = why
            ));
            None
        })
    }

    async fn measure(
        &self,
        start: &Snapshot,
        world: &str,
        engine: Engine,
    ) -> Result<Option<Speeds>> {
        if self.is_stopped() {
            return Ok(None);
        }
        let gpu = self.gpu.clone().filter(|_| engine == Engine::Gpu);
        let request = EngineRequest {
            engine,
            device: gpu.map_or(Device::Missing, Device::Open),
            memory: None,
        };
        let mut universe =
            Universe::new(start.clone(), Options { request, ..Options::default() }).await?;
        let (mut generations, mut timings) = (1, Timings::default());
        universe.warm_up(start, generations).await?;
        while !timings.are_enough() {
            if self.is_stopped() {
                return Ok(None);
            }
            let seconds = universe.time_run(start, generations).await?;
            // A short run can be slow by chance, as when a kernel is compiled for it, and an engine
            // is at its best only in whole passes.
            let is_part_of_pass =
                start.rule.describe().has_circuit && generations < Generation::from(WHOLE_PASS);
            let least = if is_part_of_pass { SLOWEST_GENERATION } else { LEAST_SECONDS };
            let is_short = seconds < least && timings.0.len() < 2;
            if is_short && generations < MOST_GENERATIONS {
                generations *= if seconds < LEAST_SECONDS / 8.0 { 4 } else { 2 };
                timings.0.clear();
            } else {
                timings.0.push(seconds);
            }
        }
        Ok(Some(universe.speeds(world.into(), generations, &timings)))
    }

    fn finish(self) -> Benchmark {
        let rows = self.found.present.iter().chain(self.found.ladder.iter().map(|(_, row)| row));
        let is_software = self.gpu.as_ref().is_some_and(Gpu::is_software);
        Benchmark { report: markdown(self.gpu.as_ref(), rows), is_software, ..self.found }
    }
}

#[cfg(test)]
mod tests {
    use pollster::block_on;

    use super::*;

    fn run(present: &Setup, gpu: Option<Gpu>, is_stopped: bool) -> Benchmark {
        let mut run = Run { found: Benchmark::default(), gpu, stop: &AtomicBool::new(is_stopped) };
        let present = present.snapshot().unwrap().0;
        block_on(run.time_all(&present, &[64], &Progress::default())).unwrap();
        run.finish()
    }

    #[test]
    fn it_times_the_present_rule_and_size_and_then_the_ladder_on_each_engine() {
        let present = Setup::soup(0.3, 1).size(Size::clamped(96, 40)).rule("maze".parse().unwrap());
        let found = run(&present, Some(Gpu::shared().clone()), false);
        let rows: Vec<_> =
            found.present.iter().chain(found.ladder.iter().map(|row| &row.1)).collect();
        let facts = |row: &&Speeds| {
            let cells = (row.updates_a_second / row.generations_a_second).round();
            (row.rule.to_string(), row.engine, cells)
        };
        let expected =
            [("B3/S12345", 96.0 * 40.0), ("B3/S23", 64.0 * 64.0)].map(|(rule, cells)| {
                [Engine::Cpu, Engine::Gpu].map(|engine| (rule.to_owned(), engine, cells))
            });
        assert_eq!(Vec::from_iter(rows.iter().map(facts)), expected.concat());
        assert!(found.report.contains("| B3/S12345 | 96x40") && found.failures.is_empty());
        assert!(found.report.contains("- Driver: ") && !found.report.contains("Driver: none"));
    }

    #[test]
    fn a_stopped_one_claims_nothing() {
        let found = run(&Setup::soup(0.3, 1), None, true);
        assert!(found.present.is_empty() && found.ladder.is_empty() && found.failures.is_empty());
    }
}
