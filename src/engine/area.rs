//! Rectangles in machine words.

use super::{Point, Rect};

/// `min` is its first cell, and `end` lies just past its last.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Area {
    pub min: [i64; 2],
    pub end: [i64; 2],
}

impl Area {
    pub const EVERYWHERE: Self = Self { min: [i64::MIN / 2; 2], end: [i64::MAX / 2; 2] };

    pub fn square(position: [i64; 2], side: i64) -> Self {
        Self { min: position.map(|i| i * side), end: position.map(|i| (i + 1) * side) }
    }

    #[inline(always)]
    pub fn size(&self) -> [usize; 2] {
        [0, 1].map(|axis| (self.end[axis] - self.min[axis]) as usize)
    }

    #[inline(always)]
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

    #[inline(always)]
    pub fn joined(&self, other: &Self) -> Self {
        Self {
            min: [0, 1].map(|axis| self.min[axis].min(other.min[axis])),
            end: [0, 1].map(|axis| self.end[axis].max(other.end[axis])),
        }
    }

    #[inline(always)]
    pub fn contains(&self, other: &Self) -> bool {
        (self.min[0] <= other.min[0])
            & (self.min[1] <= other.min[1])
            & (self.end[0] >= other.end[0])
            & (self.end[1] >= other.end[1])
    }

    #[inline(always)]
    pub fn overlaps(&self, other: &Self) -> bool {
        self.min[1] < other.end[1]
            && self.end[1] > other.min[1]
            && self.min[0] < other.end[0]
            && self.end[0] > other.min[0]
    }

    pub fn rect(&self) -> Rect {
        let Self { min: [left, top], end: [right, bottom] } = *self;
        Rect::spanning(Point::new(left, top), Point::new(right - 1, bottom - 1))
    }

    pub fn intersection(&self, other: &Self) -> Option<Self> {
        let min = [0, 1].map(|axis| self.min[axis].max(other.min[axis]));
        let end = [0, 1].map(|axis| self.end[axis].min(other.end[axis]));
        (min[0] < end[0] && min[1] < end[1]).then_some(Self { min, end })
    }
}
