//! One periodic object on its own: its motion, the space that it takes, and its apgcode.

use num_integer::Integer;

use super::cells::{Cell, normalised, step};
use crate::{
    engine::{Control, Error},
    format::apgcode,
    rule::Rule,
};

/// An object with more cells than this, over all its phases, gets no code.
pub(super) const MAX_CODED_CELLS: u64 = 1 << 19;

#[derive(Clone, Debug)]
pub(super) struct Object {
    /// Its first phase, normalised.
    pub shape: Vec<Cell>,
    pub period: u64,
    /// How far it moves in a period.
    pub shift: [i64; 2],
    /// On each axis, the least and greatest position of any cell, less the distance travelled.
    pub envelope: [[f64; 2]; 2],
    pub apgcode: Option<String>,
    /// For an object without a code, as Catagolue writes it.
    pub oversized_code: String,
}

impl Object {
    /// `None` unless `shape`, which is normalised, recurs within `max_period`.
    pub fn of(
        shape: &[Cell],
        rule: &Rule,
        max_period: u64,
        control: &Control,
    ) -> Result<Option<Self>, Error> {
        let mut extents = Vec::new();
        let (mut phases, mut total_cells) = (Vec::new(), 0);
        let mut cells = shape.to_vec();
        // A later phase, which shows when the object has fallen into a cycle that lacks `shape`.
        let mut landmark = Vec::new();
        for period in 1..=max_period {
            control.check()?;
            extents.push(extent(&cells));
            let next = step(&cells, rule);
            total_cells += cells.len() as u64;
            phases.extend((total_cells <= MAX_CODED_CELLS).then_some(cells));
            // An object that dies, or that swells this much, is not coming back.
            if next.is_empty() || next.len() > 64 * shape.len() + 1024 {
                break;
            }
            if next.len() == shape.len()
                && let (same, corner) = normalised(&next)
                && same == shape
            {
                let shift = [corner.0, corner.1];
                let prefix = match (shift, period) {
                    ([0, 0], 1) => format!("s{}", shape.len()),
                    ([0, 0], _) => format!("p{period}"),
                    _ => format!("q{period}"),
                };
                let code = canonical_code(&phases, rule).filter(|_| total_cells <= MAX_CODED_CELLS);
                return Ok(Some(Self {
                    shape: same,
                    period,
                    shift,
                    envelope: [0, 1]
                        .map(|axis| envelope(&extents, axis, shift[axis] as f64 / period as f64)),
                    apgcode: code.map(|code| format!("x{prefix}_{code}")),
                    oversized_code: format!("ov_{prefix}"),
                }));
            }
            if next.len() == landmark.len() && normalised(&next).0 == landmark {
                break;
            }
            if period.is_power_of_two() {
                landmark = normalised(&next).0;
            }
            cells = next;
        }
        Ok(None)
    }

    /// Its cells some generations later, or earlier.
    pub fn cells_at(&self, generations: i64, rule: &Rule) -> Vec<Cell> {
        let (periods, phase) = generations.div_mod_floor(&(self.period as i64));
        let [dx, dy] = self.shift.map(|shift| shift * periods);
        let moved = self.shape.iter().map(|(x, y)| (x + dx, y + dy)).collect();
        (0..phase).fold(moved, |cells: Vec<Cell>, _| step(&cells, rule))
    }

    pub fn moves_with(&self, other: &Self) -> bool {
        (0..2).all(|axis| {
            self.shift[axis] * other.period as i64 == other.shift[axis] * self.period as i64
        })
    }

    pub fn velocity(&self, axis: usize) -> f64 {
        self.shift[axis] as f64 / self.period as f64
    }
}

fn extent(cells: &[Cell]) -> [[i64; 2]; 2] {
    let widen = |[low, high]: [i64; 2], value: i64| [low.min(value), high.max(value)];
    cells.iter().fold([[i64::MAX, i64::MIN]; 2], |[xs, ys], &(x, y)| [widen(xs, x), widen(ys, y)])
}

fn envelope(extents: &[[[i64; 2]; 2]], axis: usize, velocity: f64) -> [f64; 2] {
    extents.iter().zip(0u32..).fold([f64::MAX, f64::MIN], |[low, high], (extent, time)| {
        let [first, last] = extent[axis].map(|edge| edge as f64 - velocity * f64::from(time));
        [low.min(first), high.max(last)]
    })
}

/// The shortest, then the first, over all phases and the orientations that the rule allows.
fn canonical_code(phases: &[Vec<Cell>], rule: &Rule) -> Option<String> {
    // A code spells out its gaps, so far-flung cells would make it endless.
    const MAX_SIDE: i64 = 1 << 14;
    if phases.iter().any(|cells| extent(cells).iter().any(|[low, high]| high - low > MAX_SIDE)) {
        return None;
    }
    let codes = rule.grid().symmetries().flat_map(|symmetry| {
        phases.iter().map(move |cells| apgcode::encode(cells.iter().copied().map(symmetry)))
    });
    codes.min_by(|a, b| (a.len(), a).cmp(&(b.len(), b)))
}
