//! A square of states, a byte each, advanced by a decision diagram wherever something can change.
//!
//! Where the changes are cannot be predicted, so nothing branches on it.

use std::array::from_fn;

use crate::{
    engine::leaf::{Leaf, set_bits},
    rule::Diagram,
};

pub(super) const SIDE: usize = 64;
const CELLS: usize = SIDE * SIDE;

pub(super) struct Grid {
    pub states: [u8; CELLS],
    /// Each is a position above a new state. At first they are the restless cells.
    changes: [u32; CELLS],
    change_count: usize,
    /// A bit for each row that has one of those.
    changed_rows: u64,
    /// The positions of the cells to look at.
    candidates: [u16; CELLS],
    /// The last `round` in which each cell was listed.
    listed: [u8; CELLS],
    round: u8,
}

fn widened(bits: u64) -> u64 {
    bits | bits << 1 | bits >> 1
}

/// It is written for the compiler to vectorise.
#[inline(always)]
fn unpack(quads: &[[&Leaf; 4]], y: usize) -> [u8; SIDE] {
    let mut states = [0u8; SIDE];
    for quad in quads.iter().rev() {
        let [west, east] = [quad[y / 32 * 2].row(y % 32), quad[y / 32 * 2 + 1].row(y % 32)];
        let bytes = (u64::from(west) | u64::from(east) << 32).to_le_bytes();
        let spread: [u8; SIDE] = from_fn(|x| bytes[x / 8]);
        for x in 0..SIDE {
            states[x] = states[x] << 1 | u8::from(spread[x] & 1 << (x % 8) != 0);
        }
    }
    states
}

impl Grid {
    pub fn new() -> Self {
        let (states, changes, candidates, listed) = ([0; _], [0; _], [0; _], [0; _]);
        Self { states, changes, change_count: 0, changed_rows: 0, candidates, listed, round: 0 }
    }

    #[inline]
    pub fn mark_restless(&mut self, y: usize, cells: u64) {
        for x in set_bits(cells) {
            self.changes[self.change_count % CELLS] = ((y * SIDE + x) as u32) << 8;
            self.change_count += 1;
            self.changed_rows |= 1 << y;
        }
    }

    /// Advances the middle half, and gives the rows in which anything changed. A row is unpacked
    /// from `quads` only when it is first needed.
    #[inline(always)]
    pub fn advance(&mut self, diagram: &Diagram, generations: u32, quads: &[[&Leaf; 4]]) -> u64 {
        let touched = match diagram.inputs.len() {
            3 => self.advance_by::<3>(diagram, generations, quads),
            5 => self.advance_by::<5>(diagram, generations, quads),
            7 => self.advance_by::<7>(diagram, generations, quads),
            _ => self.advance_by::<9>(diagram, generations, quads),
        };
        (self.change_count, self.changed_rows) = (0, 0);
        touched
    }

    #[inline(always)]
    fn advance_by<const INPUTS: usize>(
        &mut self,
        diagram: &Diagram,
        generations: u32,
        quads: &[[&Leaf; 4]],
    ) -> u64 {
        let offsets: [usize; INPUTS] = from_fn(|i| {
            let (x, y) = diagram.inputs[i];
            (isize::from(x) + isize::from(y) * SIDE as isize) as usize
        });
        let (mut fetched, mut touched) = (0, 0);
        for later in (0..generations).rev() {
            // The lines that can still reach the result.
            let useful = u64::MAX << (16 - later) & u64::MAX >> (16 - later);
            let rows = widened(self.changed_rows) & useful;
            if rows == 0 {
                break;
            }
            for y in set_bits(widened(rows) & !fetched) {
                self.states.as_chunks_mut().0[y] = unpack(quads, y);
            }
            fetched |= widened(rows);
            let candidates = self.list_candidates(offsets, useful);
            self.decide(diagram, offsets, candidates);
            touched |= self.changed_rows;
        }
        touched
    }

    /// Lists once each useful cell that has a changed input, and counts them.
    #[inline(always)]
    fn list_candidates<const INPUTS: usize>(
        &mut self,
        offsets: [usize; INPUTS],
        useful: u64,
    ) -> usize {
        if self.round == u8::MAX {
            (self.listed, self.round) = ([0; _], 0);
        }
        self.round += 1;
        let mut count = 0;
        for &change in &self.changes[..self.change_count] {
            for offset in offsets {
                // What wraps round lands on an edge, which is never useful.
                let position = ((change >> 8) as usize).wrapping_sub(offset) % CELLS;
                let is_new =
                    std::mem::replace(&mut self.listed[position], self.round) != self.round;
                self.candidates[count % CELLS] = position as u16;
                count += (useful >> (position % SIDE)
                    & useful >> (position / SIDE)
                    & u64::from(is_new)) as usize;
            }
        }
        count
    }

    /// Finds the changes among so many candidates, and makes them.
    #[inline(always)]
    fn decide<const INPUTS: usize>(
        &mut self,
        diagram: &Diagram,
        offsets: [usize; INPUTS],
        candidates: usize,
    ) {
        let (entries, mut count, mut rows) = (&diagram.entries[..], 0, 0);
        // Sifting them here would make each cell's loads wait for the last one's store.
        for (change, &position) in self.changes.iter_mut().zip(&self.candidates[..candidates]) {
            let mut node = diagram.root;
            for offset in offsets {
                let state = self.states[usize::from(position).wrapping_add(offset) % CELLS];
                node = entries[node as usize + usize::from(state)];
            }
            let is_same = node == u32::from(self.states[usize::from(position) % CELLS]);
            *change = u32::from(is_same) << 31 | u32::from(position) << 8 | node;
        }
        for i in 0..candidates {
            let change = self.changes[i % CELLS];
            let (position, is_change) = ((change >> 8) as usize % CELLS, !change >> 31);
            (self.states[position], self.changes[count % CELLS]) = (change as u8, change);
            count += is_change as usize;
            rows |= u64::from(is_change) << (position / SIDE);
        }
        (self.change_count, self.changed_rows) = (count, rows);
    }
}
