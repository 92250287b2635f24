//! The shared store of nodes and remembered results, inside a memory budget.
//!
//! There are three kinds of user:
//! - A **reader** holds a [`Root`] and walks its [`Node`]s. It takes no lock, since
//!   live nodes never move.
//! - A [`Worker`] makes nodes and results. Any number run at once, sharing the tables.
//! - **Upkeep** resizes the tables and collects garbage. A worker that runs out of room does it,
//!   while the others wait at a safe point and the ids that they hold are marked.

#![allow(unsafe_code)]

mod allocator;
mod arena;
mod batch;
mod budget;
mod collect;
mod id;
mod index;
mod keep;
mod key;
mod marker;
mod marks;
mod memo;
mod node;
mod nodes;
mod page;
mod parked;
mod plan;
mod prefetch;
mod quota;
mod table;
mod tags;
#[cfg(test)]
mod tests;
mod upkeep;
mod worker;
mod zeroed;

use std::sync::{
    Arc,
    atomic::{AtomicUsize, Ordering::Relaxed},
};

use hashbrown::{HashMap, hash_map::Entry};
use parking_lot::{Mutex, RwLock};

use super::{Error, threads::Threads};
pub(crate) use allocator::{return_freed_memory, return_gaps};
pub(super) use batch::{Batch, Misses, Request};
use budget::Budget;
pub(crate) use budget::Reservation;
use id::Kind;
pub(super) use id::{Id, Quad, Stack, hash_words};
use index::Index;
pub(super) use key::{Key, mix_rows, unmix_rows};
use marks::Marks;
use memo::Memo;
pub(super) use node::Node;
pub(super) use nodes::Nodes;
pub(super) use page::HUGE_PAGE_BYTES;
pub(super) use parked::Parked;
pub(super) use prefetch::prefetch;
use quota::Quota;
use tags::Tags;
pub(super) use tags::{Span, Tag};
pub(super) use worker::{Halt, Worker};
pub(super) use zeroed::{Slab, Zeroable, Zeroed};

pub(super) struct Store {
    nodes: Nodes,
    budget: Arc<Budget>,
    /// For upkeep.
    threads: Threads,
    /// Workers hold it shared, and upkeep exclusively.
    tables: RwLock<Tables>,
    /// How many threads wait to do upkeep.
    pausing: AtomicUsize,
    /// How many `Root`s each node has.
    roots: Mutex<HashMap<Id, usize>>,
    /// The held ids of the workers that wait at a safe point, or are suspended.
    parked: Mutex<Vec<Arc<Vec<Id>>>>,
    tags: Mutex<Tags>,
    collections: AtomicUsize,
    /// The bytes in use after the last collection.
    settled_bytes: AtomicUsize,
    /// The bytes of the nodes that roots held at the last collection.
    pinned_bytes: AtomicUsize,
    /// Collect at every safe point, which finds any id that is used without being held.
    #[cfg(test)]
    collects_always: bool,
}

struct Tables {
    index: Index,
    memo: Memo,
    marks: Marks,
    /// The nodes and results that exist or that workers may still make.
    granted: [AtomicUsize; RESULTS + 1],
    /// The same counts just after the last collection.
    survivors: Counts,
    /// The sum of the granted nodes, which is what must fit in the index.
    index_load: AtomicUsize,
    /// What finished workers left unused.
    quotas: Mutex<Vec<Quota>>,
    /// Counts collections, each of which voids every quota.
    sweeps: u64,
    /// Counts upkeeps, so that a worker can tell when another has already made room.
    revision: u64,
    /// The last collection could not keep all the useful results.
    is_crowded: bool,
}

/// Numbers of each kind of node, and then of results.
type Counts = [usize; RESULTS + 1];
const RESULTS: usize = Kind::COUNT;

fn nodes_among(counts: &Counts) -> usize {
    counts[..RESULTS].iter().sum()
}

impl Store {
    pub fn new(budget_bytes: usize, threads: Threads) -> Result<Self, Error> {
        let budget = Arc::new(Budget::new(budget_bytes, threads.useful));
        let nodes = Nodes::new(&budget);
        let mapped = [Kind::Branch, Kind::Leaf].into_iter().all(|kind| nodes.map(kind, 0, &budget))
            && budget.try_charge(2 * budget.page_bytes);
        let (true, Some(index), Some(memo)) =
            (mapped, Index::new(budget.page_bytes), Memo::new(budget.page_bytes))
        else {
            return Err(Error::OutOfMemory { budget: budget.total });
        };
        let tables = Tables {
            index,
            memo,
            marks: Marks::new([1; Kind::COUNT]),
            granted: Default::default(),
            survivors: Counts::default(),
            index_load: AtomicUsize::new(0),
            quotas: Mutex::default(),
            sweeps: 0,
            revision: 0,
            is_crowded: false,
        };
        Ok(Self {
            nodes,
            budget,
            threads,
            tables: RwLock::new(tables),
            pausing: AtomicUsize::new(0),
            roots: Mutex::default(),
            parked: Mutex::default(),
            tags: Mutex::default(),
            collections: AtomicUsize::new(0),
            settled_bytes: AtomicUsize::new(0),
            pinned_bytes: AtomicUsize::new(0),
            #[cfg(test)]
            collects_always: super::tests::collects_always(),
        })
    }

    #[inline(always)]
    fn collects_always(&self) -> bool {
        #[cfg(test)]
        return self.collects_always;
        #[cfg(not(test))]
        false
    }

    #[cfg(not(target_family = "wasm"))]
    pub fn available_bytes(&self) -> usize {
        self.budget.available()
    }

    pub fn used_bytes(&self) -> usize {
        self.budget.used()
    }

    /// Counted from the pages themselves, to check the account against.
    #[cfg(test)]
    pub fn bytes_of_pages(&self) -> usize {
        let tables = self.tables.read();
        let nodes: usize = Kind::ALL.map(|kind| self.nodes.mapped_bytes(kind)).iter().sum();
        nodes + (tables.index.pages() + tables.memo.pages()) * self.budget.page_bytes
    }

    pub fn budget_bytes(&self) -> usize {
        self.budget.total
    }

    pub fn pinned_bytes(&self) -> usize {
        self.pinned_bytes.load(Relaxed)
    }

    /// An empty share of the budget.
    pub fn reservation(&self) -> Reservation {
        Reservation::new(&self.budget)
    }

    /// Whether a collection for want of room may be near.
    pub fn is_filling(&self) -> bool {
        self.budget.used() > self.budget.total / 4
    }

    pub fn collections(&self) -> usize {
        self.collections.load(Relaxed)
    }

    pub fn explain(&self, halt: Halt) -> Error {
        match halt {
            Halt::Stopped => Error::Cancelled,
            Halt::OutOfMemory => Error::OutOfMemory { budget: self.budget.total },
            Halt::TooWide => Error::TooWide,
        }
    }
}

/// Keeps a node, and all below it, from being collected.
pub(super) struct Root {
    store: Arc<Store>,
    id: Id,
}

impl Root {
    /// `id` must be alive during this call.
    pub fn new(store: &Arc<Store>, id: Id) -> Self {
        *store.roots.lock().entry(id).or_default() += 1;
        Self { store: Arc::clone(store), id }
    }

    pub fn id(&self) -> Id {
        self.id
    }
}

impl Drop for Root {
    fn drop(&mut self) {
        if let Entry::Occupied(mut count) = self.store.roots.lock().entry(self.id) {
            *count.get_mut() -= 1;
            if *count.get() == 0 {
                count.remove();
            }
        }
    }
}
