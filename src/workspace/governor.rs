//! Chooses the step at Max speed, from the throughput that each size is measured to give.
//!
//! Quick steps always grow. Slow ones may be slow whatever their size, as a large machine's are,
//! so another size is tried, and the larger of the two is kept only if it is clearly faster.

use std::time::Duration;

/// A step that takes less than this, drawing included, still makes a moving picture when doubled.
const QUICK: Duration = Duration::from_millis(100);
/// The step may double once in this long, so that the eye can follow the build-up.
const DOUBLING_TIME: Duration = Duration::from_millis(600);
/// A larger step must be this many times faster to be worth a jerkier picture.
const WORTHWHILE_GAIN: f64 = 1.15;
/// After a failed trial, this many times its length passes before the next.
const REST_PER_TRIAL: u32 = 3;
const MAX_EXPONENT: u32 = 100;

/// The time that a step of 2^`exponent` generations takes.
#[derive(Clone, Copy)]
struct Measure {
    exponent: u32,
    time: Duration,
}

impl Measure {
    fn rate(self) -> f64 {
        f64::from(self.exponent).exp2() / self.time.as_secs_f64()
    }

    fn is_better_than(self, other: Self) -> bool {
        match self.exponent > other.exponent {
            true => self.rate() > WORTHWHILE_GAIN * other.rate(),
            false => WORTHWHILE_GAIN * self.rate() >= other.rate(),
        }
    }
}

/// A size that is being tried against the one before it.
struct Trial {
    against: Measure,
    /// The first step of a size finds nothing remembered, so it gets a second.
    first: Option<Duration>,
}

pub(super) struct Governor {
    /// The step is two to this power.
    pub exponent: u32,
    first_exponent: u32,
    elapsed: Duration,
    trial: Option<Trial>,
    next_trial: Duration,
    tries_larger: bool,
}

impl Governor {
    pub fn new(exponent: u32) -> Self {
        let (elapsed, next_trial) = Default::default();
        Self {
            exponent,
            first_exponent: exponent,
            elapsed,
            trial: None,
            next_trial,
            tries_larger: true,
        }
    }

    /// `time` is from the end of the step before.
    pub fn stepped(&mut self, time: Duration) {
        self.elapsed += time;
        let now = Measure { exponent: self.exponent, time };
        match self.trial.take() {
            _ if time < QUICK => {
                self.tries_larger = true;
                self.change_by(1);
            }
            Some(Trial { against, .. }) if now.is_better_than(against) => {
                // If the time has hardly grown with the size, much larger steps are safe to try.
                let is_flat = time < against.time.mul_f64(1.6);
                self.try_another(now, if is_flat { 3 } else { 1 });
            }
            Some(Trial { against, first: None }) => {
                self.trial = Some(Trial { against, first: Some(time) })
            }
            Some(Trial { against, first: Some(first) }) => {
                (self.exponent, self.tries_larger) = (against.exponent, !self.tries_larger);
                self.next_trial = self.elapsed + REST_PER_TRIAL * (first + time);
            }
            None if self.elapsed >= self.next_trial => self.try_another(now, 2),
            None => {}
        }
    }

    fn try_another(&mut self, against: Measure, doublings: i32) {
        self.tries_larger |= self.exponent == 0;
        self.change_by(if self.tries_larger { doublings } else { -1 });
        self.trial = (self.exponent != against.exponent).then_some(Trial { against, first: None });
    }

    fn change_by(&mut self, doublings: i32) {
        let allowed = self.first_exponent + self.elapsed.div_duration_f32(DOUBLING_TIME) as u32;
        let ceiling = allowed.min(MAX_EXPONENT).max(self.first_exponent);
        self.exponent = self.exponent.saturating_add_signed(doublings).min(ceiling);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The generation reached after some seconds, and the step then, if steps take this long.
    fn after(seconds: f64, cost: impl Fn(f64) -> f64) -> (f64, f64) {
        let (mut governor, mut generation) = (Governor::new(0), 0.0);
        let step = |governor: &Governor| f64::from(governor.exponent).exp2();
        while governor.elapsed.as_secs_f64() < seconds {
            generation += step(&governor);
            governor.stepped(Duration::from_secs_f64(cost(step(&governor))));
        }
        (generation, step(&governor))
    }

    #[test]
    fn free_steps_build_up_where_they_can_be_seen() {
        assert!((500.0..3000.0).contains(&after(3.0, |_| 0.016).0));
        assert!(after(30.0, |_| 0.016).0 > 1e12);
    }

    #[test]
    fn steps_that_are_slow_at_any_size_grow_until_size_tells() {
        let cost = |step| 1.6 + step / 1500.0;
        let (_, step) = after(20.0, cost);
        assert!(step / cost(step) > 750.0, "{step}");
    }

    #[test]
    fn chaos_gets_steps_that_hide_the_overhead_and_no_larger() {
        let cost = |step| 0.2 + step / 100.0;
        for seconds in [20.0, 60.0, 600.0] {
            let (generation, step) = after(seconds, cost);
            assert!(generation / seconds > 50.0 && cost(step) < 3.0, "{generation}, {step}");
        }
    }
}
