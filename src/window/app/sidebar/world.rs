//! The rule, the edges, the size and random soups.

use egui::{Button, Slider, TextEdit, Ui, vec2};

use super::{
    button_grid,
    field::{Field, label},
    larger::LargerControls,
};
use crate::{
    engine::Layout,
    error::{Error, Result},
    grid::{Size, Soup},
    pattern::format::{EXAMPLE_TABLES, quoted},
    rule::{LARGER_PRESETS, Marks, PRESETS, Rule, StateKind},
    window::{
        app::{
            numbers::{self, Kind},
            theme::{self, hint, section},
        },
        editor::{Command, EditorHandle},
        locale::{Text, text, tr},
    },
};

pub(super) struct WorldTab {
    presets: Vec<RuleButton>,
    rule: Field<Rule>,
    larger: LargerControls,
    size: Field<Size>,
    density_percent: f64,
    seed: String,
}

struct RuleButton {
    title: Text,
    rule: Rule,
    description: Text,
}

fn rule_buttons() -> Vec<RuleButton> {
    let first = PRESETS.iter().map(|preset| (preset.title, Ok(preset.rule), preset.description));
    let larger = LARGER_PRESETS.map(|(title, notation, about)| (title, notation.parse(), about));
    let tables = EXAMPLE_TABLES.map(|(name, text, about)| {
        (name.trim_start_matches("Example-"), Rule::from_table(text), about)
    });
    let all = first.chain(larger).chain(tables);
    all.filter_map(|(title, rule, description)| {
        let (title, description) =
            (Text::name("rule", title), Text::about("rule", title, description));
        Some(RuleButton { title, rule: rule.ok()?, description })
    })
    .collect()
}

impl Default for WorldTab {
    fn default() -> Self {
        Self {
            presets: rule_buttons(),
            rule: Field::new(typed_rule),
            larger: LargerControls::default(),
            size: Field::new(|typed| typed.parse().map_err(|_| text!("size.wrong").refusal())),
            density_percent: 25.0,
            seed: String::new(),
        }
    }
}

impl WorldTab {
    pub(super) fn show(&mut self, ui: &mut Ui, editor: &mut EditorHandle) {
        self.rule(ui, editor);
        super::edges::show(ui, editor);
        self.size(ui, editor);
        self.soup(ui, editor);
    }

    fn rule(&mut self, ui: &mut Ui, editor: &mut EditorHandle) {
        section(ui, &tr!("rule"));
        let clicked = button_grid(ui, &self.presets, |preset| {
            let is_chosen = editor.status.layout.rule == preset.rule;
            (
                Button::new(preset.title.to_string()).selected(is_chosen),
                Some(preset.description.to_string()),
            )
        });
        if let Some(index) = clicked {
            editor.apply(Command::ChooseRule(self.presets[index].rule));
        }
        let rule = editor.status.layout.rule;
        let preset = self.presets.iter().find(|preset| preset.rule == rule);
        hint(ui, preset.map_or_else(|| tr!("rule.own"), |preset| preset.description.to_string()));
        let help = tr!("notation.help");
        if let Some(typed) = self.rule.show(ui, &tr!("notation"), &help, &rule.to_string()) {
            editor.apply(Command::ChooseRule(typed));
        }
        let changed = if LargerControls::suit(rule) {
            self.larger.show(ui, rule)
        } else {
            // Marks stay on as the counts change, unless the new rule cannot have any.
            let keep_marks = |plain: Rule| {
                rule.marked().and_then(|old| plain.with_marks(old.marks).ok()).unwrap_or(plain)
            };
            neighbour_counts(ui, rule.plain()).map(keep_marks)
        };
        if let Some(changed) = history_switch(ui, rule).or(changed) {
            editor.apply(Command::SetRule(changed));
        }
    }

    fn size(&mut self, ui: &mut Ui, editor: &mut EditorHandle) {
        section(ui, &tr!("size"));
        let Layout { edges, size, .. } = editor.status.layout;
        let size = edges.named_grid(size).map(|(size, _)| size);
        let presets =
            [(256, 172), (512, 512), (1024, 1024), (2048, 2048), (4096, 4096), (16384, 16384)];
        let presets = presets.map(|(width, height)| Size::clamped(width, height));
        let clicked = button_grid(ui, &presets, |&preset| {
            let label = egui::RichText::new(preset.to_string()).size(13.0);
            (Button::new(label).selected(size == Some(preset)), None)
        });
        if let Some(index) = clicked {
            editor.apply(Command::SetSize(presets[index]));
        }
        let present = size.map(|size| size.to_string()).unwrap_or_default();
        if let Some(typed) = self.size.show(ui, &tr!("size.custom"), &tr!("size.help"), &present) {
            editor.apply(Command::SetSize(typed));
        }
    }

