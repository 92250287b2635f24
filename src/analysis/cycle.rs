//! The figures that LifeWiki gives for an oscillator or a spaceship.

use std::fmt;

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::cells::cells_of;
use crate::{
    count::readable,
    engine::{Control, Error, Pattern, Point, Runner},
    rule::{Rule, Symmetry},
};

/// Measures of a repeating pattern, over one period.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Cycle {
    /// Its mod: the generations until it recurs in any orientation.
    pub modulus: u64,
    /// The mean number of cells that change in a generation.
    pub heat: f64,
    /// The population of its smallest phase.
    pub min_population: BigUint,
    /// The population of its largest phase.
    pub max_population: BigUint,
    /// `None` for a spaceship.
    pub anatomy: Option<Anatomy>,
}

/// The cells of an oscillator that are ever live.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Anatomy {
    /// The cells whose state changes.
    pub rotor: Pattern,
    /// The cells that are always in one state.
    pub stator: Pattern,
}

impl Cycle {
    /// The rotor's share of the cells that are ever live. `None` for a spaceship.
    pub fn volatility(&self) -> Option<f64> {
        let Anatomy { rotor, stator } = self.anatomy.as_ref()?;
        let [rotor, stator] = [rotor, stator].map(|cells| cells.population().to_f64());
        Some(rotor? / (rotor? + stator?).max(1.0))
    }

    pub(super) fn of(
        first: &Pattern,
        period: u64,
        moves: bool,
        control: &Control,
    ) -> Result<Self, Error> {
        // Under History and its kin, only the live cells count.
        let counted = |phase: &Pattern| match phase.rule().marking() {
            Some(_) => phase.flattened(),
            None => Ok(phase.clone()),
        };
        let (start, population) = (counted(first)?, first.population());
        let images = images_of(&start)?;
        let (mut min_population, mut max_population) = (population.clone(), population.clone());
        let mut rotor = Pattern::empty(first.universe());
        let (mut modulus, mut changes) = (period, BigUint::ZERO);
        let (mut runner, mut last) = (Runner::new(first.clone()), start);
        for elapsed in 1..=period {
            runner.advance(&1u8.into(), control)?;
            let whole = runner.pattern()?;
            let (phase, count) = (counted(&whole)?, whole.population());
            let changed = phase.differences(&last)?;
            changes += changed.cell_count();
            if elapsed < modulus
                && count == population
                && whole.behaves_as(first, &Point::default())
                && is_among(&phase, &images)?
            {
                modulus = elapsed;
            }
            (min_population, max_population) =
                (min_population.min(count.clone()), max_population.max(count));
            if !moves {
                rotor = rotor.union(&changed.renumbered(|_| 1)?.numbered_for(Rule::default()))?;
            }
            last = phase;
        }
        let anatomy = match moves {
            true => None,
            false => {
                let live = first.flattened()?;
                let rotor = rotor
                    .numbered_for(live.rule().clone())
                    .with_generation(live.generation().clone())?;
                Some(Anatomy { stator: live.difference(&rotor)?, rotor })
            }
        };
        let heat = changes.to_f64().unwrap_or(f64::MAX) / period as f64;
        Ok(Self { modulus, heat, min_population, max_population, anatomy })
    }
}

/// In every orientation, each with its corner at the origin.
fn images_of(pattern: &Pattern) -> Result<Vec<Pattern>, Error> {
    let rule = pattern.rule();
    let hexagons =
        (rule.is_hexagonal() && rule.is_life_like()).then(|| cells_of(pattern)).flatten();
    let turned: Result<Vec<_>, _> = match hexagons {
        Some(cells) => {
            let image =
                |turn| Pattern::from_cells(pattern.universe(), cells.iter().copied().map(turn));
            rule.grid().symmetries().map(image).collect()
        }
        None => Symmetry::ALL.into_iter().map(|symmetry| pattern.transform(symmetry)).collect(),
    };
    turned?.iter().map(|image| image.placed_at(&Point::default())).collect()
}

fn is_among(phase: &Pattern, images: &[Pattern]) -> Result<bool, Error> {
    let placed = phase.placed_at(&Point::default())?;
    Ok(images.iter().any(|image| image.has_same_cells(&placed)))
}

impl fmt::Display for Cycle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "population {}", readable(&self.min_population))?;
        if self.max_population != self.min_population {
            write!(f, " to {}", readable(&self.max_population))?;
        }
        write!(f, ", mod {}, heat {:.2}", self.modulus, self.heat)?;
        self.volatility().map_or(Ok(()), |volatility| write!(f, ", volatility {volatility:.2}"))
    }
}
