//! Whether more threads help a pattern's jumps.
//!
//! A machine or a lattice gas has few new squares at a time. Threads then work on the same ones, and
//! each waits for cache lines that another has written, so together they are slower than one.

use crate::engine::step::{recursion::Effort, tiles::Layout};

/// Threads do not help if they repeat this share of each other's squares, and finish less than
/// `LEAST_GAIN` times as many as the busiest does.
const MOST_REPEATED: f64 = 0.15;
const LEAST_GAIN: f64 = 1.8;
/// Under a diagram they also repeat small squares, which each keeps for itself and are not counted.
const MOST_REPEATED_IN_DIAGRAMS: f64 = 0.05;
/// A shorter jump, in seconds, mostly measures the starting of threads.
const SHORTEST_JUDGED: f64 = 1e-3;
/// They are tried again when the run has taken so many times as long.
const WAIT: f64 = 12.0;

pub(super) struct Helpers {
    most_repeated: f64,
    /// The time of the run, in seconds, at which they may be used again.
    next_try: f64,
}

impl Helpers {
    pub fn new(layout: Layout) -> Self {
        let most_repeated =
            if layout == Layout::Cells { MOST_REPEATED_IN_DIAGRAMS } else { MOST_REPEATED };
        Self { most_repeated, next_try: 0.0 }
    }

    pub fn are_wanted(&self, total_seconds: f64) -> bool {
        total_seconds >= self.next_try
    }

    /// A jump took `seconds`, of the run's `total_seconds`.
    pub fn judge(&mut self, effort: Effort, seconds: f64, total_seconds: f64) {
        let Effort { squares, repeated, by_helpers, by_busiest_helper, .. } = effort;
        let share_repeated = repeated as f64 / squares.max(1) as f64;
        let gain = (squares - repeated + by_helpers) as f64 / squares.max(by_busiest_helper) as f64;
        if seconds >= SHORTEST_JUDGED && share_repeated > self.most_repeated && gain < LEAST_GAIN {
            self.next_try = WAIT * total_seconds;
        }
    }
}
