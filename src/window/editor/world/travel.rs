//! Going to another generation or another branch of the history, by replaying.

use super::{AGE_RUN_UP, LiveWorld, Seek, Stepping, trace::TRACE_LENGTH};
use crate::{
    engine::Layout,
    error::Result,
    grid::Generation,
    platform::Instant,
    window::{
        editor::{
            edits::{
                change::Change,
                wiring::{effect_on_wiring, moves_electrons},
            },
            history::{Direction, Waypoint, checkpoints::Checkpointer, replay::Replay},
        },
        locale::{Text, text},
    },
};

/// A larger grid is not replayed merely to find its ages.
const MOST_CELLS_TO_REPLAY_FOR_AGES: u64 = 1 << 22;

impl LiveWorld {
    /// Sets out for a generation. [`LiveWorld::travel`] gets there.
    pub(crate) async fn go_to(&mut self, generation: Generation) -> Result<()> {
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
    pub(crate) fn stop_seeking(&mut self) {
        if let Some(seek) = &mut self.seek {
            seek.to = self.universe.generation();
        }
    }

    /// Stays where it is after an error, and tries nothing that could meet the error again.
    pub(crate) fn give_up(&mut self) {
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
    pub(super) fn waypoint_for(&self, generation: Generation) -> Waypoint {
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
    pub(super) fn seek_from(&mut self, waypoint: &Waypoint, to: Generation) {
        if waypoint.snapshot.generation == self.history.first_generation() {
            self.universe.restart_ages();
        } else {
            self.universe.forget_ages();
        }
        self.history.applied = waypoint.applied;
        self.seek = Some(Seek { to, began: Instant::now() });
    }

    /// Returns whether there was anything to undo or redo.
    pub(crate) async fn switch_branch(&mut self, direction: Direction) -> Result<bool> {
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
    pub(crate) async fn reset(&mut self) -> Result<Vec<Text>> {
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

    /// How to get the first generation of a circuit with all its later wiring, as a Reset would.
    /// A world that became a circuit only later begins with its last edit.
    pub(crate) fn replay_of_reset(&self) -> Replay {
        if !self.has_always_been_a_circuit() {
            return self.history.replay_to_last_edit();
        }
        let first = self.history.first_generation();
        let wiring = self.history.later_changes().filter_map(effect_on_wiring);
        self.history.replay_from_start(first).followed_by(wiring)
    }

    /// Under B0, the generation's number says what empty space is.
    pub(crate) fn can_be_generation_zero(&self) -> bool {
        let Layout { rule, edges, .. } = self.universe.layout();
        rule.is_held_inverted(edges, self.generation()) == rule.is_held_inverted(edges, 0)
    }

    /// Whether the rule has been Wireworld ever since the first generation.
    fn has_always_been_a_circuit(&self) -> bool {
        let at_first = self.history.replay_from_start(self.history.first_generation()).rule();
        let is_other_rule =
            |change: &Change| matches!(change, Change::Layout(layout) if layout.rule != at_first);
        at_first.has_wires() && !self.history.later_changes().any(is_other_rule)
    }

    /// Whether a replay would bring back what went unseen: the readings of a new probe, or ages
    /// while zoomed out.
    pub(crate) fn can_recover_details(&self) -> bool {
        let universe = &self.universe;
        let lacks_ages = universe.keeps_ages()
            && !universe.has_exact_ages()
            && universe.layout().size.cells() <= MOST_CELLS_TO_REPLAY_FOR_AGES;
        let lacks_readings = !self.probes().is_empty()
            && !self.trace.is_whole(self.history.first_generation(), self.generation());
        (lacks_ages || lacks_readings) && self.replayed_on != Some(universe.engine())
    }

    pub(crate) async fn recover_details(&mut self) -> Result<()> {
        // The replay may pass through rules that another engine steps.
        let engine = self.universe.engine();
        let outcome = self.replay_to(self.generation()).await;
        self.replayed_on = Some(engine);
        outcome
    }

    /// Does one slice of the seek, or ends it.
    pub(crate) async fn travel(&mut self) -> Result<()> {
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

    pub(super) fn edit_is_due(&self) -> bool {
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
