//! Zeroed blocks of memory taken straight from the system, so that freeing one returns it.

use std::ptr::NonNull;

pub(in crate::engine) const HUGE_PAGE_BYTES: usize = 2 << 20;

/// A zeroed block, aligned to at least a cache line.
pub(super) struct Page {
    start: NonNull<u8>,
    bytes: usize,
}

// SAFETY: a page owns its memory as a `Box` would, and hands out only a raw pointer.
unsafe impl Send for Page {}
// SAFETY: as above.
unsafe impl Sync for Page {}

impl Page {
    /// `None` if the system has no memory to give. `bytes` is a power of two.
    pub fn new(bytes: usize) -> Option<Self> {
        NonNull::new(system::allocate(bytes)).map(|start| Self { start, bytes })
    }

    /// For a table, whose every part is read before it is written. The system would first map
    /// shared zeroes, and then interrupt the other threads to replace them.
    pub fn written(self) -> Self {
        const LEAST_SYSTEM_PAGE: usize = 4 << 10;
        // One call costs less than a fault for each page.
        #[cfg(target_os = "linux")]
        // SAFETY: the range is this page's own mapping, and its contents do not change.
        unsafe {
            libc::madvise(self.as_ptr(), self.bytes, libc::MADV_POPULATE_WRITE);
        }
        for offset in (0..self.bytes).step_by(LEAST_SYSTEM_PAGE) {
            // SAFETY: the offset is within the page, which is new and owned.
            unsafe { self.start.add(offset).write_volatile(0) };
        }
        self
    }

    #[inline]
    pub fn as_ptr<T>(&self) -> *mut T {
        self.start.as_ptr().cast()
    }

    pub fn zero(&mut self) {
        // SAFETY: the page is `bytes` long, and borrowed exclusively.
        unsafe { self.start.write_bytes(0, self.bytes) };
    }
}

impl Drop for Page {
    fn drop(&mut self) {
        // SAFETY: these came from `allocate`, and are not used again.
        unsafe { system::free(self.start.as_ptr(), self.bytes) };
    }
}

#[cfg(unix)]
mod system {
    use std::ptr::null_mut;

    use super::HUGE_PAGE_BYTES;

    pub fn allocate(bytes: usize) -> *mut u8 {
        // Linux backs only an aligned range with a huge page, so take extra and trim it.
        let is_huge = cfg!(target_os = "linux") && bytes >= HUGE_PAGE_BYTES;
        let slack = if is_huge { HUGE_PAGE_BYTES } else { 0 };
        let (access, flags) =
            (libc::PROT_READ | libc::PROT_WRITE, libc::MAP_PRIVATE | libc::MAP_ANONYMOUS);
        // SAFETY: a new anonymous mapping aliases nothing, and only parts of it are trimmed.
        unsafe {
            let start = libc::mmap(null_mut(), bytes + slack, access, flags, -1, 0);
            if start == libc::MAP_FAILED {
                return null_mut();
            }
            if slack == 0 {
                return start.cast();
            }
            let lead = start.addr().next_multiple_of(slack) - start.addr();
            let aligned = start.byte_add(lead);
            if lead > 0 {
                libc::munmap(start, lead);
            }
            libc::munmap(aligned.byte_add(bytes), slack - lead);
            #[cfg(target_os = "linux")]
            libc::madvise(aligned, bytes, libc::MADV_HUGEPAGE);
            aligned.cast()
        }
    }

    pub unsafe fn free(start: *mut u8, bytes: usize) {
        // SAFETY: the caller passes a mapping from `allocate`.
        unsafe { libc::munmap(start.cast(), bytes) };
    }
}

#[cfg(not(unix))]
mod system {
    use std::alloc::{Layout, alloc_zeroed, dealloc};

    fn layout(bytes: usize) -> Layout {
        Layout::from_size_align(bytes.max(1), 64)
            .expect("a page is far smaller than the address space")
    }

    pub fn allocate(bytes: usize) -> *mut u8 {
        // SAFETY: the layout's size is not zero.
        unsafe { alloc_zeroed(layout(bytes)) }
    }

    pub unsafe fn free(start: *mut u8, bytes: usize) {
        // SAFETY: the caller passes a block from `allocate`.
        unsafe { dealloc(start, layout(bytes)) };
    }
}
