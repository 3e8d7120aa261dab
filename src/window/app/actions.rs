//! Each action's label, key and explanation, stated once for the buttons, the keyboard and F1.

use egui::{Button, Key, KeyboardShortcut, Modifiers, Response, Ui};

use super::host;
use crate::{
    grid::Turn,
    pattern::gallery::SHOWPIECES,
    platform::IS_PAGE,
    window::{
        editor::{Command, EditorHandle, FileRequest, Origin, Phase, Subject, Tool},
        locale::{Text, text, tr},
    },
};

pub(super) struct Action {
    /// The message that has its label and its help.
    id: &'static str,
    keys: &'static [KeyboardShortcut],
    effect: Effect,
}

enum Effect {
    Send(Command),
    /// A command whose answer goes to the clipboard.
    Copy(Command),
    Fit,
    Share,
    CanvasOnly,
    TruthTable,
    NextShowpiece,
    Zoom(f64),
    /// The clipboard is the platform's, which answers at the end of the frame.
    Paste,
    ChooseFile(FileRequest),
}

const fn key(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers::NONE, key)
}

const fn ctrl(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers::COMMAND, key)
}

const fn ctrl_shift(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers::COMMAND.plus(Modifiers::SHIFT), key)
}

macro_rules! actions {
    ($($name:ident: $id:literal, [$($key:expr),*], $effect:expr;)+) => {
        $(pub(super) const $name: &Action =
            &Action { id: $id, keys: &[$($key),*], effect: $effect };)+
        pub(super) const ALL: &[&Action] = &[$($name),+];
    };
}

actions! {
    PLAY: "action-play", [key(Key::Space), key(Key::Enter)], Effect::Send(Command::TogglePlay);
    STEP: "action-step", [key(Key::N)], Effect::Send(Command::Step);
    BACK: "action-back", [key(Key::B)], Effect::Send(Command::Back);
    RESET: "action-reset", [ctrl(Key::R)], Effect::Send(Command::Reset);
    GENERATION_ZERO: "action-generation-zero", [key(Key::Num0)], Effect::Send(Command::MakeGenerationZero);
    FASTER: "action-faster", [key(Key::Plus), key(Key::Equals)], Effect::Send(Command::Faster);
    SLOWER: "action-slower", [key(Key::Minus)], Effect::Send(Command::Slower);
    FIT: "action-fit", [key(Key::F)], Effect::Fit;
    ZOOM_IN: "action-zoom-in", [key(Key::CloseBracket)], Effect::Zoom(2.0);
    ZOOM_OUT: "action-zoom-out", [key(Key::OpenBracket)], Effect::Zoom(0.5);
    CANVAS_ONLY: "action-canvas-only", [key(Key::C), key(Key::F11)], Effect::CanvasOnly;
    SHOWPIECE: "action-showpiece", [key(Key::M)], Effect::NextShowpiece;
    ROTATE: "action-rotate", [key(Key::R)], Effect::Send(Command::Turn(Turn::Clockwise));
    FLIP_X: "action-flip-x", [key(Key::X)], Effect::Send(Command::Turn(Turn::LeftToRight));
    FLIP_Y: "action-flip-y", [key(Key::Y)], Effect::Send(Command::Turn(Turn::TopToBottom));
    ADVANCE: "action-advance", [key(Key::Period)], Effect::Send(Command::Advance(Phase::Next));
    RETREAT: "action-retreat", [key(Key::Comma)], Effect::Send(Command::Advance(Phase::Previous));
    INVERT: "action-invert", [ctrl(Key::I)], Effect::Send(Command::Invert);
    REMOVE_ELECTRONS: "action-remove-electrons", [ctrl(Key::E)], Effect::Send(Command::RemoveElectrons);
    ESCAPE: "action-escape", [key(Key::Escape)], Effect::Send(Command::Escape);
    SELECT_ALL: "action-select-all", [ctrl(Key::A)], Effect::Send(Command::SelectAll);
    DELETE: "action-delete", [key(Key::Delete), key(Key::Backspace)], Effect::Send(Command::Delete);
    COPY: "action-copy", [ctrl(Key::C)], Effect::Copy(Command::Copy);
    CUT: "action-cut", [ctrl(Key::X)], Effect::Copy(Command::Cut);
    PASTE: "action-paste", [ctrl(Key::V)], Effect::Paste;
    UNDO: "action-undo", [ctrl(Key::Z)], Effect::Send(Command::Undo);
    REDO: "action-redo", [ctrl_shift(Key::Z), ctrl(Key::Y)], Effect::Send(Command::Redo);
    CLEAR: "action-clear", [ctrl(Key::N)], Effect::Send(Command::Clear);
    IDENTIFY: "action-identify", [key(Key::I)], Effect::Send(Command::Identify);
    TRUTH_TABLE: "action-truth-table", [key(Key::T)], Effect::TruthTable;
    OPEN: "action-open", [ctrl(Key::O)], Effect::ChooseFile(FileRequest::Open);
    SAVE: "action-save", [ctrl(Key::S)], Effect::Send(Command::Save(Subject::Screen));
    SAVE_AS: "action-save-as", [ctrl_shift(Key::S)], Effect::ChooseFile(FileRequest::Save(Subject::Screen));
    SAVE_DRAWING: "action-save-drawing", [], Effect::ChooseFile(FileRequest::Save(Subject::Drawing));
    SHARE: "action-share", [ctrl(Key::K)], Effect::Share;
    QUIT: "action-quit", [ctrl(Key::Q)], Effect::Send(Command::Quit);
}

