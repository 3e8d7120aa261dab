//! Counting afterwards, in the background, the generations that the graph has missed.

use std::{sync::atomic::AtomicBool, time::Duration};

use super::{
    Editor,
    edits::change::Change,
    graph::{Recount, Sample},
    history::replay::Replay,
    jobs::{JobKind, Outcome},
};
use crate::{
    engine::{Engine, EngineRequest, Slice},
    error::Result,
    grid::{Generation, Totals},
    platform::{Instant, Stop, lower_priority, turns::give_way},
    universe::{Options, Universe},
};

/// Generations that went by uncounted are counted afterwards, in the background, within these limits.
const MOST_GENERATIONS_TO_RECOUNT: Generation = 10_000;

const MOST_CELLS_TO_RECOUNT: u64 = 1 << 25;

const RECOUNT_TIME: Duration = Duration::from_secs(3);

impl Editor {
    /// Starts to count the generations that the graph has missed, once the world is at rest.
    pub(super) fn recount(&mut self) -> Result<()> {
        if !self.is_at_rest() || self.jobs.has(JobKind::Recount) {
            return Ok(());
        }
        let history = &self.world.history;
        if !std::mem::take(&mut self.display.stats.graph.has_gap) {
            return Ok(());
        }
        let limit = history.first_generation().saturating_add(MOST_GENERATIONS_TO_RECOUNT);
        let replay = history.replay_from_start(self.world.generation().min(limit));
        let (version, rule) = (history.version(), self.world.universe.rule());
        // Heads and populations do not belong on one graph.
        if !is_small(&replay) || !replay.base.rule.has_states_of(rule) {
            return Ok(());
        }
        self.jobs.start(JobKind::Recount, async move |stop: &_| {
            lower_priority();
            let mut samples = Vec::new();
            // The graph merely stays coarse from where a recount fails.
            if let Err(why) = count_each(&replay, stop, &mut samples).await {
                log::info!("the population graph is not filled in: {why}");
            }
            Ok(Outcome::Recounted(Recount { samples, version }))
        })
    }

    pub(super) fn conclude_recount(&mut self, recount: Recount) {
        let graph = &mut self.display.stats.graph;
        if recount.version == self.world.history.version() {
            graph.merge(recount.samples);
        } else {
            graph.has_gap = true;
        }
    }
}

fn is_small(replay: &Replay) -> bool {
    let has_few_cells = |width: i128, height: i128| {
        width.saturating_mul(height) <= i128::from(MOST_CELLS_TO_RECOUNT)
    };
    let start = replay.base.cells.area();
    has_few_cells(start.width, start.height)
        && replay.edits.iter().all(|edit| match &edit.change {
            Change::Layout(layout) => layout.size.cells() <= MOST_CELLS_TO_RECOUNT,
            change => change.reach().is_none_or(|cells| {
                let both = cells.union(start);
                has_few_cells(both.width, both.height)
            }),
        })
}

async fn count_each(replay: &Replay, stop: &AtomicBool, samples: &mut Vec<Sample>) -> Result<()> {
    let options = Options { request: EngineRequest::new(Engine::Cpu, None), ..Options::default() };
    let mut universe = Universe::new((*replay.base).clone(), options).await?;
    let (mut edits, began) = (replay.edits.iter().peekable(), Instant::now());
    loop {
        give_way().await;
        let now = universe.generation();
        while let Some(edit) = edits.next_if(|edit| edit.generation == now) {
            edit.change.apply(&mut universe).await?;
        }
        let count = universe.count().await?;
        samples.retain(|&(earlier, _)| earlier < now);
        samples.push((now, count.heads.unwrap_or(count.population)));

        let is_too_much = began.elapsed() > RECOUNT_TIME
            || universe.layout().size.cells() > MOST_CELLS_TO_RECOUNT;
        if now == replay.generation || is_too_much || stop.is_raised() {
            return Ok(());
        }
        let to = edits.peek().map_or(replay.generation, |edit| edit.generation);
        let totals = universe.advance_counting(to).await?;
        if totals.is_empty() {
            universe.advance(now + 1, Slice::BATCH).await?;
        }
        let shown = |totals: Totals| totals.heads.unwrap_or(totals.population);
        samples.extend((now + 1..).zip(totals.into_iter().map(shown)));
    }
}
