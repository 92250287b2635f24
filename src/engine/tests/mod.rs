//! Seeded comparisons of the engine with a naive simulator.

mod budget;
mod editing;
mod field;
mod grids;
mod listing;
mod long_range;
pub(crate) mod naive;
pub(crate) mod naive_states;
mod naive_viewer;
mod pastes;
mod slate;
mod states;
mod stepping;
mod viewer_families;

use std::{
    io::Write,
    num::NonZeroUsize,
    sync::{Arc, LazyLock},
    time::Duration,
};

use parking_lot::Mutex;

use rand_xoshiro::{
    SplitMix64,
    rand_core::{RngCore, SeedableRng},
};

use super::{Kernel, Options, Pattern, Universe, clock::Clock};
use naive::Cells;

pub(crate) struct Dice(SplitMix64);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(SplitMix64::seed_from_u64(seed))
    }

    pub fn below(&mut self, limit: usize) -> usize {
        (self.0.next_u64() % limit as u64) as usize
    }

    /// From `-reach` to `reach`.
    pub fn within(&mut self, reach: i64) -> i64 {
        self.below(2 * reach as usize + 1) as i64 - reach
    }

    /// A few random blobs, some of them across the edges of leaves.
    pub fn cells(&mut self, blobs: usize, reach: i64) -> Cells {
        let mut cells = Cells::new();
        for _ in 0..blobs {
            let (x, y, radius) = (self.within(reach), self.within(reach), 1 + self.below(9) as i64);
            cells.extend(
                (0..2 * radius * radius)
                    .map(|_| (x + self.within(radius), y + self.within(radius))),
            );
        }
        cells
    }
}

pub(crate) fn universe_with(memory: usize, threads: usize) -> Universe {
    let options = Options {
        method: None,
        memory: Some(memory),
        threads: NonZeroUsize::new(threads),
        kernel: Kernel::Auto,
    };
    Universe::with_options(&options).unwrap()
}

pub(crate) fn universe() -> Universe {
    universe_with(32 << 20, 2)
}

/// Whether every store collects at every safe point: `HASHLIFE_COLLECT_ALWAYS=1 cargo test engine::`.
pub(crate) fn collects_always() -> bool {
    static IS_SET: LazyLock<bool> =
        LazyLock::new(|| std::env::var_os("HASHLIFE_COLLECT_ALWAYS").is_some());
    *IS_SET
}

/// The size of a test. Collecting at every safe point is a thousand times slower, and forgets
/// the results that long jumps depend on.
pub(crate) fn sized<T>(usual: T, when_collecting_always: T) -> T {
    if collects_always() { when_collecting_always } else { usual }
}

/// Moves on by a set amount each time that it is read.
pub(crate) struct ScriptedClock {
    now: Mutex<Duration>,
    pub tick: Mutex<Duration>,
    /// Called at each reading, which the recursion makes in the middle of a jump too.
    pub on_reading: Mutex<Box<dyn FnMut() + Send>>,
}

impl Clock for ScriptedClock {
    fn now(&self) -> Duration {
        self.on_reading.lock()();
        let mut now = self.now.lock();
        *now += *self.tick.lock();
        *now
    }
}

impl Universe {
    pub(crate) fn script_clock(&mut self, tick: Duration) -> Arc<ScriptedClock> {
        let on_reading = Mutex::new(Box::new(|| ()) as Box<_>);
        let clock =
            Arc::new(ScriptedClock { now: Mutex::default(), tick: tick.into(), on_reading });
        self.clock = clock.clone();
        clock
    }

    pub(crate) fn refuse_threads(&mut self) {
        self.threads.can_start = false;
    }
}

pub(crate) fn scripted_universe(tick: Duration) -> (Universe, Arc<ScriptedClock>) {
    let mut universe = universe();
    let clock = universe.script_clock(tick);
    (universe, clock)
}

/// The kernels that this processor has, by asking it and not the engine, so that one which the
/// engine wrongly refuses fails its tests. A new kernel does not compile until it is listed.
pub(crate) fn kernels() -> Vec<Kernel> {
    macro_rules! has {
        ($feature:tt) => {{
            #[cfg(target_arch = "x86_64")]
            let has = is_x86_feature_detected!($feature);
            #[cfg(not(target_arch = "x86_64"))]
            let has = false;
            has
        }};
    }
    let is_present = |kernel: &Kernel| match kernel {
        Kernel::Auto | Kernel::Portable => true,
        Kernel::Avx2 => has!("avx2") && has!("bmi1") && has!("bmi2"),
        Kernel::Avx512 => has!("avx512bw") && has!("avx512vl"),
        Kernel::Neon => cfg!(target_arch = "aarch64"),
        Kernel::Simd128 => cfg!(target_feature = "simd128"),
    };
    let (present, absent): (Vec<_>, _) = Kernel::REAL.into_iter().partition(is_present);
    for kernel in absent {
        // Past the test harness, which hides what a passing test prints.
        let _ = writeln!(std::io::stderr(), "not tested: this processor lacks the {kernel} kernel");
    }
    present
}

pub(crate) fn universe_for_each_kernel(
    memory: usize,
    threads: Option<NonZeroUsize>,
) -> Vec<Universe> {
    let options = |kernel| Options { method: None, memory: Some(memory), kernel, threads };
    kernels().into_iter().map(|kernel| Universe::with_options(&options(kernel)).unwrap()).collect()
}

pub(crate) fn pattern_of(universe: &Universe, cells: &Cells) -> Pattern {
    Pattern::from_cells(universe, cells.iter().copied()).unwrap()
}

pub(crate) fn cells_of(pattern: &Pattern) -> Cells {
    let mut cells = Cells::new();
    if let Some(bounds) = pattern.bounds() {
        let [left, top] =
            [&bounds.min().x, &bounds.min().y].map(|edge| i64::try_from(edge).unwrap());
        let listed = pattern.try_for_each_run(bounds.min(), |run| {
            cells
                .extend((run.x..run.x + run.length).map(|x| (left + x as i64, top + run.y as i64)));
            Ok::<_, ()>(())
        });
        listed.unwrap();
    }
    cells
}
