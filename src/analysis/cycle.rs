//! The figures that LifeWiki gives for an oscillator or a spaceship.

use std::fmt;

use num_bigint::BigUint;
use num_traits::ToPrimitive;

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
    /// The cells of the rotor that have no shorter period than the whole.
    pub strict_rotor: Pattern,
}

impl Cycle {
    /// The rotor's share of the cells that are ever live. `None` for a spaceship.
    pub fn volatility(&self) -> Option<f64> {
        self.share(|anatomy| &anatomy.rotor)
    }

    /// The share of those cells that oscillate at the full period. `None` for a spaceship.
    pub fn strict_volatility(&self) -> Option<f64> {
        self.share(|anatomy| &anatomy.strict_rotor)
    }

    fn share(&self, part: impl Fn(&Anatomy) -> &Pattern) -> Option<f64> {
        let anatomy = self.anatomy.as_ref()?;
        let [part, rotor, stator] = [part(anatomy), &anatomy.rotor, &anatomy.stator]
            .map(|cells| cells.population().to_f64());
        Some(part? / (rotor? + stator?).max(1.0))
    }

    pub(super) fn of(
        first: &Pattern,
        period: u64,
        moves: bool,
        control: &Control,
    ) -> Result<Self, Error> {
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
                rotor = rotor.union(&as_mask(&changed)?)?;
            }
            last = phase;
        }
        let anatomy = match moves {
            true => None,
            false => {
                let live = first.flattened()?;
                let as_live = |cells: Pattern| {
                    cells
                        .numbered_for(live.rule().clone())
                        .with_generation(live.generation().clone())
                };
                let strict_rotor = as_live(strict_part(rotor.clone(), first, period, control)?)?;
                let rotor = as_live(rotor)?;
                Some(Anatomy { stator: live.difference(&rotor)?, rotor, strict_rotor })
            }
        };
        let heat = changes.to_f64().unwrap_or(f64::MAX) / period as f64;
        Ok(Self { modulus, heat, min_population, max_population, anatomy })
    }
}

/// Under History and its kin, only the live cells count.
fn counted(phase: &Pattern) -> Result<Pattern, Error> {
    if phase.rule().marking().is_some() { phase.flattened() } else { Ok(phase.clone()) }
}

fn as_mask(cells: &Pattern) -> Result<Pattern, Error> {
    Ok(cells.renumbered(|_| 1)?.numbered_for(Rule::default()))
}

/// A shorter period divides the whole one less one of its prime factors. So a cell has none if, for
/// each of those, it is at some time not what it is that much later.
fn strict_part(
    mut rotor: Pattern,
    first: &Pattern,
    period: u64,
    control: &Control,
) -> Result<Pattern, Error> {
    let is_prime = |number: u64| (2..=number.isqrt()).all(|factor| !number.is_multiple_of(factor));
    for prime in (2..period).filter(|&factor| period.is_multiple_of(factor) && is_prime(factor)) {
        let (mut early, mut late) = (Runner::new(first.clone()), Runner::new(first.clone()));
        late.advance(&(period / prime).into(), control)?;
        let mut differing = Pattern::empty(first.universe());
        for _ in 0..period - period / prime {
            let differences =
                counted(&early.pattern()?)?.differences(&counted(&late.pattern()?)?)?;
            differing = differing.union(&as_mask(&differences)?)?;
            [&mut early, &mut late]
                .into_iter()
                .try_for_each(|runner| runner.advance(&1u8.into(), control))?;
        }
        rotor = rotor.intersection(&differing)?;
    }
    Ok(rotor)
}

/// In every orientation, each with its corner at the origin.
fn images_of(pattern: &Pattern) -> Result<Vec<Pattern>, Error> {
    let rule = pattern.rule();
    let hexagons = (rule.is_hexagonal() && rule.has_objects()).then(|| pattern.spots()).flatten();
    let turned: Result<Vec<_>, _> = match hexagons {
        Some(spots) => {
            let image = |turn| {
                Pattern::from_spots(
                    pattern.universe(),
                    rule,
                    spots.iter().map(|spot| spot.mapped(turn)),
                )
            };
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
        let Some((volatility, strict)) = self.volatility().zip(self.strict_volatility()) else {
            return Ok(());
        };
        write!(f, ", volatility {volatility:.2}")?;
        if strict < volatility { write!(f, " (strictly {strict:.2})") } else { Ok(()) }
    }
}
