//! The pattern's name, author and comments, to read and to edit.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, RichText, ScrollArea, TextEdit, Ui};

use crate::{
    app::{
        simulation::Simulation,
        window::shell::{
            Command, Escape, Layout, Menu, Shell, Slot, commands, note_field,
            widgets::{row, sentence, window},
        },
    },
    format::Notes,
    workspace::{Board, Request, TabId},
};

/// Laying out more than this would take seconds.
const MAX_SHOWN_CHARACTERS: usize = 100_000;
const MAX_FIELD_CHARACTERS: usize = 200;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<NotesWindow>().add_commands(COMMANDS).add_panel(Slot::Window, show);
    app.on_escape(Escape::Window, |world| {
        std::mem::take(&mut world.resource_mut::<NotesWindow>().is_open)
    });
}

commands! {
    NOTES = Command::new(Menu::File, 14, "Notes", "N", |world| world.resource_mut::<NotesWindow>().is_open ^= true)
        .tooltip("Show and edit the pattern's name, author and comments")
        .also(&["Ctrl+I"])
        .on_when(|world| world.resource::<NotesWindow>().is_open);
}

#[derive(Resource, Default)]
struct NotesWindow {
    is_open: bool,
    draft: Option<Draft>,
}

struct Draft {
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
            anchor: old.anchor.clone(),
            charge: old.charge.clone(),
        }
    }

    fn show(&mut self, ui: &mut Ui, height: f32) {
        for (label, text) in [("Name", &mut self.name), ("Author", &mut self.author)] {
            row(ui, label, |ui, label| {
                let field = TextEdit::singleline(text).char_limit(MAX_FIELD_CHARACTERS);
                let field = field.desired_width(f32::INFINITY).margin(egui::vec2(6.0, 4.0));
                note_field(&ui.add(field).labelled_by(label));
            });
        }
        let Some(comments) = &mut self.comments else {
            ui.weak("The comments are too long to edit here, and are kept as they are.");
            return;
        };
        let label = ui.label("Comments").id;
        ScrollArea::vertical().max_height(height).show(ui, |ui| {
            let field = TextEdit::multiline(comments).font(egui::TextStyle::Monospace);
            note_field(
                &ui.add(field.desired_rows(6).desired_width(f32::INFINITY)).labelled_by(label),
            );
        });
    }
}

/// Wide enough that comments which were broken into lines are not broken again.
fn width_for(notes: &Notes, ui: &Ui) -> f32 {
    /// The width of the scroll bar and a field's frame.
    const MARGINS: f32 = 28.0;
    let longest = notes.comments.iter().take(1000).map(|line| line.chars().take(100).count()).max();
    let font = egui::TextStyle::Monospace.resolve(ui.style());
    let letter = ui.fonts_mut(|fonts| fonts.glyph_width(&font, 'm'));
    (longest.unwrap_or(0) as f32 * letter + MARGINS).max(500.0)
}

fn show(
    InMut(ui): InMut<Ui>,
    layout: Res<Layout>,
    mut simulation: ResMut<Simulation>,
    mut state: ResMut<NotesWindow>,
) {
    let (tab, board, area) = (simulation.tab().id, &simulation.board().clone(), layout.board);
    let (NotesWindow { is_open, draft: edited }, height) =
        (&mut *state, (area.height() - 240.0).max(40.0));
    window("About this pattern", area, Align2::RIGHT_TOP).open(is_open).show(ui.ctx(), |ui| {
        ui.set_width(width_for(&board.notes, ui).min(area.width().max(260.0) - 60.0));
        let Some(draft) = edited.as_mut().filter(|draft| draft.tab == tab) else {
            read(ui, board, height);
            if ui.button("Edit Notes").clicked() {
                *edited = Some(Draft::new(tab, &board.notes));
            }
            return;
        };
        draft.show(ui, height);
        let [is_kept, is_dropped] =
            ui.horizontal(|ui| ["Apply", "Cancel"].map(|label| ui.button(label).clicked())).inner;
        simulation.send_any(is_kept.then(|| Request::SetNotes(draft.notes(&board.notes))));
        edited.take_if(|_| is_kept || is_dropped);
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
    if let Some(remark) = board.show.as_ref().and_then(|show| show.remark()) {
        ui.weak(sentence(&remark));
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
