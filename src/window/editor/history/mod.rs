//! What happened to the world, from which any generation can be had again.
//!
//! Stepping is exact, so a start and the edits made since, each with its generation, are the whole
//! *timeline*. Checkpoints only shorten the replay. Undo exchanges the end of the timeline for
//! another branch.

pub(crate) mod checkpoints;
pub(crate) mod opening;
pub(crate) mod replay;
pub(crate) mod saves;

use std::{collections::VecDeque, sync::Arc};

use super::{Opening, edits::change::Change};
use crate::{
    grid::Generation,
    pattern::{Notes, Probe},
    universe::Snapshot,
};
use replay::{Edit, Id, Replay};

/// Half is for checkpoints and half for undo. The present timeline is kept whatever its size.
const MEMORY_BUDGET: usize = if crate::platform::IS_PAGE { 96 << 20 } else { 512 << 20 };
const MOST_CHECKPOINTS: usize = 256;

struct Start {
    id: Id,
    opening: Opening,
    /// Names the last change to its notes. They lie outside the timeline, and Undo restores only the probes.
    notes_edit: Option<Id>,
    /// Each takes the opening's place in a timeline that has its edit, which erased every cell.
    successors: Vec<(Id, Opening)>,
    /// A link that gives the world, and the version of the timeline that it gives.
    link: Option<(Id, Arc<str>)>,
}

impl Start {
    fn new(id: Id, opening: Opening) -> Self {
        let link = opening.link.clone().map(|link| (id, link));
        Self { id, opening, notes_edit: None, successors: Vec::new(), link }
    }
}

/// The world as it was just after cells were last changed by hand, with its latest notes, rule,
/// edges and size.
#[derive(Clone)]
pub(crate) struct Drawing {
    pub(crate) id: DrawingId,
    pub(crate) replay: Replay,
    pub(crate) notes: Arc<Notes>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct DrawingId {
    /// A file that holds this holds the drawing.
    pub(crate) work: Work,
    /// The start of its timeline.
    pub(crate) start: Id,
}

/// Names all that the user has done by hand to a world.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Work {
    /// The last change to its cells or to its notes.
    latest: Id,
    /// The last change to its cells, or else its start.
    stroke: Id,
    /// The last change to its rule, edges or size, or else its start.
    layout: Id,
}

/// Another end for the timeline.
struct UndoBranch {
    /// Its own start, if the timeline differs from the very beginning.
    start: Option<Start>,
    /// The number of edits that both have in common.
    shared: usize,
    edits: Vec<Edit>,
    /// Where the user was in it.
    generation: Generation,
    /// Its probes are among these.
    notes: Arc<Notes>,
    /// A drawing that only this branch has.
    drawing: Option<Drawing>,
    bytes: usize,
}

struct Checkpoint {
    id: Id,
    /// The last start or edit that it includes.
    after: Id,
    snapshot: Arc<Snapshot>,
}

/// A snapshot of the present timeline, and the number of edits that it includes.
pub(crate) struct Waypoint {
    pub(crate) snapshot: Arc<Snapshot>,
    pub(crate) applied: usize,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Direction {
    Undo,
    Redo,
}

pub(crate) struct History {
    start: Start,
    edits: Vec<Edit>,
    /// How many edits the universe has had. The rest lie ahead, after a step back.
    pub(crate) applied: usize,
    undo: VecDeque<UndoBranch>,
    redo: VecDeque<UndoBranch>,
    /// The latest drawing of the branches that undo has had to forget.
    forgotten_drawing: Option<Drawing>,
    /// Set when a new edit has left behind what was drawn after this generation.
    pub(crate) left_drawing_after: Option<Generation>,
    /// Snapshots that shorten a replay, oldest first.
    checkpoints: Vec<Checkpoint>,
    last_id: Id,
    pub(crate) budget: usize,
}

impl History {
    pub(crate) fn new(opening: Opening) -> Self {
        Self {
            start: Start::new(0, opening),
            edits: Vec::new(),
            applied: 0,
            undo: VecDeque::new(),
            redo: VecDeque::new(),
            forgotten_drawing: None,
            left_drawing_after: None,
            checkpoints: Vec::new(),
            last_id: 0,
            budget: MEMORY_BUDGET,
        }
    }

