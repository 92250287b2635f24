//! The base case for a rule that is a decision diagram.
//!
//! Small squares are cached. For fewer than 16 generations, or with no room for a cache, only the
//! cells that the restless ones can change are looked at.

mod blocks;
mod grid;
mod memory;
mod node_cache;
mod square_map;
mod tiny;

use grid::{GridTask, StateGrid};
use memory::{FIRST_BYTES, Memory, memory_for};

use super::{
    Backend, MAX_GENERATIONS,
    lanes::{Lanes, Work},
    thread_cache::CacheBudget,
};
use crate::{
    engine::{
        leaf::Leaf,
        store::{Halt, Id, Quad, Worker},
    },
    rule::{Circuit, Diagram},
};

/// What one thread needs for one diagram.
pub(super) struct Lookup {
    grid: StateGrid,
    wires: Vec<[Leaf; 4]>,
    memory: Option<Box<dyn Memory>>,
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
        Box::new(Self { grid: StateGrid::new(), wires: Vec::new(), memory: None })
    }

    pub fn evolve(&mut self, task: Task<'_>, budget: &mut CacheBudget, middles: &mut [Leaf]) {
        let Task { backend, diagram, quads, generations } = task;
        if generations == MAX_GENERATIONS {
            if self.memory.is_none() && budget.try_grow_to(FIRST_BYTES) {
                self.memory = memory_for(quads.len());
            }
            if self.remember(budget, |memory| memory.evolve(diagram, quads, middles)).is_some() {
                return;
            }
        }
        let Self { grid, wires, .. } = self;
        let restless = backend.run(Restless { circuit: &diagram.restless, quads, wires });
        backend.run(GridTask { grid, task, restless, middles });
    }

    /// Sixteen generations of four nodes, if there is a cache. The result is not held.
    #[inline]
    pub fn evolve_nodes(
        &mut self,
        diagram: &Diagram,
        quad: Quad,
        worker: &mut Worker<'_>,
        budget: &mut CacheBudget,
    ) -> Result<Option<Id>, Halt> {
        self.remember(budget, |memory| memory.evolve_nodes(diagram, quad, worker)).transpose()
    }

    /// A cache that outgrows its budget is dropped, and `evolve` starts another.
    #[inline(always)]
    fn remember<T>(
        &mut self,
        budget: &mut CacheBudget,
        work: impl FnOnce(&mut dyn Memory) -> T,
    ) -> Option<T> {
        let result = work(self.memory.as_deref_mut()?);
        self.memory.take_if(|memory| memory.make_room(budget).is_none());
        Some(result)
    }
}

/// Finds the restless cells.
struct Restless<'a, 'w> {
    /// The circuit's inputs are the planes.
    circuit: &'a Circuit,
    quads: &'a [[&'a Leaf; 4]],
    wires: &'w mut Vec<[Leaf; 4]>,
}

impl<'w> Work for Restless<'_, 'w> {
    type Output = &'w [Leaf; 4];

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
        &wires[circuit.output]
    }
}
