//! Work on a thread of its own, so that a frame never waits for the engine.

use std::{
    sync::mpsc::{self, Receiver, RecvTimeoutError},
    thread,
    time::{Duration, Instant},
};

use parking_lot::Mutex;

use crate::engine::Control;

/// Why a task failed, in words for the user.
#[derive(Clone, Debug)]
pub(super) struct Trouble {
    pub message: String,
    pub is_out_of_memory: bool,
}

impl<E: std::error::Error + 'static> From<E> for Trouble {
    fn from(error: E) -> Self {
        let engine_error = (&error as &dyn std::any::Any).downcast_ref();
        let is_out_of_memory =
            matches!(engine_error, Some(crate::engine::Error::OutOfMemory { .. }));
        Self { message: error.to_string(), is_out_of_memory }
    }
}

impl Trouble {
    pub fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), is_out_of_memory: false }
    }
}

/// Dropping it cancels the work.
///
/// Bevy's task pools are not used: on two cores they have one thread for such work, and a step
/// that takes minutes would hold up every edit and every save behind it.
pub(super) struct Task<T> {
    pub control: Control,
    started: Instant,
    outcome: Mutex<Receiver<Result<T, Trouble>>>,
}

impl<T: Send + 'static> Task<T> {
    pub fn spawn(work: impl FnOnce(&Control) -> Result<T, Trouble> + Send + 'static) -> Self {
        let (control, (sender, receiver)) = (Control::default(), mpsc::channel());
        let shared = control.clone();
        // If the thread cannot start the sender is dropped, which `wait` reports.
        let _ = thread::Builder::new().spawn(move || sender.send(work(&shared)));
        Self { control, started: Instant::now(), outcome: Mutex::new(receiver) }
    }

    pub fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    /// The outcome, if it comes within `patience`.
    pub fn wait(&self, patience: Duration) -> Option<Result<T, Trouble>> {
        match self.outcome.lock().recv_timeout(patience) {
            Ok(outcome) => Some(outcome),
            Err(RecvTimeoutError::Timeout) => None,
            Err(RecvTimeoutError::Disconnected) => {
                Some(Err(Trouble::new("a background thread failed")))
            }
        }
    }

    /// Takes a finished task out of its slot. One that has only just started is given a moment,
    /// so that quick work shows in the frame that asked for it.
    #[cfg(feature = "window")]
    pub fn finish(slot: &mut Option<Self>) -> Option<Result<T, Trouble>> {
        let outcome = slot.as_ref().and_then(|task| task.wait(task.grace()))?;
        *slot = None;
        Some(outcome)
    }

    pub fn grace(&self) -> Duration {
        Duration::from_millis(4).saturating_sub(self.elapsed())
    }
}

impl<T> Drop for Task<T> {
    fn drop(&mut self) {
        self.control.cancel();
    }
}
