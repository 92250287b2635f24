//! The home of a set of patterns: their store, and how they are computed.

use std::{fmt, num::NonZeroUsize, sync::Arc};

use super::{
    Control, Error, Kernel, Method,
    clock::{Clock, ThreadClock},
    kernel::{Backend, SpareThreadCaches},
    step::KernelTimes,
    store::{Reservation, Store, Worker},
    threads::Threads,
};
use crate::{platform::memory::default_budget, rule::Rule};

/// How to set up a [`Universe`]. No option changes any result.
#[derive(Clone, Default, Debug)]
#[non_exhaustive]
pub struct Options {
    /// The memory budget in bytes, of which the least is 1 MiB. The default is half of what the
    /// machine, its container or the process's limits allow.
    pub memory: Option<usize>,
    /// The default is the number of cores available.
    pub threads: Option<NonZeroUsize>,
    /// The default is the fastest that the processor has.
    pub kernel: Kernel,
    /// For tests and benchmarks: a method to use wherever it can run, though tiles and islands
    /// hand over to hashing after 2^16 generations or half a second. The default chooses by
    /// timing them.
    pub method: Option<Method>,
}

/// Holds the cells of any number of patterns, and all that was learnt by running them, within one
/// memory budget. Clones are handles on the same universe.
#[derive(Clone)]
pub struct Universe {
    pub(super) store: Arc<Store>,
    pub(super) backend: Backend,
    pub(super) thread_caches: SpareThreadCaches,
    pub(super) kernel_times: KernelTimes,
    pub(super) method: Option<Method>,
    /// What cancels edits through this handle, within `Pattern::edit`.
    pub(super) control: Option<Control>,
    pub(super) threads: Threads,
    pub(super) clock: Arc<dyn Clock>,
}

impl Universe {
    /// A universe with the default [`Options`].
    pub fn new() -> Result<Self, Error> {
        Self::with_options(&Options::default())
    }

    /// Fails if the processor lacks the kernel, or the system has no memory to start with.
    pub fn with_options(options: &Options) -> Result<Self, Error> {
        let threads = Threads::new(options.threads);
        Ok(Self {
            backend: Backend::select(options.kernel)?,
            store: Arc::new(Store::new(options.memory.unwrap_or_else(default_budget), threads)?),
            thread_caches: SpareThreadCaches::default(),
            kernel_times: KernelTimes::default(),
            method: options.method,
            control: None,
            threads,
            clock: Arc::new(ThreadClock),
        })
    }

    /// The bytes of the budget that are in use.
    pub fn memory_used(&self) -> usize {
        self.store.used_bytes()
    }

    /// The budget in bytes.
    pub fn memory_budget(&self) -> usize {
        self.store.budget_bytes()
    }

    /// The bytes of the budget that could still be reserved without a collection.
    #[cfg(not(target_family = "wasm"))]
    pub(crate) fn memory_available(&self) -> usize {
        self.store.available_bytes()
    }

    pub(crate) fn threads(&self) -> Threads {
        self.threads
    }

    /// A handle whose work starts no threads, for a caller that keeps the cores busy itself.
    pub(crate) fn on_one_thread(&self) -> Self {
        Self { threads: Threads { count: 1, useful: 1, ..self.threads }, ..self.clone() }
    }

    #[cfg(feature = "window")]
    pub(crate) fn clock(&self) -> &dyn Clock {
        &*self.clock
    }

    pub(super) fn control(&self) -> Control {
        self.control.clone().unwrap_or_default()
    }

    /// Collects garbage if much has built up.
    pub(super) fn tidy(&self, control: &Control) -> Result<(), Error> {
        if !self.store.is_untidy() {
            return Ok(());
        }
        Worker::new(&self.store, control).tidy().map_err(|halt| self.store.explain(halt))
    }

    /// An empty share of the budget.
    pub(crate) fn reservation(&self) -> Reservation {
        self.store.reservation()
    }

    /// Charges a buffer outside the engine to the budget, for as long as the result is kept.
    pub(crate) fn reserve(&self, bytes: usize) -> Result<Reservation, Error> {
        let mut reservation = self.reservation();
        self.grow(&mut reservation, bytes).map(|()| reservation)
    }

    /// Charges a rule's file and diagram to the budget, for as long as the rule is in use.
    pub(crate) fn admit(&self, rule: &Rule) -> Result<(), Error> {
        /// A smaller rule is not worth a collection.
        const UNCOUNTED_BYTES: usize = 64 << 10;
        if rule.charge().get().is_none() && rule.bytes() > UNCOUNTED_BYTES {
            let _ = rule.charge().set(Box::new(self.reserve(rule.bytes())?));
        }
        Ok(())
    }

    /// Makes a reservation at least `bytes`, collecting garbage if that is what it takes.
    pub(crate) fn grow(&self, reservation: &mut Reservation, bytes: usize) -> Result<(), Error> {
        if reservation.try_grow_to(bytes) {
            return Ok(());
        }
        let control = Control::default();
        let reserved = Worker::new(&self.store, &control).reserve(reservation, bytes);
        reserved.map_err(|halt| self.store.explain(halt))
    }

    /// How many collections there have been, and the share of the budget that live patterns held
    /// at the last.
    pub(crate) fn pinned_share(&self) -> (usize, f64) {
        (self.store.collections(), self.store.pinned_bytes() as f64 / self.memory_budget() as f64)
    }
}

impl fmt::Debug for Universe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Universe")
            .field("memory_used", &self.memory_used())
            .field("threads", &self.threads.count)
            .finish_non_exhaustive()
    }
}
