//! Advances a long-range rule, a generation at a time.

mod field;
mod layout;

use field::Field;
use num_bigint::BigUint;

use super::legs::LegRunner;
use crate::engine::{Control, Error, Pattern};

/// Storing a tile, to look for a cycle, costs about as much as a generation of it.
const GENERATIONS_PER_LEG: usize = 16;

pub(super) struct LongRangeRunner {
    /// Behind `generation` while the field is ahead.
    pattern: Pattern,
    field: Option<Field>,
    generation: BigUint,
}

impl LongRangeRunner {
    pub fn new(pattern: Pattern) -> Self {
        Self { generation: pattern.generation().clone(), pattern, field: None }
    }
}

impl LegRunner for LongRangeRunner {
    fn generation(&self) -> &BigUint {
        &self.generation
    }

    fn pattern(&mut self) -> Result<Pattern, Error> {
        let ahead = self.field.as_ref().filter(|_| *self.pattern.generation() != self.generation);
        match ahead.map(|field| field.store(&self.generation)) {
            Some(Ok(pattern)) => self.pattern = pattern,
            Some(Err(error)) => {
                *self = Self::new(self.pattern.clone());
                return Err(error);
            }
            None => {}
        }
        Ok(self.pattern.clone())
    }

    fn start_leg(&mut self, pattern: Pattern) -> Result<Option<BigUint>, Error> {
        if self.field.is_none() || *pattern.generation() != self.generation {
            *self = Self::new(pattern);
        }
        let rarity = self.field.as_ref().map_or(1, Field::tiles_per_active);
        let is_still = self.field.as_ref().is_some_and(Field::is_still);
        Ok((!is_still).then(|| (GENERATIONS_PER_LEG * rarity.next_power_of_two()).into()))
    }

    fn advance_to(&mut self, target: &BigUint, control: &Control) -> Result<(), Error> {
        let rule = self.pattern.rule();
        let Some(counting) = rule.counting().filter(|_| self.generation < *target) else {
            return Ok(());
        };
        self.pattern.universe().tidy(control)?;
        let field = match &mut self.field {
            Some(field) => field,
            none => none.insert(Field::new(&self.pattern)?),
        };
        while self.generation < *target {
            if field.is_still() {
                self.generation.clone_from(target);
            } else {
                field.step(counting, rule.phase_at(&self.generation), control)?;
                self.generation += 1u8;
            }
            control.reached(&self.generation);
        }
        Ok(())
    }
}
