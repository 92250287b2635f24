//! The home of a set of patterns: their store, and how they are computed.

use std::{fmt, num::NonZeroUsize, sync::Arc, thread::available_parallelism};

use sysinfo::{MemoryRefreshKind, System};

use super::{
    Control, Error, Kernel,
    kernel::Backend,
    store::{Reservation, Store, Worker, process_memory_limit},
};

/// More than this only adds contention.
const MAX_THREADS: usize = 256;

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
}

/// Holds the cells of any number of patterns, and all that was learnt by running them, within one
/// memory budget. Clones are handles on the same universe.
#[derive(Clone)]
pub struct Universe {
    pub(super) store: Arc<Store>,
    pub(super) backend: Backend,
    pub(super) threads: usize,
}

impl Universe {
    /// A universe with the default [`Options`].
    pub fn new() -> Result<Self, Error> {
        Self::with_options(&Options::default())
    }

    /// Fails if the processor lacks the kernel, or the system has no memory to start with.
    pub fn with_options(options: &Options) -> Result<Self, Error> {
        let threads = options.threads.or_else(|| available_parallelism().ok());
        Ok(Self {
            backend: Backend::select(options.kernel)?,
            store: Arc::new(Store::new(options.memory.unwrap_or_else(default_budget))?),
            threads: threads.map_or(1, NonZeroUsize::get).min(MAX_THREADS),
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

    pub(crate) fn threads(&self) -> usize {
        self.threads
    }

    /// An empty share of the budget.
    pub(crate) fn reservation(&self) -> Reservation {
        self.store.reservation()
    }

    /// Charges a buffer outside the engine to the budget, for as long as the result is kept.
    pub(crate) fn reserve(&self, bytes: usize) -> Result<Reservation, Error> {
        let (mut reservation, control) = (self.reservation(), Control::default());
        let reserved = Worker::new(&self.store, &control).reserve(&mut reservation, bytes);
        reserved.map(|()| reservation).map_err(|halt| self.store.explain(halt))
    }

    /// How many collections there have been, and the share of the budget that live patterns held
    /// at the last.
    #[cfg(feature = "console")]
    pub(crate) fn pinned_share(&self) -> (usize, f64) {
        (self.store.collections(), self.store.pinned_bytes() as f64 / self.memory_budget() as f64)
    }
}

impl fmt::Debug for Universe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Universe")
            .field("memory_used", &self.memory_used())
            .field("threads", &self.threads)
            .finish_non_exhaustive()
    }
}

fn default_budget() -> usize {
    const IF_UNKNOWN: u64 = 4 << 30;
    let mut system = System::new();
    system.refresh_memory_specifics(MemoryRefreshKind::nothing().with_ram());
    let machine = Some(system.total_memory()).filter(|&bytes| bytes > 0);
    let container = machine.and_then(|_| system.cgroup_limits()).map(|limits| limits.total_memory);
    let least = [machine, container, process_memory_limit()].into_iter().flatten().min();
    usize::try_from(least.unwrap_or(IF_UNKNOWN) / 2).unwrap_or(usize::MAX / 4)
}
