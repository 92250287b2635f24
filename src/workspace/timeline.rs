//! What is known of the generations since the origin. Any of them can be computed from the origin
//! alone; checkpoints only make that quicker.

use std::{collections::BTreeMap, sync::Arc};

use num_bigint::BigUint;
use num_traits::FromPrimitive;

use super::Board;
use crate::engine::Pattern;

const MAX_CHECKPOINTS: usize = 64;
const MAX_SAMPLES: usize = 1024;
/// Checkpoints are thinned when live patterns hold more than this share of the budget.
const MAX_MEMORY_SHARE: f64 = 0.25;

pub(crate) struct Timeline {
    origin: Arc<Pattern>,
    checkpoints: BTreeMap<BigUint, Pattern>,
    /// The `magnitude` of each population, by its position on the plot.
    samples: BTreeMap<u64, f64>,
    furthest: BigUint,
    capacity: usize,
    collections: usize,
}

/// The binary logarithm of one more than a number of any size.
pub(crate) fn magnitude(number: &BigUint) -> f64 {
    let dropped = number.bits().saturating_sub(64);
    let top = (number >> dropped).iter_u64_digits().next().unwrap_or(0);
    (top as f64 + 1.0).log2() + dropped as f64
}

/// The number of this `magnitude`. Only its top bits are kept, as round jumps are the quickest.
pub(crate) fn distance(magnitude: f64, kept_bits: u8) -> BigUint {
    let dropped = (magnitude - f64::from(kept_bits)).max(0.0).floor();
    let top = (magnitude - dropped).exp2() - if dropped == 0.0 { 1.0 } else { 0.0 };
    BigUint::from_f64(top.round()).unwrap_or_default() << dropped as u64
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

    /// The doublings between samples that are close enough to be joined by a line.
    fn spacing(&self) -> f64 {
        const WANTED_SAMPLES: f64 = 300.0;
        (magnitude(&self.furthest) / WANTED_SAMPLES).max(1.0 / 16.0)
    }

    /// The `magnitude`s of the distance from the origin and of the population, in order, and
    /// parted wherever nothing is known of the generations between.
    pub fn stretches(&self) -> Vec<Vec<[f64; 2]>> {
        let samples =
            self.samples.iter().map(|(&at, &population)| [at as f64 / RESOLUTION, population]);
        let are_close = |[a, _]: &[f64; 2], [b, _]: &[f64; 2]| {
            b - a <= 2.5 * self.spacing() || b.exp2() - a.exp2() < 1.5
        };
        Vec::from_iter(samples).chunk_by(are_close).map(Vec::from).collect()
    }

    /// The generations, in order, whose populations would close the gaps.
    pub fn unsampled(&self) -> Vec<BigUint> {
        let spacing = self.spacing();
        let is_missing = |distance: &BigUint| {
            let [low, high] = [-0.5, 0.5]
                .map(|side| ((magnitude(distance) + side * spacing) * RESOLUTION) as u64);
            self.samples.range(low..=high).next().is_none()
        };
        let distances = (1..).map(|i| distance(f64::from(i) * spacing, 5));
        let missing = distances.take_while(|distance| *distance < self.furthest).filter(is_missing);
        let mut generations =
            Vec::from_iter(missing.map(|distance| self.origin.generation() + distance));
        generations.dedup();
        generations
    }

    pub fn add_sample(&mut self, generation: &BigUint, population: &BigUint) {
        let distance = generation - self.origin.generation();
        self.samples.insert((magnitude(&distance) * RESOLUTION) as u64, magnitude(population));
        if self.samples.len() > MAX_SAMPLES {
            let positions: Vec<u64> = self.samples.keys().copied().collect();
            let crowded = positions.windows(3).min_by_key(|around| around[2] - around[0]);
            if let Some(around) = crowded {
                self.samples.remove(&around[1]);
            }
        }
        self.furthest = distance.max(std::mem::take(&mut self.furthest));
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
        self.add_sample(board.generation(), &board.population);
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
