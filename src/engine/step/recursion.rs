//! The HashLife recursion, as one thread runs it.
//!
//! Threads need no queue of tasks. Each runs the whole recursion, and they share the memo. A
//! thread that finds another at work on a square turns to that square's siblings first, and joins
//! in if it is still unfinished afterwards. No thread ever waits for another.

use std::{
    array::from_fn,
    sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed},
    time::Duration,
};

use super::jump::Jump;
use crate::engine::{
    Control, Level, Pattern,
    kernel::Evolver,
    leaf::{Leaf, MAX_PLANES, set_bits},
    store::{Halt, Id, Key, Quad, Store, Tag, Worker},
    tree::quad_at,
};

/// Squares below this level are too quick to be worth announcing to other threads.
const SHARED_FROM_LEVEL: u32 = 8;
/// The clock and the stop flags are read once in this many squares.
const SQUARES_PER_CHECK: u32 = 128;

/// What the threads of one jump share.
pub(super) struct Job<'a> {
    pub start: &'a Pattern,
    pub control: &'a Control,
    pub jump: Jump,
    pub full_speed: Tag,
    pub slow: Tag,
    pub deadline: Option<Duration>,
    /// The jump gives up once the store has been collected this many times.
    pub last_collection: usize,
    pub finished: AtomicBool,
    /// The hashes of squares being worked on. Empty with one thread.
    pub busy: Box<[AtomicU32]>,
}

pub(super) struct Recursion<'a, 'w> {
    pub worker: &'a mut Worker<'w>,
    job: &'a Job<'a>,
    store: &'a Store,
    evolver: Evolver,
    /// One for each plane.
    middles: Vec<Leaf>,
    until_check: u32,
}

impl<'a, 'w> Recursion<'a, 'w> {
    pub fn new(job: &'a Job<'a>, worker: &'a mut Worker<'w>) -> Self {
        let universe = job.start.universe();
        let evolver = Evolver::new(universe, job.start.rule()).in_phase(job.start.phase());
        let middles = vec![Leaf::EMPTY; job.start.rule().planes()];
        Self {
            worker,
            job,
            store: &universe.store,
            evolver,
            middles,
            until_check: SQUARES_PER_CHECK,
        }
    }

    pub fn jump(&self) -> Jump {
        self.job.jump
    }

    /// The middles of `N` squares of one level after the jump, or as far as the level allows.
    /// The results are held.
    #[inline(always)]
    pub fn solve<const N: usize>(
        &mut self,
        quads: [Quad; N],
        level: Level,
    ) -> Result<[Id; N], Halt> {
        let tag =
            if self.job.jump.is_full_speed_at(level) { self.job.full_speed } else { self.job.slow };
        // Start every lookup before reading any, so that their cache misses overlap.
        let (mut keys, mut occupied) = ([Key::default(); N], 0);
        for (i, key) in keys.iter_mut().enumerate() {
            *key = Key::new(quads[i], tag);
            occupied |= u32::from(!key.is_empty()) << i;
            self.worker.prefetch(key);
        }
        let (mut results, mut missing) = ([Id::EMPTY; N], 0u32);
        for i in set_bits(occupied) {
            match self.worker.recall(&keys[i]) {
                Some(result) => results[i] = result,
                None => {
                    missing |= 1 << i;
                    self.prefetch_nodes(quads[i], level);
                }
            }
        }
        self.worker.held.extend_from_slice(&results);
        if missing != 0 {
            self.solve_missing(&keys, &mut results, missing, level)?;
        }
        Ok(results)
    }

    /// Fetches the grandchildren of a square of `level` while it is still unknown which will be
    /// needed. On streams of gliders that saves a tenth of the time.
    #[inline(always)]
    fn prefetch_ahead(&self, grandchildren: &[Id], level: Level) {
        if level.below() > Level::BASE {
            grandchildren.iter().for_each(|&id| self.worker.nodes.prefetch_branch(id));
        }
    }

    #[inline(always)]
    fn prefetch_nodes(&self, quad: Quad, level: Level) {
        let nodes = self.worker.nodes;
        if level == Level::BASE && self.middles.len() > 1 {
            return nodes.prefetch_planes(quad);
        }
        for id in quad {
            if level == Level::BASE { nodes.prefetch_leaf(id) } else { nodes.prefetch_branch(id) }
        }
    }

