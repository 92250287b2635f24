//! Adding, moving and removing labels and bookmarks, and copying a pattern with them for a post.

use bevy::prelude::*;
use bevy_egui::egui::{self, Align2, CursorIcon, ScrollArea, Sense, StrokeKind, TextEdit, Ui};
use egui_phosphor::regular as icon;

use super::bookmarks;
use crate::{
    app::window::{
        camera::{Pointer, View},
        shell::{
            Buttons, Command, Escape, Layout, Menu, Notices, Prompt, Screen, Shell, Slot, commands,
            note_field, send, simulation_of,
            widgets::{ICON_SIDE, fit_width, heading, icon_button, window},
        },
    },
    format::{
        Notes,
        viewer::{Annotation, Figure, MAX_ITEMS, MAX_TEXT_CHARACTERS, Scene, Show, Style},
    },
    picture::place_of_label,
    workspace::{EditorRequest, Request},
};

/// Further from its origin, a script's numbers could not place a label within a cell.
const MAX_PLACE: f64 = 1e13;
/// More labels than this in one view are too crowded to pick from.
const MAX_HANDLES: usize = 200;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<LabelEditor>().add_commands(COMMANDS).add_panel(Slot::Window, show);
    app.on_escape(Escape::Window, |world| {
        std::mem::take(&mut world.resource_mut::<LabelEditor>().is_open)
    });
}

commands! {
    ADD_LABEL = Command::new(Menu::Edit, 30, "Add Label…", ";", ask_for_label)
        .tooltip("Write on the board, at the pointer or in the middle of the view");
    ADD_BOOKMARK = Command::new(Menu::Edit, 31, "Add Bookmark", "*", add_bookmark)
        .tooltip("Keep this view with the pattern, as a point of interest");
    LABELS = Command::new(Menu::Edit, 32, "Labels and Bookmarks", "\"", |world| world.resource_mut::<LabelEditor>().is_open ^= true)
        .tooltip("Reword, move and remove the pattern's labels and bookmarks")
        .on_when(|world| world.resource::<LabelEditor>().is_open);
    COPY_FOR_FORUM = Command::new(Menu::File, 15, "Copy for Forum", "Ctrl+Shift+C", copy_for_forum)
        .tooltip("Put the pattern on the clipboard as RLE, with its notes, labels and view, for LifeViewer")
        .in_browser("Shift+H");
}

#[derive(Resource, Default)]
pub(super) struct LabelEditor {
    is_open: bool,
    /// The show, while a label is being dragged or a text typed.
    pub draft: Option<Show>,
    /// Where each label in view was last drawn, by its position in the show.
    pub places: Vec<(usize, egui::Rect)>,
    /// Where on the board the label that is being asked for goes.
    position: Vec2,
}

/// The board's show or a new one, or why it cannot be changed.
fn editable_show(world: &World) -> Result<Show, &'static str> {
    let board = simulation_of(world).board();
    let show = match &board.show {
        Some(show) => Show::clone(show),
        None if board.notes.has_script() => {
            return Err("This pattern was opened without its script, which would be lost");
        }
        None => Show { start: board.origin.generation().clone(), ..default() },
    };
    let centre = world.resource::<View>().destination().shot(&show.origin).centre;
    match () {
        () if centre.iter().any(|line| line.abs() > MAX_PLACE) => {
            Err("A script cannot place anything more than 10^13 cells out")
        }
        () if show.annotations.len().max(show.bookmarks.len()) >= MAX_ITEMS => {
            Err("The script has as many labels or bookmarks as it can")
        }
        () => Ok(show),
    }
}

fn notes_with(world: &World, show: &Show) -> Notes {
    let mut notes = Notes::clone(&simulation_of(world).board().notes);
    notes.set_show(show);
    notes
}

fn edit(world: &mut World, change: impl FnOnce(&mut Show, &World)) {
    match editable_show(world) {
        Ok(mut show) => {
            change(&mut show, world);
            send(world, Request::SetNotes(notes_with(world, &show)));
            world.resource_mut::<LabelEditor>().is_open = true;
        }
        Err(cause) => world.resource_mut::<Notices>().complain(cause),
    }
}

