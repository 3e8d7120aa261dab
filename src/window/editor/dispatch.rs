//! What each command does.

use std::sync::Arc;

use super::{
    Command, Editor, Event, Opening, Stamp,
    edits::change::Change,
    history::Direction,
    jobs::{JobKind, Outcome},
    link::link_in,
    notice::warnings,
    tools::selection::Selection,
};
use crate::{
    error::Result,
    grid::Generation,
    pattern::{Pattern, format::is_table_file},
    window::{locale::text, rule_defaults::RuleDefaults},
};

impl Editor {
    /// Shows the whole world if it is new, or has a new size.
    pub(super) async fn refit(&mut self) -> Result<()> {
        if self.display.take_resize(&self.world.universe) {
            self.tools.selection = Selection::default();
            self.display.needs_fit = true;
        }
        if std::mem::take(&mut self.display.needs_fit) {
            let event = match self.display.first_view.take() {
                Some(area) => Event::Look(area),
                None => Event::Fit(self.display.whole_view(&mut self.world.universe).await?),
            };
            self.emit(event);
        }
        Ok(())
    }

    pub(super) async fn carry_out(&mut self, command: Command) {
        self.status_is_due |= command.changes_status();
        let version = self.world.history.version();
        let outcome = self.execute(command.clone()).await;
        if self.world.history.version() != version {
            // Its answer would be about a world that is gone.
            self.jobs.abandon(JobKind::Identify);
        }
        if outcome.is_err() && self.world.has_lost_device() {
            self.leave_lost_device().await;
            if !self.world.has_lost_device() {
                // The command runs again once the world has been replayed.
                self.waiting.push_front(command);
            }
        } else {
            self.report(outcome);
        }
    }

