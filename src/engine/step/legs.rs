//! Runs that the recursion cannot take in one piece. They go in legs of some generations each, and
//! once two legs end alike, whole cycles are skipped.

use num_bigint::BigUint;

use super::repetition::RepetitionWatch;
use crate::engine::{Control, Error, Pattern};

/// A method that must be prepared afresh every so often.
pub(super) trait LegRunner: Send + Sync {
    fn generation(&self) -> &BigUint;
    fn pattern(&mut self) -> Result<Pattern, Error>;
    /// Prepares to go on from `pattern`, and returns for how many generations. `None` is for ever.
    fn start_leg(&mut self, pattern: Pattern) -> Result<Option<BigUint>, Error>;
    /// The target is within the leg.
    fn advance_to(&mut self, target: &BigUint, control: &Control) -> Result<(), Error>;
}

pub(super) struct Legs {
    runner: Box<dyn LegRunner>,
    /// The generation at which this leg ends.
    end: Option<BigUint>,
    watch: RepetitionWatch,
}

impl Legs {
    pub fn new(runner: Box<dyn LegRunner>) -> Self {
        Self { end: Some(runner.generation().clone()), runner, watch: RepetitionWatch::new() }
    }

    pub fn generation(&self) -> &BigUint {
        self.runner.generation()
    }

    pub fn pattern(&mut self) -> Result<Pattern, Error> {
        self.runner.pattern()
    }

    pub fn advance_to(&mut self, target: &BigUint, control: &Control) -> Result<(), Error> {
        while self.generation() < target {
            control.check()?;
            if self.end.as_ref() == Some(self.generation()) {
                self.start_leg(target)?;
                control.reached(self.generation());
            }
            let stop = self.end.as_ref().map_or(target, |end| end.min(target));
            self.runner.advance_to(stop, control)?;
        }
        Ok(())
    }

    fn start_leg(&mut self, target: &BigUint) -> Result<(), Error> {
        let mut pattern = self.runner.pattern()?;
        if let Some(repetition) = self.watch.visit(&pattern)? {
            pattern = repetition.skip(pattern, target)?;
        }
        let length = self.runner.start_leg(pattern)?;
        self.end = length.map(|length| self.generation() + length);
        Ok(())
    }
}
