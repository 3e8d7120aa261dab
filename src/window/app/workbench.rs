//! The whole of the window's contents, laid out.

use std::{path::PathBuf, sync::Arc};

use egui::{CentralPanel, Event, Frame, Key, Margin, Panel, Ui};
use winit::window::Window;

use super::{
    atlas::Atlas,
    canvas::{Canvas, Hand},
    caption::Caption,
    diagram::Diagram,
    dialogs::{Dialog, Dialogs},
    file_chooser::FileChooser,
    full_screen::FullScreen,
    host,
    input::Input,
    messages, numbers,
    preferences::Preferences,
    sidebar::{Sidebar, Surroundings},
    status, theme,
    toolbar::toolbar,
    truth_table,
    verdict::Verdict,
};
use crate::window::editor::{EditorHandle, Origin, WindowRequest};

/// A window narrower than this starts with the side panel put away.
const ROOM_FOR_SIDEBAR: f32 = 760.0;
/// In a window narrower or lower than this, the panels shrink to a line each to leave the grid room.
const TINY: egui::Vec2 = egui::vec2(460.0, 400.0);

/// A change in any of these may move the cells on the screen.
#[derive(Clone, Copy, PartialEq)]
struct Circumstances {
    window: egui::Rect,
    pixels_per_point: f32,
    has_sidebar: bool,
    version: u64,
}

#[derive(Default)]
pub(super) struct Workbench {
    pub(super) canvas: Canvas,
    input: Input,
    pub(super) sidebar: Sidebar,
    /// The user's choice, if there has been one.
    sidebar_shown: Option<bool>,
    caption: Caption,
    verdict: Verdict,
    full_screen: FullScreen,
    diagram: Diagram,
    /// What the last frame was laid out for, and how many probes it had.
    laid_out: Option<(Circumstances, usize)>,
    /// Whether only the probes have changed the grid's room since it was last laid out anew.
    holds_grid_still: bool,
    pub(super) dialogs: Dialogs,
    /// While there is one, it has the window to itself.
    pub(super) atlas: Option<Atlas>,
    pub(super) preferences: Preferences,
    /// The parent of the system's file dialogs.
    window: Option<Arc<Window>>,
}

impl Workbench {
    pub(super) fn new(
        preferences: Preferences,
        parts_folder: Option<PathBuf>,
        window: Option<Arc<Window>>,
    ) -> Self {
        let mut workbench = Self { preferences, window, ..Self::default() };
        workbench.sidebar.shelf.folder = parts_folder;
        workbench
    }

    pub(super) fn show(&mut self, ui: &mut Ui, editor: &mut EditorHandle) {
        self.caption.follow(editor);
        self.verdict.follow(&editor.status);
        self.take_requests(ui, editor);
        self.lay_out(ui, editor);
        theme::ring_the_focus(ui.ctx());
        numbers::report_refusal(ui, editor);
        // A button may just have asked for a file, whose dialog needs a frame.
        if self.take_requests(ui, editor) {
            ui.ctx().request_repaint();
        }
        editor.follow_camera();
    }

    /// How things stand, for a screen reader, which cannot see into a page's canvas.
    pub(super) fn in_words(&self, editor: &EditorHandle) -> String {
        let mut lines = status::in_words(editor, self.sidebar.gpu.as_ref());
        lines.extend(self.verdict.words.as_ref().map(ToString::to_string));
        let verdict = editor.status.truth.as_ref().and_then(|truth| truth.verdict());
        lines.extend(verdict.map(|(Ok(words) | Err(words))| words.to_string()));
        lines.extend(self.dialogs.benchmark());
        lines.join("\n")
    }

    /// Returns whether there were any.
    fn take_requests(&mut self, ui: &Ui, editor: &mut EditorHandle) -> bool {
        let mut any = false;
        while let Some(request) = editor.next_request() {
            any = true;
            match request {
                WindowRequest::CopyToClipboard(text) => ui.ctx().copy_text(text),
                WindowRequest::ShowIdentity(identity) => self.verdict.present(identity),
                WindowRequest::ShowBenchmark(result) => {
                    self.dialogs.toggle(Dialog::Benchmark(result))
                }
                WindowRequest::ShowLink(link) => {
                    self.dialogs.toggle(Dialog::Link(link.as_deref().map(host::publish)))
                }
                WindowRequest::RememberFile(path) => self.preferences.remember_file(&path),
                WindowRequest::ChooseFile(request) => {
                    self.dialogs.chooser =
                        Some(FileChooser::system(request, &editor.status, self.window.as_deref()));
                }
            }
        }
        any
    }

