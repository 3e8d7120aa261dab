//! What the window does, without a window: commands in, events out.
//!
//! An [`Editor`] takes each [`Command`] with [`Editor::apply`]. Between them, [`Editor::work`] does
//! one short slice of whatever is due, as often as [`Editor::next_work`] asks. Neither blocks, and
//! neither needs an adapter. An [`EditorThread`] calls them, and the window holds an
//! [`EditorHandle`].

mod benchmark;

mod command;
mod dispatch;
mod display;
mod edits;
mod event;
mod explain;
mod export;
mod files;
mod graph;
mod handle;
mod history;
#[cfg(target_family = "wasm")]
mod identify_in_worker;
mod identity;
mod jobs;

mod link;

mod neighbours;
mod notes;
mod notice;

mod recount;
mod recovery;
mod recovery_file;

mod settings;
mod speed;
mod starts;
mod stats;
mod status;
mod table_watch;
mod teaching;
#[cfg(test)]
pub(crate) mod tests;
mod thread;
mod tools;
mod truth;

mod view;
mod waiting;
mod world;

use std::{collections::VecDeque, path::PathBuf, time::Duration};

use super::locale::Text;
use crate::{
    engine::{Device, EngineRequest},
    error::{Error, Result},
    platform::Instant,
};
use files::Pending;
use history::saves::Saves;
use world::{LiveWorld, Seek};

pub(crate) use command::{Answer, Command, Delivery, Recover};
pub(crate) use edits::brush::{LARGEST_BRUSH, Mirrors, Paint, Symmetry};
pub(crate) use edits::change::PasteMode;
pub(crate) use edits::{line::Line, phases::Phase};
pub(crate) use event::Benchmark;
pub(crate) use event::{
    Activity, Event, FileRequest, Findings, Frame, Question, Status, TruthView,
};
pub(crate) use explain::state_name;
pub(crate) use graph::Sample;
pub(crate) use handle::{EditorHandle, WindowRequest};
pub(crate) use history::opening::{LessonStep, Opening, Origin, label_for};
pub(crate) use history::saves::Subject;
pub(crate) use link::LONGEST_LINK;
pub(crate) use neighbours::{NeighbourCount, has_room_for_counts};
pub(crate) use notice::Notice;
pub(crate) use settings::Settings;
pub(crate) use settings::{ExportArea, ExportOptions};
pub(crate) use speed::Speed;
pub(crate) use thread::EditorThread;
pub(crate) use tools::Tool;
pub(crate) use tools::stamp::Stamp;
pub(crate) use view::View;
pub(crate) use world::trace::{TRACE_LENGTH, Trace};

/// How often work in the background is looked in on.
const POLL: Duration = Duration::from_millis(10);

pub(crate) struct Editor {
    world: LiveWorld,
    playback: world::playback::Playback,
    tools: tools::Tools,
    settings: Settings,
    display: display::Display,
    jobs: jobs::Jobs,
    export_progress: jobs::Progress,
    benchmark_progress: jobs::Progress,
    saves: Saves,
    recovery: recovery::Recovery,
    table_watch: Option<table_watch::TableWatch>,
    truth: truth::Truth,
    teaching: teaching::Teaching,
    /// Commands that came while the world was on its way somewhere.
    waiting: VecDeque<Command>,
    patience: waiting::Patience,
    /// A showpiece's trial of whether this machine keeps up with it.
    trial: Option<starts::Trial>,
    /// What waits for the user's answer.
    pending: Option<Pending>,
    /// Whether the window is to close once its files are written.
    is_closing: bool,
    is_suspended: bool,
    commands_seen: u64,
    status_is_due: bool,
    last_status: Option<Status>,
    send: Box<dyn Fn(Event) + Send>,
}

/// What an editor starts with.
pub(crate) struct Launch {
    pub(crate) opening: Opening,
    pub(crate) request: EngineRequest,
    /// Saving goes here without asking.
    pub(crate) output: Option<PathBuf>,
    /// Where recovery files are kept.
    pub(crate) state_folder: Option<PathBuf>,
}

impl Editor {
    /// Every event goes to `send`.
    pub(crate) async fn new(launch: Launch, send: impl Fn(Event) + Send + 'static) -> Result<Self> {
        let mut editor = Self {
            world: LiveWorld::new(launch.opening, launch.request).await?,
            playback: Default::default(),
            tools: Default::default(),
            settings: Default::default(),
            display: Default::default(),
            jobs: Default::default(),
            export_progress: Default::default(),
            benchmark_progress: Default::default(),
            saves: Saves::new(launch.output),
            recovery: recovery::Recovery::new(launch.state_folder),
            table_watch: None,
            truth: Default::default(),
            teaching: Default::default(),
            waiting: VecDeque::new(),
            patience: Default::default(),
            trial: None,
            pending: None,
            is_closing: false,
            is_suspended: false,
            commands_seen: 0,
            status_is_due: true,
            last_status: None,
            send: Box::new(send),
        };
        editor.present_start();
        editor.display.first_view = editor.world.history.opening().view;
        if let Origin::File(path) = &editor.world.history.opening().origin {
            editor.emit(Event::UsedFile(path.clone()));
        }
        editor.display.needs_fit = true;
        editor.catch_up().await;
        Ok(editor)
    }

