//! The windows that only show text: the keys, and the pattern's notes.

use bevy_egui::egui::{self, Align2, Context, Grid, Rect, RichText, ScrollArea};

use super::{
    Model,
    widgets::{heading, window},
};
use crate::app::window::command::Command;

const OTHERS: [(&str, &str); 5] = [
    ("1 to 9", "Take a stamp"),
    ("Left drag", "Use the tool"),
    ("Right drag", "Pan"),
    ("Arrows", "Pan"),
    ("Wheel", "Zoom"),
];
/// Laying out more than this would take seconds.
const MAX_NOTE_CHARACTERS: usize = 100_000;

pub(super) fn keys(context: &Context, board: Rect, model: &mut Model) {
    let (accent, screen) = (model.accent(), context.content_rect());
    let table = |ui: &mut egui::Ui, title: &str, rows: &[(&str, &str)]| {
        heading(ui, title);
        Grid::new(title).min_row_height(15.0).min_col_width(88.0).spacing([6.0, 2.0]).show(
            ui,
            |ui| {
                for (key, meaning) in rows {
                    ui.label(RichText::new(*key).size(13.0).color(accent));
                    ui.label(RichText::new(*meaning).size(13.0));
                    ui.end_row();
                }
            },
        );
    };
    let keys = window("Keyboard and mouse", board, Align2::CENTER_CENTER)
        .open(&mut model.panels.shows_help);
    keys.order(egui::Order::Foreground).show(context, |ui| {
        let height = screen.height() - 70.0;
        ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, |ui| {
            ui.horizontal_top(|ui| {
                for (column, menus) in Command::MENUS.chunks(2).enumerate() {
                    ui.vertical(|ui| {
                        ui.spacing_mut().item_spacing.y = 2.0;
                        for (title, commands) in menus {
                            let rows = commands
                                .iter()
                                .map(|command| (command.entry().key, command.entry().label));
                            table(ui, title, &Vec::from_iter(rows));
                        }
                        if column == 2 {
                            table(ui, "On the board", &OTHERS);
                        }
                    });
                    ui.add_space(12.0);
                }
            });
        });
    });
}

pub(super) fn notes(context: &Context, board: Rect, model: &mut Model) {
    let notes = &model.simulation.board().notes;
    window("About this pattern", board, Align2::RIGHT_TOP)
        .open(&mut model.panels.shows_notes)
        .default_width(board.width().min(560.0) - 60.0)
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
            let mut characters = notes.comments.iter().flat_map(|line| line.chars().chain(['\n']));
            let shown: String = characters.by_ref().take(MAX_NOTE_CHARACTERS).collect();
            ScrollArea::vertical().max_height(board.height() - 160.0).show(ui, |ui| {
                // Comments often hold tables and pictures, which need letters of one width.
                ui.add(
                    egui::Label::new(RichText::new(shown.trim_end()).monospace())
                        .wrap()
                        .selectable(true),
                );
                if characters.next().is_some() {
                    ui.weak(
                        "The rest is too long to show here, and is kept when the pattern is saved.",
                    );
                }
            });
        });
}
