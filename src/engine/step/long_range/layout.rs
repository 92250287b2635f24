//! How rectangles fall on tiles and across a grid's edges.

use crate::engine::area::Area;

/// The part of an area that lies on one tile.
pub(super) struct Piece {
    pub tile: [i64; 2],
    pub area: Area,
    /// Where it seems to be, less where it is. This is not zero across a torus's edge.
    pub shift: [i64; 2],
}

/// How the cells are laid out.
pub(super) struct Layout {
    /// The side of a tile.
    pub side: i64,
    pub grid: Area,
    pub wraps: bool,
}

impl Layout {
    /// The area may pass the grid's edges by up to the grid's own size.
    pub fn pieces(&self, area: Area) -> impl Iterator<Item = Piece> {
        let places = if self.wraps { 0..9 } else { 4..5 };
        let parts = places.filter_map(move |place| {
            let [width, height] = self.grid.size().map(|side| side as i64);
            let shift = [(place % 3 - 1) * width, (place / 3 - 1) * height];
            Some((area.moved(shift.map(|by| -by)).intersection(&self.grid)?, shift))
        });
        parts.flat_map(move |(part, shift)| {
            let [columns, rows] = [0, 1].map(|axis| {
                part.min[axis].div_euclid(self.side)..=(part.end[axis] - 1).div_euclid(self.side)
            });
            let tiles = rows.flat_map(move |row| columns.clone().map(move |column| [column, row]));
            tiles.filter_map(move |tile| {
                let area = part.intersection(&Area::square(tile, self.side))?;
                Some(Piece { tile, area, shift })
            })
        })
    }

    /// Where a cell is among the bytes of its tile.
    pub fn index(&self, cell: [i64; 2]) -> usize {
        let [x, y] = cell.map(|line| line & (self.side - 1));
        (y * self.side + x) as usize
    }
}
