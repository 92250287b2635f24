//! A page in a browser. The other side of each import is in `assets/web`.

pub(crate) mod files;
pub(crate) mod page;
pub(crate) mod tasks;

pub(crate) mod clock {
    pub(crate) use super::tasks::task_time as thread_time;
}

pub(crate) mod memory {
    use js_sys::{Object, Reflect, WebAssembly::Memory};

    const WASM_PAGE_BYTES: usize = 64 << 10;

    /// Half of what the browser grants when asked, and at most 512 MiB, since phones close a page
    /// that fills much more. The memory that is asked for is never touched, so it costs nothing.
    pub(crate) fn default_budget() -> usize {
        let is_granted = |bytes: &usize| {
            let request = Object::new();
            Reflect::set(&request, &"initial".into(), &(bytes / WASM_PAGE_BYTES).into()).is_ok()
                && Memory::new(&request).is_ok()
        };
        [1 << 30, 512 << 20, 256 << 20].into_iter().find(is_granted).unwrap_or(128 << 20) / 2
    }
}
