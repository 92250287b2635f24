//! How long hashing may keep the lead from tiles, and when it is tried again.
//!
//! The time that tiles take can be estimated from their number. The time that hashing takes
//! cannot: it is slow while the memo fills, and fast afterwards only if the pattern repeats. So
//! each jump is compared with the estimate for tiles over the same generations, and any excess is
//! an *overrun*. Hashing goes on while its overruns stay within a share of what tiles would take
//! for the whole run. It is tried again once that share has grown to twice its last overruns.
//!
//! All times are in seconds.

use std::{sync::Arc, time::Duration};

use num_bigint::BigUint;
use num_traits::ToPrimitive;

use super::{
    helpers::Helpers,
    jump_size::{BOLD_TIME, JumpSize},
    kernel_times::Core,
    tile_costs::{Survey, TileCosts},
};
use crate::engine::{
    Pattern,
    clock::Clock,
    step::{
        jump::Jump,
        method::Limits,
        recursion::Effort,
        tiles::{Extent, Layout},
    },
};

/// Hashing may overrun by this share of the time that tiles take.
const OVERRUN_SHARE: f64 = 0.06;
/// A jump is expected to take at least this share of the last one's time for each generation.
const LEAST_OF_LAST_RATE: f64 = 0.75;
/// Hashing keeps the lead while its last rate is under this share of what tiles are expected to take.
const CLEARLY_QUICKER: f64 = 0.7;
/// A pattern less sparse than this is taken to be a random fill.
const RANDOM_FILL_SPARSENESS: f64 = 0.1;
/// A tree is large from this many distinct branches.
const LARGE_TREE: usize = 1000;
/// Surveys may take this share of the time.
const SURVEY_SHARE: f64 = 0.02;
/// Those of a small pattern may take more, since it may be growing fast.
const QUICK_SURVEY: f64 = 50e-6;
const QUICK_SURVEY_SHARE: f64 = 0.1;
/// One survey may try the tiles out for this share of the time so far, or for `SHORT_TRIAL`.
const TRIAL_SHARE: f64 = 0.04;
const SHORT_TRIAL: f64 = 50e-6;

/// What a finished jump took, apart from time.
#[derive(Clone, Copy, Default)]
pub(super) struct JumpCost {
    pub effort: Effort,
    pub collections: usize,
}

pub(super) struct HashingShare {
    clock: Arc<dyn Clock>,
    tiles: TileCosts,
    /// False under a forced method, and where tiles cannot win.
    may_tile: bool,
    size: JumpSize,
    helpers: Helpers,
    /// The time of all jumps and passes so far.
    total: f64,
    /// The time of the last jump or pass.
    last: f64,
    /// The `total` at which the tiles are next counted.
    next_survey: f64,
    /// The overrun that the generations already done allow, less all overruns so far.
    slack: f64,
    /// The overruns since hashing last took over.
    overrun: f64,
    /// What the last jump took for each generation, or at least would have.
    hashing_rate: Option<f64>,
    /// The generations and the time of the last jump that finished.
    last_jump: (BigUint, f64),
}

impl HashingShare {
    pub fn new(pattern: &Pattern) -> Self {
        let tiles = TileCosts::new(pattern);
        Self {
            clock: Arc::clone(&pattern.universe().clock),
            may_tile: pattern.universe().method.is_none() && tiles.can_win(),
            helpers: Helpers::new(tiles.layout()),
            tiles,
            size: JumpSize::default(),
            total: 0.0,
            last: 0.0,
            next_survey: 0.0,
            slack: 0.0,
            overrun: 0.0,
            hashing_rate: None,
            last_jump: (BigUint::ZERO, 0.0),
        }
    }

