//! The numbers, the legend, and the line that says what is under the pointer.

use egui::{Button, Color32, Label, Response, RichText, ScrollArea, Sense, Ui, vec2};

use super::{
    actions::Mode,
    graph,
    input::Input,
    messages,
    numbers::{compact, grouped, to_one_place},
    theme,
};
use crate::{
    engine::Engine,
    export::palette::{Colour, MAX_AGE, Palette},
    gpu::Gpu,
    grid::{Point, Population, Region},
    pattern::format::printable,
    platform::IS_PAGE,
    rule::{Rule, StateKind},
    window::{
        editor::{EditorHandle, Status, Tool, state_name},
        locale::tr,
    },
};

const HEIGHT: f32 = 44.0;

/// `gpu` draws the window, and `pointed` is the cell under the pointer.
pub(super) fn show(
    ui: &mut Ui,
    editor: &EditorHandle,
    gpu: Option<&Gpu>,
    mode: Mode,
    pointed: Option<Point>,
) {
    let (width, status) = (ui.available_width(), &editor.status);
    ui.horizontal(|ui| {
        let rate = match status.rate {
            _ if !status.is_playing => tr!("paused"),
            None => "…".into(),
            Some(rate @ ..9.95) => to_one_place(rate),
            Some(rate) => compact(rate.round() as u128),
        };
        let each = (width / 3.0 - 6.0).clamp(0.0, 116.0);
        figure(ui, each, &tr!("generation"), compact(status.generation))
            .on_hover_text(grouped(status.generation));
        let (name, count) = main_count(status);
        figure(ui, each, &name, compact(count)).on_hover_text(grouped(count));
        figure(ui, each, &tr!("generations-a-second"), rate);
        let legend_width = if width > 760.0 { 216.0 } else { 0.0 };
        if ui.available_width() - legend_width > 100.0 {
            graph::show(ui, status, vec2(ui.available_width() - legend_width, HEIGHT));
        }
        if legend_width > 0.0 {
            ui.add_space(8.0);
            ui.vertical(|ui| legend(ui, editor));
        }
    });
    let (coordinates, words) = pointer_line(status, mode, pointed);
    let engine = RichText::new(engine_name(status.engine, gpu)).color(theme::FAINT).size(13.0);
    let line = |ui: &mut Ui| {
        if !coordinates.is_empty() {
            ui.label(RichText::new(coordinates).size(13.0).color(theme::ACCENT));
        }
        ui.label(words.size(13.0));
    };
    let kernel = tr!("engine-kernel", kernel = status.kernel.as_str());
    let engine = |ui: &mut Ui| ui.label(engine).on_hover_text(kernel);
    egui::Sides::new().height(16.0).shrink_left().truncate().show(ui, line, engine);
}

/// One line, for a tiny window. A finger has no right button, so the line has the eraser.
pub(super) fn show_briefly(ui: &mut Ui, editor: &mut EditorHandle, input: &mut Input) {
    let status = &editor.status;
    let ((name, count), generation) = (main_count(status), compact(status.generation));
    let line = format!("{} {generation}  ·  {name} {}", tr!("generation"), compact(count));
    let figures = |ui: &mut Ui| ui.label(RichText::new(line).size(13.0));
    let is_erasing = input.mode == Mode::Edit(Tool::Erase) && status.stamp.is_none();
    let eraser = |ui: &mut Ui| ui.add(Button::new(tr!("tool-eraser")).selected(is_erasing));
    if egui::Sides::new().shrink_left().truncate().show(ui, figures, eraser).1.clicked() {
        input.choose(Mode::Edit(if is_erasing { Tool::Draw } else { Tool::Erase }), editor);
    }
}

