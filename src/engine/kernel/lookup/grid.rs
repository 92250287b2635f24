//! A square of states, a byte each, advanced by a decision diagram wherever something can change.
//!
//! Where the changes are cannot be predicted, so nothing branches on it.

use std::array::from_fn;

use super::Task;
use crate::{
    engine::{
        kernel::lanes::{Lanes, Work},
        leaf::{Leaf, set_bits},
    },
    rule::Diagram,
};

const SIDE: usize = 64;
const CELLS: usize = SIDE * SIDE;

pub(super) struct StateGrid {
    states: [u8; CELLS],
    /// The cells beside which something may change, each as a position above a state. They are all
    /// the restless cells while most of those move, and then the cells that have just changed.
    sources: [u32; CELLS],
    source_count: usize,
    /// A bit for each row that has one of those.
    source_rows: u64,
    follows_restless: bool,
    /// The positions of the cells to look at.
    candidates: [u16; CELLS],
    /// The last `round` in which each cell was listed.
    listed: [u8; CELLS],
    round: u8,
}

fn widened(bits: u64) -> u64 {
    bits | bits << 1 | bits >> 1
}

pub(super) struct GridTask<'a> {
    pub grid: &'a mut StateGrid,
    pub task: Task<'a>,
    pub restless: &'a [Leaf; 4],
    pub middles: &'a mut [Leaf],
}

impl Work for GridTask<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Lanes>(self) {
        let Self { grid, task: Task { diagram, quads, generations, .. }, restless, middles } = self;
        grid.start_from(restless);
        let touched = match diagram.inputs.len() {
            3 => grid.advance::<V, 3>(diagram, generations, quads),
            5 => grid.advance::<V, 5>(diagram, generations, quads),
            7 => grid.advance::<V, 7>(diagram, generations, quads),
            _ => grid.advance::<V, 9>(diagram, generations, quads),
        };
        for (middle, &quad) in middles.iter_mut().zip(quads) {
            *middle = Leaf::middle(quad);
        }
        for y in set_bits((touched >> 16) as u32) {
            let row = &grid.states[(y + 16) * SIDE + 16..].as_chunks().0[0];
            for (plane, middle) in middles.iter_mut().enumerate() {
                *middle.row_mut(y) = V::pack_row(row, plane);
            }
        }
    }
}

impl StateGrid {
    pub fn new() -> Self {
        Self {
            states: [0; _],
            sources: [0; _],
            source_count: 0,
            source_rows: 0,
            follows_restless: true,
            candidates: [0; _],
            listed: [0; _],
            round: 0,
        }
    }

    #[inline(always)]
    fn start_from(&mut self, restless: &[Leaf; 4]) {
        (self.source_count, self.source_rows, self.follows_restless) = (0, 0, true);
        for (quadrant, cells) in restless.iter().enumerate() {
            let (left, top) = (quadrant % 2 * Leaf::SIDE, quadrant / 2 * Leaf::SIDE);
            for slot in set_bits(cells.live_slots()) {
                let y = top + Leaf::row_in(slot);
                self.source_rows |= 1 << y;
                for x in set_bits(cells.interleaved[slot]) {
                    self.sources[self.source_count % CELLS] = ((y * SIDE + left + x) as u32) << 8;
                    self.source_count += 1;
                }
            }
        }
    }

    /// Advances the middle half, and gives the rows in which anything changed. A row is unpacked
    /// from `quads` only when it is first needed.
    #[inline(always)]
    fn advance<V: Lanes, const INPUTS: usize>(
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
            let rows = widened(self.source_rows) & useful;
            if rows == 0 {
                break;
            }
            for y in set_bits(widened(rows) & !fetched) {
                for side in 0..2 {
                    let planes = quads.iter().map(|quad| quad[y / 32 * 2 + side].row(y % 32));
                    self.states.as_chunks_mut().0[2 * y + side] = V::unpack_row(planes);
                }
            }
            fetched |= widened(rows);
            let candidates = self.list_candidates(diagram, offsets, useful);
            touched |= self.decide(diagram, offsets, candidates);
        }
        touched
    }

    /// Lists once each useful cell that a source may change, and counts them.
    #[inline(always)]
    fn list_candidates<const INPUTS: usize>(
        &mut self,
        diagram: &Diagram,
        offsets: [usize; INPUTS],
        useful: u64,
    ) -> usize {
        if self.round == u8::MAX {
            (self.listed, self.round) = ([0; _], 0);
        }
        self.round += 1;
        let mut count = 0;
        let always = if self.follows_restless { 0 } else { (1 << INPUTS) - 1 };
        for &source in &self.sources[..self.source_count] {
            let source = (source >> 8) as usize % CELLS;
            // The state of a row that has not been unpacked is stale, but nothing beside it is useful.
            for input in
                set_bits(u32::from(always | diagram.unsettles[usize::from(self.states[source])]))
            {
                // What wraps round lands on an edge, which is never useful.
                let position = source.wrapping_sub(offsets[input]) % CELLS;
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

    /// Finds the changes among so many candidates, makes them, and gives their rows.
    #[inline(always)]
    fn decide<const INPUTS: usize>(
        &mut self,
        diagram: &Diagram,
        offsets: [usize; INPUTS],
        candidates: usize,
    ) -> u64 {
        const CHANGED: u32 = 31;
        const RESTLESS: u32 = 30;
        let (mut changes, mut restless) = (0, 0);
        // Sifting them here would make each cell's loads wait for the last one's store.
        for (outcome, &position) in self.sources.iter_mut().zip(&self.candidates[..candidates]) {
            let mut cells = [0; INPUTS];
            for (cell, offset) in cells.iter_mut().zip(offsets) {
                *cell = self.states[usize::from(position).wrapping_add(offset) % CELLS];
            }
            let node = u32::from(diagram.decide(&cells));
            let is_changed =
                u32::from(node != u32::from(self.states[usize::from(position) % CELLS]));
            let is_restless = u32::from(diagram.unsettles[usize::from(node as u8)] != 0);
            *outcome =
                is_changed << CHANGED | is_restless << RESTLESS | u32::from(position) << 8 | node;
            (changes, restless) = (changes + is_changed, restless + is_restless);
        }
        self.follows_restless &= restless <= 2 * changes;
        let kept = if self.follows_restless { RESTLESS } else { CHANGED };
        let (mut count, mut source_rows, mut changed_rows) = (0, 0, 0);
        for i in 0..candidates {
            let outcome = self.sources[i % CELLS];
            let (position, is_source) = ((outcome >> 8) as usize % CELLS, outcome >> kept & 1);
            (self.states[position], self.sources[count % CELLS]) = (outcome as u8, outcome);
            count += is_source as usize;
            source_rows |= u64::from(is_source) << (position / SIDE);
            changed_rows |= u64::from(outcome >> CHANGED) << (position / SIDE);
        }
        (self.source_count, self.source_rows) = (count, source_rows);
        changed_rows
    }
}
