//! The pattern's name, author and comments, to read and to edit.

use bevy_egui::egui::{self, Align2, Context, Rect, RichText, ScrollArea, TextEdit, Ui};

use super::{
    Model,
    widgets::{row, window},
};
use crate::{
    app::simulation::{Board, Request, TabId},
    format::Notes,
};

/// Laying out more than this would take seconds.
const MAX_SHOWN_CHARACTERS: usize = 100_000;
const MAX_FIELD_CHARACTERS: usize = 200;

pub(super) struct Draft {
    tab: TabId,
    name: String,
    author: String,
    /// `None` if they are too long to edit here.
    comments: Option<String>,
}

/// As much as can be shown, and whether that is all.
fn comments_of(notes: &Notes) -> (String, bool) {
    let mut characters = notes.comments.iter().flat_map(|line| line.chars().chain(['\n']));
    let shown: String = characters.by_ref().take(MAX_SHOWN_CHARACTERS).collect();
    (shown.trim_end().into(), characters.next().is_none())
}

impl Draft {
    fn new(tab: TabId, notes: &Notes) -> Self {
        let [name, author] =
            [&notes.name, &notes.author].map(|text| text.clone().unwrap_or_default());
        let (comments, is_whole) = comments_of(notes);
        Self { tab, name, author, comments: is_whole.then_some(comments) }
    }

    fn notes(&self, old: &Notes) -> Notes {
        let [name, author] = [&self.name, &self.author]
            .map(|text| Some(text.trim().to_owned()).filter(|text| !text.is_empty()));
        let lines = |text: &String| text.trim_end().lines().map(String::from).collect();
        Notes {
            name,
            author,
            comments: self.comments.as_ref().map_or_else(|| old.comments.clone(), lines),
            charge: old.charge.clone(),
        }
    }

    fn show(&mut self, ui: &mut Ui, height: f32) {
        for (label, text) in [("Name", &mut self.name), ("Author", &mut self.author)] {
            row(ui, label, |ui, label| {
                let field = TextEdit::singleline(text).char_limit(MAX_FIELD_CHARACTERS);
                ui.add(field.desired_width(f32::INFINITY).margin(egui::vec2(6.0, 4.0)))
                    .labelled_by(label);
            });
        }
        let Some(comments) = &mut self.comments else {
            ui.weak("The comments are too long to edit here, and are kept as they are.");
            return;
        };
        let label = ui.label("Comments").id;
        ScrollArea::vertical().max_height(height).show(ui, |ui| {
            let field = TextEdit::multiline(comments).font(egui::TextStyle::Monospace);
            ui.add(field.desired_rows(6).desired_width(f32::INFINITY)).labelled_by(label);
        });
    }
}

pub(super) fn show(context: &Context, area: Rect, model: &mut Model) {
    let (tab, board) = (model.simulation.tab(), model.simulation.board());
    let (panels, height) = (&mut *model.panels, (area.height() - 240.0).max(40.0));
    let shown = window("About this pattern", area, Align2::RIGHT_TOP).open(&mut panels.shows_notes);
    shown.show(context, |ui| {
        ui.set_width(area.width().clamp(260.0, 560.0) - 60.0);
        let Some(draft) = panels.draft.as_mut().filter(|draft| draft.tab == tab) else {
            read(ui, board, height);
            if ui.button("Edit Notes").clicked() {
                panels.draft = Some(Draft::new(tab, &board.notes));
            }
            return;
        };
        draft.show(ui, height);
        let [is_kept, is_dropped] =
            ui.horizontal(|ui| ["Apply", "Cancel"].map(|label| ui.button(label).clicked())).inner;
        model.requests.write_batch(is_kept.then(|| Request::SetNotes(draft.notes(&board.notes))));
        panels.draft.take_if(|_| is_kept || is_dropped);
    });
}

fn read(ui: &mut Ui, board: &Board, height: f32) {
    let notes = &board.notes;
    ui.heading(notes.name.as_deref().unwrap_or("Untitled"));
    if let Some(author) = &notes.author {
        ui.weak(author);
    }
    if let Some(path) = board.file() {
        ui.weak(path.display().to_string());
    }
    if notes.comments.is_empty() {
        ui.weak("It has no comments.");
        return;
    }
    let (comments, is_whole) = comments_of(notes);
    ScrollArea::vertical().max_height(height).show(ui, |ui| {
        // Comments often hold tables and pictures, which need letters of one width.
        ui.add(egui::Label::new(RichText::new(comments).monospace()).wrap().selectable(true));
        if !is_whole {
            ui.weak("The rest is too long to show here, and is kept when the pattern is saved.");
        }
    });
}
