//! The numbers of generations that one pass of the recursion can do.

use num_bigint::BigUint;

use crate::engine::{Level, kernel::MAX_GENERATIONS};

/// A number of generations that the recursion can do in one pass.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(super) enum Jump {
    /// Fewer than 16, all done in the base case.
    Few(u32),
    /// Two to this power, which is at least 4.
    PowerOfTwo(u32),
}

impl Jump {
    pub const LEAST_EXPONENT: u32 = MAX_GENERATIONS.ilog2();

    /// The first jump towards a count that is not zero. Low bits go first, so that a run grows
    /// into its large jumps.
    pub fn towards(remaining: &BigUint, max_exponent: u32) -> Self {
        match remaining.iter_u32_digits().next().unwrap_or(0) % MAX_GENERATIONS {
            0 => Self::PowerOfTwo(max_exponent.min(remaining.trailing_zeros().unwrap_or(0) as u32)),
            few => Self::Few(few),
        }
    }

    pub fn generations(self) -> BigUint {
        match self {
            Self::Few(count) => count.into(),
            Self::PowerOfTwo(exponent) => BigUint::from(1u8) << exponent,
        }
    }

    pub fn exponent(self) -> u32 {
        if let Self::PowerOfTwo(exponent) = self { exponent } else { 0 }
    }

    /// Whether two jumps of half the size can take its place.
    pub fn can_split(self) -> bool {
        self.exponent() > Self::LEAST_EXPONENT
    }

    /// Whether squares of this level advance as far as they can.
    #[inline]
    pub fn is_full_speed_at(self, level: Level) -> bool {
        level.get() <= self.exponent() + 2
    }

    #[inline]
    pub fn base_generations(self) -> u32 {
        if let Self::Few(count) = self { count } else { MAX_GENERATIONS }
    }
}
