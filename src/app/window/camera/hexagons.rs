//! Hexagonal rules keep their cells as squares. Shifting each row half a cell to the left of the
//! one above puts a cell's six neighbours evenly around it.

use bevy::math::{DVec2, IVec2};

/// The distance between rows, in cells.
pub(crate) const ROW_PITCH: f64 = 0.866_025_403_784_438_6;

pub(super) fn to_screen(plane: DVec2) -> DVec2 {
    DVec2::new(plane.x - plane.y / 2.0, plane.y * ROW_PITCH)
}

pub(super) fn to_plane(screen: DVec2) -> DVec2 {
    let y = screen.y / ROW_PITCH;
    DVec2::new(screen.x + y / 2.0, y)
}

/// For a place on the screen, in cells from the middle of a cell: the way to the cell whose
/// hexagon holds it, and its distance from that hexagon's edge.
pub(crate) fn hexagon_at(screen: DVec2) -> (IVec2, f64) {
    let cells = [(0, 0), (1, 0), (1, 1), (0, 1), (-1, 0), (-1, -1), (0, -1)].map(IVec2::from);
    let mut nearest = cells.map(|cell| (to_screen(cell.as_dvec2()).distance_squared(screen), cell));
    nearest.sort_by(|a, b| a.0.total_cmp(&b.0));
    (nearest[0].1, (nearest[1].0 - nearest[0].0) / 2.0)
}
