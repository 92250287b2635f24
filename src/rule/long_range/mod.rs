//! Larger than Life and HROT: rules that go by a weighted count of the cells within a range.

mod catagolue;
mod notation;
mod shape;
mod taps;

use std::ops::RangeInclusive;

pub(super) use notation::{is_notation, parse};
pub(super) use shape::Shape;
pub(crate) use taps::{Tap, Taps};

use super::{Phase, background::Background};

/// As in Golly.
const MAX_RANGE: i64 = 500;

type Counts = Vec<RangeInclusive<i64>>;

#[derive(PartialEq, Eq)]
pub(crate) struct LongRange {
    range: i64,
    pub(super) shape: Shape,
    pub states: u16,
    /// What a cell in each state adds to a count, before its weight.
    values: Vec<i64>,
    /// Of the weights of a neighbourhood, the cell's own included: their sum, and that of the
    /// positive ones.
    total: i64,
    positive_total: i64,
    /// A count includes the cell itself, with the weight that its shape gives it.
    births: Counts,
    survivals: Counts,
}

/// The sums for which a cell is live next.
pub(crate) struct Condition {
    pub sums: Counts,
    /// The cell is live for all other sums instead.
    pub is_negated: bool,
}

/// A rule as the kernel runs it. A sum is a count less that of empty space.
pub(crate) struct Counting {
    pub taps: Taps,
    /// What each state adds to a sum, unless that is 1 for state 1 and nothing for the rest.
    pub values: Option<[i8; 256]>,
    /// No two sums differ by more.
    pub spread: i64,
    /// For each phase, the conditions for birth and for survival.
    pub conditions: [[Condition; 2]; 2],
    pub last_state: u8,
    /// Whether the conditions differ by phase.
    pub has_phases: bool,
}

impl LongRange {
    /// How far a neighbourhood extends east and west, and north and south.
    pub fn reach(&self) -> [i64; 2] {
        self.shape.reach(self.range)
    }

    pub(super) fn background(&self) -> Background {
        let holds = |counts: &Counts, state: usize| {
            counts.iter().any(|range| range.contains(&(self.total * self.values[state])))
        };
        Background::new(holds(&self.births, 0), holds(&self.survivals, 1))
    }

    /// Whether the two differ only in the counts for birth and survival.
    pub(super) fn counts_as(&self, other: &Self) -> bool {
        (self.range, &self.shape, &self.values) == (other.range, &other.shape, &other.values)
    }

    /// With `odd`, which counts as this does, for the odd generations.
    pub(super) fn compile_with(&self, odd: &Self) -> Counting {
        let (counting, [_, odd]) = (self.compile(), odd.compile().conditions);
        let [even, _] = counting.conditions;
        Counting { conditions: [even, odd], has_phases: true, ..counting }
    }

    pub(super) fn compile(&self) -> Counting {
        let values = Vec::from_iter(self.values.iter().map(|value| value - self.values[0]));
        let is_usual = (0..).zip(&values).all(|(state, &value)| value == i64::from(state == 1));
        let [least, most] =
            [values.iter().min(), values.iter().max()].map(|value| *value.unwrap_or(&0));
        let weights = [self.total - self.positive_total, self.positive_total];
        let possible =
            weights[0] * most + weights[1] * least..=weights[0] * least + weights[1] * most;
        let background = self.background();
        let condition = |phase: Phase, is_stored_live: bool| {
            let [is_inverted, is_negated] = background.across(phase);
            let counts = if is_stored_live == is_inverted { &self.births } else { &self.survivals };
            let sum_of = |count: i64| match is_inverted {
                true => self.total * self.values[1] - count,
                false => count - self.total * self.values[0],
            };
            let sums = counts.iter().map(|range| {
                let [a, b] = [*range.start(), *range.end()].map(sum_of);
                a.min(b).max(*possible.start())..=a.max(b).min(*possible.end())
            });
            Condition { sums: sums.filter(|sums| !sums.is_empty()).collect(), is_negated }
        };
        Counting {
            taps: Taps::of(&self.shape, self.range),
            values: (!is_usual)
                .then(|| std::array::from_fn(|state| *values.get(state).unwrap_or(&0) as i8)),
            spread: possible.end() - possible.start(),
            conditions: [Phase::Even, Phase::Odd]
                .map(|phase| [false, true].map(|is_live| condition(phase, is_live))),
            last_state: (self.states - 1) as u8,
            has_phases: background == Background::Strobing,
        }
    }
}