impl Action {
    pub(super) fn label(&self) -> String {
        tr!(self.id)
    }

    pub(super) fn help(&self) -> String {
        tr!(format!("{}.help", self.id))
    }

    /// Those that work here. The first is the one that is shown.
    pub(super) fn keys(&self) -> &'static [KeyboardShortcut] {
        // A browser keeps these for itself, and a desktop has no address to share.
        let absent = if IS_PAGE { &[CLEAR, RESET, QUIT][..] } else { &[SHARE] };
        if absent.iter().any(|action| action.id == self.id) { &[] } else { self.keys }
    }

    /// Shift is ignored except with Ctrl, as many keyboards need it for + and the brackets.
    pub(super) fn for_key(key: Key, held: Modifiers) -> Option<&'static Self> {
        let matches = |shortcut: &KeyboardShortcut| {
            shortcut.logical_key == key
                && shortcut.modifiers.command == held.command
                && (!held.command || shortcut.modifiers.shift == held.shift)
        };
        ALL.iter().copied().find(|action| action.keys().iter().any(matches))
    }

    pub(super) fn key_name(&self, ui: &Ui) -> String {
        let Some(shortcut) = self.keys().first() else { return String::new() };
        let keys = match shortcut.logical_key {
            Key::Plus
            | Key::Minus
            | Key::OpenBracket
            | Key::CloseBracket
            | Key::Period
            | Key::Comma => {
                return shortcut.logical_key.symbol_or_name().into();
            }
            _ => shortcut.format(&egui::ModifierNames::NAMES, ui.ctx().os().is_mac()),
        };
        Text::list(keys.split('+').map(|key| Text::name("key", key)), "+").to_string()
    }

    pub(super) fn perform(&self, ui: &Ui, editor: &mut EditorHandle) {
        match &self.effect {
            Effect::Send(command) => editor.apply(command.clone()),
            Effect::Copy(command) => {
                host::expect_copy();
                editor.apply(command.clone());
            }
            Effect::Fit => editor.view.fit(&editor.status),
            Effect::Share => editor.share(),
            Effect::CanvasOnly => {
                editor.view.is_canvas_only ^= true;
                editor.notice = None;
                if editor.view.is_canvas_only {
                    editor.inform(text!("canvas-only"));
                }
            }
            Effect::TruthTable => editor.settings.shows_truth_table ^= true,
            Effect::NextShowpiece => {
                let is_shown = |piece| editor.status.origin == Origin::Showpiece(piece);
                let next = SHOWPIECES.iter().position(is_shown).map_or(0, |shown| shown + 1);
                editor.apply(Command::Exhibit(&SHOWPIECES[next % SHOWPIECES.len()]));
            }
            Effect::Zoom(factor) => editor.view.camera.zoom_at_middle(*factor),
            Effect::Paste => ui.ctx().send_viewport_cmd(egui::ViewportCommand::RequestPaste),
            Effect::ChooseFile(request) => editor.choose_file(*request),
        }
    }

    pub(super) fn button(&self, ui: &mut Ui, editor: &mut EditorHandle, enabled: bool) -> Response {
        self.show(ui, editor, enabled, Button::new(self.label()))
    }

    pub(super) fn menu_item(
        &self,
        ui: &mut Ui,
        editor: &mut EditorHandle,
        enabled: bool,
    ) -> Response {
        self.show(ui, editor, enabled, Button::new(self.label()).shortcut_text(self.key_name(ui)))
    }

    pub(super) fn show(
        &self,
        ui: &mut Ui,
        editor: &mut EditorHandle,
        enabled: bool,
        button: Button<'_>,
    ) -> Response {
        let tip = match self.keys() {
            [] => self.help(),
            _ => format!("{} ({})", self.help(), self.key_name(ui)),
        };
        let response =
            ui.add_enabled(enabled, button).on_hover_text(&tip).on_disabled_hover_text(tip);
        if response.clicked() {
            self.perform(ui, editor);
        }
        response
    }
}

/// What the left button does.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mode {
    Edit(Tool),
    Probe,
    Pan,
}
