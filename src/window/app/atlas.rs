//! The rule atlas: one soup running under many rules, side by side.

use egui::{
    Align2, Button, CentralPanel, Color32, ColorImage, CursorIcon, FontId, Frame, Key, Rect, Role,
    ScrollArea, Sense, Stroke, StrokeKind, TextureHandle, TextureOptions, Ui, Vec2, WidgetInfo,
    vec2,
};

use super::{numbers::grouped, theme, thumbnail::WHOLE};
use crate::{
    engine::Engine,
    error::Result,
    export::{
        aged_frame::{AgedFrame, colour_table},
        palette::Palette,
    },
    grid::Size,
    rule::{PRESETS, Rule},
    universe::{Setup, Simulation},
    window::{
        editor::{Command, EditorHandle},
        locale::{Text, tr},
    },
};

const DENSITY: f64 = 0.4;
const SECONDS_A_GENERATION: f64 = 1.0 / 15.0;
/// Generations that are made up for when frames come late.
const MOST_A_FRAME: u64 = 4;
const POINTS_A_CELL: f32 = 2.0;
/// A tile's side has room for a label, and few enough cells to step between frames.
const SIDES: std::ops::RangeInclusive<f32> = 104.0..=320.0;
const LABEL_HEIGHT: f32 = 38.0;
const GAP: f32 = 8.0;

pub(super) struct Atlas {
    was_playing: bool,
    presets: bool,
    seed: u64,
    paused: bool,
    closed: bool,
    /// When the next generation is due, by egui's clock.
    due: f64,
    tiles: Vec<Tile>,
    /// What the tiles were made for: the rules, the seed and the size.
    made_for: Option<(Vec<Choice>, u64, Size)>,
}

/// A rule, and a few words on it.
type Choice = (Rule, String);

struct Tile {
    simulation: Simulation,
    aged: AgedFrame,
    colours: Vec<Color32>,
    texture: TextureHandle,
}

impl Atlas {
    /// The world waits meanwhile, out of sight.
    pub(super) fn open(editor: &mut EditorHandle) -> Self {
        let was_playing = editor.status.is_playing;
        if was_playing {
            editor.apply(Command::TogglePlay);
        }
        Self {
            was_playing,
            presets: false,
            seed: 1,
            paused: false,
            closed: false,
            due: 0.0,
            tiles: Vec::new(),
            made_for: None,
        }
    }

    /// Fills the window. Returns whether it stays open.
    pub(super) fn show(&mut self, ui: &mut Ui, editor: &mut EditorHandle) -> bool {
        let present = editor.status.layout.rule;
        let page = CentralPanel::default().frame(Frame::NONE.inner_margin(12)).show(ui, |ui| {
            let choices = self.controls(ui, present);
            let (columns, side) = arrange(choices.len(), ui.available_size());
            let cells = (side / POINTS_A_CELL) as u32;
            self.run(ui, &choices, Size::clamped(cells, cells), editor.settings.palette)?;
            let grid = |ui: &mut Ui| self.grid(ui, &choices, (columns, side), present);
            Ok(ScrollArea::vertical().show(ui, grid).inner)
        });
        if matches!(page.inner, Ok(None)) && !self.closed {
            return true;
        }
        if self.was_playing && !editor.status.is_playing {
            editor.apply(Command::TogglePlay);
        }
        match page.inner {
            Ok(Some(rule)) if self.presets => editor.apply(Command::ChooseRule(rule)),
            Ok(Some(rule)) => editor.apply(Command::SetRule(rule)),
            Ok(None) => {}
            Err(error) => editor.report(&error),
        }
        ui.ctx().request_repaint();
        false
    }