    pub(crate) fn opening(&self) -> &Opening {
        self.successor().map_or(&self.start.opening, |index| &self.start.successors[index].1)
    }

    fn successor(&self) -> Option<usize> {
        self.start.successors.iter().rposition(|(edit, _)| self.edits_up_to(*edit).is_some())
    }

    /// Says other things about the world for as long as its last edit stands.
    pub(crate) fn succeed_opening(&mut self, successor: Opening) {
        self.start.successors.push((self.version(), successor));
    }

    /// Whether the user has changed the title, the comments or the probes.
    pub(crate) fn has_own_notes(&self) -> bool {
        self.start.notes_edit.is_some()
    }

    /// The link that was opened or shared, while it still gives this world.
    pub(crate) fn link(&self) -> Option<&Arc<str>> {
        let (version, link) = self.start.link.as_ref()?;
        (*version == self.version()).then_some(link)
    }

    /// `link` has the version of the timeline that it gives.
    pub(crate) fn set_link(&mut self, link: Option<(Id, Arc<str>)>) {
        self.start.link = link;
    }

    /// Changes what is said about the world. With `is_work`, that is unsaved until a file holds it.
    pub(crate) fn revise_opening(&mut self, is_work: bool, revise: impl FnOnce(&mut Opening)) {
        match self.successor() {
            Some(index) => revise(&mut self.start.successors[index].1),
            None => revise(&mut self.start.opening),
        }
        if is_work {
            self.start.notes_edit = Some(self.new_id());
        }
    }

    pub(crate) fn set_probes(&mut self, is_work: bool, probes: Vec<Probe>) {
        self.set_link(None);
        self.revise_opening(is_work, |opening| Arc::make_mut(&mut opening.notes).probes = probes);
    }

    /// Begins a step of undo that changes only probes, and so keeps the edits that lie ahead.
    pub(crate) fn begin_step_of_probes(&mut self, generation: Generation) {
        let left = self.exchange(None, self.edits.len(), Vec::new(), generation);
        self.push_undo(left);
    }

    /// Names the present timeline. Any edit gives it another name.
    pub(crate) fn version(&self) -> Id {
        self.edits.last().map_or(self.start.id, |edit| edit.id)
    }

    pub(crate) fn start_id(&self) -> Id {
        self.start.id
    }

    pub(crate) fn first_generation(&self) -> Generation {
        self.start.opening.snapshot.generation
    }

    pub(crate) fn next_edit(&self) -> Option<&Edit> {
        self.edits.get(self.applied)
    }

    pub(crate) fn last_change(&self) -> Option<&Change> {
        self.edits.last().map(|edit| &edit.change)
    }

    fn new_id(&mut self) -> Id {
        self.last_id += 1;
        self.last_id
    }

    /// Begins a step of undo at `generation`, and leaves behind the edits that lie ahead.
    pub(crate) fn begin_step(&mut self, generation: Generation) {
        if self.edits[self.applied..].iter().any(|edit| edit.change.is_drawing()) {
            self.left_drawing_after = Some(generation);
        }
        self.drop_edits_ahead(generation);
    }

    fn drop_edits_ahead(&mut self, generation: Generation) {
        let left = self.exchange(None, self.applied, Vec::new(), generation);
        self.push_undo(left);
    }

    /// Adds an edit that the universe has just had to the present step.
    pub(crate) fn record(&mut self, generation: Generation, change: Change) {
        let id = self.new_id();
        self.edits.truncate(self.applied);
        self.edits.push(Edit { id, generation, change });
        self.applied += 1;
    }