    /// Brings the estimate for tiles up to date, if that is due. `survey` is told the most tiles
    /// that it may try out.
    pub fn survey(&mut self, survey: impl FnOnce(usize) -> Option<Survey>) {
        if !self.may_tile || self.total < self.next_survey {
            return;
        }
        self.tiles.time_kernel(if self.is_starting() { Core::Cold } else { Core::Warm });
        let start = self.clock.now();
        let most_tried = self.tiles.tiles_to_try_in(SHORT_TRIAL.max(TRIAL_SHARE * self.total));
        let found = survey(most_tried);
        self.tiles.estimate(found);
        if self.is_starting() {
            let is_large = |extent: Extent| {
                extent.branches >= LARGE_TREE && extent.sparseness() > RANDOM_FILL_SPARSENESS
            };
            if found.is_some_and(|found| is_large(found.extent)) {
                self.size.start_boldly();
            }

            self.last = self.tiles.time_of_base_cases();
        }
        let took = self.clock.since(start).as_secs_f64();
        self.next_survey =
            self.total + took / if took < QUICK_SURVEY { QUICK_SURVEY_SHARE } else { SURVEY_SHARE };
    }

    /// The next jump, or `None` if tiles should take over.
    pub fn plan_jump(&self, remaining: &BigUint) -> Option<(Jump, Limits)> {
        let jump = self.size.towards(remaining);
        let on_tiles = self.tiles.time_for(&jump.generations());
        let at_last_rate = self.hashing_rate.zip(jump.generations().to_f64()).map(|(a, b)| a * b);
        // Earlier overruns are no reason to hand over to the slower method.
        let is_ahead = at_last_rate.zip(on_tiles).is_some_and(|(a, b)| a < CLEARLY_QUICKER * b);
        let allowed = (self.allowed_overrun(remaining))
            .map(|allowed| if is_ahead { allowed.max(0.0) } else { allowed });
        // To give a jump up leaves all of it to the tiles, so it may first run late by as long as that would take.
        let (time_limit, grace) = match self.size.is_bold(jump) {
            true => (Some(allowed.map_or(BOLD_TIME, |allowed| allowed.min(BOLD_TIME))), 0.0),
            false => (allowed.zip(on_tiles).map(|(a, b)| a + b), on_tiles.unwrap_or(0.0)),
        };
        // After an overrun a jump is seldom far quicker than the last, so it would only be given up.
        let least = self.last.max(LEAST_OF_LAST_RATE * at_last_rate.unwrap_or_default());
        let would_time_out = self.overrun > 0.0 && time_limit.is_some_and(|limit| limit < least);
        if would_time_out || allowed.is_some_and(|allowed| allowed < 0.0) {
            return None;
        }
        let deadline = time_limit.and_then(|limit| {
            self.clock.now().checked_add(Duration::try_from_secs_f64(limit + grace).ok()?)
        });
        let threads =
            if self.helpers.are_wanted(self.total) { self.tiles.threads_for(self.last) } else { 1 };
        Some((jump, Limits { threads, deadline, collections: self.size.most_collections(jump) }))
    }

    pub fn jumped(&mut self, jump: Jump, took: Duration, cost: JumpCost) {
        let on_tiles = self.tiles.time_for(&jump.generations()).unwrap_or(f64::MAX);
        // The first jump finds the memo empty, so it says little, except of a random fill.
        let is_exempt = self.is_starting() && self.tiles.sparseness() > RANDOM_FILL_SPARSENESS;
        self.record_jump(took, if is_exempt { f64::MAX } else { on_tiles });
        self.slack = (self.slack + OVERRUN_SHARE * on_tiles).min(self.total);
        self.tiles.record_jump(&jump.generations());
        self.last_jump = (jump.generations(), if is_exempt { 0.0 } else { self.last });
        self.helpers.judge(cost.effort, self.last, self.total);
        self.size.adapt(jump, self.last, self.total, cost);
        self.hashing_rate = jump.generations().to_f64().map(|generations| self.last / generations);
    }

    /// Whether to set aside the result of the jump just done, and go on from where it began. If a
    /// far longer one is to follow, first making up the difference would cost a jump more, and
    /// every moving object would be met at positions that never come again.
    pub fn sets_aside(&self, jump: Jump, remaining: &BigUint) -> bool {
        self.size.has_outgrown(jump)
            && remaining.trailing_zeros() >= Some(u64::from(jump.exponent()) + 3)
    }

