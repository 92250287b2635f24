//! Estimates, in seconds, of what tiles take: from a survey of the pattern at first, and from their
//! own turns once there are some. A pass is 16 generations.

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::{growth::Growth, kernel_times::Core, pass_times::PassTimes};
use crate::{
    engine::{
        Pattern, Universe,
        kernel::MAX_GENERATIONS,
        step::tiles::{Extent, Layout},
    },
    rule::{Program, Rule},
};

/// What cutting a pattern into tiles takes for each empty tile around it.
const PER_MARGIN_TILE: f64 = 1e-6;
/// Work shorter than this is not worth starting threads for.
const THREADS_FROM: f64 = 400e-6;
/// What a pass of staggered tiles is taken to cost for each leaf, until they are tried out.
const PER_STAGGERED_LEAF: f64 = 1e-6;
/// They give a thread about this much of a pass, or more.
const PER_STAGGERED_THREAD: f64 = 60e-6;

/// Quicker passes are taken several at once, or the planning would be much of their cost.
const SHORTEST_TURN: f64 = 50e-6;
/// A turn of staggered tiles grows to this with the run, which lets it start threads.
const LONGEST_TURN: f64 = 2e-3;
/// A pattern may grow a lot in more passes than this, or in over a quarter of those behind it.
const MOST_PASSES_AT_ONCE: u32 = 32;

const MAX_CORRECTION: f64 = 8.0;

/// What is known of a pattern without giving it to the tiles.
#[derive(Clone, Copy)]
pub(in crate::engine::step) struct Survey {
    pub extent: Extent,
    /// On one thread, if the tiles were tried out.
    pub per_generation: Option<f64>,
}

pub(super) struct TileCosts {
    universe: Universe,
    rule: Rule,
    layout: Layout,
    extent: Extent,
    /// The least that the base case has been seen to take for a leaf.
    per_leaf: f64,
    /// What a pass takes on one thread for each of `units`, by the trials so far.
    tried_per_unit: Option<f64>,
    /// The `units` at the last trial.
    tried_units: f64,
    /// What a pass took on all threads for each unit, when the tiles last led.
    measured_per_unit: Option<f64>,
    /// `None` if the tiles do not fit in memory, or nothing is known of them.
    per_pass: Option<f64>,
    /// What it last took to turn tiles back into a pattern.
    per_store: f64,
    /// Since the last survey.
    times: PassTimes,
    /// How many times too low the base case's speed has proved as an estimate.
    correction: f64,
    growth: Growth,
}

impl TileCosts {
    pub fn new(pattern: &Pattern) -> Self {
        Self {
            universe: pattern.universe().clone(),
            rule: pattern.rule().clone(),
            layout: Layout::of(pattern.rule()),
            extent: Extent::default(),
            per_leaf: f64::MAX,
            tried_per_unit: None,
            tried_units: 0.0,
            measured_per_unit: None,
            per_pass: None,
            per_store: 0.0,
            times: PassTimes::default(),
            correction: 1.0,
            growth: Growth::default(),
        }
    }

    pub fn layout(&self) -> Layout {
        self.layout
    }

    /// A diagram's base case is so slow that hashing adds little to it, even in chaos.
    pub fn can_win(&self) -> bool {
        self.layout != Layout::Overlapping
            || !matches!(self.rule.program(|| false), Program::Diagram(_) | Program::Diagrams(_))
    }

    pub fn time_kernel(&mut self, core: Core) {
        self.per_leaf = match self.layout {
            Layout::Cells => 0.0,
            _ => self.universe.time_per_leaf(&self.rule, core),
        };
    }

    /// What it takes for each leaf to cut the tiles and let them fall asleep.
    fn per_leaf_to_start(&self) -> f64 {
        match self.layout {
            Layout::Overlapping => 1.5 * self.per_leaf / self.universe.threads.useful as f64,
            Layout::Staggered => 0.5e-6,
            Layout::Cells => 4e-6,
        }
    }

    /// The most tiles that are worth trying out in this time.
    pub fn tiles_to_try_in(&self, seconds: f64) -> usize {
        let is_known = match self.layout {
            // They take several whole passes to fall asleep.
            Layout::Overlapping => true,
            Layout::Staggered => self.is_measured() || self.measured_per_unit.is_some(),
            Layout::Cells => false,
        };
        if is_known { 0 } else { (seconds / self.per_leaf_to_start()) as usize }
    }

    /// What the cost of a pass is taken to follow. That of cells does not follow the leaves, since
    /// an ant's trail costs nothing.
    fn units(&self) -> f64 {
        if self.layout == Layout::Cells { 1.0 } else { self.extent.leaves.max(1) as f64 }
    }

    /// Takes in a survey, which is `None` if the tiles would not fit.
    pub fn estimate(&mut self, survey: Option<Survey>) {
        self.extent = survey.map(|survey| survey.extent).unwrap_or_default();
        let measured = self.times.mean().filter(|_| self.is_measured());
        self.times = PassTimes::default();
        self.per_pass = survey.and_then(|survey| match self.layout {
            Layout::Overlapping => Some(self.pass_of_base_cases(measured)),
            Layout::Staggered | Layout::Cells => self.pass_by_trials(survey, measured),
        });
        self.growth.surveyed(self.extent.leaves, self.per_pass);
    }

