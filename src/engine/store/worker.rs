//! A thread's access to the store for making nodes and results.

use std::{mem::take, sync::atomic::Ordering::Relaxed};

use parking_lot::RwLockReadGuard;

use super::{
    Batch, Id, Key, Misses, Nodes, Parked, Quad, Quota, Reservation, Span, Stack, Store, Tables,
    Tag,
    id::{Kind, hash_leaf, hash_quad, hash_stack, pack},
    tags::Lease,
    upkeep::Need,
};
use crate::{
    engine::{Control, leaf::Leaf},
    platform::tasks,
    rule::{Phase, Rule},
};

/// Why work ended early: one byte, where an `Error` would slow every return of the recursion.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub(in crate::engine) enum Halt {
    Stopped,
    OutOfMemory,
    TooWide,
}

/// Any method that takes `&mut self` is a safe point, where a collection may run. An id survives
/// it if it is in `held` or below a `Root` or a held node. Every node that the worker makes is
/// added to `held`.
///
/// A thread must not have two workers at once: the idle one would block upkeep for ever. For
/// the same reason, one that waits for input must [`suspend`](Self::suspend) its worker first.
pub(in crate::engine) struct Worker<'a> {
    pub held: Vec<Id>,
    /// For prefetching. `node` reads one.
    pub nodes: &'a Nodes,
    pub store: &'a Store,
    control: &'a Control,
    tables: RwLockReadGuard<'a, Tables>,
    quota: Quota,
}

impl<'a> Worker<'a> {
    pub fn new(store: &'a Store, control: &'a Control) -> Self {
        let tables = store.tables.read();
        let quota = tables.quotas.lock().pop().unwrap_or_default();
        Self { held: Vec::new(), nodes: &store.nodes, store, control, tables, quota }
    }

