//! Edits. Each works on the tree, so its cost follows the distinct nodes that it touches and
//! never the area or the population.

mod combine;
mod crop;
mod orient;
mod renumber;
mod shift;

pub(super) use combine::Combine;

use super::{Error, Pattern, Point, Rect};
use crate::rule::Symmetry;

impl Pattern {
    /// With one cell in state 1 or 0.
    pub fn set_cell(&self, cell: &Point, alive: bool) -> Result<Self, Error> {
        self.set_state(cell, alive.into())
    }

    /// With one cell in a state.
    pub fn set_state(&self, cell: &Point, state: u8) -> Result<Self, Error> {
        self.fill_with(&Rect::spanning(cell.clone(), cell.clone()), state)
    }

    /// With every cell of a rectangle in state 1.
    pub fn fill(&self, rect: &Rect) -> Result<Self, Error> {
        self.fill_with(rect, 1)
    }

    /// With every cell of a rectangle in a state.
    pub fn fill_with(&self, rect: &Rect, state: u8) -> Result<Self, Error> {
        match self.rule().states() {
            _ if state == 0 => self.clear(rect),
            states if u16::from(state) >= states => Err(Error::NoSuchState { state, states }),
            _ => self.fill_regardless(rect, state),
        }
    }

    pub(super) fn fill_regardless(&self, rect: &Rect, state: u8) -> Result<Self, Error> {
        self.derive(|worker| {
            let solid = worker.solid(rect, state)?;
            worker.combine(self.tree(), solid, Combine::Union)
        })
    }

    /// With every cell of a rectangle dead.
    pub fn clear(&self, rect: &Rect) -> Result<Self, Error> {
        self.difference(&self.crop(rect)?)
    }

    /// Only the cells inside a rectangle.
    pub fn crop(&self, rect: &Rect) -> Result<Self, Error> {
        self.derive(|worker| worker.crop(self.tree(), rect)).map(Self::without_pastes)
    }

    /// With the cells of `other` laid over it, as they would be under this rule.
    pub fn union(&self, other: &Self) -> Result<Self, Error> {
        self.combined(&self.adopted(other)?, Combine::Union)
    }

    /// With every cell emptied where `other` has one.
    pub fn difference(&self, other: &Self) -> Result<Self, Error> {
        self.combined(other, Combine::Difference)
    }

    /// Only the cells where `other` has one too. They keep their states.
    pub fn intersection(&self, other: &Self) -> Result<Self, Error> {
        self.difference(&self.difference(other)?)
    }

    /// The exclusive or of the two patterns' states, or 0 where the rule has no such state.
    pub fn xor(&self, other: &Self) -> Result<Self, Error> {
        let states = self.rule().states();
        let mixed = self.combined(&self.adopted(other)?, Combine::Xor)?;
        match states.is_power_of_two() {
            true => Ok(mixed),
            false => mixed.renumbered(|state| if u16::from(state) < states { state } else { 0 }),
        }
    }

    /// Empty exactly where the two have the same state. Its other states mean nothing.
    pub(crate) fn differences(&self, other: &Self) -> Result<Self, Error> {
        self.combined(other, Combine::Xor)
    }

    /// With the corner of its bounding box at `corner`.
    pub(crate) fn placed_at(&self, corner: &Point) -> Result<Self, Error> {
        match self.full_bounds() {
            Some(bounds) => self.translate(&(corner - bounds.min())),
            None => Ok(self.clone()),
        }
    }

    /// With every cell moved by `offset`.
    pub fn translate(&self, offset: &Point) -> Result<Self, Error> {
        let moved = self.derive(|worker| worker.translate(self.tree(), offset))?;
        Ok(moved.with_pastes_moved(Symmetry::ALL[0], offset))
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
        let of_tree = offset + &Point::new((x + 1) / 2, (y - 1) / 2);
        let moved = self.derive(|worker| {
            let turned = worker.orient(self.tree(), symmetry)?;
            worker.translate(turned, &of_tree)
        });
        Ok(moved?.with_pastes_moved(symmetry, offset))
    }

    fn with_pastes_moved(self, symmetry: Symmetry, offset: &Point) -> Self {
        let schedule = self.schedule.as_ref().map(|it| it.moved(symmetry, offset).into());
        self.on_schedule(schedule)
    }

    /// `other`, under this pattern's rule.
    fn adopted(&self, other: &Self) -> Result<Self, Error> {
        other.clone().controlled_as(self).with_rule(self.rule().clone())
    }

    fn combined(&self, other: &Self, how: Combine) -> Result<Self, Error> {
        if !self.shares_universe(other) {
            return Err(Error::ForeignPattern);
        }
        self.derive(|worker| worker.combine(self.tree(), other.tree(), how))
    }
}
