//! The base case for a rule that is a decision diagram.
//!
//! Where few cells are restless, only those beside them are looked at in the first generation, and
//! only those beside a change afterwards, so an ant costs what it touches. Elsewhere, small squares
//! are remembered.

mod blocks;
mod grid;

use std::array::from_fn;

use blocks::{Memory, memory_for};
use grid::{Grid, SIDE};

use super::{
    Backend, MAX_GENERATIONS,
    lanes::{Lanes, Work},
};
use crate::{
    engine::{
        leaf::{Leaf, set_bits},
        planes::pack_row,
        store::Reservation,
    },
    rule::{Circuit, Diagram},
};

/// With more restless cells than this in a square, remembering is quicker.
const FEW_RESTLESS: u32 = 10;
/// A new memory of blocks takes less than this.
const FIRST_BYTES: usize = 5 << 19;

/// What one thread needs for one rule. It is kept from jump to jump.
pub(in crate::engine) struct Lookup {
    grid: Grid,
    wires: Vec<[Leaf; 4]>,
    blocks: Option<Box<dyn Memory>>,
    reservation: Reservation,
    max_bytes: usize,
}

impl Lookup {
    pub fn new(reservation: Reservation, max_bytes: usize) -> Box<Self> {
        Box::new(Self {
            grid: Grid::new(),
            wires: Vec::new(),
            blocks: None,
            reservation,
            max_bytes,
        })
    }

    /// `quads` has four leaves for each plane.
    pub fn evolve(
        &mut self,
        backend: Backend,
        diagram: &Diagram,
        quads: &[[&Leaf; 4]],
        generations: u32,
        middles: &mut [Leaf],
    ) {
        let (restless, count) =
            backend.run(Restless { circuit: &diagram.restless, quads, wires: &mut self.wires });
        let is_busy = generations == MAX_GENERATIONS && count > FEW_RESTLESS;
        let bytes = self.blocks.as_ref().map_or(FIRST_BYTES, |blocks| blocks.bytes());
        if is_busy && bytes <= self.max_bytes && self.reservation.try_grow_to(bytes) {
            return self
                .blocks
                .get_or_insert_with(|| memory_for(quads.len()))
                .evolve(diagram, quads, middles);
        }
        self.blocks.take_if(|_| is_busy);
        let grid = &mut self.grid;
        backend.vectorise(
            #[inline(always)]
            || grid.evolve(diagram, restless, quads, generations, middles),
        );
    }
}

impl Grid {
    #[inline(always)]
    fn evolve(
        &mut self,
        diagram: &Diagram,
        restless: &[Leaf; 4],
        quads: &[[&Leaf; 4]],
        generations: u32,
        middles: &mut [Leaf],
    ) {
        for (quadrant, cells) in restless.iter().enumerate() {
            let (x, y) = (quadrant % 2 * Leaf::SIDE, quadrant / 2 * Leaf::SIDE);
            for slot in set_bits(cells.live_slots()) {
                self.mark_restless(y + Leaf::row_in(slot), u64::from(cells.interleaved[slot]) << x);
            }
        }
        let touched = self.advance(diagram, generations, quads);
        for (middle, &quad) in middles.iter_mut().zip(quads) {
            *middle = Leaf::middle(quad);
        }
        for y in set_bits((touched >> 16) as u32) {
            let row = from_fn(|x| self.states[(y + 16) * SIDE + 16 + x]);
            for (plane, middle) in middles.iter_mut().enumerate() {
                *middle.row_mut(y) = pack_row(&row, plane);
            }
        }
    }
}

/// Finds the restless cells, and counts them.
struct Restless<'a, 'w> {
    /// Its inputs are the planes.
    circuit: &'a Circuit,
    quads: &'a [[&'a Leaf; 4]],
    wires: &'w mut Vec<[Leaf; 4]>,
}

impl<'w> Work for Restless<'_, 'w> {
    type Output = (&'w [Leaf; 4], u32);

    /// The compiler vectorises these loops with the backend's instructions.
    #[inline(always)]
    #[allow(clippy::needless_range_loop)]
    fn run<V: Lanes>(self) -> Self::Output {
        let Self { circuit, quads, wires } = self;
        if wires.is_empty() {
            wires.resize(Circuit::FIRST_GATE + circuit.gates.len(), [Leaf::EMPTY; 4]);
            wires[Circuit::LIVE] = [Leaf::from_rows(|_| u32::MAX); 4];
        }
        for plane in 0..quads.len() {
            for quadrant in 0..4 {
                wires[Circuit::FIRST_INPUT + plane][quadrant] = *quads[plane][quadrant];
            }
        }
        for (number, gate) in circuit.gates.iter().enumerate() {
            let (known, rest) = wires.split_at_mut(Circuit::FIRST_GATE + number);
            let (select, live, dead) =
                (&known[gate.select], &known[gate.if_live], &known[gate.if_dead]);
            for quadrant in 0..4 {
                let mut output = Leaf::EMPTY;
                for i in 0..Leaf::SIDE {
                    let bits = select[quadrant].interleaved[i];
                    output.interleaved[i] = bits & live[quadrant].interleaved[i]
                        | !bits & dead[quadrant].interleaved[i];
                }
                rest[0][quadrant] = output;
            }
        }
        let (found, mut count) = (&wires[circuit.output], 0);
        for leaf in found {
            for row in &leaf.interleaved {
                count += row.count_ones();
            }
        }
        (found, count)
    }
}
