//! Draws the board. The camera stays at the origin, with a unit to the window's pixel, and what is
//! drawn is placed by the exact view, on whole pixels of the screen.

mod cells;
mod grid;
mod honeycomb;
mod layer;
mod memory;
mod overlays;
mod picture;
mod pool;

use bevy::{prelude::*, window::PrimaryWindow};

use crate::{
    app::window::{
        camera::View,
        shell::{Phase, ReportActivity, Settings, Shell},
    },
    picture::Rgb,
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<cells::Cells>();
    app.report_activity(cells::Cells::activity);
    app.add_in(Phase::Screens, note_scale_factor);
    app.add_in(Phase::Draw, (memory::reserve, clear, cells::draw, overlays::draw, grid::draw));
}

/// The layers of the board, from the back to the front.
#[derive(Clone, Copy)]
enum Depth {
    Glow,
    Cells,
    OtherTab,
    Sketch,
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

fn note_scale_factor(window: MainWindow, mut view: ResMut<View>) {
    view.scale_factor = window.scale_factor();
}

fn clear(settings: Res<Settings>, mut clear: ResMut<ClearColor>) {
    clear.0 = colour(settings.theme.board);
}

/// The rectangle, with its edges moved to lie between the screen's own pixels.
fn snapped(rect: Rect, window: &Window) -> Rect {
    let snapped = |corner: Vec2| (corner * window.scale_factor()).round() / window.scale_factor();
    Rect::from_corners(snapped(rect.min), snapped(rect.max))
}

/// Where a sprite goes to cover a rectangle of the window.
fn placement(rect: Rect, depth: Depth, window: &Window) -> Transform {
    let rect = snapped(rect, window);
    let offset = rect.center() - window.size() / 2.0;
    Transform::from_xyz(offset.x, -offset.y, f32::from(depth as u8))
        .with_scale(rect.size().extend(1.0))
}
