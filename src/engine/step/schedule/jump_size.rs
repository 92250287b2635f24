//! How far one jump may go. Larger jumps are faster, but show no progress until they end, and
//! need more memory.

use num_bigint::BigUint;

use super::hashing_share::JumpCost;
use crate::engine::step::{jump::Jump, recursion::Effort};

/// Jumps double until one takes this many seconds, or an eighth of the run so far. That bounds
/// what an interruption loses, and still lets a long run reach its large jumps.
const QUICK_JUMP: f64 = 0.25;
/// The size of a large tree's first jump.
const BOLD_EXPONENT: u32 = 10;
/// The seconds that it may take. That is more than a quick jump, since the short one that would
/// replace it goes through the whole tree too, and leaves results that no later jump asks for.
pub(super) const BOLD_TIME: f64 = 1.0;
const MAX_DOUBLINGS: u32 = 6;
/// After a jump that needed this many collections, the next is half as large.
const COLLECTIONS_TO_HALVE: usize = 4;
/// A jump that needs this many is given up, for two of half its size.
const COLLECTIONS_TO_ABANDON: usize = 24;

pub(super) struct JumpSize {
    max_exponent: u32,
    /// Whether that is a guess, which no jump has borne out.
    is_bold: bool,
    /// The last jump's collections, if the next is the first of a larger size.
    collections_before_trial: Option<usize>,
    /// The jumps to take before trying a larger size again, and how many that was last time.
    wait: u32,
    last_wait: u32,
}

impl Default for JumpSize {
    fn default() -> Self {
        Self {
            max_exponent: Jump::LEAST_EXPONENT,
            is_bold: false,
            collections_before_trial: None,
            wait: 0,
            last_wait: 0,
        }
    }
}

impl JumpSize {
    /// Skips the short jumps, each of which would go through the whole of a large tree.
    pub fn start_boldly(&mut self) {
        (self.max_exponent, self.is_bold) = (BOLD_EXPONENT, true);
    }

    /// Whether nothing is known of how long this jump takes, so that it needs a deadline.
    pub fn is_bold(&self, jump: Jump) -> bool {
        self.is_bold && jump.can_split()
    }

    pub fn towards(&self, remaining: &BigUint) -> Jump {
        Jump::towards(remaining, self.max_exponent)
    }

    /// Once its working set outgrows the budget, a jump twice as long can take twenty times as
    /// long. So a new size is given up as soon as it does clearly worse than two of the old.
    pub fn most_collections(&self, jump: Jump) -> usize {
        match self.collections_before_trial {
            _ if !jump.can_split() => usize::MAX,
            Some(before) if jump.exponent() == self.max_exponent => 2 * before + 2,
            _ => COLLECTIONS_TO_ABANDON,
        }
    }

    /// `jump` took `seconds`, of the run's `total_seconds`.
    pub fn adapt(&mut self, jump: Jump, seconds: f64, total_seconds: f64, cost: JumpCost) {
        if std::mem::take(&mut self.is_bold) {
            self.max_exponent = jump.exponent().max(Jump::LEAST_EXPONENT);
        }
        let Effort { squares, at_full_speed, .. } = cost.effort;
        // Every jump goes through the whole tree. While that is most of its work, a much longer
        // one takes little more time.
        let spare = (squares / (at_full_speed + 1)).max(1).ilog2().min(MAX_DOUBLINGS);
        let was_quick = seconds < QUICK_JUMP.max(total_seconds / 8.0);
        if cost.collections >= COLLECTIONS_TO_HALVE {
            self.halve(jump);
        } else if jump.exponent() == self.max_exponent {
            let doublings = if self.wait > 0 { 0 } else { spare.max(was_quick.into()) };
            if self.collections_before_trial.is_some() {
                self.last_wait = 0;
            }
            self.collections_before_trial = (doublings == 1).then_some(cost.collections);
            self.wait = self.wait.saturating_sub(1);
            self.max_exponent += doublings;
        }
    }

    /// A jump was given up for want of memory.
    pub fn back_off(&mut self, jump: Jump) {
        self.last_wait = (2 * self.last_wait).clamp(4, 64);
        self.wait = self.last_wait;
        self.halve(jump);
    }

    /// Whether the next jump is to be at least eight times as long as this one.
    pub fn has_outgrown(&self, jump: Jump) -> bool {
        self.max_exponent >= jump.exponent() + 3
    }

    pub fn halve(&mut self, jump: Jump) {
        self.collections_before_trial = None;
        let half =
            if std::mem::take(&mut self.is_bold) { 0 } else { jump.exponent().saturating_sub(1) };
        self.max_exponent = half.max(Jump::LEAST_EXPONENT);
    }
}