    async fn execute(&mut self, command: Command) -> Result<()> {
        let is_untouched = self.untouched_recipe().is_some();
        let toggled_row = self.tools.clicked_cell().and_then(|cell| self.row_with_toggled(cell));
        let (world, tools) = (&mut self.world, &mut self.tools);
        let mut remarks = Vec::new();
        match command {
            Command::TogglePlay => self.playback.set_playing(!self.playback.is_playing()),
            Command::Step => self.go_to(self.world.destination().saturating_add(1)).await?,
            Command::Back => self.go_to(self.world.destination().saturating_sub(1)).await?,
            Command::GoTo(generation) => self.go_to(generation).await?,
            Command::Reset => {
                remarks = world.reset().await?;
                self.pause();
            }
            Command::MakeGenerationZero => self.make_generation_zero().await?,
            Command::SetSpeed(speed) => self.playback.set_speed(speed),
            Command::Faster => self.playback.set_speed(self.playback.speed().faster()),
            Command::Slower => self.playback.set_speed(self.playback.speed().slower()),
            Command::Escape => self.escape(),

            Command::ChooseRule(rule) if is_untouched && RuleDefaults::of(rule).start.is_some() => {
                self.begin_suited_start(rule).await?
            }
            Command::SetRule(rule) | Command::ChooseRule(rule) => {
                // The stroke's state may not be one of the new rule's.
                tools.end_drag();
                remarks = world.set_rule(rule).await?;
            }
            Command::SetEdges(edges) => remarks = world.set_edges(edges).await?,
            Command::SetSize(size) if is_untouched => self.begin_again_at(size).await?,
            Command::SetSize(size) => remarks = world.set_size(size).await?,
            Command::Clear => self.clear().await?,
            Command::Fill { density, seed } => self.fill(density, seed)?,

            Command::Configure(settings) => {
                self.settings = settings;
                self.display.show_neighbours(settings.shows_neighbours);
            }
            Command::Press(cell, tool) => tools.press(world, cell, tool, self.settings).await?,
            Command::Grab(cell, tool) => tools.grab(world, cell, tool, self.settings).await?,
            Command::Drag(cell) => tools.drag(world, cell).await?,
            Command::Release if let Some(row) = toggled_row => {
                tools.end_drag();
                self.play_row(row).await?
            }
            Command::Release => {
                if tools.holds_world() {
                    self.playback.carry_on();
                }
                tools.release(world).await?;
                self.drop_credit_if_emptied().await?
            }
            Command::Turn(turn) => match &mut tools.stamp {
                Some(stamp) => stamp.turn(turn)?,
                None => tools.selection.turn(world, turn).await?,
            },
            Command::Nudge(by) => match &mut tools.stamp {
                Some(stamp) => stamp.nudge(by),
                None => tools.selection.nudge(world, by).await?,
            },
            Command::Advance(phase) => match &mut tools.stamp {
                Some(stamp) => stamp.advance(world.universe.rule(), phase).await?,
                None => tools.selection.advance(world, phase).await?,
            },
            Command::Invert => tools.selection.invert(world).await?,
            Command::RemoveElectrons if !world.universe.rule().has_wires() => {}
            Command::RemoveElectrons => world.edit(Change::RemoveElectrons).await?,
            Command::SelectAll => {
                tools.stamp = None;
                tools.selection = Selection::everything(&mut world.universe).await?;
            }
            Command::Delete => {
                tools.selection.delete(world).await?;
                self.drop_credit_if_emptied().await?
            }
            Command::Copy => self.copy().await?,
            Command::Cut if tools.selection.region.is_none() => self.inform(text!("select-to-cut")),
            Command::Cut => {
                self.copy().await?;
                let version = self.world.history.version();
                self.tools.selection.delete(&mut self.world).await?;
                let has_cut = self.world.history.version() != version;
                if let Some(region) = self.tools.selection.region.filter(|_| has_cut) {
                    self.world.remove_probes(region);
                }
            }
            Command::Paste(text) if let Some(link) = link_in(&text).map(String::from) => {
                self.open(move || Opening::of_link(&link))?
            }
            Command::Paste(text) => self.take_stamp(Arc::new(text.parse()?), true)?,
            Command::Stamp(pattern) => self.take_stamp(pattern, false)?,
            Command::PutAwayStamp => tools.stamp = None,
            Command::Undo => {
                tools.selection.follow_undo(world);
                self.switch_branch(Direction::Undo).await?
            }
            Command::Redo => self.switch_branch(Direction::Redo).await?,
            Command::Describe(notes) => self.describe(*notes),
            Command::SetProbes(probes) => self.set_probes(probes),
            Command::SetDelay(delay) => self.set_delay(delay),
            Command::PlayRow(row) => self.play_row(row).await?,
            Command::Build(formulas, delivery) => self.build(formulas, delivery)?,

            Command::Open(path) if is_table_file(&path) => self.open_table(path)?,
            Command::Open(path) => self.open(move || Opening::of_file(&path))?,
            Command::OpenLink(link) => self.open(move || Opening::of_link(&link))?,
            Command::Show(entry) => self.open(move || Opening::of_entry(entry))?,
            Command::Exhibit(piece) => self.open(move || Opening::of_showpiece(piece, None))?,
            Command::Study(step) => self.open(|| Opening::of_lesson(step))?,
            Command::LeaveLesson => self.leave_lesson(),
            Command::Begin(opening) => self.ask_to_begin(opening).await?,
            Command::Save(subject) => self.save(subject).await?,
            Command::SaveAs(subject, path) => self.save_as(subject, path).await?,
            Command::SavePart(name, path) => self.save_part(name, path).await?,
            Command::DraftStep(draft) => self.teaching.draft = *draft,
            Command::SaveStep(path) => self.save_step(path).await?,
            Command::Export(path) => self.export(path).await?,
            Command::Identify => self.identify().await?,
            Command::Share(view) => self.share(view).await?,
            Command::Benchmark(gpu) => {
                self.pause();
                self.benchmark(gpu).await?
            }
            Command::Quit => self.try_to_close(),
            Command::Answer(answer) => self.answer(answer).await?,
            Command::Recover(answer) => self.recover(answer)?,

            Command::Watch(camera) => {
                self.display.watch(camera);
                world.universe.watch_ages(self.display.aged_cells());
            }
            Command::PointAt(cell) => self.display.pointer = cell,
            Command::Suspend(is_suspended) => self.is_suspended = is_suspended,
            Command::UseDevice(device) => self.use_device(device).await?,
        }
        if let Some(generation) = self.world.history.left_drawing_after.take() {
            remarks.push(text!("reset-left-drawing", generation = generation));
        }
        self.inform_of(remarks);
        Ok(())
    }