    /// Ends the worker, but keeps what it holds alive.
    pub fn suspend(mut self) -> Parked<'a> {
        Parked::new(self.store, take(&mut self.held))
    }

    #[inline(always)]
    pub fn branch(&mut self, quad: Quad) -> Result<Id, Halt> {
        self.safe_point(&quad)?;
        let packed = pack(quad);
        if packed == [0, 0] {
            return Ok(Id::EMPTY);
        }
        let nodes = self.nodes;
        // SAFETY: `intern` compares while it holds the tables, when no collection can run.
        let matches =
            |id: Id| id.kind() == Kind::Branch && pack(unsafe { nodes.children(id) }) == packed;
        // SAFETY: `intern` passes a slot of this worker's own claim.
        let write = |id| unsafe { nodes.write_branch(id, quad) };
        self.intern(Kind::Branch, hash_quad(packed, 0), matches, write)
    }

    #[inline]
    pub fn leaf(&mut self, leaf: &Leaf) -> Result<Id, Halt> {
        self.hashed_leaf(leaf, hash_leaf(leaf))
    }

    /// `hash` is from `prefetch_leaf`.
    #[inline]
    pub fn hashed_leaf(&mut self, leaf: &Leaf, hash: u32) -> Result<Id, Halt> {
        self.safe_point(&[])?;
        if leaf.is_empty() {
            return Ok(Id::EMPTY);
        }
        let nodes = self.nodes;
        // SAFETY: `intern` compares while it holds the tables, when no collection can run.
        let matches = |id: Id| id.kind() == Kind::Leaf && unsafe { nodes.leaf(id) } == leaf;
        // SAFETY: `intern` passes a slot of this worker's own claim.
        let write = |id| unsafe { nodes.write_leaf(id, leaf) };
        self.intern(Kind::Leaf, hash, matches, write)
    }

    /// The node of these held planes, which is a plain leaf if no state is above 1.
    pub fn stack(&mut self, stack: Stack) -> Result<Id, Halt> {
        self.safe_point(&stack)?;
        if stack[1..].iter().all(|plane| plane.is_empty()) {
            return Ok(stack[0]);
        }
        let nodes = self.nodes;
        // SAFETY: `intern` compares while it holds the tables, when no collection can run.
        let matches = |id: Id| id.is_stack() && unsafe { nodes.planes(id) } == stack;
        // SAFETY: `intern` passes a slot of this worker's own claim.
        let write = |id| unsafe { nodes.write_stack(id, &stack) };
        self.intern(Kind::Stack, hash_stack(&stack), matches, write)
    }

    #[inline]
    fn intern(
        &mut self,
        kind: Kind,
        hash: u32,
        matches: impl Fn(Id) -> bool,
        write: impl Fn(Id),
    ) -> Result<Id, Halt> {
        if self.quota.claims[kind as usize].is_spent() || self.store.pausing.load(Relaxed) > 0 {
            self.renew_claim(kind)?;
        }
        let claim = &mut self.quota.claims[kind as usize];
        let candidate = Id::new(kind, claim.peek());
        let id = self.tables.index.intern(hash, matches, candidate, || write(candidate));
        if id == candidate {
            claim.take();
        }
        self.held.push(id);
        Ok(id)
    }

    /// Counts the collections. While it stays the same, every id keeps its meaning.
    #[inline(always)]
    pub fn sweeps(&self) -> u64 {
        self.tables.sweeps
    }

    /// Holds what is remembered of each square of the batch in turn, and lists the rest.
    #[inline(never)]
    pub fn look_up(&mut self, batch: &mut Batch, tag: Tag, counts_hits: bool, misses: &mut Misses) {
        batch.look_up(&self.tables.memo, tag, counts_hits, &mut self.held, misses);
    }

    /// Starts to look for the node that `branch` would give.
    #[inline]
    pub fn prefetch_branch(&self, quad: Quad) {
        self.tables.index.prefetch_home(hash_quad(pack(quad), 0));
    }

    /// Starts to look for a leaf, and gives its hash.
    #[inline]
    pub fn prefetch_leaf(&self, leaf: &Leaf) -> u32 {
        let hash = hash_leaf(leaf);
        self.tables.index.prefetch_home(hash);
        hash
    }

    /// The result is not held: the caller holds it before the next safe point.
    #[inline(always)]
    pub fn recall(&self, key: &Key) -> Option<Id> {
        self.tables.memo.get(key)
    }

    /// `cost` is the squares that were worked out to find it.
    #[inline]
    pub fn remember(&mut self, key: &Key, result: Id, cost: usize) -> Result<(), Halt> {
        let [nw, ne, sw, se] = key.quad();
        self.safe_point(&[nw, ne, sw, se, result])?;
        if self.quota.results == 0 {
            self.renew_results()?;
        }
        self.quota.results -= 1;
        self.tables.memo.insert(key, result, cost);
        Ok(())
    }

    pub fn lease(&mut self, rule: &Rule, phase: Phase, span: Span) -> Result<Lease, Halt> {
        self.safe_point(&[])?;
        loop {
            let lease = self.store.tags.lock().lease(rule, phase, span);
            match lease {
                Some(lease) => return Ok(lease),
                None => self.park(Some(Need::Tag))?,
            }
        }
    }

    /// Grows a reservation, collecting garbage if that is what it takes.
    pub fn reserve(&mut self, reservation: &mut Reservation, bytes: usize) -> Result<(), Halt> {
        self.safe_point(&[])?;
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
        self.yield_to_upkeep()?;
        while self.quota.claims[kind as usize].is_spent() {
            match self.tables.grant_slots(kind, self.store) {
                Ok(claim) => self.quota.claims[kind as usize] = claim,
                Err(need) => self.park(Some(need))?,
            }
        }
        Ok(())
    }

    #[cold]
    fn renew_results(&mut self) -> Result<(), Halt> {
        self.yield_to_upkeep()?;
        while self.quota.results == 0 {
            match self.tables.grant_results() {
                Ok(results) => self.quota.results = results,
                Err(need) => self.park(Some(need))?,
            }
        }
        Ok(())
    }

    /// In the tests' collecting mode, collects and then checks that the caller held `used`.
    /// Otherwise it compiles to nothing.
    #[inline(always)]
    fn safe_point(&mut self, used: &[Id]) -> Result<(), Halt> {
        if self.store.collects_always() {
            let sweeps = self.tables.sweeps;
            while self.tables.sweeps == sweeps {
                self.park(Some(Need::Exercise))?;
            }
            assert!(used.iter().all(|&id| self.tables.marks.contains(id)), "an id was not held");
        }
        Ok(())
    }

    fn yield_to_upkeep(&mut self) -> Result<(), Halt> {
        if self.control.is_cancelled() {
            Err(Halt::Stopped)
        } else if self.store.pausing.load(Relaxed) > 0 || tasks::should_give_way() {
            self.park(None)
        } else {
            Ok(())
        }
    }

    /// Lets go of the tables, so that this thread or another can do upkeep.
    fn park(&mut self, need: Option<Need>) -> Result<(), Halt> {
        let (store, control) = (self.store, self.control);
        let (revision, sweeps) = (self.tables.revision, self.tables.sweeps);
        let parked = Parked::new(store, take(&mut self.held));
        let outcome = RwLockReadGuard::unlocked(&mut self.tables, || match need {
            Some(need) => store.upkeep(need, revision, control),
            None => {
                tasks::give_way_if_due();
                Ok(())
            }
        });
        self.held = parked.into_ids();
        if self.tables.sweeps != sweeps {
            self.quota = Quota::default();
        }
        outcome
    }
}

impl Drop for Worker<'_> {
    fn drop(&mut self) {
        self.tables.quotas.lock().push(take(&mut self.quota));
    }
}
