//! The bottom of the recursion: a group of squares goes to the kernel, and its middles become nodes.
//!
//! Under a decision diagram, the kernel also takes squares a few levels above the base.

use std::ops::Range;

use super::{GROUP, Recursion};
use crate::engine::{
    Level,
    kernel::MAX_GENERATIONS,
    leaf::{Leaf, MAX_PLANES},
    store::{Halt, Id, Quad, Stack},
};

impl Recursion<'_, '_> {
    /// For the time in which light goes `distance` cells.
    #[inline(never)]
    pub(super) fn evolve(&mut self, group: Range<usize>, distance: u32) -> Result<(), Halt> {
        let generations = distance >> self.speed_bits;
        if self.planes > 1 {
            return self.evolve_planes(group, generations);
        }
        let (mut quads, mut hashes) = ([[&Leaf::EMPTY; 4]; GROUP], [0; GROUP]);
        for (quad, request) in quads.iter_mut().zip(&self.misses.requests[group.clone()]) {
            let [nw, ne, sw, se] = request.key.quad();
            let leaf = |id| {
                self.worker.nodes.prefetch_leaf(id);
                self.worker.node(id).leaf()
            };
            *quad = [leaf(nw), leaf(ne), leaf(sw), leaf(se)];
        }
        self.evolver.evolve_cached(&quads[..group.len()], generations, &mut self.middles);
        for (middle, hash) in self.middles[..group.len()].iter().zip(&mut hashes) {
            *hash = self.worker.prefetch_leaf(middle);
        }
        for (i, request) in group.enumerate() {
            let result = self.worker.hashed_leaf(&self.middles[i], hashes[i])?;
            self.conclude(request, result, 1)?;
        }
        Ok(())
    }

    #[inline(never)]
    fn evolve_planes(&mut self, mut group: Range<usize>, generations: u32) -> Result<(), Halt> {
        if generations == MAX_GENERATIONS {
            group.start += self.evolve_nodes(group.clone())?;
        }
        if group.is_empty() {
            return Ok(());
        }
        for request in &self.misses.requests[group.clone()] {
            self.worker.nodes.prefetch_planes(request.key.quad());
        }
        let mut quads = [[&Leaf::EMPTY; 4]; MAX_PLANES];
        let (quads, mut hashes) = (&mut quads[..self.planes], [[0; MAX_PLANES]; GROUP]);
        let outputs = self.middles.chunks_mut(self.planes).zip(&mut hashes);
        for (request, (middles, hashes)) in self.misses.requests[group.clone()].iter().zip(outputs)
        {
            for (quadrant, id) in request.key.quad().into_iter().enumerate() {
                for (quad, plane) in quads.iter_mut().zip(self.worker.node(id).planes()) {
                    quad[quadrant] = plane.leaf();
                }
            }

            self.evolver.evolve_planes(quads, generations, middles);
            for (middle, hash) in
                middles.iter().zip(hashes).filter(|(middle, _)| !middle.is_empty())
            {
                *hash = self.worker.prefetch_leaf(middle);
            }
        }
        for (i, request) in group.enumerate() {
            let mut stack = Stack::default();
            for plane in 0..self.planes {
                stack[plane] = self
                    .worker
                    .hashed_leaf(&self.middles[i * self.planes + plane], hashes[i][plane])?;
            }
            let result = self.worker.stack(stack)?;
            self.conclude(request, result, 1)?;
        }
        Ok(())
    }

    /// Moves the squares that the kernel can take as nodes to the front, and gives how many it finished.
    fn evolve_nodes(&mut self, group: Range<usize>) -> Result<usize, Halt> {
        let (mut quads, mut results, mut count) = ([Quad::default(); GROUP], [Id::EMPTY; GROUP], 0);
        for request in group.clone() {
            quads[count] = self.misses.requests[request].key.quad();
            if self.evolver.takes_nodes(quads[count], self.worker) {
                self.misses.requests.swap(group.start + count, request);
                count += 1;
            }
        }
        let results = &mut results[..count];
        if count == 0
            || self
                .evolver
                .evolve_nodes(&quads[..count], Level::BASE, self.worker, results)?
                .is_none()
        {
            return Ok(0);
        }
        for (request, &result) in group.zip(&*results) {
            self.conclude(request, result, 1)?;
        }
        Ok(count)
    }

    /// Gives larger squares to the kernel whole. False if it did not finish them.
    #[inline(never)]
    pub(super) fn evolve_whole(&mut self, group: Range<usize>, level: Level) -> Result<bool, Halt> {
        /// About how many of the kernel's small squares take as long as one of the store's.
        const SMALL_SQUARES: usize = 3;
        let (mut quads, mut results) = ([Quad::default(); GROUP], [Id::EMPTY; GROUP]);
        for (quad, request) in quads.iter_mut().zip(&self.misses.requests[group.clone()]) {
            *quad = request.key.quad();
        }
        let (quads, results) = (&quads[..group.len()], &mut results[..group.len()]);
        let Some(small) = self.evolver.evolve_nodes(quads, level, self.worker, results)? else {
            self.check()?;
            return Ok(false);
        };
        let squares = small.squares / SMALL_SQUARES;
        self.effort.groups += small.groups / SMALL_SQUARES;
        self.effort.squares += squares;
        self.effort.at_full_speed += squares;
        for (request, &result) in group.zip(&*results) {
            self.conclude(request, result, squares / results.len())?;
        }
        Ok(true)
    }
}
