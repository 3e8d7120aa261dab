//! The list of everything that the keys and the pointer do.

use egui::{Label, RichText, Ui};

use crate::window::{
    app::{actions, input::MODES, modal::buttons, theme},
    locale::tr,
};

pub(super) fn show(ui: &mut Ui) {
    let mut rows = vec![
        (tr!("pointer-drag"), tr!("pointer-drag.help")),
        (tr!("pointer-wireworld"), tr!("pointer-wireworld.help")),
        (tr!("pointer-select"), tr!("pointer-select.help")),
        (tr!("pointer-stamp"), tr!("pointer-stamp.help")),
        (tr!("pointer-wheel"), tr!("pointer-wheel.help")),
        (tr!("pointer-pan"), tr!("pointer-pan.help")),
        (tr!("arrows"), tr!("arrows.help")),
        (tr!("fingers"), tr!("fingers.help")),
        ("G".into(), tr!("go-to.help")),
    ];
    rows.extend(MODES.iter().map(|&(_, id, key)| (key.name().into(), tr!(format!("{id}.help")))));
    let actions = actions::ALL.iter().filter(|action| !action.keys().is_empty());
    rows.extend(actions.map(|action| (action.key_name(ui), action.help())));
    ui.spacing_mut().item_spacing.y = 2.0;
    for (input, help) in rows {
        ui.horizontal_top(|ui| {
            let width = ui.label(RichText::new(input).color(theme::ACCENT)).rect.width();
            ui.add_space((150.0 - width).max(0.0));
            ui.add(Label::new(help).wrap());
        });
    }
    buttons::<()>(ui, &[], &tr!("close"));
}
