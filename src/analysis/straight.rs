//! Rules out a rhythm in the population, of any period, from few generations.
//!
//! With a period P, the populations at any t - 2P, t - P and t lie on a straight line. For a
//! base B, write P as aB^2 + bB + c, and take t = T + bB + 2c, where T is a fixed multiple of B^2.
//! Then t - P is c past a multiple of B^2, and t - 2P is a multiple of B. So two generations in
//! every B, and a short run of all of them after T, test every period.

use super::populations::low_word;
use crate::engine::{Control, Error, Pattern, Runner};

/// A period that passes by chance is tested again at up to this many other places.
const RETESTS: usize = 6;

/// `from` is `span` generations before `limit`, the end of the search.
pub(super) fn may_have_rhythm(
    from: &Pattern,
    span: usize,
    limit: usize,
    control: &Control,
) -> Result<bool, Error> {
    // A rhythm is only ever found if it fills half of the search three times.
    let longest = limit / 6;
    let base = 1 << ((limit / 4).ilog2() / 3).min((limit / 100).ilog2() / 2);
    let square = base * base;
    let late = (span - 2 * square) / square * square;
    let first = (late - 2 * longest.min(late / 2)) / square * square;

    let mut record = Record { populations: Vec::new(), checkpoints: Vec::new(), square, control };
    let mut runner = Runner::new(from.clone());
    let mut now = 0;
    for generation in first..late + square + 2 * base {
        let is_needed = generation >= late || generation % base == 0 || generation % square < base;
        if is_needed {
            runner.advance(&(generation - now).into(), control)?;
            now = generation;
        }
        record.populations.push(if is_needed { low_word(&runner.population()?) } else { 0 });
        if generation % square == 0 {
            record.checkpoints.push(runner.pattern()?);
        }
    }
    let late = late - first;
    for period in 1..=longest.min(late / 2) {
        let (b, c) = (period % square / base, period % base);
        let last = late + b * base + 2 * c;
        let places = [last - 2 * period, last - period, last];
        if is_straight(places.map(|place| record.populations[place])) && record.confirms(places)? {
            return Ok(true);
        }
    }
    Ok(false)
}

fn is_straight([first, middle, last]: [u64; 3]) -> bool {
    first.wrapping_add(last) == middle.wrapping_mul(2)
}

/// Its places count from the first generation that was taken.
struct Record<'a> {
    /// Zero where the generation was not taken.
    populations: Vec<u64>,
    /// One in every `square` generations.
    checkpoints: Vec<Pattern>,
    square: usize,
    control: &'a Control,
}

impl Record<'_> {
    /// Whether the populations also lie on a line at some slightly later places.
    fn confirms(&self, places: [usize; 3]) -> Result<bool, Error> {
        for retest in 1..=RETESTS {
            let mut populations = [0; 3];
            for (population, place) in populations.iter_mut().zip(places) {
                *population = self.population_at(place + retest * self.square / 11)?;
            }
            if !is_straight(populations) {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn population_at(&self, place: usize) -> Result<u64, Error> {
        let checkpoint = (place / self.square).min(self.checkpoints.len() - 1);
        let mut runner = Runner::new(self.checkpoints[checkpoint].clone());
        runner.advance(&(place - checkpoint * self.square).into(), &self.control.unwatched())?;
        Ok(low_word(&runner.population()?))
    }
}
