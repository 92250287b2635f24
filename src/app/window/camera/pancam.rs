//! bevy_pancam drags a camera that never gets far: each frame its move is handed to the exact
//! view, and it is put back at the origin.

use bevy::prelude::*;
use bevy_pancam::{DirectionKeys, PanCam, PanCamPlugin, PanCamSystems};

use crate::app::{
    simulation::Stage,
    window::{Phase, UserAction, pointer::Pointer},
};

pub(in crate::app::window) fn plugin(app: &mut App) {
    app.add_plugins(PanCamPlugin);
    app.configure_sets(
        Update,
        PanCamSystems.in_set(Stage::Input).after(Phase::Read).before(Phase::Escape),
    );
    app.add_systems(Startup, spawn);
    app.add_systems(
        Update,
        (
            arm.after(Phase::Read).before(PanCamSystems),
            rebase.after(PanCamSystems).before(Phase::Escape),
        ),
    );
}

fn spawn(mut commands: Commands) {
    // Its zoom is linear and its keys stop when the pointer leaves, so `input` does both.
    let pancam = PanCam {
        grab_buttons: Vec::new(),
        move_keys: DirectionKeys::NONE,
        min_scale: 1.0,
        max_scale: 1.0,
        zoom_to_cursor: false,
        ..default()
    };
    commands.spawn((Camera2d, Msaa::Off, pancam));
}

fn arm(pointer: Res<Pointer>, mut pancam: Single<&mut PanCam>) {
    pancam.grab_buttons = Vec::from_iter(pointer.pancam_button());
}

fn rebase(
    mut camera: Single<&mut Transform, With<PanCam>>,
    mut actions: MessageWriter<UserAction>,
) {
    let moved = camera.translation.truncate();
    if moved != Vec2::ZERO {
        actions.write(UserAction::Pan(Vec2::new(-moved.x, moved.y)));
        camera.translation = Vec3::ZERO;
    }
}