    /// Does one slice of what is due. What the last commands changed is sent first.
    pub(crate) async fn work(&mut self) {
        if self.is_suspended {
            return;
        }
        self.collect_jobs().await;
        self.catch_up().await;
        // A status just ahead of its picture would cost the window a frame of its own.
        if !(self.can_show() && self.display.picture_is_due(&self.world.universe)) {
            self.publish_status().await;
        }
        let outcome = self.show_and_step().await;
        if let Err(error) = outcome {
            self.halt(error).await;
        }
        self.catch_up().await;

        let outcome = self.shrink_if_slow().await;
        self.report(outcome);
        let outcome =
            self.watch_table().and_then(|()| self.recount()).and_then(|()| self.follow_truth());
        self.report(outcome);
        if !self.is_behind_under_pen() {
            self.keep_drawing().await;
        }
        self.publish_status().await;
    }

    async fn show_and_step(&mut self) -> Result<()> {
        let engine = self.world.universe.engine();
        self.world.universe.review_engine().await?;
        self.status_is_due |= self.world.universe.engine() != engine;
        if self.can_show() {
            self.show().await?;
        }
        if self.world.universe.must_wait() {
            return Ok(());
        }
        if self.world.seek.is_some() {
            self.world.travel().await?;
            self.status_is_due |= self.world.seek.is_none();
        } else if self.is_running() {
            self.world.set_under_pen(self.tools.is_painting());
            self.playback.play(&mut self.world).await?;
        } else if self.should_recover_details() {
            self.world.recover_details().await?;
        } else {
            self.world.rest().await?;
        }
        Ok(())
    }

    /// The generations that a short seek passes through are not shown.
    fn can_show(&self) -> bool {
        self.world.seek.is_none_or(Seek::is_long)
    }

    fn is_at_rest(&self) -> bool {
        !self.playback.is_playing() && self.world.seek.is_none()
    }

    fn is_running(&self) -> bool {
        self.playback.is_playing() && !self.tools.holds_world()
    }

    /// The recovery file then waits for the end of the stroke, as its replay would take the cores.
    fn is_behind_under_pen(&self) -> bool {
        self.tools.is_painting() && self.playback.is_behind()
    }

    fn should_recover_details(&self) -> bool {
        self.is_at_rest() && !self.tools.is_dragging() && self.world.can_recover_details()
    }

    /// Sends the picture and the numbers, if they are due.
    async fn show(&mut self) -> Result<()> {
        self.display.is_playing = self.playback.is_playing();
        let picture_is_due = self.display.picture_is_due(&self.world.universe);
        if picture_is_due {
            self.world.universe.finish().await?;
            let began = Instant::now();
            if self.is_running() {
                self.playback.catch_up_on_ages(&mut self.world).await?;
            }
            let frame = self.display.picture(&mut self.world.universe, began).await?;
            let counted = self.display.stats.update(&mut self.world.universe).await;
            // The status goes first, so that the window shows both in one frame.
            self.status_is_due = true;
            self.publish_status().await;
            if let Some(frame) = frame {
                self.emit(Event::Picture(Box::new(frame)));
            }
            counted?;
        } else if !self.is_running() && self.world.seek.is_none() {
            self.display.stats.update(&mut self.world.universe).await?;
        }
        Ok(())
    }

    /// When [`Editor::work`] next has something to do, if it ever will unasked.
    pub(crate) fn next_work(&self) -> Option<Instant> {
        let (now, universe) = (Instant::now(), &self.world.universe);
        if self.is_suspended {
            return None;
        } else if self.can_show() && self.display.picture_is_due(universe) {
            return Some(now);
        }
        let is_polling =
            !self.jobs.is_empty() || universe.is_preparing() || self.recovery.is_writing();
        let poll = is_polling.then_some(now + POLL);
        let recovery = self.recovery.next_due(self.saves.to_keep(&self.world.history));
        let recovery = recovery.filter(|_| !self.is_behind_under_pen());
        let is_busy = self.world.seek.is_some()
            || self.world.checkpointer.is_fetching()
            || self.should_recover_details();
        let world = if universe.must_wait() {
            None
        } else if is_busy {
            Some(now)
        } else if self.is_running() {
            self.playback.next_due()
        } else {
            self.display.stats.next_due(universe, now)
        };
        let table = self.table_watch.as_ref().map(|watch| watch.next_look);
        [poll, recovery, table, world].into_iter().flatten().min()
    }

    /// Stops the world after an error in stepping it.
    async fn halt(&mut self, error: Error) {
        self.status_is_due = true;
        if self.world.has_lost_device() {
            return self.leave_lost_device().await;
        }
        self.playback.set_playing(false);
        self.world.give_up();
        match error {
            Error::PlaneFull { .. } => self.pending = Some(Pending::Wrap),
            error => self.report(Err(error)),
        }
    }

    /// Goes on on the CPU, until the window has opened another device.
    async fn leave_lost_device(&mut self) {
        log::warn!("the graphics device has failed; the world is replayed on the CPU");
        let outcome = self.use_device(Device::Missing).await;
        self.report(outcome);
    }

    async fn use_device(&mut self, device: Device) -> Result<()> {
        let outcome = self.world.use_device(device).await;
        self.display.forget_universe();
        self.world.universe.watch_ages(self.display.aged_cells());
        outcome
    }

    fn emit(&self, event: Event) {
        (self.send)(event);
    }

    fn inform(&self, text: Text) {
        self.emit(Event::Notice(Some(Notice::new(text))));
    }

    fn inform_of(&self, remarks: Vec<Text>) {
        if !remarks.is_empty() {
            self.inform(Text::list(remarks, "; "));
        }
    }

    fn report(&self, outcome: Result<()>) {
        if let Err(error) = outcome {
            self.emit(Event::Notice(Some(Notice::of_error(&error))));
        }
    }
}
