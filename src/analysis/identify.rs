//! Finds out what a pattern does, by watching it a generation at a time.

use hashbrown::HashMap;
use num_bigint::BigUint;
use num_traits::{ToPrimitive, Zero};

use super::{
    Behaviour, Identity,
    cells::{cells_of, normalised, obstacle},
    essence::{essence, simplified},
    names::name_of,
    object::{MAX_CODED_CELLS, Object},
    populations::{Populations, Rhythm, low_word},
    separate::separate,
};
use crate::engine::{Control, Error, Pattern, Rect, Runner};

pub(crate) const DEFAULT_MAX_GENERATIONS: u32 = 100_000;
/// Every generation's population is kept, so the search stops here whatever was asked.
const MAX_SEARCHED: usize = 1 << 22;

pub(crate) fn identify(
    pattern: &Pattern,
    max_generations: &BigUint,
    control: &Control,
) -> Result<Identity, Error> {
    identify_with_last(pattern, max_generations, control).map(|(identity, _)| identity)
}

/// Also gives the last generation that was looked at.
pub(super) fn identify_with_last(
    pattern: &Pattern,
    max_generations: &BigUint,
    control: &Control,
) -> Result<(Identity, Pattern), Error> {
    let pattern = &essence(simplified(pattern)?)?;
    let mut search = Search {
        start: pattern,
        runner: Runner::new(pattern.clone()),
        populations: Populations::default(),
        samples: HashMap::new(),
        limit: max_generations.to_usize().unwrap_or(usize::MAX).min(MAX_SEARCHED),
        control,
        side_control: control.unwatched(),
    };
    let (behaviour, since) = search.run()?;
    let (mut apgcode, obstacle) = (None, obstacle(pattern.rule()));
    if let (Behaviour::Repeats { period, .. }, Some(since), None) = (&behaviour, since, obstacle) {
        let phase = search.at(since)?;
        let cells = cells_of(&phase).filter(|cells| cells.len() as u64 * period <= MAX_CODED_CELLS);
        let object =
            cells.map(|cells| Object::of(&normalised(&cells).0, pattern.rule(), *period, control));
        apgcode = object.transpose()?.flatten().and_then(|object| object.apgcode);
    }
    let name = apgcode.as_deref().and_then(|code| name_of(code, pattern.rule()));
    let since = since.map(|since| pattern.generation() + since);
    Ok((Identity { behaviour, since, apgcode, name, obstacle }, search.runner.pattern()?))
}

/// A behaviour, and how many generations after the start it begins.
type Finding = (Behaviour, Option<usize>);

struct Search<'a> {
    start: &'a Pattern,
    runner: Runner,
    populations: Populations,
    /// Earlier generations to compare with, by population.
    samples: HashMap<u64, Vec<(usize, Pattern, Rect)>>,
    limit: usize,
    control: &'a Control,
    side_control: Control,
}

