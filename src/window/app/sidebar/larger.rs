//! Controls for a Larger than Life rule: its neighbourhood, its states and its limits.

use egui::{ComboBox, DragValue, Slider, Ui};

use super::field::label;
use crate::{
    rule::{Limits, NAMED_SHAPES, Rule},
    window::{
        app::{
            numbers::{self, Kind},
            theme::hint,
        },
        locale::{Text, tr},
    },
};

#[derive(Default)]
pub(super) struct LargerControls {
    /// What the controls show, until the rule that it was made from gives way to another.
    draft: Option<Draft>,
}

struct Draft {
    made_from: Rule,
    limits: Limits,
    /// [`Limits::most`], which is slow to find for a wide range.
    most: i32,
    is_sent: bool,
}

impl LargerControls {
    pub(super) fn suit(rule: Rule) -> bool {
        rule.larger().is_some()
    }

    /// Returns a new rule once a control has been let go, so that a whole drag is one step of undo.
    pub(super) fn show(&mut self, ui: &mut Ui, rule: Rule) -> Option<Rule> {
        let Some(present) = Limits::of(rule) else {
            hint(ui, tr!("larger-only-notation"));
            return None;
        };
        self.draft.take_if(|draft| draft.made_from != rule);
        let draft = self.draft.get_or_insert_with(|| Draft {
            made_from: rule,
            limits: present,
            most: present.most(),
            is_sent: true,
        });
        let before = draft.limits;
        let (range, shape) = neighbourhood(ui, before);
        if (range, shape) != (before.range, before.shape) {
            // Scaling from the rule, and not from the draft, keeps rounding from adding up.
            draft.limits = present.rescaled(range, shape);
            draft.most = draft.limits.most();
        }
        let Limits { birth, survival, states, .. } = &mut draft.limits;
        interval(ui, &tr!("birth"), birth, draft.most);
        interval(ui, &tr!("survival"), survival, draft.most);
        ui.horizontal(|ui| {
            let label = label(ui, &tr!("larger-states"));
            ui.add(numbers::field(ui, DragValue::new(states).range(2..=256)))
                .labelled_by(label)
                .on_hover_text(tr!("larger-states.help"));
        });
        if present.counts_middle() {
            hint(ui, tr!("larger-counts-itself"));
        }

        draft.is_sent &= draft.limits == before;
        if draft.is_sent || ui.input(|input| input.pointer.any_down()) {
            return None;
        }
        let wanted = draft.limits.rule();
        (draft.limits, draft.is_sent) = (Limits::of(wanted)?, true);
        Some(wanted)
    }
}

fn neighbourhood(ui: &mut Ui, limits: Limits) -> (u32, char) {
    let Limits { mut range, mut shape, .. } = limits;
    ui.horizontal(|ui| {
        let label = label(ui, &tr!("larger-range"));
        ui.spacing_mut().slider_width = 140.0;
        let slider = Slider::new(&mut range, 1..=limits.longest_range());
        ui.add(numbers::slider(ui, slider.logarithmic(true), Kind::Whole))
            .labelled_by(label)
            .on_hover_text(tr!("larger-range.help"));
    });
    ui.horizontal(|ui| {
        let label = label(ui, &tr!("larger-shape"));
        let translated = |name| Text::name("shape", name).to_string();
        let name = NAMED_SHAPES.iter().find(|named| named.0 == shape).map_or("", |named| named.1);
        let list = ComboBox::from_id_salt("shape")
            .width(180.0)
            .selected_text(translated(name))
            .show_ui(ui, |ui| {
                for (letter, name) in NAMED_SHAPES {
                    ui.selectable_value(&mut shape, letter, translated(name));
                }
            });
        list.response.labelled_by(label);
    });
    (range, shape)
}

fn interval(ui: &mut Ui, name: &str, [least, greatest]: &mut [i32; 2], most: i32) {
    let count = |ui: &mut Ui, value: &mut i32, end: &str| {
        let field = DragValue::new(value).range(0..=most).clamp_existing_to_range(false);
        let speed = (f64::from(most) / 1000.0).max(1.0);
        let response = ui.add(numbers::field(ui, field.speed(speed)));
        response.widget_info(|| {
            egui::WidgetInfo::labeled(egui::Role::SpinButton, true, format!("{name} {end}"))
        });
    };
    ui.horizontal(|ui| {
        label(ui, name);
        count(ui, least, &tr!("larger-from"));
        ui.label(tr!("larger-to"));
        count(ui, greatest, &tr!("larger-to"));
        hint(ui, tr!("larger-of", most = most));
    });
}
