//! The library browser: the built-in patterns, and the user's own folders.

use std::{
    ffi::OsStr,
    path::{Path, PathBuf},
};

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::egui::{self, Label, Popup, RichText, ScrollArea, Sense, TextEdit, Ui, UiBuilder};
use egui_phosphor::regular as icon;
use walkdir::WalkDir;

use crate::{
    app::{
        simulation::Simulation,
        window::{
            camera::{Pointer, View},
            editor::choose_slot,
            files::Dialogs,
            shell::{
                Activity, Buttons, Command, Layout, Menu, Reach, ReportActivity, Settings, Shell,
                Slot, Thumbnails, TopBarPlace, Wanted, commands, note_field, side_panel,
                style::bold,
                widgets::{icon_button, sentence, title_row},
            },
        },
    },
    format::Format,
    library::{self, matches_words},
    platform::IS_BROWSER,
    source::Source,
    workspace::{EditorRequest, PieceKind, Request, Task},
};

const ROW_HEIGHT: f32 = 92.0;
const THUMBNAIL_SIDE: f32 = 82.0;
const OWN_FOLDERS: &str = "your folders";
const MAX_FILES: usize = 50_000;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Browser>().add_commands(COMMANDS).add_panel(Slot::Side, show);
    app.report_activity(|browser: &Browser| Activity::Working.when(browser.is_busy()));
}

commands! {
    LIBRARY = Command::new(Menu::File, 3, "Library", "L", toggle)
        .tooltip("Browse the built-in patterns and your own folders")
        .icon(icon::BOOKS)
        .reach(Reach::LeadsToOwnBoard)
        .in_top_bar(TopBarPlace::Right { order: 1, fits_narrow: true })
        .on_when(|world| world.resource::<Layout>().has_drawer(&LIBRARY));
}

fn toggle(world: &mut World) {
    world.resource_mut::<Layout>().toggle_drawer(&LIBRARY);
    world.resource_mut::<Browser>().listed = None;
}

fn add_folder(path: PathBuf, world: &mut World) {
    let mut settings = world.resource_mut::<Settings>();
    if !settings.library_folders.contains(&path) {
        settings.library_folders.push(path);
    }
}

#[derive(Resource, Default)]
pub(crate) struct Browser {
    query: String,
    /// `None` shows them all.
    category: Option<&'static str>,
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
    category: &'static str,
    /// A file's is known only once it has been read.
    description: Option<String>,
}

impl Browser {
    pub fn is_busy(&self) -> bool {
        self.listing.is_some()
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
            self.category.is_none_or(|category| category == row.category)
                && matches_words(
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
        place: sentence(&entry.category.replace('-', " ")) + &credit,
        category: entry.category,
        description: Some(entry.description.into()),
    }
}

fn files_in(folder: &Path) -> impl Iterator<Item = Row> {
    let files = WalkDir::new(folder)
        .sort_by_file_name()
        .into_iter()
        .flatten()
        .map(walkdir::DirEntry::into_path);
    let is_read_only =
        |suffix: &OsStr| ["mcl", "zip"].iter().any(|s| suffix.eq_ignore_ascii_case(s));
    let is_pattern = move |path: &Path| {
        Format::of_path(path).is_some() || path.extension().is_some_and(is_read_only)
    };
    files.filter(move |path| is_pattern(path) && path.is_file()).map(move |path| {
        let within = path.parent().and_then(|parent| parent.strip_prefix(folder.parent()?).ok());
        Row {
            title: path.file_name().unwrap_or_default().to_string_lossy().into(),
            place: within.unwrap_or(folder).display().to_string(),
            category: OWN_FOLDERS,
            description: None,
            source: Source::File(path),
        }
    })
}

#[derive(SystemParam)]
struct LibraryPanel<'w> {
    browser: ResMut<'w, Browser>,
    buttons: ResMut<'w, Buttons>,
    dialogs: ResMut<'w, Dialogs>,
    layout: Res<'w, Layout>,
    pointer: Res<'w, Pointer>,
    settings: ResMut<'w, Settings>,
    simulation: ResMut<'w, Simulation>,
    thumbnails: ResMut<'w, Thumbnails>,
    view: Res<'w, View>,
}

fn show(InMut(ui): InMut<Ui>, mut panel: LibraryPanel) {
    match panel.layout.has_drawer(&LIBRARY) {
        true => side_panel(ui, (0.32 * ui.available_width()).clamp(340.0, 440.0), |ui| {
            contents(ui, &mut panel)
        }),
        false => panel.browser.listing = None,
    }
}

fn contents(ui: &mut Ui, panel: &mut LibraryPanel) {
    if title_row(ui, "Pattern library") {
        panel.buttons.press(&LIBRARY);
    }
    panel.browser.refresh(&panel.settings.library_folders);
    toolbar(ui, panel);
    categories(ui, panel);
    let count = panel.browser.matches.len();
    let is_fruitless = count == 0 && panel.browser.listing.is_none();
    match (is_fruitless, panel.pointer.is_finger) {
        (true, _) => _ = ui.weak("No pattern matches."),
        (false, false) => _ = ui.weak("Click to open, or drag onto the board."),
        (false, true) => {}
    }
    ScrollArea::vertical().auto_shrink(false).show_rows(ui, ROW_HEIGHT, count, |ui, visible| {
        visible.for_each(|position| row(ui, panel, position));
    });
}

