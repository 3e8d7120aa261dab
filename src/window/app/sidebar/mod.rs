//! The side panel, one file a tab.

mod brush;
mod draw;
mod edges;
mod field;
mod gallery;
mod lab;
mod larger;
mod shelf;
mod view;
mod world;

use egui::{Button, ScrollArea, Ui};

use super::{atlas::Atlas, dialogs::Dialogs, input::Input, preferences::Preferences};
use crate::{
    gpu::Gpu,
    window::{
        editor::{EditorHandle, Origin},
        locale::tr,
    },
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
enum Tab {
    #[default]
    World,
    Draw,
    Gallery,
    Lab,
    View,
}

#[derive(Default)]
pub(super) struct Sidebar {
    /// The device that draws the window.
    pub(super) gpu: Option<Gpu>,
    tab: Tab,
    world: world::WorldTab,
    gallery: gallery::GalleryTab,
    pub(super) shelf: shelf::Shelf,
    /// Whether the world was a showpiece in the last frame.
    had_showpiece: bool,
}

/// The other parts of the window that the tabs change.
pub(super) struct Surroundings<'a> {
    pub(super) input: &'a mut Input,
    pub(super) atlas: &'a mut Option<Atlas>,
    pub(super) preferences: &'a mut Preferences,
    pub(super) dialogs: &'a mut Dialogs,
}

impl Sidebar {
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        editor: &mut EditorHandle,
        Surroundings { input, atlas, preferences, dialogs }: Surroundings<'_>,
    ) {
        // Whoever has opened one showpiece is shown where the others are.
        let has_showpiece = matches!(editor.status.origin, Origin::Showpiece(_));
        if has_showpiece && !std::mem::replace(&mut self.had_showpiece, true) {
            self.tab = Tab::Gallery;
        }
        self.had_showpiece = has_showpiece;
        ui.horizontal(|ui| {
            (ui.spacing_mut().item_spacing.x, ui.spacing_mut().button_padding.x) = (3.0, 7.0);
            for (tab, label, help) in [
                (Tab::World, tr!("tab-world"), tr!("tab-world.help")),
                (Tab::Draw, tr!("tab-draw"), tr!("tab-draw.help")),
                (Tab::Gallery, tr!("tab-gallery"), tr!("tab-gallery.help")),
                (Tab::Lab, tr!("tab-lab"), tr!("tab-lab.help")),
                (Tab::View, tr!("tab-view"), tr!("tab-view.help")),
            ] {
                if ui.add(Button::selectable(self.tab == tab, label)).on_hover_text(help).clicked()
                {
                    self.tab = tab;
                }
            }
        });
        ui.separator();
        ScrollArea::vertical().id_salt(self.tab).auto_shrink(false).show(ui, |ui| match self.tab {
            Tab::World => self.world.show(ui, editor),
            Tab::Draw => {
                draw::show(ui, editor, input);
                self.gallery.stamps(ui, editor);
                self.shelf.show(ui, editor, dialogs);
            }
            Tab::Gallery => self.gallery.show(ui, editor),
            Tab::Lab => lab::show(ui, editor, atlas, dialogs, self.gpu.as_ref()),
            Tab::View => view::show(ui, editor, preferences, self.gpu.as_ref()),
        });
    }
}

/// One of a set of buttons, of which one is chosen.
fn choice(ui: &mut Ui, chosen: bool, label: &str, help: &str) -> bool {
    ui.add(Button::new(label).selected(chosen)).on_hover_text(help).clicked()
}

/// Buttons in three equal columns. `button` makes each, and returns its tooltip with it.
fn button_grid<T>(
    ui: &mut Ui,
    items: &[T],
    button: impl Fn(&T) -> (Button<'static>, Option<String>),
) -> Option<usize> {
    let mut clicked = None;
    for (row, items) in items.chunks(3).enumerate() {
        ui.columns(3, |columns| {
            for (column, (ui, item)) in columns.iter_mut().zip(items).enumerate() {
                ui.spacing_mut().button_padding.x = 0.0;
                let (button, help) = button(item);
                let response = ui.add_sized([ui.available_width(), 24.0], button.truncate());
                if response.clicked() {
                    clicked = Some(3 * row + column);
                }
                help.map(|help| response.on_hover_text(help));
            }
        });
    }
    clicked
}

/// A panel that is clicked as a whole, though buttons on it take their own clicks.
fn card(ui: &mut Ui, label: &str, contents: impl FnOnce(&mut Ui)) -> bool {
    let builder = egui::UiBuilder::new().id_salt(label).sense(egui::Sense::click());
    let card = ui.scope_builder(builder, |ui| {
        let fill = match ui.response().hovered() {
            true => ui.visuals().widgets.inactive.bg_fill,
            false => super::theme::CARD,
        };
        egui::Frame::NONE.fill(fill).corner_radius(6).inner_margin(8).show(ui, |ui| {
            ui.set_width(ui.available_width());
            ui.spacing_mut().item_spacing.y = 2.0;
            contents(ui);
        });
    });
    card.response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Button, true, label));
    card.response.on_hover_cursor(egui::CursorIcon::PointingHand).clicked()
}
