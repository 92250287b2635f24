//! Edits. Each works on the tree, so its cost follows the distinct nodes that it touches and
//! never the area or the population.

mod combine;
mod crop;
mod orient;
mod shift;

pub(super) use combine::Combine;

use super::{Error, Pattern, Point, Rect};
use crate::rule::Symmetry;

impl Pattern {
    /// With one cell live or dead.
    pub fn set_cell(&self, cell: &Point, alive: bool) -> Result<Self, Error> {
        let cell = Rect::spanning(cell.clone(), cell.clone());
        if alive { self.fill(&cell) } else { self.clear(&cell) }
    }

    /// With every cell of a rectangle live.
    pub fn fill(&self, rect: &Rect) -> Result<Self, Error> {
        self.derive(|worker| {
            let solid = worker.solid(rect)?;
            worker.combine(self.tree(), solid, Combine::Union)
        })
    }

    /// With every cell of a rectangle dead.
    pub fn clear(&self, rect: &Rect) -> Result<Self, Error> {
        self.difference(&self.crop(rect)?)
    }

    /// Only the cells inside a rectangle.
    pub fn crop(&self, rect: &Rect) -> Result<Self, Error> {
        self.derive(|worker| worker.crop(self.tree(), rect))
    }

    /// With the live cells of `other` added.
    pub fn union(&self, other: &Self) -> Result<Self, Error> {
        self.combined(other, Combine::Union)
    }

    /// With the live cells of `other` taken away.
    pub fn difference(&self, other: &Self) -> Result<Self, Error> {
        self.combined(other, Combine::Difference)
    }

    /// With every cell moved by `offset`.
    pub fn translate(&self, offset: &Point) -> Result<Self, Error> {
        self.derive(|worker| worker.translate(self.tree(), offset))
    }

    /// Turned or reflected about the cell (0, 0).
    pub fn transform(&self, symmetry: Symmetry) -> Result<Self, Error> {
        self.transform_then_move(symmetry, &Point::default())
    }

    /// `transform` and then `translate`, for the cost of one.
    pub(crate) fn transform_then_move(
        &self,
        symmetry: Symmetry,
        offset: &Point,
    ) -> Result<Self, Error> {
        // The tree turns about its own middle, (-1/2, 1/2). This is where that should have gone.
        let (x, y) = symmetry.apply((-1, 1));
        let offset = offset + &Point::new((x + 1) / 2, (y - 1) / 2);
        self.derive(|worker| {
            let turned = worker.orient(self.tree(), symmetry)?;
            worker.translate(turned, &offset)
        })
    }

    fn combined(&self, other: &Self, how: Combine) -> Result<Self, Error> {
        if !self.shares_universe(other) {
            return Err(Error::ForeignPattern);
        }
        self.derive(|worker| worker.combine(self.tree(), other.tree(), how))
    }
}
