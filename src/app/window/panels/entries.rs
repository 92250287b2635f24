//! The list from which one picks a pattern of a zip.

use std::path::PathBuf;

use bevy_egui::egui::{self, Align2, Button, Context, Rect, ScrollArea, TextEdit};

use super::{
    Model,
    widgets::{fit_width, window},
};
use crate::{app::simulation::Request, library::matches_words, source::Source};

const ROW_HEIGHT: f32 = 40.0;

pub(super) struct Picker {
    zip: PathBuf,
    entries: Vec<String>,
    query: String,
}

impl Picker {
    pub fn new(zip: PathBuf, entries: Vec<String>) -> Self {
        Self { zip, entries, query: String::new() }
    }
}

pub(super) fn show(context: &Context, board: Rect, model: &mut Model) {
    let Some(mut picker) = model.panels.picker.take() else { return };
    let (mut is_open, mut picked) = (true, None);
    let shown = window("Choose a pattern", board, Align2::CENTER_CENTER).open(&mut is_open);
    shown.show(context, |ui| {
        fit_width(ui, 420.0);
        let name = picker.zip.file_name().unwrap_or_default().to_string_lossy();
        ui.add(egui::Label::new(format!("{name} holds {} patterns.", picker.entries.len())).wrap());
        let search = TextEdit::singleline(&mut picker.query).hint_text("Search");
        ui.add(search.desired_width(f32::INFINITY).margin(egui::vec2(6.0, 4.0)));
        let matches = Vec::from_iter(
            picker.entries.iter().filter(|name| matches_words(&picker.query, &[name])),
        );
        let list = ScrollArea::vertical().max_height((board.height() - 160.0).min(400.0));
        list.auto_shrink([false, true]).show_rows(ui, ROW_HEIGHT, matches.len(), |ui, visible| {
            for &name in &matches[visible] {
                let (source, accent) =
                    (Source::Entry(picker.zip.clone(), name.clone()), model.accent());
                ui.horizontal(|ui| {
                    model.panels.thumbnails.thumbnail(ui, &source, ROW_HEIGHT, accent);
                    let button = Button::selectable(false, name).truncate();
                    if ui
                        .add(button.min_size(egui::vec2(ui.available_width(), ROW_HEIGHT)))
                        .clicked()
                    {
                        picked = Some(source);
                    }
                });
            }
        });
    });
    model.panels.picker = Some(picker).filter(|_| is_open && picked.is_none());
    model.requests.write_batch(picked.map(Request::Load));
}
