//! The lines between cells. They lie above the cells, which is what parts one from the next.

use bevy::prelude::*;
use num_bigint::BigInt;
use num_integer::Integer;
use num_traits::ToPrimitive;

use super::{
    Depth, MainWindow, colour, placement,
    pool::{Pool, Sprites},
};
use crate::{
    app::window::{
        camera::View,
        shell::{Screen, Settings},
    },
    engine::Point,
    picture::{GRID_OPACITY, Shape},
};

/// The grid fades in between these sizes of cell, in pixels.
const FADE: [f32; 2] = [4.0, 8.0];
const MAJOR_EVERY: u16 = 10;

pub(super) fn draw(
    view: Res<View>,
    settings: Res<Settings>,
    screen: Res<State<Screen>>,
    window: MainWindow,
    mut sprites: Sprites,
    mut commands: Commands,
    mut pool: Local<Pool>,
) {
    let covering = view.covering(&Point::default());
    let opacity = ((covering.pixel_side - FADE[0]) / (FADE[1] - FADE[0])).min(1.0);
    let opacity = opacity * if settings.look().has_effects() { GRID_OPACITY } else { 1.0 };
    let (theme, scale) = (settings.theme, window.scale_factor());
    let viewport = &covering.viewport;
    let axes = [(0, viewport.width, &viewport.corner.x), (1, viewport.height, &viewport.corner.y)];
    let lines = axes
        .into_iter()
        .filter(|_| {
            settings.grid && covering.shape == Shape::Square && !screen.is_menu() && opacity > 0.0
        })
        .flat_map(|(axis, count, first)| {
            let phase = first.mod_floor(&BigInt::from(MAJOR_EVERY)).to_u16().unwrap_or(0);
            (0..count).map(move |line| (axis, line, (phase + line) % MAJOR_EVERY == 0))
        });
    let rectangles = lines.map(|(axis, line, is_major)| {
        let mut rect = view.area;
        rect.min[axis] =
            ((covering.top_left[axis] + f32::from(line) * covering.pixel_side) * scale).round()
                / scale;
        rect.max[axis] = rect.min[axis] + scale.floor().max(1.0) / scale;
        let (depth, rgb) =
            if is_major { (Depth::MajorGrid, theme.major_grid) } else { (Depth::Grid, theme.grid) };
        (placement(rect, depth, &window), colour(rgb).with_alpha(opacity))
    });
    pool.show(rectangles, &mut sprites, &mut commands);
}
