//! When the next step is due, and how large it is.

use std::time::Duration;

use bevy::prelude::*;
use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::Simulation;

/// At Max speed, steps grow while they are quicker than the first, and shrink when they are slower
/// than the second.
const STEP_TIMES: [Duration; 2] = [Duration::from_millis(25), Duration::from_millis(90)];
/// They double no oftener than this, so that the eye can follow.
const DOUBLING_TIME: Duration = Duration::from_millis(120);
const MAX_SPEED_BITS: u64 = 100;
const RATE_WINDOW: Duration = Duration::from_millis(500);

pub(in crate::app) struct Clock {
    pub step: BigUint,
    pub is_running: bool,
    pub max_speed: bool,
    /// Generations a second, as last measured.
    pub rate: f64,
    /// Counts runs, so that each is one thing to undo.
    pub(super) run: u64,
    /// The run pauses on reaching this generation.
    pub(super) stop_at: Option<BigUint>,
    timer: Timer,
    is_due: bool,
    since_doubling: Duration,
    /// The time and the generations since the rate was measured.
    meter: (Duration, f64),
}

pub(super) fn tick(mut simulation: ResMut<Simulation>, time: Res<Time<Real>>) {
    // Real time, since virtual time is clamped and would slow a run on a slow renderer.
    let clock = &mut simulation.clock;
    if clock.is_running {
        clock.is_due |= clock.timer.tick(time.delta()).just_finished() || clock.max_speed;
        clock.since_doubling += time.delta();
        clock.meter.0 += time.delta();
    }
}

impl Clock {
    pub(super) fn new(interval: Duration, step: BigUint) -> Self {
        Self {
            step,
            is_running: false,
            max_speed: false,
            rate: 0.0,
            run: 0,
            stop_at: None,
            timer: Timer::new(interval, TimerMode::Repeating),
            is_due: false,
            since_doubling: Duration::ZERO,
            meter: Default::default(),
        }
    }

    pub fn interval(&self) -> Duration {
        self.timer.duration()
    }

    pub(super) fn set_interval(&mut self, interval: Duration) {
        self.timer.set_duration(interval);
    }

    pub(super) fn start(&mut self, stop_at: Option<BigUint>) {
        *self = Self {
            is_running: true,
            max_speed: self.max_speed,
            run: self.run + 1,
            stop_at,
            ..Self::new(self.interval(), self.step.clone())
        };
    }

    pub(super) fn pause(&mut self) {
        (self.is_running, self.is_due, self.stop_at, self.rate) = (false, false, None, 0.0);
    }

    pub(super) fn until_due(&self) -> Option<Duration> {
        let at_once = self.is_due || self.max_speed;
        self.is_running.then(|| {
            if at_once {
                Duration::ZERO
            } else {
                self.interval().saturating_sub(self.timer.elapsed())
            }
        })
    }

    /// The size of the step to take from `generation`, if one is due.
    pub(super) fn take_step(&mut self, generation: &BigUint) -> Option<BigUint> {
        let left = self.stop_at.as_ref().map(|stop| stop - stop.min(generation));
        std::mem::take(&mut self.is_due)
            .then(|| left.into_iter().fold(self.step.clone(), BigUint::min))
    }

    pub(super) fn stepped(&mut self, generations: &BigUint, took: Duration) {
        self.meter.1 += generations.to_f64().unwrap_or(f64::MAX);
        if self.meter.0 >= RATE_WINDOW {
            let (time, generations) = std::mem::take(&mut self.meter);
            self.rate = generations / time.as_secs_f64();
        }
        if !self.max_speed {
            return;
        }
        let exponent = self.step.bits() - 1;
        if took > STEP_TIMES[1] {
            self.step = BigUint::from(1u8) << exponent.saturating_sub(1);
        } else if took < STEP_TIMES[0]
            && self.since_doubling >= DOUBLING_TIME
            && exponent < MAX_SPEED_BITS
        {
            self.step = BigUint::from(2u8) << exponent;
            self.since_doubling = Duration::ZERO;
        }
    }
}
