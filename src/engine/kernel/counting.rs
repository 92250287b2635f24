//! One generation of a long-range rule, over a rectangle of cells with a byte each.
//!
//! The rectangle and its surroundings are one flat array, in which a direction is a distance. It
//! is summed along the rule's directions, and then a few taps give each count: see `rule::Taps`.
//! Sums wrap around, and the taps undo that.
//!
//! The compiler vectorises the loops over lanes with the backend's instructions. There are no
//! closures in them: a closure would not inherit the caller's target features.

#![allow(clippy::needless_range_loop)]

use std::ops::Range;

use num_traits::{AsPrimitive, PrimInt, WrappingAdd, WrappingMul, WrappingSub};

use super::{
    Backend,
    lanes::{Lanes, Work},
};
use crate::rule::{Condition, Counting, Phase, Tap};

const LANES: usize = 32;

/// A rectangle of cells, with all that lies within reach of it.
#[derive(Default)]
pub(in crate::engine) struct Block {
    size: [usize; 2],
    reach: [usize; 2],
    stride: usize,
    cells: Vec<u8>,
}

/// What one thread needs.
pub(in crate::engine) struct Counter {
    pub block: Block,
    backend: Backend,
    narrow_sums: Vec<u16>,
    wide_sums: Vec<u32>,
}

/// The columns and the rows of a rectangle that the next generation must look around.
pub(in crate::engine) type Activity = Option<[Range<usize>; 2]>;

impl Block {
    /// Makes it this size, and empty.
    pub fn reset(&mut self, size: [usize; 2], reach: [usize; 2]) {
        (self.size, self.reach) = (size, reach);
        // No direction but east is then shorter than the lanes.
        self.stride = (size[0] + 2 * reach[0]).next_multiple_of(LANES).max(2 * LANES);
        self.cells.clear();
        self.cells.resize(self.stride * (size[1] + 2 * reach[1]) + LANES, 0);
    }

    /// The rest of a row from a cell on, counted from the corner of the surroundings.
    pub fn row_mut(&mut self, [x, y]: [usize; 2]) -> &mut [u8] {
        &mut self.cells[y * self.stride + x..]
    }

    /// How far apart the rows of a result are.
    pub fn result_stride(width: usize) -> usize {
        width.next_multiple_of(LANES)
    }

    fn distance(&self, [east, south]: [i64; 2]) -> isize {
        south as isize * self.stride as isize + east as isize
    }
}

impl Counter {
    pub fn new(backend: Backend) -> Self {
        Self { block: Block::default(), backend, narrow_sums: Vec::new(), wide_sums: Vec::new() }
    }

    /// The most that it takes for a square of this side.
    pub fn bytes_for(side: usize, reach: [usize; 2]) -> usize {
        (1 + size_of::<u32>()) * (side + 2 * reach[0] + LANES) * (side + 2 * reach[1] + LANES)
    }

    /// Puts the block's rectangle, a generation on, in `next`. `is_odd` is of x + y at its corner.
    pub fn step(
        &mut self,
        rule: &Counting,
        phase: Phase,
        is_odd: bool,
        next: &mut Vec<u8>,
    ) -> Activity {
        let block = &self.block;
        next.resize(Block::result_stride(block.size[0]) * block.size[1], 0);
        if rule.spread <= u16::MAX.into() {
            self.backend.run(Task { rule, phase, is_odd, block, sums: &mut self.narrow_sums, next })
        } else {
            self.backend.run(Task { rule, phase, is_odd, block, sums: &mut self.wide_sums, next })
        }
    }
}

trait Sum: PrimInt + WrappingAdd + WrappingSub + WrappingMul + From<bool> + AsPrimitive<u8> {
    fn wrapped(value: i64) -> Self;
}

impl Sum for u16 {
    #[inline(always)]
    fn wrapped(value: i64) -> Self {
        value as Self
    }
}

impl Sum for u32 {
    #[inline(always)]
    fn wrapped(value: i64) -> Self {
        value as Self
    }
}

struct Task<'a, S> {
    rule: &'a Counting,
    phase: Phase,
    is_odd: bool,
    block: &'a Block,
    sums: &'a mut Vec<S>,
    next: &'a mut [u8],
}