/// Where there is little height, they are in a list that drops down.
fn categories(ui: &mut Ui, panel: &mut LibraryPanel) {
    let own = (!panel.settings.library_folders.is_empty()).then_some(OWN_FOLDERS);
    let name_of = |category: Option<&str>| sentence(&category.unwrap_or("all").replace('-', " "));
    let chosen = name_of(panel.browser.category);
    let chips = |ui: &mut Ui| {
        ui.spacing_mut().item_spacing = egui::vec2(2.0, 2.0);
        for category in
            [None].into_iter().chain(library::CATEGORIES.into_iter().chain(own).map(Some))
        {
            let name = RichText::new(name_of(category)).size(13.0);
            if ui.selectable_value(&mut panel.browser.category, category, name).changed() {
                panel.browser.search();
            }
        }
    };
    match ui.available_height() < 400.0 {
        true => {
            _ = egui::ComboBox::from_id_salt("category").selected_text(chosen).show_ui(ui, chips)
        }
        false => _ = ui.horizontal_wrapped(chips),
    }
}

fn toolbar(ui: &mut Ui, panel: &mut LibraryPanel) {
    ui.horizontal(|ui| {
        let field = TextEdit::singleline(&mut panel.browser.query)
            .hint_text("Search: gun, eater…")
            .desired_width(ui.available_width() - if IS_BROWSER { 12.0 } else { 112.0 })
            .margin(egui::vec2(6.0, 4.0));
        let field = ui.add(field);
        note_field(&field);
        if field.changed() {
            panel.browser.search();
        }
        if !IS_BROWSER
            && ui
                .button("Add folder…")
                .on_hover_text("List a folder of your own here too, such as Golly's Patterns")
                .clicked()
        {
            let question = Dialogs::question(
                "Add a folder to the library",
                Wanted::Folder,
                panel.simulation.board(),
            );
            panel.dialogs.ask_to_remember(question, add_folder);
        }
    });
    panel.settings.library_folders.retain(|folder| {
        let shown = ui.horizontal(|ui| {
            let is_removed =
                ui.small_button("Remove").on_hover_text("Stop listing this folder").clicked();
            ui.add(Label::new(RichText::new(folder.display().to_string()).weak()).truncate());
            is_removed
        });
        !shown.inner
    });
}

fn row(ui: &mut Ui, panel: &mut LibraryPanel, position: usize) {
    let accent = panel.settings.accent();
    let row = &panel.browser.rows[panel.browser.matches[position]];
    let (id, rect) = (
        egui::Id::new(("library", position)),
        ui.allocate_space(egui::vec2(ui.available_width(), ROW_HEIGHT)).1,
    );
    // A finger's drag scrolls the list.
    let sense = if panel.pointer.is_finger { Sense::click() } else { Sense::click_and_drag() };
    let response = ui.interact(rect, id, sense).on_hover_cursor(egui::CursorIcon::PointingHand);
    if response.contains_pointer() {
        ui.painter().rect_filled(rect, 8, ui.visuals().widgets.inactive.bg_fill);
    }
    let layout = egui::Layout::left_to_right(egui::Align::Min);
    let mut inside =
        ui.new_child(UiBuilder::new().id_salt(id).max_rect(rect.shrink(5.0)).layout(layout));
    inside.shrink_clip_rect(rect);
    let picture = Thumbnails::frame(&mut inside, THUMBNAIL_SIDE);
    // A file may be of any size, and is not run until it is opened.
    let summary = match row.source {
        Source::Library(_) => {
            panel.thumbnails.play(&inside, &row.source, picture, accent, 1);
            None
        }
        _ => panel.thumbnails.paint(&inside, &row.source, picture, accent),
    };
    inside.add_space(4.0);
    inside.vertical(|ui| {
        ui.set_max_width(ui.available_width() - 34.0);
        ui.spacing_mut().item_spacing.y = 1.0;
        ui.add(Label::new(RichText::new(&row.title).font(bold(14.0))).truncate());
        ui.add(Label::new(RichText::new(&row.place).small().weak()).truncate());
        let text = row.description.as_deref().or(summary).unwrap_or("…");
        let mut job = egui::text::LayoutJob::simple(
            text.into(),
            egui::FontId::proportional(13.0),
            ui.visuals().text_color(),
            ui.available_width(),
        );
        job.wrap.max_rows = 3;
        let galley = ui.fonts_mut(|fonts| fonts.layout_job(job));
        ui.label(galley);
    });
    let source = row.source.clone();
    let buttons = rect.shrink(5.0).with_min_x(rect.right() - 37.0);
    buttons_for(
        &mut ui.new_child(UiBuilder::new().id_salt(id.with("buttons")).max_rect(buttons)),
        panel,
        &source,
    );

    response.dnd_set_drag_payload(source.clone());
    if response.clicked() {
        panel.simulation.send(Request::Load(source));
    } else if response.drag_started() {
        panel.simulation.send(EditorRequest::Float(source, PieceKind::Paste));
    } else if response.drag_stopped() {
        let cell = panel.pointer.on_board().map(|position| panel.view.cell_at(position));
        panel.simulation.send(EditorRequest::Drop(cell));
    }
}

fn buttons_for(ui: &mut Ui, panel: &mut LibraryPanel, source: &Source) {
    let place = ui.add(icon_button(icon::PLUS_CIRCLE, "Place", false));
    if place.on_hover_text("Add it to the present board: click where it should go").clicked() {
        panel.simulation.send(EditorRequest::Float(source.clone(), PieceKind::Paste));
    }
    let keep = ui
        .add(icon_button(icon::STAMP, "Put in the hotbar", false))
        .on_hover_text("Put it in the hotbar");
    if let Some(slot) = Popup::menu(&keep).show(choose_slot).and_then(|menu| menu.inner) {
        panel.settings.set_stamp(slot, source);
    }
}
