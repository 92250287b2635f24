//! The offer of work that an earlier window left unsaved.

use std::path::{Path, PathBuf};

use bevy_egui::egui::{Label, RichText, ScrollArea, TextWrapMode, Ui, vec2};

use super::{
    Model,
    style::{bubble, colour},
    widgets::is_narrow,
};
use crate::{app::simulation::Request, source::Source};

const ROW_HEIGHT: f32 = 44.0;
const VISIBLE_ROWS: f32 = 4.5;

#[derive(Default)]
pub(super) struct State {
    is_put_off: bool,
    /// Discard All has been clicked once.
    is_confirming: bool,
    /// Each is restored only once, though it is on offer until it has loaded.
    restored: Vec<PathBuf>,
}

pub(super) fn show(ui: &mut Ui, model: &mut Model) {
    let state = &model.panels.recovered;
    let offers = model.recovery.offers.iter().filter(|offer| !state.restored.contains(&offer.path));
    let offers = Vec::from_iter(offers.map(|offer| (offer.path.clone(), offer.saved)));
    if offers.is_empty() || state.is_put_off {
        return;
    }
    bubble(ui).stroke((1.0, colour(model.settings.theme.selection))).show(ui, |ui| {
        ui.style_mut().wrap_mode = Some(TextWrapMode::Extend);
        ui.horizontal_wrapped(|ui| {
            ui.strong("Your unsaved work was kept");
            if offers.len() > 1 {
                all(ui, offers.iter().map(|(path, _)| path), model);
            }
            model.panels.recovered.is_put_off =
                ui.button("Later").on_hover_text("Ask again at the next start").clicked();
        });
        let height = VISIBLE_ROWS * (ROW_HEIGHT + ui.spacing().item_spacing.y);
        let list = ScrollArea::vertical().max_height(height).min_scrolled_height(height);
        list.show_rows(ui, ROW_HEIGHT, offers.len(), |ui, rows| {
            for (path, saved) in &offers[rows] {
                let age = indicatif::HumanDuration(saved.elapsed().unwrap_or_default());
                ui.horizontal(|ui| row(ui, path, &format!("{age} ago"), model));
            }
        });
    });
}

fn all<'a>(ui: &mut Ui, paths: impl DoubleEndedIterator<Item = &'a PathBuf>, model: &mut Model) {
    let is_confirming = model.panels.recovered.is_confirming;
    let restores = ui.button("Restore All").on_hover_text("Put each in a tab").clicked();
    let label = match is_confirming {
        true => RichText::new("Really discard all").color(ui.visuals().error_fg_color),
        false => RichText::new("Discard All"),
    };
    let discards = ui.button(label).on_hover_text("Delete them all for good").clicked();
    model.panels.recovered.is_confirming |= discards;
    for path in paths.rev() {
        if restores {
            restore(path.clone(), model);
        } else if discards && is_confirming {
            model.recovery.discard(path);
        }
    }
}

fn row(ui: &mut Ui, path: &Path, age: &str, model: &mut Model) {
    let (source, accent) = (Source::File(path.into()), model.accent());
    model.panels.thumbnails.thumbnail(ui, &source, ROW_HEIGHT, accent);
    let name = model.panels.thumbnails.name(&source).unwrap_or("Untitled");
    let width = if is_narrow(ui) { 70.0 } else { 170.0 };
    ui.allocate_ui(vec2(width, ROW_HEIGHT), |ui| {
        ui.vertical(|ui| {
            ui.set_width(width);
            ui.spacing_mut().item_spacing.y = 2.0;
            ui.add(Label::new(String::from_iter(name.chars().take(80))).truncate());
            ui.add(Label::new(RichText::new(age).weak()).truncate());
        });
    });
    if ui.button("Restore").on_hover_text("Put it on the board").clicked() {
        restore(path.into(), model);
    }
    if ui.button("Discard").on_hover_text("Delete it for good").clicked() {
        model.recovery.discard(path);
    }
}

fn restore(path: PathBuf, model: &mut Model) {
    model.requests.write(Request::Restore(Source::File(path.clone())));
    model.panels.recovered.restored.push(path);
}
