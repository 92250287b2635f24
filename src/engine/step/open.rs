//! Advances a range-1 pattern on the open plane, by the methods that its scheduler chooses.
//!
//! The *lead* method holds the run's cells. A *scout* may set out from one of the lead's
//! generations and go on by itself, and its cells are taken only if it gets ahead.

use std::time::Duration;

use num_bigint::BigUint;
use num_traits::Zero;

use super::{
    cone::Cone,
    hashing::Hashing,
    islands::IslandEvolution,
    method::{Evolution, Method, Outcome, Turn},
    schedule::{AfterTurn, Plan, Position, Report, Scheduler, Start, Survey},
    tiles::{Extent, Layout, TileEvolution},
};
use crate::engine::{Control, Error, Pattern, Rect, Universe};
use crate::rule::Rule;

pub(super) struct OpenRunner {
    universe: Universe,
    rule: Rule,
    lead: Box<dyn Evolution>,
    scout: Option<Box<dyn Evolution>>,
    scheduler: Scheduler,
    cone: Option<Cone>,
    /// The cone's remaining generations when the lead was cropped to it.
    cropped_for: BigUint,
    /// Where the run began, if it has a cone. A cone's cut edge breeds chaos, which islands are slow
    /// at, so they set out from here until that has failed.
    uncut: Option<Pattern>,
}

impl OpenRunner {
    pub fn new(pattern: Pattern, cone: Option<Cone>) -> Self {
        Self {
            universe: pattern.universe().clone(),
            rule: pattern.rule().clone(),
            scheduler: Scheduler::new(&pattern),
            uncut: cone.is_some().then(|| pattern.clone()),
            lead: Box::new(Hashing(pattern)),
            scout: None,
            cone,
            cropped_for: BigUint::ZERO,
        }
    }

    /// Goes on from a similar pattern, keeping what it has measured of the methods.
    pub fn resume(&mut self, pattern: Pattern, cone: Option<Cone>) {
        if *pattern.rule() != self.rule {
            *self = Self::new(pattern, cone);
            return;
        }
        self.uncut = cone.is_some().then(|| pattern.clone());
        (self.cone, self.scout) = (cone, None);
        self.scheduler.scout_dropped();
        // After an error, hashing leads.
        let _ = self.lead_from(pattern, self.scheduler.lead());
    }

    pub fn generation(&self) -> &BigUint {
        self.lead.generation()
    }

    pub fn pattern(&mut self) -> Result<Pattern, Error> {
        let pattern = self.store()?;
        match &self.cone {
            Some(cone) => pattern.crop(&cone.region),
            None => Ok(pattern),
        }
    }

    pub fn population(&mut self) -> Result<BigUint, Error> {
        match self.cone.is_none().then(|| self.lead.population()).flatten() {
            Some(population) => Ok(population.into()),
            None => Ok(self.pattern()?.population()),
        }
    }

    pub fn bounds(&mut self) -> Result<Option<Rect>, Error> {
        match self.cone.is_none().then(|| self.lead.bounds()).flatten() {
            Some(bounds) => Ok(bounds),
            None => Ok(self.pattern()?.bounds()),
        }
    }

    /// A rectangle that the cells will never leave, if that has been proved.
    pub fn confinement(&self) -> Option<Rect> {
        self.scout.as_ref().filter(|scout| scout.generation() <= self.generation())?.confinement()
    }

    pub fn advance_to(&mut self, target: &BigUint, control: &Control) -> Result<(), Error> {
        self.universe.tidy(control)?;
        while self.generation() < target {
            control.check()?;
            match self.lead.stored().filter(|pattern| pattern.is_blank()) {
                Some(blank) => {
                    self.lead_from(blank.with_generation(target.clone())?, Start::Hashing)?
                }
                None => self.follow_plan(target, control)?,
            }
            control.reached(self.generation());
        }
        Ok(())
    }

    #[cfg(test)]
    pub(super) fn method(&self) -> Method {
        if self.scout.is_some() && self.universe.method.is_some() {
            return Method::Islands;
        }
        self.scheduler.lead().method()
    }

    fn follow_plan(&mut self, target: &BigUint, control: &Control) -> Result<(), Error> {
        let (lead, cone) = (&*self.lead, self.cone.as_ref());
        let position = Position { lead, scout: self.scout.as_deref(), target };
        let survey = |most_tried| {
            let needed = within_cone(lead.stored()?, cone).ok()?;
            let extent = Extent::of(&needed)?;
            let try_out = || Layout::of(needed.rule()).try_out(&needed, extent);
            let per_generation = (extent.tiles() < most_tried).then(try_out).flatten();
            Some(Survey { extent, per_generation })
        };
        match self.scheduler.plan(&position, survey) {
            Plan::Lead(turn) => self.advance_lead(&turn, target, control)?,
            Plan::HandOver(start) => self.hand_over(start)?,
            Plan::Scout(turn) => self.advance_scout(&turn, target, control)?,
            Plan::SendScout(start) => {
                let is_forced = self.universe.method.is_some();
                let uncut = self.uncut.clone().filter(|_| !is_forced);
                let (pattern, began) = (uncut.map_or_else(|| self.store(), Ok)?, self.now());
                self.scout = self.start(pattern, start)?;
                self.scheduler.scout_sent(self.scout.is_some(), self.since(began));
            }
            Plan::DropScout => {
                self.scout = None;
                self.scheduler.scout_dropped();
            }
        }
        Ok(())
    }

