//! The gallery's cards.

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::egui::{
    self, Label, RichText, ScrollArea, Sense, StrokeKind, Ui, UiBuilder, WidgetInfo, WidgetType,
    vec2,
};

use super::{GALLERY, Gallery, SURPRISE, toggles::toggles};
use crate::{
    app::{
        simulation::Simulation,
        window::shell::{
            Buttons, Layout, Settings, Thumbnails, side_panel,
            style::{bold, colour},
            widgets::{heading, title_row},
        },
    },
    game::{Card, card_for, cards},
    rule::Rule,
    workspace::Edit,
};

const CARD_HEIGHT: f32 = 104.0;

#[derive(SystemParam)]
pub(super) struct GalleryPanel<'w, 's> {
    buttons: ResMut<'w, Buttons>,
    gallery: ResMut<'w, Gallery>,
    keeps_cells: Local<'s, bool>,
    layout: Res<'w, Layout>,
    settings: Res<'w, Settings>,
    simulation: ResMut<'w, Simulation>,
    thumbnails: ResMut<'w, Thumbnails>,
}

pub(super) fn show(InMut(ui): InMut<Ui>, mut panel: GalleryPanel) {
    if panel.layout.has_drawer(&GALLERY) {
        side_panel(ui, 380.0, |ui| contents(ui, &mut panel));
    }
}

fn contents(ui: &mut Ui, panel: &mut GalleryPanel) {
    if title_row(ui, "Rules") {
        panel.buttons.press(&GALLERY);
    }
    let rule = panel.simulation.board().pattern.rule().clone();
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        let toggled = toggles(ui, &rule);
        panel.simulation.send_any(toggled.map(Edit::SetRule));
        ui.horizontal(|ui| {
            let response = ui.button(format!("{}  {}", SURPRISE.icon, SURPRISE.label));
            panel.buttons.bind(&SURPRISE, response);
            ui.checkbox(&mut panel.keeps_cells, "Keep my cells")
                .on_hover_text("A card then changes only the rule");
        });
        let current = card_for(&rule).map(|card| &card.name);
        for card in cards() {
            if show_card(ui, panel, card, current == Some(&card.name)) {
                choose(panel, card.clone(), &rule);
            }
        }
        heading(ui, "More");
        ui.horizontal_wrapped(|ui| {
            for card in Card::others() {
                if ui.button(&card.name).on_hover_text(&card.rule).clicked() {
                    choose(panel, card, &rule);
                }
            }
        });
    });
}

fn choose(panel: &mut GalleryPanel, card: Card, present: &Rule) {
    match card.rule.parse::<Rule>() {
        Ok(rule) if *panel.keeps_cells => {
            _ = panel.simulation.send(Edit::SetRule(rule.on_grid_of(present)))
        }
        _ => panel.gallery.open(card, &mut panel.simulation),
    }
}

/// True if it was clicked.
fn show_card(ui: &mut Ui, panel: &mut GalleryPanel, card: &Card, is_current: bool) -> bool {
    let (rect, response) =
        ui.allocate_exact_size(vec2(ui.available_width() - 6.0, CARD_HEIGHT), Sense::click());
    response.widget_info(|| WidgetInfo::selected(WidgetType::Button, true, is_current, &card.name));
    let theme = panel.settings.theme;
    ui.painter().rect_filled(
        rect,
        8,
        colour(if response.hovered() { theme.widget } else { theme.inset }),
    );
    if is_current {
        ui.painter().rect_stroke(rect, 8, (1.5, colour(theme.selection)), StrokeKind::Inside);
    }
    let picture = egui::Rect::from_min_size(rect.min, egui::Vec2::splat(CARD_HEIGHT)).shrink(4.0);
    ui.painter().rect_filled(picture, 4, colour(theme.board));
    panel.thumbnails.play(
        ui,
        &card.scene(),
        picture,
        panel.settings.accent(),
        card.step.unwrap_or(1),
    );
    let words = rect.shrink(8.0).with_min_x(picture.right() + 10.0);
    let mut inside = ui.new_child(
        UiBuilder::new().max_rect(words).layout(egui::Layout::top_down(egui::Align::Min)),
    );
    inside.spacing_mut().item_spacing.y = 3.0;
    inside.add(Label::new(RichText::new(&card.name).font(bold(15.0))).truncate());
    inside.label(RichText::new(&card.about).size(13.0));
    response.on_hover_cursor(egui::CursorIcon::PointingHand).on_hover_text(&card.rule).clicked()
}