    #[inline]
    fn solve_missing(
        &mut self,
        keys: &[Key],
        results: &mut [Id],
        mut missing: u32,
        level: Level,
    ) -> Result<(), Halt> {
        let shared = !self.job.busy.is_empty() && level.get() >= SHARED_FROM_LEVEL;
        let (mut first, mut deferring) = (true, shared);
        while missing != 0 {
            for i in set_bits(missing) {
                let key = &keys[i];
                // A sibling may have been the same square, or another thread may have finished it.
                let known = if first { None } else { self.worker.recall(key) };
                let result = match known {
                    Some(result) => result,
                    None if shared => {
                        let flag = &self.job.busy[key.hash() as usize & (self.job.busy.len() - 1)];
                        if deferring && missing != 1 << i && flag.load(Relaxed) == key.hash() {
                            continue;
                        }
                        flag.store(key.hash(), Relaxed);
                        self.compute(key, level)?
                    }
                    None => self.compute(key, level)?,
                };
                self.worker.held.push(result);
                (results[i], first) = (result, false);
                missing ^= 1 << i;
            }
            deferring = false;
        }
        Ok(())
    }

    /// Works out a square that is not remembered, and remembers it. The result is not held.
    fn compute(&mut self, key: &Key, level: Level) -> Result<Id, Halt> {
        self.until_check -= 1;
        if self.until_check == 0 {
            self.check()?;
        }
        let (nodes, quad, held) = (self.worker.nodes, key.quad(), self.worker.held.len());
        let result = if level == Level::BASE && self.middles.len() == 1 {
            let leaf = self
                .evolver
                .evolve(quad.map(|id| nodes.leaf(id)), self.job.jump.base_generations());
            self.worker.leaf(&leaf)?
        } else if level == Level::BASE {
            self.evolve_planes(quad, self.job.jump.base_generations())?
        } else {
            let nine: [[Id; 3]; 3] = if self.job.jump.is_full_speed_at(level) {
                let grid = nodes.grandchildren(quad);
                self.prefetch_ahead(grid.as_flattened(), level);
                let nine =
                    self.solve::<9>(from_fn(|i| quad_at(&grid, i / 3, i % 3)), level.below())?;
                from_fn(|row| from_fn(|column| nine[3 * row + column]))
            } else {
                self.middles(quad, level)?
            };
            self.prefetch_ahead(nine.as_flattened(), level);
            let four = self.solve::<4>(from_fn(|i| quad_at(&nine, i / 2, i % 2)), level.below())?;
            self.worker.branch(four)?
        };
        self.worker.remember(key, result)?;
        self.worker.held.truncate(held);
        Ok(result)
    }

    /// The base case with more than two states.
    #[inline(never)]
    fn evolve_planes(&mut self, quad: Quad, generations: u32) -> Result<Id, Halt> {
        let (nodes, mut quads) = (self.worker.nodes, [[&Leaf::EMPTY; 4]; MAX_PLANES]);
        let quads = &mut quads[..self.middles.len()];
        for (quadrant, id) in quad.into_iter().enumerate() {
            for (quad, plane) in quads.iter_mut().zip(nodes.planes(id)) {
                quad[quadrant] = nodes.leaf(plane);
            }
        }
        self.evolver.evolve_planes(quads, generations, &mut self.middles);
        self.worker.stack_of(&self.middles)
    }

    /// The middles of the nine overlapping half-size squares, with no time passing.
    #[inline(never)]
    pub fn middles(&mut self, quad: Quad, level: Level) -> Result<[[Id; 3]; 3], Halt> {
        let nodes = self.worker.nodes;
        let grid = nodes.grandchildren(quad);
        let mut middles = [[Id::EMPTY; 3]; 3];
        for (i, middle) in middles.as_flattened_mut().iter_mut().enumerate() {
            let quad = quad_at(&grid, i / 3, i % 3);
            if quad == Quad::default() {
                continue;
            }
            *middle = if level.below() == Level::BASE {
                self.worker.planewise(quad, Leaf::middle)?
            } else {
                self.worker.branch(from_fn(|i| nodes.children(quad[i])[3 - i]))?
            };
        }
        Ok(middles)
    }

    #[cold]
    fn check(&mut self) -> Result<(), Halt> {
        self.until_check = SQUARES_PER_CHECK;
        let job = self.job;
        let stop = job.finished.load(Relaxed)
            || job.control.is_cancelled()
            || self.store.collections() >= job.last_collection
            || job.deadline.is_some_and(|deadline| job.start.universe().clock.now() > deadline);
        if stop { Err(Halt::Stopped) } else { Ok(()) }
    }
}
