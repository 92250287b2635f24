//! A method that is used wherever it can run, so that a fault in it does not depend on which is quicker.

use std::time::Duration;

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::{Plan, Position, Report, Start, island_schedule::MAX_LEAVES};
use crate::engine::{
    clock::Clock,
    step::{
        islands::IslandSize,
        method::{Limits, Method, Outcome, Turn},
    },
};

/// Tiles and islands hand over to hashing after so many, since a long run would never end.
const GENERATIONS: u64 = 1 << 16;
/// Or after this long, since a large or growing pattern would take them minutes to get that far.
const TIME: Duration = Duration::from_millis(500);
/// An island that grows further is cut up afresh, which sets its spaceships apart.
const ISLAND_SIZE: IslandSize = IslandSize { most_leaves: MAX_LEAVES, max_growth: 256 };
/// Islands that are outgrown within so many generations are given up: cutting up afresh would gain little.
const SHORTEST_USEFUL_TRY: u64 = 64;
/// Between looks at the scout's progress.
const SCOUT_TURN_TIME: Duration = Duration::from_millis(50);

pub(super) struct Forced {
    method: Method,
    generations_left: u64,
    /// What `generations_left` was when the present scout set out.
    left_at_start: u64,
    spent: Duration,
}

impl Forced {
    pub fn new(method: Method) -> Self {
        let spent = Duration::ZERO;
        Self { method, generations_left: GENERATIONS, left_at_start: GENERATIONS, spent }
    }

    /// `None` if the lead is to go on.
    pub fn plan(&self, at: &Position, lead: Method, clock: &dyn Clock) -> Option<Plan> {
        let wanted = if self.generations_left > 0 { self.method } else { Method::Hashing };
        match (wanted, at.scout) {
            (Method::Islands, None) => Some(Plan::SendScout(Start::Islands(ISLAND_SIZE))),
            (Method::Islands, Some(scout)) if scout.generation() == at.lead.generation() => {
                let generations = at.target - scout.generation();
                let deadline = Some(clock.now() + SCOUT_TURN_TIME);
                let limits = Limits { deadline, ..Limits::ONE_THREAD };
                Some(Plan::Scout(Turn { generations, limits }))
            }
            (_, Some(_)) => Some(Plan::DropScout),
            (Method::Tiles, None) => (lead != wanted).then_some(Plan::HandOver(Start::Tiles)),
            (Method::Hashing, None) => (lead != wanted).then_some(Plan::HandOver(Start::Hashing)),
        }
    }

    pub fn count(&mut self, generations: &BigUint, took: Duration) {
        let done = generations.to_u64().unwrap_or(u64::MAX);
        self.generations_left = self.generations_left.saturating_sub(done);
        self.spent += took;
        if self.spent >= TIME {
            self.give_up();
        }
    }

    pub fn give_up(&mut self) {
        self.generations_left = 0;
    }

    pub fn scout_sent(&mut self, has_started: bool, took: Duration) {
        self.spent += took;
        self.left_at_start = self.generations_left;
        if !has_started {
            self.give_up();
        }
    }

    pub fn scout_advanced(&mut self, Report { outcome, took, .. }: Report, gained: &BigUint) {
        self.count(gained, took);
        let was_brief = self.left_at_start - self.generations_left < SHORTEST_USEFUL_TRY;
        if matches!(outcome, Outcome::Unfit) || !outcome.can_go_on() && was_brief {
            self.give_up();
        }
    }
}
