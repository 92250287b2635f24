//! What a pass of the tiles has taken lately, in seconds.

/// Turns are timed together until they have taken this long, since a clock may be coarse.
const SHORTEST_TIMED: f64 = 5e-6;
/// The mean is mostly of this last share of the time, since a pattern changes as it runs.
const RECENT_SHARE: f64 = 0.125;

#[derive(Default)]
pub(super) struct PassTimes {
    /// The last two timings, the latest first.
    timings: [Option<f64>; 2],
    count: u32,
    total_seconds: f64,
    recent: Span,
    /// The turns since the last timing.
    untimed: Span,
}

#[derive(Clone, Copy, Default)]
struct Span {
    passes: f64,
    seconds: f64,
}

impl Span {
    fn scaled_then(self, factor: f64, more: Self) -> Self {
        Self {
            passes: factor * self.passes + more.passes,
            seconds: factor * self.seconds + more.seconds,
        }
    }
}

impl PassTimes {
    pub fn record(&mut self, passes: f64, seconds: f64) {
        self.untimed = self.untimed.scaled_then(1.0, Span { passes, seconds });
        if self.untimed.seconds >= SHORTEST_TIMED {
            let timed = std::mem::take(&mut self.untimed);
            self.timings = [Some(timed.seconds / timed.passes), self.timings[0]];
            self.count = self.count.saturating_add(1);
            self.total_seconds += timed.seconds;
            let kept = (RECENT_SHARE * self.total_seconds / self.recent.seconds).min(1.0);
            self.recent = self.recent.scaled_then(kept, timed);
        }
    }

    pub fn count(&self) -> u32 {
        self.count
    }

    pub fn total_seconds(&self) -> f64 {
        self.total_seconds
    }

    /// The lesser of the last two timings, so that one stall does not look like a change in the
    /// pattern. The first is compared with what was `expected`.
    pub fn latest(&self, expected: Option<f64>) -> Option<f64> {
        let [latest, before] = self.timings;
        Some(latest?.min(before.or(expected).unwrap_or(f64::MAX)))
    }

    pub fn mean(&self) -> Option<f64> {
        (self.count > 0).then(|| self.recent.seconds / self.recent.passes)
    }
}
