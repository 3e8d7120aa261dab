//! What stands above the grid: the world's name and summary, or the step of a lesson.

use egui::{Align, Button, Label, Layout, RichText, ScrollArea, Sense, Sides as Ends, Ui};

use super::{
    dialogs::{Dialog, Dialogs},
    theme,
};
use crate::{
    engine::Layout as WorldLayout,
    grid::{Edges, Sides},
    pattern::format::printable,
    window::{
        editor::{Command, EditorHandle, LessonStep, Origin, Status},
        locale::tr,
    },
};

const SUMMARY_LENGTH: usize = 240;

#[derive(Default)]
pub(super) struct Caption {
    /// The kind of world that was shown last.
    seen: Option<Origin>,
}

impl Caption {
    /// Notices that another step has begun, even while the caption is out of sight.
    pub(super) fn follow(&mut self, editor: &mut EditorHandle) {
        let origin = &editor.status.origin;
        if self.seen.as_ref() == Some(origin) {
            return;
        }
        if let Origin::Lesson(place) = origin {
            editor.settings.shows_neighbours = place.step().shows_neighbours;
            editor.settings.shows_truth_table = place.step().goal.is_some();
        }
        self.seen = Some(origin.clone());
    }

    /// A lesson that `is_folded` shows only its title and its buttons.
    pub(super) fn show(
        ui: &mut Ui,
        editor: &mut EditorHandle,
        dialogs: &mut Dialogs,
        is_folded: bool,
    ) {
        match editor.status.origin.clone() {
            Origin::Lesson(place) => {
                lesson_title(ui, editor, &place);
                if !is_folded {
                    lesson_text(ui, &editor.status, &place);
                }
            }
            _ => world(ui, &editor.status, dialogs),
        }
    }
}

fn brief(text: &str, length: usize) -> String {
    printable(&text.chars().take(length).collect::<String>())
}

fn world(ui: &mut Ui, status: &Status, dialogs: &mut Dialogs) {
    let summary = status.summary().filter(|_| ui.ctx().content_rect().height() > 520.0);
    let mut wants_notes = false;
    ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            if ui.available_width() > 520.0 {
                theme::hint(ui, rule_and_grid(status));
            }
            let has_more = status.notes.comments.len() > usize::from(summary.is_some())
                || summary.as_ref().is_some_and(|summary| summary.len() > SUMMARY_LENGTH);
            wants_notes |=
                has_more && ui.button(tr!("notes")).on_hover_text(tr!("notes.help")).clicked();
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                let title = Label::new(RichText::new(brief(&status.title(), 200)).size(16.0));
                let title = ui.add(title.truncate().sense(Sense::click()));
                wants_notes |= title.on_hover_text(tr!("notes.edit")).clicked();
                if let Some(author) = &status.notes.author {
                    ui.add(Label::new(RichText::new(brief(author, 200)).weak()).truncate());
                }
            });
        });
    });
    if let Some(summary) = summary {
        theme::hint(ui, brief(&summary, SUMMARY_LENGTH));
    }
    if wants_notes {
        dialogs.toggle(Dialog::for_notes(status));
    }
}

fn rule_and_grid(status: &Status) -> String {
    let WorldLayout { rule, edges, size } = status.layout;
    let breadth = |sides| match sides {
        Sides::TopAndBottom => tr!("grid-tall", cells = size.height()),
        Sides::LeftAndRight => tr!("grid-wide", cells = size.width()),
    };
    let sides = size.to_string();
    let grid = match edges {
        Edges::Open => tr!("grid-open"),
        Edges::Wrap => tr!("grid-torus", size = sides),
        Edges::Dead => tr!("grid-walls", size = sides),
        Edges::Klein { .. } => tr!("grid-klein", size = sides),
        Edges::CrossSurface => tr!("grid-cross-surface", size = sides),
        Edges::Sphere => tr!("grid-sphere", size = sides),
        Edges::Shifted { by, .. } => tr!("grid-shifted", size = sides, by = by),
        Edges::Tube { joined } => tr!("grid-tube", breadth = breadth(joined)),
        Edges::Strip { walls } => tr!("grid-strip", breadth = breadth(walls)),
    };
    format!("{}  ·  {grid}", brief(&rule.to_string(), 32))
}

fn lesson_title(ui: &mut Ui, editor: &mut EditorHandle, place: &LessonStep) {
    let title = RichText::new(brief(&place.step().title(), 200)).size(16.0);
    let row = Ends::new().height(24.0).shrink_left().wrap();
    if let (_, Some(command)) = row.show(ui, |ui| ui.label(title), |ui| turn_page(ui, place)) {
        editor.apply(command);
    }
}

fn lesson_text(ui: &mut Ui, status: &Status, place: &LessonStep) {
    let most = ui.ctx().content_rect().height() / 4.0;
    ScrollArea::vertical().id_salt(place.number()).max_height(most).show(ui, |ui| {
        for paragraph in place.step().text().lines() {
            ui.label(printable(paragraph));
        }
    });
    if place.step().goal.is_some() {
        // The line is there from the start, and never wraps, so that the grid stays put under the pen.
        let (colour, words) = match status.truth.as_ref().and_then(|truth| truth.verdict()) {
            Some(Ok(praise)) => (theme::PROBE, praise.to_string()),
            Some(Err(fault)) => (theme::ERROR, theme::sentence(&fault.to_string())),
            None => (theme::FAINT, "…".into()),
        };
        ui.add(Label::new(RichText::new(words).color(colour)).truncate());
    }
    let (lesson, steps) = (brief(&place.lesson.title(), 60), place.lesson.steps.len());
    let mut facts = vec![
        tr!("lesson-place", lesson = lesson, step = place.number(), steps = steps),
        rule_and_grid(status),
    ];
    facts.extend(status.stop.map(|stop| match status.generation == stop {
        true => tr!("lesson-stopped", generation = stop),
        false => tr!("lesson-stops", generation = stop),
    }));
    theme::hint(ui, facts.join("  ·  "));
}

/// The buttons of a lesson, from the right.
fn turn_page(ui: &mut Ui, place: &LessonStep) -> Option<Command> {
    let (next, previous) = (place.after(1), place.after(-1));
    let leave = ui.button(tr!("lesson-leave")).on_hover_text(tr!("lesson-leave.help"));
    let forward =
        ui.add_enabled(next.is_some(), Button::new(tr!("lesson-next")).fill(theme::CHOSEN));
    let back = ui.add_enabled(previous.is_some(), Button::new(tr!("lesson-previous")));
    if forward.clicked() {
        next.map(Command::Study)
    } else if back.clicked() {
        previous.map(Command::Study)
    } else {
        leave.clicked().then_some(Command::LeaveLesson)
    }
}
