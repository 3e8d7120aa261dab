//! A benchmark's result: the present world in words, and the ladder of sizes as two charts.

use egui::{
    Align2, Color32, FontId, Rect, RichText, Role, Sense, Shape, Ui, WidgetInfo, pos2, vec2,
};

use super::results::offer_to_copy;
use crate::{
    engine::{Engine, Speeds, abbreviated},
    pattern::format::printable,
    window::{
        app::{numbers::grouped, theme},
        editor::{Benchmark, EditorHandle},
        locale::tr,
    },
};

const CHART_HEIGHT: f32 = 170.0;
/// In a narrower dialog the charts stand one above the other.
const ROOM_FOR_BOTH: f32 = 440.0;
const SMALL_TEXT: f32 = 11.0;
const CPU_COLOUR: Color32 = theme::ACCENT;
const GPU_COLOUR: Color32 = Color32::from_rgb(255, 190, 100);

/// One of the two figures of a row.
type Figure = fn(&Speeds) -> f64;

pub(super) fn show(ui: &mut Ui, editor: &mut EditorHandle, found: &Benchmark) {
    if !found.present.is_empty() {
        theme::section(ui, &tr!("benchmark-present"));
    }
    for row in &found.present {
        ui.label(RichText::new(line(row)).color(colour(row.engine)));
    }
    if !found.ladder.is_empty() {
        theme::section(ui, &tr!("benchmark-ladder"));
        let charts: [(String, Figure); 2] = [
            (tr!("benchmark-generations"), |row| row.generations_a_second),
            (tr!("benchmark-updates"), |row| row.updates_a_second),
        ];
        for charts in charts.chunks(if ui.available_width() < ROOM_FOR_BOTH { 1 } else { 2 }) {
            ui.columns(charts.len(), |columns| {
                for (ui, (title, figure)) in columns.iter_mut().zip(charts) {
                    chart(ui, title, &found.ladder, *figure);
                }
            });
        }
        ui.horizontal(|ui| {
            for engine in [Engine::Cpu, Engine::Gpu] {
                if found.ladder.iter().any(|(_, row)| row.engine == engine) {
                    ui.colored_label(colour(engine), format!("• {}", name(engine)));
                }
            }
        });
    }
    if found.is_software && found.present.iter().any(|row| row.engine == Engine::Gpu) {
        theme::hint(ui, tr!("benchmark-software"));
    }
    for failure in &found.failures {
        ui.colored_label(theme::ERROR, printable(&failure.to_string()));
    }
    if found.present.is_empty() && found.failures.is_empty() {
        ui.label(tr!("benchmark-stopped"));
    }
    offer_to_copy(ui, editor, &[(tr!("benchmark-copy"), &found.report)]);
}

/// Every row, for a screen reader.
pub(super) fn in_words(found: &Benchmark) -> String {
    let ladder = found.ladder.iter().map(|(_, row)| format!("{}, {}", row.world, line(row)));
    Vec::from_iter(found.present.iter().map(line).chain(ladder)).join("\n")
}

fn line(row: &Speeds) -> String {
    let (rate, updates) = (row.generations_a_second, row.updates_a_second);
    let rate = if rate < 10.0 { (rate * 100.0).round() / 100.0 } else { rate.round() };
    let (engine, billions) = (name(row.engine), (updates / 1e7).round() / 100.0);
    tr!(
        "benchmark-rate",
        engine = engine,
        rate = rate,
        billions = billions,
        kernel = row.kernel.as_str()
    )
}

fn name(engine: Engine) -> String {
    match engine {
        Engine::Gpu => tr!("engine-gpu"),
        Engine::HashLife => "HashLife".into(),
        _ => tr!("benchmark-cpu", threads = rayon::current_num_threads()),
    }
}

fn colour(engine: Engine) -> Color32 {
    match engine {
        Engine::Cpu => CPU_COLOUR,
        Engine::Gpu => GPU_COLOUR,
        _ => theme::TEXT,
    }
}

/// As [`abbreviated`], with the language's decimal mark.
fn short(rate: f64) -> String {
    let text = abbreviated(rate);
    let (number, prefix) = text.split_once(' ').unwrap_or((&text, ""));
    format!("{} {prefix}", grouped(number))
}

/// A line for each engine. Both axes are logarithmic, and each point has its figure beside it.
fn chart(ui: &mut Ui, title: &str, ladder: &[(u32, Speeds)], figure: Figure) {
    theme::hint(ui, title);
    let (rect, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), CHART_HEIGHT), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(Role::Image, true, title));
    let painter = ui.painter_at(rect);
    painter.rect_filled(rect, 6, ui.visuals().extreme_bg_color);
    let plot = Rect::from_min_max(rect.min + vec2(28.0, 24.0), rect.max - vec2(28.0, 42.0));
    let write = |at, anchor, text: String, colour| {
        painter.text(at, anchor, text, FontId::proportional(SMALL_TEXT), colour)
    };

    let span = |values: Vec<f64>| {
        let [low, high] =
            [f64::min, f64::max].map(|pick| values.iter().copied().reduce(pick).unwrap_or(1.0));
        // Figures that are nearly alike must not look far apart.
        let low = low.min(high / 10.0);
        move |value: f64| ((value / low).ln() / (high / low).ln()) as f32
    };
    let across = span(ladder.iter().map(|(side, _)| f64::from(*side)).collect());
    let up = span(ladder.iter().map(|(_, row)| figure(row)).collect());
    let x = |side: u32| plot.left() + across(side.into()) * plot.width();
    let place = |(side, row): &(u32, Speeds)| {
        pos2(x(*side), plot.bottom() - up(figure(row)) * plot.height())
    };

    for rung in ladder.chunk_by(|one, next| one.0 == next.0) {
        let side = rung[0].0;
        painter.vline(x(side), rect.top() + 6.0..=rect.bottom() - 22.0, (1.0, theme::CARD));
        write(
            pos2(x(side), rect.bottom() - 5.0),
            Align2::CENTER_BOTTOM,
            format!("{side}²"),
            theme::FAINT,
        );
        for point @ (_, row) in rung {
            // The slower engine's figure goes below its point, clear of the faster's.
            let is_slower = rung.iter().any(|(_, other)| figure(other) > figure(row));
            let (anchor, gap) =
                if is_slower { (Align2::CENTER_TOP, 5.0) } else { (Align2::CENTER_BOTTOM, -5.0) };
            painter.circle_filled(place(point), 3.0, colour(row.engine));
            write(place(point) + vec2(0.0, gap), anchor, short(figure(row)), colour(row.engine));
        }
    }
    for engine in [Engine::Cpu, Engine::Gpu] {
        let points = ladder.iter().filter(|(_, row)| row.engine == engine).map(place);
        painter.add(Shape::line(points.collect(), (1.5, colour(engine))));
    }
}
