//! Gives the islands a share of the lead method's time, in which they scout ahead of it.
//!
//! All times are in seconds.

use std::time::Duration;

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::{Plan, Position, Report, Start};
use crate::engine::{
    clock::Clock,
    step::{
        islands::IslandSize,
        method::{IslandSearch, Limits, Outcome, Turn},
    },
};

/// The islands' least share of the time that the lead takes.
const LEAST_SHARE: f64 = 1.0 / 64.0;
/// Their share until they have had `FIRST_TURNS`, which is enough for most collections, and for as
/// long as each turn leaves fewer islands to search.
const PROMISING_SHARE: f64 = 1.0 / 8.0;
const FIRST_TURNS: f64 = 1.5e-3;
/// Their share while they are confined, and a generation takes them less than `QUICKER_BELOW` of
/// what it takes the lead. A pattern that spreads is often slow to hash only at first.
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
pub(super) const MAX_LEAVES: usize = 1 << 12;

/// The islands' cells are taken only if they are ahead by at least this much of the lead's time.
const LEAST_SAVING: f64 = 0.05;
/// A try lasts until the run has taken so many times as long, since the pattern may have settled.
const TRY_LENGTH: f64 = 16.0;
const SHORTEST_TRY: f64 = 0.25;
/// How far an island may grow in the first try, in cells. It doubles with each.
const FIRST_GROWTH: i64 = 48;

#[derive(Default)]
pub(super) struct IslandSchedule {
    current: Try,
    failures: u32,
    /// The time that the islands may take now.
    credit: f64,
    spent: f64,
    /// The lead's time so far, and what that must be before a new try.
    lead_time: f64,
    next_try: f64,
    /// What a generation last took the lead.
    lead_rate: f64,
}

/// One scout, from when it is sent until it is dropped.
#[derive(Default)]
struct Try {
    /// A scout's first turn is taken at once, though cutting the pattern up has used the credit.
    is_new: bool,
    /// What a generation last took the islands, if they were confined.
    rate: Option<f64>,
    /// The fewest islands that any turn has left to search, and whether that was the last turn.
    fewest: Option<usize>,
    is_settling: bool,
    /// How far they had searched when their cells were last taken. Taking them upsets the size of
    /// hashing's jumps, so they must first go twice as far.
    taken_at: u64,
    /// The lead's time at which the try is given up, if it is still behind.
    expiry: f64,
}

impl IslandSchedule {
    /// The lead took this long for so many generations.
    pub fn earn(&mut self, took: Duration, generations: &BigUint) {
        let seconds = took.as_secs_f64();
        self.lead_rate = seconds / generations.to_f64().unwrap_or(f64::MAX);
        self.lead_time += seconds;
        let (least, promising) = (LEAST_SHARE * seconds, PROMISING_SHARE * seconds);
        let left_of_first_turns = FIRST_TURNS - self.spent - self.credit;
        let earned = match self.current {
            Try { rate: Some(rate), .. } if rate < QUICKER_BELOW * self.lead_rate => {
                QUICKER_SHARE * seconds
            }
            Try { is_settling: true, .. } => promising,
            // A large pattern may need more than the first turns just to be cut up.
            Try { fewest: None, .. } if left_of_first_turns > 0.0 => promising,
            _ => left_of_first_turns.clamp(least, promising),
        };
        self.credit = self.credit.min(MOST_SAVED) + earned;
    }

    /// `None` if the lead is to go on.
    pub fn plan(&self, at: &Position, remaining: &BigUint, clock: &dyn Clock) -> Option<Plan> {
        let is_due = (self.credit >= SHORTEST_TURN || self.current.is_new)
            && self.lead_time >= self.next_try
            && remaining.to_u64().is_none_or(|remaining| remaining >= SHORTEST_STEP);
        is_due.then(|| match at.scout.map(|scout| scout.generation()) {
            None => self.plan_try(at.lead.parts()),
            Some(own) if own >= at.target => Plan::DropScout,
            Some(own) if own < at.lead.generation() && self.lead_time >= self.current.expiry => {
                Plan::DropScout
            }
            Some(own) => {
                let deadline = Some(clock.now() + Duration::from_secs_f64(self.credit.max(0.0)));
                let limits = Limits { deadline, ..Limits::ONE_THREAD };
                Plan::Scout(Turn { generations: at.target - own, limits })
            }
        })
    }

    /// The lead's `tiles` would have to be stored first. There are up to four for each leaf.
    fn plan_try(&self, tiles: usize) -> Plan {
        let most_leaves = MAX_LEAVES.min((self.credit / PER_LEAF) as usize);
        let max_growth = FIRST_GROWTH << self.failures.min(16);
        match tiles <= 4 * most_leaves {
            true => Plan::SendScout(Start::Islands(IslandSize { most_leaves, max_growth })),
            false => Plan::DropScout,
        }
    }

    pub fn sent(&mut self, has_started: bool, took: Duration) {
        let expiry = SHORTEST_TRY.max(TRY_LENGTH * self.lead_time);
        self.current = Try { is_new: true, expiry, ..Try::default() };
        self.spend(took);
        if !has_started {
            self.give_up();
        }
    }

    /// No new try starts until the run has taken twice as long.
    pub fn give_up(&mut self) {
        (self.current, self.next_try) = (Try::default(), 2.0 * self.lead_time);
    }

    pub fn is_usefully_ahead(&self, at: &Position, own: &BigUint, search: IslandSearch) -> bool {
        let ahead = (own - at.lead.generation().min(own)).to_f64().unwrap_or(0.0);
        own == at.target
            || (search.is_outgrown || search.generations / 2 >= self.current.taken_at)
                && ahead * self.lead_rate > LEAST_SAVING
    }

    /// A turn gained so many generations, and left `unsettled` islands to search.
    pub fn advanced(&mut self, report: Report, gained: &BigUint, unsettled: usize, is_taken: bool) {
        self.spend(report.took);
        let search = match report.outcome {
            Outcome::Searched(search) if !search.is_outgrown => search,
            // Cutting the pattern up afresh sets apart what the island has sent out.
            _ if is_taken => return self.current = Try::default(),
            _ => {
                self.failures += 1;
                return self.give_up();
            }
        };
        let current = &mut self.current;
        current.is_new = false;
        let rate = report.took.as_secs_f64() / gained.to_f64().unwrap_or(0.0);
        current.rate = search.are_confined.then_some(rate);
        if is_taken {
            current.taken_at = search.generations;
        }
        if search.generations > 0 {
            let fewest = current.fewest.unwrap_or(usize::MAX);
            current.is_settling = (2..fewest).contains(&unsettled);
            current.fewest = Some(fewest.min(unsettled));
        }
    }

    fn spend(&mut self, took: Duration) {
        self.credit -= took.as_secs_f64();
        self.spent += took.as_secs_f64();
    }
}