impl Search<'_> {
    fn run(&mut self) -> Result<Finding, Error> {
        let mut next_review = 0;
        let mut population = self.start.population();
        self.populations.push(&population);
        loop {
            let now = self.populations.now();
            if population.is_zero() && self.runner.pattern()?.has_died_out() {
                return Ok((Behaviour::Dies, Some(now)));
            }
            if let Some(finding) = self.find_repeat(low_word(&population))? {
                return Ok(finding);
            }
            if now >= next_review.min(self.limit) {
                if let Some(finding) = self.review()? {
                    return Ok(finding);
                }
                let pattern = essence(self.runner.pattern()?)?;
                let sample = pattern.full_bounds().map(|bounds| (now, pattern, bounds));
                self.samples.entry(low_word(&population)).or_default().extend(sample);
                next_review = now + now / 8 + 1;
            }
            if now >= self.limit {
                return Ok((Behaviour::Unknown { searched: now as u64 }, None));
            }
            population = self.step()?;
        }
    }

    fn step(&mut self) -> Result<BigUint, Error> {
        self.runner.advance(&1u8.into(), self.control)?;
        self.runner.population().inspect(|population| self.populations.push(population))
    }

    fn advanced(&self, pattern: &Pattern, generations: usize) -> Result<Pattern, Error> {
        let mut runner = Runner::new(pattern.clone());
        runner.advance(&generations.into(), &self.side_control)?;
        essence(runner.pattern()?)
    }

    /// An earlier generation, computed from the sample before it.
    fn at(&self, generation: usize) -> Result<Pattern, Error> {
        let earlier = self.samples.values().flatten().filter(|sample| sample.0 <= generation);
        let (from, pattern) = earlier
            .max_by_key(|sample| sample.0)
            .map_or((0, self.start), |(from, pattern, _)| (*from, pattern));
        self.advanced(pattern, generation - from)
    }

    fn find_repeat(&mut self, population: u64) -> Result<Option<Finding>, Error> {
        let Some(samples) = self.samples.get(&population) else { return Ok(None) };
        let bounds = match self.start.rule().marking() {
            Some(_) => essence(self.runner.pattern()?)?.full_bounds(),
            None => self.runner.bounds()?,
        };
        let Some(bounds) = bounds else { return Ok(None) };
        for (then, earlier, earlier_bounds) in samples.iter().rev() {
            let shift = bounds.min() - earlier_bounds.min();
            if earlier_bounds.moved(&shift) != bounds {
                continue;
            }
            let present = essence(self.runner.pattern()?)?;
            if !present.behaves_as(earlier, &shift)
                || !earlier.translate(&shift)?.has_same_cells(&present)
            {
                continue;
            }
            let period = self.populations.now() - then;
            // Once in the cycle it stays there, so the way in can be found by halving.
            let (mut low, mut high) = (0, *then);
            while low < high {
                let middle = low.midpoint(high);
                let pattern = self.at(middle)?;
                match pattern.translate(&shift)?.has_same_cells(&self.advanced(&pattern, period)?) {
                    true => high = middle,
                    false => low = middle + 1,
                }
            }
            return Ok(Some((Behaviour::Repeats { period: period as u64, shift }, Some(low))));
        }
        Ok(None)
    }

    /// Tests what a rhythm in the population suggests.
    fn review(&mut self) -> Result<Option<Finding>, Error> {
        const LEAST_WINDOW: usize = 24;
        let now = self.populations.now();
        let mut rhythms: Vec<_> = [now / 2, now / 8]
            .into_iter()
            .filter_map(|window| self.populations.rhythm(window.max(LEAST_WINDOW)))
            .collect();
        rhythms.dedup();
        let rule = self.start.rule();
        for rhythm in rhythms {
            let finding = match rhythm.gain {
                0 if rule.is_life_like() => self.settles(rhythm)?,
                1.. if rule.grid_size().contains(&None) => self.grows(rhythm)?,
                _ => None,
            };
            if finding.is_some() {
                return Ok(finding);
            }
        }
        Ok(None)
    }

    fn settles(&mut self, rhythm: Rhythm) -> Result<Option<Finding>, Error> {
        let separation = separate(&self.runner.pattern()?, rhythm.period as u64, self.control)?;
        // If all move together, the whole pattern repeats, and that will be found in its turn.
        let Some(separation) = separation.filter(|found| {
            found.objects.iter().any(|placed| !placed.object.moves_with(&found.objects[0].object))
        }) else {
            return Ok(None);
        };
        // The objects were taken some periods on, so the record must reach that far.
        for _ in 0..separation.elapsed + separation.period {
            self.step()?;
        }
        let since =
            self.populations.start_of(Rhythm { period: separation.period as usize, gain: 0 });
        Ok(Some((Behaviour::Settles { period: separation.period }, Some(since))))
    }

    /// Holds the rhythm against generations all the way to the limit.
    fn grows(&mut self, rhythm: Rhythm) -> Result<Option<Finding>, Error> {
        let mut scout = Runner::new(self.runner.pattern()?);
        let mut generation = self.populations.now();
        while generation < self.limit {
            let leap = (generation / 2 + 1).min(self.limit - generation);
            scout.advance(&leap.into(), &self.side_control)?;
            generation += leap;
            if low_word(&scout.population()?) != self.populations.predict(rhythm, generation) {
                return Ok(None);
            }
        }
        let behaviour = Behaviour::Grows { period: rhythm.period as u64, gain: rhythm.gain as u64 };
        Ok(Some((behaviour, Some(self.populations.start_of(rhythm)))))
    }
}
