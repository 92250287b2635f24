//! Background work on the page's only thread. Each task has a stack of its own, which the browser
//! sets aside between slices (JavaScript Promise Integration), so the same code runs as on a thread.

#![allow(deprecated, reason = "wasm-bindgen marks its Promise Integration as experimental")]

use std::{
    cell::{Cell, RefCell},
    rc::Rc,
    sync::mpsc::{Receiver, RecvTimeoutError, TryRecvError},
    time::Duration,
};

use wasm_bindgen::prelude::*;
use web_time::Instant;

/// The first is taken within the frame that asks, so that quick work shows at once.
const FIRST_SLICE: Duration = Duration::from_millis(4);
/// Between these, a slice is as long as the page has just taken, so slow frames do not starve work.
const SHORTEST_SLICE: Duration = Duration::from_millis(8);
const LONGEST_SLICE: Duration = Duration::from_millis(100);
/// In a browser that cannot pause a task, it has to be done by then.
const ONLY_SLICE: Duration = Duration::from_secs(2);

#[wasm_bindgen(raw_module = "./tasks.js")]
extern "C" {
    #[wasm_bindgen(js_name = canPause)]
    fn can_pause() -> bool;
    /// Calls `run_task`.
    #[wasm_bindgen(js_name = startTask)]
    fn start_task();
    #[wasm_bindgen(suspending)]
    fn pause();
}

struct Slice {
    start: Instant,
    length: Duration,
    /// The sum of the task's earlier slices.
    before: Duration,
    give_up: Rc<dyn Fn()>,
}

type Work = (Box<dyn FnOnce()>, Rc<dyn Fn()>);

thread_local! {
    static STARTING: Cell<Option<Work>> = const { Cell::new(None) };
    /// `None` outside a task, where there is no stack to set aside.
    static RUNNING: RefCell<Option<Slice>> = const { RefCell::new(None) };
    /// When any task last gave way.
    static LAST_PAUSE: Cell<Instant> = Cell::new(Instant::now());
    static PAGE_START: Instant = Instant::now();
}

/// `give_up` is called if the work is slow and cannot be paused.
pub(crate) fn spawn(work: impl FnOnce() + Send + 'static, give_up: impl Fn() + 'static) {
    STARTING.set(Some((Box::new(work), Rc::new(give_up))));
    let caller = RUNNING.take();
    start_task();
    RUNNING.set(caller);
}

/// Runs the work that `spawn` has just left.
#[wasm_bindgen(jspi, js_name = runTask)]
pub fn run_task() {
    let Some((work, give_up)) = STARTING.take() else { return };
    let length = if can_pause() { FIRST_SLICE } else { ONLY_SLICE };
    RUNNING.set(Some(Slice { start: Instant::now(), length, before: Duration::ZERO, give_up }));
    work();
    RUNNING.set(None);
}

/// Only a task can wait.
pub(crate) fn receive<T>(from: &Receiver<T>, timeout: Duration) -> Result<T, RecvTimeoutError> {
    let start = Instant::now();
    loop {
        match from.try_recv() {
            Ok(value) => return Ok(value),
            Err(TryRecvError::Disconnected) => return Err(RecvTimeoutError::Disconnected),
            _ if RUNNING.with_borrow(Option::is_none) || start.elapsed() >= timeout => {
                return Err(RecvTimeoutError::Timeout);
            }
            _ => give_way(),
        }
    }
}

/// Whether this is a task whose slice is over.
pub(crate) fn should_give_way() -> bool {
    RUNNING.with_borrow(|slice| {
        slice.as_ref().is_some_and(|slice| slice.start.elapsed() > slice.length)
    })
}

/// Lets the page and the other tasks run. The caller must hold no lock.
pub(crate) fn give_way_if_due() {
    if should_give_way() {
        give_way();
    }
}

fn give_way() {
    let Some(slice) = RUNNING.take() else { return };
    let before = slice.before + slice.start.elapsed();
    LAST_PAUSE.set(Instant::now());
    if can_pause() {
        pause();
    } else {
        (slice.give_up)();
    }
    let length = LAST_PAUSE.get().elapsed().clamp(SHORTEST_SLICE, LONGEST_SLICE);
    RUNNING.set(Some(Slice { start: Instant::now(), length, before, ..slice }));
}

/// The time for which this task has run.
pub(crate) fn task_time() -> Duration {
    RUNNING.with_borrow(|slice| match slice {
        Some(slice) => slice.before + slice.start.elapsed(),
        None => PAGE_START.with(Instant::elapsed),
    })
}
