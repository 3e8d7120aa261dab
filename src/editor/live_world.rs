//! A universe with its history: edits that can be undone, and travel to any generation.

use std::time::Duration;

use super::{
    Opening,
    change::Change,
    checkpoints::Checkpointer,
    history::{Direction, History, Waypoint},
    trace::{TRACE_LENGTH, Trace},
    under_pen::UnderPen,
    wiring::{effect_on_wiring, moves_electrons},
};
use crate::{
    engine::{Device, Engine, EngineRequest, Slice},
    error::Result,
    gpu::Gpu,
    grid::{Generation, MAX_AGE},
    locale::{Text, text},
    pattern::Probe,
    platform::Instant,
    rule::Rule,
    universe::{Options, Role, Snapshot, Universe},
};

/// Ages are exact after this many generations have been stepped one by one.
pub(super) const AGE_RUN_UP: Generation = MAX_AGE as Generation;
/// How long a picture may wait for the generations that are stepped one by one for its ages.
const AGEING_TIME: Duration = Duration::from_millis(45);
/// How long a slice may go on reading the probes.
const TRACING_TIME: Duration = Duration::from_millis(16);
/// While stepping, checkpoints take at most one part in this many of the time.
const CHECKPOINT_PATIENCE: u32 = 20;
/// A larger grid is not replayed merely to find its ages.
const MOST_CELLS_TO_REPLAY_FOR_AGES: u64 = 1 << 22;

pub(super) struct LiveWorld {
    pub(super) universe: Universe,
    pub(super) history: History,
    pub(super) seek: Option<Seek>,
    pub(super) checkpointer: Checkpointer,
    pub(super) trace: Trace,
    /// The engine that the user asked for.
    engine: Engine,
    memory: Option<u64>,
    /// What one generation with its ages last took.
    ageing_cost: Duration,
    /// The engine on which this generation was replayed for its ages or probes. Once is enough.
    replayed_on: Option<Engine>,
    /// There is one while the world runs under the pen.
    under_pen: Option<UnderPen>,
}

/// Travel to a generation, by way of the edits that lie before it.
#[derive(Clone, Copy)]
pub(super) struct Seek {
    pub(super) to: Generation,
    began: Instant,
}

impl Seek {
    pub(super) const LONG: Duration = Duration::from_millis(400);