    /// Drops the last edit of the present step, which the universe no longer has.
    pub(crate) fn take_back_last_edit(&mut self) {
        self.edits.pop();
        self.applied = self.edits.len();
    }

    /// Begins another timeline, as one step of undo. Undo goes no further back than a recovered
    /// drawing, as what came before that was another window's.
    pub(crate) fn restart(&mut self, generation: Generation, opening: Opening) {
        let start = Start::new(self.new_id(), opening);
        let left = self.exchange(Some(start), 0, Vec::new(), generation);
        self.applied = 0;
        self.push_undo(left);
        if self.is_recovered() {
            (self.undo, self.forgotten_drawing) = Default::default();
        }
    }

    /// Leaves behind all that happened after the first generation, as one step of undo, and ends
    /// on `changes`. The universe must then be reloaded.
    pub(crate) fn rewind(&mut self, generation: Generation, changes: Vec<Change>) {
        let first = self.first_generation();
        self.applied = self.edits.partition_point(|edit| edit.generation == first);
        self.drop_edits_ahead(generation);
        for change in changes {
            self.record(first, change);
        }
    }

    /// The changes after the first generation, with those that lie ahead.
    pub(crate) fn later_changes(&self) -> impl Iterator<Item = &Change> {
        let first = self.first_generation();
        self.edits.iter().filter(move |edit| edit.generation > first).map(|edit| &edit.change)
    }

    /// Whether the rule, edges or size were changed after the first generation.
    pub(crate) fn has_later_layout(&self) -> bool {
        let first = self.first_generation();
        let applied = &self.edits[..self.applied];
        applied.iter().any(|edit| edit.generation > first && !edit.change.is_drawing())
    }

    /// Whether any cell of the present timeline was changed by hand.
    pub(crate) fn has_strokes(&self) -> bool {
        self.edits.iter().any(|edit| edit.change.is_drawing())
    }

    /// Whether the world is anything but its opening, run on.
    pub(crate) fn has_edits(&self) -> bool {
        !self.edits.is_empty()
    }

    pub(crate) fn replay_from_start(&self, generation: Generation) -> Replay {
        let edits = self.edits.iter().take_while(|edit| edit.generation <= generation);
        let base = self.start.opening.snapshot.clone();
        Replay { base, edits: edits.cloned().collect(), generation }
    }

    pub(crate) fn replay_to_last_edit(&self) -> Replay {
        self.replay_from_start(
            self.edits.last().map_or(self.first_generation(), |edit| edit.generation),
        )
    }

    /// Replaces all but the first `shared` edits, and perhaps the start. Returns what was there.
    fn exchange(
        &mut self,
        start: Option<Start>,
        shared: usize,
        edits: Vec<Edit>,
        generation: Generation,
    ) -> UndoBranch {
        let notes = self.opening().notes.clone();
        let loses_drawing =
            start.is_some() || self.edits[shared..].iter().any(|edit| edit.change.is_drawing());
        let drawing = if loses_drawing { self.own_drawing() } else { None };
        let start = start.map(|start| std::mem::replace(&mut self.start, start));
        let edits: Vec<_> = self.edits.splice(shared.., edits).collect();

        let mut bytes = size_of::<UndoBranch>();
        bytes += edits.iter().map(|edit| edit.change.bytes()).sum::<usize>();
        bytes += start.as_ref().map_or(0, |start| start.opening.snapshot.cells.bytes());
        let first = start.as_ref().unwrap_or(&self.start);
        if let Some(Drawing { replay, .. }) = &drawing
            && !Arc::ptr_eq(&replay.base, &first.opening.snapshot)
        {
            // The drawing keeps a checkpoint alive.
            bytes += replay.base.cells.bytes();
        }
        UndoBranch { start, shared, edits, generation, notes, drawing, bytes }
    }

