//! The HashLife recursion, as one thread runs it.
//!
//! Most of its time would go to waiting for memory. So it takes squares in groups, and looks up
//! all of a group's smaller squares as one `Batch`.
//!
//! Threads need no queue of tasks. Each runs the whole recursion, and they share the memo. A
//! thread that finds another at work on a square turns to that square's siblings first, and joins
//! in if it is still unfinished afterwards. No thread ever waits for another.

mod base_case;

use std::{
    array::from_fn,
    ops::Range,
    sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed},
    time::Duration,
};

use super::jump::Jump;
use crate::engine::{
    Control, Level, Pattern,
    kernel::{Evolver, MAX_GENERATIONS},
    leaf::Leaf,
    store::{Batch, Halt, Id, Misses, Quad, Request, Store, Tag, Worker},
    tree::quad_at,
};

/// The most squares that are worked out together.
const GROUP: usize = Batch::MOST_SQUARES / 9;
/// After it meets another thread, a thread shares its groups for so many squares.
const COMPANY_SQUARES: usize = 64;
/// The clock and the stop flags are read once in this many squares.
const SQUARES_PER_CHECK: usize = 128;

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

/// The squares that one thread worked out.
#[derive(Clone, Copy, Default)]
pub(super) struct Effort {
    pub squares: usize,
    pub groups: usize,
    /// The squares that went as far as they can. A longer jump would add only to these.
    pub at_full_speed: usize,
    /// The squares that another thread had finished first.
    pub repeated: usize,
    /// The squares that the helpers were the first to finish.
    pub by_helpers: usize,
    /// The most squares that one helper worked out.
    pub by_busiest_helper: usize,
}

pub(super) struct Recursion<'a, 'w> {
    pub worker: &'a mut Worker<'w>,
    pub effort: Effort,
    job: &'a Job<'a>,
    store: &'a Store,
    evolver: Evolver,
    planes: usize,
    /// The highest level of the squares that are offered to the kernel.
    highest_whole: Level,
    /// The binary logarithm of the cells that light goes in a generation.
    speed_bits: u32,
    batch: Batch,
    misses: Misses,
    /// The `effort.squares` until which another thread is taken to be near.
    company_until: usize,
    /// A leaf for each plane of each square of a group.
    middles: Vec<Leaf>,
    /// The `effort.squares` at which to check whether to stop.
    next_check: usize,
    /// A helper thread ignores the deadline, which is by another thread's clock.
    is_helper: bool,
    /// Counting the memo's hits costs time, and serves only a collection that is short of memory.
    counts_hits: bool,
}

impl<'a, 'w> Recursion<'a, 'w> {
    pub fn new(job: &'a Job<'a>, worker: &'a mut Worker<'w>, is_helper: bool) -> Self {
        let (universe, planes) = (job.start.universe(), job.start.rule().planes());
        let evolver = Evolver::new(universe, job.start.rule()).in_phase(job.start.phase());
        // The kernel makes no nodes of a square's parts, so other threads could not share them.
        let is_alone = job.busy.is_empty();
        Self {
            highest_whole: if is_alone { evolver.highest_level_taken() } else { Level::BASE },
            worker,
            effort: Effort::default(),
            job,
            store: &universe.store,
            evolver,
            planes,
            speed_bits: job.start.rule().range().ilog2(),
            batch: Batch::new(),
            misses: Misses::default(),
            company_until: COMPANY_SQUARES,
            middles: vec![Leaf::EMPTY; GROUP * planes],
            next_check: SQUARES_PER_CHECK,
            is_helper,
            counts_hits: universe.store.is_filling(),
        }
    }

    pub fn jump(&self) -> Jump {
        self.job.jump
    }

    /// The middle of a square after what is left of the jump at its level. The result is held.
    pub fn solve(&mut self, quad: Quad, level: Level) -> Result<Id, Halt> {
        let place = self.worker.held.len();
        self.batch.add_squares_of(&[[quad[0], quad[1]], [quad[2], quad[3]]]);
        self.answer(level, self.job.jump.is_full_speed_at(level))?;
        Ok(self.worker.held[place])
    }

