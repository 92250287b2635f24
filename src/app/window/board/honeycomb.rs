//! Cells as hexagons, painted into one image of about the screen's own resolution.

use bevy::{math::DVec2, prelude::*};

use super::picture::Painting;
use crate::{
    app::window::camera::{Covering, ROW_PITCH, View, hexagon_at},
    picture::Rgba,
};

/// `colours` has one for each cell.
pub(super) fn paint(
    colours: &[Rgba],
    line: Option<Rgba>,
    covering: &Covering,
    view: &View,
) -> Painting {
    let (side, viewport) = (covering.pixel_side, &covering.viewport);
    // The image's pixels across a cell. It is even, so that rows shift by whole pixels.
    let tile = 2 * (side * view.scale_factor / 2.0).round() as usize;
    let shape = Vec::from_iter((0..tile * tile).map(|i| {
        let within = (DVec2::new((i % tile) as f64, (i / tile) as f64) + 0.5) / tile as f64 - 0.5;
        let (way, from_edge) = hexagon_at(within * DVec2::new(1.0, ROW_PITCH));
        (way, from_edge * (tile as f64) < 0.55)
    }));
    // The first cell of the top row starts a quarter of a cell left of the viewport's corner.
    let start = covering.top_left.x - side / 4.0;
    let first = ((view.area.min.x - start) / side).floor();
    let [columns, rows] = [(view.area.width() / side) as usize + 2, viewport.height.into()];
    let cell = |place: IVec2| {
        let (x, y) = (usize::try_from(place.x).ok()?, usize::try_from(place.y).ok()?);
        colours
            .get(y * usize::from(viewport.width) + x)
            .filter(|_| x < viewport.width.into())
            .copied()
    };
    let mut pixels = Vec::with_capacity(columns * rows * tile * tile);
    for (row, shapes) in
        (0..rows).flat_map(|row| shape.chunks(tile).map(move |shapes| (row, shapes)))
    {
        let skipped = row % 2 * tile / 2;
        for column in 0..=columns {
            let home = IVec2::new(first as i32 + (column + row / 2) as i32, row as i32);
            let from = if column == 0 { skipped } else { 0 };
            let to = if column == columns { skipped } else { tile };
            let colour = |&(way, is_edge): &(IVec2, bool)| {
                line.filter(|_| is_edge).or_else(|| cell(home + way)).unwrap_or_default()
            };
            pixels.extend(shapes[from..to].iter().map(colour));
        }
    }
    let corner = Vec2::new(start + first * side, covering.top_left.y);
    let size = Vec2::new(columns as f32, rows as f32 * ROW_PITCH as f32) * side;
    let area = Rect::from_corners(corner, corner + size);
    Painting { colours: pixels, width: columns * tile, background: None, is_smooth: true, area }
}
