//! Draws the board. The camera stays at the origin, with a unit to the window's pixel, and what is
//! drawn is placed by the exact view, on whole pixels of the screen.

mod cells;
mod grid;
mod layer;
mod memory;
mod mosaic;
mod overlays;
mod picture;
mod pool;

use bevy::{prelude::*, window::PrimaryWindow};

use crate::{
    app::{
        simulation::Simulation,
        window::{
            camera::View,
            shell::{Phase, ReportActivity, Settings, Shell},
        },
    },
    picture::Rgb,
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<cells::Cells>();
    app.report_activity(cells::Cells::activity);
    app.add_in(Phase::Screens, note_scale_factor);
    app.add_in(
        Phase::Draw,
        (memory::reserve, clear, cells::draw, overlays::draw, overlays::draw_stack, grid::draw),
    );
}

/// The layers of the board, from the back to the front.
#[derive(Clone, Copy)]
enum Depth {
    Glow,
    /// One of the tabs that are stacked beneath the present one.
    Stacked(u8),
    Cells,
    OtherTab,
    Sketch,
    Ghost,
    Floating,
    Deaths,
    Grid,
    MajorGrid,
}

impl Depth {
    fn z(self) -> f32 {
        match self {
            Self::Glow => 0.0,
            Self::Stacked(level) => (1.0 + f32::from(level)) / 512.0,
            Self::Cells => 1.0,
            Self::OtherTab => 2.0,
            Self::Sketch => 3.0,
            Self::Ghost => 4.0,
            Self::Floating => 5.0,
            Self::Deaths => 6.0,
            Self::Grid => 7.0,
            Self::MajorGrid => 8.0,
        }
    }
}

fn colour([red, green, blue]: Rgb) -> Color {
    Color::srgb_u8(red, green, blue)
}

type MainWindow<'w, 's> = Single<'w, 's, &'static Window, With<PrimaryWindow>>;

fn note_scale_factor(window: MainWindow, mut view: ResMut<View>) {
    view.scale_factor = window.scale_factor();
}

fn clear(settings: Res<Settings>, simulation: Res<Simulation>, mut clear: ResMut<ClearColor>) {
    clear.0 = colour(simulation.board().label.background().unwrap_or(settings.theme.board));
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
    Transform::from_xyz(offset.x, -offset.y, depth.z()).with_scale(rect.size().extend(1.0))
}
