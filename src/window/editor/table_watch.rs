//! Reloads the rule's table when its file changes, so that people can try out a rule as they write it.

use std::{
    path::PathBuf,
    time::{Duration, SystemTime},
};

use super::{
    Command, Editor,
    jobs::{JobKind, Outcome},
};
use crate::{
    error::Result,
    platform::{Instant, files},
    rule::Rule,
    window::locale::text,
};

const INTERVAL: Duration = Duration::from_millis(400);

/// The file of the present rule, as it was when last looked at.
pub(super) struct TableWatch {
    path: PathBuf,
    /// The time and the length of the file.
    version: Option<(SystemTime, u64)>,
    pub(super) next_look: Instant,
}

impl Editor {
    /// Looks at the rule's file if that is due, and starts to reload it if it has changed.
    pub(super) fn watch_table(&mut self) -> Result<()> {
        let (rule, now) = (self.world.universe.rule(), Instant::now());
        self.table_watch.take_if(|watch| rule.file() != Some(watch.path.as_path()));
        let Some(path) = rule.file() else { return Ok(()) };
        let watch = self.table_watch.get_or_insert_with(|| TableWatch {
            path: path.into(),
            version: files::version(path),
            next_look: now,
        });
        if now < watch.next_look {
            return Ok(());
        }
        watch.next_look = now + INTERVAL;
        let version = files::version(path);
        // Some editors take a file away for a moment as they save it.
        if version == watch.version || version.is_none() {
            return Ok(());
        }
        // A new rule would be refused during a long seek, so the file is read after it.
        if self.jobs.has(JobKind::Reload) || self.world.seek.is_some() {
            return Ok(());
        }
        watch.version = version;
        self.jobs
            .start(JobKind::Reload, async move |_: &_| Ok(Outcome::Reloaded(Rule::open(path)?)))
    }

    /// Takes a reloaded table, unless the user has gone on to another rule meanwhile.
    pub(super) fn conclude_reload(&mut self, rule: Rule) {
        if self.world.universe.rule().file() == rule.file() {
            self.inform(text!("reloaded-table", rule = rule.to_string()));
            self.waiting.push_back(Command::SetRule(rule));
        }
    }

    /// Compiles a table in the background, and makes it the rule of the present cells.
    pub(super) fn open_table(&mut self, path: PathBuf) -> Result<()> {
        self.jobs
            .start(JobKind::Open, async move |_: &_| Ok(Outcome::OpenedTable(Rule::open(path)?)))
    }
}
