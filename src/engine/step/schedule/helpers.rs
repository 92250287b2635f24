//! Whether more threads help a pattern's jumps.
//!
//! A machine or a lattice gas has few new squares at a time. Threads then work on the same ones, and
//! each waits for cache lines that another has written, so together they are slower than one.

use crate::engine::step::recursion::Effort;

/// Threads do not help if they repeat this share of each other's squares, and finish less than
/// `LEAST_GAIN` times as many as the first does.
const MOST_REPEATED: f64 = 0.15;
const LEAST_GAIN: f64 = 1.8;
/// A shorter jump, in seconds, mostly measures the starting of threads.
const SHORTEST_JUDGED: f64 = 1e-3;
/// They are tried again when the run has taken so many times as long.
const WAIT: f64 = 6.0;

#[derive(Default)]
pub(super) struct Helpers {
    /// The time of the run, in seconds, at which they may be used again.
    next_try: f64,
}

impl Helpers {
    pub fn are_wanted(&self, total_seconds: f64) -> bool {
        total_seconds >= self.next_try
    }

    /// A jump took `seconds`, of the run's `total_seconds`.
    pub fn judge(&mut self, effort: Effort, seconds: f64, total_seconds: f64) {
        let Effort { squares, repeated, by_helpers, .. } = effort;
        let share = |count: usize| count as f64 / squares.max(1) as f64;
        if seconds >= SHORTEST_JUDGED
            && share(repeated) > MOST_REPEATED
            && share(squares - repeated + by_helpers) < LEAST_GAIN
        {
            self.next_try = WAIT * total_seconds;
        }
    }
}
