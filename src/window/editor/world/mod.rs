//! A universe with its history: edits that can be undone, and travel to any generation.

pub(crate) mod layout;
pub(crate) mod playback;
mod probes;
pub(crate) mod trace;
pub(crate) mod travel;
pub(crate) mod under_pen;

use std::time::Duration;

use super::{
    Opening,
    edits::change::Change,
    history::{History, checkpoints::Checkpointer},
};
use crate::{
    engine::{Device, Engine, EngineRequest, Slice},
    error::Result,
    gpu::Gpu,
    grid::{Generation, MAX_AGE},
    pattern::Probe,
    platform::Instant,
    universe::{Options, Role, Snapshot, Universe},
    window::locale::text,
};
use trace::Trace;
use under_pen::UnderPen;

/// Ages are exact after this many generations have been stepped one by one.
pub(crate) const AGE_RUN_UP: Generation = MAX_AGE as Generation;
/// How long a picture may wait for the generations that are stepped one by one for its ages.
const AGEING_TIME: Duration = Duration::from_millis(45);
/// How long a slice may go on reading the probes.
const TRACING_TIME: Duration = Duration::from_millis(16);
/// While stepping, checkpoints take at most one part in this many of the time.
const CHECKPOINT_PATIENCE: u32 = 20;

pub(crate) struct LiveWorld {
    pub(crate) universe: Universe,
    pub(crate) history: History,
    pub(crate) seek: Option<Seek>,
    pub(crate) checkpointer: Checkpointer,
    pub(crate) trace: Trace,
    /// The engine that the user asked for.
    engine: Engine,
    memory: Option<u64>,
    /// What one generation with its ages last took.
    ageing_cost: Duration,
    /// The engine on which this generation was replayed for its ages or probes. Once is enough.
    replayed_on: Option<Engine>,
    /// The pace of stepping while the world runs under the pen.
    under_pen: Option<UnderPen>,
}

/// Travel to a generation, by way of the edits that lie before it.
#[derive(Clone, Copy)]
pub(crate) struct Seek {
    pub(crate) to: Generation,
    began: Instant,
}

impl Seek {
    pub(crate) const LONG: Duration = Duration::from_millis(400);

    /// Whether it has gone on long enough to show. Until then the screen keeps the old generation.
    pub(crate) fn is_long(self) -> bool {
        self.began.elapsed() > Self::LONG
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Stepping {
    InBulk,
    /// Ages and probes follow each generation.
    OneByOne,
}

impl LiveWorld {
    pub(crate) async fn new(opening: Opening, request: EngineRequest) -> Result<Self> {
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

    pub(crate) fn generation(&self) -> Generation {
        self.universe.generation()
    }

    /// The generation that is shown, or soon will be.
    pub(crate) fn destination(&self) -> Generation {
        self.seek.map_or(self.generation(), |seek| seek.to)
    }

    /// The engine for replays in the background. A GPU is worth opening only to keep up with one.
    pub(crate) fn background_engine(&self) -> EngineRequest {
        match self.universe.engine() {
            Engine::Gpu => EngineRequest { device: Device::Any, ..self.without_gpu() },
            _ => self.without_gpu(),
        }
    }

    fn without_gpu(&self) -> EngineRequest {
        EngineRequest { engine: Engine::Auto, device: Device::Missing, memory: self.memory }
    }

    pub(crate) fn has_lost_device(&self) -> bool {
        self.universe.gpu().is_some_and(Gpu::has_failed)
    }

    /// Moves to a new universe, and replays to where the old one was. Nothing is read from the
    /// old one, whose device may be lost. If the engine cannot start there, the CPU stands in.
    pub(crate) async fn use_device(&mut self, device: Device) -> Result<()> {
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
    pub(crate) async fn edit(&mut self, change: Change) -> Result<()> {
        self.apply(&change).await?;
        self.history.begin_step(self.generation());
        self.record(change).await
    }

    /// Makes several changes as one step of undo.
    pub(crate) async fn edit_at_once(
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
    pub(crate) async fn continue_edit(&mut self, change: Change) -> Result<()> {
        self.apply(&change).await?;
        self.record(change).await
    }

    async fn record(&mut self, change: Change) -> Result<()> {
        self.history.record(self.generation(), change);
        self.trace.forget_after(self.generation());
        self.read_probes().await
    }

    /// Takes the last edit out of its step of undo. `reversal` puts the cells back as they were.
    pub(crate) async fn take_back_last_edit(&mut self, reversal: &[Change]) -> Result<()> {
        for change in reversal {
            change.apply(&mut self.universe).await?;
        }
        self.history.take_back_last_edit();
        self.read_probes().await
    }

    pub(crate) fn probes(&self) -> &[Probe] {
        &self.history.opening().notes.probes
    }

    async fn read_probes(&mut self) -> Result<()> {
        self.trace.read(&self.universe, &self.history.opening().notes.probes).await
    }

    /// For when the probes or the timeline have changed. A replay reads them again.
    pub(crate) fn forget_trace(&mut self) {
        (self.trace, self.replayed_on) = (Trace::default(), None);
    }

    async fn apply(&mut self, change: &Change) -> Result<()> {
        let began = Instant::now();
        change.apply(&mut self.universe).await?;
        self.checkpointer.replay_time += began.elapsed();
        Ok(())
    }

    /// Begins another timeline, as one step of undo.
    pub(crate) async fn begin(&mut self, opening: Opening) -> Result<()> {
        let generation = self.generation();
        self.universe.restore((*opening.snapshot).clone()).await?;
        self.universe.restart_ages();
        self.history.restart(generation, opening);
        self.forget_trace();
        self.seek = None;
        self.checkpointer = Checkpointer::default();
        Ok(())
    }

    /// Whether a picture has time to age the cells through a whole run-up.
    pub(crate) fn ages_are_cheap(&self) -> bool {
        self.ageing_cost * MAX_AGE.into() < AGEING_TIME
    }

    /// Does as many of `generations` as fit in one slice, for a world that is playing. Returns
    /// that number.
    pub(crate) async fn play(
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
    pub(crate) fn set_under_pen(&mut self, is_painting: bool) {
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
    pub(crate) async fn rest(&mut self) -> Result<()> {
        self.checkpointer.work(&self.universe, &mut self.history, 1).await
    }
}

async fn start_universe(snapshot: &Snapshot, request: EngineRequest) -> Result<Universe> {
    Universe::new(snapshot.clone(), Options { request, role: Role::Window, ..Options::default() })
        .await
}
