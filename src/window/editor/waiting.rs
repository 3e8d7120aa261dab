//! Which commands run at once, which wait their turn, and which a long wait refuses.
//!
//! Commands that touch the world take effect in order, so one may wait for a moment: for the world
//! to arrive where another sent it, or for a file. None waits for long, as it would then fire when
//! the user no longer expects it.

use std::time::Duration;

use super::{
    Answer, Command, Editor,
    jobs::JobKind,
    world::{AGE_RUN_UP, Seek},
};
use crate::{platform::Instant, window::locale::text};

/// A wait for a few generations ends soon, so it counts as long only after this many times the usual.
const PATIENCE_FOR_A_STEP: u32 = 8;

pub(super) struct Patience {
    /// How long a wait lasts before it counts as long.
    pub(super) time: Duration,
    /// When the present wait began.
    since: Option<Instant>,
}

impl Default for Patience {
    fn default() -> Self {
        Self { time: Seek::LONG, since: None }
    }
}

/// What becomes of a command that meets a long wait.
enum InLongWait {
    /// It leads to another world, so it ends any wait.
    Overrules,
    /// It leads to another generation of this world, so it ends a seek, but not the opening of a file.
    OverrulesSeek,
    /// It leaves the cells alone.
    Passes,
    /// It belongs to a drag whose press is refused, and needs no notice of its own.
    IsDropped,
    IsRefused,
}

impl Command {
    fn in_long_wait(&self) -> InLongWait {
        match self {
            Self::TogglePlay
            | Self::Step
            | Self::Back
            | Self::GoTo(_)
            | Self::Reset
            | Self::PlayRow(_)
            | Self::Undo
            | Self::Redo => InLongWait::OverrulesSeek,
            Self::Escape
            | Self::Clear
            | Self::Fill { .. }
            | Self::Open(_)
            | Self::OpenLink(_)
            | Self::Show(_)
            | Self::Exhibit(_)
            | Self::Study(_)
            | Self::Build(..)
            | Self::Begin(_)
            | Self::Answer(_)
            | Self::Recover(_)
            | Self::Quit => InLongWait::Overrules,
            Self::Configure(_)
            | Self::Stamp(_)
            | Self::PutAwayStamp
            | Self::Describe(_)
            | Self::SetProbes(_)
            | Self::SetDelay(_)
            | Self::DraftStep(_)
            | Self::LeaveLesson => InLongWait::Passes,
            Self::Drag(_) | Self::Release => InLongWait::IsDropped,
            _ => InLongWait::IsRefused,
        }
    }
}

impl Editor {
    pub(crate) async fn apply(&mut self, command: Command) {
        self.commands_seen += 1;
        self.status_is_due |= command.changes_status();
        let on_long_seek = self.world.seek.is_some_and(Seek::is_long);
        let is_first_in_line = self.waiting.is_empty() && !self.jobs.has(JobKind::Open);
        match command {
            Command::Escape | Command::TogglePlay if on_long_seek => self.world.stop_seeking(),
            Command::Escape if self.jobs.has(JobKind::Open) => {
                self.jobs.abandon(JobKind::Open);
            }
            Command::Quit => {
                self.jobs.abandon(JobKind::Open);
                self.waiting.push_back(command);
            }
            Command::Step | Command::Back | Command::GoTo(_) if is_first_in_line => {
                self.carry_out(command).await
            }
            Command::Watch(_)
            | Command::PointAt(_)
            | Command::UseDevice(_)
            | Command::Suspend(_)
            | Command::SetSpeed(_)
            | Command::Faster
            | Command::Slower
            | Command::Answer(Answer::Cancel) => self.carry_out(command).await,
            _ => self.waiting.push_back(command),
        }
        self.catch_up().await;
    }

    /// Carries out the waiting commands as far as the world is ready for them.
    pub(super) async fn catch_up(&mut self) {
        self.stop_long_seek_if_asked();
        loop {
            while self.is_in_long_wait()
                && let Some(command) = self.waiting.pop_front()
            {
                self.meet_long_wait(command).await;
            }
            if self.is_held_up() {
                self.patience.since.get_or_insert_with(Instant::now);
                return;
            }
            self.patience.since = None;
            let outcome = self.refit().await;
            self.report(outcome);
            let Some(command) = self.waiting.pop_front() else { return };
            self.carry_out(command).await;
        }
    }

    /// Whether the next command would have to wait. Two saves must not race.
    fn is_held_up(&self) -> bool {
        let saves_next = matches!(
            self.waiting.front(),
            Some(Command::Save(_) | Command::SaveAs(..) | Command::SaveStep(_))
        );
        self.world.seek.is_some()
            || self.jobs.has(JobKind::Open)
            || saves_next && self.jobs.has(JobKind::Save)
    }

    fn is_in_long_wait(&self) -> bool {
        let left = self.world.seek.map(|seek| seek.to.saturating_sub(self.world.generation()));
        let is_nearly_there = left.is_some_and(|left| left <= AGE_RUN_UP);
        let time = self.patience.time * if is_nearly_there { PATIENCE_FOR_A_STEP } else { 1 };
        self.is_held_up() && self.patience.since.is_some_and(|since| since.elapsed() > time)
    }

    async fn meet_long_wait(&mut self, command: Command) {
        self.status_is_due = true;
        match command.in_long_wait() {
            InLongWait::Overrules => self.end_wait_for(command),
            InLongWait::OverrulesSeek if !self.jobs.has(JobKind::Open) => {
                self.end_wait_for(command)
            }
            InLongWait::Passes => self.carry_out(command).await,
            InLongWait::IsDropped => self.tools.end_drag(),
            InLongWait::OverrulesSeek | InLongWait::IsRefused => {
                self.report(Err(text!("refused-while-waiting").refusal()))
            }
        }
    }

    fn end_wait_for(&mut self, command: Command) {
        self.jobs.abandon(JobKind::Open);
        self.world.stop_seeking();
        self.patience.since = None;
        self.waiting.push_front(command);
    }

    /// An Escape or a Quit that came before a seek had proved long must not wait behind it for ever.
    fn stop_long_seek_if_asked(&mut self) {
        if !self.world.seek.is_some_and(Seek::is_long) {
            return;
        }
        let stops = |command: &Command| matches!(command, Command::Escape | Command::Quit);
        let Some(index) = self.waiting.iter().position(stops) else { return };
        self.world.stop_seeking();
        // Escape has done its work, but Quit has yet to close the window.
        if matches!(self.waiting[index], Command::Escape) {
            self.waiting.remove(index);
        }
    }
}