    /// A pattern that `is_whole` is no mere part, and its probes are meant to stay.
    fn take_stamp(&mut self, pattern: Arc<Pattern>, is_whole: bool) -> Result<()> {
        let (mut stamp, remarks) = Stamp::new(pattern, self.world.universe.rule())?;
        stamp.brings_probes |= is_whole;
        self.tools.stamp = Some(stamp);
        self.inform_of(remarks);
        Ok(())
    }

    pub(super) fn pause(&mut self) {
        self.playback.set_playing(false);
        self.tools.end_drag();
    }

    async fn go_to(&mut self, generation: Generation) -> Result<()> {
        self.pause();
        self.world.go_to(generation).await
    }

    async fn switch_branch(&mut self, direction: Direction) -> Result<()> {
        if self.world.switch_branch(direction).await? {
            self.pause();
            self.saves.take_back_discard(&self.world.history);
        }
        Ok(())
    }

    fn escape(&mut self) {
        let was_identifying = self.jobs.abandon(JobKind::Identify);
        let was_exporting = self.jobs.cut_short(JobKind::Export);
        let was_benchmarking = self.jobs.cut_short(JobKind::Benchmark);
        self.emit(Event::Notice(None));
        if was_identifying || was_exporting || was_benchmarking {
            return;
        }
        if self.tools.stamp.is_some() {
            self.tools.stamp = None;
        } else {
            self.tools.deselect();
        }
    }

    /// Takes in the work that has ended in the background.
    pub(super) async fn collect_jobs(&mut self) {
        while let Some(outcome) = self.jobs.take_finished().await {
            self.status_is_due = true;
            let outcome = match outcome {
                Ok(outcome) => self.conclude(outcome).await,
                Err(error) => Err(error),
            };
            if outcome.is_err() {
                // The window stays open to say why a file is missing.
                self.is_closing = false;
            }
            self.report(outcome);
            if self.is_closing {
                self.try_to_close();
            }
        }
    }

    async fn conclude(&mut self, outcome: Outcome) -> Result<()> {
        match outcome {
            Outcome::Opened(opening) => self.waiting.push_front(Command::Begin(opening)),
            Outcome::OpenedTable(rule) => self.waiting.push_front(Command::SetRule(rule)),
            Outcome::Reloaded(rule) => self.conclude_reload(rule),
            Outcome::Saved(file) => self.conclude_save(file).await?,
            Outcome::Copied(text) => {
                self.inform(text!("copied"));
                self.emit(Event::Copied(text));
            }
            Outcome::Exported(path, remarks) => {
                let done = text!("exported", file = path.display().to_string());
                self.inform_of([vec![done], warnings(&remarks)].concat());
            }
            Outcome::SavedPart(name) => self.inform(text!("saved-part", name = name)),
            Outcome::SavedStep(path, lesson) => {
                self.inform(text!("saved-step", file = path.display().to_string()));
                self.teaching.written = Some((path, lesson));
            }
            Outcome::Built(circuit) => self.take_stamp(circuit, true)?,
            Outcome::Truth(view) => self.truth.view = Some(view),
            Outcome::Recounted(recount) => self.conclude_recount(recount),
            Outcome::Identified(identity) => {
                // The window drops the answer at the next edit, so it must know of earlier ones.
                self.publish_status().await;
                self.emit(Event::Identified(identity))
            }
            Outcome::Benchmarked(result) => self.emit(Event::Benchmarked(result)),
            Outcome::Shared(version, link) => self.conclude_share(version, link),
        }
        Ok(())
    }
}
