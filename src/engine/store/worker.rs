//! A thread's access to the store for making nodes and results.

use std::{
    mem::take,
    sync::{Arc, atomic::Ordering::Relaxed},
};

use parking_lot::RwLockReadGuard;

use super::{
    Id, Key, Nodes, Quad, RESULTS, Reservation, Span, Store, Tables,
    id::{Kind, hash_leaf, hash_quad, pack},
    marks::Claim,
    tags::Lease,
    upkeep::Need,
};
use crate::{
    engine::{Control, leaf::Leaf},
    rule::Rule,
};

/// Results are granted in batches, to keep threads off the shared counter.
const RESULT_BATCH: usize = 64;

/// Why work ended early: one byte, where an `Error` would slow every return of the recursion.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(in crate::engine) enum Halt {
    Stopped,
    OutOfMemory,
    TooWide,
}

/// What a worker may make without asking.
#[derive(Default)]
pub(super) struct Allowance {
    claims: [Claim; 2],
    results: usize,
}

/// Any method that takes `&mut self` is a safe point, where a collection may run. An id survives
/// it if it is in `held` or below a `Root` or a held node. Every node that the worker makes is
/// added to `held`.
///
/// A thread must not have two workers at once: the idle one would block upkeep for ever.
pub(in crate::engine) struct Worker<'a> {
    pub held: Vec<Id>,
    pub nodes: &'a Nodes,
    pub store: &'a Store,
    control: &'a Control,
    tables: RwLockReadGuard<'a, Tables>,
    allowance: Allowance,
}

impl<'a> Worker<'a> {
    pub fn new(store: &'a Store, control: &'a Control) -> Self {
        let tables = store.tables.read();
        let allowance = tables.allowances.lock().pop().unwrap_or_default();
        Self { held: Vec::new(), nodes: &store.nodes, store, control, tables, allowance }
    }

    #[inline(always)]
    pub fn branch(&mut self, quad: Quad) -> Result<Id, Halt> {
        let packed = pack(quad);
        if packed == [0, 0] {
            return Ok(Id::EMPTY);
        }
        let nodes = self.nodes;
        let matches = |id: Id| id.kind() == Kind::Branch && pack(nodes.children(id)) == packed;
        // SAFETY: `intern` passes a slot of this worker's own claim.
        let write = |id| unsafe { nodes.write_branch(id, quad) };
        self.intern(Kind::Branch, hash_quad(packed, 0), matches, write)
    }

    #[inline]
    pub fn leaf(&mut self, leaf: &Leaf) -> Result<Id, Halt> {
        if leaf.is_empty() {
            return Ok(Id::EMPTY);
        }
        let nodes = self.nodes;
        let matches = |id: Id| id.kind() == Kind::Leaf && nodes.leaf(id) == leaf;
        // SAFETY: `intern` passes a slot of this worker's own claim.
        let write = |id| unsafe { nodes.write_leaf(id, leaf) };
        self.intern(Kind::Leaf, hash_leaf(leaf), matches, write)
    }

    #[inline]
    fn intern(
        &mut self,
        kind: Kind,
        hash: u32,
        matches: impl Fn(Id) -> bool,
        write: impl Fn(Id),
    ) -> Result<Id, Halt> {
        if self.allowance.claims[kind as usize].is_spent() || self.store.pausing.load(Relaxed) > 0 {
            self.renew_claim(kind)?;
        }
        let claim = &mut self.allowance.claims[kind as usize];
        let candidate = Id::new(kind, claim.peek());
        let id = self.tables.index.intern(hash, matches, candidate, || write(candidate));
        if id == candidate {
            claim.take();
        }
        self.held.push(id);
        Ok(id)
    }

    #[inline]
    pub fn prefetch(&self, key: &Key) {
        self.tables.memo.prefetch(key.hash());
    }

    /// The result is not held: the caller holds it before the next safe point.
    #[inline(always)]
    pub fn recall(&self, key: &Key) -> Option<Id> {
        self.tables.memo.get(key)
    }

    #[inline]
    pub fn remember(&mut self, key: &Key, result: Id) -> Result<(), Halt> {
        if self.allowance.results == 0 {
            self.renew_results()?;
        }
        self.allowance.results -= 1;
        self.tables.memo.insert(key, result);
        Ok(())
    }

    pub fn lease(&mut self, rule: &Rule, span: Span) -> Result<Lease, Halt> {
        loop {
            let lease = self.store.tags.lock().lease(rule, span);
            match lease {
                Some(lease) => return Ok(lease),
                None => self.park(Some(Need::Tag))?,
            }
        }
    }

    /// Grows a reservation, collecting garbage if that is what it takes.
    pub fn reserve(&mut self, reservation: &mut Reservation, bytes: usize) -> Result<(), Halt> {
        while !reservation.try_grow_to(bytes) {
            self.park(Some(Need::Bytes(bytes - reservation.bytes())))?;
        }
        Ok(())
    }

    /// Collects garbage if much has built up, though the budget would allow more.
    pub fn tidy(&mut self) -> Result<(), Halt> {
        if self.store.is_untidy() { self.park(Some(Need::Tidying)) } else { Ok(()) }
    }

    #[cold]
    fn renew_claim(&mut self, kind: Kind) -> Result<(), Halt> {
        self.heed_others()?;
        while self.allowance.claims[kind as usize].is_spent() {
            let granted = &self.tables.granted;
            let capacity = self.tables.index.capacity();
            if granted[0].load(Relaxed) + granted[1].load(Relaxed) + 64 > capacity {
                self.park(Some(Need::Index))?;
            } else if let Some(claim) =
                self.tables.marks.claim(kind, self.nodes, &self.store.budget)
            {
                granted[kind as usize].fetch_add(claim.len(), Relaxed);
                self.allowance.claims[kind as usize] = claim;
            } else {
                self.park(Some(Need::Slots))?;
            }
        }
        Ok(())
    }

    #[cold]
    fn renew_results(&mut self) -> Result<(), Halt> {
        self.heed_others()?;
        loop {
            let capacity = self.tables.memo.capacity();
            let add = |granted: usize| Some(granted + RESULT_BATCH).filter(|&sum| sum <= capacity);
            if self.tables.granted[RESULTS].fetch_update(Relaxed, Relaxed, add).is_ok() {
                self.allowance.results = RESULT_BATCH;
                return Ok(());
            }
            self.park(Some(Need::Memo))?;
        }
    }

    fn heed_others(&mut self) -> Result<(), Halt> {
        if self.control.is_cancelled() {
            Err(Halt::Stopped)
        } else if self.store.pausing.load(Relaxed) > 0 {
            self.park(None)
        } else {
            Ok(())
        }
    }

    /// Lets go of the tables, so that this thread or another can do upkeep.
    fn park(&mut self, need: Option<Need>) -> Result<(), Halt> {
        let (store, control) = (self.store, self.control);
        let (revision, collections) = (self.tables.revision, store.collections());
        let held = Arc::new(take(&mut self.held));
        store.parked.lock().push(Arc::clone(&held));
        let outcome = RwLockReadGuard::unlocked(&mut self.tables, || match need {
            Some(need) => store.upkeep(need, revision, control),
            None => Ok(()),
        });
        store.parked.lock().retain(|other| !Arc::ptr_eq(other, &held));
        self.held = Arc::unwrap_or_clone(held);
        if store.collections() != collections {
            self.allowance = Allowance::default();
        }
        outcome
    }
}

impl Drop for Worker<'_> {
    fn drop(&mut self) {
        self.tables.allowances.lock().push(take(&mut self.allowance));
    }
}
