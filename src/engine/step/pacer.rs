//! Decides, from measured times, how far to jump and when tiles would be faster. It affects only
//! speed: every choice gives the same cells.
//!
//! The cost of tiles is predictable, whereas hashing is an investment that may never pay. So
//! hashing is allowed to lose a share of what tiles would cost for the whole run, and each time
//! it overspends, it must save up twice as much before it tries again.

use std::{
    hint::black_box,
    time::{Duration, Instant},
};

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::{
    jump::{Jump, Limits},
    tiles::Extent,
};
use crate::engine::{
    Pattern,
    kernel::{Evolver, MAX_GENERATIONS},
    leaf::Leaf,
};

/// The share of the tiles' cost that hashing may lose.
const STAKE: f64 = 0.06;
/// More of the work to come is staked on a sparse pattern, in this proportion to its sparseness:
/// it is likely to be built of parts that repeat.
const SPARSE_STAKE: f64 = 0.6;
/// A pattern less sparse than this is taken to be a random fill.
const SOLID: f64 = 0.1;
/// Cutting a pattern into tiles costs a pass, and these seconds for each empty tile around it.
const MARGIN_COST: f64 = 1e-6;
/// Jumps double until one takes this many seconds, or an eighth of the run so far. That bounds
/// what an interruption loses, and still lets a long run reach its large jumps.
const PATIENCE: f64 = 0.25;
/// Work shorter than this, in seconds, is not worth starting threads for.
const THREADS_FROM: f64 = 400e-6;
/// A jump that needs this many collections is too large for the budget.
const CRAMPED: usize = 4;
/// One that needs this many is given up, for two of half its size.
const THRASHING: usize = 24;
/// Counting tiles may take this share of the time.
const SURVEY_SHARE: f64 = 0.02;

pub(super) struct Pacer {
    threads: usize,
    max_exponent: u32,
    /// All the seconds spent so far.
    busy: f64,
    /// The seconds of the last jump or pass.
    last: f64,
    /// The seconds that tiles take for a pass of 16 generations; `None` if they do not fit.
    pass_cost: Option<f64>,
    /// The seconds that it last took to turn tiles back into a pattern.
    store_cost: f64,
    /// The least seconds that `evolver` has been seen to take for a leaf.
    leaf_cost: f64,
    evolver: Evolver,
    extent: Extent,
    next_survey: f64,
    /// What hashing may still lose, in seconds, apart from its share of the work to come.
    credit: f64,
    /// What it has lost since it last took over.
    lost: f64,
}

impl Pacer {
    pub fn new(pattern: &Pattern) -> Self {
        let mut evolver = Evolver::new(pattern.universe().backend, pattern.rule());
        Self {
            threads: pattern.universe().threads,
            max_exponent: Jump::LEAST_EXPONENT,
            busy: 0.0,
            last: 0.0,
            pass_cost: None,
            store_cost: 0.0,
            leaf_cost: time_leaf(&mut evolver),
            evolver,
            extent: Extent::default(),
            next_survey: 0.0,
            credit: 0.0,
            lost: 0.0,
        }
    }

    /// Brings the estimate for tiles up to date, if there has been time to.
    pub fn survey(&mut self, measure: impl FnOnce() -> Option<Extent>) {
        if self.busy >= self.next_survey {
            let start = Instant::now();
            // Intel cores run wide vectors several times slower until they have warmed up, so the
            // first timing alone would keep chaos from the tiles.
            if !self.is_starting() {
                self.leaf_cost = self.leaf_cost.min(time_leaf(&mut self.evolver));
            }
            let extent = measure();
            // Empty neighbours are computed too, and some tiles sleep.
            let cost = extent.map(|extent| 1.5 * self.leaf_cost * extent.leaves as f64);
            self.pass_cost = cost.map(|cost| cost / self.threads_for(cost) as f64);
            self.extent = extent.unwrap_or_default();
            if self.is_starting() {
                self.last = cost.unwrap_or_default();
            }
            self.next_survey = self.busy + start.elapsed().as_secs_f64() / SURVEY_SHARE;
        }
    }

    fn is_starting(&self) -> bool {
        self.busy == 0.0
    }

    /// The last pass's time alone would mislead: one stall would start threads, and their own
    /// cost would then keep them on.
    pub fn threads_for_pass(&self, tiles: usize, generations: u32) -> usize {
        let all_awake = tiles as f64 * self.leaf_cost * pass_weight(generations.into());
        self.threads_for(self.last.min(all_awake))
    }

    fn threads_for(&self, seconds: f64) -> usize {
        ((2.0 * seconds / THREADS_FROM) as usize).clamp(1, self.threads)
    }

    fn tile_cost(&self, generations: &BigUint) -> Option<f64> {
        let generations = generations.to_f64().unwrap_or(f64::MAX).min(1e30);
        Some(self.pass_cost? * pass_weight(generations) + self.store_cost)
    }

