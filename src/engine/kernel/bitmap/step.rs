//! One generation of a bitmap.
//!
//! There are no closures in the work: a closure would not inherit the caller's target features.

#![allow(clippy::needless_range_loop)]

use std::ops::Range;

use super::{Bitmap, OWN, STRIP_WIDTH, history::WithHistory};
use crate::{
    engine::{
        Universe,
        area::Area,
        kernel::{
            Backend,
            decay::decay,
            lanes::{Lanes, Work},
            rows::{RowLookup, RowWork},
        },
        leaf::{Leaf, MAX_PLANES, set_bits},
    },
    rule::{Diagram, Layers, Phase, Program, Rule},
};

/// What a generation costs apart from its words, as so many words.
const EFFORT_OF_A_STEP: usize = 12;

/// A backend bound to a rule of range 1.
pub(in crate::engine) struct Stepper {
    backend: Backend,
    rule: Rule,
    last_state: u8,
    /// Roughly in proportion to its time so far: the words computed, and the cells looked up.
    pub effort: usize,
}

impl Stepper {
    /// `None` for a rule that only the base case computes: one with walls, one that may need two
    /// diagrams, or one whose cells differ by place.
    pub fn new(universe: &Universe, rule: &Rule) -> Option<Self> {
        let is_unfit = matches!(rule.program(|| rule.alternates()), Program::Diagrams(_));
        (!is_unfit && !rule.has_walls() && !rule.depends_on_place()).then(|| Self {
            backend: universe.backend,
            rule: rule.clone(),
            last_state: (rule.states() - 1) as u8,
            effort: 0,
        })
    }

    /// Advances from a generation of this phase. False if no cell is left.
    #[inline(always)]
    pub fn step(&mut self, bitmap: &mut Bitmap, phase: Phase) -> bool {
        let Self { backend, rule, last_state, effort } = self;
        // Cells may be born beside the bounds, and their neighbours are read.
        if !bitmap.frame().contains(&bitmap.bounds.grown([2; 2])) {
            *bitmap = Bitmap::union(bitmap, &[]);
        }
        let transition = match rule.program(|| bitmap.has_state_past_six()) {
            Program::TwoState(transition) => transition,
            Program::Sliced(both, Layers::History { neighbours }) => {
                let work = WithHistory { bitmap, neighbours, effort };
                return backend.run_by_rows(both[phase as usize].rows(), work);
            }
            Program::Alternating(both) | Program::Sliced(both, _) => both[phase as usize],
            Program::Diagrams(_) => unreachable!("{rule} has no stepper"),
            Program::Diagram(diagram) => {
                return backend.run(ByDiagram { bitmap, diagram, effort });
            }
        };
        backend.run_by_rows(transition.rows(), ByRows { bitmap, last_state: *last_state, effort })
    }
}

impl Bitmap {
    #[inline(always)]
    fn frame(&self) -> Area {
        let [left, top] = self.corner;
        let end = [left + (self.strips * STRIP_WIDTH) as i64, top + self.height as i64];
        Area { min: self.corner, end }
    }

    /// Makes `previous` the present generation, and gives the rows of `words` to be written:
    /// those in which a cell may be born, and those that still hold the generation before.
    #[inline(always)]
    pub(super) fn begin_step(&mut self) -> Range<usize> {
        let first = (self.bounds.min[1] - self.corner[1]) as usize;
        let present = first..first + self.bounds.size()[1];
        let stale = std::mem::replace(&mut self.previous_rows, present.clone());
        if self.previous.is_empty() {
            self.previous = vec![0; self.words.len()];
        }
        std::mem::swap(&mut self.words, &mut self.previous);
        (present.start.min(stale.start) - 1)..(present.end.max(stale.end) + 1)
    }

    /// Measures the rows that were written. False if they are empty.
    #[inline(always)]
    pub(super) fn end_step(
        &mut self,
        rows: Range<usize>,
        planes: usize,
        effort: &mut usize,
    ) -> bool {
        let (mut min, mut max, mut weight) = ([usize::MAX; 2], [0; 2], 0);
        for strip in 0..self.strips {
            let mut columns = 0;
            for plane in 0..planes {
                let words = &self.words[(strip * planes + plane) * self.height..][rows.clone()];
                let (mut first, mut end) = (0, words.len());
                while end > 0 && words[end - 1] == 0 {
                    end -= 1;
                }
                if end == 0 {
                    continue;
                }
                while words[first] == 0 {
                    first += 1;
                }
                (min[1], max[1]) = (min[1].min(first), max[1].max(end - 1));
                for word in &words[first..end] {
                    (columns, weight) = (columns | word, weight + word.count_ones());
                }
            }
            if columns != 0 {
                min[0] = min[0].min(strip * STRIP_WIDTH + columns.trailing_zeros() as usize - 1);
                max[0] = strip * STRIP_WIDTH + columns.ilog2() as usize - 1;
            }
        }
        *effort += EFFORT_OF_A_STEP + self.strips * planes * rows.len();
        let [left, top] = [self.corner[0], self.corner[1] + rows.start as i64];
        self.copy_edges(rows);
        self.bounds = Area {
            min: [left + min[0] as i64, top + min[1] as i64],
            end: [left + max[0] as i64 + 1, top + max[1] as i64 + 1],
        };
        self.weight = weight;
        weight > 0
    }
}

