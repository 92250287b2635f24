//! Nodes advanced by way of remembered small squares, for one thread and one diagram.

use std::{array::from_fn, slice};

use super::{
    MOST_HEIGHT, NodeTask,
    layer::{Account, Layer, Shortfall, advance},
    node_cache::NodeCache,
    planes::{PutTogether, TakeApart},
    square_map::{Key, Part, Square},
};
use crate::engine::{
    leaf::{Leaf, MAX_PLANES},
    store::{Halt, Id, Quad, Slab, Stack, Worker},
};

/// The layer of squares that are the size of a leaf.
const LEAF: usize = Leaf::SIDE.ilog2() as usize - 1;
/// About how many squares are worked out in the time that a leaf is taken apart.
const SQUARES_PER_LEAF: usize = 16;

pub(super) struct Memory {
    /// From 2x2 cells up.
    layers: [Layer; LEAF + 1 + MOST_HEIGHT],
    /// From the leaves up.
    nodes: [NodeCache; 1 + MOST_HEIGHT],
    squares: Vec<Key>,
    /// The planes of the leaves that have no node yet, and their hashes.
    planes: Vec<Leaf>,
    hashes: Vec<u32>,
}

impl Memory {
    /// With less than this, a group of chaotic squares would seldom fit.
    pub const LEAST_BYTES: usize = 3 << 20;

    /// `None` if the system has no memory to give.
    pub fn new(slab: &mut Slab) -> Option<Self> {
        let layers = std::iter::repeat_with(|| Layer::new(slab)).take(LEAF + 1 + MOST_HEIGHT);
        let layers = layers.collect::<Option<Vec<_>>>()?.try_into().ok()?;
        let (squares, planes, hashes) = Default::default();
        Some(Self { layers, nodes: from_fn(|_| NodeCache::new()), squares, planes, hashes })
    }

    pub fn bytes(&self) -> usize {
        self.layers.iter().map(Layer::bytes).chain(self.nodes.iter().map(NodeCache::bytes)).sum()
    }

    /// Finds the middles as parts, with no safe point.
    pub fn advance(
        &mut self,
        task: NodeTask<'_>,
        worker: &Worker<'_>,
        account: &mut Account<'_>,
        middles: &mut [Part],
    ) -> Result<(), Shortfall> {
        self.nodes.iter_mut().for_each(|nodes| nodes.catch_up(worker.sweeps()));
        self.squares.clear();
        for &quad in task.quads {
            let square = self.square_of(quad, task.height, task, worker, account)?;
            self.squares.push(Key::new(square));
        }
        let layers = &mut self.layers[..=LEAF + task.height];
        advance(layers, &self.squares, middles, task.diagram, account)?;
        (self.nodes.iter_mut().zip(&layers[LEAF..]))
            .try_for_each(|(nodes, layer)| nodes.make_room(layer.len(), account))
    }

    /// The parts of four nodes, which are `height` levels above the leaves.
    fn square_of(
        &mut self,
        quad: Quad,
        height: usize,
        task: NodeTask<'_>,
        worker: &Worker<'_>,
        account: &mut Account<'_>,
    ) -> Result<Square, Shortfall> {
        let mut square = Square::default();
        for (part, node) in square.iter_mut().zip(quad) {
            if let Some(known) = self.nodes[height].part_of(node) {
                *part = known;
                continue;
            }
            if height == 0 {
                account.spend(SQUARES_PER_LEAF)?;
                let stack = worker.plane_ids(node);
                let planes: [_; MAX_PLANES] = from_fn(|i| worker.node(stack[i]).leaf());
                let (planes, layers) = (&planes[..task.planes], leaf_layers(&mut self.layers));
                *part = task.backend.run(TakeApart { planes, layers, account })?;
            } else {
                account.spend(1)?;
                let children = worker.children(node);
                let quarters = self.square_of(children, height - 1, task, worker, account)?;
                self.layers[LEAF + height].intern(&[quarters], slice::from_mut(part), account)?;
            }
            self.nodes[height].make_room(self.layers[LEAF + height].len(), account)?;
            self.nodes[height].insert(node, *part);
        }
        Ok(square)
    }

    /// Gives the nodes of parts that `advance` found, and holds them.
    pub fn hold(
        &mut self,
        parts: &[Part],
        height: usize,
        task: NodeTask<'_>,
        worker: &mut Worker<'_>,
        results: &mut [Id],
    ) -> Result<(), Halt> {
        if height == 0 {
            return self.hold_leaves(parts, task, worker, results);
        }
        for (&part, result) in parts.iter().zip(results) {
            self.nodes[height].catch_up(worker.sweeps());
            if let Some(node) = self.nodes[height].node_of(part) {
                *result = node;
                worker.held.push(node);
                continue;
            }
            let (quarters, mut quad) = (self.layers[LEAF + height].square(part), Quad::default());
            self.hold(&quarters, height - 1, task, worker, &mut quad)?;
            *result = worker.branch(quad)?;
            self.nodes[height].catch_up(worker.sweeps());
            self.nodes[height].insert(*result, part);
        }
        Ok(())
    }

    fn hold_leaves(
        &mut self,
        parts: &[Part],
        task: NodeTask<'_>,
        worker: &mut Worker<'_>,
        results: &mut [Id],
    ) -> Result<(), Halt> {
        let Self { layers, nodes: [nodes, ..], planes, hashes, .. } = self;
        if planes.len() < parts.len() * task.planes {
            planes.resize(parts.len() * task.planes, Leaf::EMPTY);
        }
        hashes.clear();
        nodes.catch_up(worker.sweeps());
        for (&part, result) in parts.iter().zip(&mut *results) {
            *result = nodes.node_of(part).unwrap_or_else(|| {
                let planes = &mut planes[hashes.len()..][..task.planes];
                task.backend.run(PutTogether { part, layers: leaf_layers(layers), planes });
                hashes.extend(planes.iter().map(|plane| worker.prefetch_leaf(plane)));
                Id::EMPTY
            });
            worker.held.push(*result);
        }
        let mut made = planes.iter().zip(&*hashes);
        for (&part, result) in parts.iter().zip(results) {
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

fn leaf_layers(layers: &mut [Layer; LEAF + 1 + MOST_HEIGHT]) -> &mut [Layer; LEAF + 1] {
    layers.first_chunk_mut().expect("the layers reach the leaves")
}
