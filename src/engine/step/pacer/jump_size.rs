//! How far one jump may go. Larger jumps are faster, but show no progress until they end, and
//! need more memory.

use num_bigint::BigUint;

use crate::engine::step::jump::Jump;

/// Jumps double until one takes this many seconds, or an eighth of the run so far. That bounds
/// what an interruption loses, and still lets a long run reach its large jumps.
const QUICK_JUMP: f64 = 0.25;
/// After a jump that needed this many collections, the next is half as large.
const COLLECTIONS_TO_HALVE: usize = 4;
/// A jump that needs this many is given up, for two of half its size.
const COLLECTIONS_TO_ABANDON: usize = 24;

pub(super) struct JumpSize {
    max_exponent: u32,
}

impl Default for JumpSize {
    fn default() -> Self {
        Self { max_exponent: Jump::LEAST_EXPONENT }
    }
}

impl JumpSize {
    pub fn towards(&self, remaining: &BigUint) -> Jump {
        Jump::towards(remaining, self.max_exponent)
    }

    pub fn most_collections(jump: Jump) -> usize {
        if jump.can_split() { COLLECTIONS_TO_ABANDON } else { usize::MAX }
    }

    /// `jump` took `seconds`, of the run's `total_seconds`.
    pub fn adapt(&mut self, jump: Jump, seconds: f64, total_seconds: f64, collections: usize) {
        let was_quick = seconds < QUICK_JUMP.max(total_seconds / 8.0);
        if collections >= COLLECTIONS_TO_HALVE {
            self.halve(jump);
        } else if was_quick && jump.exponent() == self.max_exponent {
            self.max_exponent += 1;
        }
    }

    pub fn halve(&mut self, jump: Jump) {
        self.max_exponent = jump.exponent().saturating_sub(1).max(Jump::LEAST_EXPONENT);
    }
}
