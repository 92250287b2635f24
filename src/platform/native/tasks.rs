//! Background work, on threads.

use std::{
    sync::mpsc::{Receiver, RecvTimeoutError},
    thread,
    time::Duration,
};

/// If no thread can start, the work is dropped.
pub(crate) fn spawn(work: impl FnOnce() + Send + 'static) {
    let _ = thread::Builder::new().spawn(work);
}

pub(crate) fn receive<T>(from: &Receiver<T>, timeout: Duration) -> Result<T, RecvTimeoutError> {
    from.recv_timeout(timeout)
}

/// The system shares the processor out.
#[inline(always)]
pub(crate) fn should_give_way() -> bool {
    false
}

#[inline(always)]
pub(crate) fn give_way_if_due() {}

/// Frames have a thread of their own.
pub(crate) fn least_wait_between_frames() -> Duration {
    Duration::ZERO
}