    fn soup(&mut self, ui: &mut Ui, editor: &mut EditorHandle) {
        section(ui, &tr!("soup"));
        ui.horizontal(|ui| {
            let label = label(ui, &tr!("soup-density"));
            ui.spacing_mut().slider_width = 120.0;
            let slider =
                Slider::new(&mut self.density_percent, 0.0..=100.0).suffix("%").max_decimals(1);
            ui.add(numbers::slider(ui, slider, Kind::Decimal)).labelled_by(label);
        });
        let seed = match self.seed.trim() {
            "" => Ok(None),
            typed => typed.parse::<u64>().map(Some),
        };
        ui.horizontal(|ui| {
            let label = label(ui, &tr!("soup-seed"));
            let field = TextEdit::singleline(&mut self.seed)
                .hint_text(tr!("soup-seed.none"))
                .margin(4)
                .desired_width(96.0);
            ui.add(field).labelled_by(label).on_hover_text(tr!("soup-seed.help"));
            if let (true, Ok(seed)) =
                (ui.add_enabled(seed.is_ok(), Button::new(tr!("soup-fill"))).clicked(), &seed)
            {
                // A short one is easy to pass on.
                match seed.map_or_else(|| Soup::draw_seed().map(|seed| seed % 1_000_000), Ok) {
                    Ok(seed) => {
                        editor.apply(Command::Fill { density: self.density_percent / 100.0, seed })
                    }
                    Err(error) => editor.report(&error),
                }
            }
        });
        if seed.is_err() {
            ui.colored_label(theme::ERROR, tr!("soup-seed.wrong"));
        }
    }
}

/// One check box for History, under the rules that can have it. Returns the rule if it was clicked.
fn history_switch(ui: &mut Ui, rule: Rule) -> Option<Rule> {
    let plain = rule.plain();
    plain.check_markable().ok()?;
    let mut is_on = rule != plain;
    match ui.checkbox(&mut is_on, tr!("history")).on_hover_text(tr!("history.help")).changed() {
        true if is_on => plain.with_marks(Marks::History).ok(),
        true => Some(plain),
        false => None,
    }
}

/// Check boxes for birth and survival. Returns the rule if one was clicked.
fn neighbour_counts(ui: &mut Ui, rule: Rule) -> Option<Rule> {
    let Some((birth, survival)) = rule.editable_masks() else {
        let about = match (rule.definition(), rule.file()) {
            _ if rule.has_wires() => tr!("rule.wireworld"),
            (_, Some(file)) => {
                tr!("rule.table-file", file = file.display().to_string())
            }
            (Some(_), _) => tr!("rule.table"),
            _ if rule.describe().state_kind == StateKind::Own => tr!("rule.built-in"),
            _ => tr!("rule.arranged"),
        };
        hint(ui, about);
        return None;
    };
    let mut masks = [birth, survival];
    for (mask, name) in masks.iter_mut().zip(["birth", "survival"]) {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            label(ui, &tr!(name));
            ui.add_space(4.0);
            let width = ((ui.available_width() - 16.0) / 9.0).floor().min(21.0);
            ui.spacing_mut().button_padding.x = 0.0;
            for count in 0..=8 {
                let checked = *mask >> count & 1 == 1;
                // Dying states rule out B0.
                let allowed = (name, count) != ("birth", 0) || rule.states() == 2;
                let button =
                    Button::new(count.to_string()).selected(checked).min_size(vec2(width, 24.0));
                let (response, text) =
                    (ui.add_enabled(allowed, button), tr!(format!("{name}.help"), count = count));
                response.widget_info(|| {
                    egui::WidgetInfo::selected(egui::Role::CheckBox, allowed, checked, &text)
                });
                *mask ^= u16::from(response.on_hover_text(text).clicked()) << count;
            }
        });
    }
    (masks != [birth, survival])
        .then(|| Rule::from_masks(masks[0], masks[1]).with_states(rule.states()))
}

/// The core's messages about these two mistakes speak of the command line's options.
fn typed_rule(typed: &str) -> Result<Rule> {
    Rule::typed(typed).map_err(|error| match &error {
        Error::Rule { reason, .. } if reason.contains("`cellforge list rules`") => {
            text!("notation.unknown", name = quoted(typed)).refusal()
        }
        Error::Rule { reason, .. } if reason.contains("--size") => {
            text!("notation.has-grid").refusal()
        }
        _ => error,
    })
}
