//! The numbers of generations that one pass of the recursion can do.
//!
//! A square advances in two stages, each of up to half its reach. For a jump that is less than its
//! reach, the first stage goes either all the way or not at all, and the second does the rest. So
//! each level takes one bit of the count.

use num_bigint::BigUint;

use crate::engine::{Level, kernel::MAX_GENERATIONS, store::Span};

/// `odd << shift` generations.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(super) struct Jump {
    odd: u64,
    shift: u32,
}

impl Jump {
    pub const LEAST_EXPONENT: u32 = MAX_GENERATIONS.ilog2();

    /// The first jump, of at most `2^max_exponent`, towards a count that is not zero. Low bits go
    /// first, so that a run grows into its large jumps.
    pub fn towards(remaining: &BigUint, max_exponent: u32) -> Self {
        let shift = remaining.trailing_zeros().unwrap_or(0) as u32;
        let bits = (shift..max_exponent).take(63).map(|bit| u64::from(remaining.bit(bit.into())));
        match bits.zip(0..).map(|(bit, place)| bit << place).sum() {
            0 => Self { odd: 1, shift: max_exponent },
            odd => Self { odd, shift },
        }
    }

    /// The jump that gave these `generations`.
    pub fn of(generations: &BigUint) -> Self {
        Self::towards(generations, generations.bits() as u32)
    }

    /// How far light goes in it, at 1 or 2 cells a generation. The recursion counts in cells.
    pub fn distance_at(self, speed: u32) -> Self {
        Self { shift: self.shift + speed.ilog2(), ..self }
    }

    pub fn generations(self) -> BigUint {
        BigUint::from(self.odd) << self.shift
    }

    pub fn span(self) -> Span {
        Span::Part { odd: self.odd, shift: self.shift }
    }

    /// The exponent of the least power of two that is at least this jump.
    pub fn exponent(self) -> u32 {
        self.shift + self.odd.next_power_of_two().ilog2()
    }

    /// Whether smaller jumps can take its place.
    pub fn can_split(self) -> bool {
        self.exponent() > Self::LEAST_EXPONENT
    }

    /// Whether what is left of it at this level is as far as a square can advance.
    #[inline]
    pub fn is_full_speed_at(self, level: Level) -> bool {
        level.get() <= self.shift + 2
    }

    /// Whether time passes in the first stage of squares of this level.
    #[inline]
    pub fn has_first_stage_at(self, level: Level) -> bool {
        match (level.get() - 3).checked_sub(self.shift) {
            Some(bit) => (self.odd - 1).unbounded_shr(bit) & 1 == 1,
            None => true,
        }
    }

    /// What is left of it for the base case, if that is not at full speed.
    #[inline]
    pub fn base_generations(self) -> u32 {
        (self.odd as u32).unbounded_shl(self.shift) % MAX_GENERATIONS
    }
}