    /// A jump was given up, so all its time is an overrun.
    pub fn abandoned(&mut self, jump: Jump, took: Duration, collections: usize) {
        self.record_jump(took, 0.0);
        let least_rate = jump.generations().to_f64().map(|generations| self.last / generations);
        self.hashing_rate = self.hashing_rate.into_iter().chain(least_rate).reduce(f64::max);
        if collections > 0 {
            self.size.back_off(jump)
        } else {
            self.size.halve(jump)
        }
        self.next_survey = self.next_survey.min(self.total);
    }

    pub fn threads_for_pass(&self, tiles: usize, generations: u32) -> usize {
        self.tiles.threads_for_turn(self.last, tiles, generations)
    }

    pub fn passes_at_once(&self) -> u32 {
        self.tiles.passes_at_once(self.total)
    }

    pub fn passed(&mut self, generations: u32, took: Duration) {
        self.last = took.as_secs_f64();
        self.total += self.last;
        self.slack += OVERRUN_SHARE * self.last;
        self.tiles.record_pass(generations, self.last);
    }

    /// The tiles were turned back into a pattern.
    pub fn stored(&mut self, took: Duration) {
        self.tiles.record_store(took.as_secs_f64());
        self.slack += OVERRUN_SHARE * took.as_secs_f64();
    }

    /// Whether hashing should take over from tiles. If so, its overruns are counted afresh.
    pub fn retries_hashing(&mut self, remaining: &BigUint) -> bool {
        // The estimate that hashing lost to may have been too low.
        let was_quicker =
            self.hashing_rate.take_if(|rate| self.tiles.are_slower_than(*rate)).is_some();
        if was_quicker {
            self.slack = self.slack.max(0.0);
        }
        // Or too high, and then the last jump overran by more than was counted.
        let (generations, seconds) = &self.last_jump;
        let overrun =
            self.overrun.max(seconds - self.tiles.time_for(generations).unwrap_or(*seconds));
        let is_due = was_quicker
            || self.allowed_overrun(remaining).is_none_or(|allowed| allowed > 2.0 * overrun);
        if is_due {
            self.overrun = 0.0;
            // For a while, the passes just measured say more than a survey would.
            self.next_survey = self.total * (1.0 + OVERRUN_SHARE);
        }
        is_due
    }

    /// Tiles did not fit in memory. They are not considered until the run has taken twice as long.
    pub fn rule_out_tiles(&mut self) {
        self.tiles.rule_out();
        self.next_survey = 2.0 * self.total;
    }

    fn is_starting(&self) -> bool {
        self.total == 0.0
    }

    /// How much longer than tiles hashing may still take. `None` if tiles cannot take over.
    fn allowed_overrun(&self, remaining: &BigUint) -> Option<f64> {
        // Forced tiles are timed too, but must not take the lead back.
        let on_tiles = self.tiles.time_for(remaining).filter(|_| self.may_tile)?;
        let share =
            OVERRUN_SHARE + sparse_overrun_share(self.tiles.layout()) * self.tiles.sparseness();
        Some(self.slack + share * on_tiles + self.tiles.time_to_cut())
    }

    fn record_jump(&mut self, took: Duration, on_tiles: f64) {
        self.last = took.as_secs_f64();
        self.total += self.last;
        let overrun = (self.last - on_tiles).max(0.0);
        self.slack -= overrun;
        self.overrun += overrun;
    }
}

/// Added to `OVERRUN_SHARE` for the generations to come, in proportion to the pattern's sparseness.
/// A sparse pattern is likely to be built of parts that repeat. The less that tiles compute of what
/// is still, the less often hashing goes on to beat them.
fn sparse_overrun_share(layout: Layout) -> f64 {
    match layout {
        Layout::Overlapping => 0.6,
        Layout::Staggered => 0.35,
        Layout::Cells => 0.1,
    }
}
