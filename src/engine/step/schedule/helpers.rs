//! Whether more threads help a pattern's jumps.
//!
//! A machine or a lattice gas has few new squares at a time. Threads then work on the same ones, and
//! each waits for cache lines that another has written, so together they are slower than one.

use crate::engine::step::{recursion::Effort, tiles::Layout};

/// Threads do not help if they repeat too many of each other's squares, and finish less than this
/// many times as many as the busiest does.
const LEAST_GAIN: f64 = 1.8;
/// A shorter jump, in seconds, mostly measures the starting of threads.
const SHORTEST_JUDGED: f64 = 1e-3;
/// They are tried again when the run has taken so many times as long.
const WAIT: f64 = 12.0;
/// After so many seconds, they are tried however small the groups are.
const LONG_RUN: f64 = 0.2;

pub(super) struct Helpers {
    /// The share of their squares that threads may repeat.
    most_repeated: f64,
    /// The mean number of squares in one thread's groups, below which they are not worth sharing.
    least_group: f64,
    /// The time of the run, in seconds, at which they may be used again.
    next_try: f64,
    /// Whether the last jump was on one thread, and its groups were too small.
    is_narrow: bool,
}

impl Helpers {
    pub fn new(layout: Layout) -> Self {
        let (most_repeated, least_group) = match layout {
            // Under a diagram they also repeat small squares, which each keeps for itself.
            Layout::Cells => (0.05, 15.0),
            Layout::Overlapping | Layout::Staggered => (0.15, 8.0),
        };
        Self { most_repeated, least_group, next_try: 0.0, is_narrow: false }
    }

    pub fn are_wanted(&self, total_seconds: f64) -> bool {
        total_seconds >= self.next_try && (!self.is_narrow || total_seconds >= LONG_RUN)
    }

    /// A jump took `seconds`, of the run's `total_seconds`.
    pub fn judge(&mut self, effort: Effort, seconds: f64, total_seconds: f64) {
        let Effort { squares, groups, repeated, by_helpers, by_busiest_helper, .. } = effort;
        self.is_narrow =
            by_busiest_helper == 0 && (squares as f64) < self.least_group * groups as f64;
        let share_repeated = repeated as f64 / squares.max(1) as f64;
        let gain = (squares - repeated + by_helpers) as f64 / squares.max(by_busiest_helper) as f64;
        if seconds >= SHORTEST_JUDGED && share_repeated > self.most_repeated && gain < LEAST_GAIN {
            self.next_try = WAIT * total_seconds;
        }
    }
}
