//! When to take a checkpoint, and taking a large one without holding up input.

use std::time::Duration;

use super::History;
use crate::{
    error::Result,
    grid::{Grid, Region},
    platform::Instant,
    tree::{Cells, Patch},
    universe::{Snapshot, Universe},
};

/// The longest replay that a step back should need, if a checkpoint costs next to nothing.
const REPLAY_TIME: Duration = Duration::from_millis(80);
/// A large checkpoint is fetched in bands of this size, so that input is answered in between.
const BAND_BYTES: usize = 4 << 20;
/// About what it takes to fetch a byte of cells.
const NANOSECONDS_A_BYTE: u64 = 2;

#[derive(Default)]
pub(crate) struct Checkpointer {
    /// About how long it would take to get here from the last checkpoint.
    pub(crate) replay_time: Duration,
    unfinished: Option<Capture>,
    tree_cost: Duration,
}

/// A checkpoint that is being fetched. Stepping waits for it.
struct Capture {
    snapshot: Snapshot<Patch>,
    next_row: u32,
    /// The universe's revision when the copy began. If that changes, the copy is discarded.
    revision: u64,
}

impl Checkpointer {
    pub(crate) fn is_fetching(&self) -> bool {
        self.unfinished.is_some()
    }

    /// A tree comes whole, and what it costs is known only from the last one.
    fn keep_tree(&mut self, universe: &Universe, history: &mut History, patience: u32) {
        self.unfinished = None;
        if self.replay_time <= REPLAY_TIME.max(self.tree_cost * patience) {
            return;
        }
        let began = Instant::now();
        if let Some(tree) = universe.tree().filter(|tree| history.has_room_for(tree.bytes())) {
            history.keep(universe.snapshot_of(Cells::Tree(tree.clone())));
        }
        (self.replay_time, self.tree_cost) = (Duration::ZERO, began.elapsed());
    }

    /// Fetches one band of a checkpoint, once a replay would take `patience` times as long as
    /// fetching all of it.
    pub(crate) async fn work(
        &mut self,
        universe: &Universe,
        history: &mut History,
        patience: u32,
    ) -> Result<()> {
        if universe.is_hashed() {
            self.keep_tree(universe, history, patience);
            return Ok(());
        }
        let (size, planes) = (universe.layout().size, universe.rule().planes());
        let row_bytes = size.width().div_ceil(8) as usize * planes;
        let bytes = row_bytes * size.height() as usize;
        let cost = Duration::from_nanos(NANOSECONDS_A_BYTE * bytes as u64);
        let is_due =
            self.replay_time > REPLAY_TIME.max(cost * patience) && history.has_room_for(bytes);

        let revision = universe.revision();
        let mut capture = match self.unfinished.take() {
            Some(capture) if capture.revision == revision => capture,
            _ if is_due => Capture {
                snapshot: universe.snapshot_of(Patch {
                    grid: Grid::empty(size, planes),
                    corner: universe.area().corner(),
                }),
                next_row: 0,
                revision,
            },
            _ => return Ok(()),
        };

        // A GPU holds rows in fours.
        let height =
            ((BAND_BYTES / row_bytes) as u32 / 4 * 4).min(size.height() - capture.next_row);
        let band =
            Region { height: height.into(), ..universe.area() }.moved(0, capture.next_row.into());
        let (cells, grid) = (universe.read(band).await?, &mut capture.snapshot.cells.grid);
        if height == size.height() {
            *grid = cells;
        } else {
            grid.paste(&cells, 0, capture.next_row.into());
        }
        capture.next_row += height;
        if capture.next_row < size.height() {
            self.unfinished = Some(capture);
        } else {
            history.keep(capture.snapshot.into());
            self.replay_time = Duration::ZERO;
        }
        Ok(())
    }
}
