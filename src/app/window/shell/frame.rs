//! The window as the desktop sees it: its size, title and icon.

use std::io::Cursor;

use bevy::{
    ecs::system::NonSendMarker,
    prelude::*,
    window::{PrimaryWindow, WindowCreated},
    winit::WINIT_WINDOWS,
};
use num_bigint::BigUint;

use super::{Phase, Shell};
use crate::{app::simulation::Simulation, count::readable};

const DEFAULT_SIZE: [u16; 2] = [1280, 800];

pub(super) fn plugin(app: &mut App) {
    app.add_in(Phase::Draw, (set_title, set_icon));
}

pub(crate) fn window(size: Option<[u16; 2]>) -> Window {
    let [width, height] = size.unwrap_or(DEFAULT_SIZE).map(u32::from);
    Window {
        title: "hashlife".into(),
        name: Some("hashlife".into()),
        resolution: (width, height).into(),
        ..default()
    }
}

fn set_title(simulation: Res<Simulation>, mut window: Single<&mut Window, With<PrimaryWindow>>) {
    let plain = |number: &BigUint| readable(number).replace(',', "");
    let board = simulation.own_board();
    let mark = if board.is_unsaved() { "*" } else { "" };
    let name = board.title().or_else(|| board.is_unsaved().then(|| "Untitled".into()));
    let name = name.map(|name| format!("{mark}{name} - ")).unwrap_or_default();
    let (generation, population) = (plain(board.generation()), plain(&board.population));
    let title = format!("{name}hashlife - generation {generation}, population {population}");
    if window.title != title {
        window.title = title;
    }
}

/// The pixels of `assets/icon.png` as RGBA, and its side.
pub(crate) fn icon() -> Option<(Vec<u8>, u32)> {
    let mut reader = png::Decoder::new(Cursor::new(include_bytes!("../../../../assets/icon.png")))
        .read_info()
        .ok()?;
    let mut pixels = vec![0; reader.output_buffer_size()?];
    let side = reader.next_frame(&mut pixels).ok()?.width;
    Some((pixels, side))
}

fn set_icon(mut created: MessageReader<WindowCreated>, _main_thread: NonSendMarker) {
    for WindowCreated { window } in created.read() {
        let icon = icon()
            .and_then(|(pixels, side)| winit::window::Icon::from_rgba(pixels, side, side).ok());
        WINIT_WINDOWS.with_borrow(|windows| {
            windows.get_window(*window).map(|window| window.set_window_icon(icon))
        });
    }
}
