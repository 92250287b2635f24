//! The base case from remembered small squares, for one thread and one diagram.

use std::array::from_fn;

use super::{
    NodeTask,
    layer::{Account, Layer, NoRoom, advance},
    node_cache::NodeCache,
    planes::{Layers, PutTogether, TakeApart},
    square_map::{Key, Part, Square},
};
use crate::engine::{
    kernel::thread_cache::CacheBudget,
    leaf::{Leaf, MAX_PLANES},
    store::{Halt, Id, Stack, Worker},
};

pub(super) struct Memory {
    layers: Layers,
    nodes: NodeCache,
    bytes: usize,
    squares: Vec<Key>,
    middles: Vec<Part>,
    /// The planes of the middles that have no node yet, and their hashes.
    planes: Vec<Leaf>,
    hashes: Vec<u32>,
}

impl Memory {
    /// With less than this, a group of chaotic squares would seldom fit.
    pub const LEAST_BYTES: usize = 3 << 20;

    /// `None` if the system has no memory to give.
    pub fn new() -> Option<Self> {
        let (layers, nodes) =
            ([Layer::new()?, Layer::new()?, Layer::new()?, Layer::new()?], NodeCache::new());
        let bytes = layers.iter().map(Layer::bytes).sum::<usize>() + nodes.bytes();
        let (squares, middles, planes, hashes) = Default::default();
        Some(Self { layers, nodes, bytes, squares, middles, planes, hashes })
    }

    /// Finds the middles as small squares, with no safe point.
    pub fn advance(
        &mut self,
        task: NodeTask<'_>,
        worker: &Worker<'_>,
        budget: &mut CacheBudget,
    ) -> Result<(), NoRoom> {
        let Self { layers, nodes, bytes, squares, middles, .. } = self;
        let account = &mut Account { bytes, budget };
        nodes.catch_up(worker.sweeps());
        squares.clear();
        middles.resize(task.quads.len(), 0);
        for quad in task.quads {
            let mut square = Square::default();
            for (part, &node) in square.iter_mut().zip(quad) {
                *part = match nodes.part_of(node) {
                    Some(part) => part,
                    None => {
                        let stack = worker.plane_ids(node);
                        let planes: [_; MAX_PLANES] = from_fn(|i| worker.node(stack[i]).leaf());
                        let planes = &planes[..task.planes];
                        let part = task.backend.run(TakeApart { planes, layers, account })?;
                        nodes.make_room(layers[3].len(), account)?;
                        nodes.insert(node, part);
                        part
                    }
                };
            }
            squares.push(Key::new(square));
        }
        advance(layers, squares, middles, task.diagram, account)?;
        nodes.make_room(layers[3].len(), account)
    }

    /// Gives the nodes of the middles that `advance` found, and holds them.
    pub fn hold_middles(
        &mut self,
        task: NodeTask<'_>,
        worker: &mut Worker<'_>,
        results: &mut [Id],
    ) -> Result<(), Halt> {
        let Self { layers, nodes, middles, planes, hashes, .. } = self;
        if planes.len() < middles.len() * task.planes {
            planes.resize(middles.len() * task.planes, Leaf::EMPTY);
        }
        hashes.clear();
        for (&part, result) in middles.iter().zip(&mut *results) {
            *result = nodes.node_of(part).unwrap_or_else(|| {
                let planes = &mut planes[hashes.len()..][..task.planes];
                task.backend.run(PutTogether { part, layers, planes });
                hashes.extend(planes.iter().map(|plane| worker.prefetch_leaf(plane)));
                Id::EMPTY
            });
            worker.held.push(*result);
        }
        let mut made = planes.iter().zip(&*hashes);
        for (&part, result) in middles.iter().zip(results) {
            if result.is_empty() & (part != 0) {
                let mut stack = Stack::default();
                for (id, (plane, &hash)) in stack[..task.planes].iter_mut().zip(&mut made) {
                    *id = worker.hashed_leaf(plane, hash)?;
                }
                *result = worker.stack(stack)?;
                nodes.catch_up(worker.sweeps());
                nodes.insert(*result, part);
            }
        }
        Ok(())
    }
}
