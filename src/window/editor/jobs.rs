//! Slow work, done in the background so that the editor keeps answering.

use std::{
    path::PathBuf,
    sync::{
        Arc,
        atomic::{AtomicBool, AtomicU8, Ordering},
    },
};

use super::{
    Benchmark, Opening,
    event::{Findings, TruthView},
    graph::Recount,
    history::{replay::Id, saves::SavedFile},
};
use crate::{error::Result, pattern::Pattern, platform::Task, rule::Rule};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum JobKind {
    Open,
    Save,
    Copy,
    Export,
    Identify,
    Benchmark,
    Share,
    Reload,
    Recount,
    Truth,
}

pub(super) enum Outcome {
    Opened(Box<Opening>),
    Saved(SavedFile),
    Copied(String),
    /// The file that was written, and any warnings.
    Exported(PathBuf, Vec<String>),
    Identified(Findings),
    Benchmarked(Box<Benchmark>),
    /// The version of the timeline that a link gives, and the link if the world fits in one.
    Shared(Id, Option<String>),
    SavedPart(String),
    /// A lesson's file, and its text.
    SavedStep(PathBuf, String),
    /// A circuit to stamp.
    Built(Arc<Pattern>),
    Truth(Arc<TruthView>),
    Recounted(Recount),
    OpenedTable(Rule),
    Reloaded(Rule),
}

/// Work in the background that can be asked to stop.
pub(super) struct Stoppable<T> {
    stop: Arc<AtomicBool>,
    pub(super) task: Task<T>,
}

impl<T: Send + 'static> Stoppable<T> {
    /// Work that could take long should give up when its flag is set.
    pub(super) fn spawn(
        name: &str,
        work: impl AsyncFnOnce(&AtomicBool) -> Result<T> + Send + 'static,
    ) -> Result<Self> {
        let stop = Arc::new(AtomicBool::new(false));
        let flag = stop.clone();
        Ok(Self { stop, task: Task::spawn(name, async move || work(&flag).await)? })
    }

    pub(super) fn ask_to_stop(&self) {
        self.stop.store(true, Ordering::Relaxed);
    }
}

#[derive(Default)]
pub(super) struct Jobs(Vec<(JobKind, Stoppable<Outcome>)>);

impl Jobs {
    pub(super) fn start(
        &mut self,
        kind: JobKind,
        work: impl AsyncFnOnce(&AtomicBool) -> Result<Outcome> + Send + 'static,
    ) -> Result<()> {
        self.0.push((kind, Stoppable::spawn("job", work)?));
        Ok(())
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(super) fn has(&self, wanted: JobKind) -> bool {
        self.0.iter().any(|(kind, _)| *kind == wanted)
    }

    /// Asks jobs of this kind to end with what they have. Returns whether there were any.
    pub(super) fn cut_short(&self, wanted: JobKind) -> bool {
        for (_, job) in self.0.iter().filter(|(kind, _)| *kind == wanted) {
            job.ask_to_stop();
        }
        self.has(wanted)
    }

    /// Stops jobs of this kind, and forgets them. Returns whether there were any.
    pub(super) fn abandon(&mut self, wanted: JobKind) -> bool {
        let found = self.cut_short(wanted);
        for (_, job) in self.0.extract_if(.., |(kind, _)| *kind == wanted) {
            job.task.detach();
        }
        found
    }

    pub(super) async fn take_finished(&mut self) -> Option<Result<Outcome>> {
        let index = self.0.iter().position(|(_, job)| job.task.is_finished())?;
        let (_, job) = self.0.remove(index);
        Some(job.task.finish().await)
    }

    /// Lets every file that is being written be finished, and drops the other work.
    pub(super) fn wind_down(&mut self) {
        self.cut_short(JobKind::Export);
        // A benchmark is waited for, as it may be inside a graphics driver.
        self.cut_short(JobKind::Benchmark);
        for kind in [
            JobKind::Open,
            JobKind::Copy,
            JobKind::Share,
            JobKind::Identify,
            JobKind::Reload,
            JobKind::Recount,
            JobKind::Truth,
        ] {
            self.abandon(kind);
        }
    }

    pub(super) async fn wait_for_next(&mut self) -> Option<Result<Outcome>> {
        let (_, job) = self.0.pop()?;
        Some(job.task.finish().await)
    }
}

/// How far the latest export has come. Its job sets this from another thread.
#[derive(Clone, Default)]
pub(crate) struct Progress(Arc<AtomicU8>);

impl Progress {
    pub(crate) fn percent(&self) -> u8 {
        self.0.load(Ordering::Relaxed)
    }

    pub(crate) fn set(&self, share: f32) {
        self.0.store((share * 100.0) as u8, Ordering::Relaxed);
    }
}
