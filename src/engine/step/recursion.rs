//! The HashLife recursion, as one thread runs it.
//!
//! Most of its time would go to waiting for memory. So it takes squares in groups, and starts
//! every lookup of a group before it reads any, which makes their cache misses overlap.
//!
//! Threads need no queue of tasks. Each runs the whole recursion, and they share the memo. A
//! thread that finds another at work on a square turns to that square's siblings first, and joins
//! in if it is still unfinished afterwards. No thread ever waits for another.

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
    leaf::{Leaf, MAX_PLANES},
    store::{Halt, Id, Key, Quad, Stack, Store, Tag, Worker},
    tree::quad_at,
};

/// The most squares that are worked out together.
const GROUP: usize = 8;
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
    /// The squares that went as far as they can. A longer jump would add only to these.
    pub at_full_speed: usize,
    /// The squares that another thread had finished first.
    pub repeated: usize,
    /// The squares that the helpers were the first to finish.
    pub by_helpers: usize,
}

/// A square that is not remembered.
#[derive(Clone, Copy)]
struct Request {
    key: Key,
    /// Where among the held ids the result goes.
    place: usize,
}

/// The squares of one stage of a group that are not empty, to be looked up together.
struct Batch {
    quads: [Quad; 9 * GROUP],
    places: [u8; 9 * GROUP],
    keys: [Key; 9 * GROUP],
    len: usize,
    /// With the empty ones.
    all: u8,
}

impl Batch {
    #[inline(always)]
    fn clear(&mut self) {
        (self.len, self.all) = (0, 0);
    }

    /// Adds each square of four adjacent nodes. Emptiness cannot be predicted, so nothing branches
    /// on it.
    #[inline(always)]
    fn add_squares_of<const N: usize>(&mut self, grid: &[[Id; N]; N]) {
        let (mut len, mut all) = (self.len, self.all);
        for row in 0..N - 1 {
            for column in 0..N - 1 {
                let quad = quad_at(grid, row, column);
                (self.quads[len], self.places[len]) = (quad, all);
                len += usize::from(quad != Quad::default());
                all += 1;
            }
        }
        (self.len, self.all) = (len, all);
    }
}

pub(super) struct Recursion<'a, 'w> {
    pub worker: &'a mut Worker<'w>,
    pub effort: Effort,
    job: &'a Job<'a>,
    store: &'a Store,
    evolver: Evolver,
    planes: usize,
    /// The binary logarithm of the cells that light goes in a generation.
    speed_bits: u32,
    batch: Batch,
    /// A stack of the requests at each level of the recursion.
    requests: Vec<Request>,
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
        let (quads, places, keys) = (from_fn(|_| Quad::default()), [0; _], [Key::default(); _]);
        Self {
            worker,
            effort: Effort::default(),
            job,
            store: &universe.store,
            evolver: Evolver::new(universe, job.start.rule()).in_phase(job.start.phase()),
            planes,
            speed_bits: job.start.rule().range().ilog2(),
            batch: Batch { quads, places, keys, len: 0, all: 0 },
            requests: Vec::new(),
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
        self.batch.clear();
        self.batch.add_squares_of(&[[quad[0], quad[1]], [quad[2], quad[3]]]);
        self.answer(level, self.job.jump.is_full_speed_at(level))?;
        Ok(self.worker.held[place])
    }

    /// Holds the result of each square of the batch in turn.
    #[inline(always)]
    fn answer(&mut self, level: Level, is_full_speed: bool) -> Result<(), Halt> {
        let first = self.requests.len();
        self.look_up(if is_full_speed { self.job.full_speed } else { self.job.slow });
        if self.requests.len() > first {
            self.work_out(first, level, is_full_speed)
        } else {
            Ok(())
        }
    }

    /// Holds what is remembered of the batch, and makes requests of the rest.
    #[inline(never)]
    fn look_up(&mut self, tag: Tag) {
        let Batch { quads, places, keys, len, all } = &mut self.batch;
        let (memo, held) = self.worker.memo_and_held();
        for (key, &quad) in keys.iter_mut().zip(&quads[..*len]) {
            *key = Key::new(quad, tag);
            memo.prefetch(key.hash());
        }
        let first_place = held.len();
        held.resize(first_place + usize::from(*all), Id::EMPTY);
        for (&key, &place) in keys.iter().zip(&places[..*len]) {
            let place = first_place + usize::from(place);
            match memo.get(&key, self.counts_hits) {
                Some(result) => held[place] = result,
                None => self.requests.push(Request { key, place }),
            }
        }
    }

