//! The camera: where the view is, and what moves it.

mod follow;
mod hexagons;
pub(super) mod pancam;
mod view;

use bevy::prelude::*;
pub(super) use follow::Follow;
pub(super) use hexagons::{ROW_PITCH, hexagon_at};
pub(super) use view::{Aim, Covering, View};

use super::{
    Phase, UserAction,
    activity::{Activity, ReportActivity},
    command::Command,
    editor::Editor,
    screens::Screen,
    settings::Settings,
};
use crate::{
    app::simulation::{Board, Bookmark, Simulation, SimulationEvent},
    engine::Rect as CellRect,
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<View>().init_resource::<Follow>();
    app.report_activity(|view: &View| Activity::Moving.when(view.is_moving()));
    app.report_activity(|follow: &Follow| Activity::SLOW_POLL.when(follow.is_busy()));
    app.add_systems(
        Update,
        (
            note_grid,
            handle_commands,
            frame_new_grid,
            frame_new_pattern.run_if(in_state(Screen::Board)),
            recall,
            follow::follow,
            animate,
            bookmark,
        )
            .chain()
            .in_set(Phase::Camera),
    );
}

fn note_grid(simulation: Res<Simulation>, mut view: ResMut<View>) {
    view.is_hexagonal = simulation.board().pattern.rule().is_hexagonal();
}

fn handle_commands(
    mut actions: MessageReader<UserAction>,
    simulation: Res<Simulation>,
    editor: Res<Editor>,
    mut view: ResMut<View>,
    mut follow: ResMut<Follow>,
) {
    let middle = view.area.center();
    for action in actions.read() {
        match *action {
            UserAction::Pan(pixels) => {
                view.pan(pixels);
                follow.is_on &= !simulation.clock().is_running;
            }
            // The board must hold still under a hand that is drawing on it.
            UserAction::Press(_) | UserAction::Drop(Some(_)) if simulation.clock().is_running => {
                follow.interrupt()
            }
            UserAction::Zoom { doublings, about } => view.zoom_by(doublings.into(), about),
            UserAction::Command(Command::ZoomIn) => view.zoom_by(1.0, middle),
            UserAction::Command(Command::ZoomOut) => view.zoom_by(-1.0, middle),
            UserAction::Command(Command::Follow) => follow.toggle(),
            UserAction::Command(Command::Fit) => {
                let aim = view.fitting(frame_of(simulation.board()).as_ref(), View::MAX_FIT_ZOOM);
                view.glide_to(aim);
            }
            UserAction::Command(Command::FitSelection) if editor.selection.is_some() => {
                let aim = view.fitting(editor.selection.as_ref(), View::MAX_FIT_ZOOM);
                view.glide_to(aim);
            }
            UserAction::LookAt(ref cell, least_zoom) => {
                let centre = View::middle_of(&CellRect::spanning(cell.clone(), cell.clone()));
                let zoom = view.destination().zoom.max(least_zoom.unwrap_or(f64::MIN));
                view.jump_to(Aim { centre, zoom });
                follow.interrupt();
            }
            _ => {}
        }
    }
}

/// The cells, or all of a bounded grid on which they would still be plain to see.
fn frame_of(board: &Board) -> Option<CellRect> {
    const SMALL_SIDE: u16 = 256;
    let side = |cells: &CellRect| cells.width().max(cells.height());
    let most = board.bounds.as_ref().map_or_else(default, side) * 4u8 + SMALL_SIDE;
    let grid = board.pattern.rule().bounded_grid().and_then(|grid| grid.whole());
    grid.filter(|grid| side(grid) <= most).or_else(|| board.bounds.clone())
}

/// Edges that have just been given or moved are brought into view.
fn frame_new_grid(
    mut events: MessageReader<SimulationEvent>,
    simulation: Res<Simulation>,
    mut view: ResMut<View>,
    mut known: Local<Option<CellRect>>,
) {
    let is_edited = events.read().filter(|event| **event == SimulationEvent::Edited).count() > 0;
    let grid = simulation.board().pattern.rule().bounded_grid().and_then(|grid| grid.whole());
    let is_new = std::mem::replace(&mut *known, grid.clone()) != grid;
    if is_edited && is_new && grid.is_some() && grid == frame_of(simulation.board()) {
        let aim = view.fitting(grid.as_ref(), View::MAX_FIT_ZOOM);
        view.glide_to(aim);
    }
}

/// A new pattern is framed with room to grow, once the panels have said how much there is.
fn frame_new_pattern(
    mut events: MessageReader<SimulationEvent>,
    simulation: Res<Simulation>,
    mut view: ResMut<View>,
    mut is_framed: Local<bool>,
) {
    *is_framed &= !SimulationEvent::any_load(&mut events);
    if !*is_framed && view.is_laid_out {
        let whole = view.fitting(frame_of(simulation.board()).as_ref(), View::HOME_ZOOM);
        let aim = view.opening_aim.take().unwrap_or(whole);
        view.jump_to(aim);
        *is_framed = true;
    }
}

/// An earlier board comes back with its view, and a cleared one with a view to draw in.
fn recall(
    mut events: MessageReader<SimulationEvent>,
    simulation: Res<Simulation>,
    mut view: ResMut<View>,
    mut follow: ResMut<Follow>,
) {
    for event in events.read() {
        match event {
            SimulationEvent::Recalled => {
                let bookmark = simulation.board().bookmark.lock().clone();
                let aim = bookmark.map(|Bookmark { centre, zoom }| Aim { centre, zoom });
                if let Some(aim) = aim.filter(|_| view.pinned.is_none()) {
                    view.glide_to(aim);
                    follow.skip_to(simulation.board());
                }
            }
            SimulationEvent::Cleared if view.destination().zoom < View::COMFORTABLE_ZOOM => {
                let home = view.fitting(None, View::HOME_ZOOM);
                view.jump_to(home);
            }
            SimulationEvent::TabShown => {
                let board = simulation.board();
                let aim = match board.bookmark.lock().clone() {
                    Some(Bookmark { centre, zoom }) => Aim { centre, zoom },
                    None => view.fitting(frame_of(board).as_ref(), View::HOME_ZOOM),
                };
                view.jump_to(aim);
                follow.skip_to(board);
            }
            // Set Generation changes the count, and moves nothing.
            SimulationEvent::Edited if !simulation.clock().is_running => {
                follow.skip_to(simulation.board())
            }
            SimulationEvent::Swapped => follow.skip_to(simulation.board()),
            _ => {}
        }
        if matches!(event, SimulationEvent::Loaded { .. } | SimulationEvent::Cleared) {
            follow.resume();
        }
    }
}

fn bookmark(simulation: Res<Simulation>, view: Res<View>) {
    let Aim { centre, zoom } = view.destination();
    *simulation.board().bookmark.lock() = Some(Bookmark { centre, zoom });
}

fn animate(mut view: ResMut<View>, settings: Res<Settings>, time: Res<Time<Real>>) {
    if settings.reduce_motion && view.is_moving() {
        let destination = view.destination();
        view.jump_to(destination);
    }
    // The frame after a sleep is long, and must not swallow the motion that woke it.
    view.animate(time.delta_secs_f64().min(0.1));
}
