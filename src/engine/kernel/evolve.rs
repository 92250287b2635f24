//! The bit-sliced algorithm, written once for every vector width.
//!
//! The square's edge goes wrong by one more cell each generation. After 16 that has just reached
//! the middle, which is all that is kept. Triangles go wrong twice as fast, and so go half as far.
//!
//! There are no closures here: a closure would not inherit the caller's target features.

#![allow(clippy::needless_range_loop)]

use super::{
    by_count::Outcomes,
    lanes::{Lanes, Plane, RowSum, Rows, SquareSum, Work},
    parity::{count_triangles_in, every_row, present_blocks},
};
use crate::{
    engine::leaf::Leaf,
    rule::{Circuit, Transition, Triangles},
};

pub(super) struct Task<'a> {
    pub quad: [&'a Leaf; 4],
    pub generations: u32,
    /// The transitions of the first generation and the second, which alternate.
    pub transitions: [&'a Transition; 2],
    /// The cells that stay empty.
    pub walls: Option<[&'a Leaf; 4]>,
    pub wires: &'a mut [Plane],
}

/// Enough for either transition.
pub(super) fn wires_for(transitions: [&Transition; 2]) -> Vec<Plane> {
    let gates = transitions.into_iter().filter_map(|transition| match transition {
        Transition::Life | Transition::Counted(..) | Transition::Triangular(..) => None,
        Transition::General(circuit, _) | Transition::Margolus(circuit, _) => {
            Some(circuit.gates.len())
        }
    });
    let Some(gates) = gates.max() else { return Vec::new() };
    let mut wires = vec![[Rows([0; 8]); 8]; Circuit::FIRST_GATE + gates];
    wires[Circuit::LIVE] = [Rows([u64::MAX; 8]); 8];
    wires
}

impl Work for Task<'_> {
    type Output = Leaf;

    #[inline(always)]
    fn run<V: Lanes>(self) -> Leaf {
        let mut cells = gather::<V>(self.quad);
        for generation in 0..self.generations {
            step(self.transitions[generation as usize % 2], self.wires, &mut cells);
            if let Some(walls) = self.walls {
                for i in 0..8 {
                    cells[i] = cells[i].and_not(V::gather(walls, i));
                }
            }
        }
        middle(&cells)
    }
}

/// Conway's rule is compiled by itself, so that its cells never leave their registers.
pub(super) struct LifeTask<'a> {
    pub quad: [&'a Leaf; 4],
    pub generations: u32,
}

impl Work for LifeTask<'_> {
    type Output = Leaf;

    #[inline(always)]
    fn run<V: Lanes>(self) -> Leaf {
        let mut cells = gather::<V>(self.quad);
        for _ in 0..self.generations {
            life(&mut cells);
        }
        middle(&cells)
    }
}

#[inline(always)]
pub(super) fn gather<V: Lanes>(quad: [&Leaf; 4]) -> [V; 8] {
    let mut cells = [V::gather(quad, 0); 8];
    for i in 1..8 {
        cells[i] = V::gather(quad, i);
    }
    cells
}

#[inline(always)]
pub(super) fn middle<V: Lanes>(cells: &[V; 8]) -> Leaf {
    let mut leaf = Leaf::EMPTY;
    for i in 0..8 {
        leaf.interleaved[4 * i..4 * i + 4].copy_from_slice(&cells[i].middle());
    }
    leaf
}

/// One generation of a two-state rule.
#[inline(always)]
pub(super) fn step<V: Lanes>(transition: &Transition, wires: &mut [Plane], cells: &mut [V; 8]) {
    let circuit = match transition {
        Transition::Life => return life(cells),
        Transition::Counted(circuit, _) => return counted(circuit, cells),
        Transition::General(circuit, _) => {
            present_neighbours(cells, &mut wires[Circuit::FIRST_INPUT..]);
            circuit
        }
        Transition::Triangular(circuit, neighbours) => {
            return triangular(circuit, *neighbours, cells);
        }
        Transition::Margolus(circuit, phase) => {
            present_blocks(cells, *phase, &mut wires[Circuit::FIRST_INPUT..]);
            circuit
        }
    };
    run(circuit, wires, cells);
}

