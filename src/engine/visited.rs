//! What a walk over a tree has worked out for the nodes that it has been to.

use std::hash::Hash;

use hashbrown::HashMap;

use super::store::{Halt, Reservation, Store, Worker};

/// Up to this size a map is not charged, so that no ordinary edit or save waits for a collection.
const FREE_BYTES: usize = 4 << 20;

/// A map that is charged to the budget, since it grows with the pattern.
pub(super) struct Visited<K, V> {
    entries: HashMap<K, V>,
    reservation: Reservation,
}

impl<K: Eq + Hash, V: Copy> Visited<K, V> {
    pub fn new(store: &Store) -> Self {
        Self { entries: HashMap::new(), reservation: store.reservation() }
    }

    pub fn get(&self, key: &K) -> Option<V> {
        self.entries.get(key).copied()
    }

    /// Returns `value`. This is a safe point for `worker`.
    pub fn insert(&mut self, worker: &mut Worker<'_>, key: K, value: V) -> Result<V, Halt> {
        if self.must_pay_to_grow() {
            self.pay(worker)?;
        }
        Ok(self.insert_regardless(key, value))
    }

    pub fn insert_regardless(&mut self, key: K, value: V) -> V {
        self.entries.insert(key, value);
        value
    }

    pub fn must_pay_to_grow(&self) -> bool {
        self.entries.len() == self.entries.capacity() && self.bytes_while_growing() > FREE_BYTES
    }

    pub fn pay(&mut self, worker: &mut Worker<'_>) -> Result<(), Halt> {
        let bytes = self.bytes_while_growing();
        worker.reserve(&mut self.reservation, bytes)
    }

    /// The old table, and a new one of twice its size.
    fn bytes_while_growing(&self) -> usize {
        3 * self.entries.allocation_size()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::{Control, threads::Threads};

    #[test]
    fn a_map_stops_at_the_budget_and_gives_its_share_back() {
        const BUDGET: usize = 16 << 20;
        let (store, control) =
            (Store::new(BUDGET, Threads::new(None)).unwrap(), Control::default());
        let (mut worker, idle) = (Worker::new(&store, &control), store.used_bytes());
        let mut visited = Visited::new(&store);
        let filled =
            (0..BUDGET).try_for_each(|key| visited.insert(&mut worker, key, [0u8; 56]).map(drop));
        assert_eq!(filled, Err(Halt::OutOfMemory));
        assert!((FREE_BYTES..store.used_bytes()).contains(&visited.entries.allocation_size()));
        drop(visited);
        assert!(store.used_bytes() <= idle);
    }
}