    fn push_undo(&mut self, branch: UndoBranch) {
        self.redo.clear();
        self.undo.push_back(branch);
        let mut bytes: usize = self.undo.iter().map(|branch| branch.bytes).sum();
        while bytes > self.budget / 2 && self.undo.len() > 1 {
            let Some(oldest) = self.undo.pop_front() else { break };
            bytes -= oldest.bytes;
            self.forget(oldest);
        }
    }

    /// Lets a branch go, but not its drawing.
    fn forget(&mut self, branch: UndoBranch) {
        let drawings = self.forgotten_drawing.take().into_iter().chain(branch.drawing);
        self.forgotten_drawing = drawings.max_by_key(|drawing| drawing.id);
    }

    pub(crate) fn can(&self, direction: Direction) -> bool {
        match direction {
            Direction::Undo => !self.undo.is_empty(),
            Direction::Redo => !self.redo.is_empty(),
        }
    }

    /// Leaves the timeline at `generation` for another branch, and returns the generation to go to
    /// in that. The universe must then be reloaded.
    pub(crate) fn switch(
        &mut self,
        direction: Direction,
        generation: Generation,
    ) -> Option<Generation> {
        let other = match direction {
            Direction::Undo => self.undo.pop_back()?,
            Direction::Redo => self.redo.pop_back()?,
        };
        let left = self.exchange(other.start, other.shared, other.edits, generation);
        if other.notes.probes != self.opening().notes.probes {
            self.set_probes(self.has_own_notes(), other.notes.probes.clone());
        }
        match direction {
            Direction::Undo => self.redo.push_back(left),
            Direction::Redo => self.undo.push_back(left),
        }
        Some(other.generation)
    }

    /// The present timeline's drawing: its id, its generation, and the edits up to its last.
    fn find_own_drawing(&self) -> Option<(DrawingId, Generation, &[Edit])> {
        let (stroke, generation) = match self.edits.iter().rfind(|edit| edit.change.is_drawing()) {
            Some(edit) => (edit.id, edit.generation),
            None if self.is_recovered() || self.has_own_notes() => {
                (self.start.id, self.first_generation())
            }
            None => return None,
        };
        let edits = &self.edits[..self.edits.partition_point(|edit| edit.generation <= generation)];
        let layout = self.last_layout_edit().map_or(self.start.id, |edit| edit.id);
        let work = Work { latest: stroke.max(self.start.notes_edit.unwrap_or(0)), stroke, layout };
        Some((DrawingId { work, start: self.start.id }, generation, edits))
    }

    fn last_layout_edit(&self) -> Option<&Edit> {
        self.edits.iter().rfind(|edit| !edit.change.is_drawing())
    }

    fn is_recovered(&self) -> bool {
        self.start.opening.is_recovered
    }

    /// Whether the latest drawing is in the present timeline, and not only in undo.
    pub(crate) fn has_own_drawing(&self) -> bool {
        let own = self.find_own_drawing().map(|(id, ..)| id);
        own.is_some() && own == self.latest_drawing_id()
    }

    fn own_drawing(&self) -> Option<Drawing> {
        let (id, generation, edits) = self.find_own_drawing()?;
        let Waypoint { snapshot, applied } = self.waypoint_before(generation);
        let mut edits = edits[applied..].to_vec();
        // As after a Reset, the rule, edges and size that were chosen since are the drawing's.
        let later_layout = self.last_layout_edit().filter(|edit| edit.generation > generation);
        edits.extend(later_layout.map(|edit| Edit { generation, ..edit.clone() }));
        let replay = Replay { base: snapshot, edits, generation };
        Some(Drawing { id, replay, notes: self.opening().notes.clone() })
    }

    /// The drawings that Reset, Clear or a new world have pushed out of the timeline. One that the
    /// user took back with Undo does not count.
    fn displaced_drawings(&self) -> impl Iterator<Item = &Drawing> {
        self.undo.iter().filter_map(|branch| branch.drawing.as_ref()).chain(&self.forgotten_drawing)
    }

