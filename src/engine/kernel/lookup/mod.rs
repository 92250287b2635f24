//! The base case for a rule that is a decision diagram.
//!
//! Small squares are cached. Where that saves no time and few cells are restless, only the cells
//! that those can change are looked at, so an ant costs what it touches.

mod blocks;
mod grid;
mod memory;
mod square_map;
mod tiny;

use grid::{GridTask, StateGrid};
use memory::{FIRST_BYTES, Memory, memory_for};

use super::{
    Backend, MAX_GENERATIONS,
    lanes::{Lanes, Work},
    thread_cache::{CacheBudget, Credit},
};
use crate::{
    engine::leaf::Leaf,
    rule::{Circuit, Diagram},
};

/// With more restless cells than this in a square, remembering is quicker even if it seldom hits.
const FEW_RESTLESS: u32 = 10;
/// The cost of computing a square directly, in cache misses.
const REMEMBERING_EARNS: i32 = 3 * Credit::MISS / 2;
const DOING_WITHOUT_EARNS: i32 = Credit::MISS / 16;

/// What one thread needs for one diagram.
pub(super) struct Lookup {
    grid: StateGrid,
    wires: Vec<[Leaf; 4]>,
    memory: Option<Box<dyn Memory>>,
    credit: Credit,
}

/// One base case.
#[derive(Clone, Copy)]
pub(super) struct Task<'a> {
    pub backend: Backend,
    pub diagram: &'a Diagram,
    /// Four leaves for each plane.
    pub quads: &'a [[&'a Leaf; 4]],

    pub generations: u32,
}

impl Lookup {
    pub fn new() -> Box<Self> {
        let (grid, credit) = (StateGrid::new(), Credit::default());
        Box::new(Self { grid, wires: Vec::new(), memory: None, credit })
    }

    pub fn evolve(&mut self, task: Task<'_>, budget: &mut CacheBudget, middles: &mut [Leaf]) {
        let Task { backend, diagram, quads, .. } = task;
        let Self { grid, wires, memory, credit } = self;
        let mut remembers = |credit: &mut Credit| {
            let misses = try_remembering(memory, task, budget, middles);
            misses.inspect(|&misses| credit.settle(REMEMBERING_EARNS, misses)).is_some()
        };
        if credit.is_left() && remembers(credit) {
            return;
        }
        let (restless, count) = backend.run(Restless { circuit: &diagram.restless, quads, wires });
        if count > FEW_RESTLESS && !credit.is_left() && remembers(credit) {
            return;
        }
        credit.settle(DOING_WITHOUT_EARNS * i32::from(count > 0), 0);
        backend.run(GridTask { grid, task, restless, middles });
    }
}

/// Gives the number of misses, or `None` if nothing was done. A cache that outgrows its budget
/// is dropped, and the next square starts another.
fn try_remembering(
    memory: &mut Option<Box<dyn Memory>>,
    Task { diagram, quads, generations, .. }: Task<'_>,
    budget: &mut CacheBudget,
    middles: &mut [Leaf],
) -> Option<u32> {
    if generations != MAX_GENERATIONS {
        return None;
    }
    if memory.is_none() && budget.try_grow_to(FIRST_BYTES) {
        *memory = memory_for(quads.len());
    }
    let misses = memory.as_mut()?.evolve(diagram, quads, middles);
    memory.take_if(|memory| memory.make_room(budget).is_none());
    Some(misses)
}

/// Finds the restless cells, and counts them.
struct Restless<'a, 'w> {
    /// The circuit's inputs are the planes.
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
