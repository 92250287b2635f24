//! One pass of the recursion over a whole pattern, on any number of threads.

use std::{
    sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed},
    thread,
    time::Instant,
};

use num_bigint::BigUint;

use super::recursion::{Job, Recursion};
use crate::engine::{
    Control, Level, Pattern, Rect,
    kernel::MAX_GENERATIONS,
    store::{Halt, Root, Span, Worker},
    tree::Tree,
};

const BUSY_FLAGS: usize = 1 << 14;

/// A number of generations that the recursion can do in one pass.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(super) enum Jump {
    /// Fewer than 16, all done in the base case.
    Few(u32),
    /// Two to this power, which is at least 4.
    PowerOfTwo(u32),
}

/// When a jump should give up, and what it may use.
#[derive(Clone, Copy)]
pub(super) struct Limits {
    pub threads: usize,
    pub deadline: Option<Instant>,
    pub collections: usize,
}

impl Jump {
    pub const LEAST_EXPONENT: u32 = MAX_GENERATIONS.ilog2();

    /// The first jump towards a count that is not zero. Low bits go first, so that a run grows
    /// into its large jumps.
    pub fn towards(remaining: &BigUint, max_exponent: u32) -> Self {
        match remaining.iter_u32_digits().next().unwrap_or(0) % MAX_GENERATIONS {
            0 => Self::PowerOfTwo(max_exponent.min(remaining.trailing_zeros().unwrap_or(0) as u32)),
            few => Self::Few(few),
        }
    }

    pub fn generations(self) -> BigUint {
        match self {
            Self::Few(count) => count.into(),
            Self::PowerOfTwo(exponent) => BigUint::from(1u8) << exponent,
        }
    }

    pub fn exponent(self) -> u32 {
        if let Self::PowerOfTwo(exponent) = self { exponent } else { 0 }
    }

    /// Whether squares of this level advance as far as they can.
    #[inline]
    pub fn is_full_speed_at(self, level: Level) -> bool {
        level.get() <= self.exponent() + 2
    }

    #[inline]
    pub fn base_generations(self) -> u32 {
        if let Self::Few(count) = self { count } else { MAX_GENERATIONS }
    }

    /// The pattern after this jump. With `needed`, cells outside that rectangle may be missing.
    pub fn run(
        self,
        start: &Pattern,
        needed: Option<&Rect>,
        limits: Limits,
        control: &Control,
    ) -> Result<Pattern, Halt> {
        let store = &start.universe().store;
        let mut worker = Worker::new(store, control);
        let span = match self {
            Self::Few(count) => Span::Few(count),
            Self::PowerOfTwo(exponent) => Span::PowerOfTwo(exponent),
        };
        let leases =
            [worker.lease(start.rule(), Span::FullSpeed)?, worker.lease(start.rule(), span)?];
        // The result is the root's middle half, which must hold all that the cells can reach.
        let reach = Level::new(u64::from(self.exponent()) + 1).map_err(|_| Halt::TooWide)?;
        let root = worker.padded(start.tree(), start.tree().level.max(reach).above().above())?;
        let job = Job {
            start,
            control,
            jump: self,
            full_speed: leases[0].tag(),
            slow: leases[1].tag(),
            deadline: limits.deadline,
            last_collection: store.collections().saturating_add(limits.collections),
            finished: AtomicBool::new(false),
            busy: (0..if limits.threads > 1 { BUSY_FLAGS } else { 0 })
                .map(|_| AtomicU32::new(0))
                .collect(),
        };
        let quad = store.nodes.children(root.id);
        let solve = |worker: &mut Worker<'_>| {
            let mut recursion = Recursion::new(&job, worker);
            match needed {
                Some(needed) => recursion.solve_within(
                    quad,
                    root.level,
                    &root.level.below().root_corner(),
                    needed,
                ),
                None => recursion.solve([quad], root.level).map(|[result]| result),
            }
        };
        // The helpers may outlast the worker below, so the padded root is kept for them.
        let _padded = Root::new(store, root.id);
        let mut end = thread::scope(|scope| {
            for _ in 1..limits.threads {
                // A helper that cannot start, or that fails, only leaves more for this thread.
                let _ = thread::Builder::new()
                    .spawn_scoped(scope, || solve(&mut Worker::new(store, control)));
            }
            // Moved here, so that it is gone before the scope waits for a helper that does upkeep.
            let mut worker = worker;
            let result = solve(&mut worker);
            job.finished.store(true, Relaxed);
            start.with_tree(&mut worker, Tree { id: result?, level: root.level.below() })
        })?;
        end.generation += self.generations();
        Ok(end)
    }
}
