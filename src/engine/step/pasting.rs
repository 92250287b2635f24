//! Advances a pattern that has pastes to come, from each to the next.
//!
//! Pastes that repeat in one place are leapt over as the recursion leaps over generations. What
//! lies beyond their light cone is advanced without them. What lies within it depends only on the
//! cells nearby, so it is found from two leaps of half the length, and remembered.

use std::sync::Arc;

use num_bigint::BigUint;

use super::{Runner, cone::Cone};
use crate::engine::{
    Control, Error, Pattern,
    pastes::{Routine, Schedule},
};

/// Two to this power periods are run a paste at a time.
const DIRECT_LEVEL: u64 = 3;
/// Fewer than two to this power are not worth leaping.
const LEAST_LEVEL: u64 = 8;
/// The results that are kept for each length of leap.
const REMEMBERED: usize = 256;

pub(super) struct PastingRunner {
    schedule: Arc<Schedule>,
    /// Runs the cells without their pastes.
    pub runner: Runner,
    cone: Option<Cone>,
}

impl PastingRunner {
    pub fn new(pattern: Pattern, schedule: Arc<Schedule>, cone: Option<Cone>) -> Self {
        let pattern = pattern.without_pastes();
        let mut pasting = Self { schedule, runner: Runner::new(pattern.clone()), cone };
        pasting.go_on_from(pattern);
        pasting
    }

    pub fn pattern(&mut self) -> Result<Pattern, Error> {
        let pattern = self.runner.pattern()?;
        match &self.cone {
            Some(cone) => pattern.crop(&cone.region),
            None => Ok(pattern.on_schedule(Some(Arc::clone(&self.schedule)))),
        }
    }

    /// The cone is taken up after the last paste within it, since a paste needs the whole board.
    fn go_on_from(&mut self, pattern: Pattern) {
        let next = self.schedule.next_after(pattern.generation());
        match self.cone.clone().filter(|cone| next.is_none_or(|next| next > cone.until)) {
            Some(cone) => self.runner = Runner::with_cone(pattern, Some(cone)),
            None => self.runner.resume(pattern),
        }
    }

    pub fn advance_to(&mut self, target: &BigUint, control: &Control) -> Result<(), Error> {
        while let Some(due) = self.next_paste_by(target) {
            if !self.leap_towards(target, control)? {
                self.advance_through(&due, control)?;
            }
        }
        self.runner.advance_to(target, control)
    }

    fn next_paste_by(&self, target: &BigUint) -> Option<BigUint> {
        self.schedule.next_after(self.runner.generation()).filter(|due| due <= target)
    }

    /// Goes to the generation of the next paste, and makes it. After an error the runner never
    /// stands there with the paste unmade.
    fn advance_through(&mut self, due: &BigUint, control: &Control) -> Result<(), Error> {
        let before = self.runner.pattern()?;
        let reached = self.runner.advance_to(due, control).and_then(|()| self.runner.pattern());
        match reached.and_then(|pattern| self.schedule.apply(pattern)) {
            Ok(pattern) => self.go_on_from(pattern),
            Err(error) => {
                if self.runner.generation() == due {
                    self.runner.resume(before);
                }
                return Err(error);
            }
        }
        Ok(())
    }

    /// False, with nothing done, unless a long routine lies ahead.
    fn leap_towards(&mut self, target: &BigUint, control: &Control) -> Result<bool, Error> {
        let now = self.runner.generation();
        let is_far = (target - now).bits() > LEAST_LEVEL;
        let Some(routine) = is_far.then(|| self.schedule.routine_from(now)).flatten() else {
            return Ok(false);
        };
        let end = routine.end.as_ref().map_or(target, |end| end.min(target)).clone();
        // An even period keeps the phase of a rule that has two.
        let period = BigUint::from(routine.period) << (routine.period % 2);
        let periods_from = |now: &BigUint| (&end - now.min(&end)) / &period;
        if periods_from(now).bits() <= LEAST_LEVEL {
            return Ok(false);
        }
        let (schedule, side_control) = (Arc::clone(&self.schedule), control.unwatched());
        let mut leaps =
            Leaps { schedule, routine, period: &period, control: &side_control, known: Vec::new() };
        // Leaps double, so that there is progress to show, and little to lose on cancelling.
        for most in DIRECT_LEVEL.. {
            let Some(level) = periods_from(self.runner.generation()).bits().checked_sub(1) else {
                break;
            };
            let pattern = leaps.leap(self.runner.pattern()?, level.min(most))?;
            control.reached(pattern.generation());
            self.go_on_from(pattern);
        }
        Ok(true)
    }
}

struct Leaps<'a> {
    schedule: Arc<Schedule>,
    routine: Routine,
    period: &'a BigUint,
    control: &'a Control,
    /// For each level, the cells near the pastes before a leap, and those in their cone after it.
    known: Vec<Vec<[Pattern; 2]>>,
}

impl Leaps<'_> {
    /// The pattern after two to the power `level` periods.
    fn leap(&mut self, start: Pattern, level: u64) -> Result<Pattern, Error> {
        let generations = self.period << level;
        let end = start.generation() + &generations;
        if level <= DIRECT_LEVEL {
            let mut pasting = PastingRunner::new(start, Arc::clone(&self.schedule), None);
            pasting.advance_to(&end, self.control)?;
            return pasting.runner.pattern();
        }
        // On a bounded grid, light may come round by an edge.
        if start.rule().bounded_grid().is_some() {
            return self.by_halves(start, level, Ok)?.with_generation(end);
        }
        let distance = generations * start.rule().range();
        let reached = self.routine.area.grown(&distance);
        let near = start.crop(&reached.grown(&distance))?;
        let within = self.by_halves(near, level, |cells| cells.crop(&reached))?;
        let mut beyond = Runner::new(start);
        beyond.advance_to(&end, self.control)?;
        beyond.pattern()?.clear(&reached)?.union(&within)
    }

    fn by_halves(
        &mut self,
        start: Pattern,
        level: u64,
        keep: impl FnOnce(Pattern) -> Result<Pattern, Error>,
    ) -> Result<Pattern, Error> {
        self.control.check()?;
        let at = level as usize;
        self.known.resize_with(self.known.len().max(at + 1), Vec::new);
        if let Some([_, end]) =
            self.known[at].iter().find(|[known, _]| known.has_same_cells(&start))
        {
            return Ok(end.clone());
        }
        let half = self.leap(start.clone(), level - 1)?;
        let end = keep(self.leap(half, level - 1)?)?;
        let (_, pinned) = start.universe().pinned_share();
        // What is remembered cannot be collected, so it gives way when memory is short.
        if self.known[at].len() == REMEMBERED || pinned > 0.25 {
            self.known[at].clear();
        }
        self.known[at].push([start, end.clone()]);
        Ok(end)
    }
}
