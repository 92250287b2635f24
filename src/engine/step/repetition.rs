//! Skips whole cycles of a pattern that has come back.

use num_bigint::{BigInt, BigUint};
use num_integer::Integer;

use crate::engine::{CycleFinder, Error, Pattern, Point, Rect};

pub(super) struct RepetitionWatch {
    finder: CycleFinder<(Pattern, Rect)>,
    found: Option<Repetition>,
}

/// A multiple of the true period, and how far the pattern moves in it.
pub(super) struct Repetition {
    period: BigUint,
    shift: Point,
}

impl RepetitionWatch {
    pub fn new() -> Self {
        Self { finder: CycleFinder::from_step(1), found: None }
    }

    /// Takes in a later generation, and returns how the pattern repeats, if that is known.
    pub fn visit(&mut self, pattern: &Pattern) -> Result<Option<&Repetition>, Error> {
        if let (None, Some(bounds)) = (&self.found, pattern.full_bounds()) {
            if let Some((earlier, earlier_bounds)) = self.finder.landmark()
                && earlier.generation() < pattern.generation()
                && let Some(shift) = pattern.shift_from(&bounds, (earlier, earlier_bounds))?
            {
                let period = pattern.generation() - earlier.generation();
                self.found = Some(Repetition { period, shift });
            }
            self.finder.step(|| (pattern.clone(), bounds));
        }
        Ok(self.found.as_ref())
    }
}

impl Repetition {
    /// The pattern after as many whole cycles as fit before `target`.
    pub fn skip(&self, pattern: Pattern, target: &BigUint) -> Result<Pattern, Error> {
        let (cycles, rest) = (target - pattern.generation()).div_rem(&self.period);
        let cycles = BigInt::from(cycles);
        let moved =
            pattern.translate(&Point::new(&self.shift.x * &cycles, &self.shift.y * cycles))?;
        moved.with_generation(target - rest)
    }
}