    fn lay_out(&mut self, ui: &mut Ui, editor: &mut EditorHandle) {
        let modal = self.dialogs.is_open(editor);
        if self.atlas.is_some() && !modal {
            self.atlas.take_if(|atlas| !atlas.show(ui, editor));
            return;
        }
        if !modal && ui.input(|input| input.key_pressed(Key::Escape)) {
            self.verdict.words = None;
        }
        self.input.read(ui, editor, &self.canvas, modal);
        if let Some(cell) = self.input.probed.take() {
            self.dialogs.toggle(Dialog::for_probe(&editor.status, cell));
        }
        if ui.input(|input| input.key_pressed(Key::F1)) {
            self.dialogs.toggle(Dialog::Keys);
        }
        if !modal && !ui.ctx().text_edit_focused() && ui.input(|input| input.key_pressed(Key::G)) {
            self.dialogs.toggle(Dialog::for_go_to(&editor.status));
            // The letter is not for the dialog's field.
            ui.input_mut(|input| input.events.retain(|event| !matches!(event, Event::Text(_))));
        }

        if ui.available_size().min_elem() < 100.0 {
            self.canvas.rect = egui::Rect::NOTHING;
            return;
        }
        if host::is_embedded() {
            editor.view.is_canvas_only = true;
            editor.notice.take_if(|(notice, _)| !notice.is_error);
        } else if let Some(window) = &self.window {
            self.full_screen.follow(window, &mut editor.view);
        }
        if editor.view.is_canvas_only {
            editor.point_at(None);
            return self.show_grid_and_what_floats(ui, editor, false, false);
        }
        // Panels find their heights in a first pass, and a click must not land before they have.
        if ui.ctx().cumulative_pass_nr() == 0 {
            ui.ctx().request_discard("the panels are being sized");
        }

        let frame = |x, y| Frame::NONE.inner_margin(Margin::symmetric(x, y));
        let is_tiny = ui.available_width() < TINY.x || ui.available_height() < TINY.y;
        let was_shown = self.sidebar_shown.unwrap_or(ui.available_width() >= ROOM_FOR_SIDEBAR);
        let (mut shown, recent_files) = (was_shown, self.preferences.recent_files());
        Panel::top("toolbar").frame(frame(12, 8)).show(ui, |ui| {
            toolbar(ui, editor, &mut self.dialogs, recent_files, &mut shown, is_tiny)
        });
        if shown != was_shown {
            self.sidebar_shown = Some(shown);
        }
        let room = ui.available_size();
        // A phone that is held upright has room only below the grid.
        let is_upright = room.x < ROOM_FOR_SIDEBAR && room.y > room.x;
        let is_lesson = matches!(editor.status.origin, Origin::Lesson(_));
        let has_probes = !editor.status.notes.probes.is_empty();
        if shown {
            let Self { input, atlas, preferences, dialogs, .. } = self;
            let surroundings = Surroundings { input, atlas, preferences, dialogs };
            let share = if is_lesson { 0.36 } else { 0.45 };
            let panel = match is_upright {
                true => Panel::bottom("sidebar below").exact_size((room.y * share).round()),
                false => Panel::left("sidebar").exact_size(304.0),
            };
            panel
                .resizable(false)
                .frame(frame(12, 10))
                .show(ui, |ui| self.sidebar.show(ui, editor, surroundings));
        }

        let hovered = self.input.pointer(ui, &self.canvas).filter(|_| !modal);
        let pointed = hovered.map(|at| editor.view.camera.cell_at(self.canvas.pixel(at)));
        editor.point_at(pointed.filter(|_| editor.status.stamp.is_none()));
        Panel::bottom("status").frame(frame(14, if is_tiny { 3 } else { 8 })).show(ui, |ui| {
            match is_tiny {
                true => status::show_briefly(ui, editor, &mut self.input),
                false => {
                    status::show(ui, editor, self.sidebar.gpu.as_ref(), self.input.mode, pointed)
                }
            }
        });
        if has_probes {
            let diagram = |ui: &mut Ui| self.diagram.show(ui, editor, &mut self.dialogs);
            Panel::bottom("diagram").frame(frame(14, 4)).show(ui, diagram);
        }
        if is_lesson || !is_tiny {
            let is_folded = shown && is_upright;
            let caption = |ui: &mut Ui| Caption::show(ui, editor, &mut self.dialogs, is_folded);
            Panel::top("caption").frame(frame(14, 6)).show(ui, caption);
        }
        if editor.settings.shows_truth_table && editor.status.layout.rule.has_wires() {
            let width = truth_table::width(ui, editor).min(ui.available_width() * 0.45);
            let panel = Panel::right("truth table").exact_size(width.round()).resizable(false);
            panel.frame(frame(10, 8)).show(ui, |ui| truth_table::show(ui, editor));
        }
        self.show_grid_and_what_floats(ui, editor, shown, is_tiny);
    }

    fn show_grid_and_what_floats(
        &mut self,
        ui: &mut Ui,
        editor: &mut EditorHandle,
        has_sidebar: bool,
        is_tiny: bool,
    ) {
        self.show_grid(ui, editor, has_sidebar);
        self.verdict.show(ui, self.canvas.rect, editor.settings.palette);
        let is_for_fingers = is_tiny || ui.input(|input| input.has_touch_screen());
        messages::show(ui, editor, self.canvas.rect, is_for_fingers);
        self.dialogs.show(ui, editor, self.preferences.recent_files());
    }

    /// The cells stay under the pointer while the diagram takes or gives back room.
    fn show_grid(&mut self, ui: &mut Ui, editor: &mut EditorHandle, has_sidebar: bool) {
        let now = Circumstances {
            window: ui.ctx().content_rect(),
            pixels_per_point: ui.pixels_per_point(),
            has_sidebar,
            version: editor.status.version,
        };
        let probes = editor.status.notes.probes.len();
        self.holds_grid_still = self
            .laid_out
            .replace((now, probes))
            .is_some_and(|(before, had)| before == now && (self.holds_grid_still || had != probes));
        let mut camera = editor.view.camera;
        CentralPanel::no_frame().show(ui, |ui| {
            let pointer = self.input.pointer(ui, &self.canvas);
            let hand = Hand { mode: self.input.mode, pointer, is_panning: self.input.is_panning() };
            self.canvas.show(ui, editor, hand)
        });
        let viewport = editor.view.camera.viewport();
        if self.holds_grid_still && viewport != camera.viewport() {
            camera.crop(viewport);
            editor.view.camera = camera;
            ui.ctx().request_discard("the grid's marks were placed for another view");
        }
    }
}
