//! Cells that hang from the pointer until they are dropped.

use num_bigint::BigUint;

use super::piece::advanced;
use crate::{
    engine::{Control, Error, Pattern, Point, Rect},
    rule::{Rule, Symmetry},
    workspace::{Edit, TaskError},
};

/// A piece in hand. It is drawn at an offset, and its cells move only when it is dropped.
#[derive(Clone)]
pub(crate) struct Floating {
    pub pattern: Pattern,
    pub(super) rect: Rect,
    /// The pattern's cell that lies under the pointer.
    pub(super) grip: Point,
    /// The board's cell that lies under the pointer.
    pub(super) pointer: Point,
    pub kind: PieceKind,
    pub population: BigUint,
    /// How far the arrow keys have moved it from the pointer.
    pub nudge: Point,
    /// The generations that it has been advanced by.
    pub phase: u64,
    unphased: Pattern,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(crate) enum PieceKind {
    /// A piece that is dropped once.
    Paste,
    /// A piece that stays in hand after each drop, with its slot in the hotbar if it has one.
    Stamp(Option<usize>),
    /// A selection that is being dragged.
    Lifted,
}

impl Floating {
    /// Held by its middle. `None` if it has no cells.
    pub fn new(pattern: Pattern, pointer: Point, kind: PieceKind) -> Option<Self> {
        let rect = pattern.full_bounds()?;
        Some(Self { pointer, kind, ..Self::lifted(pattern, rect.clone(), rect.centre()) })
    }

    /// The cells of a rectangle, held where they are by one of them.
    pub(super) fn lifted(pattern: Pattern, rect: Rect, grip: Point) -> Self {
        Self {
            population: pattern.population(),
            unphased: pattern.clone(),
            pattern,
            rect,
            pointer: grip.clone(),
            grip,
            kind: PieceKind::Lifted,
            nudge: Point::default(),
            phase: 0,
        }
    }

    pub fn offset(&self) -> Point {
        &(&self.pointer - &self.grip) + &self.nudge
    }

    /// The board's cells that it covers.
    pub fn outline(&self) -> Rect {
        self.rect.moved(&self.offset())
    }

    pub(super) fn turned(self, symmetry: Symmetry) -> Result<Self, Error> {
        let rect = Edit::turned_rect(&self.rect, symmetry);
        Ok(Self {
            pattern: Edit::turn(&self.pattern, &self.rect, symmetry)?,
            unphased: Edit::turn(&self.unphased, &self.rect, symmetry)?,
            grip: rect.centre(),
            rect,
            ..self
        })
    }

    /// The piece some generations on, having moved as it would on the board.
    pub(super) fn in_phase(
        self,
        phase: u64,
        rule: &Rule,
        control: &Control,
    ) -> Result<Self, TaskError> {
        let pattern = advanced(&self.unphased.with_rule(rule.clone())?, phase, control)?;
        let rect =
            pattern.full_bounds().ok_or_else(|| TaskError::new("the piece would die out"))?;
        Ok(Self { population: pattern.population(), pattern, rect, phase, ..self })
    }
}
