//! A page in a browser. The other side of each import is in `assets/web`.

pub(crate) mod files;
pub(crate) mod page;
pub(crate) mod tasks;

pub(crate) mod clock {
    pub(crate) use super::tasks::task_time as thread_time;
}

pub(crate) mod memory {
    /// A page is not told its limit, and phones close one that takes much more than this.
    pub(crate) fn default_budget() -> usize {
        512 << 20
    }
}
