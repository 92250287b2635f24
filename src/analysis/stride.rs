//! Looks ahead in long strides, to see whether a search a generation at a time could find anything.
//!
//! That is a rhythm in the population, which `straight` looks for, or a repeat of the whole pattern
//! after any period. A repeat makes the gain over one stride periodic. So a run of such gains, taken
//! at whole strides, must come up again in some phase near the limit, where every generation is taken.

use hashbrown::HashMap;

use super::{
    annotations::without_annotations,
    populations::{Populations, low_word},
    straight::may_have_rhythm,
};
use crate::engine::{Control, Error, Pattern, Runner};

/// A multiple of the periods of the common spaceships and oscillators, whose changing sizes then
/// do not show in the gain over a stride.
const STRIDE: usize = 120;
/// The look ahead stops so often in each part. The number must divide `STRIDE`.
const STOPS_PER_PART: usize = 8;
/// The number of gains that must agree.
const RUN: usize = 5;
/// Every generation is taken for this long on each side of the limit, for a cycle that only just closes.
const MARGIN: usize = (RUN + 1) * STRIDE;
/// The search looks ahead from here, if its limit is at least three times as far.
pub(super) const LOOK_AHEAD_AT: usize = 4096;

/// The populations at the start, and after each of eight equal parts of a search.
pub(super) struct Outline(pub [u64; 9]);

impl Outline {
    /// The length of a part, in whole strides if there are enough of them.
    pub fn part(limit: usize) -> usize {
        if limit >= 8 * STRIDE { limit / 8 / STRIDE * STRIDE } else { limit / 8 }
    }

    /// Whether the departure from a straight line grows fourfold, twice over, as the time doubles.
    pub fn is_quadratic(&self) -> bool {
        /// A smaller departure may be chance.
        const LEAST_CELLS: f64 = 1000.0;
        let gain = |parts: usize| self.0[parts].wrapping_sub(self.0[0]) as i64 as f64;
        let bends = [1, 2, 4].map(|parts| gain(2 * parts) - 2.0 * gain(parts));
        bends[2] >= LEAST_CELLS
            && bends.windows(2).all(|pair| (3.3..4.8).contains(&(pair[1] / pair[0])))
    }
}

/// `None` if the population may have a rhythm by `limit`.
pub(super) fn outline_without_rhythm(
    start: &Pattern,
    limit: usize,
    control: &Control,
) -> Result<Option<Outline>, Error> {
    let (part, mut runner) = (Outline::part(limit), Runner::new(start.clone()));
    let (mut stops, leap) = (vec![start.clone()], part / STOPS_PER_PART);
    for leap in [leap; 8 * STOPS_PER_PART].into_iter().chain([limit - 8 * part]) {
        runner.advance(&leap.into(), control)?;
        stops.push(without_annotations(runner.pattern()?)?);
    }
    let outline =
        Outline(std::array::from_fn(|i| low_word(&stops[i * STOPS_PER_PART].population())));
    if may_have_rhythm(&stops[5 * STOPS_PER_PART], limit - 5 * part, limit, control)? {
        return Ok(None);
    }
    // A shorter period than a sixth of the search would have been a rhythm.
    let (end, latest) = (&stops[stops.len() - 1], (limit - limit / 6) / leap);
    let may_repeat = match (0..=latest).find(|&i| can_grow_to(&stops[i], end, leap)) {
        Some(first) => may_repeat(stops[first].clone(), limit - first * leap, control)?,
        None => false,
    };
    Ok((!may_repeat).then_some(outline))
}

/// Whether it could be as wide and as high as `other` within some generations.
fn can_grow_to(pattern: &Pattern, other: &Pattern, generations: usize) -> bool {
    let rule = pattern.rule();
    let (Some(own), Some(other), None) =
        (pattern.full_bounds(), other.full_bounds(), rule.bounded_grid())
    else {
        return true;
    };
    let most = own.grown(&(rule.range() as usize * generations).into());
    most.width() >= other.width() && most.height() >= other.height()
}

fn may_repeat(from: Pattern, limit: usize, control: &Control) -> Result<bool, Error> {
    let mut strides = Populations::default();
    strides.push(&from.population());
    let (mut runner, first_close) = (Runner::new(from), (limit - MARGIN) / STRIDE);
    while strides.now() < first_close {
        runner.advance(&STRIDE.into(), control)?;
        strides.push(&runner.population()?);
    }
    let mut close = Populations::default();
    close.push(&runner.population()?);
    while first_close * STRIDE + close.now() < limit + MARGIN + STRIDE {
        runner.advance(&1u8.into(), control)?;
        let population = runner.population()?;
        close.push(&population);
        if close.now().is_multiple_of(STRIDE) {
            strides.push(&population);
        }
    }
    let run = |record: &Populations, from: usize, step: usize| -> [i64; RUN] {
        std::array::from_fn(|i| record.gain(from + i * step, step))
    };
    // Of equal runs, the latest stays.
    let latest: HashMap<_, _> =
        (0..=close.now() - RUN * STRIDE).map(|from| (run(&close, from, STRIDE), from)).collect();
    Ok((0..=strides.now() - RUN).any(|from| {
        let again = latest.get(&run(&strides, from, 1));
        // Neighbouring generations can have the same gains with no rhythm, as a spacefiller's do.
        again.is_some_and(|again| first_close * STRIDE + again >= (from + 1) * STRIDE)
    }))
}
