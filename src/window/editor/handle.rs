//! The window's side of the editor. Nothing here waits for it.

use std::{
    collections::VecDeque,
    path::PathBuf,
    sync::mpsc::{Receiver, Sender},
};

use super::{
    Answer, Benchmark, Command, Event, FileRequest, Frame, Notice, Settings, Status, View,
    event::Findings, speed::Speed,
};
use crate::{
    error::Error,
    grid::Point,
    platform::{Instant, turns},
    rule::Rule,
    window::{
        locale::{Text, text},
        render::{Camera, Scene},
    },
};

pub(crate) struct EditorHandle {
    /// The editor's latest word, with the plain effects of the commands that it has yet to see.
    pub(crate) status: Status,
    pub(crate) view: View,
    /// The panels change these freely. They reach the editor before the next command.
    pub(crate) settings: Settings,
    /// The latest notice, and when it was given.
    pub(crate) notice: Option<(Notice, Instant)>,
    /// The latest picture, and how many have come.
    frame: Option<Box<Frame>>,
    frames_received: u64,
    /// The camera of the picture that has been asked for and has not come.
    awaited: Option<Camera>,
    watched: Option<Camera>,
    pointer: Option<Point>,
    sent_settings: Settings,
    /// The latest commands, which the status does not yet include, and how many came before them.
    unseen: VecDeque<Option<OptimisticUpdate>>,
    commands_seen: u64,
    requests: VecDeque<WindowRequest>,
    has_closed: bool,
    commands: Sender<Command>,
    events: Receiver<Event>,
}

/// What only the window can do.
#[derive(Debug, PartialEq)]
pub(crate) enum WindowRequest {
    CopyToClipboard(String),
    ShowIdentity(Findings),
    ShowBenchmark(Box<Benchmark>),
    /// As [`Event::Shared`].
    ShowLink(Option<String>),
    ChooseFile(FileRequest),
    RememberFile(PathBuf),
}

/// The effect of a command that is shown at once, so that a control answers in its own frame.
#[derive(Clone, Copy)]
enum OptimisticUpdate {
    Playing(bool),
    Speed(Speed),
    Rule(Rule),
    Answered,
}

impl OptimisticUpdate {
    fn of(command: &Command, status: &Status) -> Option<Self> {
        Some(match command {
            Command::TogglePlay if status.activity.is_none() => Self::Playing(!status.is_playing),
            Command::SetSpeed(speed) => Self::Speed(*speed),
            Command::Faster => Self::Speed(status.speed.faster()),
            Command::Slower => Self::Speed(status.speed.slower()),
            Command::SetRule(rule) | Command::ChooseRule(rule) => Self::Rule(*rule),
            Command::Answer(Answer::Yes | Answer::Cancel) => Self::Answered,
            _ => return None,
        })
    }

    fn apply(self, status: &mut Status) {
        match self {
            Self::Playing(is_playing) => status.is_playing = is_playing,
            Self::Speed(speed) => status.speed = speed,
            Self::Rule(rule) => status.layout.rule = rule,
            Self::Answered => status.question = None,
        }
    }
}

impl EditorHandle {
    pub(super) fn new(status: Status, commands: Sender<Command>, events: Receiver<Event>) -> Self {
        let mut handle = Self {
            status,
            view: View::default(),
            settings: Settings::default(),
            notice: None,
            frame: None,
            frames_received: 0,
            awaited: None,
            watched: None,
            pointer: None,
            sent_settings: Settings::default(),
            unseen: VecDeque::new(),
            commands_seen: 0,
            requests: VecDeque::new(),
            has_closed: false,
            commands,
            events,
        };
        handle.view.camera.suit(handle.status.layout, handle.status.area);
        handle.receive();
        handle.calm_if_flashing(false);
        handle
    }

    pub(crate) fn apply(&mut self, command: Command) {
        // What a command changes is shown without waiting for the next picture of a run. But a
        // picture for each move of a drag would starve a world that is already behind.
        let can_wait = matches!(command, Command::Drag(_)) && self.status.is_behind_under_pen;
        self.send_settings();
        self.send(command);
        if !can_wait {
            self.ask_for_picture();
        }
    }

    fn send_settings(&mut self) {
        if self.settings != self.sent_settings {
            self.sent_settings = self.settings;
            self.send(Command::Configure(self.settings));
        }
    }

    fn send(&mut self, command: Command) {
        let update = OptimisticUpdate::of(&command, &self.status);
        if let Some(update) = update {
            let was_flashing = is_flashing(&self.status);
            update.apply(&mut self.status);
            self.calm_if_flashing(was_flashing);
        }
        self.unseen.push_back(update);
        // If the editor has ended, `receive` finds that out.
        turns::send(&self.commands, command);
    }

    /// Whether the status includes every command that was sent.
    pub(crate) fn is_up_to_date(&self) -> bool {
        self.unseen.is_empty()
    }

    /// Asks for the next picture, unless that has been done.
    pub(crate) fn ask_for_picture(&mut self) {
        let camera = self.view.camera;
        if self.awaited != Some(camera) {
            (self.awaited, self.watched) = (Some(camera), Some(camera));
            self.send(Command::Watch(camera));
        }
    }