    /// Gives the pattern to a method. `None` if the method cannot hold the pattern.
    fn start(&self, pattern: Pattern, start: Start) -> Result<Option<Box<dyn Evolution>>, Error> {
        fn boxed(evolution: impl Evolution + 'static) -> Box<dyn Evolution> {
            Box::new(evolution)
        }
        Ok(match start {
            // The recursion leaves out what is beyond the cone as it goes.
            Start::Hashing => Some(boxed(Hashing(pattern))),
            Start::Tiles => {
                TileEvolution::new(&within_cone(&pattern, self.cone.as_ref())?, pattern).map(boxed)
            }
            Start::Islands(size) => IslandEvolution::new(&pattern, size).map(boxed),
        })
    }

    fn hand_over(&mut self, start: Start) -> Result<(), Error> {
        let pattern = self.store()?;
        self.lead_from(pattern, start)
    }

    fn lead_from(&mut self, pattern: Pattern, start: Start) -> Result<(), Error> {
        // The old lead goes first, so that the new one can have its memory.
        self.lead = Box::new(Hashing(pattern.clone()));
        self.scheduler.leads(Start::Hashing);
        if start.method() != Method::Hashing {
            self.cropped_for = self.left_of_cone();
            match self.start(pattern, start)? {
                Some(lead) => {
                    self.lead = lead;
                    self.scheduler.leads(start);
                }
                None => self.scheduler.lead_is_unfit(),
            }
        }
        Ok(())
    }

    fn advance_lead(
        &mut self,
        turn: &Turn,
        target: &BigUint,
        control: &Control,
    ) -> Result<(), Error> {
        let remaining = target - self.generation();
        let before = self.lead.stored().filter(|_| Scheduler::may_set_aside(turn, &remaining));
        let before = before.cloned();
        let (began, collections) = (self.now(), self.universe.store.collections());
        let outcome = self.lead.advance(turn, self.cone.as_ref(), control)?;
        let collections = self.universe.store.collections() - collections;
        let report = Report { outcome, took: self.since(began), collections };
        match (self.scheduler.lead_advanced(turn, report, &remaining), before) {
            (AfterTurn::HandOver(start), _) => self.hand_over(start),
            (AfterTurn::SetAside, Some(before)) => self.lead_from(before, self.scheduler.lead()),
            _ if self.has_cone_halved() => self.hand_over(self.scheduler.lead()),
            _ => Ok(()),
        }
    }

    /// A scout's failure is no error: the lead goes as far as it can, and reports what stops it.
    fn advance_scout(
        &mut self,
        turn: &Turn,
        target: &BigUint,
        control: &Control,
    ) -> Result<(), Error> {
        // After an error it is of no further use.
        let Some(mut scout) = self.scout.take() else { return Ok(()) };
        let (began, from) = (self.now(), scout.generation().clone());
        let mut outcome = scout.advance(turn, self.cone.as_ref(), control)?;
        let lead = &*self.lead;
        let position = Position { lead, scout: Some(&*scout), target };
        let taken = match self.scheduler.wants_scouts_cells(&position, outcome) {
            true => match scout.pattern(control) {
                Ok(pattern) => Some(pattern),
                Err(Error::Cancelled) => return Err(Error::Cancelled),
                Err(_) => {
                    outcome = Outcome::Unfit;
                    None
                }
            },
            false => None,
        };
        let report = Report { outcome, took: self.since(began), collections: 0 };
        let position = Position { lead, scout: Some(&*scout), target };
        self.scheduler.scout_advanced(&position, &from, report, taken.is_some());
        self.scout = outcome.can_go_on().then_some(scout);
        self.uncut.take_if(|_| self.scout.is_none());
        taken.map_or(Ok(()), |pattern| self.lead_from(pattern, Start::Hashing))
    }

    fn store(&mut self) -> Result<Pattern, Error> {
        if let Some(pattern) = self.lead.stored() {
            return Ok(pattern.clone());
        }
        let began = self.now();
        let pattern = self.lead.pattern(&Control::default())?;
        self.scheduler.lead_stored(self.since(began));
        Ok(pattern)
    }

    fn left_of_cone(&self) -> BigUint {
        self.cone.as_ref().map_or(BigUint::ZERO, |cone| cone.remaining(self.generation()))
    }

    /// Whether a lead that was cropped to the cone now holds far more than is needed.
    fn has_cone_halved(&self) -> bool {
        self.cone.is_some() && self.lead.stored().is_none() && {
            let left = self.left_of_cone();
            !left.is_zero() && left * 2u8 < self.cropped_for
        }
    }

    fn now(&self) -> Duration {
        self.universe.clock.now()
    }

    fn since(&self, start: Duration) -> Duration {
        self.universe.clock.since(start)
    }
}

fn within_cone(pattern: &Pattern, cone: Option<&Cone>) -> Result<Pattern, Error> {
    cone.map_or_else(|| Ok(pattern.clone()), |cone| pattern.crop(&cone.at(pattern.generation())))
}
