//! Where a periodic object's cells may be from some generation on, and when two objects may meet.

use num_integer::Integer;

use crate::engine::area::Area;

/// Cells any further apart than this share no neighbour.
pub(super) const REACH: i64 = 2;

/// A rectangle that moves steadily, by `shift` in each `period`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Track {
    /// The rectangle's edges at generation 0, times the period.
    min: [i128; 2],
    max: [i128; 2],
    shift: [i64; 2],
    period: i64,
}

impl Track {
    /// Through this area at this generation.
    pub fn new(area: Area, generation: u64, shift: [i64; 2], period: u64) -> Self {
        let edge = |edges: [i64; 2], axis: usize| {
            i128::from(edges[axis]) * i128::from(period)
                - i128::from(shift[axis]) * i128::from(generation)
        };
        let last = area.end.map(|end| end - 1);
        let [min, max] = [area.min, last].map(|edges| [0, 1].map(|axis| edge(edges, axis)));
        Self { min, max, shift, period: period as i64 }
    }

    pub fn still(area: Area) -> Self {
        Self::new(area, 0, [0, 0], 1)
    }

    /// Widens it to hold an area at a generation.
    pub fn take_in(&mut self, area: Area, generation: u64) {
        let other = Self::new(area, generation, self.shift, self.period as u64);
        self.min = [0, 1].map(|axis| self.min[axis].min(other.min[axis]));
        self.max = [0, 1].map(|axis| self.max[axis].max(other.max[axis]));
    }

    pub fn moved(self, offset: [i64; 2]) -> Self {
        let moved = |edges: [i128; 2]| {
            [0, 1].map(|axis| edges[axis] + i128::from(offset[axis]) * i128::from(self.period))
        };
        Self { min: moved(self.min), max: moved(self.max), ..self }
    }

    /// Each place is reached this many generations later.
    pub fn delayed(self, generations: u64) -> Self {
        let delayed = |edges: [i128; 2]| {
            [0, 1].map(|axis| edges[axis] - i128::from(self.shift[axis]) * i128::from(generations))
        };
        Self { min: delayed(self.min), max: delayed(self.max), ..self }
    }

    pub fn moves(&self) -> bool {
        self.shift != [0, 0]
    }

    pub fn moves_with(&self, other: &Self) -> bool {
        (0..2).all(|axis| self.shift[axis] * other.period == other.shift[axis] * self.period)
    }

    /// The cells that the rectangle reaches into at a generation. It must be near the origin.
    pub(super) fn area_at(&self, generation: u64) -> Area {
        let edge = |edges: [i128; 2], axis: usize| {
            edges[axis] as i64 + self.shift[axis] * generation as i64
        };
        Area {
            min: [0, 1].map(|axis| Integer::div_floor(&edge(self.min, axis), &self.period)),
            end: [0, 1].map(|axis| Integer::div_ceil(&edge(self.max, axis), &self.period) + 1),
        }
    }

    /// At most `scale` times the generations in which light that goes this way gains a cell on it.
    pub(super) fn slowness(&self, axis: usize, sign: i64, scale: i64) -> i64 {
        match self.period - sign * self.shift[axis] {
            0 => scale << 16,
            gain => scale * self.period / gain,
        }
    }

    /// The first generation, from `now` on, at which the two are within reach of each other.
    pub fn meeting(&self, other: &Self, now: u64) -> Option<i128> {
        let (mut from, mut until) = (i128::from(now), i128::MAX);
        for (a, b) in [(self, other), (other, self)] {
            let [a_period, b_period] = [a.period, b.period].map(i128::from);
            for axis in 0..2 {
                // `a` is not past `b` while `gain * generation <= room`.
                let gain =
                    i128::from(a.shift[axis]) * b_period - i128::from(b.shift[axis]) * a_period;
                let room = (b.max[axis] + i128::from(REACH) * b_period) * a_period
                    - a.min[axis] * b_period;
                match gain.signum() {
                    _ if gain >= 0 && gain * i128::from(now) > room => return None,
                    1 => until = until.min(Integer::div_floor(&room, &gain)),
                    -1 => from = from.max(Integer::div_ceil(&room, &gain)),
                    _ => {}
                }
            }
        }
        (from <= until).then_some(from)
    }
}
