//! The part of a pattern that a viewer is watching, and how it moves.
//!
//! The bounding box is a poor guide, since it chases every escaping glider. The subject is rather
//! the pattern as it starts: a gun comes back in place, and a spaceship, a puffer or a rake comes
//! back further on, whatever else it leaves about.

use std::time::Duration;

use num_bigint::{BigInt, BigUint};

use crate::engine::{Control, Error, Pattern, Point, Rect, Runner};

const MAX_PERIOD: u32 = 1024;
/// A large pattern is not worth more of the processor than this.
const TIME_LIMIT: Duration = Duration::from_millis(500);
/// One with more cells than this would not show its period in that time.
const MAX_CELLS: u32 = 1 << 17;
/// About this many cells are sampled, and nine in ten must come back.
const SAMPLES: usize = 96;

#[derive(Clone, PartialEq, Eq, Debug)]
pub(crate) struct Subject {
    /// Where it is at `generation`.
    pub rect: Rect,
    pub generation: BigUint,
    /// How far it moves in a period.
    pub shift: Point,
    pub period: u32,
}

impl Subject {
    pub fn stationary(rect: Rect) -> Self {
        Self { rect, generation: BigUint::ZERO, shift: Point::default(), period: 1 }
    }

    /// How far it has gone by `generation`, in units of `2^-fraction_bits` cells.
    pub fn travel(&self, generation: &BigUint, fraction_bits: u32) -> Point {
        let time = (BigInt::from(generation.clone()) - BigInt::from(self.generation.clone()))
            << fraction_bits;
        Point::new(&self.shift.x * &time / self.period, &self.shift.y * time / self.period)
    }

    /// `None` unless the pattern travels, and has no edge to come to.
    pub fn travelling(pattern: &Pattern, control: &Control) -> Result<Option<Self>, Error> {
        if pattern.rule().bounded_grid().is_some() || pattern.cell_count() > MAX_CELLS.into() {
            return Ok(None);
        }
        let (Some(rect), Some(cells)) = (pattern.bounds(), pattern.flattened()?.spots()) else {
            return Ok(None);
        };
        let sampled = cells.iter().step_by(cells.len().div_ceil(SAMPLES));
        let samples: Vec<Point> =
            sampled.map(|spot| rect.min() + &Point::new(spot.x, spot.y)).collect();
        let is_back = |later: &Pattern, shift: &Point| {
            let mut missing = samples.iter().filter(|cell| !later.is_alive(&(*cell + shift)));
            missing.nth(samples.len() / 10).is_none()
        };
        let clock = pattern.universe().clock();
        let (mut runner, start) = (Runner::new(pattern.clone()), clock.now());
        let mut found: Option<Self> = None;
        for period in (1..=MAX_PERIOD).take_while(|_| clock.since(start) < TIME_LIMIT) {
            runner.advance(&1u8.into(), control)?;
            let later = runner.pattern()?;
            let Some(bounds) = later.bounds() else { return Ok(None) };
            // Whatever travels pushes an edge of the bounds along with it. Staying put is tried
            // to the end, since a gun's gliders come back sooner than the gun does.
            let edges = [Point::default(), bounds.min() - rect.min(), bounds.max() - rect.max()];
            let shifts = (0..if found.is_some() { 1 } else { 9 })
                .map(|i| Point::new(edges[i % 3].x.clone(), edges[i / 3].y.clone()));
            for shift in shifts.filter(|shift| is_back(&later, shift)) {
                let subject = Self {
                    rect: rect.clone(),
                    generation: pattern.generation().clone(),
                    shift,
                    period,
                };
                let mut check = Runner::new(later.clone());
                check.advance(&(7 * period).into(), control)?;
                if is_back(&check.pattern()?, &subject.travel(check.generation(), 0)) {
                    if subject.shift == Point::default() {
                        return Ok(None);
                    }
                    found = Some(subject);
                    break;
                }
            }
        }
        Ok(found)
    }
}
