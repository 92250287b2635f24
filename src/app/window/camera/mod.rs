//! The camera: where the view is, and what moves it.

mod cell_painter;
mod commands;
mod follow;
mod marker;
mod minimap;
pub(super) mod pancam;
mod pointer;
mod view;

use bevy::prelude::*;
use bevy_egui::egui::Ui;
pub(crate) use follow::Follow;

use crate::{
    app::{
        simulation::Simulation,
        window::shell::{Activity, Layout, Phase, ReportActivity, Settings, Shell, Slot},
    },
    engine::Rect as CellRect,
    picture::Shape,
    workspace::{Board, Bookmark, Event, Following},
};

pub(crate) use cell_painter::CellPainter;
pub(crate) use commands::{FIT, FOLLOW, ZOOM_IN, ZOOM_OUT};
pub(crate) use marker::Marker;
pub(crate) use pointer::{Grip, Pointer};
pub(crate) use view::{Aim, Covering, View};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<View>()
        .init_resource::<Follow>()
        .init_resource::<Pointer>()
        .add_plugins(commands::plugin);
    app.report_activity(|view: &View| Activity::Moving.when(view.is_moving()));
    app.report_activity(|follow: &Follow| Activity::SLOW_POLL.when(follow.is_busy()));
    app.add_in(
        Phase::Camera,
        (
            note_grid,
            recall,
            frame_new_grid,
            frame_new_pattern,
            fit,
            follow::follow,
            animate,
            bookmark,
        ),
    );
    app.add_panel(Slot::Measure, measure).add_panel(Slot::Strip, minimap::show);
}

/// What has been asked to be shown whole, once the requests before that have been carried out.
#[derive(Resource, Clone, Copy)]
enum Fitting {
    Pattern,
    Selection,
}

/// Drags the board by some pixels. During a run, that ends following.
pub(crate) fn pan(world: &mut World, pixels: Vec2) {
    if pixels == Vec2::ZERO {
        return;
    }
    world.resource_mut::<View>().pan(pixels);
    let mut simulation = world.resource_mut::<Simulation>();
    if simulation.clock().is_running && simulation.desk().following == Following::On {
        simulation.desk_mut().following = Following::Off;
    }
}

fn measure(InMut(ui): InMut<Ui>, layout: Res<Layout>, mut view: ResMut<View>) {
    let [corner, size] =
        [layout.board.min.to_vec2(), layout.board.size()].map(|pair| Vec2::new(pair.x, pair.y));
    view.area = Rect::from_corners(corner, corner + size.max(Vec2::ONE));
    // egui learns a panel's height by drawing it once.
    view.is_laid_out |= ui.ctx().cumulative_frame_nr() > 2;
}

fn note_grid(simulation: Res<Simulation>, mut view: ResMut<View>) {
    view.shape = Shape::of(simulation.board().pattern.rule());
}

fn fit(
    mut commands: Commands,
    fitting: Option<Res<Fitting>>,
    simulation: Res<Simulation>,
    mut view: ResMut<View>,
) {
    let cells = match fitting.as_deref() {
        Some(Fitting::Pattern) => Some(frame_of(simulation.board())),
        Some(Fitting::Selection) => simulation.selection().cloned().map(Some),
        None => return,
    };
    commands.remove_resource::<Fitting>();
    // A lesson's or a puzzle's own view has its zones and goal, which are not cells.
    if let Some(frame) =
        simulation.tab().frame.clone().filter(|_| simulation.board().is_at_origin())
    {
        view.pinned = Some(frame);
    } else if let Some(cells) = cells {
        let aim = view.fitting(cells.as_ref(), View::MAX_FIT_ZOOM);
        view.glide_to(aim);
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
    mut events: MessageReader<Event>,
    simulation: Res<Simulation>,
    mut view: ResMut<View>,
    mut known: Local<Option<CellRect>>,
) {
    let is_edited = events.read().filter(|event| **event == Event::Edited).count() > 0;
    let grid = simulation.board().pattern.rule().bounded_grid().and_then(|grid| grid.whole());
    let is_new = std::mem::replace(&mut *known, grid.clone()) != grid;
    if is_edited && is_new && grid.is_some() && grid == frame_of(simulation.board()) {
        let aim = view.fitting(grid.as_ref(), View::MAX_FIT_ZOOM);
        view.glide_to(aim);
    }
}

/// A new pattern is framed with room to grow, once the panels have said how much there is.
fn frame_new_pattern(
    mut events: MessageReader<Event>,
    simulation: Res<Simulation>,
    mut view: ResMut<View>,
    mut is_framed: Local<bool>,
) {
    *is_framed &= events.read().filter(|event| matches!(event, Event::Loaded { .. })).count() == 0;
    if !*is_framed && view.is_laid_out && !simulation.is_visiting() {
        let whole = view.fitting(frame_of(simulation.board()).as_ref(), View::HOME_ZOOM);
        let aim = view.opening_aim.take().unwrap_or(whole);
        view.jump_to(aim);
        *is_framed = true;
    }
}

/// An earlier board or another tab comes back with its view, and a cleared one with a view to draw in.
fn recall(
    mut events: MessageReader<Event>,
    mut simulation: ResMut<Simulation>,
    mut view: ResMut<View>,
    mut follow: ResMut<Follow>,
) {
    for event in events.read() {
        let (tab, board) = (simulation.tab(), simulation.board());
        let aim = tab.view.clone().map(|Bookmark { centre, zoom }| Aim { centre, zoom });
        match event {
            Event::Recalled => {
                if let Some(aim) = aim.filter(|_| view.pinned.is_none()) {
                    view.glide_to(aim);
                    follow.skip_to(board);
                }
            }
            Event::ViewMoved => aim.into_iter().for_each(|aim| view.jump_to(aim)),
            Event::Cleared if view.destination().zoom < View::COMFORTABLE_ZOOM => {
                let home = view.fitting(None, View::HOME_ZOOM);
                view.jump_to(home);
            }
            Event::TabShown => {
                let aim =
                    aim.unwrap_or_else(|| view.fitting(frame_of(board).as_ref(), View::HOME_ZOOM));
                view.jump_to(aim);
                view.pinned = tab.frame.clone().filter(|_| board.is_at_origin());
                follow.skip_to(board);
            }
            // Set Generation changes the count, and moves nothing.
            Event::Edited if !simulation.clock().is_running => follow.skip_to(board),
            _ => {}
        }
        if matches!(event, Event::Loaded { .. } | Event::Cleared)
            && simulation.desk().following == Following::Interrupted
        {
            simulation.desk_mut().following = Following::On;
        }
    }
}

fn bookmark(mut simulation: ResMut<Simulation>, view: Res<View>) {
    let Aim { centre, zoom } = view.destination();
    simulation.set_view(Bookmark { centre, zoom });
}

fn animate(mut view: ResMut<View>, settings: Res<Settings>, time: Res<Time<Real>>) {
    if settings.reduce_motion && view.is_moving() {
        let destination = view.destination();
        view.jump_to(destination);
    }
    // The frame after a sleep is long, and must not swallow the motion that woke it.
    view.animate(time.delta_secs_f64().min(0.1));
}