    /// Holds the result of each square of the batch in turn.
    #[inline(always)]
    fn answer(&mut self, level: Level, is_full_speed: bool) -> Result<(), Halt> {
        let (first, first_repeat) = (self.misses.requests.len(), self.misses.repeats.len());
        let tag = if is_full_speed { self.job.full_speed } else { self.job.slow };
        self.worker.look_up(&mut self.batch, tag, self.counts_hits, &mut self.misses);
        if self.misses.requests.len() > first {
            self.work_out(first, level, is_full_speed)?;
        }
        for [source, place] in self.misses.repeats.drain(first_repeat..) {
            self.worker.held[place] = self.worker.held[source];
        }
        Ok(())
    }

    /// Fills the places of the requests from `first` on, and removes those.
    fn work_out(&mut self, first: usize, level: Level, is_full_speed: bool) -> Result<(), Halt> {
        let (mut next, fresh) = (first, first..self.misses.requests.len());
        // Helpers start from the far side, so each thread keeps to squares that it has cached.
        if self.is_helper {
            self.misses.requests[first..].reverse();
        }
        while next < self.misses.requests.len() {
            let group = self.take_group(&mut next, &fresh, level);
            if group.is_empty() {
                continue;
            }
            self.effort.squares += group.len();
            self.effort.groups += 1;
            self.effort.at_full_speed += group.len() * usize::from(is_full_speed);
            if self.effort.squares >= self.next_check {
                self.check()?;
            }
            let held = self.worker.held.len();
            match (level, is_full_speed) {
                (Level::BASE, true) => self.evolve(group, MAX_GENERATIONS)?,
                (Level::BASE, false) => self.evolve(group, self.job.jump.base_generations())?,
                (_, true)
                    if level <= self.highest_whole
                        && self.evolve_whole(group.clone(), level)? => {}
                _ => self.recurse(group, level, is_full_speed)?,
            }
            self.worker.held.truncate(held);
        }
        self.misses.requests.truncate(first);
        Ok(())
    }

    /// Gathers requests from `next` on. One that must wait goes to the back, past the `fresh` ones.
    #[inline(always)]
    fn take_group(&mut self, next: &mut usize, fresh: &Range<usize>, level: Level) -> Range<usize> {
        let (mut group, end) = (*next..*next, self.misses.requests.len());
        if self.job.busy.is_empty() {
            *next = end.min(*next + GROUP);
            return group.start..*next;
        }
        // Half are left for a thread that is near. The kernel takes squares of two states in pairs.
        let half =
            fresh.len().div_ceil(if self.effort.squares < self.company_until { 2 } else { 1 });
        let is_paired = level == Level::BASE && self.planes == 1;
        let most = GROUP.min(if is_paired { half.next_multiple_of(2) } else { half });
        while *next < end && group.len() < most {
            let (request, is_fresh) = (self.misses.requests[*next], *next < fresh.end);
            let hash = request.key.hash();
            *next += 1;
            // Another thread may have finished it meanwhile.
            if group.start > fresh.start
                && let Some(result) = self.worker.recall(&request.key)
            {
                self.worker.held[request.place] = result;
                continue;
            }
            let flag = &self.job.busy[hash as usize & (self.job.busy.len() - 1)];
            if is_fresh && flag.load(Relaxed) == hash {
                self.misses.requests.push(request);
                self.company_until = self.effort.squares + COMPANY_SQUARES;
                continue;
            }
            flag.store(hash, Relaxed);
            self.misses.requests[group.end] = request;
            group.end += 1;
        }
        group
    }

