//! The menus and the controls for time.

use std::path::PathBuf;

use egui::{Button, Label, RichText, Role, Slider, Ui, WidgetInfo, vec2};

use super::{
    actions::*,
    browser::name_of,
    dialogs::{Dialog, Dialogs},
    numbers::grouped,
    theme,
};
use crate::{
    pattern::format::printable,
    platform::IS_PAGE,
    window::{
        editor::{Command, EditorHandle, Speed},
        locale::tr,
    },
};

/// In a narrower window the buttons close up, so that all of them stay on one line.
const ROOMY: f32 = 1240.0;

/// In a `tiny` window the toolbar keeps to one line, and the rest of it is a menu.
pub(super) fn toolbar(
    ui: &mut Ui,
    editor: &mut EditorHandle,
    dialogs: &mut Dialogs,
    recent_files: &[PathBuf],
    sidebar: &mut bool,
    is_tiny: bool,
) {
    let is_roomy = ui.available_width() >= ROOMY;
    if is_tiny {
        (ui.spacing_mut().button_padding.x, ui.spacing_mut().item_spacing.x) = (4.0, 3.0);
    } else if !is_roomy {
        (ui.spacing_mut().button_padding.x, ui.spacing_mut().item_spacing.x) = (6.0, 4.0);
    }
    ui.horizontal_wrapped(|ui| {
        ui.toggle_value(sidebar, tr!("panel")).on_hover_text(tr!("panel.help"));
        if is_tiny {
            ui.menu_button(tr!("menu"), |ui| {
                menus(ui, editor, dialogs, recent_files);
                for action in [RESET, FASTER, SLOWER, FIT, SHOWPIECE]
                    .into_iter()
                    .chain(IS_PAGE.then_some(SHARE))
                {
                    action.show(ui, editor, true, Button::new(action.help()));
                }
                go_to(ui, editor, dialogs);
            });
            steps(ui, editor);
            // On a phone there is no key for it.
            let room = theme::width_of(ui, &UNDO.label()) + 2.0 * ui.spacing().button_padding.x;
            if ui.available_size_before_wrap().x > room {
                UNDO.button(ui, editor, editor.status.can_undo);
            }
            return;
        }
        menus(ui, editor, dialogs, recent_files);
        if IS_PAGE {
            SHARE.button(ui, editor, true);
        }
        ui.separator();
        steps(ui, editor);
        RESET.button(ui, editor, editor.status.generation > editor.status.first_generation);
        go_to(ui, editor, dialogs);
        ui.separator();
        speed(ui, editor, is_roomy);
        ui.separator();
        CLEAR.button(ui, editor, true);
        UNDO.button(ui, editor, editor.status.can_undo);
        FIT.button(ui, editor, true);
        SHOWPIECE.button(ui, editor, true);
    });
}

fn menus(ui: &mut Ui, editor: &mut EditorHandle, dialogs: &mut Dialogs, recent_files: &[PathBuf]) {
    ui.menu_button(tr!("menu-file"), |ui| file_menu(ui, editor, dialogs, recent_files));
    ui.menu_button(tr!("menu-edit"), |ui| edit_menu(ui, editor, dialogs));
}

fn steps(ui: &mut Ui, editor: &mut EditorHandle) {
    let is_paused = !editor.status.is_playing;
    let has_past = editor.status.generation > editor.status.first_generation;
    // The button keeps its width, so that those beside it stay under the pointer.
    let width = theme::width_of(ui, &PLAY.label()).max(theme::width_of(ui, &tr!("pause")));
    let label = if is_paused { PLAY.label() } else { tr!("pause") };
    let button = Button::new(RichText::new(label).color(egui::Color32::WHITE)).fill(theme::CHOSEN);
    let width = (width + 2.0 * ui.spacing().button_padding.x).max(64.0);
    PLAY.show(ui, editor, true, button.min_size(vec2(width, 0.0)));
    BACK.button(ui, editor, is_paused && has_past);
    STEP.button(ui, editor, is_paused);
}

fn go_to(ui: &mut Ui, editor: &EditorHandle, dialogs: &mut Dialogs) {
    if ui.button(tr!("go-to")).on_hover_text(tr!("go-to.help")).clicked() {
        dialogs.toggle(Dialog::for_go_to(&editor.status));
    }
}