    /// Returns the rules to show.
    fn controls(&mut self, ui: &mut Ui, present: Rule) -> Vec<Choice> {
        let neighbours = neighbours(present);
        self.presets |= neighbours.is_none();
        ui.horizontal_wrapped(|ui| {
            ui.heading(tr!("atlas"));
            ui.add_space(12.0);
            let button = Button::new(tr!("atlas-neighbours")).selected(!self.presets);
            let button = (ui.add_enabled(neighbours.is_some(), button))
                .on_hover_text(tr!("atlas-neighbours.help"))
                .on_disabled_hover_text(tr!("atlas-neighbours.none"));
            self.presets &= !button.clicked();
            let button = ui.add(Button::new(tr!("atlas-presets")).selected(self.presets));
            self.presets |= button.on_hover_text(tr!("atlas-presets.help")).clicked();
            ui.add_space(12.0);

            let [space, escape] = [Key::Space, Key::Escape]
                .map(|key| ui.input_mut(|input| input.consume_key(Default::default(), key)));
            let button = ui.button(if self.paused { tr!("action-play") } else { tr!("pause") });
            self.paused ^= button.on_hover_text(tr!("atlas.pause")).clicked() || space;
            if ui.button(tr!("atlas-restart")).on_hover_text(tr!("atlas-restart.help")).clicked() {
                self.made_for = None;
            }
            self.seed += u64::from(
                ui.button(tr!("atlas-new-soup"))
                    .on_hover_text(tr!("atlas-new-soup.help"))
                    .clicked(),
            );
            let button = ui.button(tr!("close")).on_hover_text(tr!("atlas.close"));
            self.closed = button.clicked() || escape;
        });
        let generation = self.tiles.first().map_or(0, |tile| tile.simulation.generation());
        let (seed, generation) = (self.seed, grouped(generation));
        theme::hint(ui, tr!("atlas.about", seed = seed, generation = generation));
        let presets = || {
            PRESETS
                .iter()
                .map(|preset| (preset.rule, Text::name("rule", preset.title).to_string()))
                .collect()
        };
        neighbours.filter(|_| !self.presets).unwrap_or_else(presets)
    }

    /// Starts the worlds anew if what they depend on has changed, or else steps them when due.
    fn run(&mut self, ui: &Ui, choices: &[Choice], size: Size, palette: Palette) -> Result<()> {
        let now = ui.input(|input| input.time);
        let wanted = Some((choices.to_vec(), self.seed, size));
        if self.made_for != wanted {
            let soup = Setup::soup(DENSITY, self.seed).size(size);
            let start = |(rule, _): &Choice| Tile::new(ui, &soup.clone().rule(*rule), palette);
            self.tiles = choices.iter().map(start).collect::<Result<_>>()?;
            (self.made_for, self.due) = (wanted, now + SECONDS_A_GENERATION);
            ui.ctx().request_repaint();
        } else if !self.paused && now >= self.due {
            let owed = (((now - self.due) / SECONDS_A_GENERATION) as u64 + 1).min(MOST_A_FRAME);
            self.tiles = self
                .tiles
                .drain(..)
                .map(|tile| tile.stepped(owed.into()))
                .collect::<Result<_>>()?;
            self.due = (self.due + owed as f64 * SECONDS_A_GENERATION).max(now);
        }
        if self.paused {
            self.due = now;
        } else {
            ui.ctx().request_repaint_after_secs((self.due - now) as f32);
        }
        Ok(())
    }

