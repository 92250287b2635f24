//! The base case for a rule that is a decision diagram.
//!
//! Small squares are cached, up to many leaves wide. Beside a wall, for fewer than 16 generations, or with no room for a cache, only the
//! cells that the restless ones can change are looked at.

mod grid;
mod layer;
mod memory;
mod node_cache;
mod planes;
mod square_map;

use grid::{GridTask, StateGrid};
pub(super) use layer::WorkedOut;
use layer::{Account, Shortfall};
use memory::Memory;
use square_map::Part;

use super::{
    Backend,
    lanes::{Lanes, Work},
    thread_cache::CacheBudget,
};
use crate::{
    engine::{
        leaf::Leaf,
        store::{Halt, Id, Quad, Slab, Worker},
    },
    rule::{Circuit, Diagram},
};

/// The most levels above the leaves of the nodes that the cache can take.
pub(super) const MOST_HEIGHT: usize = 9;
/// Above the leaves, a call gives up after so many small squares, so that a step stays quick to stop.
const MOST_WORKED_OUT: usize = 1 << 16;
/// For the first sizes of the tables, which a short run would spend a tenth of its time mapping. The
/// slab is charged as well as they are, so only a cache with plenty of room has one.
const SLAB_BYTES: usize = 8 << 20;
const SLAB_SHARE: usize = 8;

/// What one thread needs for one diagram.
pub(super) struct Lookup {
    grid: StateGrid,
    wires: Vec<[Leaf; 4]>,
    memory: Option<(Memory, Slab)>,
    /// What the memory has taken of the budget.
    bytes: usize,
    /// Once it has run out of room, larger squares are left to the store, which has more.
    is_cramped: bool,
    middles: Vec<Part>,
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

/// Squares of four nodes with no walls, to be advanced by a quarter of their side.
#[derive(Clone, Copy)]
pub(super) struct NodeTask<'a> {
    pub backend: Backend,
    pub diagram: &'a Diagram,
    pub planes: usize,
    pub quads: &'a [Quad],
    /// The nodes' levels above the leaves.
    pub height: usize,
}

impl Lookup {
    pub fn new() -> Box<Self> {
        let (wires, memory, bytes, is_cramped, middles) = Default::default();
        Box::new(Self { grid: StateGrid::new(), wires, memory, bytes, is_cramped, middles })
    }

    pub fn evolve(&mut self, task: Task<'_>, middles: &mut [Leaf]) {
        let (Self { grid, wires, .. }, Task { backend, diagram, quads, .. }) = (self, task);
        let restless = backend.run(Restless { circuit: &diagram.restless, quads, wires });
        backend.run(GridTask { grid, task, restless, middles });
    }

    /// Holds the results, and counts the small squares that were worked out. `None` leaves the squares
    /// to the caller. A cache that outgrows its budget is dropped, and the next call starts another.
    pub fn evolve_nodes(
        &mut self,
        task: NodeTask<'_>,
        worker: &mut Worker<'_>,
        budget: &mut CacheBudget,
        results: &mut [Id],
    ) -> Result<Option<WorkedOut>, Halt> {
        if self.memory.is_none() && budget.try_grow_to(Memory::LEAST_BYTES) {
            let has_slab = budget.max_bytes >= SLAB_SHARE * SLAB_BYTES
                && budget.try_grow_to(Memory::LEAST_BYTES + SLAB_BYTES);
            let slab_bytes = if has_slab { SLAB_BYTES } else { 0 };
            let mut slab = Slab::new(slab_bytes);
            self.memory = Memory::new(&mut slab).map(|memory| (memory, slab));
            self.bytes = self.memory.as_ref().map_or(0, |(memory, _)| memory.bytes() + slab_bytes);
        }
        let is_wanted = task.height == 0 || !self.is_cramped;
        let Some((memory, slab)) = self.memory.as_mut().filter(|_| is_wanted) else {
            return Ok(None);
        };
        let allowed = if task.height == 0 { usize::MAX } else { MOST_WORKED_OUT };
        let mut account = Account {
            bytes: &mut self.bytes,
            budget,
            slab,
            worked_out: WorkedOut::default(),
            allowed,
        };
        self.middles.resize(task.quads.len(), 0);
        match memory.advance(task, worker, &mut account, &mut self.middles) {
            Ok(()) => {
                memory.hold(&self.middles, task.height, task, worker, results)?;
                return Ok(Some(account.worked_out));
            }
            Err(Shortfall::NoRoom) => (self.memory, self.is_cramped) = (None, true),
            Err(Shortfall::TooLong) => {}
        }
        Ok(None)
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
