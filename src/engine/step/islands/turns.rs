//! Gives the islands a share of a runner's time. They set out from one of its generations and go
//! on by themselves, and it takes their cells only if they get ahead of it.
//!
//! All times are in seconds.

use std::time::Duration;

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::{Islands, Stop};
use crate::engine::{Control, Error, Pattern};

/// Of the time that the runner's other methods take.
const LEAST_SHARE: f64 = 1.0 / 64.0;
/// Until they have been given `FIRST_TURNS`, which is enough for most collections, and for as long
/// as each turn leaves fewer islands to search.
const PROMISING_SHARE: f64 = 1.0 / 8.0;
const FIRST_TURNS: f64 = 1.5e-3;
/// While they are confined, and a generation takes them less than `QUICKER_BELOW` of what it takes
/// the others. A pattern that spreads is often slow to hash only at first.
const QUICKER_SHARE: f64 = 2.0;
const QUICKER_BELOW: f64 = 0.7;

const SHORTEST_TURN: f64 = 100e-6;
/// No more credit than this is saved up, or one step of a long run might be slow.
const MOST_SAVED: f64 = 0.02;
/// A step of fewer generations is over before the islands could be read.
const SHORTEST_STEP: u64 = 64;
/// What it takes to cut up a leaf and join its pieces to their neighbours.
const PER_LEAF: f64 = 4e-6;
/// Every claim is held against every other, which would take too long for more.
const MAX_LEAVES: usize = 1 << 12;
/// The effort between looks at the clock.
const SLICE: usize = 1 << 13;
/// A lead that is worth less than this to the runner is left to grow.
const LEAST_LEAD: f64 = 0.05;
/// A try lasts until the run has taken so many times as long, since the pattern may have settled.
const TRY_LENGTH: f64 = 16.0;
const SHORTEST_TRY: f64 = 0.25;
/// How far an island may grow in the first try, in cells. It doubles with each.
const FIRST_GROWTH: i64 = 48;

#[derive(Default)]
pub(in crate::engine::step) struct Turns {
    current: Option<Try>,
    failures: u32,
    /// What the islands may take now.
    credit: f64,
    spent: f64,
    /// The time of the other methods so far, and what it must be before a new try.
    others: f64,
    next_try: f64,
    /// What a generation last took the other methods.
    others_rate: f64,
}

struct Try {
    islands: Islands,
    /// What a generation last took them, if they were confined.
    rate: Option<f64>,
    /// The fewest that any turn has left to search, and whether that was the last turn.
    fewest: usize,
    is_settling: bool,
    /// How far they had gone when the runner last took their cells. Each time upsets the size of
    /// its jumps, so they must first go twice as far.
    taken_at: u64,
    /// The time of the other methods at which it is given up, if it is still behind them.
    expiry: f64,
}

impl Turns {
    /// Another method took this long for so many generations.
    pub fn earn(&mut self, took: Duration, generations: &impl ToPrimitive) {
        let seconds = took.as_secs_f64();
        self.others_rate = seconds / generations.to_f64().unwrap_or(f64::MAX);
        self.others += seconds;
        let share = match &self.current {
            Some(Try { rate: Some(rate), .. }) if *rate < QUICKER_BELOW * self.others_rate => {
                QUICKER_SHARE
            }
            Some(Try { is_settling: true, .. }) => PROMISING_SHARE,
            _ if self.spent + self.credit < FIRST_TURNS => PROMISING_SHARE,
            _ => LEAST_SHARE,
        };
        self.credit = self.credit.min(MOST_SAVED) + share * seconds;
    }

    pub fn is_due(&self, remaining: &BigUint) -> bool {
        self.credit >= SHORTEST_TURN
            && self.others >= self.next_try
            && remaining.to_u64().is_none_or(|remaining| remaining >= SHORTEST_STEP)
    }

    /// If a new try is to start, how many leaves there is time to cut up.
    pub fn leaves_to_start(&self) -> Option<usize> {
        self.current.is_none().then(|| MAX_LEAVES.min((self.credit / PER_LEAF) as usize))
    }

    pub fn start(&mut self, pattern: &Pattern, most_leaves: usize) {
        let clock = &pattern.universe().clock;
        let start = clock.now();
        let islands = Islands::new(pattern, most_leaves, FIRST_GROWTH << self.failures.min(16));
        self.current = islands.map(|islands| Try {
            islands,
            rate: None,
            fewest: usize::MAX,
            is_settling: false,
            taken_at: 0,
            expiry: SHORTEST_TRY.max(TRY_LENGTH * self.others),
        });
        self.spend(clock.since(start).as_secs_f64());
    }

    /// Drops the islands, until the run has taken twice as long.
    pub fn give_up(&mut self) {
        (self.current, self.next_try) = (None, 2.0 * self.others);
    }

    /// Spends the credit, and gives the islands' pattern if it is usefully ahead of `generation`.
    pub fn take(
        &mut self,
        generation: &BigUint,
        target: &BigUint,
        control: &Control,
    ) -> Result<Option<Pattern>, Error> {
        let is_usable = |current: &Try| match current.islands.generation() {
            own if own < *generation => self.others < current.expiry,
            own => own <= *target,
        };
        let Some(mut current) = self.current.take().filter(is_usable) else {
            self.give_up();
            return Ok(None);
        };
        let islands = &mut current.islands;
        let clock = islands.start.universe().clock.clone();
        let (start, from) = (clock.now(), islands.generation());
        let stop = loop {
            control.check()?;
            match islands.run(target, SLICE, control)? {
                Stop::Paused if clock.since(start).as_secs_f64() < self.credit => {}
                stop => break stop,
            }
        };
        let reached = if stop == Stop::Arrived { target.clone() } else { islands.generation() };
        let beyond = |earlier: &BigUint| (&reached - earlier.min(&reached)).to_f64().unwrap_or(0.0);
        let is_wanted = stop == Stop::Arrived
            || (stop == Stop::Paused
                && islands.now / 2 >= current.taken_at
                && beyond(generation) * self.others_rate > LEAST_LEAD);
        let pattern = is_wanted.then(|| islands.pattern_at(&reached, control)).transpose();
        let seconds = clock.since(start).as_secs_f64();
        self.spend(seconds);
        match pattern {
            Ok(pattern) if stop != Stop::Outgrown => {
                let done = beyond(if is_wanted { generation.max(&from) } else { &from });
                current.record_turn(seconds / done, is_wanted);
                self.current = Some(current);
                Ok(pattern)
            }
            Err(Error::Cancelled) => Err(Error::Cancelled),
            // The other methods go as far as they can, and report what stops them.
            _ => {
                self.failures += 1;
                self.give_up();
                Ok(None)
            }
        }
    }

    fn spend(&mut self, seconds: f64) {
        (self.credit, self.spent) = (self.credit - seconds, self.spent + seconds);
    }
}

impl Try {
    fn record_turn(&mut self, rate: f64, was_taken: bool) {
        let Islands { now, searched, .. } = &self.islands;
        self.rate = self.islands.are_confined().then_some(rate);
        if was_taken {
            self.taken_at = *now;
        }
        if *now > 0 {
            self.is_settling = (2..self.fewest).contains(&searched.len());
            self.fewest = self.fewest.min(searched.len());
        }
    }
}