fn file_menu(
    ui: &mut Ui,
    editor: &mut EditorHandle,
    dialogs: &mut Dialogs,
    recent_files: &[PathBuf],
) {
    OPEN.menu_item(ui, editor, true);
    // A page cannot go back to a file.
    if !IS_PAGE {
        ui.add_enabled_ui(!recent_files.is_empty(), |ui| {
            ui.menu_button(tr!("open-recent"), |ui| recent_menu(ui, editor, recent_files));
        });
    }
    ui.separator();
    SAVE.menu_item(ui, editor, true);
    SAVE_AS.menu_item(ui, editor, true);
    SAVE_DRAWING.menu_item(ui, editor, editor.status.has_drawing);
    if ui.button(tr!("export.open")).clicked() {
        dialogs.toggle(Dialog::Export);
    }
    ui.separator();
    if IS_PAGE { SHARE } else { QUIT }.menu_item(ui, editor, true);
}

fn recent_menu(ui: &mut Ui, editor: &mut EditorHandle, recent_files: &[PathBuf]) {
    for path in recent_files {
        if ui.button(name_of(path)).on_hover_text(printable(&path.to_string_lossy())).clicked() {
            editor.apply(Command::Open(path.clone()));
        }
    }
}

fn edit_menu(ui: &mut Ui, editor: &mut EditorHandle, dialogs: &mut Dialogs) {
    let (is_selected, rule) = (editor.status.selection.is_some(), editor.status.layout.rule);
    UNDO.menu_item(ui, editor, editor.status.can_undo);
    REDO.menu_item(ui, editor, editor.status.can_redo);
    ui.separator();
    for (action, enabled) in [
        (CUT, is_selected),
        (COPY, true),
        (PASTE, true),
        (DELETE, is_selected),
        (SELECT_ALL, true),
        (INVERT, rule.states() == 2),
        (REMOVE_ELECTRONS, rule.has_wires()),
        (CLEAR, true),
    ] {
        action.menu_item(ui, editor, enabled);
    }
    ui.separator();
    if ui.button(tr!("notes.open")).clicked() {
        dialogs.toggle(Dialog::for_notes(&editor.status));
    }
    if ui.add(Button::new(tr!("keys")).shortcut_text("F1")).clicked() {
        dialogs.toggle(Dialog::Keys);
    }
}

fn speed(ui: &mut Ui, editor: &mut EditorHandle, is_roomy: bool) {
    // The slider and its words stay on one line.
    if ui.available_size_before_wrap().x < 230.0 {
        ui.end_row();
    }
    let choices: Vec<_> = Speed::choices().collect();
    let mut place = choices.partition_point(|&choice| choice < editor.status.speed);
    if is_roomy {
        ui.label(tr!("speed"));
    }
    SLOWER.button(ui, editor, true);
    let later_buttons = [CLEAR.label(), UNDO.label(), FIT.label(), SHOWPIECE.label()];
    let spacing = 2.0 * ui.spacing().button_padding.x + ui.spacing().item_spacing.x;
    let taken: f32 = later_buttons.iter().map(|label| theme::width_of(ui, label) + spacing).sum();
    ui.spacing_mut().slider_width =
        (ui.available_size_before_wrap().x - taken - 136.0).clamp(64.0, 212.0);
    let slider = Slider::new(&mut place, 0..=choices.len() - 1).show_value(false).smart_aim(false);
    let slider = ui.add(slider).on_hover_text(tr!("speed.help"));
    slider.widget_info(|| WidgetInfo::labeled(Role::Slider, true, tr!("speed")));
    if slider.changed() {
        editor.apply(Command::SetSpeed(choices[place]));
    }
    FASTER.button(ui, editor, true);
    let text = match editor.status.speed {
        Speed::PerSecond(rate) => format!("{}/s", grouped(rate)),
        Speed::Unlimited => tr!("speed.unlimited"),
        Speed::Steps(exponent) => tr!("speed.leaps", exponent = exponent),
    };
    ui.add_sized([78.0, 24.0], Label::new(text).extend());
}