impl<S: Sum> Work for Task<'_, S> {
    type Output = Activity;

    #[inline(always)]
    fn run<V: Lanes>(mut self) -> Activity {
        let lead = self.sum_up();
        let Self { rule, block, sums, next, .. } = self;
        let [births, survivals] = &rule.conditions[self.phase as usize];
        let ([width, height], next_stride) = (block.size, Block::result_stride(block.size[0]));
        let (mut active_columns, mut rows) = (vec![0u8; next_stride], height..0);
        for y in 0..height {
            let mut active_in_row = [0u8; LANES];
            for x in (0..width).step_by(LANES) {
                let at = (y + block.reach[1]) * block.stride + x + block.reach[0];
                let mut counts = count(block, sums, lead + at, &rule.taps.taps);
                if let Some(taps) = &rule.taps.odd_taps {
                    let odd_counts = count(block, sums, lead + at, taps);
                    for lane in ((y + usize::from(!self.is_odd)) % 2..LANES).step_by(2) {
                        counts[lane] = odd_counts[lane];
                    }
                }
                let (born, survives) = (holds(births, &counts), holds(survivals, &counts));
                let (old, mut new) = (lanes_at(&block.cells, at), [0u8; LANES]);
                let mut columns = lanes_at(&active_columns, x);
                let inside = (width - x).min(LANES) as u8;
                // Under a rule with phases, cells that have not changed may change next.
                let compared = if rule.has_phases { 0 } else { u8::MAX };
                for lane in 0..LANES {
                    let state = old[lane];
                    let decayed = if state == rule.last_state { 0 } else { state.wrapping_add(1) };
                    let is_kept = (state == 1) & (survives[lane] != 0);
                    let aged = if is_kept { 1 } else { decayed };
                    new[lane] = if state == 0 { born[lane] } else { aged };
                    let active =
                        if (lane as u8) < inside { new[lane] ^ state & compared } else { 0 };
                    columns[lane] |= active;
                    active_in_row[lane] |= active;
                }
                next[y * next_stride + x..][..LANES].copy_from_slice(&new);
                active_columns[x..][..LANES].copy_from_slice(&columns);
            }
            if active_in_row != [0; LANES] {
                rows = rows.start.min(y)..y + 1;
            }
        }
        let is_active = |&column: &u8| column != 0;
        let first = active_columns.iter().position(is_active)?;
        Some([first..active_columns.iter().rposition(is_active)? + 1, rows])
    }
}

impl<S: Sum> Task<'_, S> {
    /// Fills `sums`, and returns how many zeros come before the first cell's.
    #[inline(always)]
    fn sum_up(&mut self) -> usize {
        let (block, directions) = (self.block, self.rule.taps.directions);
        let reach_back: isize = directions.iter().map(|&along| block.distance(along)).sum();
        let lead = (reach_back as usize + 1).next_multiple_of(LANES);
        self.sums.resize(lead + block.cells.len(), S::zero());
        let sums = self.sums.as_mut_slice();
        sums[..lead].fill(S::zero());
        let pairs = sums[lead..].iter_mut().zip(&block.cells);
        if let Some(values) = &self.rule.values {
            for (sum, &state) in pairs {
                *sum = S::wrapped(values[usize::from(state)].into());
            }
        } else {
            for (sum, &state) in pairs {
                *sum = (state == 1).into();
            }
        }
        for &along in directions {
            let mut distance = block.distance(along) as usize;
            // Lanes cannot wait for each other. So each first gathers the terms that lie within
            // a vector, by doubling, and then whole vectors follow one another.
            while distance < LANES {
                for at in (lead..sums.len()).step_by(LANES).rev() {
                    add_earlier(sums, at, distance);
                }
                distance *= 2;
            }
            for at in (lead..sums.len()).step_by(LANES) {
                add_earlier(sums, at, distance);
            }
        }
        lead
    }
}

#[inline(always)]
fn lanes_at<T: Copy>(all: &[T], at: usize) -> [T; LANES] {
    let mut lanes = [all[at]; LANES];
    lanes.copy_from_slice(&all[at..at + LANES]);
    lanes
}

#[inline(always)]
fn add_earlier<S: Sum>(sums: &mut [S], at: usize, distance: usize) {
    let (mut own, earlier) = (lanes_at(sums, at), lanes_at(sums, at - distance));
    for lane in 0..LANES {
        own[lane] = own[lane].wrapping_add(&earlier[lane]);
    }
    sums[at..at + LANES].copy_from_slice(&own);
}

#[inline(always)]
fn count<S: Sum>(block: &Block, sums: &[S], at: usize, taps: &[Tap]) -> [S; LANES] {
    let mut counts = [S::zero(); LANES];
    for tap in taps {
        let terms = lanes_at(sums, at.wrapping_add_signed(block.distance(tap.offset)));
        let weight = S::wrapped(tap.weight);
        for lane in 0..LANES {
            counts[lane] = counts[lane].wrapping_add(&terms[lane].wrapping_mul(&weight));
        }
    }
    counts
}

/// 1 where a count meets the condition, and else 0.
#[inline(always)]
fn holds<S: Sum>(condition: &Condition, counts: &[S; LANES]) -> [u8; LANES] {
    let mut found = [S::zero(); LANES];
    for sums in &condition.sums {
        let (least, span) = (S::wrapped(*sums.start()), S::wrapped(sums.end() - sums.start()));
        for lane in 0..LANES {
            found[lane] = found[lane] | (counts[lane].wrapping_sub(&least) <= span).into();
        }
    }
    let mut holds = [0; LANES];
    for lane in 0..LANES {
        holds[lane] = found[lane].as_() ^ u8::from(condition.is_negated);
    }
    holds
}
