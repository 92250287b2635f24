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
    /// It is a selection being dragged, and not a paste.
    pub(super) is_lifted: bool,
}

impl Floating {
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
