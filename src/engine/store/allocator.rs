//! Settings of the system allocator, which serves every buffer outside the store.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

static IS_OURS: AtomicBool = AtomicBool::new(false);

/// Has the allocator give large buffers back to the system when they are freed. Left to itself,
/// glibc keeps tens of megabytes for each thread, which no budget counts. This affects the whole
/// process, so it is the program's choice and not the library's.
pub(crate) fn return_freed_memory() {
    IS_OURS.store(true, Relaxed);
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    {
        // Each arena keeps its own spare megabytes, and the default is eight arenas a core.
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        // SAFETY: these only set thresholds.
        unsafe {
            libc::mallopt(libc::M_MMAP_THRESHOLD, 512 << 10);
            libc::mallopt(libc::M_TRIM_THRESHOLD, 2 << 20);
            libc::mallopt(libc::M_ARENA_MAX, cores as libc::c_int + 1);
        }
    }
}

/// Gives back the free pages that lie between buffers, which the settings above cannot.
/// It walks the whole process's heap, so it does nothing unless the program asked for those.
pub(crate) fn return_gaps() {
    if IS_OURS.load(Relaxed) {
        #[cfg(all(target_os = "linux", target_env = "gnu"))]
        // SAFETY: it touches only memory that is free.
        unsafe {
            libc::malloc_trim(0);
        }
    }
}
