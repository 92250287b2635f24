//! Whether threads that meet after each generation are quicker than one.
//!
//! All wait for the slowest, so on a busy machine, or a virtual one whose cores are shared, they
//! can take twice as long.

use std::time::Duration;

/// After a round that threads lost, one goes alone for so many times as long.
const WAIT: u32 = 8;

#[derive(Default)]
pub(super) struct Lockstep {
    /// The seconds that a unit of work last took one thread.
    alone: Option<f64>,
    wait: Duration,
}

impl Lockstep {
    pub fn is_worth_trying(&self) -> bool {
        self.alone.is_some() && self.wait.is_zero()
    }

    /// A round of so much work, which was enough to share, took this long.
    pub fn record(&mut self, threads: usize, work: usize, took: Duration) {
        let rate = took.as_secs_f64() / work as f64;
        if threads == 1 {
            (self.alone, self.wait) = (Some(rate), self.wait.saturating_sub(took));
        } else if self.alone.is_some_and(|alone| rate > alone) {
            self.wait = WAIT * took;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Of a hundred rounds that take one thread 10 ms.
    fn shared_rounds(milliseconds_shared: u64) -> usize {
        let mut lockstep = Lockstep::default();
        let is_shared = |_: &u32| {
            let is_shared = lockstep.is_worth_trying();
            let (threads, took) = if is_shared { (2, milliseconds_shared) } else { (1, 10) };
            lockstep.record(threads, 1000, Duration::from_millis(took));
            is_shared
        };
        (0..100).filter(is_shared).count()
    }

    #[test]
    fn threads_that_win_are_kept_and_those_that_lose_are_seldom_tried() {
        assert_eq!([6, 20].map(shared_rounds), [99, 6]);
    }
}