    /// Whether the editor has agreed to end.
    pub(crate) fn has_closed(&self) -> bool {
        self.has_closed
    }

    /// Asks for a picture if the camera has moved since the last time, or it is to show something else.
    pub(crate) fn follow_camera(&mut self) {
        let overlays = |settings: Settings| (settings.shows_neighbours, settings.shows_truth_table);
        let has_new_overlay = overlays(self.settings) != overlays(self.sent_settings);
        if has_new_overlay || self.watched != Some(self.view.camera) {
            self.send_settings();
            self.ask_for_picture();
        }
    }

    /// Says which cell's fate the status should give.
    pub(crate) fn point_at(&mut self, cell: Option<Point>) {
        if std::mem::replace(&mut self.pointer, cell) != cell {
            self.send(Command::PointAt(cell));
        }
    }

    /// Takes in what the editor has sent. Returns whether there is anything new to show.
    pub(crate) fn receive(&mut self) -> bool {
        let mut has_news = false;
        while let Ok(event) = self.events.try_recv() {
            has_news |= self.take(event);
        }
        has_news
    }

    fn take(&mut self, event: Event) -> bool {
        match event {
            Event::Status(status) => return self.take_status(*status),
            Event::Picture(frame) => {
                self.frame = Some(frame);
                self.frames_received += 1;
                self.awaited = None;
            }
            Event::Fit(area) => self.view.camera.fit(area),
            Event::Look(area) => self.view.camera.look_at(area),
            Event::Notice(notice) => self.notice = notice.map(|notice| (notice, Instant::now())),
            Event::Copied(text) => self.requests.push_back(WindowRequest::CopyToClipboard(text)),
            Event::Identified(text) => self.requests.push_back(WindowRequest::ShowIdentity(text)),
            Event::Benchmarked(found) => {
                self.requests.push_back(WindowRequest::ShowBenchmark(found))
            }
            Event::Shared(link) => self.requests.push_back(WindowRequest::ShowLink(link)),
            Event::NeedsFile(request) => self.choose_file(request),
            Event::UsedFile(path) => self.requests.push_back(WindowRequest::RememberFile(path)),
            Event::Closed => self.has_closed = true,
        }
        true
    }

    /// Returns whether it differs from the last in anything that shows.
    fn take_status(&mut self, mut status: Status) -> bool {
        while self.commands_seen < status.commands_seen {
            self.unseen.pop_front();
            self.commands_seen += 1;
        }
        for update in self.unseen.iter().flatten() {
            update.apply(&mut status);
        }
        let mut old = std::mem::replace(&mut self.status, status);
        self.calm_if_flashing(is_flashing(&old));
        self.view.camera.suit(self.status.layout, self.status.area);
        if self.status.count != old.count {
            self.view.follow(&self.status);
        }
        old.commands_seen = self.commands_seen;
        old != self.status
    }

    fn calm_if_flashing(&mut self, was_flashing: bool) {
        if is_flashing(&self.status) && !was_flashing && !self.view.calm {
            self.view.calm = true;
            self.inform(text!("calm-turned-on"));
        }
    }

    /// Asks for a link to the world, as it is seen now.
    pub(crate) fn share(&mut self) {
        self.apply(Command::Share(self.view.camera.chosen_view()));
    }

    pub(crate) fn choose_file(&mut self, request: FileRequest) {
        self.requests.push_back(WindowRequest::ChooseFile(request));
    }

    pub(crate) fn next_request(&mut self) -> Option<WindowRequest> {
        self.requests.pop_front()
    }

    pub(crate) fn inform(&mut self, text: Text) {
        self.notice = Some((Notice::new(text), Instant::now()));
    }

    pub(crate) fn report(&mut self, error: &Error) {
        self.notice = Some((Notice::of_error(error), Instant::now()));
    }

    pub(crate) fn frame(&self) -> Option<&Frame> {
        self.frame.as_deref()
    }

    /// Goes up with each new picture.
    pub(crate) fn frame_number(&self) -> u64 {
        self.frames_received
    }

    /// Lets go of the last picture, which may lie on a device that has been lost.
    pub(crate) fn drop_frame(&mut self) {
        self.frame = None;
    }

    /// What to draw, once a picture has come.
    pub(crate) fn scene(&self) -> Option<Scene<'_>> {
        let Frame { layers, layout, area, .. } = self.frame()?;
        Some(Scene {
            layers,
            rule: layout.rule,
            edges: layout.edges,
            area: *area,
            camera: self.view.camera,
            palette: self.settings.palette,
            grid_lines: self.view.grid_lines,
            selection: self
                .status
                .selection
                .into_iter()
                .flat_map(|all| self.status.places(all))
                .map(|(_, place)| place)
                .collect(),
        })
    }
}

/// Whether empty space flashes on the screen. An endless grid is drawn without its background.
fn is_flashing(status: &Status) -> bool {
    status.layout.rule.flashes() && status.layout.edges.is_bounded()
}
