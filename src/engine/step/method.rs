//! What hashing, tiles and islands have in common. Each only advances cells when it is told to:
//! which of them runs, and for how long, is up to the scheduler.

use std::time::Duration;

use num_bigint::BigUint;

use super::{cone::Cone, recursion::Effort};
use crate::engine::{Control, Error, Pattern, Rect};

/// A way to advance a range-1 rule. All give the same results.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
#[non_exhaustive]
pub enum Method {
    /// HashLife's recursion, which remembers every square. It can run anything.
    Hashing,
    /// A flat set of tiles, of which only what changes is computed: for chaos, and for a few busy cells.
    Tiles,
    /// Objects that are out of each other's reach, each run only until it repeats.
    Islands,
}

/// Cells on the open plane, as one method holds them.
pub(super) trait Evolution: Send + Sync {
    fn generation(&self) -> &BigUint;

    /// Goes as far as the turn allows. It may stop short, and says why.
    fn advance(
        &mut self,
        turn: &Turn,
        cone: Option<&Cone>,
        control: &Control,
    ) -> Result<Outcome, Error>;

    /// Puts the cells in the store. If that fails, it may fall back to an earlier generation.
    fn pattern(&mut self, control: &Control) -> Result<Pattern, Error>;

    /// The cells, if they are in the store already.
    fn stored(&self) -> Option<&Pattern>;

    /// How many parts a turn has to go through, if the method has parts.
    fn parts(&self) -> usize {
        0
    }

    /// A number of generations whose multiples a turn skips at once, if it has found one.
    fn period(&self) -> Option<u64> {
        None
    }

    /// A rectangle that the cells will never leave, if that has been proved.
    fn confinement(&self) -> Option<Rect> {
        None
    }

    /// The population, if it is known without storing the cells.
    fn population(&mut self) -> Option<u64> {
        None
    }

    /// The bounds, if they are known without storing the cells.
    fn bounds(&mut self) -> Option<Option<Rect>> {
        None
    }
}

/// What a method is to do before the scheduler chooses again.
pub(super) struct Turn {
    pub generations: BigUint,
    pub limits: Limits,
}

/// When a turn should end early, and what it may use.
#[derive(Clone, Copy)]
pub(super) struct Limits {
    pub threads: usize,
    /// By the universe's clock, on the thread that takes the turn.
    pub deadline: Option<Duration>,
    /// How many garbage collections it may cause.
    pub collections: usize,
}

impl Limits {
    pub const ONE_THREAD: Self = Self { threads: 1, deadline: None, collections: usize::MAX };
}

/// How a turn ended, with what the scheduler needs to plan the next.
#[derive(Clone, Copy)]
pub(super) enum Outcome {
    Jumped(Effort),
    /// `is_wasteful` if so many tiles are spare that it pays to cut them afresh.
    Passed {
        is_wasteful: bool,
    },
    Searched(IslandSearch),
    /// The turn met a limit with nothing done. A shorter turn may succeed.
    Abandoned,
    /// The method cannot go on with this pattern.
    Unfit,
}

/// How far the search for the islands' cycles has come.
#[derive(Clone, Copy)]
pub(super) struct IslandSearch {
    /// The generations gone through, as against skipped in whole cycles.
    pub generations: u64,
    /// Whether every island has stayed in one area for most of that time.
    pub are_confined: bool,
    /// Whether an island has grown too large to go on with. The cells can still be read.
    pub is_outgrown: bool,
}

impl Outcome {
    /// Whether the method can take another turn.
    pub fn can_go_on(self) -> bool {
        !matches!(self, Self::Unfit | Self::Searched(IslandSearch { is_outgrown: true, .. }))
    }
}
