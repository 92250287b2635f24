//! Hashing as one of a runner's methods. A turn is one jump: one pass of the recursion over the
//! whole pattern, on any number of threads.

use std::sync::atomic::{AtomicBool, AtomicU32, AtomicUsize, Ordering::Relaxed};

use num_bigint::BigUint;

use super::{
    cone::Cone,
    jump::Jump,
    method::{Evolution, Limits, Outcome, Turn},
    recursion::{Effort, Job, Recursion},
};
use crate::engine::{
    Control, Error, Level, Pattern, Rect,
    store::{Halt, Root, Span, Worker},
    tree::Tree,
};

const BUSY_FLAGS: usize = 1 << 14;

pub(super) struct Hashing(pub Pattern);

impl Evolution for Hashing {
    fn generation(&self) -> &BigUint {
        self.0.generation()
    }

    fn advance(
        &mut self,
        turn: &Turn,
        cone: Option<&Cone>,
        control: &Control,
    ) -> Result<Outcome, Error> {
        let jump = Jump::of(&turn.generations);
        let needed = cone.map(|cone| cone.needed_at(&(self.generation() + &turn.generations)));
        match jump.run(&self.0, needed.as_ref(), turn.limits, control) {
            Ok((pattern, effort)) => {
                self.0 = pattern;
                Ok(Outcome::Jumped(effort))
            }
            Err(Halt::Stopped) if !control.is_cancelled() => Ok(Outcome::Abandoned),
            Err(Halt::OutOfMemory) if jump.can_split() => Ok(Outcome::Abandoned),
            Err(halt) => Err(self.0.universe().store.explain(halt)),
        }
    }

    fn pattern(&mut self, _: &Control) -> Result<Pattern, Error> {
        Ok(self.0.clone())
    }

    fn stored(&self) -> Option<&Pattern> {
        Some(&self.0)
    }
}

impl Jump {
    /// The pattern after this jump. With `needed`, cells outside that rectangle may be missing.
    pub fn run(
        self,
        start: &Pattern,
        needed: Option<&Rect>,
        limits: Limits,
        control: &Control,
    ) -> Result<(Pattern, Effort), Halt> {
        let store = &start.universe().store;
        let mut worker = Worker::new(store, control);
        // Every part of a jump starts an even number of generations in, and so in this phase.
        let (rule, phase) = (start.rule(), start.phase());
        let jump = self.distance_at(rule.range());
        let leases =
            [worker.lease(rule, phase, Span::FullSpeed)?, worker.lease(rule, phase, jump.span())?];
        // The result is the root's middle half, which must hold all that the cells can reach.
        let reach = Level::new(u64::from(jump.exponent()) + 1).map_err(|_| Halt::TooWide)?;
        let root = worker.padded(start.tree(), start.tree().level.max(reach).above().above())?;
        let job = Job {
            start,
            control,
            jump,
            full_speed: leases[0].tag(),
            slow: leases[1].tag(),
            deadline: limits.deadline,
            last_collection: store.collections().saturating_add(limits.collections),
            finished: AtomicBool::new(false),
            busy: (0..if limits.threads > 1 { BUSY_FLAGS } else { 0 })
                .map(|_| AtomicU32::new(0))
                .collect(),
        };
        let quad = worker.children(root.id);
        let solve = |worker: &mut Worker<'_>, is_helper| {
            let mut recursion = Recursion::new(&job, worker, is_helper);
            let result = match needed {
                Some(needed) => recursion.solve_within(
                    quad,
                    root.level,
                    &root.level.below().root_corner(),
                    needed,
                ),
                None => recursion.solve(quad, root.level),
            };
            (result, recursion.effort)
        };
        // The helpers may outlast the worker below, so the padded root is kept for them.
        let _padded = Root::new(store, root.id);
        // A helper that fails only leaves more for this thread.
        let (by_helpers, by_busiest_helper) = (AtomicUsize::new(0), AtomicUsize::new(0));
        let helper = || {
            let (_, effort) = solve(&mut Worker::new(store, control), true);
            by_helpers.fetch_add(effort.squares - effort.repeated, Relaxed);
            by_busiest_helper.fetch_max(effort.squares, Relaxed);
        };
        let (mut end, effort) = start.universe().threads.share(limits.threads, helper, || {
            // Moved here, so that it is gone before this thread waits for a helper that does upkeep.
            let mut worker = worker;
            let (result, effort) = solve(&mut worker, false);
            job.finished.store(true, Relaxed);
            let tree = Tree { id: result?, level: root.level.below() };
            Ok((start.with_tree(&mut worker, tree)?, effort))
        })?;
        end.generation += self.generations();
        let [by_helpers, by_busiest_helper] =
            [by_helpers, by_busiest_helper].map(AtomicUsize::into_inner);
        Ok((end, Effort { by_helpers, by_busiest_helper, ..effort }))
    }
}
