//! The census of one small soup after another.
//!
//! Nearly all are finished by `quick`, on a field. It proves what it finds, or else gives up, and
//! then `patient` starts again. So no answer depends on which shapes have been seen before.

mod fleet;
mod patient;
mod quick;

use std::sync::Arc;

use fleet::Fleet;

use super::{
    census,
    growth::PATHOLOGICAL,
    sieve::{CodeNumber, Sieve},
};
use crate::{
    analysis::CensusError,
    engine::{Control, Error, Field, Pattern, SoupSymmetry, Spot, Universe},
    rule::Rule,
};

/// A soup whose mean population passes this, for each copy that its symmetry makes, has exploded.
const MAX_MEAN_POPULATION: u64 = 8192;

pub(crate) struct SoupCounter {
    universe: Universe,
    rule: Rule,
    is_life: bool,
    symmetry: SoupSymmetry,
    soup: Vec<Spot>,
    field: Field,
    sieve: Sieve,
    fleet: Fleet,
    lone_shape: Vec<Spot>,
}

/// How a soup came to rest.
struct Rest {
    /// It had settled by then.
    generation: u64,
    population: u64,
}

impl SoupCounter {
    /// The rule must [have objects](Rule::has_objects).
    pub fn new(universe: &Universe, rule: &Rule, symmetry: SoupSymmetry) -> Self {
        Self {
            universe: universe.on_one_thread(),
            rule: rule.clone(),
            is_life: rule.is_life(),
            symmetry,
            soup: Vec::new(),
            field: Field::new(universe, rule),
            sieve: Sieve::new(rule),
            fleet: Fleet::default(),
            lone_shape: Vec::new(),
        }
    }

    pub fn code(&self, number: CodeNumber) -> &Arc<str> {
        self.sieve.code(number)
    }

    /// Keeps its memory within bounds. No `CodeNumber` from before may be used afterwards.
    pub fn forget_if_full(&mut self) {
        self.sieve.forget_if_full();
    }

    /// One code for each object that the seed's soup leaves. It fails only if it is cancelled.
    pub fn count(&mut self, seed: &str, control: &Control) -> Result<&[CodeNumber], Error> {
        self.soup.clear();
        self.symmetry.visit_soup(seed, |x, y| self.soup.push(Spot::live((x, y))));
        match self.count_soup(control) {
            Err(Error::Cancelled) => return Err(Error::Cancelled),
            Err(_) => self.count_as([PATHOLOGICAL]),
            Ok(()) => {}
        }
        Ok(&self.sieve.found)
    }

    fn count_soup(&mut self, control: &Control) -> Result<(), Error> {
        let rest = match self.settle_quickly(control)? {
            None => self.settle_patiently(control)?,
            rest => rest,
        };
        match rest {
            Some(rest) if self.is_life => self.add_distinctions(rest, control),
            _ => Ok(()),
        }
    }

    fn count_as(&mut self, codes: impl IntoIterator<Item = impl AsRef<str>>) {
        self.sieve.found.clear();
        codes.into_iter().for_each(|code| self.add(code.as_ref()));
    }

    fn add(&mut self, code: &str) {
        let number = self.sieve.number(code);
        self.sieve.found.push(number);
    }

    fn pattern(&self) -> Result<Pattern, Error> {
        Pattern::from_spots(&self.universe, &self.rule, self.soup.iter().copied())
    }

    fn most_mean_population(&self) -> u64 {
        MAX_MEAN_POPULATION * self.symmetry.order()
    }

    /// Catagolue's entries for a soup of Life that lives long, dies late or leaves much.
    fn add_distinctions(&mut self, rest: Rest, control: &Control) -> Result<(), Error> {
        const LARGE: u64 = 3000;
        /// More than its oscillators and spaceships vary by.
        const SWING: u64 = 200;
        let long_life = if rest.population == 0 { 500 } else { 25_000 };
        if rest.population + SWING < LARGE && rest.generation < long_life {
            return Ok(());
        }
        let (soup, limit) = (self.pattern()?, 2 * patient::LAST_GENERATION);
        let lifespan = match census(&soup, &limit.into(), control) {
            Ok(census) => u64::try_from(census.generation).unwrap_or(limit),
            Err(CensusError::Engine(error)) => return Err(error),
            Err(_) => return Ok(()),
        };
        let population = u64::try_from(soup.advance(lifespan)?.population()).unwrap_or(u64::MAX);
        if lifespan >= 25_000 {
            self.add(&format!("methuselah_{}k", lifespan / 1000));
        }
        if population == 0 && lifespan >= 500 {
            self.add(&format!("messless_{}h", lifespan / 100));
        }
        if population >= LARGE {
            self.add(&format!("megasized_{}h", population / 100));
        }
        Ok(())
    }
}
