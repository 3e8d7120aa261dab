//! Turns keys and the pointer into commands.
//!
//! It reads the raw events, in order: a fast stroke has many positions in one frame, and a key
//! must act between the clicks that it came between.

use egui::{Event, Key, Modifiers, MouseWheelUnit, PointerButton, Pos2, Ui};

use super::{
    actions::{Action, Mode},
    canvas::Canvas,
    fingers::{Fingers, Gesture},
};
use crate::{
    grid::Point,
    window::editor::{Command, EditorHandle, Tool},
};

/// The zoom for one notch of the wheel.
const NOTCH: f64 = 1.25;
/// The share of the view that an arrow key pans by.
const PAN: f64 = 0.1;
/// The cells that an arrow key moves the stamp or the selection by, with Shift.
const LONG_NUDGE: i8 = 10;

/// Each with the message that names it, and its key.
pub(super) const MODES: [(Mode, &str, Key); 7] = [
    (Mode::Edit(Tool::Draw), "tool-pen", Key::D),
    (Mode::Edit(Tool::Line), "tool-line", Key::L),
    (Mode::Edit(Tool::Erase), "tool-eraser", Key::W),
    (Mode::Edit(Tool::Select), "tool-select", Key::S),
    (Mode::Edit(Tool::Electron), "tool-electron", Key::E),
    (Mode::Probe, "tool-probe", Key::P),
    (Mode::Pan, "tool-pan", Key::H),
];

pub(super) struct Input {
    pub(super) mode: Mode,
    /// The cell that was just clicked to be probed.
    pub(super) probed: Option<Point>,
    pointer: Option<Pos2>,
    fingers: Fingers,
    /// The button that went down on the grid, and what it does.
    held: Option<(PointerButton, Mode)>,
}

impl Default for Input {
    fn default() -> Self {
        Self {
            mode: Mode::Edit(Tool::Draw),
            probed: None,
            pointer: None,
            fingers: Fingers::default(),
            held: None,
        }
    }
}

impl Input {
    /// Takes the keys that it uses, so that no focused button acts on them too.
    pub(super) fn read(
        &mut self,
        ui: &Ui,
        editor: &mut EditorHandle,
        canvas: &Canvas,
        modal: bool,
    ) {
        let covered = modal || egui::Popup::is_any_open(ui.ctx());
        let mut events = ui.input_mut(|input| std::mem::take(&mut input.events));
        let now = ui.input(|input| input.time);
        events.retain(|event| {
            for gesture in self.fingers.take(event, now, |at| !covered && canvas.is_under(ui, at)) {
                match gesture {
                    Gesture::Pointer(event) => self.point(ui, &event, editor, canvas, covered),
                    Gesture::LetGo => self.let_go(editor),
                    Gesture::Pinch { from, to, factor } => {
                        pan(editor, canvas, from, to);
                        editor.view.camera.zoom(factor.into(), canvas.pixel(to));
                    }
                }
            }
            covered || !self.press_key(ui, event, editor)
        });
        ui.input_mut(|input| input.events = events);
        if let Some(file) = ui.input(|input| input.raw.dropped_files.first().cloned()) {
            editor.apply(Command::Open(file.path().into()));
        }
    }

    /// Where the pointer is, if it is on the grid or dragging from there.
    pub(super) fn pointer(&self, ui: &Ui, canvas: &Canvas) -> Option<Pos2> {
        self.pointer.filter(|&at| self.held.is_some() || canvas.is_under(ui, at))
    }

    pub(super) fn choose(&mut self, mode: Mode, editor: &mut EditorHandle) {
        self.mode = mode;
        editor.apply(Command::PutAwayStamp);
    }

    pub(super) fn is_panning(&self) -> bool {
        matches!(self.held, Some((_, Mode::Pan)))
    }

    fn point(
        &mut self,
        ui: &Ui,
        event: &Event,
        editor: &mut EditorHandle,
        canvas: &Canvas,
        covered: bool,
    ) {
        let camera = editor.view.camera;
        let cell = |at: Pos2| camera.cell_at(canvas.pixel(at));
        let mut zoom = |factor: f64| {
            if let Some(at) = self.pointer(ui, canvas).filter(|_| !covered) {
                editor.view.camera.zoom(factor, canvas.pixel(at));
            }
        };
        match *event {
            Event::Zoom(factor) => zoom(factor.into()),
            Event::MouseWheel { unit, delta, .. } if delta.y != 0.0 => {
                let notches = if unit == MouseWheelUnit::Point { delta.y / 40.0 } else { delta.y };
                zoom(NOTCH.powf(notches.into()));
            }
            Event::PointerMoved(at) => match (self.held, self.pointer.replace(at)) {
                (Some((_, Mode::Pan)), Some(from)) => pan(editor, canvas, from, at),
                (Some((_, Mode::Edit(_))), _) => editor.apply(Command::Drag(cell(at))),
                _ => {}
            },
            Event::PointerGone if self.held.is_none() => self.pointer = None,
            Event::PointerButton { pos, button, pressed: true, modifiers }
                if !covered && canvas.is_under(ui, pos) =>
            {
                ui.memory_mut(|memory| memory.stop_text_input());
                self.let_go(editor);
                self.pointer = Some(pos);
                editor.settings.brush =
                    editor.view.brush_cells(&editor.status, ui.pixels_per_point());
                self.press(editor, button, modifiers, cell(pos));
            }
            Event::PointerButton { button, pressed: false, .. }
                if self.held.is_some_and(|(held, _)| held == button) =>
            {
                self.let_go(editor);
            }
            // The release may go to another window.
            Event::WindowFocused(false) => self.let_go(editor),
            _ => {}
        }
    }

