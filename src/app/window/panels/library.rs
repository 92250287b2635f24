//! The library browser: the built-in patterns, and the user's own folders.

use std::path::{Path, PathBuf};

use bevy_egui::egui::{
    self, Align2, Context, Label, Rect, RichText, ScrollArea, Sense, TextEdit, Ui, UiBuilder,
};
use walkdir::WalkDir;

use super::{Model, dialogs::Purpose, style::colour, widgets::window};
use crate::{
    app::{simulation::Request, task::Task},
    format::Format,
    library::{self, matches_words},
    picture::THEME,
    source::Source,
};

const ROW_HEIGHT: f32 = 64.0;
const MAX_FILES: usize = 50_000;

#[derive(Default)]
pub(super) struct Browser {
    pub is_open: bool,
    query: String,
    /// The folders that `rows` were listed from; `None` asks for a new listing.
    listed: Option<Vec<PathBuf>>,
    listing: Option<Task<Vec<Row>>>,
    rows: Vec<Row>,
    /// Positions in `rows`.
    matches: Vec<usize>,
}

struct Row {
    source: Source,
    title: String,
    place: String,
    /// A file's is known only once it has been read.
    description: Option<String>,
}

impl Browser {
    pub fn toggle(&mut self) {
        (self.is_open, self.listed) = (!self.is_open, None);
    }

    pub fn is_busy(&self) -> bool {
        self.is_open && self.listing.is_some()
    }

    fn refresh(&mut self, folders: &[PathBuf]) {
        if self.listed.as_deref() != Some(folders) {
            let folders = self.listed.insert(folders.into()).clone();
            self.listing = Some(Task::spawn(move |control| {
                let files = folders
                    .iter()
                    .flat_map(|folder| files_in(folder))
                    .take_while(|_| !control.is_cancelled());
                Ok(library::entries().iter().map(built_in).chain(files.take(MAX_FILES)).collect())
            }));
        }
        if let Some(Ok(rows)) = Task::finish(&mut self.listing) {
            self.rows = rows;
            self.search();
        }
    }

    fn search(&mut self) {
        let fits = |row: &Row| {
            matches_words(
                &self.query,
                &[&row.title, &row.place, row.description.as_deref().unwrap_or_default()],
            )
        };
        self.matches = (0..self.rows.len()).filter(|&i| fits(&self.rows[i])).collect();
    }
}

fn built_in(entry: &library::Entry) -> Row {
    let credit = entry.discoverer.map(|discoverer| format!(", {discoverer}")).unwrap_or_default();
    Row {
        source: Source::Library(entry.key.into()),
        title: entry.title.into(),
        place: entry.category.replace('-', " ") + &credit,
        description: Some(entry.description.into()),
    }
}

fn files_in(folder: &Path) -> impl Iterator<Item = Row> {
    let files = WalkDir::new(folder)
        .sort_by_file_name()
        .into_iter()
        .flatten()
        .map(walkdir::DirEntry::into_path);
    files.filter(|path| Format::of_path(path).is_some() && path.is_file()).map(move |path| {
        let within = path.parent().and_then(|parent| parent.strip_prefix(folder.parent()?).ok());
        Row {
            title: path.file_name().unwrap_or_default().to_string_lossy().into(),
            place: within.unwrap_or(folder).display().to_string(),
            description: None,
            source: Source::File(path),
        }
    })
}

pub(super) fn show(context: &Context, board: Rect, model: &mut Model) {
    let mut is_open = model.panels.library.is_open;
    window("Pattern library", board, Align2::RIGHT_TOP).open(&mut is_open).show(context, |ui| {
        ui.set_width(400.0);
        model.panels.library.refresh(&model.settings.library_folders);
        toolbar(ui, model);
        let count = model.panels.library.matches.len();
        if count == 0 && model.panels.library.listing.is_none() {
            ui.weak("No pattern matches.");
        }
        let height = (board.height() - 130.0 - 30.0 * model.settings.library_folders.len() as f32)
            .max(ROW_HEIGHT);
        ScrollArea::vertical()
            .max_height(height)
            .min_scrolled_height(height)
            .auto_shrink([false, true])
            .show_rows(ui, ROW_HEIGHT, count, |ui, visible| {
                visible.for_each(|position| row(ui, model, position));
            });
    });
    model.panels.library.is_open = is_open;
}

fn toolbar(ui: &mut Ui, model: &mut Model) {
    ui.horizontal(|ui| {
        let field = TextEdit::singleline(&mut model.panels.library.query)
            .hint_text("Search")
            .desired_width(280.0)
            .margin(egui::vec2(6.0, 4.0));
        if ui.add(field).changed() {
            model.panels.library.search();
        }
        if ui
            .button("Add folder…")
            .on_hover_text("List a folder of your own here too, such as Golly's Patterns")
            .clicked()
        {
            model.panels.dialogs.ask(Purpose::AddFolder, model.simulation.board());
        }
    });
    model.settings.library_folders.retain(|folder| {
        let shown = ui.horizontal(|ui| {
            let is_removed =
                ui.small_button("Remove").on_hover_text("Stop listing this folder").clicked();
            ui.add(Label::new(RichText::new(folder.display().to_string()).weak()).truncate());
            is_removed
        });
        !shown.inner
    });
}

fn row(ui: &mut Ui, model: &mut Model, position: usize) {
    let panels = &mut *model.panels;
    let row = &panels.library.rows[panels.library.matches[position]];
    let (rect, response) =
        ui.allocate_exact_size(egui::vec2(ui.available_width(), ROW_HEIGHT), Sense::click());
    if response.hovered() {
        ui.painter().rect_filled(rect, 6, colour(THEME.widget));
    }
    let mut inside = ui.new_child(
        UiBuilder::new().max_rect(rect).layout(egui::Layout::left_to_right(egui::Align::Center)),
    );
    inside.shrink_clip_rect(rect);
    let summary = panels.thumbnails.thumbnail(&mut inside, &row.source, ROW_HEIGHT);
    inside.vertical(|ui| {
        ui.spacing_mut().item_spacing.y = 1.0;
        ui.add(Label::new(RichText::new(&row.title).strong()).truncate());
        ui.add(Label::new(RichText::new(&row.place).small().weak()).truncate());
        ui.add(
            Label::new(
                RichText::new(row.description.as_deref().or(summary).unwrap_or("…")).size(12.5),
            )
            .wrap(),
        );
    });
    if response.on_hover_cursor(egui::CursorIcon::PointingHand).clicked() {
        model.requests.write(Request::Load(row.source.clone()));
    }
}
