//! Making a puzzle of the board: its zones, its goal and its tray. Its maker must win it to share it.

mod draft;

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::egui::{ComboBox, DragValue, RichText, ScrollArea, TextEdit, Ui, vec2};
use draft::{Aim, Draft};
use egui_phosphor::{fill, regular as icon};

use crate::{
    app::{
        simulation::Simulation,
        window::{
            camera::{Marker, View},
            editor::SELECT_TOOL,
            puzzles::{Attempt, Origin, play},
            shell::{
                Activity, Buttons, Command, Layout, Menu, Notices, Phase, ReportActivity, Screen,
                Settings, Shell, Slot, commands, note_field, side_panel,
                style::colour,
                widgets::{heading, main_button, row, sentence, title_row},
            },
        },
    },
    game::{Puzzle, Score, part_entries},
    workspace::{Area, EditorRequest, Task},
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Maker>().add_commands(COMMANDS).add_in(Phase::React, try_out);
    app.report_activity(|maker: &Maker| Activity::Working.when(maker.is_busy()));
    app.add_panel(Slot::Side, show).add_panel(Slot::Markings, mark);
}

commands! {
    MAKE_PUZZLE = Command::new(Menu::Game, 8, "Make a Puzzle…", "Shift+Q", open)
        .tooltip("Turn this board into a level, to share as a file, as text or as a link")
        .icon(icon::PUZZLE_PIECE)
        .on_when(|world| world.resource::<Layout>().has_drawer(&MAKE_PUZZLE));
}

fn open(world: &mut World) {
    world.resource_mut::<Layout>().toggle_drawer(&MAKE_PUZZLE);
    SELECT_TOOL.perform(world);
}

#[derive(Resource, Default)]
pub(crate) struct Maker {
    draft: Draft,
    making: Option<Task<Puzzle>>,
}

impl Maker {
    pub fn is_busy(&self) -> bool {
        self.making.is_some()
    }
}

fn try_out(mut maker: ResMut<Maker>, mut notices: ResMut<Notices>, mut commands: Commands) {
    match Task::finish(&mut maker.making) {
        Some(Ok(puzzle)) => {
            commands.queue(|world: &mut World| play(world, Attempt::other(puzzle, Origin::Draft)))
        }
        Some(Err(error)) => {
            notices.complain(format!("This is not a puzzle yet: {}", error.message))
        }
        None => {}
    }
}

#[derive(SystemParam)]
struct MakerPanel<'w> {
    buttons: ResMut<'w, Buttons>,
    layout: Res<'w, Layout>,
    maker: ResMut<'w, Maker>,
    screen: Res<'w, State<Screen>>,
    settings: Res<'w, Settings>,
    simulation: ResMut<'w, Simulation>,
}

fn mark(InMut(ui): InMut<Ui>, view: Res<View>, panel: MakerPanel) {
    let (marker, draft, theme) = (Marker::new(ui, &view), &panel.maker.draft, panel.settings.theme);
    let targets = if draft.aim == Aim::Reach { &draft.targets[..] } else { &[] };
    let kinds = [
        (&draft.zones[..], theme.selection, "Zone"),
        (&draft.protected, theme.death, "Protect"),
        (targets, theme.birth, "Target"),
    ];
    for (areas, ink, label) in kinds.into_iter().filter(|_| panel.layout.has_drawer(&MAKE_PUZZLE)) {
        areas.iter().for_each(|area| marker.zone(&area.rect(), colour(ink), label));
    }
}

fn show(InMut(ui): InMut<Ui>, mut panel: MakerPanel) {
    if panel.layout.has_drawer(&MAKE_PUZZLE) && *panel.screen == Screen::Board {
        side_panel(ui, 320.0, |ui| {
            if title_row(ui, "Make a puzzle") {
                panel.buttons.press(&MAKE_PUZZLE);
            }
            ScrollArea::vertical().auto_shrink(false).show(ui, |ui| form(ui, &mut panel));
        });
    }
}

