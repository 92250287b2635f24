//! A screen that is one scrolling card over the backdrop.

use bevy_egui::egui::{Align2, Rect, RichText, ScrollArea, Ui, Vec2};
use egui_phosphor::regular as icon;

use super::{
    style::{bold, bubble, colour},
    widgets::{icon_button, pinned},
};
use crate::picture::Theme;

pub(crate) const GAP: f32 = 8.0;

/// True if its arrow was clicked.
pub(crate) fn page(
    ui: &Ui,
    screen: Rect,
    theme: Theme,
    [title, subtitle]: [&str; 2],
    width: f32,
    contents: impl FnOnce(&mut Ui),
) -> bool {
    ui.painter().rect_filled(screen, 0, colour(theme.board).gamma_multiply(0.6));
    let margin = if screen.size().min_elem() < 500.0 { 6.0 } else { 20.0 };
    let area = pinned("page", Align2::CENTER_CENTER, screen.center()).id(title.to_owned().into());
    let shown = area.show(ui.ctx(), |ui| {
        let card = bubble(ui).inner_margin(margin + 2.0).corner_radius(16).show(ui, |ui| {
            ui.set_width(width.min(screen.width() - 4.0 * margin - 6.0).max(120.0));
            let heading = ui.horizontal_wrapped(|ui| {
                let back = ui.add(icon_button(icon::ARROW_LEFT, "Title Screen", false));
                ui.label(RichText::new(title).font(bold(22.0)));
                ui.weak(subtitle);
                back.on_hover_text("Back  (Esc)").clicked()
            });
            ui.spacing_mut().item_spacing = Vec2::splat(GAP);
            let height =
                (screen.height() - heading.response.rect.height() - 4.0 * margin - 2.0 * GAP)
                    .max(60.0);
            ScrollArea::vertical()
                .max_height(height)
                .min_scrolled_height(height)
                .show(ui, contents);
            heading.inner
        });
        card.inner
    });
    shown.inner
}
