//! Cells that hang from the pointer until they are dropped.

use crate::{
    app::simulation::Edit,
    engine::{Error, Pattern, Point, Rect},
    rule::Symmetry,
};

/// It is drawn at an offset, and moved in earnest only when it is dropped.
#[derive(Clone)]
pub(in crate::app::window) struct Floating {
    pub pattern: Pattern,
    pub(super) rect: Rect,
    /// The pattern's cell that lies under the pointer.
    pub(super) grip: Point,
    /// The board's cell that lies under the pointer.
    pub(super) pointer: Point,
    pub kind: Kind,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::app::window) enum Kind {
    /// It is dropped once.
    Paste,
    /// It stays in hand after each drop. It may be from a slot of the hotbar.
    Stamp(Option<usize>),
    /// A selection that is being dragged.
    Lifted,
}

impl Floating {
    /// Held by its middle. `None` if it has no cells.
    pub fn new(pattern: Pattern, pointer: Point, kind: Kind) -> Option<Self> {
        let rect = pattern.full_bounds()?;
        Some(Self { pattern, grip: rect.centre(), rect, pointer, kind })
    }

    pub fn offset(&self) -> Point {
        &self.pointer - &self.grip
    }

    /// The board's cells that it covers.
    pub fn outline(&self) -> Rect {
        self.rect.moved(&self.offset())
    }

    pub(super) fn turned(self, symmetry: Symmetry) -> Result<Self, Error> {
        let rect = Edit::turned_rect(&self.rect, symmetry);
        Ok(Self {
            pattern: Edit::turn(&self.pattern, &self.rect, symmetry)?,
            grip: rect.centre(),
            rect,
            ..self
        })
    }
}
