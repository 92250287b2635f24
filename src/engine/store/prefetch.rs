//! Asking the processor for memory before it is needed.

/// WebAssembly has only plain loads. The processor runs a few hundred instructions past one that
/// misses, so they overlap only if there is little else between them.
pub(super) const IS_A_LOAD: bool = cfg!(target_arch = "wasm32");

/// Starts loading the cache line at `address`, which need not be valid.
#[inline(always)]
pub(in crate::engine) fn prefetch<T>(address: *const T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a prefetch never faults, and SSE is part of x86-64.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(address.cast());
    }
    #[cfg(target_arch = "aarch64")]
    // SAFETY: a prefetch never faults, and changes no register.
    unsafe {
        std::arch::asm!("prfm pldl1keep, [{}]", in(reg) address, options(nostack, readonly, preserves_flags));
    }
    #[cfg(target_arch = "wasm32")]
    if address.addr() >> 16 < std::arch::wasm32::memory_size(0) {
        use std::mem::MaybeUninit;
        /// A browser's compiler may drop a load whose value goes nowhere.
        static mut SINK: MaybeUninit<u8> = MaybeUninit::uninit();
        // SAFETY: any byte of the module's pages of 64 KiB can be read, and it has only one thread.
        unsafe {
            (&raw mut SINK).write_volatile(address.cast::<MaybeUninit<u8>>().read_volatile())
        };
    }
    #[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64", target_arch = "wasm32")))]
    let _ = address;
}
