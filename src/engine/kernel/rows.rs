//! The base case by table, a row at a time, looking only at rows beside a change while those are few.
//!
//! A rule that is not decided by counts makes a circuit of about a hundred gates. A byte shuffle
//! looks up 32 or 64 cells at once, whatever the rule.
//!
//! There are no closures here: a closure would not inherit the caller's target features.

#![allow(clippy::needless_range_loop)]

use super::{
    lanes::BlockLanes,
    portable::{BlockWords, Words},
};
use crate::{engine::leaf::Leaf, rule::RowTable};

/// A rule's table, ready for one kind of processor. Every method is inlined.
pub(super) trait RowLookup {
    /// Each cell of a row with the two beside it.
    type Triples: Copy;
    type Block: BlockLanes;
    /// If more rows than this are near a change, it is quicker to compute every row than to
    /// follow the changes, whose branches cannot be predicted.
    const MOST_FOLLOWED: u32 = u64::BITS;

    /// Another table, for the same processor.
    fn with_table(&self, table: &RowTable) -> Self;
    fn triples(&self, row: u64) -> Self::Triples;
    /// The middle row a generation later. Its first and last cells are meaningless.
    fn next(&self, rows: [Self::Triples; 3]) -> u64;
    /// A block a generation later, from the rows above, level and below for each half of its bytes.
    /// The triple of bit `j` of a half starts at bit `j` of the same byte of each.
    fn next_block(&self, halves: [[Self::Block; 3]; 2]) -> Self::Block;
}

/// Work that is written once, for any `RowLookup`.
pub(super) trait RowWork {
    type Output;

    /// An implementation must be inlined, to be compiled with its caller's instructions.
    fn run<L: RowLookup>(self, lookup: &L) -> Self::Output;
}

pub(super) struct Task<'a> {
    pub quad: [&'a Leaf; 4],
    pub generations: u32,
}

impl RowWork for Task<'_> {
    type Output = Leaf;

    #[inline(always)]
    fn run<L: RowLookup>(self, lookup: &L) -> Leaf {
        evolve(lookup, self.quad, self.generations)
    }
}

/// Generations go in pairs, and a row that is as it was two generations ago has not changed. So
/// still lifes and blinkers alike are left alone, and each array already holds their next phase.
#[inline(always)]
fn evolve<L: RowLookup>(lookup: &L, quad: [&Leaf; 4], generations: u32) -> Leaf {
    let (mut even, mut odd) = ([0u64; 64], [0u64; 64]);
    for half in 0..2 {
        let (west, east) = (quad[2 * half], quad[2 * half + 1]);
        for slot in 0..Leaf::SIDE {
            even[32 * half + Leaf::row_in(slot)] =
                u64::from(west.interleaved[slot]) | u64::from(east.interleaved[slot]) << 32;
        }
    }
    // Empty space is stable, so at first the live cells are the ones that matter.
    let mut changed = 0u64;
    for y in 0..64 {
        changed |= u64::from(even[y] != 0) << y;
    }
    for later in (0..generations).rev().step_by(2) {
        // The lines that can still reach the result, after each of the two generations.
        let useful = u64::MAX << (16 - later) & u64::MAX >> (16 - later);
        let useful_next = useful << 1 & useful >> 1;
        let near = changed | changed << 1 | changed >> 1;
        let mut pending = (near | near << 1 | near >> 1) & useful;
        // Live cells may be still, which only the first pair shows.
        if later + 1 < generations && pending.count_ones() > L::MOST_FOLLOWED {
            step_all(lookup, &mut even, &mut odd, later as usize + 1);
            break;
        }
        changed = 0;
        while pending != 0 {
            let first = pending.trailing_zeros() as usize;
            let end = first + (pending >> first).trailing_ones() as usize;
            pending &= u64::MAX << end;
            step(lookup, &even, &mut odd, first, end, 0);
            if later > 0 {
                changed |= step(lookup, &odd, &mut even, first, end, useful_next) & useful_next;
            }
        }
    }
    let (rows, mut middle) =
        (if generations.is_multiple_of(2) { &even } else { &odd }, Leaf::EMPTY);
    for y in 0..Leaf::SIDE {
        *middle.row_mut(y) = (rows[y + 16] >> 16) as u32;
    }
    middle
}

/// The last so many generations, on every row that can still reach the result.
#[inline(always)]
fn step_all<L: RowLookup>(lookup: &L, even: &mut [u64; 64], odd: &mut [u64; 64], left: usize) {
    for later in (0..left).rev().step_by(2) {
        step(lookup, even, odd, 16 - later, 48 + later, 0);
        if later > 0 {
            step(lookup, odd, even, 17 - later, 47 + later, 0);
        }
    }
}

/// Computes a run of rows, and gives those of `target` that it changed within some columns.
#[inline(always)]
fn step<L: RowLookup>(
    lookup: &L,
    source: &[u64; 64],
    target: &mut [u64; 64],
    first: usize,
    end: usize,
    columns: u64,
) -> u64 {
    let (mut above, mut level) =
        (lookup.triples(source[(first - 1) % 64]), lookup.triples(source[first % 64]));
    let mut changed = 0;
    for y in first..end.min(63) {
        let below = lookup.triples(source[y + 1]);
        let next = lookup.next([above, level, below]);
        changed |= u64::from((next ^ target[y]) & columns != 0) << y;
        (target[y], above, level) = (next, level, below);
    }
    changed
}

/// A cell at a time, wherever there is a live one near.
impl RowLookup for RowTable {
    type Triples = u64;
    type Block = BlockWords;

    #[inline(always)]
    fn with_table(&self, table: &RowTable) -> Self {
        table.clone()
    }

    #[inline(always)]
    fn triples(&self, row: u64) -> u64 {
        row
    }

    #[inline(always)]
    fn next(&self, rows: [u64; 3]) -> u64 {
        look_up_near_life(self, rows, u64::MAX) << 1
    }

    #[inline(always)]
    fn next_block(&self, halves: [[BlockWords; 3]; 2]) -> BlockWords {
        let mut next = [0; 4];
        for (half, [above, level, below]) in halves.into_iter().enumerate() {
            for i in 0..4 {
                let rows = [above.0[i], level.0[i], below.0[i]];
                next[i] |= look_up_near_life(self, rows, 0x0F0F_0F0F_0F0F_0F0F) << (4 * half);
            }
        }
        Words(next)
    }
}

/// The outcome of the triples that start at each of these columns.
#[inline(always)]
fn look_up_near_life(table: &RowTable, [above, level, below]: [u64; 3], columns: u64) -> u64 {
    let (any, mut next) = (above | level | below, 0);
    let mut near = (any | any >> 1 | any >> 2) & columns;
    while near != 0 {
        let x = near.trailing_zeros();
        let triples =
            [(above >> x & 7) as usize, (level >> x & 7) as usize, (below >> x & 7) as usize];
        next |= u64::from(table.next_state(triples)) << x;
        near &= near - 1;
    }
    next
}

/// Whether a cell at a time is quicker than the circuit.
pub(super) fn is_sparse(quad: [&Leaf; 4]) -> bool {
    const MOST_CELLS: u32 = 200;
    quad.iter().map(|leaf| leaf.population()).sum::<u32>() <= MOST_CELLS
}
