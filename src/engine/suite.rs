//! Checks and times every kernel of both fast engines.

use std::{
    collections::HashMap,
    time::{Duration, Instant},
};

use fearless_simd::Level;

use super::{
    CpuEngine, Engine, ReferenceEngine, Stepper,
    gpu::{GpuEngine, Kernel, kernels},
};
use crate::{
    error::Result,
    gpu::Gpu,
    grid::{Edges, Grid, Rect, Size, Soup},
    platform::turns::block_on,
    rule::Rule,
};

/// Two whole passes or more of every kernel that works in pieces, and one generation more.
const CHECKED_GENERATIONS: u32 = 65;
const TIME_LIMIT: Duration = Duration::from_secs(200);
/// A kernel is left out at a size where checking it would take longer than this many seconds.
const SLOWEST_CHECK: f64 = 2.0;

pub(crate) struct Measurement {
    pub(crate) rule: Rule,
    pub(crate) size: Size,
    pub(crate) engine: Engine,
    pub(crate) kernel: String,
    pub(crate) correct: bool,
    pub(crate) generations_a_second: f64,
}

impl Measurement {
    pub(crate) fn updates_a_second(&self) -> f64 {
        self.generations_a_second * self.size.cells() as f64
    }
}

/// What has been measured at one size.
#[derive(Default)]
pub(super) struct Findings {
    pub(super) rows: Vec<Measurement>,
    /// Why kernels could not be run.
    left_out: Vec<String>,
    too_slow: usize,
}

/// A kernel of one of the engines.
enum Candidate {
    Gpu(Gpu, Kernel),
    Cpu(Level),
}

pub(crate) struct Suite {
    gpu: Option<Gpu>,
    includes_cpu: bool,
    began: Instant,
    /// Each kernel's latest cell updates a second, to foresee which would take too long.
    rates: HashMap<String, f64>,
}

impl Suite {
    pub(crate) fn new(gpu: Option<Gpu>, includes_cpu: bool) -> Self {
        Self { gpu, includes_cpu, began: Instant::now(), rates: HashMap::new() }
    }

    pub(crate) fn sizes(largest: Option<Size>) -> Vec<Size> {
        let squares = [1024, 4096, 16_384, 65_536].map(|side| Size::clamped(side, side));
        let mut sizes = [&[Size::DEFAULT][..], &squares].concat();
        sizes.retain(|size| largest.is_none_or(|largest| size.cells() < largest.cells()));
        sizes.extend(largest);
        sizes
    }

    /// The measurements at one size, and why any are missing.
    pub(crate) fn measure(&mut self, size: Size) -> Result<(Vec<Measurement>, Vec<String>)> {
        let mut found = Findings::default();
        for rule in [Rule::LIFE, "B34/S34".parse()?, Rule::WIREWORLD] {
            self.measure_rule(rule, size, &mut found)?;
        }
        let Findings { rows, mut left_out, too_slow } = found;
        left_out.dedup();
        if too_slow > 0 {
            left_out
                .push(format!("{too_slow} rows at {size} are left out: they would take too long"));
        }
        Ok((rows, left_out))
    }

    pub(super) fn measure_rule(
        &mut self,
        rule: Rule,
        size: Size,
        found: &mut Findings,
    ) -> Result<()> {
        let work = size.cells() as f64 * f64::from(CHECKED_GENERATIONS);
        let soup = rule.soup(Soup::new(0.5, 1)?, size);
        let samples = expected_samples(rule, &soup)?;
        // Engines start one at a time, since the largest grids fill the memory.
        for candidate in self.candidates(rule, size) {
            let rate = self.rates.entry(candidate.name()).or_insert(f64::INFINITY);
            if work / *rate > SLOWEST_CHECK || self.began.elapsed() > TIME_LIMIT {
                found.too_slow += 1;
                continue;
            }
            match block_on(candidate.measure(rule, &soup, &samples)) {
                Ok(row) => {
                    *rate = row.updates_a_second();
                    found.rows.push(row);
                }
                Err(why) => found.left_out.push(format!("{rule} at {size} is left out: {why}")),
            }
        }
        Ok(())
    }

