//! Keeping a worker's held ids alive while it has no access to the tables.

use std::sync::Arc;

use super::{Id, Store};

/// Every collection marks these ids, until this is dropped.
pub(in crate::engine) struct Parked<'a> {
    store: &'a Store,
    ids: Arc<Vec<Id>>,
}

impl<'a> Parked<'a> {
    /// The ids must be alive during this call.
    pub fn new(store: &'a Store, ids: Vec<Id>) -> Self {
        let ids = Arc::new(ids);
        store.parked.lock().push(Arc::clone(&ids));
        Self { store, ids }
    }

    /// The caller must have a worker, so that no collection runs before it holds them again.
    pub fn into_ids(self) -> Vec<Id> {
        let ids = Arc::clone(&self.ids);
        drop(self);
        Arc::unwrap_or_clone(ids)
    }
}

impl Drop for Parked<'_> {
    fn drop(&mut self) {
        self.store.parked.lock().retain(|other| !Arc::ptr_eq(other, &self.ids));
    }
}