    fn press(
        &mut self,
        editor: &mut EditorHandle,
        button: PointerButton,
        modifiers: Modifiers,
        cell: Point,
    ) {
        let mode = match button {
            PointerButton::Primary if modifiers.shift => Mode::Edit(Tool::Select),
            PointerButton::Primary if editor.status.stamp.is_some() => Mode::Edit(Tool::Draw),
            PointerButton::Primary => self.mode,
            PointerButton::Secondary => Mode::Edit(Tool::Erase),
            _ => Mode::Pan,
        };
        self.held = Some((button, mode));
        match mode {
            Mode::Edit(tool @ (Tool::Erase | Tool::Electron)) => {
                editor.apply(Command::Press(cell, tool))
            }
            Mode::Edit(tool) if modifiers.shift => editor.apply(Command::Press(cell, tool)),
            Mode::Edit(tool) => editor.apply(Command::Grab(cell, tool)),
            Mode::Probe => self.probed = editor.status.layout.on_grid(editor.status.area, cell),
            Mode::Pan => {}
        }
    }

    fn let_go(&mut self, editor: &mut EditorHandle) {
        if let Some((_, Mode::Edit(_))) = self.held.take() {
            editor.apply(Command::Release);
        }
    }

    /// Returns whether the event was used.
    fn press_key(&mut self, ui: &Ui, event: &Event, editor: &mut EditorHandle) -> bool {
        let typing = ui.ctx().text_edit_focused();
        let navigating = ui.memory(|memory| memory.focused().is_some());
        let command = match *event {
            Event::Key {
                key: key @ (Key::S | Key::O | Key::Q), pressed: true, modifiers, ..
            } if modifiers.command => {
                return act(ui, key, modifiers, editor);
            }
            _ if typing => return false,
            Event::Copy => return act(ui, Key::C, Modifiers::COMMAND, editor),
            Event::Cut => return act(ui, Key::X, Modifiers::COMMAND, editor),
            Event::Paste(ref text) => Command::Paste(text.clone()),
            Event::Key { key, pressed: true, modifiers, repeat, .. } => match key {
                Key::Space | Key::Enter if repeat => return true,
                Key::Escape if editor.view.is_canvas_only && editor.status.activity.is_none() => {
                    editor.view.is_canvas_only = false;
                    return true;
                }
                // Someone who has tabbed to a control means these for it.
                Key::Enter | Key::ArrowLeft | Key::ArrowRight | Key::ArrowUp | Key::ArrowDown
                    if navigating =>
                {
                    return false;
                }
                Key::ArrowLeft => return arrow(editor, modifiers, -1, 0),
                Key::ArrowRight => return arrow(editor, modifiers, 1, 0),
                Key::ArrowUp => return arrow(editor, modifiers, 0, -1),
                Key::ArrowDown => return arrow(editor, modifiers, 0, 1),
                _ if let Some(&(mode, ..)) = MODES.iter().find(|mode| mode.2 == key)
                    && !modifiers.command =>
                {
                    self.choose(mode, editor);
                    return true;
                }
                _ => return act(ui, key, modifiers, editor),
            },
            _ => return false,
        };
        editor.apply(command);
        true
    }
}

fn pan(editor: &mut EditorHandle, canvas: &Canvas, from: Pos2, to: Pos2) {
    let (from, to) = (canvas.pixel(from), canvas.pixel(to));
    editor.view.camera.pan([to[0] - from[0], to[1] - from[1]]);
}

/// Moves the stamp or the selection, or else the view.
fn arrow(editor: &mut EditorHandle, modifiers: Modifiers, right: i8, down: i8) -> bool {
    if editor.status.stamp.is_some() || editor.status.selection.is_some() {
        let cells = if modifiers.shift { LONG_NUDGE } else { 1 };
        editor.apply(Command::Nudge(Point::new((right * cells).into(), (down * cells).into())));
    } else {
        editor.view.pan(f64::from(right) * PAN, f64::from(down) * PAN);
    }
    true
}

fn act(ui: &Ui, key: Key, modifiers: Modifiers, editor: &mut EditorHandle) -> bool {
    Action::for_key(key, modifiers).map(|action| action.perform(ui, editor)).is_some()
}
