//! Runs a soup on a field until it is asleep, or its population has a short rhythm.

use super::{Rest, SoupCounter};
use crate::{
    analysis::sieve::Verdict,
    engine::{Control, Error, Field},
};

/// The generations between looks at the population and for ships.
const STRIDE: u64 = 48;
/// Few soups that will ever settle are still changing by then.
const LAST_GENERATION: u64 = 18_000;

/// Notices when populations begin to repeat.
#[derive(Default)]
struct Echoes {
    /// The latest first.
    earlier: [u16; Self::LONGEST],
    /// For each of those, for how many samples the population has been as it was that long before.
    runs: [u16; Self::LONGEST],
}

impl Echoes {
    const LONGEST: usize = 32;

    /// Gives the shortest period, in samples, that has now come round again and then some.
    fn push(&mut self, population: u64) -> Option<u64> {
        const MARGIN: u16 = 3;
        let population = population as u16;
        for (run, &earlier) in self.runs.iter_mut().zip(&self.earlier) {
            *run = if earlier == population { *run + 1 } else { 0 };
        }
        self.earlier.copy_within(..Self::LONGEST - 1, 1);
        self.earlier[0] = population;
        let mut periods = (1..).zip(self.runs).filter(|&(period, run)| run >= period + MARGIN);
        self.runs
            .iter()
            .any(|&run| run > MARGIN)
            .then(|| periods.next())?
            .map(|(period, _)| period.into())
    }
}

impl SoupCounter {
    /// `None` if it has given up.
    pub(super) fn settle_quickly(&mut self, control: &Control) -> Result<Option<Rest>, Error> {
        let most_mean = self.most_mean_population() / 2;
        let Self { soup, field, sieve, fleet, lone_shape, .. } = self;
        field.clear();
        fleet.clear();
        field.draw(soup.iter().copied());
        let (mut echoes, mut total, mut next_sample, mut not_before) =
            (Echoes::default(), 0, STRIDE, 0);
        while field.generation() < LAST_GENERATION {
            let stop = next_sample.min(fleet.due());
            match field.is_asleep() {
                true => field.advance_to(stop),
                false => field.advance_towards(stop),
            }
            fleet.review(field);
            let (now, mut period) = (field.generation(), None);
            if now == next_sample {
                control.check()?;
                let population = field.population() + fleet.population(now);
                total += population;
                if total / (now / STRIDE) > most_mean {
                    break;
                }
                period = echoes.push(population).map(|samples| samples * STRIDE);
                field.offer_lone_shapes(sieve.ship_sizes, lone_shape, |field, spots| {
                    if let Some(flight) = sieve.flight_of(spots) {
                        fleet.lift(field, spots, flight);
                    }
                });
                fleet.review(field);
                next_sample += STRIDE;
            }
            let window = if field.is_asleep() { Some(Field::STEP) } else { period };
            let Some(window) = window.filter(|_| now >= not_before) else { continue };
            if !field.is_asleep() {
                fleet.land_all(field);
            }
            let verdict = match fleet.meeting() {
                Some(meeting) => Verdict::NotBefore(meeting),
                None => sieve.sift(field, window, fleet.tracks(), control)?,
            };
            let Verdict::NotBefore(generation) = verdict else {
                sieve.found.extend(fleet.flights().flat_map(|flight| &flight.codes));
                let population = field.population() + fleet.population(field.generation());
                return Ok(Some(Rest { generation: now, population }));
            };
            not_before = generation.max(field.generation()) + STRIDE;
            if field.generation() >= next_sample {
                (echoes, next_sample) = (Echoes::default(), field.generation() + STRIDE);
            }
        }
        Ok(None)
    }
}
