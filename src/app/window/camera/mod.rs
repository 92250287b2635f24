//! The camera: where the view is, and what moves it.

mod follow;
pub(super) mod pancam;
mod view;

use bevy::prelude::*;
pub(super) use follow::Follow;
pub(super) use view::{Covering, View};

use super::{
    Phase, UserAction,
    activity::{Activity, ReportActivity},
    command::Command,
};
use crate::app::simulation::{Simulation, SimulationEvent};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<View>().init_resource::<Follow>();
    app.report_activity(|view: &View| Activity::Moving.when(view.is_moving()));
    app.report_activity(|follow: &Follow| Activity::SLOW_POLL.when(follow.is_busy()));
    app.add_systems(
        Update,
        (handle_commands, frame_new_pattern, follow::follow, animate).chain().in_set(Phase::Camera),
    );
}

fn handle_commands(
    mut actions: MessageReader<UserAction>,
    simulation: Res<Simulation>,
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
            UserAction::Zoom { doublings, about } => view.zoom_by(doublings.into(), about),
            UserAction::Command(Command::ZoomIn) => view.zoom_by(1.0, middle),
            UserAction::Command(Command::ZoomOut) => view.zoom_by(-1.0, middle),
            UserAction::Command(Command::Follow) => follow.is_on ^= true,
            UserAction::Command(Command::Fit) => {
                let aim = view.fitting(simulation.board().bounds.as_ref(), View::MAX_FIT_ZOOM);
                view.glide_to(aim);
            }
            _ => {}
        }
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
        let aim = view.fitting(simulation.board().bounds.as_ref(), View::HOME_ZOOM);
        view.jump_to(aim);
        *is_framed = true;
    }
}

fn animate(mut view: ResMut<View>, time: Res<Time<Real>>) {
    // The frame after a sleep is long, and must not swallow the motion that woke it.
    view.animate(time.delta_secs_f64().min(0.1));
}
