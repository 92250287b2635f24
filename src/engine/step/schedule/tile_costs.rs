//! Estimates, in seconds, of what tiles take: from the kernel's speed and the number of tiles at
//! first, and from the passes themselves once there are some.

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::kernel_times::Core;
use crate::{
    engine::{Pattern, Universe, kernel::MAX_GENERATIONS, step::tiles::Extent},
    rule::Rule,
};

/// What cutting a pattern into tiles takes for each empty tile around it.
const PER_MARGIN_TILE: f64 = 1e-6;
/// Work shorter than this is not worth starting threads for.
const THREADS_FROM: f64 = 400e-6;

/// After so many passes, the smoothed time of a pass has caught up with the true one.
const PASSES_TO_MEASURE: u32 = 12;
const MAX_CORRECTION: f64 = 8.0;

pub(super) struct TileCosts {
    universe: Universe,
    rule: Rule,
    extent: Extent,
    /// The least that the kernel has been seen to take for a leaf.
    per_leaf: f64,
    /// For a pass of 16 generations; `None` if the tiles do not fit in memory.
    per_pass: Option<f64>,
    /// What it last took to turn tiles back into a pattern.
    per_store: f64,
    /// The passes timed since the last estimate.
    passes_timed: u32,
    /// How many times too low the estimate has proved.
    correction: f64,
}

impl TileCosts {
    pub fn new(pattern: &Pattern) -> Self {
        Self {
            universe: pattern.universe().clone(),
            rule: pattern.rule().clone(),
            extent: Extent::default(),
            per_leaf: f64::MAX,
            per_pass: None,
            per_store: 0.0,
            passes_timed: 0,
            correction: 1.0,
        }
    }

    pub fn time_kernel(&mut self, core: Core) {
        self.per_leaf = self.universe.time_per_leaf(&self.rule, core);
    }

    /// Takes in a count of the tiles, and returns the time of a pass on one thread.
    pub fn estimate(&mut self, extent: Option<Extent>) -> Option<f64> {
        // Empty neighbours are computed too, and unchanging tiles are skipped.
        let on_one_thread = extent.map(|extent| 1.5 * self.per_leaf * extent.leaves as f64);
        let estimate = on_one_thread.map(|time| time / self.threads_for(time) as f64);
        if let (Some(measured), Some(estimate), true) =
            (self.per_pass, estimate, self.is_measured())
        {
            self.correction =
                (measured / estimate.max(f64::MIN_POSITIVE)).clamp(1.0, MAX_CORRECTION);
        }
        (self.per_pass, self.passes_timed) = (estimate.map(|time| time * self.correction), 0);
        self.extent = extent.unwrap_or_default();
        on_one_thread
    }

    pub fn record_pass(&mut self, generations: u32, seconds: f64) {
        self.passes_timed = self.passes_timed.saturating_add(1);
        let measured = seconds / passes_for(generations.into());
        // Smoothed, so that one stall does not look like a change in the pattern.
        self.per_pass = self.per_pass.map(|old| old + (measured.min(2.0 * old) - old) / 4.0);
    }

    fn is_measured(&self) -> bool {
        self.passes_timed >= PASSES_TO_MEASURE
    }

    /// Whether tiles have been seen to take clearly more than this for a generation.
    pub fn are_slower_than(&self, rate: f64) -> bool {
        let per_generation = self.per_pass.unwrap_or(0.0) / f64::from(MAX_GENERATIONS);
        self.is_measured() && per_generation > 1.25 * rate
    }

    pub fn passes_within(&self, seconds: f64) -> u32 {
        self.per_pass.map_or(1, |per_pass| (seconds / per_pass) as u32).clamp(1, 16)
    }

    pub fn record_store(&mut self, seconds: f64) {
        self.per_store = seconds;
    }

    pub fn rule_out(&mut self) {
        self.per_pass = None;
    }

    pub fn sparseness(&self) -> f64 {
        self.extent.sparseness()
    }

    pub fn time_for(&self, generations: &BigUint) -> Option<f64> {
        let generations = generations.to_f64().unwrap_or(f64::MAX).min(1e30);
        Some(self.per_pass? * passes_for(generations) + self.per_store)
    }

    pub fn time_to_cut(&self) -> Option<f64> {
        Some(self.per_pass? + PER_MARGIN_TILE * self.extent.margin as f64)
    }

    pub fn time_if_all_change(&self, tiles: usize, generations: u32) -> f64 {
        tiles as f64 * self.per_leaf * passes_for(generations.into())
    }

    /// How many threads are worth starting for work that takes this long.
    pub fn threads_for(&self, seconds: f64) -> usize {
        ((2.0 * seconds / THREADS_FROM) as usize).clamp(1, self.universe.threads.useful)
    }
}

/// The cost of some generations, in full passes. Loading and storing a leaf costs about as much
/// as two generations.
fn passes_for(generations: f64) -> f64 {
    let full = f64::from(MAX_GENERATIONS);
    (generations + 2.0 * (generations / full).ceil()) / (full + 2.0)
}
