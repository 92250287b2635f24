//! HashLife below the leaves, for one thread and one diagram: what squares of 16x16 and 32x32
//! cells become. The first are four blocks, and the second are four of the first.

use std::array::from_fn;

use super::{
    blocks::Blocks,
    node_cache::NodeCache,
    square_map::{Key, Part, Square, SquareMap},
};
use crate::{
    engine::{
        kernel::thread_cache::CacheBudget,
        leaf::Leaf,
        store::{Halt, Id, Quad, Worker},
        tree::quad_at,
    },
    rule::Diagram,
};

/// A new memory takes less than this.
pub(super) const FIRST_BYTES: usize = (3 << 20) + NodeCache::BYTES;

pub(super) trait Memory: Send + Sync {
    /// Sixteen generations.
    fn evolve(&mut self, diagram: &Diagram, quads: &[[&Leaf; 4]], middles: &mut [Leaf]);
    /// The same for nodes. The result is not held.
    fn evolve_nodes(
        &mut self,
        diagram: &Diagram,
        quad: Quad,
        worker: &mut Worker<'_>,
    ) -> Result<Id, Halt>;
    /// Grows the tables for another base case. `None` if that would pass the cache's budget.
    fn make_room(&mut self, budget: &mut CacheBudget) -> Option<()>;
}

/// `None` if the system has no memory to give.
pub(super) fn memory_for(planes: usize) -> Option<Box<dyn Memory>> {
    Some(match planes {
        ..=2 => Box::new(Squares::<2>::new()?),
        3 => Box::new(Squares::<3>::new()?),
        4 => Box::new(Squares::<4>::new()?),
        5 => Box::new(Squares::<5>::new()?),
        _ => Box::new(Squares::<8>::new()?),
    })
}

/// The two sizes, as positions in `Squares::results`.
const SIDE_16: usize = 0;
const SIDE_32: usize = 1;

struct Squares<const PLANES: usize> {
    blocks: Blocks<PLANES>,
    /// The squares of side 16, by their ids.
    squares: Vec<Square>,
    ids: SquareMap,
    /// Each square's middle, after a quarter of its side in generations.
    results: [SquareMap; 2],
    nodes: NodeCache,
}

impl<const PLANES: usize> Memory for Squares<PLANES> {
    fn evolve(&mut self, diagram: &Diagram, quads: &[[&Leaf; 4]], middles: &mut [Leaf]) {
        let quarters = from_fn(|quadrant| self.take_apart(quads.iter().map(|quad| quad[quadrant])));
        let middle = self.advance::<SIDE_32>(diagram, quarters);
        self.put_together(middle, middles);
    }

    fn evolve_nodes(
        &mut self,
        diagram: &Diagram,
        quad: Quad,
        worker: &mut Worker<'_>,
    ) -> Result<Id, Halt> {
        self.nodes.catch_up(worker.sweeps());
        let mut quarters = [[0; 4]; 4];
        for (quarter, node) in quarters.iter_mut().zip(quad) {
            *quarter = self.nodes.quarters_of(node).unwrap_or_else(|| {
                let quarters =
                    self.take_apart(worker.node(node).planes().map(|plane| plane.leaf()));
                self.nodes.insert(node, quarters);
                quarters
            });
        }
        let middle = self.advance::<SIDE_32>(diagram, quarters);
        if let Some(node) = self.nodes.node_of(middle) {
            return Ok(node);
        }
        let mut planes = [Leaf::EMPTY; PLANES];
        self.put_together(middle, &mut planes);
        let node = worker.stack_of(&planes)?;
        self.nodes.catch_up(worker.sweeps());
        self.nodes.insert(node, middle);
        Ok(node)
    }

    fn make_room(&mut self, budget: &mut CacheBudget) -> Option<()> {
        let [small, large] = &mut self.results;
        // The vectors may double.
        let mut bytes = NodeCache::BYTES
            + self.blocks.bytes()
            + 2 * self.squares.capacity() * size_of::<Square>();
        let mut maps = [&mut self.ids, small, large];
        bytes += maps.iter().map(|map| map.bytes()).sum::<usize>();
        for map in &mut maps {
            map.make_room(|more| {
                bytes += more;
                budget.try_grow_to(bytes)
            })?;
        }
        budget.try_grow_to(bytes).then_some(())
    }
}

