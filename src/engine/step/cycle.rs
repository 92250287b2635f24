//! Notices that a pattern has come back, by Brent's method: each is compared with one earlier
//! pattern, which is replaced after 1, 2, 4, ... comparisons.

use num_bigint::{BigInt, BigUint};
use num_integer::Integer;

use crate::engine::{Error, Pattern, Point, Rect};

#[derive(Default)]
pub(super) struct CycleSearch {
    earlier: Option<(Pattern, Rect)>,
    visits: u64,
    found: Option<Cycle>,
}

/// A multiple of the true period, and how far the pattern moves in it.
pub(super) struct Cycle {
    period: BigUint,
    shift: Point,
}

impl CycleSearch {
    /// Takes in a later generation, and returns the cycle that the pattern is in, if that is known.
    pub fn visit(&mut self, pattern: &Pattern) -> Result<Option<&Cycle>, Error> {
        if let (None, Some(bounds)) = (&self.found, pattern.full_bounds()) {
            self.found = self.cycle_to(pattern, &bounds)?;
            self.visits += 1;
            if self.visits.is_power_of_two() {
                self.earlier = Some((pattern.clone(), bounds));
            }
        }
        Ok(self.found.as_ref())
    }

    fn cycle_to(&self, pattern: &Pattern, bounds: &Rect) -> Result<Option<Cycle>, Error> {
        let Some((earlier, earlier_bounds)) = &self.earlier else { return Ok(None) };
        let shift = bounds.min() - earlier_bounds.min();
        let is_possible = earlier.generation() < pattern.generation()
            && earlier_bounds.moved(&shift) == *bounds
            && pattern.behaves_as(earlier, &shift);
        let is_same = is_possible && earlier.translate(&shift)?.has_same_cells(pattern);
        Ok(is_same.then(|| Cycle { period: pattern.generation() - earlier.generation(), shift }))
    }
}

impl Cycle {
    /// The pattern after as many whole cycles as fit before `target`.
    pub fn skip(&self, pattern: Pattern, target: &BigUint) -> Result<Pattern, Error> {
        let (cycles, rest) = (target - pattern.generation()).div_rem(&self.period);
        let cycles = BigInt::from(cycles);
        let moved =
            pattern.translate(&Point::new(&self.shift.x * &cycles, &self.shift.y * cycles))?;
        moved.with_generation(target - rest)
    }
}
