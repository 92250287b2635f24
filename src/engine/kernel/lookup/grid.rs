//! A square of states, a byte each, advanced by a decision diagram wherever something can change.

use std::array::from_fn;

use crate::{engine::leaf::set_bits, rule::Diagram};

pub(super) const SIDE: usize = 64;
const CELLS: usize = SIDE * SIDE;

pub(super) struct Grid {
    pub states: [u8; CELLS],
    /// A bit for each cell that is restless at first, or has just changed afterwards.
    changed: [u64; SIDE],
    /// A bit for each row of `changed` that is not zero.
    changed_rows: u64,
    /// The positions of the cells to look at.
    candidates: [u16; CELLS],
    /// Each is a position above a new state.
    changes: [u32; CELLS],
}

fn widened(bits: u64) -> u64 {
    bits | bits << 1 | bits >> 1
}

impl Grid {
    pub fn new() -> Self {
        let (states, candidates, changes) = ([0; CELLS], [0; CELLS], [0; CELLS]);
        Self { states, changed: [0; SIDE], changed_rows: 0, candidates, changes }
    }

    #[inline]
    pub fn mark_restless(&mut self, y: usize, cells: u64) {
        self.changed[y] |= cells;
        self.changed_rows |= u64::from(cells != 0) << y;
    }

    fn clear_marks(&mut self) {
        set_bits(std::mem::take(&mut self.changed_rows)).for_each(|y| self.changed[y] = 0);
    }

    /// Advances the middle half and gives the rows
    /// in which anything changed. `fetch` fills in a row just before it is first needed.
    pub fn advance(
        &mut self,
        diagram: &Diagram,
        generations: u32,
        mut fetch: impl FnMut(usize, &mut [u8]),
    ) -> u64 {
        let has_corners = diagram.inputs.len() > 5;
        let (mut fetched, mut touched) = (0, 0);
        for later in (0..generations).rev() {
            // The lines that can still reach the result.
            let useful = u64::MAX << (16 - later) & u64::MAX >> (16 - later);
            let rows = widened(self.changed_rows) & useful;
            if rows == 0 {
                break;
            }
            set_bits(widened(rows) & !fetched)
                .for_each(|y| fetch(y, &mut self.states[y * SIDE..][..SIDE]));
            fetched |= widened(rows);
            let mut count = 0;
            for y in set_bits(rows) {
                let (level, across) = (self.changed[y], self.changed[y - 1] | self.changed[y + 1]);
                let near =
                    if has_corners { widened(level | across) } else { widened(level) | across };
                for x in set_bits(near & useful) {
                    self.candidates[count % CELLS] = (y * SIDE + x) as u16;
                    count += 1;
                }
            }
            let count = self.decide(diagram, count);
            self.clear_marks();
            for i in 0..count {
                let position = (self.changes[i] >> 8) as usize % CELLS;
                self.states[position] = self.changes[i] as u8;
                self.mark_restless(position / SIDE, 1 << (position % SIDE));
            }
            touched |= self.changed_rows;
        }
        self.clear_marks();
        touched
    }

    fn decide(&mut self, diagram: &Diagram, candidates: usize) -> usize {
        match diagram.inputs.len() {
            3 => self.decide_by::<3>(diagram, candidates),
            5 => self.decide_by::<5>(diagram, candidates),
            7 => self.decide_by::<7>(diagram, candidates),
            _ => self.decide_by::<9>(diagram, candidates),
        }
    }

    /// Lists the changes among so many candidates, and counts them. Whether a cell changes cannot
    /// be predicted, so nothing branches on it.
    fn decide_by<const INPUTS: usize>(&mut self, diagram: &Diagram, candidates: usize) -> usize {
        let offsets: [usize; INPUTS] = from_fn(|i| {
            let (x, y) = diagram.inputs[i];
            (isize::from(x) + isize::from(y) * SIDE as isize) as usize
        });
        let (entries, mut count) = (&diagram.entries[..], 0);
        for &position in &self.candidates[..candidates] {
            let state_at =
                |offset: usize| self.states[usize::from(position).wrapping_add(offset) % CELLS];
            let follow =
                |node: u32, &offset| entries[node as usize + usize::from(state_at(offset))];
            let next = offsets.iter().fold(diagram.root, follow);
            self.changes[count % CELLS] = u32::from(position) << 8 | next;
            count += usize::from(next != u32::from(state_at(0)));
        }
        count
    }
}