    /// Whether it has gone on long enough to show. Until then the screen keeps the old generation.
    pub(super) fn is_long(self) -> bool {
        self.began.elapsed() > Self::LONG
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Stepping {
    InBulk,
    /// Ages and probes follow each generation.
    OneByOne,
}

impl LiveWorld {
    pub(super) async fn new(opening: Opening, request: EngineRequest) -> Result<Self> {
        Ok(Self {
            engine: request.engine,
            memory: request.memory,
            universe: start_universe(&opening.snapshot, request).await?,
            history: History::new(opening),
            seek: None,
            checkpointer: Checkpointer::default(),
            trace: Trace::default(),
            ageing_cost: AGEING_TIME,
            replayed_on: None,
            under_pen: None,
        })
    }

    pub(super) fn generation(&self) -> Generation {
        self.universe.generation()
    }

    /// The generation that is shown, or soon will be.
    pub(super) fn destination(&self) -> Generation {
        self.seek.map_or(self.generation(), |seek| seek.to)
    }

    /// The engine for replays in the background. A GPU is worth opening only to keep up with one.
    pub(super) fn background_engine(&self) -> EngineRequest {
        match self.universe.engine() {
            Engine::Gpu => EngineRequest { device: Device::Any, ..self.without_gpu() },
            _ => self.without_gpu(),
        }
    }

    fn without_gpu(&self) -> EngineRequest {
        EngineRequest { engine: Engine::Auto, device: Device::Missing, memory: self.memory }
    }

    pub(super) fn has_lost_device(&self) -> bool {
        self.universe.gpu().is_some_and(Gpu::has_failed)
    }

    /// Moves to a new universe, and replays to where the old one was. Nothing is read from the
    /// old one, whose device may be lost. If the engine cannot start there, the CPU stands in.
    pub(super) async fn use_device(&mut self, device: Device) -> Result<()> {
        let to = self.destination();
        let waypoint = self.waypoint_for(to);
        let lacks_gpu = matches!(device, Device::Missing) && self.engine == Engine::Gpu;
        let engine = if lacks_gpu { Engine::Cpu } else { self.engine };
        let (universe, outcome) = match start_universe(
            &waypoint.snapshot,
            EngineRequest { engine, device, memory: self.memory },
        )
        .await
        {
            Ok(universe) => (universe, Ok(())),
            Err(why) => {
                let cpu = self.without_gpu();
                (start_universe(&waypoint.snapshot, cpu).await?, Err(why))
            }
        };
        self.universe = universe;
        self.checkpointer = Checkpointer::default();
        self.replayed_on = None;
        self.seek_from(&waypoint, to);
        outcome
    }

    /// Changes the world, as a new step of undo.
    pub(super) async fn edit(&mut self, change: Change) -> Result<()> {
        self.apply(&change).await?;
        self.history.begin_step(self.generation());
        self.record(change).await
    }

    /// Makes several changes as one step of undo.
    pub(super) async fn edit_at_once(
        &mut self,
        changes: impl IntoIterator<Item = Change>,
    ) -> Result<()> {
        for (index, change) in changes.into_iter().enumerate() {
            match index {
                0 => self.edit(change).await?,
                _ => self.continue_edit(change).await?,
            }
        }
        Ok(())
    }

    /// Changes the world, as a part of the last step of undo.
    pub(super) async fn continue_edit(&mut self, change: Change) -> Result<()> {
        self.apply(&change).await?;
        self.record(change).await
    }

    async fn record(&mut self, change: Change) -> Result<()> {
        self.history.record(self.generation(), change);
        self.trace.forget_after(self.generation());
        self.read_probes().await
    }

    /// Takes the last edit out of its step of undo. `reversal` puts the cells back as they were.
    pub(super) async fn take_back_last_edit(&mut self, reversal: &[Change]) -> Result<()> {
        for change in reversal {
            change.apply(&mut self.universe).await?;
        }
        self.history.take_back_last_edit();
        self.read_probes().await
    }

    pub(super) fn probes(&self) -> &[Probe] {
        &self.history.opening().notes.probes
    }

    async fn read_probes(&mut self) -> Result<()> {
        self.trace.read(&self.universe, &self.history.opening().notes.probes).await
    }

    /// For when the probes or the timeline have changed. A replay reads them again.
    pub(super) fn forget_trace(&mut self) {
        (self.trace, self.replayed_on) = (Trace::default(), None);
    }

    async fn apply(&mut self, change: &Change) -> Result<()> {
        let began = Instant::now();
        change.apply(&mut self.universe).await?;
        self.checkpointer.replay_time += began.elapsed();
        Ok(())
    }

    /// Begins another timeline, as one step of undo.
    pub(super) async fn begin(&mut self, opening: Opening) -> Result<()> {
        let generation = self.generation();
        self.universe.restore((*opening.snapshot).clone()).await?;
        self.universe.restart_ages();
        self.history.restart(generation, opening);
        self.forget_trace();
        self.seek = None;
        self.checkpointer = Checkpointer::default();
        Ok(())
    }

    /// Sets out for a generation. [`LiveWorld::travel`] gets there.
    pub(super) async fn go_to(&mut self, generation: Generation) -> Result<()> {
        let to = generation.max(self.history.first_generation());
        let has_shortcut = self.waypoint_for(to).snapshot.generation > self.generation();
        if to < self.generation() || has_shortcut {
            return self.replay_to(to).await;
        }
        self.replayed_on = None;
        self.seek = Some(Seek { to, began: Instant::now() });
        Ok(())
    }

    /// Ends a seek at the generation that it has reached.
    pub(super) fn stop_seeking(&mut self) {
        if let Some(seek) = &mut self.seek {
            seek.to = self.universe.generation();
        }
    }

    /// Stays where it is after an error, and tries nothing that could meet the error again.
    pub(super) fn give_up(&mut self) {
        self.seek = None;
        self.checkpointer = Checkpointer::default();
        self.replayed_on = Some(self.universe.engine());
    }

    /// How many generations are stepped one by one at the end of a seek.
    fn run_up(&self) -> Generation {
        match self.probes() {
            [] if self.universe.keeps_ages() => AGE_RUN_UP,
            [] => 0,
            _ => TRACE_LENGTH,
        }
    }

    /// Where a replay to `generation` starts.
    fn waypoint_for(&self, generation: Generation) -> Waypoint {
        self.history.waypoint_before(generation.saturating_sub(self.run_up()))
    }

    async fn replay_to(&mut self, generation: Generation) -> Result<()> {
        let waypoint = self.waypoint_for(generation);
        self.universe.restore((*waypoint.snapshot).clone()).await?;
        self.checkpointer = Checkpointer::default();
        self.replayed_on = None;
        self.seek_from(&waypoint, generation);
        Ok(())
    }

    /// Sets out from a waypoint that the universe has just been given.
    fn seek_from(&mut self, waypoint: &Waypoint, to: Generation) {
        if waypoint.snapshot.generation == self.history.first_generation() {
            self.universe.restart_ages();
        } else {
            self.universe.forget_ages();
        }
        self.history.applied = waypoint.applied;
        self.seek = Some(Seek { to, began: Instant::now() });
    }

    /// Returns whether there was anything to undo or redo.
    pub(super) async fn switch_branch(&mut self, direction: Direction) -> Result<bool> {
        let Some(there) = self.history.switch(direction, self.generation()) else {
            return Ok(false);
        };
        self.forget_trace();
        if let Err(error) = self.replay_to(there).await {
            let back = match direction {
                Direction::Undo => Direction::Redo,
                Direction::Redo => Direction::Undo,
            };
            self.history.switch(back, there);
            return Err(error);
        }
        Ok(true)
    }

    /// Goes back to the first generation, but keeps the rule, edges and size that were chosen since,
    /// and a circuit's wiring. Returns what the user should be told.
    pub(super) async fn reset(&mut self) -> Result<Vec<Text>> {
        let (first, here) = (self.history.first_generation(), self.generation());
        if here == first {
            return Ok(Vec::new());
        }
        let (mut kept, mut remarks) = (Vec::new(), Vec::new());
        if self.has_always_been_a_circuit() {
            kept.extend(self.history.later_changes().filter_map(effect_on_wiring));
            if self.history.later_changes().any(moves_electrons) {
                remarks.push(text!("reset-left-electrons", generation = first));
            }
        } else {
            if self.history.has_later_layout() {
                kept.push(Change::Layout(self.universe.layout()));
            }
            if self.history.later_changes().any(Change::is_drawing) {
                remarks.push(text!("reset-left-drawing", generation = first));
            }
        }
        let applied = self.history.applied;
        self.history.rewind(here, kept);
        self.forget_trace();
        if let Err(error) = self.replay_to(first).await {
            self.history.switch(Direction::Undo, first);
            self.history.applied = applied;
            return Err(error);
        }
        Ok(remarks)
    }

    /// Whether the rule has been Wireworld ever since the first generation.
    fn has_always_been_a_circuit(&self) -> bool {
        let at_first = self.history.replay_from_start(self.history.first_generation()).rule();
        let is_other_rule =
            |change: &Change| matches!(change, Change::Layout(layout) if layout.rule != at_first);
        at_first == Rule::WIREWORLD && !self.history.later_changes().any(is_other_rule)
    }

    /// Whether a replay would bring back what went unseen: the readings of a new probe, or ages
    /// while zoomed out.
    pub(super) fn can_recover_details(&self) -> bool {
        let universe = &self.universe;
        let lacks_ages = universe.keeps_ages()
            && !universe.has_exact_ages()
            && universe.layout().size.cells() <= MOST_CELLS_TO_REPLAY_FOR_AGES;
        let lacks_readings = !self.probes().is_empty()
            && !self.trace.is_whole(self.history.first_generation(), self.generation());
        (lacks_ages || lacks_readings) && self.replayed_on != Some(universe.engine())
    }

    pub(super) async fn recover_details(&mut self) -> Result<()> {
        // The replay may pass through rules that another engine steps.
        let engine = self.universe.engine();
        let outcome = self.replay_to(self.generation()).await;
        self.replayed_on = Some(engine);
        outcome
    }

    /// Whether a picture has time to age the cells through a whole run-up.
    pub(super) fn ages_are_cheap(&self) -> bool {
        self.ageing_cost * MAX_AGE.into() < AGEING_TIME
    }

    /// Does one slice of the seek, or ends it.
    pub(super) async fn travel(&mut self) -> Result<()> {
        let Some(Seek { to, .. }) = self.seek else { return Ok(()) };
        if self.edit_is_due() {
            self.replay_edit().await?;
        } else {
            let left = to - self.generation();
            match self.run_up() {
                run_up if left <= run_up => self.advance(left, Stepping::OneByOne).await?,
                run_up => self.advance(left - run_up, Stepping::InBulk).await?,
            }
        }
        if self.generation() == to && !self.edit_is_due() {
            self.seek = None;
            self.read_probes().await?;
        }
        Ok(())
    }

    /// Does as many of `generations` as fit in one slice, for a world that is playing. Returns
    /// that number.
    pub(super) async fn play(
        &mut self,
        generations: Generation,
        stepping: Stepping,
    ) -> Result<Generation> {
        if self.generation() == Generation::MAX {
            return Err(text!("last-generation").refusal());
        }
        let before = self.generation();
        self.replayed_on = None;
        self.advance(generations, stepping).await?;
        if self.edit_is_due() {
            self.seek = Some(Seek { to: self.generation(), began: Instant::now() });
        }
        Ok(self.generation() - before)
    }

    /// Says whether a stroke is being drawn into the playing world.
    pub(super) fn set_under_pen(&mut self, is_painting: bool) {
        self.under_pen = is_painting.then(|| self.under_pen.take().unwrap_or_else(UnderPen::new));
    }

    /// Steps for one slice, but not past an edit that lies ahead. A checkpoint comes first.
    async fn advance(&mut self, generations: Generation, stepping: Stepping) -> Result<()> {
        let is_under_pen = self.under_pen.is_some() && self.seek.is_none();
        self.checkpointer.work(&self.universe, &mut self.history, CHECKPOINT_PATIENCE).await?;
        // The next part of the stroke would spoil a checkpoint that is only half fetched.
        while is_under_pen && self.checkpointer.is_fetching() {
            self.checkpointer.work(&self.universe, &mut self.history, CHECKPOINT_PATIENCE).await?;
        }
        let from = self.generation();
        let next_edit = self.history.next_edit().map_or(Generation::MAX, |edit| edit.generation);
        let to = from.saturating_add(generations).min(next_edit);
        if self.checkpointer.is_fetching() || to == from {
            return Ok(());
        }
        if stepping == Stepping::InBulk {
            let began = Instant::now();
            match self.under_pen.as_mut().filter(|_| is_under_pen) {
                Some(pace) => pace.advance(&mut self.universe, to).await?,
                None => self.universe.advance(to, Slice::INTERACTIVE).await?,
            }
            self.checkpointer.replay_time += began.elapsed();
            return Ok(());
        }
        self.universe.finish().await?;
        let began = Instant::now();
        if self.probes().is_empty() {
            let most = if self.ages_are_cheap() { AGE_RUN_UP } else { 1 };
            self.universe.advance_with_ages(from + (to - from).min(most)).await?;
        } else {
            self.advance_reading_probes(to).await?;
        }
        self.checkpointer.replay_time += began.elapsed();
        self.ageing_cost = began.elapsed() / (self.generation() - from) as u32;
        Ok(())
    }

    /// Steps at least one generation toward `to`.
    async fn advance_reading_probes(&mut self, to: Generation) -> Result<()> {
        let began = Instant::now();
        self.read_probes().await?;
        loop {
            self.universe.advance_with_ages(self.generation() + 1).await?;
            // A generation with an edit still to come is read after that.
            if !self.edit_is_due() {
                self.read_probes().await?;
            }
            if self.generation() == to || began.elapsed() > TRACING_TIME {
                return Ok(());
            }
        }
    }

    /// Works on a checkpoint while the world is paused, when one costs nothing to wait for.
    pub(super) async fn rest(&mut self) -> Result<()> {
        self.checkpointer.work(&self.universe, &mut self.history, 1).await
    }

    fn edit_is_due(&self) -> bool {
        self.history.next_edit().is_some_and(|edit| edit.generation == self.generation())
    }

    async fn replay_edit(&mut self) -> Result<()> {
        let Some(edit) = self.history.next_edit() else { return Ok(()) };
        if let Err(error) = self.apply(&edit.change.clone()).await {
            // The timeline cannot go on from here, unless a new device is all that it needs.
            if !self.has_lost_device() {
                self.history.begin_step(self.generation());
            }
            return Err(error);
        }
        self.history.applied += 1;
        Ok(())
    }
}

async fn start_universe(snapshot: &Snapshot, request: EngineRequest) -> Result<Universe> {
    Universe::new(snapshot.clone(), Options { request, role: Role::Window, ..Options::default() })
        .await
}
