//! The camera: where the view is, and what moves it.

mod follow;
pub(super) mod pancam;
mod view;

use bevy::prelude::*;
pub(super) use follow::Follow;
pub(super) use view::{Covering, View};

use super::{Intent, Phase, command::Command};
use crate::app::simulation::{Happening, Simulation};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<View>().init_resource::<Follow>();
    app.add_systems(
        Update,
        (obey, frame_new_pattern, follow::follow, animate).chain().in_set(Phase::Aim),
    );
}

fn obey(
    mut intents: MessageReader<Intent>,
    simulation: Res<Simulation>,
    mut view: ResMut<View>,
    mut follow: ResMut<Follow>,
) {
    let middle = view.area.center();
    for intent in intents.read() {
        match *intent {
            Intent::Pan(pixels) => {
                view.pan(pixels);
                follow.is_on &= !simulation.clock().is_running;
            }
            Intent::Zoom { doublings, about } => view.zoom_by(doublings.into(), about),
            Intent::Command(Command::ZoomIn) => view.zoom_by(1.0, middle),
            Intent::Command(Command::ZoomOut) => view.zoom_by(-1.0, middle),
            Intent::Command(Command::Follow) => follow.is_on ^= true,
            Intent::Command(Command::Fit) => {
                let aim = view.fitting(simulation.board().bounds.as_ref(), View::MAX_FIT_ZOOM);
                view.glide_to(aim);
            }
            _ => {}
        }
    }
}

/// A new pattern is framed with room to grow, once the panels have said how much there is.
fn frame_new_pattern(
    mut happenings: MessageReader<Happening>,
    simulation: Res<Simulation>,
    mut view: ResMut<View>,
    mut is_framed: Local<bool>,
) {
    *is_framed &= !Happening::any_load(&mut happenings);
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
