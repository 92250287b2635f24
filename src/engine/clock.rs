//! The engine's only source of time. Time chooses among methods, and never changes a result.

use std::{
    cell::Cell,
    time::{Duration, Instant},
};

use cpu_time::ThreadTime;

pub(crate) trait Clock: Send + Sync {
    /// The time since some moment, which may differ from thread to thread.
    fn now(&self) -> Duration;

    fn since(&self, start: Duration) -> Duration {
        self.now().saturating_sub(start)
    }
}

/// The time for which the calling thread has run. On a busy machine, a wait for the processor
/// would otherwise count against whichever method was in use.
pub(super) struct ThreadClock;

/// Asking the system is slow and coarse, so shorter intervals go by the wall clock.
const SHORT: Duration = Duration::from_micros(200);

#[derive(Clone, Copy)]
struct Reading {
    at: Instant,
    time: Duration,
    /// When the system was last asked, and its answer.
    asked: (Instant, Option<Duration>),
}

impl Clock for ThreadClock {
    fn now(&self) -> Duration {
        thread_local!(static LAST: Cell<Option<Reading>> = const { Cell::new(None) });
        let at = Instant::now();
        let ask = || (at, ThreadTime::try_now().ok().map(|time| time.as_duration()));
        let last = LAST.get().unwrap_or_else(|| Reading { at, time: Duration::ZERO, asked: ask() });
        let asked = if at - last.asked.0 < SHORT { last.asked } else { ask() };
        let passed = match (at - last.at, asked.1.zip(last.asked.1)) {
            (gap, Some((now, then))) if gap >= SHORT => gap.min(now.saturating_sub(then)),
            (gap, _) => gap,
        };
        LAST.set(Some(Reading { at, time: last.time + passed, asked }));
        last.time + passed
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_never_goes_back_and_does_not_count_a_wait() {
        let readings = Vec::from_iter((0..100_000).map(|_| ThreadClock.now()));
        assert!(readings.is_sorted() && readings[0] < readings[99_999]);
        let (start, wait) = (ThreadClock.now(), Duration::from_millis(200));
        std::thread::sleep(wait);
        assert!(ThreadClock.since(start) < wait / 2);
    }
}
