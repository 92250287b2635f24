//! Cells and rectangles in machine words, as the game's data files spell them.

use num_traits::ToPrimitive;
use serde::{Deserialize, Serialize};

use crate::engine::{Point, Rect};

pub(crate) type Cell = (i64, i64);

/// `None` beyond `Area::MAX_COORDINATE`.
pub(crate) fn cell_of(point: &Point) -> Option<Cell> {
    let [x, y] = [&point.x, &point.y].map(ToPrimitive::to_i64);
    x.zip(y).filter(|&cell| Area::WORLD.contains(cell))
}

/// x, y, width and height.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Serialize, Deserialize)]
#[serde(try_from = "[i64; 4]")]
pub(crate) struct Area(pub [i64; 4]);

impl TryFrom<[i64; 4]> for Area {
    type Error = &'static str;

    fn try_from(numbers @ [x, y, width, height]: [i64; 4]) -> Result<Self, Self::Error> {
        let is_side = |side| (1..=Self::MAX_COORDINATE).contains(&side);
        (Self::WORLD.contains((x, y)) && is_side(width) && is_side(height))
            .then_some(Self(numbers))
            .ok_or("an area is x, y, width and height, with sides from 1 and all within 2^44")
    }
}

impl Area {
    /// Sums of such coordinates are exact in an `f64` too, to a 64th of a cell.
    const MAX_COORDINATE: i64 = 1 << 44;
    pub const WORLD: Self = Self::of((0, 0)).grown(Self::MAX_COORDINATE);

    pub const fn of((x, y): Cell) -> Self {
        Self([x, y, 1, 1])
    }

    /// `None` if there are no cells.
    pub fn around(cells: impl IntoIterator<Item = Cell>) -> Option<Self> {
        cells.into_iter().map(Self::of).reduce(Self::joined)
    }

    pub fn of_rect(rect: &Rect) -> Option<Self> {
        Self::around([cell_of(rect.min())?, cell_of(rect.max())?])
    }

    pub fn rect(self) -> Rect {
        let [(left, top), (right, bottom)] = self.corners();
        Rect::spanning(Point::new(left, top), Point::new(right, bottom))
    }

    /// The first cell and the last.
    pub fn corners(self) -> [Cell; 2] {
        let [x, y, width, height] = self.0;
        [(x, y), (x + width - 1, y + height - 1)]
    }

    pub fn centre(self) -> Cell {
        let [x, y, width, height] = self.0;
        (x + width / 2, y + height / 2)
    }

    pub fn longest_side(self) -> i64 {
        self.0[2].max(self.0[3])
    }

    /// In reading order.
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        let [x, y, width, height] = self.0;
        (y..y + height).flat_map(move |y| (x..x + width).map(move |x| (x, y)))
    }

    pub fn contains(self, (x, y): Cell) -> bool {
        let [(left, top), (right, bottom)] = self.corners();
        (left..=right).contains(&x) && (top..=bottom).contains(&y)
    }

    pub fn encloses(self, other: Self) -> bool {
        other.corners().into_iter().all(|corner| self.contains(corner))
    }

    pub fn overlaps(self, other: Self) -> bool {
        let (Self(a), Self(b)) = (self, other);
        (0..2).all(|axis| a[axis] < b[axis] + b[axis + 2] && b[axis] < a[axis] + a[axis + 2])
    }

    pub fn joined(self, other: Self) -> Self {
        let ([a_first, a_last], [b_first, b_last]) = (self.corners(), other.corners());
        let (x, y) = (a_first.0.min(b_first.0), a_first.1.min(b_first.1));
        Self([x, y, a_last.0.max(b_last.0) - x + 1, a_last.1.max(b_last.1) - y + 1])
    }

    pub const fn grown(self, margin: i64) -> Self {
        let [x, y, width, height] = self.0;
        Self([x - margin, y - margin, width + 2 * margin, height + 2 * margin])
    }

    /// The least move that brings `other` inside. `None` if it is too large.
    pub fn way_in(self, Self(other): Self) -> Option<Cell> {
        let [x, y] = [0, 1].map(|axis| {
            let (first, slack) = (self.0[axis], self.0[axis + 2] - other[axis + 2]);
            (slack >= 0).then(|| other[axis].clamp(first, first + slack) - other[axis])
        });
        x.zip(y)
    }
}
