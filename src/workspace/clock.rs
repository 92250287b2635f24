//! When the next step is due, and how large it is.

use std::time::Duration;

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::{Workspace, governor::Governor};

const RATE_WINDOW: Duration = Duration::from_millis(500);

pub(crate) struct Clock {
    /// The user's own, which Max speed leaves alone.
    pub step: BigUint,
    pub is_running: bool,
    pub max_speed: bool,
    /// Generations a second, as last measured.
    pub rate: f64,
    /// Counts runs, so that each is one thing to undo.
    pub(super) run: u64,
    /// The run pauses on reaching this generation.
    pub(super) stop_at: Option<BigUint>,
    /// The run waits at this generation, and does not step over it.
    hold_at: Option<BigUint>,
    /// The time between the steps of a run.
    pub interval: Duration,
    is_due: bool,
    /// Chooses the step during a run at Max speed.
    governor: Option<Governor>,
    since_step: Duration,
    /// The time and the generations since the rate was measured.
    meter: (Duration, f64),
}

impl Workspace {
    /// Makes any run wait at a generation that it has not passed, until this is called again.
    pub fn hold_at(&mut self, generation: Option<BigUint>) {
        self.desk.clock.hold_at = generation;
    }

    /// Tells a run how much time has passed, and whether its interval is over.
    pub fn pass_time(&mut self, time: Duration, is_interval_over: bool) {
        let clock = &mut self.desk.clock;
        if clock.is_running {
            clock.is_due |= is_interval_over || clock.max_speed;
            clock.since_step += time;
            clock.meter.0 += time;
        }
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
            hold_at: None,
            interval,
            is_due: false,
            governor: None,
            since_step: Duration::ZERO,
            meter: Default::default(),
        }
    }

    /// Tells one run from the next.
    pub fn present_run(&self) -> Option<u64> {
        self.is_running.then_some(self.run)
    }

    pub(super) fn start(&mut self, stop_at: Option<BigUint>) {
        *self = Self {
            is_running: true,
            max_speed: self.max_speed,
            run: self.run + 1,
            stop_at,
            hold_at: self.hold_at.take(),
            ..Self::new(self.interval, self.step.clone())
        };
        self.set_max_speed(self.max_speed);
    }

    pub(super) fn set_max_speed(&mut self, is_on: bool) {
        (self.max_speed, self.since_step) = (is_on, Duration::ZERO);
        self.governor =
            (is_on && self.is_running).then(|| Governor::new(self.step.bits() as u32 - 1));
    }

    /// Choosing a step turns Max speed off.
    pub(super) fn set_step(&mut self, step: BigUint) {
        self.step = step.max(1u8.into());
        self.set_max_speed(false);
    }

    /// The step that a run is taking.
    pub fn current_step(&self) -> BigUint {
        let chosen = self.governor.as_ref().map(|governor| BigUint::from(1u8) << governor.exponent);
        chosen.unwrap_or_else(|| self.step.clone())
    }

    pub(super) fn pause(&mut self) {
        (self.is_running, self.is_due, self.stop_at, self.rate) = (false, false, None, 0.0);
        self.governor = None;
    }

    /// Whether the next step need not wait for the interval.
    pub fn is_due(&self) -> bool {
        self.is_due || self.max_speed
    }

    pub fn is_held_at(&self, generation: &BigUint) -> bool {
        self.hold_at.as_ref() == Some(generation)
    }

    /// The size of the step to take from `generation`, if one is due.
    pub(super) fn take_step(&mut self, generation: &BigUint) -> Option<BigUint> {
        let left = self.stop_at.as_ref().map(|stop| stop - stop.min(generation));
        let free =
            self.hold_at.as_ref().filter(|&hold| hold >= generation).map(|hold| hold - generation);
        (std::mem::take(&mut self.is_due) && !self.is_held_at(generation))
            .then(|| left.into_iter().chain(free).fold(self.current_step(), BigUint::min))
    }

    pub(super) fn stepped(&mut self, generations: &BigUint) {
        self.meter.1 += generations.to_f64().unwrap_or(f64::MAX);
        if self.meter.0 >= RATE_WINDOW {
            let (time, generations) = std::mem::take(&mut self.meter);
            self.rate = generations / time.as_secs_f64();
        }
        let time = std::mem::take(&mut self.since_step);
        self.governor.iter_mut().for_each(|governor| governor.stepped(time));
    }
}