    fn pass_of_base_cases(&mut self, measured: Option<f64>) -> f64 {
        let estimate =
            self.time_of_base_cases() / self.threads_for(self.time_of_base_cases()) as f64;
        if let Some(measured) = measured {
            self.correction =
                (measured / estimate.max(f64::MIN_POSITIVE)).clamp(1.0, MAX_CORRECTION);
        }
        estimate * self.correction
    }

    fn pass_by_trials(&mut self, survey: Survey, measured: Option<f64>) -> Option<f64> {
        let units = self.units();
        self.measured_per_unit = measured.map(|pass| pass / units).or(self.measured_per_unit);
        if let Some(seconds) = survey.per_generation {
            let latest = f64::from(MAX_GENERATIONS) * seconds / units;
            // Activity comes in bursts, so one trial is not trusted alone. But leaves that have been
            // added since the last may be a trail, which costs nothing.
            let earlier = self.tried_per_unit.map_or(latest, |earlier| {
                earlier.min(latest.max(earlier * self.tried_units / units))
            });
            (self.tried_per_unit, self.tried_units) = (Some((latest * earlier).sqrt()), units);
        }
        match (self.measured_per_unit, self.layout) {
            (Some(per_unit), Layout::Staggered) => Some(per_unit * units),
            (None, Layout::Staggered) => {
                let pass = self.tried_per_unit.unwrap_or(PER_STAGGERED_LEAF) * units;
                let threads = (pass / PER_STAGGERED_THREAD) as usize;
                Some(pass / threads.clamp(1, self.universe.threads.useful) as f64)
            }
            // Only a trial shows that more cells have come to move since they were measured.
            (measured, _) => measured.into_iter().chain(self.tried_per_unit).reduce(f64::max),
        }
    }

    /// For a pass on one thread. Empty neighbours are computed too, and unchanging tiles are skipped.
    pub fn time_of_base_cases(&self) -> f64 {
        1.5 * self.per_leaf * self.extent.leaves as f64
    }

    pub fn record_pass(&mut self, generations: u32, seconds: f64) {
        self.growth.advanced(generations.into());
        self.times.record(self.passes_for(generations.into()), seconds);
        if let Some(latest) = self.times.latest(self.per_pass) {
            self.per_pass = Some(latest);
            self.growth.measured();
        }
    }

    /// Another method went so many generations.
    pub fn record_jump(&mut self, generations: &BigUint) {
        self.growth.advanced(generations.to_f64().unwrap_or(f64::MAX));
    }

    fn is_measured(&self) -> bool {
        /// After so many turns, overlapping tiles are asleep wherever they will be.
        const TURNS_TO_SETTLE: u32 = 12;
        /// One turn of this length is enough for the others, and a second would be dear if they lose.
        const LONG_TURN: f64 = 1e-3;
        match self.layout {
            Layout::Overlapping => self.times.count() >= TURNS_TO_SETTLE,
            Layout::Staggered | Layout::Cells => {
                self.times.count() >= 2 || self.times.total_seconds() > LONG_TURN
            }
        }
    }

    /// Whether tiles have been seen to take clearly more than this for a generation.
    pub fn are_slower_than(&self, rate: f64) -> bool {
        let per_pass = self
            .times
            .latest(None)
            .zip(self.times.mean())
            .map_or(0.0, |(latest, mean)| latest.min(mean));
        self.is_measured() && per_pass / f64::from(MAX_GENERATIONS) > 1.25 * rate
    }

    /// How many passes to take before the next look at the clock, in a run that has taken `total`.
    pub fn passes_at_once(&self, total: f64) -> u32 {
        let seconds = match self.layout {
            Layout::Staggered => (total / 2.0).clamp(SHORTEST_TURN, LONGEST_TURN),
            Layout::Overlapping | Layout::Cells => SHORTEST_TURN,
        };
        let most =
            MOST_PASSES_AT_ONCE.min((self.growth.generations() / 4.0) as u32 / MAX_GENERATIONS);
        self.per_pass.map_or(1, |per_pass| (seconds / per_pass) as u32).min(most).max(1)
    }

    /// `last` is the time of the last turn. That alone would mislead: one stall would start threads,
    /// and their own cost would then keep them on.
    pub fn threads_for_turn(&self, last: f64, tiles: usize, generations: u32) -> usize {
        match self.layout {
            Layout::Overlapping if generations <= MAX_GENERATIONS => {
                let if_all_change =
                    tiles as f64 * self.per_leaf * self.passes_for(generations.into());
                self.threads_for(last.min(if_all_change))
            }
            Layout::Overlapping | Layout::Cells => 1,
            // They count their own work.
            Layout::Staggered => self.universe.threads.useful,
        }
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
        let per_pass = self.per_pass? * self.growth.mean_over(generations);
        Some(per_pass * self.passes_for(generations) + self.per_store)
    }

    pub fn time_to_cut(&self) -> f64 {
        let Extent { leaves, margin, .. } = self.extent;
        self.per_leaf_to_start() * leaves as f64 + PER_MARGIN_TILE * margin as f64
    }

    /// How many threads are worth starting for work that takes this long.
    pub fn threads_for(&self, seconds: f64) -> usize {
        ((2.0 * seconds / THREADS_FROM) as usize).clamp(1, self.universe.threads.useful)
    }

    /// The cost of some generations, in full passes.
    fn passes_for(&self, generations: f64) -> f64 {
        // For the base case, loading and storing a leaf costs about as much as two generations.
        let extra = if self.layout == Layout::Overlapping { 2.0 } else { 0.0 };
        let full = f64::from(MAX_GENERATIONS);
        (generations + extra * (generations / full).ceil()) / (full + extra)
    }
}