    fn candidates(&self, rule: Rule, size: Size) -> Vec<Candidate> {
        let mut candidates = Vec::new();
        if let Some(gpu) = &self.gpu {
            let kernels = kernels::all(gpu, rule, Edges::Wrap, size);
            candidates
                .extend(kernels.into_iter().map(|kernel| Candidate::Gpu(gpu.clone(), kernel)));
        }
        if self.includes_cpu {
            candidates.extend(CpuEngine::levels().into_iter().map(Candidate::Cpu));
        }
        candidates
    }
}

impl Candidate {
    /// Is the same under every rule and at every size.
    fn name(&self) -> String {
        match self {
            Self::Gpu(_, kernel) => kernel.family_name().into(),
            Self::Cpu(level) => format!("{level:?}"),
        }
    }

    async fn measure(
        &self,
        rule: Rule,
        soup: &Grid,
        samples: &[(Rect, Grid)],
    ) -> Result<Measurement> {
        let size = soup.size();
        match self {
            Self::Gpu(gpu, kernel) => {
                // A small grid is one workgroup, so the kernel also gets the check that a run gives it.
                let passes = kernels::passes_check(gpu, *kernel, rule, Edges::Wrap, size).await?;
                let mut engine = GpuEngine::new(gpu, rule, Edges::Wrap, soup).await?;
                engine.force_kernel(*kernel);
                let row = check_and_time(&mut engine.into(), rule, size, samples).await?;
                Ok(Measurement { correct: row.correct && passes, ..row })
            }
            Self::Cpu(level) => {
                let engine = CpuEngine::at_level(*level, rule, Edges::Wrap, soup.clone());
                check_and_time(&mut engine.into(), rule, size, samples).await
            }
        }
    }
}

/// What the reference engine makes of the whole of a small torus, or of a large one's corners and
/// middle. Each sample is stepped with enough of its surroundings to be exact.
fn expected_samples(rule: Rule, soup: &Grid) -> Result<Vec<(Rect, Grid)>> {
    let (size, margin) = (soup.size(), CHECKED_GENERATIONS);
    let sample = Size::clamped(size.width().min(256), size.height().min(172));
    let [right, bottom] =
        [size.width() - sample.width(), size.height() - sample.height()].map(i64::from);
    let mut areas =
        vec![sample.at(0, 0), sample.at(right / 2, bottom / 2), sample.at(right, bottom)];
    areas.dedup();
    let expect = |area: Rect| {
        let mut around = Grid::empty(
            Size::clamped(area.width + 2 * margin, area.height + 2 * margin),
            soup.planes(),
        );
        for (x, y) in (0..around.size().height())
            .flat_map(|y| (0..area.width + 2 * margin).map(move |x| (x, y)))
        {
            let wrap = |at: i64, side: u32| (at - i64::from(margin)).rem_euclid(side.into()) as u32;
            let (from_x, from_y) = (area.x + i64::from(x), area.y + i64::from(y));
            around.set(x, y, soup.get(wrap(from_x, size.width()), wrap(from_y, size.height())));
        }
        let mut reference = ReferenceEngine::new(rule, Edges::Dead, around)?;
        reference.step(margin.into());
        Ok((area, reference.cells().region(sample.at(margin.into(), margin.into()))))
    };
    areas.into_iter().map(expect).collect()
}

async fn check_and_time(
    engine: &mut Stepper,
    rule: Rule,
    size: Size,
    samples: &[(Rect, Grid)],
) -> Result<Measurement> {
    engine.set_skipping(false);
    engine.step(CHECKED_GENERATIONS.into()).await?;
    let mut correct = true;
    for (area, expected) in samples {
        correct &= engine.read(*area).await? == *expected;
    }
    let generations_a_second = engine.generations_a_second(Duration::from_millis(100)).await?;
    Ok(Measurement {
        rule,
        size,
        engine: engine.engine(),
        kernel: engine.kernel(),
        correct,
        generations_a_second,
    })
}