/// The status line and the notice, as lines of plain text.
pub(super) fn in_words(editor: &EditorHandle, gpu: Option<&Gpu>) -> Vec<String> {
    let status = &editor.status;
    let (name, count) = main_count(status);
    let mut lines = vec![
        status.title(),
        format!("{} {}", tr!("generation"), grouped(status.generation)),
        format!("{name} {}", grouped(count)),
        engine_name(status.engine, gpu),
    ];
    lines.extend((!status.is_playing).then(|| tr!("paused")));
    lines.extend(messages::offer_in_words(status));
    lines.extend(editor.notice.as_ref().map(|(notice, _)| theme::sentence(&notice.words())));
    lines
}

fn main_count(status: &Status) -> (String, Population) {
    match status.count.heads {
        Some(heads) => (tr!("heads"), heads),
        None => (tr!("population"), status.count.population),
    }
}

/// A page also says what the browser draws it with.
fn engine_name(engine: Engine, gpu: Option<&Gpu>) -> String {
    let name = match engine {
        Engine::Gpu => tr!("engine-gpu"),
        Engine::Reference => tr!("engine-reference"),
        Engine::HashLife => "HashLife".into(),
        Engine::Cpu | Engine::Auto => tr!("engine-cpu"),
    };
    match gpu.filter(|_| IS_PAGE).map(Gpu::has_compute_shaders) {
        Some(true) => name + " · WebGPU",
        Some(false) => name + " · WebGL2",
        None => name,
    }
}

/// Where the stamp, the pointer and the selection are, and then a cell's fate or some advice.
fn pointer_line(status: &Status, mode: Mode, pointed: Option<Point>) -> (String, RichText) {
    let at = |cell: Point| {
        let cell = status.layout.on_grid(status.area, cell).unwrap_or(cell);
        format!("({}, {})", cell.x, cell.y)
    };
    let extent = |cells: Region| {
        tr!(
            "extent",
            size = format!("{}x{}", cells.width, cells.height),
            corner = at(cells.corner())
        )
    };
    let places: Vec<_> = match (&status.stamp, pointed) {
        (Some(stamp), _) => pointed.map(|cell| extent(stamp.place_at(cell))).into_iter().collect(),
        (None, _) => status.selection.map(extent).into_iter().chain(pointed.map(at)).collect(),
    };
    let wants_advice =
        status.stamp.is_some() || matches!(mode, Mode::Probe | Mode::Edit(Tool::Electron));
    let words = match &status.fate {
        Some((_, fate)) if !wants_advice => RichText::new(printable(&fate.to_string())),
        _ => RichText::new(advice(status, mode)).color(theme::FAINT),
    };
    (places.join("  ·  "), words)
}

fn advice(status: &Status, mode: Mode) -> String {
    let is_circuit = status.layout.rule.has_wires();
    match mode {
        _ if status.stamp.is_some() => tr!("advice-stamp"),
        Mode::Probe => tr!("advice-probe"),
        Mode::Edit(Tool::Electron) if is_circuit => tr!("advice-electron"),
        _ if status.selection.is_some() => tr!("advice-selection"),
        _ if is_circuit => tr!("advice-wireworld"),
        _ => tr!("advice"),
    }
}

fn figure(ui: &mut Ui, width: f32, name: &str, value: String) -> Response {
    ui.vertical(|ui| {
        ui.set_min_size(vec2(width, HEIGHT));
        ui.spacing_mut().item_spacing.y = 2.0;
        let name = theme::hint(ui, name);
        let size = (width * 1.75 / value.len() as f32).clamp(11.0, 21.0).floor();
        ui.add(Label::new(RichText::new(value).size(size)).extend()).labelled_by(name.id)
    })
    .inner
}

