//! Runs a census's soups on all cores, in batches that are added up in order.

use std::{
    collections::BTreeMap,
    ops::Range,
    sync::{
        atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
        mpsc::{self, RecvTimeoutError},
    },
    thread,
    time::Duration,
};

use super::{
    gpu::{SoupStepper, Stepped},
    settle::{FIRST_ROUTINE_SURVEY, Limits, Settler},
    soups::{MOST_CELLS, Soups, cells_of},
    tally::{Record, Tally},
};
use crate::{
    error::{Error, Result},
    platform::{Instant, Stop},
};

/// The soups that a thread takes at a time, unless a GPU steps them.
const BATCH: u64 = 32;
/// How soon a request to stop reaches the threads.
const PATIENCE: Duration = Duration::from_millis(50);

/// Adds to `tally` the soups that it lacks, until it is complete or `stop` is set. No batch begins
/// once `time` has passed.
pub(super) fn run(
    search: &Soups,
    gpu: Option<&SoupStepper>,
    time: Duration,
    tally: &mut Tally,
    stop: &AtomicBool,
    mut watch: impl FnMut(&Tally),
) -> Result<()> {
    let work = Work {
        search,
        gpu,
        deadline: Instant::now().checked_add(time),
        next: tally.soups.into(),
        longest: tally.longest.map_or(0, |record| record.lifespan).into(),
        stop: stop.is_raised().into(),
    };
    let batches_left = (search.share() - tally.soups).div_ceil(BATCH);
    thread::scope(|scope| {
        let (sender, batches) = mpsc::channel();
        for _ in 0..batches_left.min(rayon::current_num_threads() as u64) {
            let (work, sender) = (&work, sender.clone());
            thread::Builder::new().spawn_scoped(scope, move || work.run(&sender)).map_err(
                |why| {
                    work.stop.store(true, Relaxed);
                    Error::System(format!("cannot start a thread: {why}"))
                },
            )?;
        }
        drop(sender);
        // Batches that follow a slow soup wait here, while the other threads go on.
        let mut waiting = BTreeMap::new();
        loop {
            match batches.recv_timeout(PATIENCE) {
                Ok((first, batch)) => drop(waiting.insert(first, batch)),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return Ok(()),
            }
            while let Some(batch) = waiting.remove(&tally.soups) {
                tally.append(batch);
            }
            work.longest.store(tally.longest.map_or(0, |record| record.lifespan), Relaxed);
            watch(tally);
            if stop.is_raised() {
                work.stop.store(true, Relaxed);
            }
        }
    })
}

/// What the threads share.
struct Work<'a> {
    search: &'a Soups,
    gpu: Option<&'a SoupStepper>,
    deadline: Option<Instant>,
    /// The index in the shard of the first soup that no thread has taken.
    next: AtomicU64,
    /// The longest lifespan of the soups in the tally, which all come before those being run.
    longest: AtomicU64,
    stop: AtomicBool,
}

impl Work<'_> {
    /// Sends each batch with the index of its first soup.
    fn run(&self, sender: &mpsc::Sender<(u64, Tally)>) -> Option<()> {
        let mut settler = Settler::new(self.search.rule, &self.stop);
        loop {
            let (indices, stepped) = match self.gpu.filter(|gpu| gpu.works()) {
                Some(gpu) => self.take_from_gpu(gpu)?,
                None => (self.take(BATCH)?, Stepped::default()),
            };
            let batch = self.count(&mut settler, indices.clone(), &stepped)?;
            sender.send((indices.start, batch)).ok()?;
        }
    }

    /// The indices of up to so many soups, unless the work is over.
    fn take(&self, soups: u64) -> Option<Range<u64>> {
        if self.stop.is_raised() || self.deadline.is_some_and(|end| Instant::now() >= end) {
            return None;
        }
        let (first, share) = (self.next.fetch_add(soups, Relaxed), self.search.share());
        (first < share).then(|| first..share.min(first + soups))
    }

    /// While one thread has the GPU, the others count what it has stepped for them.
    fn take_from_gpu(&self, gpu: &SoupStepper) -> Option<(Range<u64>, Stepped)> {
        let mut turn = gpu.take_turn();
        let indices = self.take(turn.batch(self.search.symmetry))?;
        let soups = indices.clone().map(|index| self.search.soup(self.search.shard.place(index)));
        let stepped = turn.step(soups, self.search.cap.min(FIRST_ROUTINE_SURVEY), &self.stop);
        Some((indices, stepped))
    }

    /// `None` if it is interrupted.
    fn count(
        &self,
        settler: &mut Settler,
        indices: Range<u64>,
        stepped: &Stepped,
    ) -> Option<Tally> {
        let limits = Limits { cap: self.search.cap, population: MOST_CELLS };
        let (mut tally, mut longest, mut cells) = (Tally::default(), 0, Vec::new());
        for (in_batch, soup) in indices.map(|index| self.search.shard.place(index)).enumerate() {
            let start = || cells_of(&self.search.soup(soup));
            let finished = (stepped.read(in_batch, &mut cells))
                .and_then(|generation| settler.finish(&cells, generation, limits));
            match finished.map_or_else(|| settler.settle(&start(), limits), Ok) {
                Ok(ash) => {
                    tally.add_ash(soup, &ash);
                    // A lifespan takes a second run, so only one that could be a record is found.
                    longest = self.longest.load(Relaxed).max(longest);
                    if ash.generation > longest {
                        let lifespan = settler.lifespan(&start(), &ash).ok()?;
                        tally.add_record(Record { soup, lifespan });
                        longest = longest.max(lifespan);
                    }
                }
                Err(why) => {
                    tally.add_growth(soup, &settler.growth(why).ok()?);
                    tally.add_unsettled(soup);
                }
            }
        }
        Some(tally)
    }
}