    fn allowance(&self, remaining: &BigUint) -> Option<f64> {
        let stake = STAKE + SPARSE_STAKE * self.extent.sparseness();
        let cutting = self.pass_cost? + MARGIN_COST * self.extent.margin as f64;
        Some(self.credit + stake * self.tile_cost(remaining)? + cutting)
    }

    /// The next jump, or `None` if hashing has overspent.
    pub fn plan_jump(&self, remaining: &BigUint) -> Option<(Jump, Limits)> {
        let jump = Jump::towards(remaining, self.max_exponent);
        let allowance = self.allowance(remaining);
        let seconds = allowance.zip(self.tile_cost(&jump.generations())).map(|(a, b)| a + b);
        // While hashing loses, a jump is seldom quicker than the last: it would only be given up.
        let is_doomed = self.lost > 0.0 && seconds.is_some_and(|seconds| seconds < self.last);
        if is_doomed || allowance.is_some_and(|allowance| allowance < 0.0) {
            return None;
        }
        let deadline =
            seconds.and_then(|s| Instant::now().checked_add(Duration::try_from_secs_f64(s).ok()?));
        let collections = if self.can_split(jump) { THRASHING } else { usize::MAX };
        Some((jump, Limits { threads: self.threads_for(self.last), deadline, collections }))
    }

    pub fn can_split(&self, jump: Jump) -> bool {
        jump.exponent() > Jump::LEAST_EXPONENT
    }

    pub fn jumped(&mut self, jump: Jump, took: Duration, collections: usize) {
        let tile_cost = self.tile_cost(&jump.generations()).unwrap_or(f64::MAX);
        // The first jump finds the memo empty, as no later one will unless the pattern is chaos.
        let is_excused = self.is_starting() && self.extent.sparseness() > SOLID;
        self.account(took, if is_excused { f64::MAX } else { tile_cost });
        self.credit = (self.credit + STAKE * tile_cost).min(self.busy);
        if collections >= CRAMPED {
            self.split(jump);
        } else if jump.exponent() == self.max_exponent && self.last < PATIENCE.max(self.busy / 8.0)
        {
            self.max_exponent += 1;
        }
    }

    /// A jump was given up.
    pub fn abandoned(&mut self, jump: Jump, took: Duration) {
        self.account(took, 0.0);
        self.split(jump);
        self.next_survey = self.next_survey.min(self.busy);
    }

    fn split(&mut self, jump: Jump) {
        self.max_exponent = jump.exponent().saturating_sub(1).max(Jump::LEAST_EXPONENT);
    }

    fn account(&mut self, took: Duration, tile_cost: f64) {
        self.last = took.as_secs_f64();
        self.busy += self.last;
        let loss = (self.last - tile_cost).max(0.0);
        self.credit -= loss;
        self.lost += loss;
    }

    pub fn passed(&mut self, generations: u32, took: Duration) {
        self.last = took.as_secs_f64();
        self.busy += self.last;
        self.credit += STAKE * self.last;
        let cost = self.last / pass_weight(generations.into());
        // Smoothed, so that one stall does not look like a change in the pattern.
        self.pass_cost = self.pass_cost.map(|old| old + (cost.min(2.0 * old) - old) / 4.0);
    }

    pub fn stored(&mut self, took: Duration) {
        self.store_cost = took.as_secs_f64();
        self.credit += STAKE * self.store_cost;
    }

    /// Whether hashing has saved up enough to take over from tiles. If so, its account is reset.
    pub fn retries_hashing(&mut self, remaining: &BigUint) -> bool {
        let ready = self.allowance(remaining).is_none_or(|allowance| allowance > 2.0 * self.lost);
        if ready {
            self.lost = 0.0;
            // The measured cost is better than a survey's guess, for a while.
            self.next_survey = self.busy * (1.0 + STAKE);
        }
        ready
    }

    /// Tiles did not fit, so hashing has no rival until the run is twice as old.
    pub fn rule_out_tiles(&mut self) {
        self.pass_cost = None;
        self.next_survey = 2.0 * self.busy;
    }
}

/// The seconds that the kernel now takes for one leaf.
fn time_leaf(evolver: &mut Evolver) -> f64 {
    const SAMPLES: u32 = 4;
    // Full, so that no kernel takes a short cut.
    let full = Leaf::from_rows(|_| u32::MAX);
    let mut sample = || {
        let start = Instant::now();
        for _ in 0..SAMPLES {
            black_box(evolver.evolve(black_box([&full; 4]), MAX_GENERATIONS));
        }
        start.elapsed().as_secs_f64() / f64::from(SAMPLES)
    };
    sample().min(sample())
}

/// The cost of some generations, in full passes. Loading and storing a leaf costs about as much
/// as two generations.
fn pass_weight(generations: f64) -> f64 {
    let full = f64::from(MAX_GENERATIONS);
    (generations + 2.0 * (generations / full).ceil()) / (full + 2.0)
}
