//! Background work on the page's only thread. Each task has a stack of its own, which is unwound
//! after each slice and rewound for the next, so the same code runs as on a thread. `.ci/web-build`
//! rewrites the module to allow that, and `assets/web/tasks.js` does it.

use std::{
    cell::Cell,
    sync::mpsc::{Receiver, RecvTimeoutError, TryRecvError},
    time::Duration,
};

use wasm_bindgen::prelude::*;
use web_time::Instant;

/// The first is taken within the frame that asks, so that quick work shows at once.
const FIRST_SLICE: Duration = Duration::from_millis(4);
/// Between these, a slice is `WORK_PER_PAGE` times what the page last took, so slow frames do not starve work.
const SHORTEST_SLICE: Duration = Duration::from_millis(8);
const LONGEST_SLICE: Duration = Duration::from_millis(100);
const WORK_PER_PAGE: u32 = 3;
/// Frames that show only progress are so many times the page's longest turn apart, up to `LONGEST_WAIT`.
const WORK_PER_IDLE_FRAME: u32 = 10;
const LONGEST_WAIT: Duration = Duration::from_secs(1);

#[wasm_bindgen(raw_module = "./tasks.js")]
extern "C" {
    /// Calls `run_task`.
    #[wasm_bindgen(js_name = startTask)]
    fn start_task(exports: JsValue);
    #[wasm_bindgen(js_name = pauseTask)]
    fn pause_task();
}

#[derive(Clone, Copy)]
struct Slice {
    start: Instant,
    length: Duration,
    /// The sum of the task's earlier slices.
    before: Duration,
}

thread_local! {
    static STARTING: Cell<Option<Box<dyn FnOnce()>>> = const { Cell::new(None) };
    /// `None` outside a task, where there is no stack to set aside.
    static RUNNING: Cell<Option<Slice>> = const { Cell::new(None) };
    /// When any task last gave way.
    static LAST_PAUSE: Cell<Instant> = Cell::new(Instant::now());
    /// The longest that the page has kept the thread since a task was last started.
    static LONGEST_PAUSE: Cell<Duration> = const { Cell::new(Duration::ZERO) };
    static PAGE_START: Instant = Instant::now();
}

pub(crate) fn spawn(work: impl FnOnce() + Send + 'static) {
    STARTING.set(Some(Box::new(work)));
    LONGEST_PAUSE.set(Duration::ZERO);
    let caller = RUNNING.take();
    start_task(wasm_bindgen::exports());
    RUNNING.set(caller);
}

/// Runs the work that `spawn` has just left.
#[wasm_bindgen(js_name = runTask)]
pub fn run_task() {
    let Some(work) = STARTING.take() else { return };
    RUNNING.set(Some(Slice { start: Instant::now(), length: FIRST_SLICE, before: Duration::ZERO }));
    work();
    RUNNING.set(None);
}

/// The address of so many bytes, aligned for a stack, which are never freed.
#[wasm_bindgen(js_name = reserveForTasks)]
pub fn reserve_for_tasks(bytes: usize) -> usize {
    let block = Box::<[u128]>::new_uninit_slice(bytes.div_ceil(size_of::<u128>()));
    Box::leak(block).as_mut_ptr().expose_provenance()
}

/// Only a task can wait.
pub(crate) fn receive<T>(from: &Receiver<T>, timeout: Duration) -> Result<T, RecvTimeoutError> {
    let start = Instant::now();
    loop {
        match from.try_recv() {
            Ok(value) => return Ok(value),
            Err(TryRecvError::Disconnected) => return Err(RecvTimeoutError::Disconnected),
            _ if RUNNING.get().is_none() || start.elapsed() >= timeout => {
                return Err(RecvTimeoutError::Timeout);
            }
            _ => give_way(),
        }
    }
}

/// Whether this is a task whose slice is over.
pub(crate) fn should_give_way() -> bool {
    RUNNING.get().is_some_and(|slice| slice.start.elapsed() > slice.length)
}

/// Lets the page and the other tasks run. The caller must hold no lock, and must not have been
/// called back by code of another crate that is not generic, such as `core::fmt`.
pub(crate) fn give_way_if_due() {
    if should_give_way() {
        give_way();
    }
}

#[inline(never)]
fn give_way() {
    let Some(slice) = RUNNING.take() else { return };
    let before = slice.before + slice.start.elapsed();
    LAST_PAUSE.set(Instant::now());
    pause_task();
    let pause = LAST_PAUSE.get().elapsed();
    LONGEST_PAUSE.set(LONGEST_PAUSE.get().max(pause));
    let length = (WORK_PER_PAGE * pause).clamp(SHORTEST_SLICE, LONGEST_SLICE);
    RUNNING.set(Some(Slice { start: Instant::now(), length, before }));
}

/// How far apart frames must be to take little of a task's time. Without a graphics card, one can take 100 ms.
pub(crate) fn least_wait_between_frames() -> Duration {
    (WORK_PER_IDLE_FRAME * LONGEST_PAUSE.get()).min(LONGEST_WAIT)
}

/// The time for which this task has run.
pub(crate) fn task_time() -> Duration {
    match RUNNING.get() {
        Some(slice) => slice.before + slice.start.elapsed(),
        None => PAGE_START.with(Instant::elapsed),
    }
}