    /// Returns the rule that was clicked.
    fn grid(
        &self,
        ui: &mut Ui,
        choices: &[Choice],
        (columns, side): (usize, f32),
        present: Rule,
    ) -> Option<Rule> {
        let slot = vec2(side + GAP, side + LABEL_HEIGHT + GAP);
        let rows = choices.len().div_ceil(columns);
        let (_, area) = ui.allocate_space(vec2(ui.available_width(), rows as f32 * slot.y - GAP));
        let corner = area.center_top() - vec2((columns as f32 * slot.x - GAP) / 2.0, 0.0);
        let mut clicked = None;
        for (index, (tile, (rule, words))) in self.tiles.iter().zip(choices).enumerate() {
            let place = vec2((index % columns) as f32, (index / columns) as f32) * slot;
            let card = Rect::from_min_size((corner + place).round(), slot - Vec2::splat(GAP));
            let response = ui.interact(card, ui.scope_id().with(index), Sense::click());
            let adopt = tr!("atlas-adopt", rule = rule.to_string());
            response.widget_info(|| WidgetInfo::labeled(Role::Button, true, &adopt));

            let painter = ui.painter_at(card);
            let picture = Rect::from_min_size(card.min, Vec2::splat(side));
            painter.rect_filled(
                card.with_min_y(picture.bottom()),
                4,
                if *rule == present { theme::CHOSEN } else { theme::CARD },
            );
            painter.image(tile.texture.id(), picture, WHOLE, Color32::WHITE);
            let faint = if *rule == present { theme::TEXT } else { theme::FAINT };
            for (text, down, size, colour) in
                [(&rule.to_string(), 3.0, 14.0, theme::TEXT), (words, 20.0, 12.0, faint)]
            {
                let at = picture.left_bottom() + vec2(6.0, down);
                painter.text(at, Align2::LEFT_TOP, text, FontId::proportional(size), colour);
            }
            if response.hovered() || response.has_focus() {
                painter.rect_stroke(card, 4, Stroke::new(2.0, theme::ACCENT), StrokeKind::Inside);
            }
            let help = match rule.flashes() {
                true => tr!("atlas-adopt.flashing", rule = rule.to_string()),
                false => adopt,
            };
            let response = response.on_hover_cursor(CursorIcon::PointingHand);
            if response.on_hover_text(help).clicked() {
                clicked = Some(*rule);
            }
        }
        clicked
    }
}

impl Tile {
    fn new(ui: &Ui, setup: &Setup, palette: Palette) -> Result<Self> {
        let simulation = Simulation::new(setup, Engine::Cpu)?;
        let aged = AgedFrame::first(simulation.dense_snapshot()?);
        let table = colour_table(palette, simulation.rule());
        let colours: Vec<_> = table.as_chunks().0.iter().copied().map(theme::colour).collect();
        let texture =
            ui.ctx().load_texture("atlas", picture(&aged, &colours), TextureOptions::NEAREST);
        Ok(Self { simulation, aged, colours, texture })
    }

    fn stepped(mut self, generations: u128) -> Result<Self> {
        let shown_every = if self.simulation.rule().flashes() { 2 } else { 1 };
        for left in (0..generations).rev() {
            self.simulation.step(1)?;
            self.aged = self.aged.followed_by(self.simulation.dense_snapshot()?);
            if left < shown_every && self.simulation.generation().is_multiple_of(shown_every) {
                self.texture.set(picture(&self.aged, &self.colours), TextureOptions::NEAREST);
            }
        }
        Ok(self)
    }
}

fn picture(aged: &AgedFrame, colours: &[Color32]) -> ColorImage {
    let Some(area) = aged.view() else { return ColorImage::default() };
    let mut numbers = vec![0; area.cells() as usize];
    for (y, row) in (area.y..).zip(numbers.chunks_mut(area.width as usize)) {
        aged.paint_row((area.x, y), row);
    }
    let pixels = numbers.into_iter().map(|number| colours[usize::from(number)]).collect();
    ColorImage::new([area.width as usize, area.height as usize], pixels)
}

/// The rule, and then each rule that differs from it in one check box.
fn neighbours(rule: Rule) -> Option<Vec<Choice>> {
    let (birth, survival) = rule.editable_masks()?;
    let mut choices = vec![(rule, tr!("atlas-present"))];
    for (name, mask, is_birth) in
        [("atlas-birth", birth, true), ("atlas-survival", survival, false)]
    {
        // Dying states rule out B0.
        for count in u16::from(is_birth && rule.states() > 2)..=8 {
            let flipped = mask ^ 1 << count;
            let (birth, survival) = if is_birth { (flipped, survival) } else { (birth, flipped) };
            let sign = if flipped > mask { '+' } else { '−' };
            let neighbour = Rule::from_masks(birth, survival).with_states(rule.states());
            choices.push((neighbour, format!("{sign} {}", tr!(name, count = count))));
        }
    }
    Some(choices)
}

