//! Points and rectangles of any size. x grows to the right and y downwards.

use std::ops::{Add, Sub};

use num_bigint::{BigInt, BigUint};

use crate::rule::Symmetry;

/// A cell's position, or an offset between two.
#[derive(Clone, Default, PartialEq, Eq, Hash, Debug)]
pub struct Point {
    /// Grows to the right.
    pub x: BigInt,
    /// Grows downwards.
    pub y: BigInt,
}

impl Point {
    /// The point `(x, y)`.
    pub fn new(x: impl Into<BigInt>, y: impl Into<BigInt>) -> Self {
        Self { x: x.into(), y: y.into() }
    }

    /// Turned or reflected about (0, 0).
    pub(crate) fn turned(&self, symmetry: Symmetry) -> Self {
        let (x, y) = symmetry.apply((self.x.clone(), self.y.clone()));
        Self { x, y }
    }
}

impl Add for &Point {
    type Output = Point;

    fn add(self, other: Self) -> Point {
        Point::new(&self.x + &other.x, &self.y + &other.y)
    }
}

impl Sub for &Point {
    type Output = Point;

    fn sub(self, other: Self) -> Point {
        Point::new(&self.x - &other.x, &self.y - &other.y)
    }
}

/// A rectangle of at least one cell.
#[derive(Clone, PartialEq, Eq, Hash, Debug)]
pub struct Rect {
    min: Point,
    max: Point,
}

impl Rect {
    /// The rectangle with these two cells at opposite corners.
    pub fn spanning(a: Point, b: Point) -> Self {
        let ordered = |a: BigInt, b: BigInt| if a <= b { (a, b) } else { (b, a) };
        let ((left, right), (top, bottom)) = (ordered(a.x, b.x), ordered(a.y, b.y));
        Self { min: Point::new(left, top), max: Point::new(right, bottom) }
    }

    /// The top left cell.
    pub fn min(&self) -> &Point {
        &self.min
    }

    /// The bottom right cell.
    pub fn max(&self) -> &Point {
        &self.max
    }

    /// The number of columns.
    pub fn width(&self) -> BigUint {
        (&self.max.x - &self.min.x).into_parts().1 + 1u8
    }

    /// The number of rows.
    pub fn height(&self) -> BigUint {
        (&self.max.y - &self.min.y).into_parts().1 + 1u8
    }

    /// Whether the cell is inside.
    pub fn contains(&self, cell: &Point) -> bool {
        let (min, max) = (&self.min, &self.max);
        min.x <= cell.x && cell.x <= max.x && min.y <= cell.y && cell.y <= max.y
    }

    /// The middle cell; of two, the one further right or down.
    pub(crate) fn centre(&self) -> Point {
        Point::new((&self.min.x + &self.max.x + 1) >> 1, (&self.min.y + &self.max.y + 1) >> 1)
    }

    /// Whether the two share a cell.
    pub fn intersects(&self, other: &Self) -> bool {
        let (a, b) = (self, other);
        a.min.x <= b.max.x && b.min.x <= a.max.x && a.min.y <= b.max.y && b.min.y <= a.max.y
    }

    /// The cells that are in both, if any.
    pub fn intersection(&self, other: &Self) -> Option<Self> {
        let min = Self::spanning(self.min.clone(), other.min.clone()).max;
        let max = Self::spanning(self.max.clone(), other.max.clone()).min;
        self.intersects(other).then_some(Self { min, max })
    }

    /// Whether all of `other` is inside.
    pub fn encloses(&self, other: &Self) -> bool {
        self.contains(&other.min) && self.contains(&other.max)
    }

    /// The smallest rectangle around both.
    #[must_use]
    pub fn joined(&self, other: &Self) -> Self {
        let min = Self::spanning(self.min.clone(), other.min.clone()).min;
        Self { min, max: Self::spanning(self.max.clone(), other.max.clone()).max }
    }

    /// With every cell moved by `offset`.
    #[must_use]
    pub fn moved(&self, offset: &Point) -> Self {
        Self { min: &self.min + offset, max: &self.max + offset }
    }

    /// Turned or reflected about the cell (0, 0).
    pub(crate) fn turned(&self, symmetry: Symmetry) -> Self {
        Self::spanning(self.min.turned(symmetry), self.max.turned(symmetry))
    }

    /// With `margin` more cells on every side.
    #[must_use]
    pub fn grown(&self, margin: &BigUint) -> Self {
        let margin = Point::new(margin.clone(), margin.clone());
        Self { min: &self.min - &margin, max: &self.max + &margin }
    }
}
