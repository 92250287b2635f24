//! The one place that chooses among the methods. It affects only speed: every choice gives the
//! same cells.
//!
//! Each method gets time by what it has been measured to do. Hashing and tiles take the lead from
//! each other (`hashing_share`), and islands scout ahead on a share of the lead's time
//! (`island_schedule`). A universe's forced method overrides both (`forced`).

mod forced;
mod growth;
mod hashing_share;
mod helpers;
mod island_schedule;
mod jump_size;
mod kernel_times;
mod pass_times;
#[cfg(test)]
mod tests;
mod tile_costs;

use std::{sync::Arc, time::Duration};

use forced::Forced;
use hashing_share::{HashingShare, JumpCost};
use island_schedule::IslandSchedule;
pub(in crate::engine) use kernel_times::KernelTimes;
use num_bigint::BigUint;
use num_traits::ToPrimitive;
pub(super) use tile_costs::Survey;

use super::{
    islands::IslandSize,
    jump::Jump,
    method::{Evolution, Limits, Method, Outcome, Turn},
};
use crate::engine::{Pattern, clock::Clock, kernel::MAX_GENERATIONS};

/// Where a run stands.
pub(super) struct Position<'a> {
    pub lead: &'a dyn Evolution,
    pub scout: Option<&'a dyn Evolution>,
    pub target: &'a BigUint,
}

/// A method, with what it needs to start.
#[derive(Clone, Copy)]
pub(super) enum Start {
    Hashing,
    Tiles,
    Islands(IslandSize),
}

pub(super) enum Plan {
    Lead(Turn),
    HandOver(Start),
    Scout(Turn),
    SendScout(Start),
    DropScout,
}

#[derive(Clone, Copy)]
pub(super) struct Report {
    pub outcome: Outcome,
    pub took: Duration,
    pub collections: usize,
}

pub(super) enum AfterTurn {
    GoOn,
    /// The lead goes back to where its turn began.
    SetAside,
    HandOver(Start),
}

pub(super) struct Scheduler {
    clock: Arc<dyn Clock>,
    lead: Start,
    hashing: HashingShare,
    islands: IslandSchedule,
    forced: Option<Forced>,
}

impl Start {
    pub fn method(self) -> Method {
        match self {
            Self::Hashing => Method::Hashing,
            Self::Tiles => Method::Tiles,
            Self::Islands(_) => Method::Islands,
        }
    }
}

impl Scheduler {
    pub fn new(pattern: &Pattern) -> Self {
        let universe = pattern.universe();
        Self {
            clock: Arc::clone(&universe.clock),
            lead: Start::Hashing,
            hashing: HashingShare::new(pattern),
            islands: IslandSchedule::default(),
            forced: universe.method.map(Forced::new),
        }
    }

    pub fn lead(&self) -> Start {
        self.lead
    }

    /// `survey` is told the most tiles that it may try out.
    pub fn plan(&mut self, at: &Position, survey: impl FnOnce(usize) -> Option<Survey>) -> Plan {
        let remaining = at.target - at.lead.generation();
        let other = match &self.forced {
            Some(forced) => forced.plan(at, self.lead.method(), &*self.clock),
            None => self.islands.plan(at, &remaining, &*self.clock),
        };
        match other {
            Some(plan) => plan,
            None if self.lead.method() == Method::Tiles => {
                Plan::Lead(self.plan_passes(at.lead, &remaining))
            }
            None => {
                self.hashing.survey(survey);
                match self.hashing.plan_jump(&remaining) {
                    Some((jump, limits)) => {
                        Plan::Lead(Turn { generations: jump.generations(), limits })
                    }
                    None => Plan::HandOver(Start::Tiles),
                }
            }
        }
    }

    fn plan_passes(&self, tiles: &dyn Evolution, remaining: &BigUint) -> Turn {
        if let Some(period) = tiles.period().filter(|&period| *remaining >= period.into()) {
            return Turn {
                generations: remaining - remaining % period,
                limits: Limits::ONE_THREAD,
            };
        }
        let wanted = remaining.to_u32().unwrap_or(u32::MAX);
        let generations = wanted.min(self.hashing.passes_at_once() * MAX_GENERATIONS);
        let threads = self.hashing.threads_for_pass(tiles.parts(), generations);
        Turn { generations: generations.into(), limits: Limits { threads, ..Limits::ONE_THREAD } }
    }

    pub fn leads(&mut self, start: Start) {
        self.lead = start;
    }

    /// Only tiles can be, for want of memory.
    pub fn lead_is_unfit(&mut self) {
        self.hashing.rule_out_tiles();
        self.forced.iter_mut().for_each(Forced::give_up);
    }

    /// Whether `lead_advanced` may answer `SetAside` for this turn.
    pub fn may_set_aside(turn: &Turn, remaining: &BigUint) -> bool {
        remaining.trailing_zeros() >= Some(turn.generations.bits() + 2)
    }

    /// `remaining` is as it was before the turn.
    pub fn lead_advanced(&mut self, turn: &Turn, report: Report, remaining: &BigUint) -> AfterTurn {
        let Report { outcome, took, collections } = report;
        match outcome {
            Outcome::Jumped(effort) => {
                let jump = Jump::of(&turn.generations);
                self.hashing.jumped(jump, took, JumpCost { effort, collections });
                self.islands.earn(took, &turn.generations);
                if self.hashing.sets_aside(jump, remaining) {
                    return AfterTurn::SetAside;
                }
            }
            Outcome::Abandoned => {
                self.hashing.abandoned(Jump::of(&turn.generations), took, collections)
            }
            Outcome::Passed { is_wasteful } => {
                self.hashing.passed(turn.generations.to_u32().unwrap_or(u32::MAX), took);
                self.islands.earn(took, &turn.generations);
                self.forced.iter_mut().for_each(|forced| forced.count(&turn.generations, took));
                if is_wasteful {
                    return AfterTurn::HandOver(Start::Tiles);
                } else if self.forced.is_none() && self.hashing.retries_hashing(remaining) {
                    return AfterTurn::HandOver(Start::Hashing);
                }
            }
            Outcome::Unfit => {
                self.lead_is_unfit();
                return AfterTurn::HandOver(Start::Hashing);
            }
            Outcome::Searched(_) => {}
        }
        AfterTurn::GoOn
    }

    /// The lead's cells were put in the store.
    pub fn lead_stored(&mut self, took: Duration) {
        self.hashing.stored(took);
    }

    pub fn scout_sent(&mut self, has_started: bool, took: Duration) {
        match &mut self.forced {
            Some(forced) => forced.scout_sent(has_started, took),
            None => self.islands.sent(has_started, took),
        }
    }

    pub fn scout_dropped(&mut self) {
        self.islands.give_up();
    }

    pub fn wants_scouts_cells(&self, at: &Position, outcome: Outcome) -> bool {
        let (Outcome::Searched(search), Some(scout)) = (outcome, at.scout) else { return false };
        match self.forced {
            Some(_) => scout.generation() > at.lead.generation(),
            None => self.islands.is_usefully_ahead(at, scout.generation(), search),
        }
    }

    /// The scout's turn began at generation `from`.
    pub fn scout_advanced(
        &mut self,
        at: &Position,
        from: &BigUint,
        report: Report,
        is_taken: bool,
    ) {
        let Some(scout) = at.scout else { return };
        let from = if is_taken { from.max(at.lead.generation()) } else { from };
        let gained = scout.generation() - from.min(scout.generation());
        match &mut self.forced {
            Some(forced) => forced.scout_advanced(report, &gained),
            None => self.islands.advanced(report, &gained, scout.parts(), is_taken),
        }
    }
}
