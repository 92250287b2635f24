//! The windows that only show text: the keys, and the pattern's notes.

use bevy_egui::egui::{self, Align2, Context, Grid, Rect, RichText, ScrollArea};

use super::{
    Model,
    style::colour,
    widgets::{heading, window},
};
use crate::app::window::command::Command;

const POINTING: [(&str, &str); 4] = [
    ("Arrows", "Pan"),
    ("Right drag", "Pan"),
    ("Wheel", "Zoom about the pointer"),
    ("Left drag", "Use the tool, or pan a run"),
];

pub(super) fn keys(context: &Context, board: Rect, model: &mut Model) {
    let accent = colour(model.settings.colour.rgb());
    let table = |ui: &mut egui::Ui, title: &str, rows: &[(&str, &str)]| {
        heading(ui, title);
        Grid::new(title).min_row_height(16.0).min_col_width(96.0).spacing([8.0, 2.0]).show(
            ui,
            |ui| {
                for (key, meaning) in rows {
                    ui.label(RichText::new(*key).color(accent));
                    ui.label(*meaning);
                    ui.end_row();
                }
            },
        );
    };
    window("Keyboard and mouse", board, Align2::CENTER_CENTER)
        .open(&mut model.panels.shows_help)
        .show(context, |ui| {
            ui.horizontal_top(|ui| {
                for (column, menus) in Command::MENUS.chunks(2).enumerate() {
                    ui.vertical(|ui| {
                        for (title, commands) in menus {
                            table(
                                ui,
                                title,
                                &Vec::from_iter(
                                    commands.iter().map(|command| {
                                        (command.entry().key, command.entry().label)
                                    }),
                                ),
                            );
                        }
                        if column == 1 {
                            table(ui, "Moving about", &POINTING);
                        }
                    });
                    ui.add_space(16.0);
                }
            });
        });
}

pub(super) fn notes(context: &Context, board: Rect, model: &mut Model) {
    let notes = &model.simulation.board().notes;
    window("About this pattern", board, Align2::RIGHT_TOP)
        .open(&mut model.panels.shows_notes)
        .default_width(520.0)
        .show(context, |ui| {
            ui.heading(notes.name.as_deref().unwrap_or("Untitled"));
            if let Some(author) = &notes.author {
                ui.weak(author);
            }
            if let Some(path) = model.simulation.board().file() {
                ui.weak(path.display().to_string());
            }
            if notes.comments.is_empty() {
                ui.weak("It has no comments.");
            }
            ui.spacing_mut().item_spacing.y = 0.0;
            let row_height = ui.text_style_height(&egui::TextStyle::Monospace);
            ScrollArea::both().max_height(360.0).show_rows(
                ui,
                row_height,
                notes.comments.len(),
                |ui, rows| {
                    for line in &notes.comments[rows] {
                        let shown: String = line.chars().take(500).collect();
                        ui.add(
                            egui::Label::new(RichText::new(shown).monospace())
                                .extend()
                                .selectable(true),
                        );
                    }
                },
            );
        });
}
