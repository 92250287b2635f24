//! Cells as hexagons, triangles or icons, painted into one image of about the screen's own resolution.

use bevy::prelude::*;

use super::picture::Painting;
use crate::{
    app::window::camera::{Covering, View},
    picture::{IconLayer, Rgba, Shape},
};

/// `colours` has one for each cell.
pub(super) fn icons(colours: &[Rgba], icons: &IconLayer, covering: &Covering) -> Painting {
    let ([columns, rows], side) =
        ([covering.viewport.width, covering.viewport.height].map(usize::from), icons.side);
    let mut pixels = Vec::with_capacity(columns * rows * side * side);
    for (row, y) in (0..rows * side).map(|line| (line / side, line % side)) {
        for (cell, &colour) in colours.iter().enumerate().skip(row * columns).take(columns) {
            pixels.extend((0..side).map(|x| icons.pixel(cell, [x, y], colour)));
        }
    }
    let size = Vec2::new(columns as f32, rows as f32) * covering.pixel_side;
    let area = Rect::from_corners(covering.top_left, covering.top_left + size);
    Painting { colours: pixels, width: columns * side, background: None, is_smooth: true, area }
}

/// `colours` has one for each cell.
pub(super) fn shapes(
    colours: &[Rgba],
    line: Option<Rgba>,
    covering: &Covering,
    view: &View,
) -> Painting {
    let (side, viewport, shape) = (covering.pixel_side, &covering.viewport, covering.shape);
    let pixels_across = f64::from(side * view.scale_factor);
    // The picture repeats after two cells each way, with hexagons a cell further along.
    let tile = [2.0, 2.0 * shape.row_pitch()].map(|cells| (cells * pixels_across).round() as usize);
    let slip = i64::from(shape == Shape::Hexagon);
    let has_lines = line.is_some() && pixels_across >= 5.0;
    let parts = Vec::from_iter((0..tile[0] * tile[1]).map(|i| {
        let share = |line: usize, axis: usize| 2.0 * (line as f64 + 0.5) / tile[axis] as f64;
        let place =
            shape.to_plane([share(i % tile[0], 0), share(i / tile[0], 1) * shape.row_pitch()]);
        let (cell, from_edge) = shape.cell_at(place);
        (cell, has_lines && from_edge * pixels_across < 0.55)
    }));
    let first = ((view.area.min.x - covering.top_left.x) / side / 2.0).floor();
    let [across, down] =
        [(view.area.width() / side / 2.0) as i64 + 2, (i64::from(viewport.height) + 1) / 2];
    let colour_of = |x: i64, y: i64| {
        let (x, y, width) =
            (usize::try_from(x).ok()?, usize::try_from(y).ok()?, usize::from(viewport.width));
        colours.get(y * width + x).filter(|_| x < width).copied()
    };
    let mut pixels = Vec::with_capacity((across * down) as usize * parts.len());
    for (row, parts) in
        (0..down).flat_map(|row| parts.chunks(tile[0]).map(move |parts| (row, parts)))
    {
        for column in 0..across {
            let [left, top] = [2 * (first as i64 + column) + slip * row, 2 * row];
            pixels.extend(parts.iter().map(|&([x, y], is_edge)| {
                line.filter(|_| is_edge)
                    .or_else(|| colour_of(left + x, top + y))
                    .unwrap_or_default()
            }));
        }
    }
    let corner = covering.top_left + Vec2::new(2.0 * first * side, 0.0);
    let size = 2.0 * side * Vec2::new(across as f32, down as f32 * shape.row_pitch() as f32);
    let area = Rect::from_corners(corner, corner + size);
    Painting {
        colours: pixels,
        width: across as usize * tile[0],
        background: None,
        is_smooth: true,
        area,
    }
}
