//! Draws the board. The camera stays at the origin, with a unit to the pixel, and what is drawn is
//! placed by the exact view.

mod cells;
mod grid;
mod layer;
mod memory;
mod pool;

use bevy::{prelude::*, window::PrimaryWindow};

use super::Phase;
use crate::picture::{Rgb, THEME};

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(ClearColor(colour(THEME.board)));
    app.add_systems(
        Update,
        (memory::reserve, cells::draw, cells::draw_overlays, grid::draw)
            .chain()
            .in_set(Phase::Draw),
    );
}

/// From the back to the front.
#[derive(Clone, Copy)]
enum Depth {
    Cells,
    Ghost,
    Floating,
    Deaths,
    Grid,
    MajorGrid,
}

fn colour([red, green, blue]: Rgb) -> Color {
    Color::srgb_u8(red, green, blue)
}

type MainWindow<'w, 's> = Single<'w, 's, &'static Window, With<PrimaryWindow>>;

/// Where a sprite goes to cover a rectangle of the window.
fn placement(rect: Rect, depth: Depth, window: &Window) -> Transform {
    let offset = rect.center() - window.size() / 2.0;
    Transform::from_xyz(offset.x, -offset.y, f32::from(depth as u8))
        .with_scale(rect.size().extend(1.0))
}
