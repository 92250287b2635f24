//! What is known of the generations since the origin. Any of them can be computed from the origin
//! alone; checkpoints only make that quicker.

use std::{collections::BTreeMap, sync::Arc};

use num_bigint::BigUint;

use super::Board;
use crate::engine::Pattern;

const MAX_CHECKPOINTS: usize = 64;
const MAX_SAMPLES: usize = 1024;
/// Checkpoints are thinned when live patterns hold more than this share of the budget.
const MAX_MEMORY_SHARE: f64 = 0.25;

pub(in crate::app) struct Timeline {
    origin: Arc<Pattern>,
    checkpoints: BTreeMap<BigUint, Pattern>,
    /// The `magnitude` of each population, by its position on the plot.
    samples: BTreeMap<u64, f64>,
    furthest: BigUint,
    capacity: usize,
    collections: usize,
}

/// The binary logarithm of one more than a number of any size.
pub(in crate::app) fn magnitude(number: &BigUint) -> f64 {
    let dropped = number.bits().saturating_sub(64);
    let top = (number >> dropped).iter_u64_digits().next().unwrap_or(0);
    (top as f64 + 1.0).log2() + dropped as f64
}

/// Positions on the plot are kept to this fraction of a doubling.
const RESOLUTION: f64 = 4096.0;

impl Timeline {
    pub(super) fn new(board: &Board) -> Self {
        let mut timeline = Self {
            origin: Arc::clone(&board.origin),
            checkpoints: BTreeMap::new(),
            samples: BTreeMap::from([(0, magnitude(&board.origin.population()))]),
            furthest: BigUint::ZERO,
            capacity: MAX_CHECKPOINTS,
            collections: 0,
        };
        timeline.record(board);
        timeline
    }

    /// The `magnitude`s of the distance from the origin and of the population, in order.
    pub fn samples(&self) -> impl Iterator<Item = [f64; 2]> + Clone {
        self.samples
            .iter()
            .map(|(&position, &population)| [position as f64 / RESOLUTION, population])
    }

    /// The greatest distance from the origin that has been visited.
    pub fn furthest(&self) -> &BigUint {
        &self.furthest
    }

    pub(super) fn record(&mut self, board: &Board) {
        if !Arc::ptr_eq(&self.origin, &board.origin) {
            *self = Self::new(board);
            return;
        }
        let distance = board.generation() - self.origin.generation();
        self.samples
            .insert((magnitude(&distance) * RESOLUTION) as u64, magnitude(&board.population));
        if self.samples.len() > MAX_SAMPLES {
            let positions: Vec<u64> = self.samples.keys().copied().collect();
            let crowded = positions.windows(3).min_by_key(|around| around[2] - around[0]);
            if let Some(around) = crowded {
                self.samples.remove(&around[1]);
            }
        }
        self.furthest = distance.max(std::mem::take(&mut self.furthest));
        self.checkpoints.insert(board.generation().clone(), board.pattern.clone());
        let (collections, share) = board.pattern.universe().pinned_share();
        if std::mem::replace(&mut self.collections, collections) != collections
            && share > MAX_MEMORY_SHARE
        {
            self.capacity /= 2;
        }
        while self.checkpoints.len() > self.capacity {
            self.thin(board.generation());
        }
    }

    /// Drops the checkpoint whose loss leaves the smallest gap for its distance from the present,
    /// so that they lie densest where a step back would look.
    fn thin(&mut self, now: &BigUint) {
        let generations: Vec<_> =
            [self.origin.generation()].into_iter().chain(self.checkpoints.keys()).collect();
        let loss = |around: &&[&BigUint]| {
            let distance = around[1].max(now) - around[1].min(now);
            magnitude(&(around[2] - around[0])) - magnitude(&distance)
        };
        match generations
            .windows(3)
            .min_by(|a, b| loss(a).total_cmp(&loss(b)))
            .map(|around| around[1].clone())
        {
            Some(least_missed) => drop(self.checkpoints.remove(&least_missed)),
            None => self.checkpoints.clear(),
        }
    }

    /// The latest known pattern that is not after `generation`.
    pub fn before(&self, generation: &BigUint) -> &Pattern {
        self.checkpoints
            .range(..=generation)
            .next_back()
            .map_or(&self.origin, |(_, pattern)| pattern)
    }

    /// Drops the checkpoints, to free memory. False if they were no burden.
    pub(super) fn shed(&mut self) -> bool {
        self.capacity /= 4;
        std::mem::take(&mut self.checkpoints).len() > 1
    }
}