/// Two states, or Generations.
struct ByRows<'a> {
    bitmap: &'a mut Bitmap,
    last_state: u8,
    effort: &'a mut usize,
}

impl RowWork for ByRows<'_> {
    type Output = bool;

    #[inline(always)]
    fn run<L: RowLookup>(self, lookup: &L) -> bool {
        // With the number of planes a constant, two states pay nothing for the loops over them.
        match self.bitmap.planes {
            1 => self.advance(lookup, 1),
            2 => self.advance(lookup, 2),
            3 => self.advance(lookup, 3),
            planes => self.advance(lookup, planes),
        }
    }
}

impl ByRows<'_> {
    #[inline(always)]
    fn advance<L: RowLookup>(self, lookup: &L, planes: usize) -> bool {
        let Self { bitmap, last_state, effort } = self;
        let (rows, height) = (bitmap.begin_step(), bitmap.height);
        for strip in 0..bitmap.strips {
            let source = &bitmap.previous[strip * planes * height..][..planes * height];
            let target = &mut bitmap.words[strip * planes * height..][..planes * height];
            // The first row to be written is empty now, as is the one above it.
            let (mut above, mut level) = (lookup.triples(0), lookup.triples(0));
            for y in rows.clone() {
                let mut dying_below = 0;
                for plane in 1..planes {
                    dying_below |= source[plane * height + y + 1];
                }
                let below = lookup.triples(source[y + 1] & !dying_below);
                let mut row = [0; MAX_PLANES];
                for plane in 0..planes {
                    row[plane] = source[plane * height + y];
                }
                decay(&mut row[..planes], lookup.next([above, level, below]), last_state);
                for plane in 0..planes {
                    target[plane * height + y] = row[plane] & OWN;
                }
                (above, level) = (level, below);
            }
        }
        bitmap.end_step(rows, planes, effort)
    }
}

/// Only the cells beside a change are looked up.
struct ByDiagram<'a> {
    bitmap: &'a mut Bitmap,
    diagram: &'a Diagram,
    effort: &'a mut usize,
}

impl Work for ByDiagram<'_> {
    type Output = bool;

    #[inline(always)]
    fn run<V: Lanes>(self) -> bool {
        match self.diagram.inputs.len() {
            3 => self.advance::<V, 3>(),
            5 => self.advance::<V, 5>(),
            7 => self.advance::<V, 7>(),
            _ => self.advance::<V, 9>(),
        }
    }
}

impl ByDiagram<'_> {
    #[inline(always)]
    fn advance<V: Lanes, const INPUTS: usize>(self) -> bool {
        let Self { bitmap, diagram, effort } = self;
        let (rows, height, planes) = (bitmap.begin_step(), bitmap.height, bitmap.planes);
        // Rows take turns in four places, and positions among them wrap round.
        let (mut states, mut offsets) = ([0u8; 256], [0u8; INPUTS]);
        for i in 0..INPUTS {
            let (x, y) = diagram.inputs[i];
            offsets[i] = (x + 64 * y) as u8;
        }
        for strip in 0..bitmap.strips {
            let source = &bitmap.previous[strip * planes * height..][..planes * height];
            let target = &mut bitmap.words[strip * planes * height..][..planes * height];
            let (mut changed_above, mut changed_level, mut unpacked_to) = (0, 0, 0);
            for y in rows.clone() {
                let mut changed_below = 0;
                for plane in 0..planes {
                    changed_below |=
                        source[plane * height + y + 1] ^ target[plane * height + y + 1];
                    target[plane * height + y] = source[plane * height + y] & OWN;
                }
                let changed = changed_above | changed_level | changed_below;
                (changed_above, changed_level) = (changed_level, changed_below);
                let candidates = (changed | changed << 1 | changed >> 1) & OWN;
                if candidates == 0 {
                    continue;
                }
                for row in unpacked_to.max(y - 1)..y + 2 {
                    for half in 0..2 {
                        let mut bits = [0; MAX_PLANES];
                        for plane in 0..planes {
                            bits[plane] = (source[plane * height + row] >> (32 * half)) as u32;
                        }
                        states.as_chunks_mut().0[row % 4 * 2 + half] =
                            V::unpack_row(bits[..planes].iter().copied());
                    }
                }
                unpacked_to = y + 2;
                let mut next = [[0; Leaf::SIDE]; 2];
                for x in set_bits(candidates) {
                    let (position, mut cells) = ((64 * y + x) as u8, [0; INPUTS]);
                    for i in 0..INPUTS {
                        cells[i] = states[usize::from(position.wrapping_add(offsets[i]))];
                    }
                    next.as_flattened_mut()[x] = diagram.decide(&cells);
                }
                for plane in 0..planes {
                    let bits = u64::from(V::pack_row(&next[0], plane))
                        | u64::from(V::pack_row(&next[1], plane)) << 32;
                    target[plane * height + y] = target[plane * height + y] & !candidates | bits;
                }
                *effort += candidates.count_ones() as usize;
            }
        }
        bitmap.end_step(rows, planes, effort)
    }
}