fn form(ui: &mut Ui, panel: &mut MakerPanel) {
    let (board, draft) = (panel.simulation.board().pattern.clone(), &mut panel.maker.draft);
    ui.label(RichText::new("The cells on the board are the scene. Drag on the board to select an area, and add it below.").weak());
    for (label, text, lines) in [
        ("Title", &mut draft.title, 1),
        ("Task", &mut draft.brief, 2),
        ("Hint", &mut draft.hint, 1),
    ] {
        row(ui, label, |ui, label| {
            let field = if lines == 1 {
                TextEdit::singleline(text)
            } else {
                TextEdit::multiline(text).desired_rows(lines)
            };
            note_field(&ui.add(field.desired_width(ui.available_width() - 8.0)).labelled_by(label));
        });
    }
    heading(ui, "Goal");
    ui.horizontal(|ui| {
        ComboBox::from_id_salt("goal").selected_text(draft.aim.name()).width(170.0).show_ui(
            ui,
            |ui| {
                Aim::ALL
                    .into_iter()
                    .for_each(|aim| _ = ui.selectable_value(&mut draft.aim, aim, aim.name()));
            },
        );
        if matches!(draft.aim, Aim::Oscillate | Aim::Last) {
            ui.add(DragValue::new(&mut draft.count).range(1..=20_000));
        }
    });
    row(ui, "Within", |ui, label| {
        _ = ui
            .add(DragValue::new(&mut draft.generations).range(1..=u64::MAX).suffix(" generations"))
            .labelled_by(label)
    });
    ui.horizontal_wrapped(|ui| {
        for score in [Score::Soonest, Score::FewestCells, Score::Longest] {
            ui.selectable_value(&mut draft.score, score, score.aim())
                .on_hover_text("What earns a better medal");
        }
    });
    heading(ui, "Areas");
    let selected = panel.simulation.selection().and_then(Area::of_rect);
    let mut is_added = areas(ui, "zone", &mut draft.zones, selected)
        | areas(ui, "protected area", &mut draft.protected, selected);
    if draft.aim == Aim::Reach {
        is_added |= areas(ui, "target", &mut draft.targets, selected);
        draft.targets.drain(..draft.targets.len().saturating_sub(1));
    }
    heading(ui, "Tray");
    let parts = part_entries().iter().filter(|part| part.rule() == board.rule().unbounded());
    ui.horizontal_wrapped(|ui| {
        ui.add(DragValue::new(&mut draft.cells).range(0..=2000).prefix("Cells: "));
        for part in parts {
            let count = draft.tray.entry(part.name.clone()).or_default();
            ui.add(
                DragValue::new(count)
                    .range(0..=16)
                    .speed(0.1)
                    .prefix(format!("{}: ", sentence(&part.name))),
            );
        }
    });
    ui.add_space(8.0);
    if ui
        .add(main_button(
            fill::PLAY,
            "Try it out",
            panel.settings.accent(),
            vec2(ui.available_width() - 8.0, 36.0),
        ))
        .clicked()
    {
        let draft = draft.clone();
        panel.maker.making = Some(Task::spawn(move |_| draft.puzzle(&board)));
    }
    ui.label(
        RichText::new("Win it, and you can share it. Your best score is its par.").small().weak(),
    );
    panel.simulation.send_any(is_added.then_some(EditorRequest::Select(None)));
}

/// True if the selection was added.
fn areas(ui: &mut Ui, noun: &str, areas: &mut Vec<Area>, selected: Option<Area>) -> bool {
    let row = ui.horizontal(|ui| {
        let add = ui.add_enabled(
            selected.is_some(),
            bevy_egui::egui::Button::new(format!("Add as a {noun}")),
        );
        let added =
            selected.filter(|_| add.on_disabled_hover_text("Select an area first").clicked());
        areas.extend(added);
        if !areas.is_empty() && ui.button(format!("Remove {}", areas.len())).clicked() {
            areas.clear();
        }
        added.is_some()
    });
    row.inner
}