/// What the colours on the grid mean, at this zoom.
pub(super) fn legend(ui: &mut Ui, editor: &EditorHandle) {
    let (rule, palette) = (editor.status.layout.rule, editor.settings.palette);
    // HashLife keeps no ages, so every cell looks old.
    let youngest = if editor.status.engine == Engine::HashLife { MAX_AGE } else { 0 };
    let ages = |state| (youngest..=MAX_AGE).map(|age| palette.colour(rule, state, age)).collect();
    let entries: Vec<(Vec<Colour>, String)> = match rule.describe().state_kind {
        _ if editor.view.camera.distant_share() > 0.5 => distant_legend(palette, rule),
        StateKind::Wires | StateKind::Own => return legend_of_states(ui, editor),
        StateKind::Living => {
            let mut entries = vec![(ages(1), tr!("legend-ages", age = MAX_AGE))];
            if rule.states() > 2 {
                let dying = (2..rule.states()).map(|state| palette.colour(rule, state as u8, 0));
                entries.push((dying.collect(), tr!("state-dying")));
            }
            entries.push((ages(0), tr!("legend-trail")));
            if palette.colour(rule, 1, youngest) == palette.colour(rule, 1, MAX_AGE) {
                let last = entries.len() - 1;
                (entries[0].1, entries[last].1) = (tr!("state-alive"), tr!("state-empty"));
            }
            entries
        }
    };
    ui.spacing_mut().item_spacing.y = 0.0;
    ui.spacing_mut().interact_size.y = HEIGHT / entries.len().max(2) as f32;
    for (colours, name) in entries {
        ui.horizontal(|ui| {
            swatch(ui, 64.0, colours.into_iter().map(theme::colour).collect());
            ui.label(RichText::new(name).size(12.0).color(theme::FAINT));
        });
    }
}

/// The glow of what is changing, and the shades of what is not.
fn distant_legend(palette: Palette, rule: Rule) -> Vec<(Vec<Colour>, String)> {
    let levels = || (3..=16u8).rev().map(|level| f32::from(level) / 16.0);
    let glowing = levels().map(|glow| palette.distant_colour(rule, glow, glow));
    let settled = levels().map(|density| palette.distant_colour(rule, density, 0.0));
    let names = match rule.has_wires() {
        true => [1, rule.usual_state()].map(|state| state_name(rule, state).to_string()),
        false => [tr!("legend-changing"), tr!("legend-settled")],
    };
    [glowing.collect(), settled.collect()].into_iter().zip(names).collect()
}

/// The first few states by name. Pointing at the last line lists the others.
fn legend_of_states(ui: &mut Ui, editor: &EditorHandle) {
    const LINES: usize = 3;
    let (rule, palette) = (editor.status.layout.rule, editor.settings.palette);
    let line = |ui: &mut Ui, states: &[u8], name: String| {
        let colours = states.iter().map(|&state| theme::colour(palette.colour(rule, state, 0)));
        let line = ui.horizontal(|ui| {
            swatch(ui, 64.0, colours.collect());
            let name = RichText::new(name).size(12.0).color(theme::FAINT);
            ui.add(Label::new(name).truncate())
        });
        line.response | line.inner
    };
    let states: Vec<u8> = (1..rule.states()).map(|state| state as u8).collect();
    let (named, others) =
        states.split_at(if states.len() > LINES { LINES - 1 } else { states.len() });
    ui.spacing_mut().item_spacing.y = 0.0;
    ui.spacing_mut().interact_size.y = HEIGHT / LINES as f32;
    for &state in named {
        line(ui, &[state], state_name(rule, state).to_string());
    }
    if !others.is_empty() {
        line(ui, others, tr!("legend-more", states = others.len())).on_hover_ui(|ui| {
            ScrollArea::vertical().max_height(400.0).show(ui, |ui| {
                for &state in others {
                    line(ui, &[state], state_name(rule, state).to_string());
                }
            });
        });
    }
}

pub(super) fn swatch(ui: &mut Ui, width: f32, colours: Vec<Color32>) {
    let (rect, _) = ui.allocate_exact_size(vec2(width, 9.0), Sense::hover());
    let mut mesh = egui::Mesh::default();
    let step = vec2(rect.width() / colours.len() as f32, 0.0);
    for (index, colour) in colours.into_iter().enumerate() {
        let corner = rect.min + step * index as f32;
        mesh.add_colored_rect(
            egui::Rect::from_min_size(corner, vec2(step.x, rect.height())),
            colour,
        );
    }
    ui.painter().add(mesh);
}
