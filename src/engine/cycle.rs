//! Noticing that something has come back.

use super::{Error, Pattern, Point, Rect};

/// Brent's method: each state is compared with one earlier state, the *landmark*, which is
/// replaced at intervals that double. That finds a multiple of any period, in constant memory.
pub(crate) struct CycleFinder<S> {
    landmark: Option<S>,
    steps: u64,
    next_replacement: u64,
}

impl<S> CycleFinder<S> {
    /// No longer cycle is found, so that the products in a `Track` fit their integers.
    pub const MAX_PERIOD: u64 = 1 << 30;

    /// The first landmark is taken at this step, counting from 1.
    pub fn from_step(first: u64) -> Self {
        Self { landmark: None, steps: 0, next_replacement: first }
    }

    #[inline(always)]
    pub fn landmark(&mut self) -> Option<&mut S> {
        self.landmark.as_mut()
    }

    /// Passes a state that did not match the landmark.
    #[inline(always)]
    pub fn step(&mut self, present: impl FnOnce() -> S) {
        self.steps += 1;
        if self.steps == self.next_replacement {
            self.landmark = Some(present());
            self.next_replacement += self.steps.min(Self::MAX_PERIOD);
        }
    }
}

impl Pattern {
    /// How far `earlier` has moved, if this pattern is a copy of it and will behave as it did.
    /// Each comes with its full bounds.
    pub(crate) fn shift_from(
        &self,
        bounds: &Rect,
        (earlier, earlier_bounds): (&Self, &Rect),
    ) -> Result<Option<Point>, Error> {
        let shift = bounds.min() - earlier_bounds.min();
        let is_copy = earlier_bounds.moved(&shift) == *bounds
            && self.behaves_as(earlier, &shift)
            && earlier.translate(&shift)?.has_same_cells(self);
        Ok(is_copy.then_some(shift))
    }
}