/// The row sums of `cells`, with those of the rows above and below at either end.
#[inline(always)]
fn row_sums<V: Lanes>(cells: &[V; 8]) -> [RowSum<V>; 10] {
    let mut sums = [RowSum::of(cells[0]); 10];
    for i in 1..8 {
        sums[i + 1] = RowSum::of(cells[i]);
    }
    sums[0] = RowSum { ones: sums[8].ones.previous_lane(), twos: sums[8].twos.previous_lane() };
    sums[9] = RowSum { ones: sums[1].ones.next_lane(), twos: sums[1].twos.next_lane() };
    sums
}

#[inline(always)]
fn life<V: Lanes>(cells: &mut [V; 8]) {
    let sums = row_sums(cells);
    for i in 0..8 {
        cells[i] = V::life(cells[i], [sums[i], sums[i + 1], sums[i + 2]]);
    }
}

#[inline(always)]
fn outcomes_of<V: Lanes, const COUNTS: usize>(circuit: &Circuit) -> Outcomes<V, COUNTS> {
    let mut masks = [[every_row(0); 2]; COUNTS];
    for count in 0..COUNTS {
        let [dead, differs] = circuit.by_count[count];
        masks[count] = [every_row(dead), every_row(differs)];
    }
    Outcomes(masks)
}

#[inline(always)]
fn counted<V: Lanes>(circuit: &Circuit, cells: &mut [V; 8]) {
    let (sums, outcomes) = (row_sums(cells), outcomes_of::<V, 10>(circuit));
    for i in 0..8 {
        cells[i] = outcomes.of(SquareSum::of([sums[i], sums[i + 1], sums[i + 2]]).bits(), cells[i]);
    }
}

#[inline(always)]
fn triangular<V: Lanes>(circuit: &Circuit, neighbours: Triangles, cells: &mut [V; 8]) {
    let (before, outcomes) = (*cells, outcomes_of::<V, 14>(circuit));
    for i in 0..8 {
        cells[i] = outcomes.of(count_triangles_in(&before, i, neighbours), before[i]);
    }
}

/// Input `i` is bit `i` of each cell's 3x3 square.
#[inline(always)]
pub(super) fn present_neighbours<V: Lanes>(cells: &[V; 8], inputs: &mut [Plane]) {
    for i in 0..8 {
        let above = if i == 0 { cells[7].previous_lane() } else { cells[i - 1] };
        let below = if i == 7 { cells[0].next_lane() } else { cells[i + 1] };
        let rows = [below, cells[i], above];
        for row in 0..3 {
            inputs[3 * row][i] = rows[row].east().store();
            inputs[3 * row + 1][i] = rows[row].store();
            inputs[3 * row + 2][i] = rows[row].west().store();
        }
    }
}

/// Each gate is applied to the whole square, which spreads the cost of interpreting it.
#[inline(always)]
fn run<V: Lanes>(circuit: &Circuit, wires: &mut [Plane], cells: &mut [V; 8]) {
    for number in 0..circuit.gates.len() {
        let gate = &circuit.gates[number];
        let (known, rest) = wires.split_at_mut(Circuit::FIRST_GATE + number);
        let (select, output) = (&known[gate.select], &mut rest[0]);
        let (if_live, if_dead) = (&known[gate.if_live], &known[gate.if_dead]);
        for i in 0..8 {
            output[i] =
                V::load(&select[i]).select(V::load(&if_live[i]), V::load(&if_dead[i])).store();
        }
    }
    for i in 0..8 {
        cells[i] = V::load(&wires[circuit.output][i]);
    }
}
