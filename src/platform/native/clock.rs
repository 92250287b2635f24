//! The time for which a thread has run.

use std::{
    cell::Cell,
    time::{Duration, Instant},
};

use cpu_time::ThreadTime;

/// Asking the system is slow and coarse, so shorter intervals go by the wall clock.
const SHORT: Duration = Duration::from_micros(200);

#[derive(Clone, Copy)]
struct Reading {
    at: Instant,
    time: Duration,
    /// When the system was last asked, and its answer.
    asked: (Instant, Option<Duration>),
}

pub(crate) fn thread_time() -> Duration {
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_never_goes_back_and_does_not_count_a_wait() {
        let readings = Vec::from_iter((0..100_000).map(|_| thread_time()));
        assert!(readings.is_sorted() && readings[0] < readings[99_999]);
        let (start, wait) = (thread_time(), Duration::from_millis(200));
        std::thread::sleep(wait);
        assert!(thread_time() - start < wait / 2);
    }
}
