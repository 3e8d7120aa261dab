//! The truth table of the circuit in the window. It is worked out anew after each edit, for the
//! world as Reset would leave it.

use std::sync::{Arc, atomic::AtomicBool};

use super::{
    Editor,
    command::Command,
    edits::change::Change,
    event::TruthView,
    history::{opening::Origin, replay::Id},
    jobs::{JobKind, Outcome},
};
use crate::{
    error::Result,
    grid::Point,
    lab::circuit::{
        Obstacle, Patience, TruthOptions, TruthTable,
        electrons::{input_state, reads_as_one},
    },
    pattern::{Notes, Pattern},
    tree::{Cells, Patch},
    window::lesson::MOST_GOAL_INPUTS,
};

/// A page has one thread, and must not be kept from the pen for long.
const PATIENCE: Patience = Patience { most_inputs: MOST_GOAL_INPUTS, most_work: 1 << 22 };

#[derive(Default)]
pub(super) struct Truth {
    /// What was last looked at: the version of the timeline, whether it had a goal, and the notes.
    subject: Option<((Id, bool), Arc<Notes>)>,
    /// It stays until the next is ready, so that the table does not flicker.
    pub(super) view: Option<Arc<TruthView>>,
}

impl Editor {
    fn goal(&self) -> Option<Arc<TruthTable>> {
        match &self.world.history.opening().origin {
            Origin::Lesson(place) => place.step().goal.clone(),
            _ => None,
        }
    }

    /// Begins a new table if one is wanted and the circuit has changed.
    pub(super) fn follow_truth(&mut self) -> Result<()> {
        let (goal, history) = (self.goal(), &self.world.history);
        if !(self.settings.shows_truth_table || goal.is_some()) {
            self.jobs.abandon(JobKind::Truth);
            self.truth = Truth::default();
            return Ok(());
        }
        let (version, notes) =
            ((history.version(), goal.is_some()), history.opening().notes.clone());
        let is_known = |(known, of): &(_, Arc<Notes>)| *known == version && Arc::ptr_eq(of, &notes);
        if self.tools.is_dragging() || self.truth.subject.as_ref().is_some_and(is_known) {
            return Ok(());
        }
        self.truth.subject = Some((version, notes.clone()));
        self.jobs.abandon(JobKind::Truth);
        if !self.world.universe.rule().has_wires() {
            let table = Err(Obstacle::OtherRule(String::new()).words());
            self.truth.view = Some(Arc::new(TruthView { table, goal, row: 0 }));
            return Ok(());
        }
        let (replay, engine) = (self.world.replay_of_reset(), self.world.background_engine());
        self.jobs.start(JobKind::Truth, async move |stop: &AtomicBool| {
            let circuit = replay.run(engine, stop).await?.to_pattern(notes.without_words());
            let (table, row) = match table_and_row(circuit, goal.as_deref(), stop) {
                Ok((table, row)) => (Ok(table), row),
                Err(obstacle) => (Err(obstacle.words()), 0),
            };
            Ok(Outcome::Truth(Arc::new(TruthView { table, goal, row })))
        })
    }

    /// The cell of each of the table's inputs, the last first.
    fn input_cells(&self) -> Vec<Point> {
        let table = self.truth.view.iter().flat_map(|view| &view.table);
        let notes = &self.world.history.opening().notes;
        let names = table.flat_map(|table| table.inputs().iter().rev());
        names.map_while(|name| Some(notes.probe(name)?.cell)).collect()
    }

    /// The row that differs from the present one in the input on `cell`, if there is such an input.
    pub(super) fn row_with_toggled(&self, cell: Point) -> Option<usize> {
        let bit = self.input_cells().iter().position(|&input| input == cell)?;
        Some(self.truth.view.as_ref()?.row ^ 1 << bit).filter(|_| self.settings.shows_truth_table)
    }

    /// Goes back to the start, sets the inputs, and plays until the answer is due.
    pub(super) async fn play_row(&mut self, row: usize) -> Result<()> {
        let first = self.world.history.first_generation();
        if self.world.generation() != first {
            self.pause();
            self.world.reset().await?;
            // The world has yet to arrive.
            self.waiting.push_front(Command::PlayRow(row));
            return Ok(());
        }
        let mut changes = Vec::new();
        for (bit, cell) in self.input_cells().into_iter().enumerate() {
            let (now, is_one) = (self.world.universe.cell(cell).await?, row >> bit & 1 == 1);
            if now != 0 && reads_as_one(now) != is_one {
                changes.push(Change::cell(cell, input_state(is_one)));
            }
        }
        self.world.edit_at_once(changes).await?;
        if let Some(view) = &mut self.truth.view {
            Arc::make_mut(view).row = row;
        }
        self.world.history.revise_opening(false, |opening| {
            let due = opening.notes.timing.map(|timing| first.saturating_add(timing.delay.into()));
            opening.stop = due.or(opening.stop);
        });
        self.playback.set_playing(true);
        Ok(())
    }
}

/// Heads that stand on the inputs are the row that is set. They are no part of the circuit.
fn table_and_row(
    mut circuit: Pattern,
    goal: Option<&TruthTable>,
    stop: &AtomicBool,
) -> Result<(TruthTable, usize), Obstacle> {
    let options = TruthOptions {
        inputs: goal.map(|goal| goal.inputs().to_vec()),
        outputs: goal.map(|goal| goal.outputs().to_vec()),
        delay: None,
    };
    let (inputs, mut row) = (options.inputs_of(&circuit)?, 0usize);
    let patch = circuit.cells.into_patch(circuit.rule.planes())?;
    let (area, Patch { mut grid, corner }) = (patch.area(), patch);
    for cell in inputs.iter().map(|input| input.cell) {
        let (x, y) = ((cell.x - corner.x) as u32, (cell.y - corner.y) as u32);
        let is_set = area.has_cell(cell) && reads_as_one(grid.get(x, y));
        if is_set {
            grid.set(x, y, input_state(false));
        }
        row = row << 1 | usize::from(is_set);
    }
    circuit.cells = Cells::dense(grid, corner);
    Ok((TruthTable::of_circuit(&circuit, &options, PATIENCE, stop)?, row))
}
