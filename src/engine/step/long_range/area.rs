//! Rectangles in machine words, and how they fall on tiles and across a grid's edges.

/// `min` is its first cell, and `end` lies just past its last.
#[derive(Clone, Copy)]
pub(super) struct Area {
    pub min: [i64; 2],
    pub end: [i64; 2],
}

/// The part of an area that lies on one tile.
pub(super) struct Piece {
    pub tile: [i64; 2],
    pub area: Area,
    /// Where it seems to be, less where it is. This is not zero across a torus's edge.
    pub shift: [i64; 2],
}

/// How the cells are laid out.
pub(super) struct Layout {
    /// Of a tile.
    pub side: i64,
    pub grid: Area,
    pub wraps: bool,
}

impl Area {
    pub const EVERYWHERE: Self = Self { min: [i64::MIN / 2; 2], end: [i64::MAX / 2; 2] };

    pub fn square(position: [i64; 2], side: i64) -> Self {
        Self { min: position.map(|i| i * side), end: position.map(|i| (i + 1) * side) }
    }

    pub fn size(&self) -> [usize; 2] {
        [0, 1].map(|axis| (self.end[axis] - self.min[axis]) as usize)
    }

    pub fn grown(&self, margin: [i64; 2]) -> Self {
        Self {
            min: [0, 1].map(|axis| self.min[axis] - margin[axis]),
            end: [0, 1].map(|axis| self.end[axis] + margin[axis]),
        }
    }

    pub fn moved(&self, offset: [i64; 2]) -> Self {
        let moved = |point: [i64; 2]| [point[0] + offset[0], point[1] + offset[1]];
        Self { min: moved(self.min), end: moved(self.end) }
    }

    pub fn joined(&self, other: &Self) -> Self {
        Self {
            min: [0, 1].map(|axis| self.min[axis].min(other.min[axis])),
            end: [0, 1].map(|axis| self.end[axis].max(other.end[axis])),
        }
    }

    fn intersection(&self, other: &Self) -> Option<Self> {
        let min = [0, 1].map(|axis| self.min[axis].max(other.min[axis]));
        let end = [0, 1].map(|axis| self.end[axis].min(other.end[axis]));
        (min[0] < end[0] && min[1] < end[1]).then_some(Self { min, end })
    }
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
