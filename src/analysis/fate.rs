//! Watches a pattern a generation at a time, until it is seen to repeat, settle, grow or die.

use hashbrown::HashMap;
use num_bigint::BigUint;
use num_traits::{ToPrimitive, Zero};

use super::{
    Behaviour,
    annotations::without_annotations,
    populations::{Populations, Rhythm, low_word},
    separate::{Separation, separate_pattern},
    stride::{LOOK_AHEAD_AT, Outline, outline_without_rhythm},
};
use crate::engine::{Control, Error, Pattern, Rect, Runner};

/// Every generation's population is kept, so the search stops here whatever was asked.
const MAX_SEARCHED: usize = 1 << 22;

/// A behaviour, and how many generations after the start it begins.
type Finding = (Behaviour, Option<usize>);

pub(super) struct FateSearch<'a> {
    start: Pattern,
    runner: Runner,
    populations: Populations,
    /// Earlier generations to compare with, by population.
    samples: HashMap<u64, Vec<(usize, Pattern, Rect)>>,
    /// What it settled into, and the generation that was taken apart.
    pub settled: Option<(Separation, usize)>,
    limit: usize,
    control: &'a Control,
    side_control: Control,
}

impl<'a> FateSearch<'a> {
    /// `pattern` is `simplified`.
    pub fn new(
        pattern: Pattern,
        max_generations: &BigUint,
        control: &'a Control,
    ) -> Result<Self, Error> {
        let start = without_annotations(pattern)?;
        Ok(Self {
            runner: Runner::new(start.clone()),
            start,
            populations: Populations::default(),
            samples: HashMap::new(),
            settled: None,
            limit: max_generations.to_usize().unwrap_or(usize::MAX).min(MAX_SEARCHED),
            control,
            side_control: control.unwatched(),
        })
    }

    /// The last generation that was looked at.
    pub fn last(&mut self) -> Result<Pattern, Error> {
        self.runner.pattern()
    }

    pub fn run(&mut self) -> Result<Finding, Error> {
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
                let pattern = without_annotations(self.runner.pattern()?)?;
                let sample = pattern.full_bounds().map(|bounds| (now, pattern, bounds));
                self.samples.entry(low_word(&population)).or_default().extend(sample);
                next_review = now + now / 8 + 1;
            }
            if now >= self.limit {
                let at = |parts: usize| self.populations.at(parts * Outline::part(self.limit));
                return Ok(self.give_up(&Outline(std::array::from_fn(at))));
            }
            if now == LOOK_AHEAD_AT
                && self.limit >= 3 * now
                && let Some(outline) =
                    outline_without_rhythm(&self.start, self.limit, self.control)?
            {
                return Ok(self.give_up(&outline));
            }
            population = self.step()?;
        }
    }

    fn give_up(&self, outline: &Outline) -> Finding {
        let is_quadratic = self.start.rule().grid_size() == [None; 2] && outline.is_quadratic();
        (Behaviour::Unknown { searched: self.limit as u64, is_quadratic }, None)
    }

    fn step(&mut self) -> Result<BigUint, Error> {
        self.runner.advance(&1u8.into(), self.control)?;
        self.runner.population().inspect(|population| self.populations.push(population))
    }

    fn advanced(&self, pattern: &Pattern, generations: usize) -> Result<Pattern, Error> {
        let mut runner = Runner::new(pattern.clone());
        runner.advance(&generations.into(), &self.side_control)?;
        without_annotations(runner.pattern()?)
    }

    /// An earlier generation, computed from the sample before it.
    pub fn at(&self, generation: usize) -> Result<Pattern, Error> {
        let earlier = self.samples.values().flatten().filter(|sample| sample.0 <= generation);
        let (from, pattern) = earlier
            .max_by_key(|sample| sample.0)
            .map_or((0, &self.start), |(from, pattern, _)| (*from, pattern));
        self.advanced(pattern, generation - from)
    }

    fn find_repeat(&mut self, population: u64) -> Result<Option<Finding>, Error> {
        let Some(samples) = self.samples.get(&population) else { return Ok(None) };
        let bounds = match self.start.rule().marking() {
            Some(_) => without_annotations(self.runner.pattern()?)?.full_bounds(),
            None => self.runner.bounds()?,
        };
        let Some(bounds) = bounds else { return Ok(None) };
        for (then, earlier, earlier_bounds) in samples.iter().rev() {
            // The pattern is slow to store, and most samples have another size.
            if earlier_bounds.moved(&(bounds.min() - earlier_bounds.min())) != bounds {
                continue;
            }
            let present = without_annotations(self.runner.pattern()?)?;
            let Some(shift) = present.shift_from(&bounds, (earlier, earlier_bounds))? else {
                continue;
            };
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
        let rule = self.start.rule().clone();
        for rhythm in rhythms {
            let finding = match rhythm.gain {
                0 if rhythm.is_even && rule.has_objects() && !self.start.has_pastes() => {
                    self.settles(rhythm)?
                }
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
        let taken_apart = self.populations.now();
        // An object may recur turned in up to twelve ways, or keep its population for longer still.
        let longest_period = (12 * rhythm.period).max(taken_apart).max(64) as u64;
        let separation = separate_pattern(
            &self.runner.pattern()?,
            rhythm.period as u64,
            longest_period,
            self.control,
        )?;
        // If all move together, the whole pattern repeats, and that will be found in its turn.
        let Some(separation) = separation.filter(|found| {
            found
                .objects
                .iter()
                .any(|placed| !placed.object.track.moves_with(&found.objects[0].object.track))
        }) else {
            return Ok(None);
        };
        // The objects were taken some periods on, so the record must reach that far.
        for _ in 0..separation.elapsed + separation.period {
            self.step()?;
        }
        let (period, since) =
            (separation.period, self.populations.start_of_cycle(separation.period as usize));
        self.settled = Some((separation, taken_apart));
        Ok(Some((Behaviour::Settles { period }, Some(since))))
    }

    /// Holds the rhythm against generations all the way to the limit.
    fn grows(&mut self, rhythm: Rhythm) -> Result<Option<Finding>, Error> {
        let mut scout = Runner::new(self.runner.pattern()?);
        let mut generation = self.populations.now();
        while generation < self.limit {
            let leap = (generation / 2 + 1).min(self.limit - generation);
            scout.advance(&leap.into(), &self.side_control)?;
            generation += leap;
            if low_word(&scout.population()?) != self.populations.predict(rhythm.period, generation)
            {
                return Ok(None);
            }
        }
        let behaviour = Behaviour::Grows { period: rhythm.period as u64, gain: rhythm.gain as u64 };
        Ok(Some((behaviour, Some(self.populations.start_of(rhythm.period)))))
    }
}
