//! bevy_pancam drags a camera that never gets far: each frame its move is handed to the exact
//! view, and it is put back at the origin.

use bevy::prelude::*;
use bevy_pancam::{DirectionKeys, PanCam, PanCamPlugin, PanCamSystems};

use super::pointer::Pointer;
use crate::app::{simulation::Stage, window::shell::Phase};

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins(PanCamPlugin);
    app.configure_sets(Update, PanCamSystems.in_set(Stage::Input).after(Phase::Read));
    app.add_systems(Startup, spawn);
    let (arm, rebase) = (arm.after(Phase::Read).before(PanCamSystems), rebase.after(PanCamSystems));
    app.add_systems(Update, (arm, rebase).in_set(Stage::Input));
}

fn spawn(mut commands: Commands) {
    // PanCam's zoom is linear and its keys stop when the pointer leaves, so `input` does both.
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

fn rebase(mut camera: Single<&mut Transform, With<PanCam>>, mut commands: Commands) {
    let moved = camera.translation.truncate();
    if moved != Vec2::ZERO {
        commands.queue(move |world: &mut World| super::pan(world, Vec2::new(-moved.x, moved.y)));
        camera.translation = Vec3::ZERO;
    }
}