    #[inline(always)]
    fn recurse(
        &mut self,
        group: Range<usize>,
        level: Level,
        is_full_speed: bool,
    ) -> Result<(), Halt> {
        let (jump, nines) = (self.job.jump, self.worker.held.len());
        let squares_before = self.effort.squares;
        for request in &self.misses.requests[group.clone()] {
            request.key.quad().into_iter().for_each(|id| self.worker.nodes.prefetch_branch(id));
        }
        if is_full_speed || jump.has_first_stage_at(level) {
            for request in &self.misses.requests[group.clone()] {
                self.batch.add_squares_of(&self.worker.grandchildren(request.key.quad()));
            }
            self.answer(level.below(), true)?;
        } else {
            self.hold_middles(group.clone(), level)?;
        }
        let fours = self.worker.held.len();
        for nine in self.worker.held[nines..].as_chunks::<3>().0.as_chunks::<3>().0 {
            self.batch.add_squares_of(nine);
        }
        self.answer(level.below(), is_full_speed || jump.is_full_speed_at(level.below()))?;
        for &four in self.worker.held[fours..].as_chunks().0 {
            self.worker.prefetch_branch(four);
        }
        let cost = (self.effort.squares - squares_before) >> group.len().ilog2();
        for (i, request) in group.enumerate() {
            let result = self.worker.branch(self.worker.held[fours..].as_chunks().0[i])?;
            self.conclude(request, result, cost)?;
        }
        Ok(())
    }

    #[inline(always)]
    fn conclude(&mut self, request: usize, result: Id, cost: usize) -> Result<(), Halt> {
        let Request { key, place } = &self.misses.requests[request];
        self.worker.held[*place] = result;
        if !self.job.busy.is_empty() && self.worker.recall(key).is_some() {
            self.effort.repeated += 1;
            self.company_until = self.effort.squares + COMPANY_SQUARES;
            return Ok(());
        }
        self.worker.remember(key, result, cost)
    }

    /// Holds nine `middles` for each of a group in turn.
    #[inline(never)]
    fn hold_middles(&mut self, group: Range<usize>, level: Level) -> Result<(), Halt> {
        let nodes = self.worker.nodes;
        for request in &self.misses.requests[group.clone()] {
            for &id in self.worker.grandchildren(request.key.quad()).as_flattened() {
                match level.below() {
                    Level::BASE if id.is_stack() => {}
                    Level::BASE => nodes.prefetch_leaf(id),
                    _ => nodes.prefetch_branch(id),
                }
            }
        }
        for i in group {
            let held = self.worker.held.len();
            let middles = self.middles(self.misses.requests[i].key.quad(), level)?;
            self.worker.held.truncate(held);
            self.worker.held.extend_from_slice(middles.as_flattened());
        }
        Ok(())
    }

    /// The middles of the nine overlapping half-size squares, with no time passing.
    pub fn middles(&mut self, quad: Quad, level: Level) -> Result<[[Id; 3]; 3], Halt> {
        let grid = self.worker.grandchildren(quad);
        let mut quads: [Quad; 9] = from_fn(|i| quad_at(&grid, i / 3, i % 3));
        if level.below() > Level::BASE {
            for quad in &mut quads {
                *quad = from_fn(|i| self.worker.children(quad[i])[3 - i]);
                self.worker.prefetch_branch(*quad);
            }
        }
        let mut middles = [[Id::EMPTY; 3]; 3];
        for (middle, quad) in middles.as_flattened_mut().iter_mut().zip(quads) {
            *middle = match level.below() {
                _ if quad == Quad::default() => continue,
                Level::BASE => self.worker.planewise(quad, Leaf::middle)?,
                _ => self.worker.branch(quad)?,
            };
        }
        Ok(middles)
    }

    #[cold]
    fn check(&mut self) -> Result<(), Halt> {
        self.next_check = self.effort.squares + SQUARES_PER_CHECK;
        self.counts_hits = self.store.is_filling();
        let job = self.job;
        let stop = job.finished.load(Relaxed)
            || job.control.is_cancelled()
            || self.store.collections() >= job.last_collection
            || job
                .deadline
                .filter(|_| !self.is_helper)
                .is_some_and(|deadline| job.start.universe().clock.now() > deadline);
        if stop { Err(Halt::Stopped) } else { Ok(()) }
    }
}
