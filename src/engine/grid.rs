//! Where a pattern stands on its rule's grid.

use num_bigint::{BigInt, BigUint};
use num_integer::Integer;
use num_traits::Zero;

use super::{Error, Pattern, Point, Rect};
use crate::rule::{BoundedGrid, Tiling};

impl BoundedGrid {
    /// The grid's rectangle, with an infinite side cut to the same lines as `rect`.
    pub(crate) fn along(&self, rect: &Rect) -> Rect {
        let corner = |point: &Point, end: usize| {
            let line =
                |axis, own: &BigInt| self.extent(axis).map_or(own.clone(), |e| e[end].into());
            Point::new(line(0, &point.x), line(1, &point.y))
        };
        Rect::spanning(corner(rect.min(), 0), corner(rect.max(), 1))
    }

    /// `None` if a side is infinite.
    pub(crate) fn whole(&self) -> Option<Rect> {
        let ([left, right], [top, bottom]) = (self.extent(0)?, self.extent(1)?);
        Some(Rect::spanning(Point::new(left, top), Point::new(right, bottom)))
    }

    pub(crate) fn encloses(&self, rect: &Rect) -> bool {
        self.along(rect).encloses(rect)
    }

    /// The least number of cells between a rectangle and an edge; `None` if it crosses one.
    pub(super) fn clearance(&self, rect: &Rect) -> Option<BigUint> {
        let lines = [[&rect.min().x, &rect.max().x], [&rect.min().y, &rect.max().y]];
        let gaps = (0..2).filter_map(|axis| {
            let [first, last] = self.extent(axis)?;
            Some((lines[axis][0] - first).min(last - lines[axis][1]))
        });
        gaps.min()?.to_biguint()
    }
}

impl Pattern {
    /// Without the cells that lie outside its rule's grid.
    pub(crate) fn within_grid(&self) -> Result<Self, Error> {
        match self.rule().bounded_grid().and_then(|grid| Some((grid, self.full_bounds()?))) {
            Some((grid, bounds)) if !grid.encloses(&bounds) => {
                Ok(self.crop(&grid.along(&bounds))?.with_pastes_of(self))
            }
            _ => Ok(self.clone()),
        }
    }

    /// Whether the same cells as `earlier`'s, moved by `shift`, must have the same future. They
    /// need not if they are nearer an edge, in the other phase of their rule, on triangles that
    /// point the other way, in other corners of their blocks, or with other pastes to come.
    pub(crate) fn behaves_as(&self, earlier: &Self, shift: &Point) -> bool {
        let rule = self.rule();
        let [width, height] = rule.grid_size();
        let is_in_step = match (self.phase() == earlier.phase(), rule.is_margolus()) {
            (true, true) => shift.x.is_even() && shift.y.is_even(),
            // The blocks of the other phase lie a cell further on each axis.
            (false, true) => rule.has_one_block_table() && shift.x.is_odd() && shift.y.is_odd(),
            (is_same_phase, false) => is_same_phase,
        };
        (width.is_none() || shift.x.is_zero())
            && (height.is_none() || shift.y.is_zero())
            && is_in_step
            && self.has_pastes_as(earlier, shift)
            && (rule.tiling() != Tiling::Triangles || (&shift.x + &shift.y).is_even())
    }
}