    /// Fills the places of the requests from `first` on, and removes those.
    fn work_out(&mut self, first: usize, level: Level, is_full_speed: bool) -> Result<(), Halt> {
        let (mut next, fresh) = (first, first..self.requests.len());
        // Helpers start from the far side, so each thread keeps to squares that it has cached.
        if self.is_helper {
            self.requests[first..].reverse();
        }
        while next < self.requests.len() {
            let group = self.take_group(&mut next, &fresh, level);
            if group.is_empty() {
                continue;
            }
            self.effort.squares += group.len();
            self.effort.at_full_speed += group.len() * usize::from(is_full_speed);
            if self.effort.squares >= self.next_check {
                self.check()?;
            }
            let held = self.worker.held.len();
            match (level, is_full_speed) {
                (Level::BASE, true) => self.evolve(group, MAX_GENERATIONS)?,
                (Level::BASE, false) => self.evolve(group, self.job.jump.base_generations())?,
                _ => self.recurse(group, level, is_full_speed)?,
            }
            self.worker.held.truncate(held);
        }
        self.requests.truncate(first);
        Ok(())
    }

    /// Gathers requests from `next` on. One that must wait goes to the back, past the `fresh` ones.
    #[inline(always)]
    fn take_group(&mut self, next: &mut usize, fresh: &Range<usize>, level: Level) -> Range<usize> {
        let is_shared = !self.job.busy.is_empty();
        let (mut group, end) = (*next..*next, self.requests.len());
        // Half are left for another thread. The kernel takes squares of two states in pairs.
        let half = fresh.len().div_ceil(2);
        let most = match level {
            _ if !is_shared => GROUP,
            Level::BASE if self.planes == 1 => GROUP.min(half.next_multiple_of(2)),
            _ => GROUP.min(half),
        };
        while *next < end && group.len() < most {
            let (request, is_fresh) = (self.requests[*next], *next < fresh.end);
            let (key, hash) = (&request.key, request.key.hash());
            *next += 1;
            // An earlier group may have had the same square, or another thread may have finished it.
            if group.start > fresh.start
                && let Some(result) = self.worker.recall(key)
            {
                self.worker.held[request.place] = result;
                continue;
            }
            let flag = is_shared.then(|| &self.job.busy[hash as usize & (self.job.busy.len() - 1)]);
            if self.requests[group.clone()].iter().any(|other| other.key.hash() == hash)
                || flag.is_some_and(|flag| is_fresh && flag.load(Relaxed) == hash)
            {
                self.requests.push(request);
                continue;
            }
            flag.inspect(|flag| flag.store(hash, Relaxed));
            self.prefetch_nodes(key.quad(), level);
            self.requests[group.end] = request;
            group.end += 1;
        }
        group
    }

    #[inline(always)]
    fn prefetch_nodes(&self, quad: Quad, level: Level) {
        let nodes = self.worker.nodes;
        match level {
            Level::BASE if self.planes > 1 => nodes.prefetch_planes(quad),
            Level::BASE => quad.into_iter().for_each(|id| nodes.prefetch_leaf(id)),
            // The group's branches are read one straight after another.
            _ => {}
        }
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
        if is_full_speed || jump.has_first_stage_at(level) {
            self.batch.clear();
            for request in &self.requests[group.clone()] {
                self.batch.add_squares_of(&self.worker.grandchildren(request.key.quad()));
            }
            self.answer(level.below(), true)?;
        } else {
            self.hold_middles(group.clone(), level)?;
        }
        let fours = self.worker.held.len();
        self.batch.clear();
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
        let Request { key, place } = &self.requests[request];
        self.worker.held[*place] = result;
        if !self.job.busy.is_empty() && self.worker.recall(key).is_some() {
            self.effort.repeated += 1;
            return Ok(());
        }
        self.worker.remember(key, result, cost)
    }

    /// The base case, for the time in which light goes `distance` cells.
    #[inline(never)]
    fn evolve(&mut self, group: Range<usize>, distance: u32) -> Result<(), Halt> {
        let generations = distance >> self.speed_bits;
        if self.planes > 1 {
            return self.evolve_planes(group, generations);
        }
        let (mut quads, mut hashes) = ([[&Leaf::EMPTY; 4]; GROUP], [0; GROUP]);
        for (quad, request) in quads.iter_mut().zip(&self.requests[group.clone()]) {
            let [nw, ne, sw, se] = request.key.quad();
            let leaf = |id| self.worker.node(id).leaf();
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
        while !group.is_empty()
            && generations == MAX_GENERATIONS
            && let Some(result) =
                self.evolver.evolve_nodes(self.requests[group.start].key.quad(), self.worker)?
        {
            self.conclude(group.start, result, 1)?;
            group.start += 1;
        }
        if group.is_empty() {
            return Ok(());
        }
        let mut quads = [[&Leaf::EMPTY; 4]; MAX_PLANES];
        let (quads, mut hashes) = (&mut quads[..self.planes], [[0; MAX_PLANES]; GROUP]);
        let outputs = self.middles.chunks_mut(self.planes).zip(&mut hashes);
        for (request, (middles, hashes)) in self.requests[group.clone()].iter().zip(outputs) {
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

    /// Holds nine `middles` for each of a group in turn.
    #[inline(never)]
    fn hold_middles(&mut self, group: Range<usize>, level: Level) -> Result<(), Halt> {
        let nodes = self.worker.nodes;
        for request in &self.requests[group.clone()] {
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
            let middles = self.middles(self.requests[i].key.quad(), level)?;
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