fn ask_for_label(world: &mut World) {
    let area = world.resource::<View>().area;
    let position = world.resource::<Pointer>().on_board().unwrap_or(area.center()) - area.min;
    world.resource_mut::<LabelEditor>().position = position;
    world.insert_resource(Prompt::new("Add a label", "Its text", |text| {
        if !(1..=MAX_TEXT_CHARACTERS).contains(&text.chars().count()) {
            return Err(format!("a label has from 1 to {MAX_TEXT_CHARACTERS} characters"));
        }
        let text = text.to_owned();
        Ok(Box::new(|world| edit(world, |show, world| add_label(show, text, world))))
    }));
}

fn add_label(show: &mut Show, text: String, world: &World) {
    let lens = world.resource::<View>().lens(&show.origin);
    let mut label = Annotation {
        figure: Figure::Label(text),
        points: Vec::new(),
        zoom: lens.shot.zoom,
        is_fixed: false,
        style: Style::OF_LABELS,
    };
    let time = show.time_at(simulation_of(world).board().generation());
    let place = lens.place_at(world.resource::<LabelEditor>().position.as_dvec2().into());
    label.points.push(place_of_label(show, &label, time, place));
    show.annotations.push(label);
}

/// With the present view in the place of its own.
fn with_view(scene: Scene, show: &Show, world: &World) -> Scene {
    let shot = world.resource::<View>().destination().shot(&show.origin);
    let centre = shot.centre.map(|line| Some((line * 10.0).round() / 10.0));
    Scene { centre, zoom: Some(shot.zoom), fits: false, ..scene }
}

fn add_bookmark(world: &mut World) {
    edit(world, |show, world| show.bookmarks.push(with_view(default(), show, world)));
}

fn copy_for_forum(world: &mut World) {
    let board = simulation_of(world).board();
    let notes = match editable_show(world) {
        // A view that the script is steering is the script's own.
        Ok(show) if !world.resource::<View>().is_steered => {
            let mut show = show.resumed_at(board.generation());
            (show.opening, show.first_bookmark) =
                (with_view(show.opening.clone(), &show, world), None);
            notes_with(world, &show)
        }
        _ => Notes::clone(&board.notes),
    };
    send(world, EditorRequest::CopyPost(notes.into()));
}

/// What the user has done to a show in one frame.
#[derive(Default)]
struct Handling {
    is_under_way: bool,
    wanted_bookmark: Option<usize>,
}

fn show(InMut(ui): InMut<Ui>, world: &mut World) {
    let mut is_open = world.resource::<LabelEditor>().is_open && Screen::of(world) == Screen::Board;
    let (draft, kept) = (
        world.resource_mut::<LabelEditor>().draft.take(),
        simulation_of(world).board().show.clone(),
    );
    let mut handling = Handling::default();
    let mut show = draft.or_else(|| kept.as_deref().filter(|_| is_open).cloned());
    let area = world.resource::<Layout>().board;
    window("Labels and bookmarks", area, Align2::RIGHT_TOP).open(&mut is_open).show(
        ui.ctx(),
        |ui| {
            fit_width(ui, 280.0);
            world.resource_mut::<Buttons>().button_row(ui, &[&ADD_LABEL, &ADD_BOOKMARK]);
            match &mut show {
                Some(show) => {
                    lists(ui, show, (area.height() - 200.0).max(80.0) / 2.0, &mut handling)
                }
                None => {
                    _ = ui.weak(
                        "They are saved with the pattern, as a script that LifeViewer reads too.",
                    )
                }
            }
        },
    );
    world.resource_mut::<LabelEditor>().is_open = is_open;
    let Some((mut show, kept)) = show.zip(kept) else { return };
    if is_open {
        handles(ui, &mut show, world, &mut handling);
    }
    if show != *kept {
        if !handling.is_under_way {
            send(world, Request::SetNotes(notes_with(world, &show)));
        } else {
            world.resource_mut::<LabelEditor>().draft = Some(show);
        }
    }
    handling.wanted_bookmark.into_iter().for_each(|at| bookmarks::go_to(world, at));
}