impl<const PLANES: usize> Squares<PLANES> {
    fn new() -> Option<Self> {
        Some(Self {
            blocks: Blocks::new(),
            squares: vec![[0; 4]],
            ids: SquareMap::new()?,
            results: [SquareMap::new()?, SquareMap::new()?],
            nodes: NodeCache::new()?,
        })
    }

    /// The quarters of a leaf's square.
    #[inline(never)]
    fn take_apart<'a>(&mut self, planes: impl Iterator<Item = &'a Leaf>) -> Square {
        let mut quarters = [0; 4];
        if let Some(blocks) = self.blocks.take_apart(planes) {
            // Rearranging sixteen parts as `grid_of` does, twice, puts them back.
            for (quarter, square) in quarters.iter_mut().zip(grid_of(blocks)) {
                *quarter = self.intern(square);
            }
        }
        quarters
    }

    #[inline(never)]
    fn put_together(&self, quarters: Square, planes: &mut [Leaf]) {
        self.blocks.put_together(grid_of(self.quarters_of(quarters)), planes);
    }

    #[inline(always)]
    fn intern(&mut self, square: Square) -> Part {
        let key = Key::new(square);
        self.ids.get(key).unwrap_or_else(|| {
            let id = self.squares.len() as Part;
            self.squares.push(square);
            self.ids.insert(key, id);
            id
        })
    }

    #[inline(always)]
    fn quarters_of(&self, [nw, ne, sw, se]: Square) -> [Square; 4] {
        let square = |id: Part| self.squares[id as usize];
        [square(nw), square(ne), square(sw), square(se)]
    }

    /// Nine overlapping squares of `SIZE`, and then four made of their middles.
    #[inline(always)]
    fn advance<const SIZE: usize>(&mut self, diagram: &Diagram, quarters: [Square; 4]) -> Square {
        let nine = self.results_within::<SIZE, 4, 3>(diagram, &grid_of(quarters));
        let [[nw, ne], [sw, se]] = self.results_within::<SIZE, 3, 2>(diagram, &nine);
        [nw, ne, sw, se]
    }

    /// The results of each square of four adjacent parts. All are fetched before any is read.
    #[inline(always)]
    fn results_within<const SIZE: usize, const PARTS: usize, const SQUARES: usize>(
        &mut self,
        diagram: &Diagram,
        grid: &[[Part; PARTS]; PARTS],
    ) -> [[Part; SQUARES]; SQUARES] {
        let (mut keys, mut results) = ([[Key::default(); SQUARES]; SQUARES], [[0; _]; _]);
        for (i, key) in keys.as_flattened_mut().iter_mut().enumerate() {
            *key = Key::new(quad_at(grid, i / SQUARES, i % SQUARES));
            self.results[SIZE].prefetch(*key);
        }
        for (result, &key) in results.as_flattened_mut().iter_mut().zip(keys.as_flattened()) {
            let known = self.results[SIZE].get(key);
            *result = known.unwrap_or_else(|| self.learn::<SIZE>(diagram, key));
        }
        results
    }

    #[inline(never)]
    fn learn<const SIZE: usize>(&mut self, diagram: &Diagram, key: Key) -> Part {
        let result = if SIZE == SIDE_16 {
            self.blocks.advance(diagram, key.square())
        } else {
            let middle = self.advance::<SIDE_16>(diagram, self.quarters_of(key.square()));
            self.intern(middle)
        };
        self.results[SIZE].insert(key, result);
        result
    }
}

/// The parts of four squares, by row and column.
#[inline(always)]
fn grid_of([nw, ne, sw, se]: [Square; 4]) -> [[Part; 4]; 4] {
    [
        [nw[0], nw[1], ne[0], ne[1]],
        [nw[2], nw[3], ne[2], ne[3]],
        [sw[0], sw[1], se[0], se[1]],
        [sw[2], sw[3], se[2], se[3]],
    ]
}
