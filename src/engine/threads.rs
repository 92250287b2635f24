//! The only place where the engine and the readers start threads. Every helper is optional: one
//! that cannot start only leaves more for the thread that asked.

use std::{
    num::NonZeroUsize,
    thread::{self, JoinHandle, available_parallelism},
};

use parking_lot::Mutex;

/// More than this only adds contention.
const MAX_THREADS: usize = 256;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Threads {
    /// How many may share one piece of work.
    pub count: usize,
    /// How many of those can run at once. More would only repeat each other's work.
    pub useful: usize,
    /// Tests turn this off, to stand for a system that refuses new threads.
    pub can_start: bool,
}

impl Threads {
    /// The default is the number of cores available.
    pub(super) fn new(count: Option<NonZeroUsize>) -> Self {
        let cores = available_parallelism().ok();
        let count = count.or(cores).map_or(1, NonZeroUsize::get).min(MAX_THREADS);
        Self { count, useful: cores.map_or(count, |cores| count.min(cores.get())), can_start: true }
    }

    /// Runs `own` here and `helper` on each of `threads - 1` others, and waits for them all.
    pub fn share<T>(self, threads: usize, helper: impl Fn() + Sync, own: impl FnOnce() -> T) -> T {
        if threads <= 1 {
            return own();
        }
        thread::scope(|scope| {
            for _ in (1..threads).filter(|_| self.can_start) {
                let _ = thread::Builder::new().spawn_scoped(scope, &helper);
            }
            own()
        })
    }

    /// The same with no more than `most` useful ones, and at least one.
    pub(super) fn at_most(self, most: usize) -> Self {
        Self { useful: self.useful.min(most).max(1), ..self }
    }

    /// Gives each item to whichever of the useful threads is free.
    pub(super) fn for_each<T>(
        self,
        items: impl Iterator<Item = T> + Send,
        work: impl Fn(T) + Sync,
    ) {
        let waiting = Mutex::new(items);
        let take_all = || std::iter::from_fn(|| waiting.lock().next()).for_each(&work);
        self.share(self.useful, take_all, take_all);
    }

    /// Starts a helper that outlives the call, if more than one thread is allowed.
    pub fn start<T: Send + 'static>(
        self,
        helper: impl FnOnce() -> T + Send + 'static,
    ) -> Option<JoinHandle<T>> {
        (self.can_start && self.count > 1).then(|| thread::Builder::new().spawn(helper).ok())?
    }
}
