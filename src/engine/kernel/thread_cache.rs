//! One thread's caches of small squares under one rule. They are kept from jump to jump.
//!
//! Guns, machines and lattice gases seldom repeat 64x64 cells, but are made of few smaller squares.

use std::sync::Arc;

use parking_lot::Mutex;

use super::{lookup::Lookup, patches::Patches};
use crate::{
    engine::{Universe, store::Reservation},
    rule::Rule,
};

pub(in crate::engine) struct ThreadCache {
    pub(super) budget: CacheBudget,
    /// For a rule of two states.
    pub(super) patches: Patches,
    /// For a rule that is a diagram.
    pub(super) lookup: Option<Box<Lookup>>,
}

/// One thread's share of the budget.
pub(super) struct CacheBudget {
    reservation: Reservation,
    pub max_bytes: usize,
}

impl CacheBudget {
    pub fn try_grow_to(&mut self, bytes: usize) -> bool {
        bytes <= self.max_bytes && self.reservation.try_grow_to(bytes)
    }
}

/// The caches of threads that have finished, the latest last.
pub(in crate::engine) type SpareThreadCaches = Arc<Mutex<Vec<(Rule, Box<ThreadCache>)>>>;

impl Universe {
    pub(super) fn take_thread_cache(&self, rule: &Rule) -> Box<ThreadCache> {
        /// All threads together may take an eighth of the budget.
        const BUDGET_PARTS: usize = 8;
        const MAX_BYTES: usize = 256 << 20;
        let mut spare = self.thread_caches.lock();
        if let Some(position) = spare.iter().rposition(|(known, _)| known == rule) {
            return spare.remove(position).1;
        }
        let max_bytes = MAX_BYTES.min(self.memory_budget() / BUDGET_PARTS / self.threads.count);
        let budget = CacheBudget { reservation: self.reservation(), max_bytes };
        Box::new(ThreadCache { budget, patches: Patches::default(), lookup: None })
    }

    pub(super) fn keep_thread_cache(&self, rule: &Rule, cache: Box<ThreadCache>) {
        let mut spare = self.thread_caches.lock();
        spare.push((rule.clone(), cache));
        let excess = spare.len().saturating_sub(self.threads.count);
        spare.drain(..excess);
    }
}
