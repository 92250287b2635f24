//! The engine's only source of time. Time chooses among methods, and never changes a result.

use std::time::Duration;

use crate::platform::clock::thread_time;

pub(crate) trait Clock: Send + Sync {
    /// The time since some moment, which may differ from thread to thread.
    fn now(&self) -> Duration;

    fn since(&self, start: Duration) -> Duration {
        self.now().saturating_sub(start)
    }
}

/// The time for which the calling thread has run. On a busy machine, a wait for the processor
/// would otherwise count against whichever method was in use.
pub(super) struct ThreadClock;

impl Clock for ThreadClock {
    fn now(&self) -> Duration {
        thread_time()
    }
}
