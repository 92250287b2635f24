//! Which node of the store has which four squares of 16x16 cells. Turning planes into blocks, and
//! back, would otherwise take longer than the lookups that advance them.

use super::square_map::{Key, Square};
use crate::engine::store::{Id, Zeroable, Zeroed, hash_words};

const TABLE_BYTES: usize = 256 << 10;

/// An all-zero entry is valid: the empty node has empty quarters.
#[derive(Clone, Copy, Default)]
struct Entry {
    node: Id,
    quarters: Square,
}

// SAFETY: it is all integers.
unsafe impl Zeroable for Entry {}

/// In each table, an entry is kept in the one place that its hash names, until another takes that.
pub(super) struct NodeCache {
    by_node: Zeroed<Entry>,
    by_quarters: Zeroed<Entry>,
    /// The store's count of them, since a collection gives ids new meanings.
    sweeps: u64,
}

impl NodeCache {
    pub const BYTES: usize = 2 * TABLE_BYTES;

    pub fn new() -> Option<Self> {
        Some(Self {
            by_node: Zeroed::new(TABLE_BYTES)?,
            by_quarters: Zeroed::new(TABLE_BYTES)?,
            sweeps: 0,
        })
    }

    /// It must be called after each safe point, before the cache is used.
    #[inline(always)]
    pub fn catch_up(&mut self, sweeps: u64) {
        if std::mem::replace(&mut self.sweeps, sweeps) != sweeps {
            self.by_node.fill(Entry::default());
            self.by_quarters.fill(Entry::default());
        }
    }

    #[inline(always)]
    fn place_of(&self, node: Id) -> usize {
        self.by_node.home(hash_words([node.bits().into(), 0]) as u32)
    }

    #[inline(always)]
    pub fn quarters_of(&self, node: Id) -> Option<Square> {
        let entry = &self.by_node[self.place_of(node)];
        (entry.node == node).then_some(entry.quarters)
    }

    /// The node is likely to be advanced soon, so its quarters are kept at hand.
    #[inline(always)]
    pub fn node_of(&mut self, quarters: Square) -> Option<Id> {
        let entry = self.by_quarters[self.by_quarters.home(Key::new(quarters).hash())];
        let place = self.place_of(entry.node);
        (entry.quarters == quarters).then(|| {
            self.by_node[place] = entry;
            entry.node
        })
    }

    #[inline(always)]
    pub fn insert(&mut self, node: Id, quarters: Square) {
        let places = [self.place_of(node), self.by_quarters.home(Key::new(quarters).hash())];
        self.by_node[places[0]] = Entry { node, quarters };
        self.by_quarters[places[1]] = Entry { node, quarters };
    }
}
