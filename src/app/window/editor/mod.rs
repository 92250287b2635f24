//! Editing by hand: the commands, the tools' strip, the stamps, and what is marked on the board.
//! The edits themselves are the workspace's.

pub(super) mod clipboard;
mod commands;
mod hotbar;
mod markings;
mod piece;
mod selected;
mod stamps;
mod states;
mod toolbar;

use std::path::PathBuf;

use bevy::prelude::*;
use commands::SELECT_ALL;
pub(crate) use commands::{
    ADVANCE_PIECE, DELETE_INSIDE, FLIP_X, REWIND_PIECE, ROTATE_RIGHT, SELECT_TOOL, UNDO,
};
pub(crate) use hotbar::choose_slot;
pub(crate) use selected::SelectedCells;
use stamps::StampFolder;

use crate::{
    app::{
        simulation::Simulation,
        window::{
            camera::{Pointer, View},
            shell::{Activity, Escape, Notices, Phase, ReportActivity, Shell, Slot},
        },
    },
    workspace::{EditorRequest, Event},
};

pub(super) fn plugin(stamp_folder: Option<PathBuf>) -> impl Plugin {
    move |app: &mut App| {
        app.insert_resource(StampFolder(stamp_folder.clone())).init_resource::<SelectedCells>();
        app.add_plugins(commands::plugin);
        app.report_activity(|selected: &SelectedCells| Activity::Working.when(selected.is_busy()));
        app.add_in(Phase::Prepare, note_view)
            .add_in(Phase::React, (stamps::fill_slots, ask_for_selection));
        app.add_in(Phase::Pointer, carry_piece).add_in(Phase::Inspect, selected::count);
        app.add_panel(Slot::Markings, markings::show).add_panel(Slot::Strip, toolbar::show);
        app.add_panel(Slot::Strip, piece::show)
            .add_panel(Slot::Strip, hotbar::show)
            .add_panel(Slot::Strip, states::show);
        app.on_escape(Escape::Held, |world| world.resource_mut::<Simulation>().let_go());
        app.on_escape(Escape::Selection, |world| {
            let mut simulation = world.resource_mut::<Simulation>();
            let has_selection = simulation.selection().is_some();
            simulation.send_any(has_selection.then_some(EditorRequest::Select(None)));
            has_selection
        });
    }
}

/// The mirrors stay where they are for as long as that is in sight.
fn note_view(view: Res<View>, mut simulation: ResMut<Simulation>) {
    let editor = simulation.editor_mut();
    editor.middle = view.cell_at(view.area.center());
    if !editor.is_in_gesture() && !view.visible_cells().contains(&editor.brush.axis) {
        editor.brush.axis = editor.middle.clone();
    }
}

fn carry_piece(view: Res<View>, pointer: Res<Pointer>, mut simulation: ResMut<Simulation>) {
    // A finger that has lifted is nowhere, and the buttons may be moving the piece.
    if let Some(position) =
        pointer.on_board().filter(|_| !pointer.is_finger || pointer.grip.is_some())
    {
        simulation.editor_mut().move_floating(view.cell_at(position));
    }
}

/// Carries the piece in hand along a drag that began on a widget, and drops it where that ends.
pub(crate) fn carry_from(
    widget: &bevy_egui::egui::Response,
    view: &View,
    simulation: &mut Simulation,
) {
    let position = widget.interact_pointer_pos().map(|at| Vec2::new(at.x, at.y));
    let is_on_board = |at: &Vec2| view.area.contains(*at) && !widget.contains_pointer();
    match position.filter(is_on_board).map(|at| view.cell_at(at)) {
        Some(cell) if widget.drag_stopped() => _ = simulation.send(EditorRequest::Drop(Some(cell))),
        Some(cell) if widget.dragged() => simulation.editor_mut().move_floating(cell),
        _ => {}
    }
}

fn ask_for_selection(mut events: MessageReader<Event>, mut notices: ResMut<Notices>) {
    for _ in events.read().filter(|event| **event == Event::SelectionNeeded) {
        notices.tell(format!(
            "Select some cells first: {} and drag, or {}",
            SELECT_TOOL.key(),
            SELECT_ALL.key()
        ));
    }
}