/// The columns that make `count` tiles largest in `room`, and their side. Where even the smallest
/// do not fit, they fill its width.
fn arrange(count: usize, room: Vec2) -> (usize, f32) {
    let across = |columns: usize| (room.x + GAP) / columns as f32 - GAP;
    let down =
        |columns: usize| (room.y + GAP) / count.div_ceil(columns) as f32 - GAP - LABEL_HEIGHT;
    let side = |columns| across(columns).min(down(columns)).clamp(*SIDES.start(), *SIDES.end());
    let fitting = (1..=count).filter(|&columns| across(columns) >= *SIDES.start());
    let columns = fitting.max_by_key(|&columns| side(columns) as u32).unwrap_or(1);
    (columns, (side(columns) / POINTS_A_CELL).floor() * POINTS_A_CELL)
}

#[cfg(test)]
mod tests {
    use egui_kittest::{Harness, kittest::Queryable};

    use super::*;
    use crate::window::{
        app::workbench::Workbench,
        editor::tests::{Rig, launch},
    };

    type Window = Harness<'static, (Workbench, Rig)>;

    fn click(window: &mut Window, label: &str) {
        window.get_by_label(label).click();
        window.run_steps(3);
        window.state_mut().1.settle();
    }

    fn atlas_of(rule: Rule) -> Window {
        let mut launch = launch(&Setup::soup(0.25, 1).rule(rule));
        launch.opening.playing = true;
        let editor = Rig::new(launch);
        let show =
            |ui: &mut Ui, (workbench, editor): &mut (Workbench, Rig)| workbench.show(ui, editor);
        let builder =
            Harness::builder().with_size([1280.0, 800.0]).with_context_setup(theme::install);
        let mut window = builder.build_ui_state(show, (Workbench::default(), editor));
        click(&mut window, "Lab");
        click(&mut window, "Open the atlas");
        window
    }

    fn tiles(window: &Window) -> &[Tile] {
        &window.state().0.atlas.as_ref().unwrap().tiles
    }

    #[test]
    fn one_soup_runs_under_the_rule_and_its_18_neighbours() {
        let mut window = atlas_of(Rule::LIFE);
        window.run_steps(5);
        click(&mut window, "Pause");
        let generation = tiles(&window)[0].simulation.generation();
        window.run_steps(3);
        let mut differences = Vec::new();
        for Tile { simulation, .. } in tiles(&window) {
            let soup =
                Setup::soup(DENSITY, 1).size(simulation.size().unwrap()).rule(simulation.rule());
            let mut alone = Simulation::new(&soup, Engine::Reference).unwrap();
            alone.wide_step(generation).unwrap();
            assert_eq!(simulation.dense_snapshot().unwrap(), alone.dense_snapshot().unwrap());
            let (birth, survival) = simulation.rule().life_like_masks().unwrap();
            differences.push(u32::from(birth ^ 0b1000) | u32::from(survival ^ 0b1100) << 9);
        }
        assert!(generation >= 5 && !window.state().1.status.is_playing);
        assert_eq!(differences, Vec::from_iter([0].into_iter().chain((0..18).map(|bit| 1 << bit))));
    }

    #[test]
    fn a_click_adopts_the_rule() {
        for (tab, rule) in [("Neighbours", "B36/S23"), ("Presets", "345/2/4")] {
            let mut window = atlas_of(Rule::LIFE);
            click(&mut window, tab);
            click(&mut window, &format!("Adopt {rule}"));
            let (workbench, editor) = window.state();
            assert_eq!(editor.status.layout.rule.to_string(), rule);
            assert!(workbench.atlas.is_none() && editor.status.is_playing);
        }
    }

    #[test]
    fn a_rule_with_no_check_boxes_gets_the_presets() {
        assert_eq!(tiles(&atlas_of(Rule::WIREWORLD)).len(), PRESETS.len());
    }
}
