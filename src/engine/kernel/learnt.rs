//! What one thread has learnt of small squares under one rule. It is kept from jump to jump.
//!
//! Guns, machines and lattice gases seldom repeat 64x64 cells, but are made of few smaller squares.

use std::sync::Arc;

use parking_lot::Mutex;

use super::{lookup::Lookup, patches::Patches};
use crate::{
    engine::{Universe, store::Reservation},
    rule::Rule,
};

pub(in crate::engine) struct Learnt {
    pub(super) room: Room,
    /// For a rule of two states.
    pub(super) patches: Patches,
    /// For a rule that is a diagram.
    pub(super) lookup: Option<Box<Lookup>>,
}

/// One thread's share of the budget.
pub(super) struct Room {
    reservation: Reservation,
    max_bytes: usize,
}

impl Room {
    pub fn try_grow_to(&mut self, bytes: usize) -> bool {
        bytes <= self.max_bytes && self.reservation.try_grow_to(bytes)
    }
}

/// Whether remembering pays, counted in squares that are not found. Hits earn credit and misses
/// spend it. Doing without earns a little too, so that remembering is tried again.
pub(super) struct Credit(i32);

impl Credit {
    /// In sixteenths of a miss.
    pub const MISS: i32 = 16;
    /// A new memory misses at first, whatever the pattern.
    const MOST: i32 = 8_000 * Self::MISS;

    #[inline(always)]
    pub fn is_left(&self) -> bool {
        self.0 > 0
    }

    #[inline(always)]
    pub fn settle(&mut self, earned: i32, misses: u32) {
        self.0 = (self.0 + earned - misses as i32 * Self::MISS).clamp(-Self::MOST / 16, Self::MOST);
    }
}

impl Default for Credit {
    fn default() -> Self {
        Self(Self::MOST)
    }
}

/// What finished threads have learnt of their rules, the latest last.
pub(in crate::engine) type SpareLearnt = Arc<Mutex<Vec<(Rule, Box<Learnt>)>>>;

impl Universe {
    pub(super) fn take_learnt(&self, rule: &Rule) -> Box<Learnt> {
        /// All threads together may take one of these from the budget.
        const BUDGET_PARTS: usize = 8;
        const MAX_BYTES: usize = 256 << 20;
        let mut spare = self.learnt.lock();
        if let Some(position) = spare.iter().rposition(|(known, _)| known == rule) {
            return spare.remove(position).1;
        }
        let max_bytes = MAX_BYTES.min(self.memory_budget() / BUDGET_PARTS / self.threads.count);
        let room = Room { reservation: self.reservation(), max_bytes };
        Box::new(Learnt { room, patches: Patches::default(), lookup: None })
    }

    pub(super) fn keep_learnt(&self, rule: &Rule, learnt: Box<Learnt>) {
        let mut spare = self.learnt.lock();
        spare.push((rule.clone(), learnt));
        let excess = spare.len().saturating_sub(self.threads.count);
        spare.drain(..excess);
    }
}
