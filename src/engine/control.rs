//! Stopping and watching long work from another thread.

use std::sync::{
    Arc,
    atomic::{AtomicBool, Ordering::Relaxed},
};

use num_bigint::BigUint;
use parking_lot::Mutex;

use super::Error;
use crate::platform::tasks;

/// A handle on long work. Clones share their state, so one can be kept by another thread.
#[derive(Clone, Default, Debug)]
pub struct Control {
    cancelled: Arc<AtomicBool>,
    generation: Arc<Mutex<Option<BigUint>>>,
}

impl Control {
    /// Asks the work to stop soon with [`Error::Cancelled`].
    pub fn cancel(&self) {
        self.cancelled.store(true, Relaxed);
    }

    /// Whether [`cancel`](Self::cancel) was called.
    pub fn is_cancelled(&self) -> bool {
        self.cancelled.load(Relaxed)
    }

    /// The latest generation that the work has completed, if any.
    pub fn generation(&self) -> Option<BigUint> {
        self.generation.lock().clone()
    }

    /// For side work that is cancelled with the rest, but should not show as its progress.
    pub(crate) fn unwatched(&self) -> Self {
        Self { cancelled: Arc::clone(&self.cancelled), generation: Arc::default() }
    }

    /// The caller must have no `Worker`, since other tasks may run meanwhile.
    pub(crate) fn check(&self) -> Result<(), Error> {
        tasks::give_way_if_due();
        if self.is_cancelled() { Err(Error::Cancelled) } else { Ok(()) }
    }

    pub(super) fn reached(&self, generation: &BigUint) {
        self.generation.lock().get_or_insert_default().clone_from(generation);
    }
}
