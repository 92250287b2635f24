//! Advances a pattern step after step, by the method that its rule and grid call for.

use std::fmt;

use num_bigint::BigUint;

use super::{
    bounded::BoundedRunner, cone::Cone, legs::Legs, long_range::LongRangeRunner, open::OpenRunner,
    pasting::PastingRunner,
};
use crate::{
    engine::{Control, Error, Pattern, Rect, is_valid_generation},
    rule::Rule,
};

/// A pattern being advanced. It learns which method suits the pattern, so keep one for a series
/// of steps. After an error it stands at the last generation that it completed.
///
/// ```
/// use hashlife::{BigUint, Control, Document, Runner, Universe};
///
/// let gun = Document::from_library(&Universe::new()?, "gosper-glider-gun")?.pattern;
/// let mut runner = Runner::new(gun);
/// runner.advance(&BigUint::from(10u8).pow(12), &Control::default())?;
/// assert_eq!(runner.population()?, BigUint::from(166_666_666_713u64));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Runner {
    course: Course,
    rule: Rule,
    cone: Option<Cone>,
}

/// Whether a run goes in one piece, or must be prepared afresh every so often.
enum Course {
    Open(Box<OpenRunner>),
    Legs(Box<Legs>),
    Pasting(Box<PastingRunner>),
}

impl Runner {
    /// Starts from a pattern.
    pub fn new(pattern: Pattern) -> Self {
        Self::with_cone(pattern, None)
    }

    /// A runner that reports only `region`, and computes only what can reach it within
    /// `generations`. It refuses to go further than that.
    pub fn for_region(pattern: Pattern, region: Rect, generations: &BigUint) -> Self {
        let until = pattern.generation() + generations;
        let speed = pattern.rule().range();
        Self::with_cone(pattern, Some(Cone { region, until, speed }))
    }

    pub(super) fn with_cone(pattern: Pattern, cone: Option<Cone>) -> Self {
        let rule = pattern.rule().clone();
        let grid = rule.bounded_grid();
        // A cone that meets an edge of the grid may take in cells from anywhere.
        let sources = cone
            .as_ref()
            .map(|cone| cone.at(pattern.generation()))
            .filter(|sources| grid.is_none_or(|grid| grid.encloses(sources)));
        let in_legs = |runner| Course::Legs(Box::new(Legs::new(runner)));
        let course = match grid {
            _ if let Some(schedule) = pattern.schedule.clone() => {
                Course::Pasting(Box::new(PastingRunner::new(pattern, schedule, cone.clone())))
            }
            _ if rule.is_long_range() => {
                let cropped = sources.and_then(|sources| pattern.crop(&sources).ok());
                in_legs(Box::new(LongRangeRunner::new(cropped.unwrap_or(pattern))))
            }
            Some(grid) if sources.is_none() => in_legs(Box::new(BoundedRunner::new(pattern, grid))),
            _ => Course::Open(Box::new(OpenRunner::new(pattern.unbounded(), cone.clone()))),
        };
        Self { course, rule, cone }
    }

    /// Goes on from other cells under the same rule, keeping what it has learnt if it can.
    pub(super) fn resume(&mut self, pattern: Pattern) {
        match &mut self.course {
            Course::Open(open) if self.cone.is_none() => open.resume(pattern, None),
            _ => *self = Self::new(pattern),
        }
    }

    /// The generation reached.
    pub fn generation(&self) -> &BigUint {
        match &self.course {
            Course::Open(open) => open.generation(),
            Course::Legs(legs) => legs.generation(),
            Course::Pasting(pasting) => pasting.runner.generation(),
        }
    }

    /// The pattern as it now stands. If there is no memory to store it, the runner falls back to
    /// the last generation that it did store.
    pub fn pattern(&mut self) -> Result<Pattern, Error> {
        match (&mut self.course, &self.cone) {
            (Course::Open(open), _) => Ok(open.pattern()?.numbered_for(self.rule.clone())),
            (Course::Legs(legs), Some(cone)) => legs.pattern()?.crop(&cone.region),
            (Course::Legs(legs), None) => legs.pattern(),
            (Course::Pasting(pasting), _) => pasting.pattern(),
        }
    }

    /// The population, often for less than making the pattern would cost.
    pub fn population(&mut self) -> Result<BigUint, Error> {
        match &mut self.course {
            Course::Open(open) => open.population(),
            Course::Legs(_) | Course::Pasting(_) => Ok(self.pattern()?.population()),
        }
    }

    /// The bounds, often for less than making the pattern would cost.
    pub fn bounds(&mut self) -> Result<Option<Rect>, Error> {
        match &mut self.course {
            Course::Open(open) => open.bounds(),
            Course::Legs(_) | Course::Pasting(_) => Ok(self.pattern()?.bounds()),
        }
    }

    /// Advances by exactly this many generations, reporting to `control` on the way.
    pub fn advance(&mut self, generations: &BigUint, control: &Control) -> Result<(), Error> {
        let target = self.generation() + generations;
        if !is_valid_generation(&target)
            || self.cone.as_ref().is_some_and(|cone| target > cone.until)
        {
            return Err(Error::TooLong);
        }
        self.advance_to(&target, control)
    }

    pub(super) fn advance_to(&mut self, target: &BigUint, control: &Control) -> Result<(), Error> {
        match &mut self.course {
            Course::Open(open) => open.advance_to(target, control),
            Course::Legs(legs) => legs.advance_to(target, control),
            Course::Pasting(pasting) => pasting.advance_to(target, control),
        }
    }

    #[cfg(test)]
    pub(super) fn method(&self) -> Option<super::Method> {
        match &self.course {
            Course::Open(open) => Some(open.method()),
            Course::Legs(_) | Course::Pasting(_) => None,
        }
    }
}

impl fmt::Debug for Runner {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Runner").field("generation", self.generation()).finish_non_exhaustive()
    }
}