fn lists(ui: &mut Ui, show: &mut Show, height: f32, handling: &mut Handling) {
    let labels =
        Vec::from_iter(show.annotations.iter_mut().enumerate().filter_map(|(at, annotation)| {
            if let Figure::Label(text) = &mut annotation.figure { Some((at, text)) } else { None }
        }));
    if let Some(at) = list(ui, "Labels", labels, height, handling, |_, _, _| {}) {
        show.annotations.remove(at);
    }
    let mut captions =
        Vec::from_iter(show.bookmarks.iter().map(|it| it.caption.clone().unwrap_or_default()));
    let go = |ui: &mut Ui, at, handling: &mut Handling| {
        if ui.add(icon_button(icon::EYE, "Show", false)).on_hover_text("Go to this view").clicked()
        {
            handling.wanted_bookmark = Some(at);
        }
    };
    let removed =
        list(ui, "Bookmarks", captions.iter_mut().enumerate().collect(), height, handling, go);
    for (bookmark, caption) in show.bookmarks.iter_mut().zip(captions) {
        if bookmark.caption.as_deref().unwrap_or("") != caption {
            bookmark.caption = Some(caption);
        }
    }
    if let Some(at) = removed {
        show.bookmarks.remove(at);
        show.first_bookmark = show
            .first_bookmark
            .filter(|&first| first != at)
            .map(|first| first - usize::from(first > at));
    }
}

/// Gives the position of any entry that is to be removed.
fn list(
    ui: &mut Ui,
    title: &str,
    mut entries: Vec<(usize, &mut String)>,
    height: f32,
    handling: &mut Handling,
    more: impl Fn(&mut Ui, usize, &mut Handling),
) -> Option<usize> {
    if entries.is_empty() {
        return None;
    }
    heading(ui, title);
    let mut removed = None;
    ScrollArea::vertical().id_salt(title).max_height(height).show_rows(
        ui,
        ICON_SIDE,
        entries.len(),
        |ui, rows| {
            for (at, text) in &mut entries[rows] {
                ui.horizontal(|ui| {
                    more(ui, *at, handling);
                    // A line break is typed as it is in a script.
                    let mut typed = text.replace('\n', "\\n");
                    let field = TextEdit::singleline(&mut typed)
                        .id_salt((title, *at))
                        .char_limit(MAX_TEXT_CHARACTERS);
                    let field = ui.add(
                        field
                            .hint_text("No text")
                            .desired_width(ui.available_width() - 1.7 * ICON_SIDE),
                    );
                    if field.changed() {
                        **text = typed.replace("\\n", "\n");
                    }
                    note_field(&field);
                    handling.is_under_way |= field.has_focus();
                    if ui
                        .add(icon_button(icon::TRASH, "Remove", false))
                        .on_hover_text("Remove")
                        .clicked()
                    {
                        removed = Some(*at);
                    }
                });
            }
        },
    );
    removed
}

/// Lets each label in view be dragged.
fn handles(ui: &Ui, show: &mut Show, world: &World, handling: &mut Handling) {
    let (view, time) =
        (world.resource::<View>(), show.time_at(simulation_of(world).board().generation()));
    let (lens, board) = (view.lens(&show.origin), world.resource::<Layout>().board);
    let places = world
        .resource::<LabelEditor>()
        .places
        .iter()
        .filter(|(_, place)| board.contains(place.center()));
    for &(at, place) in places.take(MAX_HANDLES) {
        let (place, id) = (place.expand(4.0), egui::Id::new(("label", at)));
        let area = egui::Area::new(id).fixed_pos(place.min).constrain(false).fade_in(false);
        let handle = area.show(ui.ctx(), |ui| {
            ui.painter().rect_stroke(
                place,
                4,
                (1.0, ui.visuals().weak_text_color()),
                StrokeKind::Inside,
            );
            ui.allocate_exact_size(place.size(), Sense::drag()).1.on_hover_cursor(CursorIcon::Grab)
        });
        let Some(label) = show.annotations.get(at).filter(|_| handle.inner.dragged()) else {
            continue;
        };
        handling.is_under_way = true;
        // From where the drag began, so that rounding does not build up.
        let travel = show.travel_of(label, time);
        let start = ui.data_mut(|data| {
            let shown =
                lens.position_of([0, 1].map(|axis| label.points[0][axis] + 0.5 + travel[axis]));
            if handle.inner.drag_started() {
                data.insert_temp(id, shown);
            }
            data.get_temp(id).unwrap_or(shown)
        });
        let moved = handle.inner.total_drag_delta().unwrap_or_default();
        let position = [start[0] + f64::from(moved.x), start[1] + f64::from(moved.y)];
        show.annotations[at].points[0] = place_of_label(show, label, time, lens.place_at(position));
    }
}
