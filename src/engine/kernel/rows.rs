//! The base case by table, a row at a time, looking only at rows beside a change.
//!
//! A rule that is not decided by counts makes a circuit of about a hundred gates. A byte shuffle
//! looks up 32 or 64 cells at once, whatever the rule.
//!
//! There are no closures here: a closure would not inherit the caller's target features.

#![allow(clippy::needless_range_loop)]

use crate::{engine::leaf::Leaf, rule::RowTable};

/// A rule's table, ready for one kind of processor. Every method is inlined.
pub(super) trait RowLookup {
    /// Each cell of a row with the two beside it.
    type Triples: Copy;

    fn triples(&self, row: u64) -> Self::Triples;
    /// The middle row a generation later. Its first and last cells are meaningless.
    fn next(&self, rows: [Self::Triples; 3]) -> u64;
}

#[inline(always)]
pub(super) fn evolve<L: RowLookup>(lookup: &L, quad: [&Leaf; 4], generations: u32) -> Leaf {
    let mut rows = [0u64; 64];
    for y in 0..64 {
        let [west, east] = [quad[y / 32 * 2].row(y % 32), quad[y / 32 * 2 + 1].row(y % 32)];
        rows[y] = u64::from(west) | u64::from(east) << 32;
    }
    // Empty space is stable, so at first the live cells are the ones that matter.
    let mut changed = 0u64;
    for y in 0..64 {
        changed |= u64::from(rows[y] != 0) << y;
    }
    for later in (0..generations).rev() {
        // The lines that can still reach the result.
        let useful = u64::MAX << (16 - later) & u64::MAX >> (16 - later);
        let mut pending = (changed | changed << 1 | changed >> 1) & useful;
        changed = 0;
        while pending != 0 {
            let first = pending.trailing_zeros() as usize;
            let end = first + (pending >> first).trailing_ones() as usize;
            pending &= u64::MAX << end;
            let (mut above, mut level) = (lookup.triples(rows[first - 1]), lookup.triples(rows[first]));
            for y in first..end.min(63) {
                let below = lookup.triples(rows[y + 1]);
                let next = lookup.next([above, level, below]);
                changed |= u64::from((next ^ rows[y]) & useful != 0) << y;
                (rows[y], above, level) = (next, level, below);
            }
        }
    }
    let mut middle = Leaf::EMPTY;
    for y in 0..Leaf::SIDE {
        *middle.row_mut(y) = (rows[y + 16] >> 16) as u32;
    }
    middle
}

/// A cell at a time, wherever there is a live one near.
impl RowLookup for RowTable {
    type Triples = u64;

    #[inline(always)]
    fn triples(&self, row: u64) -> u64 {
        row << 1
    }

    #[inline(always)]
    fn next(&self, [above, level, below]: [u64; 3]) -> u64 {
        let (any, mut next) = (above | level | below, 0);
        let mut near = any | any >> 1 | any >> 2;
        while near != 0 {
            let x = near.trailing_zeros();
            let byte = self.0[(above >> x & 7 | (level >> x & 7) << 3) as usize];
            next |= u64::from(byte >> (below >> x & 7) & 1) << x;
            near &= near - 1;
        }
        next
    }
}

/// Whether a cell at a time is quicker than the circuit.
pub(super) fn is_sparse(quad: [&Leaf; 4]) -> bool {
    const MOST_CELLS: u32 = 200;
    quad.iter().map(|leaf| leaf.population()).sum::<u32>() <= MOST_CELLS
}
