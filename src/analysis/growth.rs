//! Catagolue's codes for what does not settle.

use std::sync::Arc;

use md5::{Digest, Md5};
use num_integer::Integer;

use super::{
    populations::{Populations, low_word},
    sieve::Sieve,
};
use crate::engine::{Control, Error, Field, Pattern, Runner, Spot};

/// Catagolue looks for a period below this, over three times as many generations.
const PERIOD_LIMIT: usize = 4800;
/// What has been left behind for this long counts as an object of its own.
const LEAST_WINDOW: u64 = 1280;

pub(super) const EXPLOSIVE: &str = "zz_EXPLOSIVE";
pub(super) const QUADRATIC: &str = "zz_QUADRATIC";
pub(super) const LINEAR: &str = "zz_LINEAR";
pub(super) const PATHOLOGICAL: &str = "PATHOLOGICAL";

/// The codes of the objects in a pattern whose population grows in a rhythm of this period, and of
/// what makes them. `None` if it is too large to take apart.
pub(super) fn take_apart(
    pattern: &Pattern,
    period: u64,
    control: &Control,
) -> Result<Option<Vec<Arc<str>>>, Error> {
    const BYTES_PER_CELL: usize = 800;
    let Some(spots) = pattern.spots() else { return Ok(None) };
    let (universe, rule) = (pattern.universe(), pattern.rule());
    let _field = universe.reserve(spots.len() * BYTES_PER_CELL)?;
    let (mut field, mut sieve) = (Field::new(universe, rule), Sieve::new(rule));
    field.draw(spots);
    let window = LEAST_WINDOW.next_multiple_of(period.lcm(&Field::STEP));
    let restless = sieve.sift_out_restless(&mut field, window, control)?;
    let code_of =
        |spots: &[Spot]| linear_code(Pattern::from_spots(universe, rule, spots.to_vec())?, control);
    let apart =
        restless.iter().map(|spots| code_of(spots)).collect::<Result<Option<Vec<_>>, _>>()?;
    // Parts that are far from each other may still be one machine.
    let growing = match apart.filter(|codes| !codes.is_empty()) {
        Some(codes) => codes,
        None if restless.len() > 1 => vec![code_of(&restless.concat())?.unwrap_or(LINEAR.into())],
        None => vec![LINEAR.into()],
    };
    let objects = sieve.found.iter().map(|&number| Arc::clone(sieve.code(number)));
    Ok(Some(objects.chain(growing.into_iter().map(Arc::from)).collect()))
}

/// The `yl` code of a pattern whose population gains a constant amount in each phase of a period.
fn linear_code(pattern: Pattern, control: &Control) -> Result<Option<String>, Error> {
    /// Linear growth gains far less than this in the generations that are looked at.
    const MAX_GAIN: u64 = 1 << 19;
    let (control, mut record) = (&control.unwatched(), Populations::default());
    record.push(&pattern.population());
    let mut runner = Runner::new(pattern);
    // A shorter record is tried first, and what it suggests is tested at a few later generations.
    'lengths: for length in [PERIOD_LIMIT / 4, PERIOD_LIMIT, 3 * PERIOD_LIMIT] {
        while record.now() < length - 1 {
            runner.advance(&1u8.into(), control)?;
            record.push(&runner.population()?);
            if record.at(record.now()) > record.at(0) + MAX_GAIN {
                return Ok(None);
            }
        }
        let has_period = |gap: usize, period: usize| {
            (0..length - gap - period)
                .all(|from| record.gain(from, gap) == record.gain(from + period, gap))
        };
        let Some(period) = (1..length / 3).find(|&period| has_period(period, period)) else {
            continue;
        };
        let (mut scout, mut generation) = (Runner::new(runner.pattern()?), record.now());
        while generation + PERIOD_LIMIT / 8 < 3 * PERIOD_LIMIT {
            const LEAP: usize = 599;
            scout.advance(&LEAP.into(), control)?;
            generation += LEAP;
            if low_word(&scout.population()?) != record.predict(period, generation) {
                continue 'lengths;
            }
        }
        let least = (1..period).find(|&least| has_period(period, least)).unwrap_or(period);
        let gains = || (0..period).map(|from| i128::from(record.gain(from, least)));
        let [sum, squares, cubes] =
            [1, 2, 3].map(|power| gains().map(|gain| gain.pow(power)).sum::<i128>());
        if sum > 0 {
            let hash = Md5::digest(format!("{squares}#{cubes}"));
            return Ok(Some(format!("yl{period}_{least}_{sum}_{hash:x}")));
        }
    }
    Ok(None)
}

/// For a record with no rhythm. Catagolue's classes go by the power of time at which the running
/// sum of the population grows: 1.585 for a replicator, and 2 for a line. It fits a million
/// generations, and over fewer the power comes out higher, so the bounds here lie above its own.
pub(super) fn class_of(record: &Populations) -> &'static str {
    let sum_to = |end: usize| (1..=end).map(|entry| record.at(entry) as f64).sum::<f64>();
    let quarter = record.now() / 4;
    match (sum_to(4 * quarter) / sum_to(quarter)).log2() / 2.0 {
        2.9.. => QUADRATIC,
        2.3.. => EXPLOSIVE,
        1.7.. => LINEAR,
        1.15.. => "zz_REPLICATOR",
        _ => PATHOLOGICAL,
    }
}

/// Whether a code stands for a whole soup that was given up on.
pub(crate) fn is_unsettled(code: &str) -> bool {
    code.starts_with("zz_") || code == PATHOLOGICAL
}