    pub(crate) fn latest_drawing_id(&self) -> Option<DrawingId> {
        let own = self.find_own_drawing().map(|(id, ..)| id);
        self.displaced_drawings().map(|drawing| drawing.id).chain(own).max()
    }

    pub(crate) fn latest_drawing(&self) -> Option<Drawing> {
        let id = self.latest_drawing_id()?;
        match self.displaced_drawings().find(|drawing| drawing.id == id) {
            Some(displaced) => Some(displaced.clone()),
            None => self.own_drawing(),
        }
    }

    /// The drawing that the universe shows, if it stands at that drawing's own generation.
    pub(crate) fn drawing_shown_at(&self, generation: Generation) -> Option<DrawingId> {
        let (id, drawn_at, _) = self.find_own_drawing()?;
        // If only the notes have changed, any generation has them.
        let is_only_notes = !self.has_strokes() && !self.is_recovered();
        let has_every_edit = self.applied == self.edits.len();
        (has_every_edit && (is_only_notes || drawn_at == generation)).then_some(id)
    }

    /// Whether a checkpoint of this many bytes can be kept at all.
    pub(crate) fn has_room_for(&self, bytes: usize) -> bool {
        bytes <= self.budget / 2
    }

    /// Keeps the universe's present state. To stay within the budget, older checkpoints thin out.
    pub(crate) fn keep(&mut self, snapshot: Snapshot) {
        let after = self.edits[..self.applied].last().map_or(self.start.id, |edit| edit.id);
        let is_same =
            |old: &Checkpoint| old.after == after && old.snapshot.generation == snapshot.generation;
        self.checkpoints.retain(|old| !is_same(old));
        let id = self.new_id();
        self.checkpoints.push(Checkpoint { id, after, snapshot: Arc::new(snapshot) });
        while self.checkpoints.len() > MOST_CHECKPOINTS || self.checkpoint_bytes() > self.budget / 2
        {
            self.checkpoints.remove(self.least_missed_checkpoint());
        }
    }

    /// The checkpoint whose loss leaves the smallest gap for its age. The newest always stays.
    fn least_missed_checkpoint(&self) -> usize {
        let kept = &self.checkpoints;
        let gap_for_its_age = |&index: &usize| {
            let before = if index == 0 { 0 } else { kept[index - 1].id };
            let gap = kept[index + 1].id - before;
            gap * 1024 / (self.last_id - kept[index].id)
        };
        (0..kept.len() - 1).min_by_key(gap_for_its_age).unwrap_or(0)
    }

    pub(crate) fn checkpoint_bytes(&self) -> usize {
        self.checkpoints.iter().map(|checkpoint| checkpoint.snapshot.cells.bytes()).sum()
    }

    /// The latest snapshot of this timeline that is no later than `generation`, or else its start.
    pub(crate) fn waypoint_before(&self, generation: Generation) -> Waypoint {
        let mut best = Waypoint { snapshot: self.start.opening.snapshot.clone(), applied: 0 };
        for Checkpoint { after, snapshot, .. } in &self.checkpoints {
            let Some(applied) = self.edits_up_to(*after) else { continue };
            // A checkpoint that is later than the next edit was made on a branch without it.
            let next_edit = self.edits.get(applied).map_or(Generation::MAX, |edit| edit.generation);
            let is_usable = snapshot.generation <= generation.min(next_edit);
            if is_usable
                && (snapshot.generation, applied) > (best.snapshot.generation, best.applied)
            {
                best = Waypoint { snapshot: snapshot.clone(), applied };
            }
        }
        best
    }

    /// The number of edits up to and including `id`, if that is in this timeline.
    fn edits_up_to(&self, id: Id) -> Option<usize> {
        if id == self.start.id {
            return Some(0);
        }
        let index = self.edits.binary_search_by_key(&id, |edit| edit.id).ok()?;
        Some(index + 1)
    }
}
